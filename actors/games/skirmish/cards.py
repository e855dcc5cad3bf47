"""The shape of a card set."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from attrs import field, frozen

from actors.cards.language.parts.base import Name
from actors.cards.language.parts.effects import Ability, Action, Catalog, Kind
from actors.cards.language.vocabulary import Vocabulary
from protocol.codec.marks import Limit
from protocol.text import Label

SETS = Path(__file__).with_name("data")
VOCABULARY = Vocabulary()

DECK_SIZE = 30
MAX_COPIES = 3
ALWAYS = "hand_limit"
"""The id of the rule that is in force at every table."""


@frozen(kw_only=True, eq=False)
class CardKind(Kind):
    type: Literal["creature", "spell", "relic", "terrain"]
    cost: Annotated[int, Limit(0, 99)] = 0
    power: Annotated[int, Limit(0, 99)] = 0
    toughness: Annotated[int, Limit(0, 99)] = 0
    play: Action | None = None
    """What happens when it is played. Its targets are chosen along with the card."""

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        return {"cost": self.cost, "power": self.power, "toughness": self.toughness}


@frozen(kw_only=True)
class Subtype:
    """Declared only to give a subtype its name in both languages."""

    id: Name
    name: Label


@frozen(kw_only=True)
class Deck:
    id: Name
    name: Label
    summary: Label | None = None
    cards: Mapping[Name, Annotated[int, Limit(1, MAX_COPIES)]] = field(factory=dict)


@frozen(kw_only=True)
class CardSet:
    cards: Annotated[tuple[CardKind, ...], Limit(0, 500)] = ()
    decks: Annotated[tuple[Deck, ...], Limit(0, 32)] = ()
    keywords: Annotated[tuple[Ability, ...], Limit(0, 64)] = ()
    counters: Annotated[tuple[Ability, ...], Limit(0, 64)] = ()
    rules: Annotated[tuple[Ability, ...], Limit(0, 64)] = ()
    """Special rules, which a table may choose."""
    subtypes: Annotated[tuple[Subtype, ...], Limit(0, 200)] = ()


def catalog_of(sets: Iterable[CardSet]) -> Catalog:
    """Where two entries have the same id, the later one counts."""
    sets = list(sets)
    return Catalog(
        {card.id: card for each in sets for card in each.cards},
        {a.id: a for each in sets for a in (*each.keywords, *each.counters, *each.rules)},
    )
