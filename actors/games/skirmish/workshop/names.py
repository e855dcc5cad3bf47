"""What each word in a set may be. Running data never complains, so every name is checked here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from actors.cards.language.parts import effects, operations, selectors, values
from actors.games.skirmish import terms
from actors.games.skirmish.cards import CardKind, Deck
from protocol.ids import Json
from protocol.text import Label, fold, quoted, suggestion

SECTIONS = ("cards", "decks", "keywords", "counters", "rules", "subtypes")

KIND_OF_FIELD: Mapping[tuple[type, str], str] = {
    (CardKind, "keywords"): "keywords",
    (CardKind, "subtypes"): "subtypes",
    (Deck, "cards"): "cards",
    (effects.Effect, "in"): "zones",
    (effects.Triggered, "when"): "timings",
    (effects.Replacement, "before"): "befores",
    (effects.Activated, "activate"): "windows",
    (effects.Activated, "pay"): "purse",
    (effects.Modifier, "modify"): "queries",
    (effects.Conversion, "as"): "cards",
    (selectors.Cards, "cards"): "zones",
    (selectors.Zones, "zones"): "zones",
    (values.CountersOn, "counters"): "counters",
    (values.History, "history"): "timings",
    (values.History, "total"): "fields",
    (values.Query, "query"): "queries",
    (values.Query, "given"): "fields",
    (operations.Move, "to"): "zones",
    (operations.Create, "create"): "cards",
    (operations.Create, "to"): "zones",
    (operations.Change, "change"): "numbers",
    (operations.PutCounter, "counter"): "counters",
    (operations.Grant, "keyword"): "keywords",
    (operations.Use, "use"): "cards",
    (operations.Request, "request"): "wanted",
    (operations.Edit, "edit"): "fields",
}
KIND_OF_TRAIT: Mapping[str, str] = {
    "type": "types",
    "subtype": "subtypes",
    "keywords": "keywords",
    "kind": "kinds",
    "zone": "zones",
    "name": "zones",
    "reason": "reasons",
    "phase": "phases",
}
BUILT_IN: Mapping[str, terms.Terms] = {
    "timings": {code: timing.name for code, timing in terms.TIMINGS.items()},
    "befores": {code: timing.name for code, timing in terms.BEFORES.items()},
    "reasons": terms.REASONS,
    "zones": terms.ZONES,
    "phases": terms.PHASES,
    "windows": terms.WINDOWS,
    "purse": terms.PURSE,
    "numbers": terms.NUMBERS,
    "queries": terms.QUERIES,
    "attributes": terms.ATTRIBUTES,
    "fields": terms.FIELDS,
    "types": terms.TYPES,
    "paths": terms.PATHS,
}
_NOUNS: terms.Terms = {
    "cards": Label("card", "牌"),
    "decks": Label("deck", "套牌"),
    "rules": Label("special rule", "特殊规则"),
    "keywords": Label("keyword", "关键词"),
    "counters": Label("counter", "指示物"),
    "subtypes": Label("subtype", "副类别"),
    "types": Label("type", "类别"),
    "kinds": Label("card or counter", "牌或指示物"),
    "wanted": Label("card, type or subtype", "牌、类别或副类别"),
    "timings": Label("timing", "时机"),
    "befores": Label("replaceable timing", "可替代的时机"),
    "reasons": Label("reason", "原因"),
    "zones": Label("zone", "区域"),
    "phases": Label("phase", "阶段"),
    "windows": Label("window", "起动时机"),
    "purse": Label("currency", "可支付的数值"),
    "numbers": Label("number", "数值"),
    "queries": Label("query", "查询"),
    "attributes": Label("attribute", "属性"),
    "fields": Label("field", "字段"),
}
_FEW = 12


def kind_of(cls: type, key: str) -> str | None:
    return next((KIND_OF_FIELD[c, key] for c in cls.__mro__ if (c, key) in KIND_OF_FIELD), None)


def slug(name: str) -> str:
    """The id that a name stands for, however it was typed."""
    return re.sub(r"[\s_]+", "_", fold(name).strip().replace("’", "'"))


def unknown(word: str, what: Label, known: Iterable[str]) -> Label:
    choices = list(known)
    tip = suggestion(slug(word), choices)
    if not tip.en and 0 < len(choices) <= _FEW:
        tip = Label(f" Use one of: {', '.join(choices)}.", f"可用：{'、'.join(choices)}。")
    name = quoted(word)
    return Label(f"there is no {what.en} {name}.{tip.en}", f"没有{what.zh} {name}。{tip.zh}")


class Names:
    """For each kind of name, the id that each spelling stands for."""

    def __init__(self, sets: Sequence[Json]) -> None:
        """The sets may be as they were written, faults and all."""
        ids = {kind: {name: name for name in known} for kind, known in BUILT_IN.items()}
        for section in SECTIONS:
            entries = [e for each in sets for e in _list(_lowered(each).get(section))]
            spellings = [_spellings(_lowered(entry)) for entry in entries]
            by_name = {other: own[0] for own in spellings for other in own}
            ids[section] = by_name | {own[0]: own[0] for own in spellings if own}
        for each in sets:
            for card in _list(_lowered(each).get("cards")):
                for name in _words(_lowered(card).get("subtypes")):
                    ids["subtypes"].setdefault(name, name)
            # A move's own reason is a timing too.
            for reason in _reasons(each):
                ids["reasons"][reason] = ids["timings"][reason] = reason
        ids["kinds"] = ids["counters"] | ids["cards"]
        ids["wanted"] = ids["types"] | ids["subtypes"] | ids["cards"]
        self._ids = ids

    def find(self, kind: str, word: str) -> str | None:
        return self._ids[kind].get(slug(word))

    def known(self, kind: str) -> list[str]:
        return list(dict.fromkeys(self._ids[kind].values()))

    def complaint(self, kind: str, word: str) -> Label:
        return unknown(word, _NOUNS[kind], self.known(kind))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _lowered(value: object) -> Json:
    return {slug(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def _words(value: object) -> list[str]:
    return [slug(str(each)) for each in _list(value) if type(each) in (str, int) and each != ""]


def _spellings(entry: Json) -> list[str]:
    """Its id first, which is its name if it has none."""
    name = _lowered(entry.get("name")) or {"en": entry.get("name")}
    return _words([entry.get("id"), name.get("en"), name.get("zh")])


def _reasons(data: object) -> Iterator[str]:
    fields = _lowered(data)
    if "move" in fields:
        yield from _words(fields.get("reason"))
    for child in data if isinstance(data, list) else fields.values():
        if isinstance(child, dict | list):
            yield from _reasons(child)
