"""Each timing, effect and search in order, so that a designer sees why a card did what it did."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from actors.cards.model.elements import ALL, Element, Event
from actors.cards.model.moves import Moved
from actors.cards.resolution.effect_index import Live
from actors.cards.resolution.runner import Run
from actors.table.model.audience import Audience
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine

MAX_ENTRIES = 2_000
"""Between two decisions. The rest of a runaway chain would only repeat itself."""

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
Miss: TypeAlias = tuple[Live, Event, str, int]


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
    """Costs nothing until it is given somewhere to `write`."""

    def __init__(self, engine: "Engine") -> None:
        self.on = False
        self._engine = engine
        self._write: Callable[[Entry], None] | None = None
        self._written: dict[int, int] = {}

    def start(self, write: Callable[[Entry], None]) -> None:
        self.on, self._write = True, write

    def decided(self) -> None:
        self._written.clear()

    def add(
        self,
        what: What,
        state: str,
        name: Label,
        about: Iterable[Element] = (),
        viewers: int = ALL,
    ) -> None:
        """It goes only to those `viewers` who may also see all that it is `about`."""
        elements = list(about)[:12]
        for element in elements:
            viewers &= element.viewers
        self._add(what, state, name, tuple(map(self._engine.name, elements)), viewers)

    def timing(self, state: str, event: Event) -> None:
        subjects = (event["target"], event["card"], event["player"])
        public = [each for each in subjects if isinstance(each, Element) and each.viewers == ALL]
        self.add(
            "placeholder" if event.placeholder else "timing", state, Label(event.code), public[:1]
        )

    def raised(self, events: Sequence[Event], missed: Sequence[Miss]) -> None:
        for event in events:
            self.timing("raised", event)
        for live, event, obstacle, viewers in missed:
            self._add("missed", obstacle, live.ability.name, (Label(event.code),), viewers)

    def explain(
        self, events: Sequence[Event], triggered: Sequence[tuple[Live, Event]]
    ) -> list[Miss]:
        """Why each effect that listens for these timings did not fire, and who may know."""
        engine, missed, fired = self._engine, [], set(triggered)
        for event in events:
            for live in engine.roster.listeners[event.code].values():
                if (live, event) not in fired:
                    scope = live.scope(engine, event)
                    obstacle = engine.runner.obstacle(live, scope) or "with"
                    missed.append((live, event, obstacle, live.viewers & scope.known))
        return missed

    def moved(self, moved: Sequence[Moved]) -> None:
        for each in moved:
            origin = each.old.zone.name if each.old else "nowhere"
            route, viewers = f"{origin}-to-{each.new.zone.name}", each.viewers
            self._add("move", route, self._engine.name(each.new), (), viewers)
            if viewers != ALL:
                self._add("move", route, Label("a card", "一张牌"), (), ~viewers, censored=True)

    def searched(self, run: Run, found: Sequence[Element] | None) -> None:
        state, viewers = "failed" if found is None else "found", run.viewers & run.scope.known
        for element in found or ():
            viewers &= element.viewers
        self.add("search", state, run.name, found or (), viewers)
        if others := run.viewers & ~viewers:
            self._add("search", state, run.name, (), others, censored=True)

    def _add(
        self,
        what: What,
        state: str,
        name: Label,
        about: tuple[Label, ...],
        viewers: int,
        censored: bool = False,
    ) -> None:
        # Counted for each audience apart, so that secret entries never push out public ones.
        written = self._written[viewers] = self._written.get(viewers, 0) + 1
        if self._write and written <= MAX_ENTRIES // (1 if viewers == ALL else 4):
            depth = self._engine.frames.depth
            self._write(Entry(what, state, name, about, depth, Audience(viewers), censored))
