"""The effect controller: takes each effect from new to queued, in progress and completed."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Container, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from attrs import define, field

from actors.cards.language.parts.effects import Action, Activated, Reaction, Replacement, Triggered
from actors.cards.language.parts.targeting import bind_targets, target_forms
from actors.cards.language.scope import Scope
from actors.cards.mechanics.asking import Asker, Offer, Picked, Question, Taken
from actors.cards.mechanics.interfaces import QueueEffects
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import ALL, Event, Player, Run, RunState
from actors.cards.model.limits import MAX_EFFECTS, Meter
from actors.cards.model.state import TableState
from actors.cards.resolution.effect_index import ActiveEffect, EffectIndex
from protocol.text import Label

_DECLINE = Offer("no", Label("No", "不发动"), False)


@define(eq=False)
class EffectRun(Run):
    """A run with its action and scope. `active` is None for what a card does when it is played."""

    action: Action
    scope: Scope
    active: ActiveEffect | None = None

    @property
    def controller(self) -> Player:
        return self.scope.you

    @property
    def viewers(self) -> int:
        return self.active.viewers if self.active else ALL


class Activation(NamedTuple):
    """What an offer to use an activated effect stands for."""

    active: ActiveEffect
    player: Player
    event: Event | None


@define(eq=False)
class Runner:
    """Owns the effects that are queued or in progress, and decides whether each may run."""

    _state: TableState
    _effects: EffectIndex
    _asker: Asker
    _meter: Meter
    _trace: Trace
    _narrator: Narrator
    _on_idle: Callable[[], Awaitable[None]]
    """Called when an effect completes, and no other is in progress."""
    _on_nesting: Callable[[], Awaitable[None]]
    """Called before triggered effects run inside one that is in progress."""
    _owners_order_ties: bool
    _rechecks: bool
    queued: dict[int, EffectRun] = field(init=False, factory=dict)
    running: list[EffectRun] = field(init=False, factory=list)
    _ids: Iterator[int] = field(init=False, factory=count)

    @property
    def replacing(self) -> tuple[int, ...]:
        """The replacements that may not apply to what the running effect does."""
        run = self.running[-1] if self.running else None
        if run and isinstance(run.action, Replacement) and run.scope.event:
            return run.scope.event.applied
        return ()

    def match(self, heard: Sequence[Event], found: Sequence[tuple[int, Event]]) -> QueueEffects:
        """Check the conditions of the controller's matches now. They are queued later."""
        matches = [(self._effects.by_id[effect], event) for effect, event in found]
        triggered = [match for match in matches if self._eligible(*match)]
        missed = list(self._misses(heard, set(triggered))) if self._trace.on else []

        def queue() -> tuple[int, ...]:
            for name, event, obstacle, viewers in missed:
                self._trace.add("missed", obstacle, name, [event], viewers)
            return self._enqueue(triggered)

        return queue

    def _misses(
        self, events: Sequence[Event], triggered: Container[tuple[ActiveEffect, Event]]
    ) -> Iterator[tuple[Label, Event, str, int]]:
        """Why each effect that listens for these timings did not fire, and who may know."""
        for event in events:
            for active in self._effects.listeners[event.code].values():
                if (active, event) not in triggered:
                    scope = self._effects.scope(active, event)
                    obstacle = self._obstacle(active, scope) or "with"
                    yield active.ability.name, event, obstacle, active.viewers & scope.known

    def _obstacle(self, active: ActiveEffect, scope: Scope) -> str | None:
        """The key in its data that keeps an effect from running now, if any."""
        effect, event = active.effect, scope.event
        if not self._effects.in_force(active):
            return "in"
        if isinstance(effect, Reaction) and event:
            if event.cancelled or active.id in event.applied:
                return "once"
            if not scope.has(event, effect.with_):
                return "with"
        if active.used[1] and isinstance(effect, Action):
            turn, times = active.used
            if effect.limited or (turn == self._state.turn and 0 < (effect.limit or 0) <= times):
                return "limit"
        return None if effect.allows(scope) else "if"

    def _eligible(self, active: ActiveEffect, event: Event | None) -> bool:
        scope = self._effects.scope(active, event)
        scope.telling = True
        return self._obstacle(active, scope) is None

    def _enqueue(self, triggered: Sequence[tuple[ActiveEffect, Event]]) -> tuple[int, ...]:
        group = {}
        if len(self.queued) + len(triggered) > MAX_EFFECTS:
            self._meter.stop()
        for active, event in triggered:
            if isinstance(active.effect, Triggered) and not self._rechecks:
                # It will run whatever happens, so it counts against its limit from now.
                self._count_use(active)
            group[next(self._ids)] = run = self._new(active, event, None)
            self._enter(run, "new")
        for run in group.values():
            self._enter(run, "queued")
        self.queued |= group
        return tuple(group)

    async def run_group(self, group: Sequence[int]) -> None:
        waiting = {run_id: self.queued[run_id] for run_id in group}
        while waiting:
            first = next(iter(waiting))
            if self._owners_order_ties and len(waiting) > 1:
                first = await self._choose_first(waiting)
            run = waiting.pop(first)
            del self.queued[first]
            if self.running and isinstance(run.action, Triggered):
                await self._on_nesting()
            if self._still_due(run):
                await self._react(run)
            else:
                self.cancel(run)

    def cancel(self, run: Run) -> None:
        if run.state == "queued":
            run.gone, run.state = True, "completed"
            self._trace.add("effect", "unrun", run.name, viewers=run.viewers)

    def offers(
        self, player: Player, window: str, event: Event | None = None
    ) -> Iterator[Offer[Activation]]:
        """Each way in which a player can use an activated effect now, with its targets."""
        taken = set[str]()
        for active in self._effects.activated(player, window):
            effect, scope = active.effect, self._effects.scope(active, event, player)
            assert isinstance(effect, Activated)
            scope.you = player
            if self._obstacle(active, scope):
                continue
            if any(player.numbers.get(name, 0) < cost for name, cost in effect.pay.items()):
                continue
            name = active.option_id(self._narrator.names)
            while name in taken:
                name += "+"
            taken.add(name)
            label = effect.label or active.ability.name
            activation = Activation(active, player, event)
            for form in target_forms(scope, effect.targets):
                yield self._asker.offer_for(form, name, label, activation, scope)

    async def activate(self, activation: Activation, picked: Picked) -> None:
        active, player = activation.active, activation.player
        assert isinstance(active.effect, Activated)
        run = self._new(active, activation.event, player)
        self._count_use(active)
        for name, cost in active.effect.pay.items():
            if cost:
                await run.scope.engine.pay(player, name, cost)
        await self._perform(run, picked)

    async def perform(self, action: Action, scope: Scope, name: Label, picked: Picked) -> None:
        """Run an action that is not an effect in force, such as what a card does when played."""
        await self._perform(EffectRun("effect", name, scope.source, action, scope), picked)

    async def _perform(self, run: EffectRun, picked: Picked) -> None:
        """Find the targets that were not `picked` beforehand, then operate."""
        scope, action, trace = run.scope, run.action, self._trace
        scope.telling = True
        self._meter.chain.append(run.name)
        await self._meter.tick()
        self._enter(run, "in-progress")
        self.running.append(run)
        if trace.on and action.targets:
            trace.add("search", "unstarted", run, viewers=run.viewers)
            trace.add("search", "looking", run, viewers=run.viewers)
        found = await bind_targets(scope, action.targets, picked)
        if trace.on and action.targets:
            trace.searched(run, found, scope.known)
        if found is not None:
            if run.active and not action.quiet:
                self._narrator.effect(run, scope, found)
            await scope.do(action.do)
        self.running.pop()
        run.gone = True
        self._enter(run, "completed")
        if not self.running and not isinstance(action, Replacement):
            await self._on_idle()

    async def _react(self, run: EffectRun) -> None:
        active, action, event = run.active, run.action, run.scope.event
        assert active is not None
        assert event is not None
        assert isinstance(action, Reaction)
        if isinstance(action, Replacement):
            event.applied += (active.id,)
        for time in range(action.times.number(run.scope) if isinstance(action, Triggered) else 1):
            if time:
                run = self._new(active, event, None)
                run.state = "queued"
                if not self._still_due(run):
                    break
            picked: Picked = {}
            if action.optional:
                taken = await self._offer(run, action)
                if not taken.value or (self._rechecks and run.scope.you.gone):
                    break
                picked = taken.picked
            if self._rechecks or isinstance(action, Replacement):
                self._count_use(active)
            await self._perform(run, picked)
        self.cancel(run)

    async def _offer(self, run: EffectRun, action: Reaction) -> Taken[bool]:
        name = run.name

        def offers() -> list[Offer[bool]]:
            forms = target_forms(run.scope, action.targets)
            ways = [self._asker.offer_for(form, "yes", name, True, run.scope) for form in forms]
            return [*ways, _DECLINE]

        # With no way to say yes the player is still asked, if hidden cards are the reason.
        run.scope.known = ALL
        if len(offers()) == 1 and run.scope.known == ALL:
            return Taken(False, {})
        label = action.label or Label(f"Use {name.en}?", f"是否发动{name.read('zh')}？")
        question = Question(
            "trigger",
            self._narrator.on_occasion(label, run.scope),
            about=run.scope.engine.about(run.scope),
            default="yes" if action.usual else None,
            secret=run.viewers != ALL,
        )
        return await self._asker.offer(run.scope.you, question, offers)

    async def _choose_first(self, waiting: Mapping[int, EffectRun]) -> int:
        """Let the next owner in line say which of their own effects goes first."""

        def rank(run: EffectRun) -> object:
            return run.active and (run.active.effect.priority, run.active.owner)

        due = {run_id: run for run_id, run in waiting.items() if self._still_due(run)}
        first = next(iter(waiting))
        tied: dict[str, Offer[int]] = {}
        for run_id, run in due.items() if first in due else ():
            if run.active and run.active.owner and rank(run) == rank(due[first]):
                name = run.active.option_id(self._narrator.names)
                tied.setdefault(name, Offer(name, run.name, run_id, skill=run.active.ability.id))
        if len(tied) < 2:
            return first
        question = Question("order", Label("Which goes first?", "先结算哪一个？"), next(iter(tied)))
        owner = due[first].scope.you
        return (await self._asker.offer(owner, question, lambda: [*tied.values()])).value

    def _still_due(self, run: EffectRun) -> bool:
        active = run.active
        if run.state != "queued" or active is None or (active.owner and active.owner.gone):
            return False
        if self._rechecks or isinstance(run.action, Replacement):
            return self._eligible(active, run.scope.event)
        return True

    def _new(self, active: ActiveEffect, event: Event | None, you: Player | None) -> EffectRun:
        assert isinstance(active.effect, Action)
        scope = self._effects.scope(active, event, you)
        scope.you = you or scope.you
        return EffectRun("effect", active.ability.name, active.source, active.effect, scope, active)

    def _count_use(self, active: ActiveEffect) -> None:
        turn = self._state.turn
        active.used = (turn, active.used[1] + 1 if active.used[0] == turn else 1)

    def _enter(self, run: EffectRun, state: RunState) -> None:
        run.state = state
        if self._trace.on:
            self._trace.add("effect", state, run.name, viewers=run.viewers)
