"""The things on a card table. Any of them can be a target, or bear counters.

A card that changes zone is a new `Card`. The old one is `gone`: nothing can be done to it, but it
still tells what it was. What stays the same through every move is its `Face`.
"""

from collections.abc import Awaitable, Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, field

from actors.cards.model.headers import AbilityHeader, KindHeader
from protocol.ids import Seat
from protocol.text import Label

ALL = -1
"""The mask of everyone, watchers too. Bit n stands for seat n."""

Until: TypeAlias = Literal["phase", "turn", "next_turn"]
RunState: TypeAlias = Literal["new", "queued", "in-progress", "completed"]


@define(eq=False)
class Element:
    id: str
    gone: bool = field(default=False, kw_only=True)
    numbers: dict[str, int] = field(factory=dict, kw_only=True)
    """State, such as life or damage. Modifiers are applied when it is read, never stored."""
    counters: dict[str, "Counter"] = field(factory=dict, kw_only=True)

    @property
    def controller(self) -> "Player | None":
        return None

    @property
    def viewers(self) -> int:
        """The mask of those who may know what this is."""
        return ALL


@define(eq=False)
class Player(Element):
    """A seat in the game. A player who is out is `gone`."""

    seat: Seat
    group: int
    zones: dict[str, "Zone"] = Factory(dict)
    words: dict[str, str] = Factory(dict)

    @property
    def alive(self) -> bool:
        return not self.gone

    @property
    def controller(self) -> "Player":
        return self


@define(eq=False)
class Zone(Element):
    """A place that holds cards. `cards[0]` is the top."""

    name: str
    owner: Player | None
    seen_by: int
    in_play: bool = False
    """Whether effects work from here, unless they name their own zones."""
    limit: int | None = None
    hard: bool = False
    """A hard limit refuses a card. A soft one is left for a rule to enforce."""
    temporary: bool = False
    """What an effect leaves here goes back where it came from."""
    cards: list["Card"] = Factory(list)

    @property
    def controller(self) -> Player | None:
        return self.owner


@define(eq=False)
class Face:
    """One physical card."""

    kind: KindHeader
    owner: Player | None = None
    printed: Mapping[str, str | int] = MappingProxyType({})
    """What sets it apart from others of its kind, such as a suit."""
    token: bool = False
    seen: int = 0
    """The mask of those who have been shown something that depends on it."""


@define(eq=False)
class Card(Element):
    """A face, for as long as it stays in one zone."""

    face: Face
    kind: KindHeader
    """What it counts as here. That is the face's kind, unless it came here converted."""
    zone: Zone
    came_from: Zone | None = None
    next: "Card | None" = None
    covered_by: dict[int, bool] = Factory(dict)
    """By effect id, whether an aura with a fixed selector covers it. A new keyword clears this."""

    @property
    def controller(self) -> Player | None:
        return self.zone.owner

    @property
    def viewers(self) -> int:
        return self.zone.seen_by


@define(eq=False)
class Playable(Element):
    """A card as it is used: one real card as itself, or any number of them as something else."""

    kind: KindHeader
    cards: list[Card]
    user: Player
    via: AbilityHeader | None = None
    """What converted or supplied it."""

    @property
    def controller(self) -> Player:
        return self.user


@define(eq=False)
class Counter(Element):
    """A pile of like counters, or an ability granted for a while."""

    kind: AbilityHeader
    bearer: Element
    amount: int = 1
    until: Until | None = None
    giver: Player | None = None
    granted: bool = False

    @property
    def controller(self) -> Player | None:
        return self.bearer.controller

    @property
    def viewers(self) -> int:
        return self.bearer.viewers


@define(eq=False)
class Run(Element):
    """One running of an effect. Once completed it is `gone`."""

    name: Label
    source: Element | None
    state: RunState = field(default="new", kw_only=True)


@define(eq=False)
class Battle(Element):
    attacker: Player
    defender: Player | None = None
    attackers: list[Card] = Factory(list)
    blocks: dict[Card, Card] = Factory(dict)
    """Each blocked attacker's blocker."""
    step: str | None = None

    @property
    def controller(self) -> Player:
        return self.attacker


class Event(Element):
    """A timing, and all that is known of what raised it. `player` is whom it concerns most."""

    __slots__ = ("applied", "code", "fields", "placeholder", "then")

    def __init__(self, code: str, /, **fields: Any) -> None:
        self.id = self.code = code
        self.gone = self.placeholder = False
        self.numbers, self.counters = {}, {}
        self.fields = fields
        self.applied: tuple[int, ...] = ()
        """The ids of the replacements already applied to this, or to the event that it replaces."""
        self.then: Callable[[], Awaitable[None]] | None = None
        """The completion callback."""

    def __getitem__(self, name: str) -> Any:
        return self.fields.get(name)

    @property
    def cancelled(self) -> bool:
        return self.gone

    def under(self, code: str) -> "Event":
        """Another timing of the same happening. An edit to either shows in both."""
        other = Event(code)
        other.fields = self.fields
        return other
