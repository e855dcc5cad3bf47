"""Each timing, effect and search in order, so that a designer sees why a card did what it did."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from actors.cards.mechanics.names import Names
from actors.cards.model.elements import ALL, Element, Event, Run
from actors.cards.model.moves import Moved
from actors.table.model.audience import Audience
from protocol.text import Label

MAX_ENTRIES = 2_000
"""The most entries between two decisions. The rest of a runaway chain would only repeat itself."""
_ENTRIES_AT_ONCE = 80

What: TypeAlias = Literal[
    "timing",
    "placeholder",
    "missed",
    "effect",
    "search",
    "ask",
    "register",
    "phase",
    "move",
    "shuffle",
    "reveal",
    "damage",
    "change",
    "counter",
]


@frozen
class Entry:
    """`name` is the timing, effect or player, and `about` the elements concerned.

    The `state` of a `missed` effect is the key in its data that stopped it.
    """

    what: What
    state: str
    name: Label
    about: tuple[Label, ...]
    depth: int
    audience: Audience
    censored: bool = False
    """Whether it stands in for another entry, for those who may not see that one."""


class Trace:
    """Owns the record of what the engine did. It records nothing until it is started."""

    def __init__(self, names: Names, depth: Callable[[], int]) -> None:
        self.on = False
        self._names = names
        self._depth = depth
        self._lately = 0
        self._write: Callable[[Entry], None] | None = None
        self.written: dict[int, int] = {}
        """By audience, how many entries there have been since the last decision."""

    def start(self, write: Callable[[Entry], None]) -> None:
        self.on, self._write = True, write

    def decided(self) -> None:
        self.written.clear()
        self._lately = 0

    def needs_rest(self) -> bool:
        """Whether enough has been written, since it last said so, that other tables should run."""
        if needed := self._lately >= _ENTRIES_AT_ONCE:
            self._lately = 0
        return needed

    def add(
        self,
        what: What,
        state: str,
        name: Label | Element,
        about: Iterable[Element] = (),
        viewers: int = ALL,
        censored: bool = False,
    ) -> None:
        """Add an entry, for those `viewers` who may also see all that it is `about`."""
        if self._write is None:
            return
        elements = list(about)[:12]
        for element in elements:
            viewers &= element.viewers
        # Counted for each audience apart, so that secret entries never push out public ones.
        written = self.written[viewers] = self.written.get(viewers, 0) + 1
        if written <= MAX_ENTRIES // (1 if viewers == ALL else 4):
            self._lately += 1
            label = name if isinstance(name, Label) else self._names.of(name)
            labels, depth = tuple(map(self._names.of, elements)), self._depth()
            self._write(Entry(what, state, label, labels, depth, Audience(viewers), censored))

    def timing(self, state: str, event: Event) -> None:
        subjects = (event["target"], event["card"], event["player"])
        public = [each for each in subjects if isinstance(each, Element) and each.viewers == ALL]
        what: What = "placeholder" if event.placeholder else "timing"
        self.add(what, state, Label(event.code), public[:1])

    def moved(self, moved: Sequence[Moved]) -> None:
        for each in moved:
            origin = each.old.zone.name if each.old else "nowhere"
            route, viewers = f"{origin}-to-{each.new.zone.name}", each.viewers
            self.add("move", route, each.new, (), viewers)
            if viewers != ALL:
                self.add("move", route, Label("a card", "一张牌"), (), ~viewers, censored=True)

    def searched(self, run: Run, found: Sequence[Element] | None, known: int) -> None:
        """`known` is the mask of those who may know all that the search has read."""
        state, viewers = "failed" if found is None else "found", run.viewers & known
        for element in found or ():
            viewers &= element.viewers
        self.add("search", state, run.name, found or (), viewers)
        if others := run.viewers & ~viewers:
            self.add("search", state, run.name, (), others, censored=True)
