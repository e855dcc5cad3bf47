"""The effect controller: takes each effect from new, through queued and in progress, to done."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import define, frozen

from actors.cards.language.parts.effects import Action, Activated, Reaction, Replacement, Triggered
from actors.cards.language.scope import Scope
from actors.cards.model.elements import ALL, Element, Event, Player
from actors.cards.model.limits import MAX_EFFECTS
from actors.cards.resolution.asking import DECLINE, Offer, Question, Taken
from actors.cards.resolution.effect_index import Live
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine

State: TypeAlias = Literal["new", "queued", "in-progress", "completed"]
Picked: TypeAlias = Mapping[str, list[Element]]


@define(eq=False)
class Run(Element):
    """One running of an effect. Once completed it is `gone`."""

    action: Action
    scope: Scope
    name: Label
    live: Live | None = None
    state: State = "new"

    @property
    def controller(self) -> Player:
        return self.scope.you

    @property
    def viewers(self) -> int:
        return self.live.viewers if self.live else ALL


@frozen
class Activation:
    """What an offer to use an activated effect stands for."""

    live: Live
    player: Player
    event: Event | None


class Runner:
    def __init__(self, engine: "Engine") -> None:
        self.queued: dict[int, Run] = {}
        self.running: list[Run] = []
        self._engine = engine
        self._ids = count()

    @property
    def replacing(self) -> tuple[int, ...]:
        """The replacements that may not apply to what the running effect does."""
        run = self.running[-1] if self.running else None
        if run and isinstance(run.action, Replacement) and run.scope.event:
            return run.scope.event.applied
        return ()

    def obstacle(self, live: Live, scope: Scope) -> str | None:
        """The key in its data that keeps an effect from running now, if any."""
        effect, event = live.effect, scope.event
        if not self._engine.roster.in_force(live):
            return "in"
        if isinstance(effect, Reaction) and event:
            if event.cancelled or live.id in event.applied:
                return "once"
            if not scope.has(event, effect.with_):
                return "with"
        if isinstance(effect, Action) and effect.limit is not None:
            turn, times = live.used
            if turn == self._engine.flow.turn and times >= effect.limit:
                return "limit"
        return None if effect.allows(scope) else "if"

    def eligible(self, live: Live, event: Event | None) -> bool:
        scope = live.scope(self._engine, event)
        scope.telling = True
        return self.obstacle(live, scope) is None

    def enqueue(self, triggered: Sequence[tuple[Live, Event]]) -> tuple[int, ...]:
        engine, group = self._engine, {}
        if len(self.queued) + len(triggered) > MAX_EFFECTS:
            engine.meter.stop()
        for live, event in triggered:
            if isinstance(live.effect, Triggered) and not engine.rechecks:
                # It will run whatever happens, so it counts against its limit from now.
                self._count_use(live)
            group[next(self._ids)] = run = self._new(live, live.scope(engine, event))
            self._enter(run, "new")
        for run in group.values():
            self._enter(run, "queued")
        self.queued |= group
        return tuple(group)

    async def run_group(self, group: Sequence[int]) -> None:
        waiting = {run_id: self.queued[run_id] for run_id in group}
        while waiting:
            first = next(iter(waiting))
            if self._engine.owners_order_ties and len(waiting) > 1:
                first = await self._choose_first(waiting)
            run = waiting.pop(first)
            del self.queued[first]
            if self._still_due(run):
                await self._react(run)
            else:
                self.cancel(run)

    def cancel(self, run: Run) -> None:
        if run.state == "queued":
            run.gone, run.state = True, "completed"
            if self._engine.trace.on:
                self._engine.trace.add("effect", "unrun", run.name, viewers=run.viewers)

    def offers(
        self, player: Player, window: str, event: Event | None = None
    ) -> Iterator[Offer[Activation]]:
        """Each way in which a player can use an activated effect now, with its targets."""
        engine, taken = self._engine, set[str]()
        for live in engine.roster.abilities(player, window):
            effect, scope = live.effect, live.scope(engine, event, player)
            assert isinstance(effect, Activated)
            if self.obstacle(live, scope):
                continue
            if any(player.numbers.get(name, 0) < cost for name, cost in effect.pay.items()):
                continue
            name = engine.asker.ability_id(live)
            while name in taken:
                name += "+"
            taken.add(name)
            label = effect.label or live.ability.name
            for form in engine.search.forms(scope, effect.targets):
                yield engine.asker.offer_for(
                    form, name, label, Activation(live, player, event), live
                )

    async def activate(self, activation: Activation, picked: Picked) -> None:
        live, player = activation.live, activation.player
        assert isinstance(live.effect, Activated)
        for name, cost in live.effect.pay.items():
            if cost:
                player.numbers[name] -= cost
        self._count_use(live)
        await self.perform(
            self._new(live, live.scope(self._engine, activation.event, player)), picked
        )

    async def perform(self, run: Run, picked: Picked | None = None) -> None:
        """Find the targets that were not `picked` beforehand, then operate."""
        engine, scope = self._engine, run.scope
        scope.telling = True
        engine.meter.chain.append(run.name)
        await engine.meter.tick()
        self._enter(run, "in-progress")
        self.running.append(run)
        if await engine.search.targets(run, picked or {}):
            if not run.action.quiet:
                engine.narrator.effect(run)
            await scope.do(run.action.do)
        self.running.pop()
        run.gone = True
        self._enter(run, "completed")
        if not self.running and not isinstance(run.action, Replacement):
            await engine.mover.clear_temporary()
            await engine.after_effect()

    async def _react(self, run: Run) -> None:
        engine, live, action, event = self._engine, run.live, run.action, run.scope.event
        assert live is not None
        assert event is not None
        assert isinstance(action, Reaction)
        if isinstance(action, Replacement):
            event.applied += (live.id,)
        for time in range(action.times.number(run.scope) if isinstance(action, Triggered) else 1):
            if time:
                run = self._new(live, live.scope(engine, event))
                run.state = "queued"
                if not self._still_due(run):
                    break
            picked: Picked = {}
            if action.optional:
                taken = await self._offer(run, action)
                if not taken.value:
                    break
                picked = taken.picked
            if engine.rechecks or isinstance(action, Replacement):
                self._count_use(live)
            await self.perform(run, picked)
        self.cancel(run)

    async def _offer(self, run: Run, action: Reaction) -> Taken[bool]:
        engine, name = self._engine, run.name

        def offers() -> list[Offer[bool]]:
            forms = engine.search.forms(run.scope, action.targets)
            ways = [engine.asker.offer_for(form, "yes", name, True, run.live) for form in forms]
            return [*ways, Offer("no", DECLINE, False)]

        run.scope.known = ALL
        if len(offers()) == 1 and run.scope.known == ALL:
            return Taken(False, {})
        question = Question(
            "trigger",
            action.label or Label(f"Use {name.en}?", f"是否发动{name.read('zh')}？"),
            about=engine.about(run.scope),
            default="yes" if action.usual else None,
            secret=run.viewers != ALL,
        )
        return await engine.asker.offer(run.scope.you, question, offers)

    async def _choose_first(self, waiting: Mapping[int, Run]) -> int:
        """Let the next owner in line say which of his own effects goes first."""

        def rank(run: Run) -> object:
            return run.live and (run.live.effect.priority, run.live.owner)

        due = {run_id: run for run_id, run in waiting.items() if self._still_due(run)}
        first = next(iter(waiting))
        tied: dict[str, Offer[int]] = {}
        for run_id, run in due.items() if first in due else ():
            if run.live and run.live.owner and rank(run) == rank(due[first]):
                name = self._engine.asker.ability_id(run.live)
                tied.setdefault(name, Offer(name, run.name, run_id, skill=run.live.ability.id))
        if len(tied) < 2:
            return first
        question = Question("order", Label("Which goes first?", "先结算哪一个？"), next(iter(tied)))
        owner = due[first].scope.you
        return (await self._engine.asker.offer(owner, question, lambda: [*tied.values()])).value

    def _still_due(self, run: Run) -> bool:
        live = run.live
        if run.state != "queued" or live is None or (live.owner and live.owner.gone):
            return False
        if self._engine.rechecks or isinstance(run.action, Replacement):
            return self.eligible(live, run.scope.event)
        return True

    def _new(self, live: Live, scope: Scope) -> Run:
        assert isinstance(live.effect, Action)
        return Run("effect", live.effect, scope, live.ability.name, live)

    def _count_use(self, live: Live) -> None:
        turn = self._engine.flow.turn
        live.used = (turn, live.used[1] + 1 if live.used[0] == turn else 1)

    def _enter(self, run: Run, state: State) -> None:
        run.state = state
        if self._engine.trace.on:
            self._engine.trace.add("effect", state, run.name, viewers=run.viewers)
