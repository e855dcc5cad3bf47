"""A card table between two turns, as plain data.

Elements point to each other, so a record refers to another by its place in the list of its sort.
Players are listed by seat. A field that is None is empty or false, and takes no room.
"""

from typing import Any, TypeAlias

from attrs import frozen

from actors.cards.model.elements import Until

Value: TypeAlias = Any
"""None, a number or a word as itself. All else is `[SORT, PLACE]`, such as `["cards", 3]`."""
Values: TypeAlias = dict[str, Value]


@frozen
class SavedAbility:
    """An ability of the catalog, or with `is_kind` a kind of card."""

    id: str
    is_kind: bool | None = None
    grant: int | None = None
    """For effects that are written out in one of its `grant` parts, which part that is."""


@frozen(kw_only=True)
class SavedElement:
    id: str
    gone: bool | None = None
    numbers: Values | None = None
    counters: dict[str, int] | None = None


@frozen(kw_only=True)
class SavedPlayer(SavedElement):
    words: Values | None = None


@frozen(kw_only=True)
class SavedZone(SavedElement):
    cards: list[int]


@frozen(kw_only=True)
class SavedFace:
    kind: str
    owner: int | None = None
    printed: Values | None = None
    token: bool | None = None
    seen: int


@frozen(kw_only=True)
class SavedCard(SavedElement):
    face: int
    kind: str | None = None
    """What it counts as, if not its face's kind."""
    zone: int
    came_from: int | None = None
    next: int | None = None
    covered_by: dict[str, bool] | None = None


@frozen(kw_only=True)
class SavedCounter(SavedElement):
    kind: SavedAbility
    bearer: Value
    amount: int
    until: Until | None = None
    giver: int | None = None
    granted: bool | None = None


@frozen(kw_only=True)
class SavedPlayable(SavedElement):
    kind: str
    cards: int
    user: int
    via: SavedAbility | None = None


@frozen(kw_only=True)
class SavedEvent(SavedElement):
    code: str
    fields: int
    applied: list[int]
    placeholder: bool | None = None


@frozen(kw_only=True)
class SavedEffect:
    id: int
    ability: SavedAbility
    effect: int
    source: Value = None
    owner: int | None = None
    bound: int | None = None
    restrictions: dict[str, list[Value]] | None = None
    used: list[int] | None = None


@frozen(kw_only=True)
class SavedTable:
    """Also holds the cards, counters and events that are gone, if something remembers them."""

    players: list[SavedPlayer]
    zones: list[SavedZone]
    faces: list[SavedFace]
    cards: list[SavedCard]
    counters: list[SavedCounter]
    playables: list[SavedPlayable]
    events: list[SavedEvent]
    lists: list[list[Value]]
    dicts: list[Values]
    """Lists and dicts have places too, since two holders may share one and change it."""
    effects: list[SavedEffect]
    expiring: list[int]
    active: int
    turn: int
    tokens: int
    last_card_id: int
    last_grant_id: int
    next_effect_id: int
    meter: list[int]
    chain: list[list[str]]
    """The names of the latest effects, in English and Chinese."""
    traced: dict[str, int]
