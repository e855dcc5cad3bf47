"""Takes a set as it was typed to its one canonical form, and checks each name on the way.

Canonical means: ids for names, lower case, every list a list, every label an object. Whatever has
the wrong shape is passed through as it is, for the vocabulary to complain of.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from actors.cards.language.parts.base import Condition, Part, Ref
from actors.cards.language.parts.control import ForEach
from actors.cards.language.parts.effects import Effect, Modifier, Reaction
from actors.cards.language.parts.operations import Cancel, Grant, Request
from actors.cards.language.parts.selectors import Among, Refined
from actors.cards.language.parts.values import History
from actors.cards.language.vocabulary import SORTS
from actors.cards.language.yaml import MAX_DEPTH
from actors.games.skirmish import terms
from actors.games.skirmish.cards import VOCABULARY, CardKind, Deck
from actors.games.skirmish.workshop.decks import read_deck_list
from actors.games.skirmish.workshop.names import KIND_OF_TRAIT, Names, kind_of, slug, unknown
from actors.games.skirmish.workshop.paths import Sight, fields_of, follow
from actors.games.skirmish.workshop.sorts import mismatch, sort_of
from protocol.codec.marks import wire_fields
from protocol.errors import Invalid
from protocol.ids import Json
from protocol.text import Label, printable, quoted

MAX_FAULTS = 100
MAX_LABEL = 60
MAX_SUMMARY = 200

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PEOPLE = ("self", "you", *terms.RELATIONS)
_TOO_LATE = Label("only a `before` effect can cancel its event.", "只有 before 效果才能取消事件。")
_TOO_DEEP = Label(f"this is nested more than {MAX_DEPTH} deep.", f"嵌套超过 {MAX_DEPTH} 层。")


class Reader:
    """With `keep`, keys that mean nothing stay in the result."""

    def __init__(self, names: Names, keep: bool = False) -> None:
        self.faults: list[Invalid] = []
        self._names = names
        self._keep = keep
        self._sight = Sight()
        self._depth = 2

    def entry(self, data: object, cls: type, path: str, bound: Sequence[str] = ()) -> Any:
        """A card, a deck or the like. Its id and its name each stand in for the other."""
        self._sight = Sight(set(bound), sorts={"self": "cards"} if cls is CardKind else {})
        if not isinstance(data, dict):
            return data
        fields = self.keyed(data, path)
        if "name" in fields or "id" in fields:
            name = self._label(fields.setdefault("name", fields.get("id")), "", None)
            fields = {"id": name.get("en") if isinstance(name, dict) else "?", **fields}
        return self._nested(partial(self._object, fields, cls, path), fields, path)

    def keyed(self, data: Json, path: str) -> Json:
        """With each key in lower case. One with no value is left out."""
        fields: Json = {}
        for key, value in data.items():
            name = slug(key).replace("-", "_")
            if name in fields:
                self.complain(_at(path, name), Label("this is given twice.", "此项出现了两次。"))
            if value is not None:
                fields[name] = value
        return fields

    def complain(self, path: str, why: Label | Callable[[], Label] | None) -> None:
        """A suggestion is slow to find, so it can be given as a function."""
        if why and len(self.faults) < MAX_FAULTS:
            label = why if isinstance(why, Label) else why()
            self.faults.append(Invalid(label.en, label.zh, path))

    def _read(self, data: Any, hint: Any, path: str, kind: str | None = None) -> Any:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated or (origin in (Union, UnionType) and NoneType in args):
            return self._read(data, args[0], path, kind)
        if origin is tuple:
            items = data if isinstance(data, list) else [data]
            return self._nested(partial(self._items, items, args[0], path, kind), data, path)
        if origin is Mapping and isinstance(data, dict):
            return self._nested(partial(self._mapping, data, args[1], path, kind), data, path)
        if hint is Label:
            return self._label(data, path, MAX_SUMMARY if path.endswith("summary") else MAX_LABEL)
        if hint in SORTS:
            return self._part(data, hint, path)
        if attrs.has(hint) and isinstance(data, dict):
            fields = self.keyed(data, path)
            return self._nested(partial(self._object, fields, hint, path), data, path)
        if origin is Literal and isinstance(data, str):
            if slug(data) not in args:
                self.complain(path, partial(unknown, data, Label("choice", "选项"), args))
                return data if self._keep else args[0]
            return slug(data)
        if hint is str and type(data) in (str, int):
            return self._name(str(data), kind, path)
        return _scalar(data) if hint in (int, bool) else data

    def _nested(self, read: Callable[[], Any], data: object, path: str) -> Any:
        # A level is kept in hand, for a label or a `with`.
        if self._depth + 2 >= MAX_DEPTH:
            self.complain(path, _TOO_DEEP)
            return data
        self._depth += 1
        result = read()
        self._depth -= 1
        return result

    def _items(self, items: list[Any], hint: Any, path: str, kind: str | None) -> list[Any]:
        found = []
        for index, item in enumerate(items):
            found.append(self._read(item, hint, f"{path}[{index}]", kind))
            if hint is Refined and isinstance(found[-1], dict) and "as" not in found[-1]:
                self._sight.bind("target", sort_of(found[-1], {}))
        return found

    def _mapping(self, data: Json, hint: Any, path: str, kind: str | None) -> Json:
        return {
            self._name(key, kind, _at(path, key)): self._read(value, hint, _at(path, key))
            for key, value in data.items()
        }

    def _part(self, data: Any, sort: type[Part], path: str) -> Any:
        if isinstance(data, list) and (sort is Condition or issubclass(Among, sort)):
            data = {"all" if sort is Condition else "among": data}
        if isinstance(data, str) and issubclass(Ref, sort):
            if not isinstance(scalar := _scalar(data), str):
                return scalar
            if len(self.faults) < MAX_FAULTS:
                self.complain(path, self._sight.fault(slug(data)))
            return slug(data)
        if not isinstance(data, dict):
            return data
        fields = self.keyed(data, path)
        if (cls := VOCABULARY.best_fit(fields, sort)) is None:
            return fields
        return self._nested(partial(self._object, fields, cls, path), fields, path)

    def _object(self, fields: Json, cls: type, path: str) -> Json:
        known, outer, read = wire_fields(cls), self._sight, {}
        if issubclass(cls, Effect):
            self._sight = self._sight_of(cls, fields)
        for key in sorted(fields.keys() & known.keys(), key=[*known].index):
            read[key] = self._field(cls, key, fields, _at(path, key), known[key].type)
            if key == "for_each" and "as" not in fields:
                self._sight.bind("it")
        if cls is not ForEach and isinstance(read.get("as"), str) and not kind_of(cls, "as"):
            self.complain(_at(path, "as"), self._sight.bind(read["as"], sort_of(read, {})))
        if isinstance(read.get("bind"), str):
            self.complain(_at(path, "bind"), self._sight.bind(read["bind"]))
        self._sight = outer
        for key in [key for key in fields if key not in known]:
            self.complain(_at(path, key), partial(unknown, key, Label("key", "键"), known))
        return {key: read.get(key, fields[key]) for key in fields if key in read or self._keep}

    def _sight_of(self, cls: type, fields: Json) -> Sight:
        sight = Sight(set(self._sight.bound), sorts=dict(self._sight.sorts))
        if issubclass(cls, Reaction):
            sight.is_before = cls.key == "before"
            sight.event = fields_of(slug(str(fields[cls.key])), sight.is_before)
        elif cls is Modifier:
            sight.event = ("subject", "by")
            sight.bind("it")
        return sight

    def _field(self, cls: type, key: str, fields: Json, path: str, hint: Any) -> Any:
        data, sight = fields[key], self._sight
        if key == "with" and isinstance(data, dict):
            return self._traits(data, self._subject_of(cls, fields), path)
        if cls is Deck and key == "cards":
            return read_deck_list(data, self._names, partial(self._complain_in, path))
        extra = {"it"} if key == "where" or (cls is Request and key in ("then", "else")) else set()
        sorts = sight.sorts
        if cls is Grant and key == "effects":
            # There, `self` is the bearer.
            extra, sight.sorts = {"counter"}, {**sorts, "self": None}
        extra -= sight.bound
        sight.bound |= extra
        value = self._read(data, hint, path, kind_of(cls, key))
        sight.bound, sight.sorts = sight.bound - extra, sorts
        self.complain(path, mismatch(getattr(cls, "key", ""), key, sort_of(value, sorts)))
        if (cls, value) == (Cancel, "event") and sight.event and not sight.is_before:
            self.complain(path, _TOO_LATE)
        if cls is ForEach and key == "as" and isinstance(value, str):
            self.complain(path, sight.bind(value))
        return value

    def _complain_in(self, path: str, step: str, why: Label | Callable[[], Label]) -> None:
        self.complain(path + step, why)

    def _subject_of(self, cls: type, fields: Json) -> Sequence[str]:
        """What the keys of a `with` may begin with."""
        if issubclass(cls, Reaction):
            return self._sight.event
        if cls is History:
            return tuple(terms.FIELDS)
        is_anything = "matches" in fields or "among" in fields
        return (*terms.ATTRIBUTES, *(terms.FIELDS if is_anything else ()))

    def _traits(self, data: Json, first: Sequence[str], path: str) -> Json:
        traits = {}
        for key, wanted in self.keyed(data, path).items():
            steps, where = key.split("."), _at(path, key)
            if len(self.faults) < MAX_FAULTS:
                self.complain(where, fault := follow(steps, first))
                kind = None if fault else KIND_OF_TRAIT.get(steps[-1], "people")
                values = wanted if isinstance(wanted, list) else [wanted]
                wanted = [self._trait(each, kind, where) for each in values]
            traits[key] = wanted
        return traits

    def _trait(self, value: Any, kind: str | None, path: str) -> Any:
        if kind != "people":
            return self._name(str(value), kind, path) if type(value) in (str, int) else value
        if not isinstance(value := _scalar(value), str):
            return value
        if slug(value) not in _PEOPLE:
            tip = unknown(value, Label("value", "值"), (*_PEOPLE, "true", "false"))
            if slug(value) in terms.ZONES:
                key = f"{path.rpartition('with.')[2]}.name"
                tip = Label(f"to name a zone, write `{key}`.", f"指定区域请写 {key}。")
            self.complain(path, tip)
        return slug(value)

    def _name(self, word: str, kind: str | None, path: str) -> str:
        if printable(word) != word:
            self.complain(path, Label("this has control characters.", "含有控制字符。"))
        if kind is None:
            return slug(word)
        found = self._names.find(kind, word)
        if found is None:
            self.complain(path, partial(self._names.complaint, kind, word))
        return found or slug(word)

    def _label(self, data: Any, path: str, most: int | None) -> Any:
        """Without a limit, nothing is complained of."""
        texts = {slug(k): v for k, v in data.items()} if isinstance(data, dict) else {"en": data}
        if not all(type(text) in (str, int, NoneType) for text in texts.values()):
            return data
        texts = {
            key: " ".join(str(text).split()) for key, text in texts.items() if text is not None
        }
        label = {"en": texts.get("en") or texts.get("zh", "")}
        label |= {"zh": texts["zh"]} if texts.get("zh") else {}
        for key, text in texts.items() if most else ():
            if key not in ("en", "zh"):
                why = partial(unknown, key, Label("language", "语言"), ("en", "zh"))
                self.complain(_at(path, key), why)
            elif most and (len(text) > most or printable(text) != text):
                en, zh = f"use at most {most} printable characters.", f"至多 {most} 个可见字符。"
                self.complain(path, Label(en, zh))
        if most and not label["en"]:
            self.complain(path, Label("this is empty.", "此项为空。"))
        return texts | label if self._keep else label


def _at(path: str, key: str) -> str:
    step = quoted(key, MAX_LABEL)[1:-1]
    return f"{path}.{step}" if path else step


def _scalar(data: Any) -> Any:
    """A number or a truth that was written as a word."""
    if isinstance(data, float) and data.is_integer():
        return int(data)
    if isinstance(data, str) and re.fullmatch(r"[-+]?[0-9]{1,15}", slug(data)):
        return int(slug(data))
    return _TRUTHS.get(slug(data), data) if isinstance(data, str) else data
