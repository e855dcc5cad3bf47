"""The JSON Schema of a card file, made from the classes that read it.

Keys that begin with `x-` are for the card editor's forms.
"""

from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from actors.cards.checking.names import kind_in
from actors.cards.language.parts.base import Condition, Constant, Part, Ref, Selector, Traits
from actors.cards.language.parts.conditions import Compare
from actors.cards.language.parts.selectors import Among
from actors.cards.language.terms import RELATIONS, Terms
from actors.cards.language.vocabulary import SORTS
from actors.cards.language.yaml import parse_yaml
from actors.cards.model.limits import MAX_NUMBER
from protocol.codec.marks import wire_fields
from protocol.codec.schema import json_schema
from protocol.ids import Json
from protocol.text import Label

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_COMMON = ("if", "in", "priority")
"""Every effect has these, and a form shows them last."""
_ADVANCED = (
    *("id", "in", "priority", "quiet", "usual", "times", "label", "without", "ordered", "as"),
    *("source", "given", "reason", "random", "at_least", "except"),
    *("counts_as", "limited", "same", "facts"),
)
"""Keys that a form hides until they are asked for."""
_SCALAR = ("string", "integer", "boolean")


def file_schema(root: type, terms: Terms, glossary: Path) -> Json:
    """Titles and descriptions are labels, for `dumps` to put in a language.

    The game's glossary is laid over the engine's.
    """
    common = parse_yaml(Path(__file__).with_name("glossary.yaml").read_bytes())
    own = parse_yaml(glossary.read_bytes())
    writer = _Writer(terms, {key: common[key] | own.get(key, {}) for key in common})
    return {"$schema": _DIALECT, **writer.fields(root), "$defs": writer.defs}


def _reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _one_or_many(item: Json, array: Json) -> Json:
    return {"x-list": item, "anyOf": [{**array, "type": "array", "items": item}, item]}


def _titled(words: list[Any]) -> Json:
    described = {"description": Label(*words[2:4])} if len(words) > 2 else {}
    return {"title": Label(*words[:2]), **described}


class _Writer:
    """Owns the definitions of one schema, which it adds as it meets their classes."""

    def __init__(self, terms: Terms, glossary: Json) -> None:
        self._terms = terms
        self._glossary = glossary
        text, value = {"type": "string"}, {"type": _SCALAR}
        shapes: Json = {
            "Path": {**text, "x-names": "paths"},
            "Label": {"type": ["string", "object"], "properties": {"en": text, "zh": text}},
            "Traits": {"type": "object", "additionalProperties": _one_or_many(value, {})},
        }
        self.defs: Json = {name: self._about(name) | shape for name, shape in shapes.items()}

    def fields(self, cls: type) -> Json:
        head, properties = getattr(cls, "key", None), {}
        required = []
        # The checker makes an entry's id from its name, or its name from its id.
        implied = () if self._terms.exact else ("id", "name")
        fields = wire_fields(cls)
        for key in sorted(fields, key=lambda key: (key != head, key in _COMMON)):
            field = fields[key]
            properties[key] = self._property(cls, key, field.type)
            if isinstance(field.default, str | int):
                properties[key]["default"] = field.default
            elif isinstance(field.default, Ref | Constant):
                properties[key]["default"] = attrs.astuple(field.default)[0]
            elif field.default is attrs.NOTHING and key not in implied:
                required.append(key)
        shape = {"type": "object", "properties": properties, "required": required}
        marks = {"x-head": head} if head else {}
        return {**self._about(cls.__name__), **marks, **shape, "additionalProperties": False}

    def _about(self, name: str) -> Json:
        example = self._glossary["examples"].get(name)
        titles = _titled(self._glossary["parts"].get(name, [name]))
        return titles | ({"examples": [example]} if example else {})

    def _property(self, cls: type, key: str, hint: Any) -> Json:
        titles = self._glossary["fields"]
        words = titles.get(f"{cls.__name__}.{key}") or titles.get(key)
        title = _titled(words or self._glossary["parts"].get(cls.__name__, [key])[:2])
        kind = kind_in(cls, key, self._terms)
        schema = _reference("Traits") if hint == Traits else self._schema(hint, kind)
        is_needed = wire_fields(cls)[key].default is attrs.NOTHING and key != "id"
        is_rare = key in _ADVANCED and not is_needed and cls is not Compare
        return title | schema | ({"x-advanced": True} if is_rare else {})

    def _schema(self, hint: Any, kind: str | None = None) -> Json:
        origin, args = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType) and NoneType in args:
            members = [self._schema(each, kind) for each in args if each is not NoneType]
            return members[0] if len(members) == 1 else {"anyOf": members}
        if origin is Annotated and get_origin(args[0]) is tuple:
            bounds = {"minItems": args[1].min, "maxItems": args[1].max}
            return _one_or_many(self._schema(get_args(args[0])[0], kind), bounds)
        if origin is tuple:
            return _one_or_many(self._schema(args[0], kind), {})
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self._schema(args[1]), "x-keys": kind}
        if hint is Label:
            return _reference("Label")
        if hint in SORTS or attrs.has(hint):
            return self._define(hint)
        plain = {key: value for key, value in json_schema(hint).items() if key != "$schema"}
        if origin is Literal:
            known = {k: Label(*v) for k, v in self._glossary["choices"].items()}
            known |= {**self._terms.names["types"], **RELATIONS}
            plain["x-labels"] = {choice: known.get(choice) or Label(str(choice)) for choice in args}
        return plain | ({"x-names": kind} if kind else {})

    def _define(self, cls: type) -> Json:
        if (name := cls.__name__) not in self.defs:
            # The name is reserved first, since a part may contain itself.
            self.defs[name] = {}
            self.defs[name] = self._sort(cls) if cls in SORTS else self.fields(cls)
        return _reference(name)

    def _sort(self, sort: type[Part]) -> Json:
        members = [_reference("Path")] if issubclass(Ref, sort) else []
        if issubclass(Constant, sort):
            number = {"type": "integer", "minimum": -MAX_NUMBER, "maximum": MAX_NUMBER}
            members = [number, *members, {"type": "boolean"}]
        members += map(self._define, self._terms.vocabulary.heads(sort).values())
        if sort is Condition or issubclass(Among, sort):
            items = self._define(Condition if sort is Condition else Selector)
            members.append({"type": "array", "items": items, "x-short": True})
        return {**self._about(sort.__name__), "x-sort": sort.__name__, "anyOf": members}
