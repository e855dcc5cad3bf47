"""JSON Schema, from the same classes that the codec reads and writes."""

from collections.abc import Mapping, Sequence
from dataclasses import fields as dataclass_fields
from dataclasses import is_dataclass
from enum import Enum
from inspect import cleandoc
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import attrs

from protocol.codec.json import unstructure
from protocol.codec.marks import About, Limit, Titles, wire_fields
from protocol.ids import Json
from protocol.text import Label

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_BOUNDS = {
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
}


Use: TypeAlias = Literal["input", "reply", "view"]
"""A reply has every field that is not None, and its labels are in one language. A view has no
key whose value is None."""


def json_schema(hint: Any, use: Use = "input") -> Json:
    """The schema of a type, or a `TypeError`. Titles are labels, for `dumps` to fill in."""
    writer = _Writer(use)
    root = writer.fields(hint) if writer.is_record(hint) else writer.schema(hint)
    shared = {"$defs": writer.definitions} if writer.definitions else {}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, **shared}


class _Writer:
    def __init__(self, use: Use) -> None:
        self._use = use
        self.definitions: Json = {}
        self._names: dict[type, str] = {}

    def schema(self, hint: Any) -> Json:
        hint = getattr(hint, "__supertype__", hint)
        origin, args = get_origin(hint) or hint, get_args(hint) or (Any, ...)
        if hint in (Any, object, ...):
            return {}
        if hint is Label:
            return {"type": "string" if self._use == "reply" else ["string", "object"]}
        if origin in (Required, NotRequired):
            return self.schema(args[0])
        if origin is Annotated:
            return _marked(self.schema(args[0]), args[1:])
        if origin is Literal:
            kind, *others = {type(choice) for choice in args}
            return {"enum": list(args)} if others else {**self.schema(kind), "enum": list(args)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.schema(member) for member in args]}
        if origin is tuple and args[-1] is not ...:
            items = [self.schema(member) for member in args]
            return {"type": "array", "prefixItems": items, "minItems": len(args), "items": False}
        if origin in (tuple, list, Sequence):
            return {"type": "array", "items": self.schema(args[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.schema(args[1])}
        if self.is_record(hint):
            return self._reference(hint)
        if isinstance(hint, type) and issubclass(hint, Enum):
            return {"enum": [member.value for member in hint]}
        if hint not in _SCALARS:
            name = hint.__name__ if isinstance(hint, type) else hint
            raise TypeError(f"{name} has no JSON form: use a list, a dict or an attrs class")
        return {"type": _SCALARS[hint]}

    def is_record(self, hint: Any) -> bool:
        """Views are only ever written, so they may be of classes that the codec cannot read."""
        is_plain = is_typeddict(hint) or (isinstance(hint, type) and is_dataclass(hint))
        return attrs.has(hint) or (is_plain and self._use == "view")

    def fields(self, cls: type) -> Json:
        if not attrs.has(cls):
            return self._plain_fields(cls)
        tag = getattr(cls, "type", None)
        properties: Json = {"type": {"const": tag}} if isinstance(tag, str) else {}
        required = list(properties)
        for key, field in wire_fields(cls).items():
            try:
                schema = self.schema(field.type or Any)
            except TypeError as error:
                raise TypeError(f"{cls.__name__}.{field.name}: {error}") from None
            if field.default is None or (_is_nullable(schema) and self._use == "view"):
                # Absent means none, so a form need not offer null.
                properties[key] = _without_null(schema)
                continue
            properties[key] = schema
            if field.default is attrs.NOTHING or self._use == "reply":
                required.append(key)
            elif isinstance(field.default, str | int | float | tuple):
                schema["default"] = unstructure(field.default)
        described = {"description": cleandoc(cls.__doc__)} if cls.__doc__ else {}
        if draw := getattr(cls, "drawn_as", None):
            described["x-draw"] = draw
        return {"type": "object", **described, "properties": properties, "required": required}

    def _plain_fields(self, cls: Any) -> Json:
        hints = get_type_hints(cls, include_extras=True)
        keys = [field.name for field in dataclass_fields(cls)] if is_dataclass(cls) else [*hints]
        properties, required = {}, []
        for key in keys:
            try:
                schema = self.schema(hints[key])
            except TypeError as error:
                raise TypeError(f"{cls.__name__}.{key}: {error}") from None
            if not _is_nullable(schema) and key not in getattr(cls, "__optional_keys__", ()):
                required.append(key)
            properties[key] = _without_null(schema)
        return {"type": "object", "properties": properties, "required": required}

    def _reference(self, cls: type) -> Json:
        if cls not in self._names:
            name = cls.__name__
            while name in self.definitions:
                name += "_"
            # Claimed before it is filled, since a class may contain itself.
            self._names[cls], self.definitions[name] = name, {}
            self.definitions[name] = self.fields(cls)
        return {"$ref": f"#/$defs/{self._names[cls]}"}


def _is_nullable(schema: Json) -> bool:
    return any(member.get("type") == "null" for member in schema.get("anyOf", ()))


def _without_null(schema: Json) -> Json:
    if "anyOf" not in schema:
        return schema
    members = [member for member in schema.pop("anyOf") if member.get("type") != "null"]
    return {**schema, **members[0]} if len(members) == 1 else {**schema, "anyOf": members}


def _marked(schema: Json, marks: Sequence[object]) -> Json:
    for mark in marks:
        if isinstance(mark, About):
            schema["title"] = mark.title
            if mark.description:
                schema["description"] = mark.description
            if mark.draw:
                schema["x-draw"] = mark.draw
        elif isinstance(mark, Titles):
            schema["x-titles"] = dict(mark.of)
        elif isinstance(mark, Limit):
            for member in schema.get("anyOf", [schema]):
                bounds = zip(
                    _BOUNDS.get(member.get("type"), ()), (mark.min, mark.max), strict=False
                )
                member.update({key: bound for key, bound in bounds if bound is not None})
    return schema
