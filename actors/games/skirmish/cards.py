"""The shape of a card set."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from attrs import field, frozen

from actors.cards.parts.base import Name
from actors.cards.parts.effects import Ability, Action, Catalog, Kind
from actors.cards.text import parse_yaml
from actors.cards.vocabulary import Vocabulary
from protocol.text import Label
from protocol.wire import Limit

_SETS = Path(__file__).with_name("sets")


@frozen(kw_only=True, eq=False)
class CardKind(Kind):
    type: Literal["creature", "spell", "relic", "terrain"]
    cost: Annotated[int, Limit(0, 99)] = 0
    power: Annotated[int, Limit(0, 99)] = 0
    toughness: Annotated[int, Limit(0, 99)] = 0
    play: Action | None = None
    """What happens when it is played. Its targets are chosen along with the card."""

    def numbers(self) -> Mapping[str, int]:
        return {"cost": self.cost, "power": self.power, "toughness": self.toughness}


@frozen(kw_only=True)
class Deck:
    id: Name
    name: Label
    cards: Mapping[Name, Annotated[int, Limit(1, 3)]] = field(factory=dict)


@frozen(kw_only=True)
class CardSet:
    cards: tuple[CardKind, ...] = ()
    keywords: tuple[Ability, ...] = ()
    counters: tuple[Ability, ...] = ()
    rules: tuple[Ability, ...] = ()
    """Special rules, which a table may choose."""
    decks: tuple[Deck, ...] = ()


@cache
def shipped(name: str) -> CardSet:
    return Vocabulary().read(parse_yaml((_SETS / f"{name}.yaml").read_bytes()), CardSet)


def catalog_of(sets: Iterable[CardSet]) -> Catalog:
    sets = list(sets)
    return Catalog(
        {card.id: card for each in sets for card in each.cards},
        {a.id: a for each in sets for a in (*each.keywords, *each.counters, *each.rules)},
    )
