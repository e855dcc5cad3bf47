"""What the mechanics need from effects, which are a layer above them.

The recursion is real: an effect moves a card, the move raises a timing, and the timing runs more
effects. These protocols are the only calls that go upwards.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from actors.cards.model.elements import Card, Counter, Element, Event, Player, Run
from actors.cards.model.headers import AbilityHeader
from actors.cards.timing_controller import Fact, Notice

QueueEffects: TypeAlias = Callable[[], tuple[int, ...]]
"""Queues the effects that some timings matched, and returns their ids as one group."""


class Cause(Protocol):
    """The effect on whose behalf something is done. A `Scope` is one."""

    source: Element | None
    you: Player
    event: Event | None
    ability: AbilityHeader | None


class EffectsInForce(Protocol):
    """Implemented by `EffectIndex`."""

    notices: list[Notice]

    @property
    def listeners(self) -> Container[object]: ...
    @property
    def modifiers(self) -> Container[object]: ...
    def facts(self, event: Event) -> Mapping[str, Fact] | None: ...
    def add_card(self, card: Card) -> None: ...
    def add_counter(self, counter: Counter, bound: Mapping[str, Any]) -> None: ...
    def retire(self, element: Element) -> None: ...
    def modified(self, name: str, subject: Element, base: int, facts: Mapping[str, Any]) -> int: ...
    def reworded(self, name: str, subject: Element, word: str) -> str: ...


class EffectQueue(Protocol):
    """Implemented by `Runner`."""

    @property
    def queued(self) -> Mapping[int, Run]: ...
    @property
    def replacing(self) -> tuple[int, ...]: ...
    def match(self, heard: Sequence[Event], found: Sequence[tuple[int, Event]]) -> QueueEffects: ...
    async def run_group(self, group: Sequence[int]) -> None: ...
    def cancel(self, run: Run) -> None: ...
