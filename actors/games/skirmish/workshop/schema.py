"""The JSON Schema of a set, from the classes that read it. Keys that begin `x-` are for forms."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from actors.cards.language.parts.base import Condition, Constant, Part, Ref, Selector
from actors.cards.language.parts.conditions import Compare
from actors.cards.language.parts.selectors import Among
from actors.cards.language.vocabulary import SORTS
from actors.cards.language.yaml import parse_yaml
from actors.cards.model.limits import MAX_NUMBER
from actors.games.skirmish import terms
from actors.games.skirmish.cards import VOCABULARY, CardSet, Deck
from actors.games.skirmish.pool import CardPool
from actors.games.skirmish.workshop.loader import SECTIONS
from actors.games.skirmish.workshop.names import BUILT_IN, kind_of
from protocol.codec.marks import wire_fields
from protocol.codec.schema import json_schema
from protocol.ids import Json
from protocol.text import Label

_COMMON = ("if", "in", "priority")
"""Every effect has these, and a form shows them last."""
_SCALAR = ("string", "integer", "boolean")


@cache
def set_schema() -> Json:
    """Titles and descriptions are labels, for `dumps` to put in a language."""
    writer = _Writer(parse_yaml(Path(__file__).with_name("glossary.yaml").read_bytes()))
    root = writer.fields(CardSet)
    root["properties"]["$schema"] = {
        "type": "string",
        "title": Label("$schema"),
        "x-advanced": True,
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": writer.defs}


def known_names(pool: CardPool) -> dict[str, list[Json]]:
    def section(name: str) -> terms.Terms:
        ids = (entry["id"] for data in pool.data for entry in data.get(name, ()))
        return {each: pool.lexicon.ability(each) for each in ids}

    cards = {card.id: card.name for card in pool.cards.values()}
    used = (name for card in pool.cards.values() for name in card.subtypes)
    subtypes = {name: pool.lexicon.subtype(name) for name in (*pool.lexicon.subtypes, *used)}
    kinds = {**BUILT_IN, "cards": cards, "subtypes": subtypes}
    kinds |= {name: section(name) for name in ("keywords", "counters")}
    kinds["wanted"] = {**terms.TYPES, **subtypes, **cards}
    names: dict[str, list[Json]] = {
        kind: [{"id": key, "name": name} for key, name in known.items()]
        for kind, known in kinds.items()
    }
    for kind, timings in (("timings", terms.TIMINGS), ("befores", terms.BEFORES)):
        for entry in names[kind]:
            entry["fields"] = timings[entry["id"]].fields
    return names


def _reference(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _one_or_many(item: Json, array: Json) -> Json:
    return {"x-list": item, "anyOf": [{**array, "type": "array", "items": item}, item]}


def _titled(words: list[Any]) -> Json:
    described = {"description": Label(*words[2:4])} if len(words) > 2 else {}
    examples = {"examples": words[4:]} if words[4:] else {}
    return {"title": Label(*words[:2]), **described, **examples}


class _Writer:
    def __init__(self, glossary: Json) -> None:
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
        fields = wire_fields(cls)
        for key in sorted(fields, key=lambda key: (key != head, key in _COMMON)):
            field = fields[key]
            properties[key] = self._property(cls, key, field.type)
            if isinstance(field.default, str | int):
                properties[key]["default"] = field.default
            elif isinstance(field.default, Ref | Constant):
                properties[key]["default"] = attrs.astuple(field.default)[0]
            elif field.default is attrs.NOTHING and not (
                key in ("id", "name") and cls in SECTIONS.values()
            ):
                required.append(key)
        shape = {"type": "object", "properties": properties, "required": required}
        marks = {"x-head": head} if head else {}
        return {**self._about(cls.__name__), **marks, **shape, "additionalProperties": False}

    def _about(self, name: str) -> Json:
        return _titled(self._glossary["parts"][name])

    def _property(self, cls: type, key: str, hint: Any) -> Json:
        titles = self._glossary["fields"]
        words = titles.get(f"{cls.__name__}.{key}") or titles.get(key)
        title = _titled(words or self._glossary["parts"][cls.__name__][:2])
        schema = _reference("Traits") if key == "with" else self._schema(hint, kind_of(cls, key))
        if cls is Deck and key == "cards":
            schema = {"anyOf": [schema, {"type": ["array", "string"], "x-short": True}]}
        is_needed = wire_fields(cls)[key].default is attrs.NOTHING and key != "id"
        is_rare = key in self._glossary["advanced"] and not is_needed and cls is not Compare
        return title | schema | ({"x-advanced": True} if is_rare else {})

    def _schema(self, hint: Any, kind: str | None = None) -> Json:
        origin, args = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType) and NoneType in args:
            return self._schema(args[0], kind)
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
            known |= {**terms.TYPES, **terms.RELATIONS}
            plain["x-labels"] = {choice: known[choice] for choice in args}
        return plain | ({"x-names": kind} if kind else {})

    def _define(self, cls: type) -> Json:
        if (name := cls.__name__) not in self.defs:
            # Claimed before it is filled, since a part may contain itself.
            self.defs[name] = {}
            self.defs[name] = self._sort(cls) if cls in SORTS else self.fields(cls)
        return _reference(name)

    def _sort(self, sort: type[Part]) -> Json:
        members = [_reference("Path")] if issubclass(Ref, sort) else []
        if issubclass(Constant, sort):
            number = {"type": "integer", "minimum": -MAX_NUMBER, "maximum": MAX_NUMBER}
            members = [number, *members, {"type": "boolean"}]
        members += map(self._define, VOCABULARY.heads(sort).values())
        if sort is Condition or issubclass(Among, sort):
            items = self._define(Condition if sort is Condition else Selector)
            members.append({"type": "array", "items": items, "x-short": True})
        return {**self._about(sort.__name__), "x-sort": sort.__name__, "anyOf": members}
