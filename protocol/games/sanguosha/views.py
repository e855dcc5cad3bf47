"""Sanguosha: its views and events.

A card is named by the id of the physical card, and only where its face can be seen. The `catalog`
event says what each id, kind, general and skill is.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, TypeAlias

from attrs import frozen

from protocol.codec.marks import Recurring
from protocol.games.card_events import PhaseSkipped
from protocol.ids import Seat

Role: TypeAlias = Literal["lord", "loyalist", "rebel", "renegade"]
Suit: TypeAlias = Literal["spade", "heart", "club", "diamond"]

ROLES: Mapping[int, tuple[int, int, int]] = {
    2: (0, 1, 0),
    3: (0, 1, 1),
    4: (1, 1, 1),
    5: (1, 2, 1),
    6: (1, 3, 1),
    7: (2, 3, 1),
    8: (2, 4, 1),
    9: (3, 4, 1),
    10: (3, 4, 2),
}
"""The loyalists, rebels and renegades that sit with the lord, by the number of seats."""


@frozen
class Delayed:
    """A card in a judgement area, and the kind that it counts as there."""

    card: str
    kind: str


@frozen
class PileView:
    """A package's zone. It has `cards`, oldest first, only if everyone may see them."""

    size: int
    cards: tuple[str, ...] | None = None


@frozen(kw_only=True)
class SeatView:
    """`hand` is a size. `equipment` is keyed by slot. `judgement` is oldest first.

    `marks` names what the player bears for the moment: a package's marks, skills that were gained,
    and the skills and cards that have left something. `counts` has those that are above 1.
    `spent` names limited skills that have been used, and `off` the skills that are switched off.
    `piles` has the packages' zones that hold any card.
    """

    hand: int
    general: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    role: Role | None = None
    equipment: Mapping[str, str] | None = None
    judgement: tuple[Delayed, ...] | None = None
    marks: tuple[str, ...] | None = None
    dying: bool | None = None
    dead: bool | None = None
    counts: Mapping[str, int] | None = None
    face_down: bool | None = None
    spent: tuple[str, ...] | None = None
    off: tuple[str, ...] | None = None
    piles: Mapping[str, PileView] | None = None


@frozen
class Waiting:
    """The open prompt's kind and `about`. There is no `seat` when several are asked at once."""

    kind: str
    seat: Seat | None = None
    about: Mapping[str, Any] | None = None


@frozen
class Reach:
    """The active player's attack range, and their distance to each other living seat."""

    range: int
    distances: Mapping[str, int]


@frozen(kw_only=True)
class SanguoshaView:
    """`round` is 0 while generals are chosen. `discards` gives each card's place, 0 the lowest.

    `resolving` holds the cards being resolved, and `shown` those laid out for a Harvest.
    `roles` says how many of each were dealt. `piles` has the packages' shared zones.
    """

    lord: Seat
    roles: Mapping[str, int]
    round: int
    seats: Mapping[str, SeatView]
    draw_pile: int
    discards: Mapping[str, int]
    resolving: tuple[str, ...]
    shown: tuple[str, ...]
    active: Seat | None = None
    phase: str | None = None
    reach: Reach | None = None
    waiting: Waiting | None = None
    piles: Mapping[str, PileView] | None = None


@frozen
class HandView:
    """`viewing` holds the cards that the player is looking at in private.

    `piles` has the cards in those of the player's piles that nobody else may see.
    """

    role: Role
    hand: tuple[str, ...]
    viewing: tuple[str, ...]
    piles: Mapping[str, tuple[str, ...]] | None = None


@frozen
class Words:
    en: str
    zh: str


@frozen
class Printed:
    """`rank` runs from 1, the ace, to 13."""

    kind: str
    suit: Suit
    rank: int


@frozen
class KindInfo:
    """`intent` tells a bot whether the card harms or helps its targets."""

    name: Words
    text: Words
    type: Literal["basic", "trick", "equipment"]
    subtype: str | None = None
    range: int | None = None
    intent: Literal["harm", "help"] | None = None
    counts_as: tuple[str, ...] | None = None
    nature: str | None = None
    recast: bool | None = None


@frozen
class GeneralInfo:
    name: Words
    hp: int
    skills: tuple[str, ...]
    kingdom: str | None = None
    gender: str | None = None


@frozen
class SkillInfo:
    """With a `sort`, it is a package's mark or rule. A mark may have a `sign` of its own."""

    name: Words
    text: Words
    lord: bool | None = None
    locked: bool | None = None
    intent: Literal["harm", "help"] | None = None
    limited: bool | None = None
    sort: Literal["mark", "rule"] | None = None
    sign: str | None = None


