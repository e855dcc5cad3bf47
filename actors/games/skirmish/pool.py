"""All the cards that one table may use: its sets, laid one over another.

A table's options hold each set as canonical JSON, so that its journal needs no file. Most tables
have the same sets, which are therefore parsed once and shared. Nothing here changes afterwards.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from weakref import proxy

import orjson

from actors.cards.language.parts.base import walk
from actors.cards.language.parts.effects import Ability, Conversion, Kind
from actors.cards.language.parts.operations import Create, Grant, PutCounter, Use
from actors.cards.wording.phrasebook import Lexicon
from actors.games.skirmish.cards import ALWAYS, VOCABULARY, CardKind, CardSet, Deck, catalog_of
from actors.games.skirmish.wording import PHRASEBOOK, ability_text, card_text, type_line
from protocol.games.skirmish.views import AbilityEntry, CardEntry, Catalog, DeckEntry
from protocol.ids import Json

_KEPT = 16


@lru_cache(_KEPT)
def parsed(text: str) -> tuple[Json, CardSet]:
    data = orjson.loads(text)
    return data, VOCABULARY.read(data, CardSet)


@lru_cache(_KEPT)
def pool_of(texts: tuple[str, ...]) -> "CardPool":
    return CardPool([parsed(text) for text in texts])


class CardPool:
    """Owns a table's cards, decks and abilities, and the rules text of each."""

    def __init__(self, layers: Sequence[tuple[Json, CardSet]]) -> None:
        self.data = [data for data, _ in layers]
        sets = [each for _, each in layers]
        self.catalog = catalog_of(sets)
        self.cards = {card.id: card for each in sets for card in each.cards}
        self.decks = {deck.id: deck for each in sets for deck in each.decks}
        self.offered = list(dict.fromkeys(d.id for each in reversed(sets) for d in each.decks))
        """The decks, with the newest set's first."""
        self.rules = list(dict.fromkeys(r.id for s in sets for r in s.rules if r.id != ALWAYS))
        subtypes = {subtype.id: subtype.name for each in sets for subtype in each.subtypes}
        self.lexicon = Lexicon(PHRASEBOOK, self.catalog, subtypes)
        self._sources = {
            (section if section == "cards" else "abilities", entry["id"]): (section, entry)
            for data in self.data
            for section in ("cards", "keywords", "counters", "rules")
            for entry in data.get(section, ())
        }
        # With no cycle, a pool that is dropped from the cache is freed at once.
        pool = proxy(self)
        self._card_entry = lru_cache(None)(partial(CardPool._describe_card, pool))
        self._ability_entry = lru_cache(None)(partial(CardPool._describe_ability, pool))
        self._mentions = lru_cache(None)(lambda ability: tuple(_mentions(ability)))

    def describe(
        self, cards: Iterable[str], abilities: Iterable[str], decks: Iterable[Deck]
    ) -> Catalog:
        return Catalog(
            {name: self._card_entry(name) for name in cards},
            {name: self._ability_entry(name) for name in abilities},
            {deck.id: DeckEntry(deck.name, deck.cards, deck.summary) for deck in decks},
        )

    def describe_added(self, decks: Sequence[Deck], first: int) -> Catalog | None:
        """These decks, and those of their cards that the sets from `first` on define."""
        if not (added := self.data[first:]):
            return None
        held = {name for deck in decks for name in deck.cards}
        cards = [card["id"] for data in added for card in data.get("cards", ())]
        return self.describe([name for name in cards if name in held], (), decks)

    def reach(self, cards: Iterable[str], rules: Iterable[str]) -> tuple[list[str], list[str]]:
        """These cards and rules, with every card and ability that they can bring into a game."""
        known = self.catalog
        waiting: list[Ability] = [*map(known.kinds.__getitem__, cards), *map(known.ability, rules)]
        found = dict.fromkeys(waiting)
        while waiting:
            for is_card, name in self._mentions(waiting.pop()):
                other = known.kinds.get(name) if is_card else known.abilities.get(name)
                if other and other not in found:
                    found[other] = None
                    waiting.append(other)
        kinds = [each.id for each in found if isinstance(each, Kind)]
        return kinds, [each.id for each in found if not isinstance(each, Kind)]

    def _describe_card(self, name: str) -> CardEntry:
        card, (_, data) = self.cards[name], self._sources["cards", name]
        is_creature = card.type == "creature"
        return CardEntry(
            name=card.name,
            type=card.type,
            line=type_line(card, self.lexicon),
            text=card_text(card, self.lexicon),
            cost=card.cost,
            power=card.power if is_creature else None,
            toughness=card.toughness if is_creature else None,
            subtypes=card.subtypes or None,
            keywords=card.keywords or None,
            play=data.get("play"),
            effects=data.get("effects") or None,
        )

    def _describe_ability(self, name: str) -> AbilityEntry:
        ability, (section, data) = self.catalog.ability(name), self._sources["abilities", name]
        text = ability_text(ability, section, self.lexicon)
        return AbilityEntry(ability.name, text, data.get("effects") or None)


def _mentions(ability: Ability) -> Iterator[tuple[bool, str]]:
    """For each card or ability that this one refers to: whether it is a card, and its id."""
    for keyword in ability.keywords if isinstance(ability, CardKind) else ():
        yield False, keyword
    for part in walk(ability):
        match part:
            case Create(create=name) | Use(use=name) | Conversion(as_=name):
                yield True, name
            case PutCounter(counter=name) | Grant(keyword=str(name)):
                yield False, name
