"""Skirmish: its views and events. A card's `id` is new each time that it changes zone."""

from collections.abc import Mapping
from typing import Any, ClassVar

from attrs import frozen

from protocol.codec.marks import Recurring
from protocol.games.card_events import PhaseSkipped
from protocol.ids import Seat
from protocol.text import Label


@frozen
class CardView:
    """Numbers are as modified now. `kind` is its catalog id. A `fresh` one cannot attack yet."""

    id: str
    kind: str
    cost: int
    keywords: tuple[str, ...] | None = None
    power: int | None = None
    toughness: int | None = None
    damage: int | None = None
    ready: bool | None = None
    fresh: bool | None = None
    counters: Mapping[str, int] | None = None
    token: bool | None = None


@frozen
class SideView:
    """`hand`, `library` and `viewing` are sizes, and `graveyard` lists kinds, oldest first."""

    group: int
    life: int
    mana: int
    max_mana: int
    hand: int
    library: int
    viewing: int
    field: tuple[CardView, ...]
    graveyard: tuple[str, ...]
    deck: str | None = None
    counters: Mapping[str, int] | None = None
    out: bool | None = None


@frozen(kw_only=True)
class BattleView:
    """`blocks` gives each blocked attacker's blocker."""

    step: str | None = None
    attacker: Seat
    defender: Seat | None = None
    attackers: tuple[str, ...]
    blocks: Mapping[str, str]


@frozen
class Trial:
    """This seat began with these cards in hand, so the game is no fair match."""

    type: ClassVar[str] = "trial"
    seat: Seat
    cards: tuple[str, ...]


@frozen(kw_only=True)
class SkirmishView:
    turn: int
    active: Seat
    phase: str | None = None
    sides: Mapping[str, SideView]
    terrain: CardView | None = None
    resolving: tuple[CardView, ...]
    battle: BattleView | None = None
    waiting: tuple[Seat, ...]
    rules: tuple[str, ...] | None = None
    trial: Trial | None = None


@frozen
class HandView:
    hand: tuple[CardView, ...]
    viewing: tuple[CardView, ...]


@frozen
class CardRef:
    id: str
    kind: str


@frozen
class Target:
    """A player, a card, or with neither something else, such as a zone."""

    seat: Seat | None = None
    card: CardRef | None = None


@frozen(kw_only=True)
class CardEntry(Recurring):
    """What is printed on a card. `text` is generated from its data: `play` and `effects`."""

    name: Label
    type: str
    line: Label
    text: Label
    cost: int
    power: int | None = None
    toughness: int | None = None
    subtypes: tuple[str, ...] | None = None
    keywords: tuple[str, ...] | None = None
    play: Mapping[str, Any] | None = None
    effects: tuple[Mapping[str, Any], ...] | None = None


@frozen
class AbilityEntry(Recurring):
    """A keyword, a kind of counter or a special rule."""

    name: Label
    text: Label
    effects: tuple[Mapping[str, Any], ...] | None = None


@frozen
class DeckEntry:
    name: Label
    cards: Mapping[str, int]
    summary: Label | None = None


@frozen
class Catalog:
    """All that can appear in this game, sent once the decks are picked. Texts are `{en, zh}`."""

    type: ClassVar[str] = "catalog"
    cards: Mapping[str, CardEntry]
    abilities: Mapping[str, AbilityEntry]
    decks: Mapping[str, DeckEntry]


@frozen
class DeckChosen:
    type: ClassVar[str] = "deck_chosen"
    seat: Seat
    deck: str


@frozen
class TurnBegan:
    type: ClassVar[str] = "turn_began"
    seat: Seat
    turn: int


@frozen
class Chose:
    """A player took one of an effect's branches, which the label names."""

    type: ClassVar[str] = "chose"
    seat: Seat


@frozen
class CardsMoved:
    """Zones are ids such as `p0.hand`. Those who may not see the cards get only the `count`."""

    type: ClassVar[str] = "cards_moved"
    to: str
    reason: str
    count: int
    origin: str | None = None
    cards: tuple[CardRef, ...] | None = None


@frozen
class Shuffled:
    type: ClassVar[str] = "shuffled"
    zone: str


@frozen
class Revealed:
    type: ClassVar[str] = "revealed"
    kinds: tuple[str, ...]


@frozen
class EffectRan:
    type: ClassVar[str] = "effect_ran"
    seat: Seat
    ability: str


@frozen
class Damaged:
    type: ClassVar[str] = "damaged"
    target: Target
    amount: int


@frozen
class Changed:
    """One of a player's or a card's numbers, or its counters of one kind."""

    type: ClassVar[str] = "changed"
    target: Target
    name: str
    by: int


@frozen
class Attacked:
    type: ClassVar[str] = "attacked"
    seat: Seat
    defender: Seat
    attackers: tuple[CardRef, ...]


@frozen
class Blocked:
    type: ClassVar[str] = "blocked"
    attacker: CardRef
    blocker: CardRef


@frozen
class WentOut:
    type: ClassVar[str] = "went_out"
    seat: Seat
    reason: str


@frozen
class Traced:
    """One entry of the trace, at a table that has it on. Its words are in the label."""

    type: ClassVar[str] = "traced"
    what: str
    state: str
    depth: int


EVENTS = (
    *(DeckChosen, TurnBegan, CardsMoved, Shuffled, Revealed, EffectRan, Damaged, Changed),
    *(Attacked, Blocked, WentOut, Traced, Catalog, Trial, PhaseSkipped, Chose),
)
