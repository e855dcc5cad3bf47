"""What rules text needs from a game: its terms, its turns of phrase, and its cards' names."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import frozen

from actors.cards.language.parts.base import Ref
from actors.cards.language.parts.effects import Catalog
from actors.cards.language.terms import Labels, Terms
from actors.cards.wording.words import CARD, Word
from protocol.text import Label

Phrase: TypeAlias = tuple[str, str]
"""A template in English and in Chinese. A `[verb]` agrees with its subject."""


@frozen
class Template:
    """Words for a timing. Its first field is its subject. `~` marks where Chinese says "would"."""

    en: str
    zh: str
    word: Word = CARD
    """What its `card` is called."""


@frozen(kw_only=True, eq=False)
class Phrasebook:
    """Owns one game's way of putting things. Whatever it lacks is worded from the terms."""

    terms: Terms
    unit: Word
    """The type of card that fights. Its English word is the id of that type."""
    stats: tuple[str, str]
    """The two numbers of a unit that are written together, as in +1/+1."""
    permanent: Word
    """Any card on a player's field."""
    field: str
    hand: str
    deck: str
    viewing: str
    in_play: frozenset[str]
    """The zones in which a card is called by its type alone: "a relic", not "a relic card"."""
    player_numbers: tuple[str, ...]
    """The numbers that only a player has."""
    states: Mapping[tuple[str, bool], Label]
    """The adjective for an attribute that is true or false."""
    flags: Mapping[str, Phrase]
    """What is said of something whose attribute is used as a condition."""
    filters: Mapping[Ref, Label]
    """Phrases for particular paths in a `where`."""
    moves: Mapping[tuple[str, str], Phrase]
    """Verbs for a move, by its zone and its reason."""
    settings: Mapping[tuple[str, int], Phrase]
    """Verbs for setting a number, by the number and the sign of its new value."""
    switches: Mapping[tuple[str, int], Phrase]
    """What is said of something whose query a modifier sets to a value."""
    exceptions: Mapping[str, Phrase]
    """How a switch's phrase goes on if its `if` spares some `event.by`, by its last word."""
    timings: Mapping[str, Template]
    final: tuple[str, ...]
    """The timings that happen to a card at most once, which take "when" and not "whenever"."""


@frozen
class Lexicon:
    """Owns the names that rules text can use: the game's, and those that its cards give."""

    book: Phrasebook
    catalog: Catalog
    subtypes: Labels

    def term(self, name: object, *kinds: str) -> Label:
        """What the game calls a name of the first of these kinds that has it."""
        names = self.book.terms.names
        return term(next((names[kind] for kind in kinds if name in names[kind]), {}), name)

    def card(self, name: str) -> Label:
        kind = self.catalog.kinds.get(name)
        return kind.name if kind else self.ability(name)

    def ability(self, name: str) -> Label:
        return self.catalog.ability(name).name

    def subtype(self, name: str) -> Label:
        return self.subtypes.get(name) or Label(name.replace("_", " ").title())


def term(known: Labels, name: object) -> Label:
    return known.get(str(name)) or Label(str(name).replace("_", " "))