@frozen
class Catalog(Recurring):
    """The game's first event: all that this table's packages hold."""

    type: ClassVar[str] = "catalog"
    packages: tuple[str, ...]
    cards: Mapping[str, Printed]
    kinds: Mapping[str, KindInfo]
    generals: Mapping[str, GeneralInfo]
    skills: Mapping[str, SkillInfo]
    piles: Mapping[str, Words] | None = None
    natures: Mapping[str, Words] | None = None


@frozen
class RoleShown:
    """At the start each seat is shown its own role and the lord's. At the end all are shown."""

    type: ClassVar[str] = "role_shown"
    seat: Seat
    role: Role


@frozen
class GeneralChosen:
    type: ClassVar[str] = "general_chosen"
    seat: Seat
    general: str


@frozen
class TurnBegan:
    type: ClassVar[str] = "turn_began"
    seat: Seat
    round: int


@frozen
class Place(Recurring):
    zone: str
    seat: Seat | None = None


@frozen
class CardsMoved:
    """Those who may not see the cards get only the `count`. `by` is whose doing it was."""

    type: ClassVar[str] = "cards_moved"
    origin: Place
    to: Place
    reason: str
    count: int
    by: Seat | None = None
    cards: tuple[str, ...] | None = None


@frozen
class Reshuffled:
    type: ClassVar[str] = "reshuffled"


@frozen
class Revealed:
    type: ClassVar[str] = "revealed"
    cards: tuple[str, ...]
    seat: Seat | None = None
    """Whose they are, if they are all one player's."""


@frozen
class CardUsed:
    """`skill` converted or supplied it. A Nullification's `about` is its prompt's."""

    type: ClassVar[str] = "card_used"
    seat: Seat
    kind: str
    cards: tuple[str, ...]
    targets: tuple[Seat, ...]
    skill: str | None = None
    victim: Seat | None = None
    about: Mapping[str, Any] | None = None


@frozen
class CardPlayed:
    type: ClassVar[str] = "card_played"
    seat: Seat
    kind: str
    cards: tuple[str, ...]
    skill: str | None = None


@frozen
class SkillUsed:
    """`skill` is a skill, or the kind of a piece of equipment."""

    type: ClassVar[str] = "skill_used"
    seat: Seat
    skill: str
    targets: tuple[Seat, ...]


@frozen
class Chose:
    """A player took one of a skill's branches. The label says which."""

    type: ClassVar[str] = "chose"
    seat: Seat
    skill: str


@frozen
class Nullified:
    type: ClassVar[str] = "nullified"
    kind: str
    target: Seat


@frozen
class Judged:
    """Comes as the card is turned up, and again when it is `final`.

    The final one has `suit` if the card counts as another, and `hit` if its effect has said which
    cards make it happen.
    """

    type: ClassVar[str] = "judged"
    seat: Seat
    reason: str
    card: str
    final: bool
    suit: Suit | None = None
    hit: bool | None = None


@frozen
class HpChanged:
    """`kind` is that of the card behind it. `indirect` damage was passed or moved from another."""

    type: ClassVar[str] = "hp_changed"
    seat: Seat
    cause: Literal["damage", "loss", "heal"]
    amount: int
    hp: int
    source: Seat | None = None
    kind: str | None = None
    nature: str | None = None
    indirect: bool | None = None


@frozen
class MaxHpChanged:
    type: ClassVar[str] = "max_hp_changed"
    seat: Seat
    max_hp: int
    hp: int


@frozen
class Marked:
    """A player gained or lost some of a mark, or gained a skill. A mark that expires has none."""

    type: ClassVar[str] = "marked"
    seat: Seat
    mark: str
    by: int


@frozen
class TurnedOver:
    type: ClassVar[str] = "turned_over"
    seat: Seat
    face_down: bool


@frozen
class Contested:
    """Two players compared cards. `won` is whether the first, who began it, did."""

    type: ClassVar[str] = "contested"
    seats: tuple[Seat, ...]
    cards: tuple[str, ...]
    skill: str
    won: bool


@frozen
class Declared:
    """A face-down card is claimed to be of this kind. It comes again, with whether it `stands`."""

    type: ClassVar[str] = "declared"
    seat: Seat
    kind: str
    targets: tuple[Seat, ...]
    skill: str | None = None
    stands: bool | None = None


@frozen
class Dying:
    type: ClassVar[str] = "dying"
    seat: Seat


@frozen
class Died:
    type: ClassVar[str] = "died"
    seat: Seat
    role: Role
    killer: Seat | None = None


EVENTS = (
    *(Catalog, RoleShown, GeneralChosen, TurnBegan, PhaseSkipped, CardsMoved, Reshuffled),
    *(Revealed, CardUsed, CardPlayed, SkillUsed, Chose, Nullified, Judged, HpChanged, Dying, Died),
    *(Marked, TurnedOver, Contested, Declared, MaxHpChanged),
)
