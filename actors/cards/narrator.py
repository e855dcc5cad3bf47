"""How the engine tells a game what happened, so that the game can tell the players."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from actors.cards.language.parts.effects import Ability
from actors.cards.language.scope import Scope
from actors.cards.model.elements import ALL, Card, Element, Event, Player, Zone
from actors.cards.model.moves import Moved
from actors.cards.resolution.runner import Run
from actors.table.model.audience import Audience
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine

Word: TypeAlias = Label | Element | str | int


def listed(labels: Iterable[Label]) -> Label:
    each = list(labels)
    return Label(", ".join(one.en for one in each), "、".join(one.zh or one.en for one in each))


class Narrator:
    """A game overrides what it has events for, and minds each one's audience."""

    def __init__(self, engine: "Engine") -> None:
        self.engine = engine

    def say(
        self, event: object, en: str, zh: str, *words: Word, viewers: int = ALL, **named: Word
    ) -> None:
        """Emit an event, with a line for the log. Elements are filled in by their names."""
        if viewers:
            label = self.line(en, zh, *words, **named)
            self.engine.table.emit(event, to=Audience(viewers), label=label)

    def line(self, en: str, zh: str, *words: Word, **named: Word) -> Label:
        labels = [self._label(word) for word in words]
        keyed = {key: self._label(word) for key, word in named.items()}
        return Label(
            en.format(*[each.en for each in labels], **{k: v.en for k, v in keyed.items()}),
            zh.format(
                *[each.zh or each.en for each in labels],
                **{k: v.zh or v.en for k, v in keyed.items()},
            ),
        )

    def _label(self, word: Word) -> Label:
        if isinstance(word, Label):
            return word
        return self.engine.name(word) if isinstance(word, Element) else Label(str(word))

    def turn_began(self, player: Player) -> None:
        pass

    def phase_skipped(self, player: Player, phase: str) -> None:
        pass

    def moved(self, moved: Sequence[Moved]) -> None:
        pass

    def shuffled(self, zone: Zone) -> None:
        pass

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        pass

    def effect(self, run: Run) -> None:
        """An effect has found its targets, and is about to operate."""

    def chose(self, player: Player, branch: Label, scope: Scope) -> None:
        pass

    def damaged(self, hit: Event) -> None:
        pass

    def changed(self, element: Element, name: str, by: int) -> None:
        pass

    def counted(self, bearer: Element, kind: Ability, by: int) -> None:
        pass
