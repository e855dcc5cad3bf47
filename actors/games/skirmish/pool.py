"""All the cards that one table may use: its sets, laid one over another.

A table's options hold each set as canonical JSON, so that its journal needs no file. Most tables
have the same sets, which are therefore parsed once and shared.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import orjson

from actors.cards.language.parts.base import walk
from actors.cards.language.parts.effects import Ability, Conversion, Kind
from actors.cards.language.parts.operations import Create, Grant, PutCounter, Use
from actors.cards.wording.phrasebook import Lexicon
from actors.games.skirmish.cards import ALWAYS, VOCABULARY, CardKind, CardSet, Deck, catalog_of
from actors.games.skirmish.loader import SECTIONS
from actors.games.skirmish.wording import PHRASEBOOK, ability_text, card_text, type_line
from protocol.games.skirmish.views import AbilityEntry, CardEntry, Catalog, DeckEntry
from protocol.ids import Json

Breathe: TypeAlias = Callable[[], Awaitable[None]]

_KEPT = 16
# Each is about two milliseconds of work.
_PARSED_BYTES_AT_ONCE = 8000
_WORDED_BYTES_AT_ONCE = 2000


class ParsedSet:
    """Owns one set's entries, each of which is parsed when it is first needed."""

    def __init__(self, text: str) -> None:
        self.data: Json = orjson.loads(text)
        self._entries: dict[tuple[str, int], Any] = {}

    def parse(self) -> Iterator[Json]:
        """Parse each entry that has not been yet, and yield its data."""
        for section, cls in SECTIONS.items():
            for place, entry in enumerate(self.data.get(section, ())):
                if (section, place) not in self._entries:
                    self._entries[section, place] = VOCABULARY.read(entry, cls)
                    yield entry

    @cached_property
    def whole(self) -> CardSet:
        deque(self.parse(), maxlen=0)
        places = {section: range(len(self.data.get(section, ()))) for section in SECTIONS}
        return CardSet(**{s: tuple(self._entries[s, each] for each in places[s]) for s in places})


parsed = lru_cache(_KEPT)(ParsedSet)


def pool_of(texts: tuple[str, ...]) -> "CardPool":
    return shared_pool(tuple(map(parsed, texts)))


async def load_pool(texts: tuple[str, ...], breathe: Breathe) -> "CardPool":
    """As `pool_of`, but other tables run while a new set is parsed."""
    layers = tuple(map(parsed, texts))
    for layer in layers:
        await _in_slices(layer.parse(), _PARSED_BYTES_AT_ONCE, breathe)
    return shared_pool(layers)


@lru_cache(_KEPT)
def shared_pool(layers: tuple[ParsedSet, ...]) -> "CardPool":
    return CardPool(layers)


async def _in_slices(work: Iterator[Json], bytes_at_once: int, breathe: Breathe) -> None:
    """`work` yields each entry that it has dealt with, whose size stands for the time taken."""
    size = 0
    for entry in work:
        size += len(orjson.dumps(entry))
        if size >= bytes_at_once:
            size = 0
            await breathe()


class CardPool:
    """Owns a table's cards, decks and abilities, and the rules text of each."""

    def __init__(self, layers: Sequence[ParsedSet]) -> None:
        self.data = [layer.data for layer in layers]
        sets = [layer.whole for layer in layers]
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
        self._card_entries: dict[str, CardEntry] = {}
        self._ability_entries: dict[str, AbilityEntry] = {}
        self._mentions = lru_cache(None)(lambda ability: tuple(_mentions(ability)))

    def describe(
        self, cards: Collection[str], abilities: Collection[str], decks: Iterable[Deck]
    ) -> Catalog:
        deque(self._word(cards, abilities), maxlen=0)
        return Catalog(
            {name: self._card_entries[name] for name in cards},
            {name: self._ability_entries[name] for name in abilities},
            {deck.id: DeckEntry(deck.name, deck.cards, deck.summary) for deck in decks},
        )

    async def describe_in_slices(
        self,
        cards: Sequence[str],
        abilities: Sequence[str],
        decks: Sequence[Deck],
        breathe: Breathe,
    ) -> Catalog:
        """As `describe`, but other tables run while new rules text is written."""
        await _in_slices(self._word(cards, abilities), _WORDED_BYTES_AT_ONCE, breathe)
        return self.describe(cards, abilities, decks)

    def added_cards(self, decks: Sequence[Deck], first: int) -> list[str]:
        """Those cards of these decks that the sets from `first` on define."""
        held = {name for deck in decks for name in deck.cards}
        cards = [card["id"] for data in self.data[first:] for card in data.get("cards", ())]
        return [name for name in cards if name in held]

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

    def _word(self, cards: Iterable[str], abilities: Iterable[str]) -> Iterator[Json]:
        """Write each rules text that has not been yet, and yield its entry's data."""
        for name in cards:
            if name not in self._card_entries:
                self._card_entries[name] = self._describe_card(name)
                yield self._sources["cards", name][1]
        for name in abilities:
            if name not in self._ability_entries:
                self._ability_entries[name] = self._describe_ability(name)
                yield self._sources["abilities", name][1]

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
