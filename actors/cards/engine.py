"""The top of the card engine, which puts its layers together for one table."""

from collections.abc import Mapping
from typing import Any, ClassVar

from actors.cards.language.parts.effects import Catalog
from actors.cards.mechanics.asking import Asker
from actors.cards.mechanics.counters import Counters
from actors.cards.mechanics.flow import Flow
from actors.cards.mechanics.mover import Mover
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.queries import Queries
from actors.cards.mechanics.routines import Routines
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import Player
from actors.cards.model.limits import Meter
from actors.cards.model.state import TableState
from actors.cards.resolution.conversions import Conversions
from actors.cards.resolution.effect_index import EffectIndex
from actors.cards.resolution.runner import Runner
from actors.cards.timing_controller import run_timing_controller
from actors.table.rules.table import Table


class Engine(Routines):
    """Owns the collaborators of one card table, and gives each what it needs.

    A game subclasses it. The game sets the switches below, passes in its own state, narrator and
    queries, and writes the abstract methods of `Routines`.
    """

    awaits: ClassVar[bool] = False
    """Whether an operation waits for all that its timing causes, or posts it and carries on."""
    owners_order_ties: ClassVar[bool] = False
    """Whether a player chooses the order of their own simultaneous triggers."""
    rechecks: ClassVar[bool] = False
    """Whether a queued effect must still be eligible when its turn comes."""
    seconds: ClassVar[Mapping[str, float]] = {"default": 60}
    """The time allowed for each kind of prompt."""

    catalog: Catalog
    runner: Runner

    def __init__(
        self,
        table: Table[Any],
        catalog: Catalog,
        state: TableState,
        narrator: Narrator,
        queries: type[Queries],
    ) -> None:
        self.table, self.catalog, self.state, self.narrator = table, catalog, state, narrator
        self.players = state.players
        self.names = names = narrator.names
        self.meter = meter = Meter(table.breathe)
        self.trace = trace = Trace(names, lambda: self.frames.depth)
        # The index alone is given the engine, which it only passes on as `scope.engine`.
        self.effects = effects = EffectIndex(state, catalog, meter, trace, self)
        self.queries = queries(state, effects)
        self.query = self.queries.query
        self.asker = asker = Asker(table, state, names, meter, trace, self.seconds, self._concede)
        self.conversions = Conversions(effects, catalog, asker, narrator)
        switches = self.owners_order_ties, self.rechecks
        hooks = self._idle, self.within_effect
        self.runner = Runner(state, effects, asker, meter, trace, narrator, *hooks, *switches)
        controller = table.start_actor("timing controller", run_timing_controller)
        self.frames = frames = TimingFrames(
            state, effects, self.runner, controller, meter, trace, self.awaits
        )
        self.mover = Mover(state, effects, self.queries, frames, meter, trace, narrator)
        self.counters = Counters(state, effects, frames, trace, narrator)
        self.flow = Flow(state, effects, frames, self.counters, trace, narrator)

    async def after_effect(self) -> None:
        """Runs whenever an effect completes, and no other is in progress."""

    async def within_effect(self) -> None:
        """Runs before a triggered effect begins while another effect is in progress."""

    async def _idle(self) -> None:
        self.mover.clear_temporary()
        await self.after_effect()

    async def _concede(self, player: Player) -> None:
        async with self.frames.open():
            await self.eliminate([player], "conceded")
