"""The shape of a package."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from actors.cards.language.parts.base import YOU, Condition, Name, Operation, Selector
from actors.cards.language.parts.effects import Ability, Effect, Kind, Targets, distinct_names
from actors.cards.language.parts.selectors import Among, Refined
from actors.cards.model.elements import Card, Playable
from protocol.codec.marks import Limit
from protocol.errors import Invalid
from protocol.games.sanguosha.views import Suit
from protocol.text import Label, fold, quoted

Intent: TypeAlias = Literal["harm", "help"]

SUITS: Mapping[Suit, str] = {"spade": "♠", "heart": "♥", "club": "♣", "diamond": "♦"}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SLOTS = ("weapon", "armor", "defensive_horse", "offensive_horse")

_ONESELF = Among(among=(YOU,))


@frozen(kw_only=True, eq=False)
class CardKind(Kind):
    """What is printed on every copy of a card. Its `effects` work while it is equipped."""

    type: Literal["basic", "trick", "equipment"]
    text: Label
    intent: Intent | None = None
    range: Annotated[int, Limit(1, 99)] | None = None
    """A weapon's attack range."""
    targets: Targets = field(default=(), validator=distinct_names)
    """The first is whom it is used on. A card with none is equipment, or is only a response."""
    reach: Literal["attack"] | int | None = None
    """How far away its targets may be: within attack range, or at most some distance."""
    per_phase: int | None = None
    nullifies: bool = False
    rescues: Literal["self", "anyone"] | None = None
    """Whom it may be used on while they are dying, as a Peach may be used on anyone."""
    recast: bool = False
    """In the Play phase it may be given up, unused, to draw a card."""
    nature: Name | None = None
    """That of the damage it deals."""
    prepare: tuple[Operation, ...] = ()
    affects: Condition | None = None
    """A target for whom this fails is skipped, and no Nullification is asked for."""
    resolve: tuple[Operation, ...] = ()
    """Runs for each target. For a delayed trick, it runs in its holder's Judgement phase."""
    finish: tuple[Operation, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.type == "equipment" and not self.subtypes:
            slots = ", ".join(SLOTS)
            raise Invalid(
                f"equipment needs a slot, such as {slots}.", f"装备须有栏位：{slots}。", "subtypes"
            )

    @property
    def subtype(self) -> str | None:
        return self.subtypes[0] if self.subtypes else None

    @property
    def aim(self) -> Refined | None:
        """Whom it is used on."""
        return _ONESELF if self.type == "equipment" else next(iter(self.targets), None)


@frozen(kw_only=True, eq=False)
class Skill(Ability):
    text: Label
    lord: bool = False
    """It works only for the lord, who is always offered the generals that have one."""
    locked: bool = False
    intent: Intent | None = None


@frozen(kw_only=True, eq=False)
class Rule(Ability):
    """Effects that belong to nobody, and are in force for the whole game."""

    text: Label


@frozen(kw_only=True, eq=False)
class Mark(Ability):
    """A kind of counter that everyone is shown. Its effects are those of whoever bears it."""

    text: Label
    sign: Annotated[str, Limit(1, 2)] | None = None
    """A character or two, for where there is no room for its name."""
    gain_line: Label | None = None
    """What the log says of one who gains it, after their name."""
    loss_line: Label | None = None
    quiet: bool = False
    """Keeps it out of the log."""
    intent: Intent | None = None


@frozen(kw_only=True, eq=False)
class Pile:
    """A zone that each player has, or with `shared` one for the whole table."""

    id: Name
    name: Label
    seen_by: Literal["everyone", "owner", "nobody"] = "everyone"
    shared: bool = False


DECLARED = Pile(id="declared", name=Label("face-down card", "扣置的牌"), seen_by="owner")
"""Holds a declared card until its claim stands or falls."""


@frozen(kw_only=True, eq=False)
class Nature:
    """A sort of damage. It means only what effects make of it."""

    id: Name
    name: Label


@frozen(kw_only=True)
class Declaration(Effect):
    """Lets its owner put one of these hand cards face down, and use or play it as another.

    A `before: declare` effect may cancel the claim, and the card is then lost.
    """

    key = "declare"
    declare: Selector
    naming: tuple[Name, ...]
    """The types, subtypes and kinds that may be claimed, of those in the deck."""


@frozen(kw_only=True, eq=False)
class General:
    id: Name
    name: Label
    hp: Annotated[int, Limit(1, 20)]
    kingdom: Name | None = None
    gender: Literal["male", "female"] | None = None
    skills: tuple[Name, ...] = ()


@frozen(kw_only=True, eq=False)
class Package:
    """One file's cards, skills and generals, which a table takes or leaves as a whole."""

    id: Name
    name: Label
    needs: tuple[Name, ...] = ()
    """Packages that it builds on. All of theirs comes with it, except decks and generals."""
    operations: str | None = None
    """A Python file beside it, whose `OPERATIONS` it calls."""
    cards: tuple[CardKind, ...] = ()
    deck: Mapping[Name, Annotated[tuple[str, ...], Limit(1, 200)]] = field(factory=dict)
    """For each kind, its physical cards: `♠7`, or `spade 7`."""
    skills: tuple[Skill, ...] = ()
    generals: tuple[General, ...] = ()
    rules: tuple[Rule, ...] = ()
    marks: tuple[Mark, ...] = ()
    zones: Annotated[tuple[Pile, ...], Limit(0, 32)] = ()
    natures: tuple[Nature, ...] = ()


def kind_of(card: Card | Playable) -> CardKind:
    assert isinstance(card.kind, CardKind)
    return card.kind


def read_face(text: str) -> tuple[Suit, int]:
    written = re.sub(r"[\s\ufe0f]", "", fold(text))
    for suit, sign in SUITS.items():
        for rank, name in enumerate(RANKS, start=1):
            if written in [s + r for s in (suit, sign) for r in (name.lower(), str(rank))]:
                return suit, rank
    raise Invalid(
        f"{quoted(text)} is not a suit and rank, such as ♠7 or heart Q.",
        f"{quoted(text)} 不是“♠7”或“heart Q”这样的花色点数。",
    )
