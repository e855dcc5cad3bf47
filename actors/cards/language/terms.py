"""What a game tells the engine about its card data: which names mean something, and where.

Names come in kinds, such as `zones` or `timings`. To add a name, list it under its kind. To add a
kind, list its names, and say in `kinds` or `traits` which fields hold one.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from attrs import Factory, frozen

from actors.cards.language.vocabulary import Vocabulary
from protocol.text import Label

Labels: TypeAlias = Mapping[str, Label]
FieldKey: TypeAlias = tuple[type, str]
"""A class, and the key that one of its fields has in data."""

RELATIONS: Labels = {
    "everyone": Label("every player", "所有玩家"),
    "others": Label("the other players", "其他玩家"),
    "allies": Label("your allies", "队友"),
    "enemies": Label("your enemies", "对手"),
    "group": Label("you and your allies", "你和队友"),
}
COMMON_ATTRIBUTES: Labels = {
    "type": Label("type", "类别"),
    "subtype": Label("subtype", "副类别"),
    "kind": Label("name", "名称"),
    "own_kind": Label("own name", "本名"),
    "keywords": Label("keywords", "关键词"),
    "counters": Label("counters", "指示物"),
    "token": Label("being a token", "是否为衍生物"),
    "controller": Label("controller", "操控者"),
    "owner": Label("owner", "拥有者"),
    "zone": Label("zone", "所在区域"),
    "next": Label("new self", "移动后的牌"),
    "present": Label("presence", "是否仍在"),
    "cards": Label("cards", "牌"),
    "size": Label("size", "牌数"),
    "name": Label("name", "名称"),
    "limit": Label("limit", "上限"),
    "excess": Label("excess", "超出上限的牌数"),
    "amount": Label("amount", "数量"),
    "bearer": Label("bearer", "持有者"),
    "source": Label("source", "来源"),
}


@frozen
class Timing:
    """Every event has a `player` and a `phase`, as well as its own fields."""

    name: Label
    own: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        return ("player", "phase", *self.own)


@frozen(kw_only=True, eq=False)
class Terms:
    """Owns all that checking, the schema and rules text need to know of one game's language."""

    vocabulary: Vocabulary
    names: Mapping[str, Labels]
    """The game's own names, by kind. Its timings are listed apart, with their fields."""
    timings: Mapping[str, Timing]
    befores: Mapping[str, Timing]
    """The timings that an effect can replace."""
    query_fields: tuple[str, ...]
    """The fields of the event that a modifier sees."""
    events: Mapping[str, tuple[str, ...]] = Factory(dict)
    """The fields of any other event, by a card's key, an effect's head or an effect's window."""
    roots: tuple[str, ...]
    """The shared zones, and any other name of the game's with which a path may begin."""
    kinds: Mapping[FieldKey, str]
    """The kind of name that each field of the game's own classes holds."""
    traits: Mapping[str, str | None] = Factory(dict)
    """The kind of name that each of the game's own attributes holds, or None if any will do."""
    sorts: Mapping[tuple[str, str], tuple[str, ...]] = Factory(dict)
    """What the selectors of the game's own parts must find, by head and key."""
    doubts: Mapping[FieldKey, Callable[[Any], Label | None]] = Factory(dict)
    """Given the data of one of the game's own fields, why it can never work, if that is plain."""
    exact: bool = False
    """Whether data runs as it is written. Otherwise the checker puts it in canonical form."""
    essential: frozenset[FieldKey] | None = None
    """If given, an unknown name refuses a file only in these fields. Elsewhere it is a warning."""


def periods(phases: Labels) -> dict[str, Label]:
    return {"turn": Label("turn", "回合"), **phases}


def period_timings(phases: Labels) -> dict[str, Timing]:
    """The start and the end of the turn, and of each phase."""
    return {
        f"{period}.{edge}": Timing(Label(f"the {edge} of the {name.en}", f"{name.zh}{zh}"))
        for period, name in periods(phases).items()
        for edge, zh in (("start", "开始"), ("end", "结束"))
    }


def phase_befores(phases: Labels) -> dict[str, Timing]:
    """The timings that an effect cancels in order to skip a phase."""
    return {
        f"{phase}.phase": Timing(Label(f"the {name.en} begins", f"进入{name.zh}"))
        for phase, name in phases.items()
    }
