"""Walks card data beside the classes that will read it, and checks each name on the way.

Unless the game's terms are `exact`, the result is also canonical: ids in place of names, lower
case, every list a list, and every label an object. Whatever has the wrong shape is passed through
as it is, for the vocabulary to complain of.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs

from actors.cards.checking.bindings import Bindings, bound_in
from actors.cards.checking.faults import MAX_FAULTS, MAX_LABEL, Fault, path_to
from actors.cards.checking.names import (
    KnownNames,
    as_list,
    did_you_mean,
    kind_in,
    slug,
    unknown,
)
from actors.cards.checking.sorts import (
    mismatch,
    not_a_number,
    not_comparable,
    read_as_numbers,
    sort_of,
)
from actors.cards.checking.typos import misspelt_keys
from actors.cards.language.parts.base import Condition, Part, Ref, Selector, Traits, Value
from actors.cards.language.parts.control import ForEach
from actors.cards.language.parts.effects import Effect, Kind, Modifier, Reaction
from actors.cards.language.parts.operations import Cancel, Grant, Request
from actors.cards.language.parts.selectors import Among, Refined
from actors.cards.language.parts.showdowns import Contest
from actors.cards.language.parts.values import History
from actors.cards.language.terms import RELATIONS, FieldKey
from actors.cards.language.vocabulary import SORTS
from actors.cards.language.yaml import BAD_COLON, MAX_DEPTH, TOO_DEEP, has_bad_colon
from protocol.codec.marks import wire_fields
from protocol.ids import Json
from protocol.text import Label, printable, quoted, suggestion

Reason: TypeAlias = Label | Callable[[], Label] | None
"""Why something is a fault. A suggestion is slow to find, so it may be given as a function."""
FieldReader: TypeAlias = Callable[["Checker", Any, str], Any]
"""Reads a field that a game writes in a form of its own, given its data and its path."""

MAX_SUMMARY = 200

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PRONOUNS = ("self", "you", *RELATIONS)
_TOO_LATE = Label("only a `before` effect can cancel its event.", "只有 before 效果才能取消事件。")


class Checker:
    """Owns the faults of one file, and the bindings at the place in it that is being checked.

    With `keep`, unknown keys stay in the result, so that an editor can show them.
    """

    def __init__(
        self,
        names: KnownNames,
        readers: Mapping[FieldKey, FieldReader] = MappingProxyType({}),
        keep: bool = False,
    ) -> None:
        self.faults: list[Fault] = []
        self.names = names
        self._terms = names.terms
        self._readers = readers
        self._keep = keep
        self._counts = Counter[bool]()
        self._bindings = Bindings(names)
        self._ever_bound = set[str]()
        self._binds: dict[str, str] = {}
        self._read_roots = set[str]()
        self._depth = 2

    @property
    def is_full(self) -> bool:
        """Whether no more faults will be listed. Warnings are counted apart, so they hide none."""
        return self._counts[False] >= MAX_FAULTS

    def entry(
        self, data: object, cls: type, path: str, bound: Iterable[str] = ()
    ) -> tuple[Any, bool]:
        """Check a card or other entry. Returns it, and whether it has the shape of its class."""
        sorts: dict[str, str | None] = {"self": "cards"} if issubclass(cls, Kind) else {}
        self._bindings = Bindings(self.names, set(bound), sorts=sorts)
        self._ever_bound = {"event", "it", "target", "counter", *bound_in(data)}
        self._binds, self._read_roots = {}, set()
        start = len(self.faults)
        if isinstance(data, dict):
            fields = self._with_id_and_name(self.keyed(data, path))
            data = self._nested(partial(self._object, fields, cls, path), fields, path)
        if self.is_full:
            return data, False
        told = {fault.path for fault in self.faults[start:] if not fault.is_warning}
        misshapen = self._terms.vocabulary.faults(data, cls)
        for fault in misshapen:
            if (where := f"{path}.{fault.path}".strip(".")) not in told:
                self.complain(where, fault.cause)
        return data, not misshapen

    def warn_of_unread(self) -> None:
        """Complain of each `bind` in the last entry whose name no path begins with."""
        for path, name in self._binds.items():
            if name not in self._read_roots:
                tip = suggestion(name, self._read_roots)
                en, zh = f"nothing reads {quoted(name)}.", f"没有任何地方用到 {quoted(name)}。"
                self._warn(path, Label(en + tip.en, zh + tip.zh))

    def keyed(self, data: Json, path: str) -> Json:
        """An object with its keys in canonical form, and without those that have no value."""
        self._check_colons(data, path)
        if self._terms.exact:
            return data
        fields: Json = {}
        for key, value in data.items():
            name = slug(key).replace("-", "_")
            if name in fields:
                self.complain(
                    path_to(path, name), Label("this is given twice.", "此项出现了两次。")
                )
            if value is not None:
                fields[name] = value
        return fields

    def complain(self, path: str, why: Reason, is_essential: bool = True) -> None:
        """Record a fault, if there is a reason. A game may let the inessential be warnings."""
        self._record(path, why, not is_essential and self._terms.essential is not None)

    def advise(self, path: str, why: Reason) -> None:
        """Record a fault that is a warning in every game, since release 0.1 took such files."""
        self._record(path, why, is_warning=True)

    def _record(self, path: str, why: Reason, is_warning: bool) -> None:
        if why and self._counts[is_warning] < MAX_FAULTS:
            self._counts[is_warning] += 1
            label = why if isinstance(why, Label) else why()
            self.faults.append(Fault(path, label, is_warning=is_warning))

    def _warn(self, path: str, why: Reason) -> None:
        self.complain(path, why, is_essential=False)

    def _check_colons(self, data: Json, path: str) -> None:
        # Between braces, YAML reads `draw:1` as a key with no value.
        for key, value in data.items():
            if value is None and has_bad_colon(key):
                self.advise(path_to(path, key), BAD_COLON)

    def _with_id_and_name(self, fields: Json) -> Json:
        """An entry needs only one of the two, and the other is made from it."""
        if self._terms.exact or not ("name" in fields or "id" in fields):
            return fields
        name = self._label(fields.setdefault("name", fields.get("id")), "", None)
        return {"id": name.get("en") if isinstance(name, dict) else "?", **fields}

    def _read(self, data: Any, hint: Any, path: str, field: FieldKey | None = None) -> Any:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated or (origin in (Union, UnionType) and NoneType in args):
            return None if data is None else self._read(data, args[0], path, field)
        if origin in (tuple, Sequence):
            read = partial(self._items, as_list(data), args[0], path, field)
            return self._nested(read, data, path)
        if origin in (Mapping, dict) and isinstance(data, dict):
            return self._nested(partial(self._mapping, data, args[1], path, field), data, path)
        if hint is Label:
            return self._label(data, path, MAX_SUMMARY if path.endswith("summary") else MAX_LABEL)
        if hint in SORTS:
            return self._part(data, hint, path)
        if attrs.has(hint) and isinstance(data, dict):
            fields = self.keyed(data, path)
            return self._nested(partial(self._object, fields, hint, path), data, path)
        if origin is Literal and isinstance(data, str):
            if (choice := self.names.spelling(data)) in args:
                return choice
            is_subtype = field and field[1] == "type" and self.names.find("subtypes", data)
            tip = did_you_mean(f"subtypes: {data}") if is_subtype else None
            self.complain(
                path, partial(unknown, data, Label("choice", "选项"), map(str, args), tip)
            )
            return data if self._keep else args[0]
        if hint is str and self._is_word(data):
            return self._name_in(field, str(data), path)
        return self._scalar(data) if hint in (int, bool) else data

    def _nested(self, read: Callable[[], Any], data: object, path: str) -> Any:
        # The canonical form is deeper than what was typed, and must itself be readable. One level
        # is spared for a label or a `with`.
        if self._depth + 2 >= MAX_DEPTH and not self._terms.exact:
            self.complain(path, TOO_DEEP)
            return data
        self._depth += 1
        result = read()
        self._depth -= 1
        return result

    def _items(self, items: list[Any], hint: Any, path: str, field: FieldKey | None) -> list[Any]:
        found = []
        for index, item in enumerate(items):
            found.append(read := self._read(item, hint, f"{path}[{index}]", field))
            if hint is Refined and isinstance(read, dict | list) and "as" not in read:
                self._bindings.bind("target", sort_of(read, {}, self._terms))
        return found

    def _mapping(self, data: Json, hint: Any, path: str, field: FieldKey | None) -> Json:
        return {
            self._name_in(field, key, path_to(path, key)): self._read(
                value, hint, path_to(path, key)
            )
            for key, value in data.items()
        }

    def _part(self, data: Any, sort: type[Part], path: str) -> Any:
        if isinstance(data, list) and (sort is Condition or issubclass(Among, sort)):
            if self._terms.exact:
                return self._items(data, Condition if sort is Condition else Selector, path, None)
            data = {"all" if sort is Condition else "among": data}
        if isinstance(data, str) and issubclass(Ref, sort):
            data = self._path(data, path)
            if sort in (Value, Condition):
                self._want_number(data, path)
            return data
        if not isinstance(data, dict):
            return self._scalar(data) if isinstance(data, float) else data
        fields = self.keyed(data, path)
        if (cls := self._terms.vocabulary.best_fit(fields, sort)) is None:
            return fields
        return self._nested(partial(self._object, fields, cls, path), fields, path)

    def _path(self, text: str, path: str) -> Any:
        if not isinstance(scalar := self._scalar(text), str):
            return scalar
        text = self.names.spelling(text)
        if not self.is_full:
            self._read_roots.add(root := text.partition(".")[0])
            is_undefined = root not in self._ever_bound and root not in self._bindings.roots
            self.complain(path, self._bindings.fault(text), is_essential=is_undefined)
        return text

    def _want_number(self, data: object, path: str) -> None:
        if self.is_full or not self._bindings.is_zone(data):
            return
        if not (isinstance(data, str) and self._bindings.fault(data)):
            self.advise(path, not_a_number(data))

    def _object(self, fields: Json, cls: type, path: str) -> Json:
        known, outer, read = wire_fields(cls), self._bindings, {}
        if issubclass(cls, Effect):
            self._bindings = self._bindings_of(cls, fields)
        written = {key: key for key in fields if key in known}
        # What is under a misspelt key is checked as if it were spelt right.
        written |= {} if self.is_full else misspelt_keys(fields, known)
        meant = {key: fields[typed] for key, typed in written.items()}
        # The class's order is the order in which its fields run, and so bind their names.
        for key in sorted(written, key=[*known].index):
            if issubclass(cls, Kind) and key in self._terms.events:
                self._bindings = self._bindings.inner(self._terms.events[key])
                self._bindings.bound.add("target")
            read[key] = self._field(cls, key, meant, path_to(path, written[key]), known[key].type)
            if key == "for_each" and "as" not in fields:
                self._bindings.bind("it")
        bind, terms = self._bindings.bind, self._terms
        for key in read_as_numbers(cls, read, terms):
            self._want_number(read.get(key), path_to(path, key))
        if cls is not ForEach and isinstance(read.get("as"), str) and not kind_in(cls, "as", terms):
            self._warn(path_to(path, "as"), bind(read["as"], sort_of(read, {}, terms)))
        if isinstance(read.get("bind"), str):
            self._binds[path_to(path, "bind")] = read["bind"]
            self._warn(
                path_to(path, "bind"),
                bind(read["bind"], is_zone=self._bindings.is_zone(read.get("to"))),
            )
        self._bindings = outer
        for key in [key for key in fields if key not in known]:
            self.complain(path_to(path, key), partial(unknown, key, Label("key", "键"), known))
        return {key: read.get(key, fields[key]) for key in fields if key in read or self._keep}

    def _bindings_of(self, cls: type[Effect], fields: Json) -> Bindings:
        terms, head = self._terms, self.names.spelling(str(fields.get(getattr(cls, "key", ""))))
        if issubclass(cls, Reaction):
            is_before = cls.key == "before"
            # Any field will do for a timing that a file defines, or that is already a fault.
            timing = (terms.befores if is_before else terms.timings).get(head)
            event = timing.fields if timing else self.names.known("fields")
            return self._bindings.inner(event, is_before)
        if cls is Modifier:
            bindings = self._bindings.inner(terms.query_fields)
            bindings.bind("it")
            return bindings
        event = terms.events.get(getattr(cls, "key", "")) or terms.events.get(head, ())
        return self._bindings.inner(event)

    def _field(self, cls: type, key: str, fields: Json, path: str, hint: Any) -> Any:
        data, bindings, terms = fields[key], self._bindings, self._terms
        if hint == Traits and isinstance(data, dict):
            return self._traits(data, self._subject_of(cls, fields), path)
        if reader := self._readers.get((cls, key)):
            return reader(self, data, path)
        extra = {"it"} if key == "where" or (cls is Request and key in ("then", "else")) else set()
        sorts = bindings.sorts
        if cls is Grant and key == "effects":
            # In a granted effect, `self` is the bearer, which may be of any sort.
            extra, bindings.sorts = {"counter"}, {**sorts, "self": None}
        extra -= bindings.bound
        bindings.bound |= extra
        value = self._read(data, hint, path, (cls, key))
        bindings.bound, bindings.sorts = bindings.bound - extra, sorts
        found = sort_of(value, sorts, terms)
        self._warn(path, mismatch(getattr(cls, "key", ""), key, found, terms))
        if doubt := terms.doubts.get((cls, key)):
            self._warn(path, doubt(value))
        if (cls, key) == (Contest, "using") and isinstance(value, str):
            self._warn(path, not_comparable(value, self.names))
        if (cls, value) == (Cancel, "event") and bindings.event and not bindings.is_before:
            self._warn(path, _TOO_LATE)
        if cls is ForEach and key == "as" and isinstance(value, str):
            self._warn(path, bindings.bind(value))
        return value

    def _subject_of(self, cls: type, fields: Json) -> Sequence[str]:
        """What the keys of a `with` may begin with."""
        if issubclass(cls, Reaction):
            return self._bindings.event
        if cls is History:
            return self.names.known("fields")
        is_anything = "matches" in fields or "among" in fields
        return self.names.known("attributes") + (self.names.known("fields") if is_anything else [])

    def _traits(self, data: Json, first: Sequence[str], path: str) -> Json:
        traits = {}
        for key, wanted in self.keyed(data, path).items():
            steps, where = key.split("."), path_to(path, key)
            if not self.is_full:
                self._warn(where, fault := self._bindings.follow(steps, first))
                kind = None if fault else self.names.kind_of_trait(steps[-1])
                wanted = [self._trait(each, kind, where) for each in as_list(wanted)]
                if not fault and self._bindings.is_zone(f"it.{key}") and int in map(type, wanted):
                    self.advise(where, not_a_number(key))
            traits[key] = wanted
        return traits

    def _trait(self, value: Any, kind: str | None, path: str) -> Any:
        key = path.rpartition("with.")[2]
        if kind != "elements":
            if not self._is_word(value):
                return value
            is_unknown = kind and not self.names.find(kind, str(value))
            prefix = "".join(key.rpartition(".")[:2])
            tip = self.names.trait_tip(str(value), prefix) if is_unknown else None
            return self._name(str(value), kind, path, tip=tip)
        if not isinstance(value := self._scalar(value), str):
            return value
        if (word := self.names.spelling(value)) not in _PRONOUNS:
            tip = self.names.trait_tip(value, f"{key}.")
            why = unknown(value, Label("value", "值"), (*_PRONOUNS, "true", "false"), tip)
            if self.names.find("zones", value):
                why = Label(f"to name a zone, write `{key}.name`.", f"指定区域请写 {key}.name。")
            self._warn(path, why)
        return word

    def _name_in(self, field: FieldKey | None, word: str, path: str) -> str:
        kind = kind_in(*field, self._terms) if field else None
        return self._name(word, kind, path, field in (self._terms.essential or ()))

    def _name(
        self,
        word: str,
        kind: str | None,
        path: str,
        is_essential: bool = False,
        tip: Label | None = None,
    ) -> str:
        if printable(word) != word:
            self._warn(path, Label("this has control characters.", "含有控制字符。"))
        found = self.names.find(kind, word) if kind else None
        if kind and found is None:
            self.complain(path, partial(self.names.complaint, kind, word, tip), is_essential)
        return found or self.names.spelling(word)

    def _label(self, data: Any, path: str, most: int | None) -> Any:
        """`most` is the greatest length of each text. With None, no fault is recorded."""
        if most and isinstance(data, dict):
            self._check_colons(data, path)
        if self._terms.exact:
            for key, text in data.items() if isinstance(data, dict) else ():
                # A key with no value is a piece of text, and `dropped_text` tells of it.
                if key not in ("en", "zh") and text is not None:
                    self._unknown_language(key, path)
            return data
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
                self._unknown_language(key, path)
            elif most and (len(text) > most or printable(text) != text):
                en, zh = f"use at most {most} printable characters.", f"至多 {most} 个可见字符。"
                self.complain(path, Label(en, zh))
        if most and not label["en"]:
            self.complain(path, Label("this is empty.", "此项为空。"))
        return texts | label if self._keep else label

    def _unknown_language(self, key: str, path: str) -> None:
        self._warn(
            path_to(path, key), partial(unknown, key, Label("language", "语言"), ("en", "zh"))
        )

    def _is_word(self, data: object) -> bool:
        return type(data) is str or (type(data) is int and not self._terms.exact)

    def _scalar(self, data: Any) -> Any:
        """A number or a truth, even if it was written as a word."""
        if self._terms.exact:
            return data
        if isinstance(data, float) and data.is_integer():
            return int(data)
        if isinstance(data, str) and re.fullmatch(r"[-+]?[0-9]{1,15}", slug(data)):
            return int(slug(data))
        return _TRUTHS.get(slug(data), data) if isinstance(data, str) else data
