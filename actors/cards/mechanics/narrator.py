"""How the engine tells a game what happened, so that the game can tell the players."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeAlias

from attrs import define

from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.names import Names, listed
from actors.cards.model.elements import ALL, Card, Element, Player, Run, Zone
from actors.cards.model.headers import AbilityHeader
from actors.cards.model.moves import Moved
from actors.table.model.audience import EVERYONE, Audience
from actors.table.rules.table import Table
from protocol.text import Label

Word: TypeAlias = Label | Element | str | int


@lru_cache(64)
def unseen_cards(count: int) -> Label:
    return Label("a card" if count == 1 else f"{count} cards", f"{count}张牌")


@define(eq=False)
class Narrator:
    """Owns the table's log. A game overrides what it has events for, and sets their audiences."""

    table: Table[Any]
    names: Names

    def say(self, event: object, en: str, zh: str, *words: Word, viewers: int = ALL) -> None:
        """Emit an event, with a line for the log. Elements are filled in by their names."""
        if viewers:
            to = EVERYONE if viewers == ALL else Audience(viewers)
            self.table.emit(event, to=to, label=self.line(en, zh, *words))

    def line(self, en: str, zh: str, *words: Word) -> Label:
        english, chinese = [], []
        for word in words:
            label = self.names.of(word) if isinstance(word, Element) else word
            english.append(label.en if isinstance(label, Label) else label)
            chinese.append(label.zh or label.en if isinstance(label, Label) else label)
        return Label(en.format(*english), zh.format(*chinese))

    def worded(self, values: Sequence[object], reader: Player) -> Label:
        """Values as one player is told them. A card that they may not see is not named."""

        def label(value: object) -> Label:
            if not isinstance(value, Element):
                return self.word(str(value))
            return self.names.of(value) if value.viewers >> reader.seat & 1 else unseen_cards(1)

        return listed(map(label, values))

    def moved(self, moved: Sequence[Moved]) -> None:
        if len(moved) == 1:
            self.moved_together(moved[0], [moved[0].new])
            return
        for _, batch in groupby(moved, lambda m: (m.origin, m.new.zone, m.reason, m.by, m.viewers)):
            alike = list(batch)
            self.moved_together(alike[0], [each.new for each in alike])

    # What a game may override

    def word(self, word: str) -> Label:
        """What players call a word of the data."""
        return Label(word)

    def turn_began(self, player: Player) -> None:
        pass

    def phase_skipped(self, player: Player, phase: str) -> None:
        pass

    def moved_together(self, move: Moved, cards: Sequence[Card]) -> None:
        """These cards all took the same route as `move`, for the same reason."""

    def shuffled(self, zone: Zone) -> None:
        pass

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        pass

    def effect(self, run: Run, cause: Cause, targets: Sequence[Element]) -> None:
        """An effect in force has found its targets, and is about to operate."""

    def on_occasion(self, question: Label, cause: Cause) -> Label:
        """An effect's question, with whatever the player must know of the event that raised it."""
        return question

    def contested(
        self, player: Player, rival: Player, cards: Sequence[Card], won: bool, cause: Cause
    ) -> None:
        pass

    def granted(self, bearer: Element, ability: AbilityHeader) -> None:
        pass

    def chose(self, player: Player, branch: Label, cause: Cause) -> None:
        pass

    def changed(self, element: Element, name: str, by: int) -> None:
        pass

    def counted(self, bearer: Element, kind: AbilityHeader, by: int) -> None:
        pass
