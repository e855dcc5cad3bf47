"""What each word in card data may be. Running data ignores a wrong name, so all are checked."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeAlias

from actors.cards.language.parts import effects, operations, selectors, showdowns, values
from actors.cards.language.terms import FieldKey, Labels, Terms
from protocol.text import Label, fold, printable, quoted, suggestion

Advice: TypeAlias = Callable[[str, str], Label | None]
"""A game's own tip, if it has one, given a kind of name and a word that is not one."""

_KIND_OF_FIELD: Mapping[FieldKey, str] = {
    (effects.Kind, "keywords"): "keywords",
    (effects.Kind, "subtypes"): "subtypes",
    (effects.Kind, "counts_as"): "cards",
    (effects.Effect, "in"): "zones",
    (effects.Triggered, "when"): "timings",
    (effects.Replacement, "before"): "befores",
    (effects.Activated, "activate"): "windows",
    (effects.Activated, "pay"): "purse",
    (effects.Modifier, "modify"): "queries",
    (effects.Conversion, "as"): "cards",
    (effects.Conversion, "same"): "attributes",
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
    (operations.Damage, "facts"): "fields",
    (operations.Change, "change"): "numbers",
    (operations.PutCounter, "counter"): "counters",
    (operations.Grant, "keyword"): "keywords",
    (operations.Use, "use"): "cards",
    (operations.Request, "request"): "wanted",
    (operations.Edit, "edit"): "fields",
    (showdowns.Contest, "using"): "attributes",
}
_KIND_OF_TRAIT: Mapping[str, str] = {
    "type": "types",
    "subtype": "subtypes",
    "keywords": "keywords",
    "kind": "kinds",
    "own_kind": "kinds",
    "zone": "zones",
    "name": "zones",
    "reason": "reasons",
    "phase": "phases",
}
_NOUNS: Labels = {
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
    "skills": Label("skill", "技能"),
    "natures": Label("nature", "伤害属性"),
    "packages": Label("package", "扩展包"),
}
_SYNONYMS = (("hp", "life", "health"), ("size", "count", "length", "len", "number"))
_NEAR = 0.65
"""How like a name a word must be for it to be suggested. `yuo` and `you` score 0.67."""
_MAX_LISTED = 600
"""The most characters in a list of choices."""


def kind_in(cls: type, key: str, terms: Terms) -> str | None:
    """The kind of name that a field holds, if it holds one."""
    for base in cls.__mro__:
        if kind := terms.kinds.get((base, key)) or _KIND_OF_FIELD.get((base, key)):
            return kind
    return None


def built_in(terms: Terms) -> dict[str, Labels]:
    """The names that the game itself gives, by kind."""
    return {
        "timings": {code: timing.name for code, timing in terms.timings.items()},
        "befores": {code: timing.name for code, timing in terms.befores.items()},
        **terms.names,
    }


def slug(name: str) -> str:
    """The id that a name stands for, however it was typed."""
    return re.sub(r"[\s_]+", "_", fold(name).strip().replace("’", "'"))


def nearest(word: str, known: Collection[str]) -> str | None:
    """The name that a word is a synonym, a misspelling or the first part of."""
    word = slug(word)[:80]
    same = [name for group in _SYNONYMS if word in group for name in group if name in known]
    longer = [name for name in known if name.startswith(f"{word}_")]
    return next(iter(same or get_close_matches(word, known, 1, _NEAR) or longer), None)


def did_you_mean(name: str) -> Label:
    return suggestion(printable(name), [printable(name)])


def unknown(word: str, what: Label, known: Iterable[str], tip: Label | None = None) -> Label:
    """Without a `tip`, it suggests the nearest name, or else lists them all."""
    choices = list(known)
    if not tip and (near := nearest(word, choices)):
        tip = did_you_mean(near)
    if not tip and 0 < len(listed := printable(", ".join(choices))) <= _MAX_LISTED:
        tip = Label(f" Use one of: {listed}.", f"可用：{listed.replace(', ', '、')}。")
    tip = tip or Label("")
    name = quoted(word)
    return Label(f"there is no {what.en} {name}.{tip.en}", f"没有{what.zh} {name}。{tip.zh}")


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def objects_in(data: object) -> Iterator[dict[str, Any]]:
    """Every object in data of any shape, outermost first."""
    if isinstance(data, dict):
        yield data
    for child in data.values() if isinstance(data, dict) else as_list(data):
        if isinstance(child, dict | list):
            yield from objects_in(child)


class KnownNames:
    """Owns the names that one file may use: the game's, and those that files have defined."""

    def __init__(
        self, terms: Terms, defined: Mapping[str, Mapping[str, str]], advice: Advice | None = None
    ) -> None:
        """For each kind of name, `defined` gives the id that each spelling stands for."""
        self.terms = terms
        self._advice = advice
        self._ids = {kind: {n: n for n in known} for kind, known in built_in(terms).items()}
        self._added = {}
        for kind, spellings in defined.items():
            ids = self._ids.setdefault(kind, {})
            self._added[kind] = [name for name in spellings.values() if name not in ids]
            ids |= spellings
        self._known = {kind: [*dict.fromkeys(ids.values())] for kind, ids in self._ids.items()}

    def spelling(self, word: str) -> str:
        return word if self.terms.exact else slug(word)

    def find(self, kind: str, word: str) -> str | None:
        return self._ids[kind].get(self.spelling(word))

    def known(self, kind: str) -> list[str]:
        return self._known[kind]

    def added(self, kind: str) -> list[str]:
        """The names that only files define."""
        return self._added.get(kind, [])

    def kind_of_trait(self, attribute: str) -> str | None:
        """What a `with` may ask an attribute to be. `elements` takes numbers and truths too."""
        if attribute in self.added("fields") or attribute in self.added("attributes"):
            return None
        return self.terms.traits.get(attribute, _KIND_OF_TRAIT.get(attribute, "elements"))

    def trait_tip(self, word: str, prefix: str = "") -> Label | None:
        """Names the attribute that can have this value, for a `with` that asks it of another."""
        for attribute in ("type", "subtype", "kind", *self.terms.traits, "keywords"):
            if (kind := self.kind_of_trait(attribute)) and self.find(kind, word):
                return did_you_mean(f"{prefix}{attribute}: {word}")
        return None

    def complaint(self, kind: str, word: str, tip: Label | None = None) -> Label:
        noun = _NOUNS.get(kind) or Label(kind.removesuffix("s"), "名称")
        return unknown(word, noun, self.known(kind), tip or self.advice(kind, word))

    def advice(self, kind: str, word: str) -> Label | None:
        """The game's own tip for a word that is no name of this kind."""
        return self._advice(kind, word) if self._advice else None
