"""Turns inputs into steps: the deterministic half of a table.

It knows no clock, socket or store, so the live table, recovery, the checks and the arena all
run this same code. An input that is refused changes nothing.
"""

from collections.abc import Awaitable, Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Self, assert_never

import orjson
from attrs import evolve

from actors.runtime.mailbox import Mailbox
from actors.runtime.supervision import Supervisor
from actors.table.core import notices
from actors.table.model import inputs
from actors.table.model.audience import EVERYONE
from actors.table.model.checkpoints import Checkpoint, SavedRules, read_checkpoint, write_checkpoint
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.model.steps import Asked, Countdown, Event, Step, make_event
from actors.table.rules.context import Deliver, RulesContext, Vary
from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome, side_name
from actors.table.rules.step_builder import Budget, Drawn, Output
from actors.table.rules.table import RulesFailed, run_rules
from protocol.codec.json import dumps, structure
from protocol.codec.patch import diff
from protocol.errors import Code, Refusal, may_not_speak
from protocol.ids import Json, Seat
from protocol.messages.events import Ended
from protocol.text import Label

MISSES_BEFORE_STAND_IN = 2


class CannotResume(Exception):
    """The installed rules would not have played this game as it was played."""

    def __init__(self, reason: Label, step: int | None = None) -> None:
        super().__init__(f"{reason.en} (step {step})" if step else reason.en)
        self.reason = reason


class Referee:
    """Owns the table as its latest step left it, whether or not that step is committed yet."""

    def __init__(
        self,
        game: Game[Any] | None,
        setup: Setup,
        supervisor: Supervisor,
        budget: Budget = Budget(),
        on_secrets: Callable[[Vary], None] | None = None,
    ) -> None:
        self.setup = setup
        self.seating = Seating.opening(setup)
        self.steps = 0
        self.asked: Mapping[Seat, Asked] = {}
        """What the rules are waiting for, as their last output gave it."""
        self.timer: Countdown | None = None
        self.timer_since = 0
        self.last_answers: dict[Seat, inputs.Answer] = {}
        """What each seat's own player, and not a bot, answered last."""
        self.public: Json = {}
        self.private: dict[Seat, Json] = {}
        self._game = game
        self._supervisor = supervisor
        self._budget = budget
        self._on_secrets = on_secrets
        self._rules: Mailbox[Deliver] | None = None
        self._misses: dict[Seat, int] = {}
        self._notices: list[Event] = []
        self._wants_checkpoint = False
        self._shown_seating: Seating | None = None
        self._shown_views: tuple[Json, dict[Seat, Json]] | None = None

    @property
    def has_rules(self) -> bool:
        return self._rules is not None

    def leaving(self, seat: Seat, concede: bool = False) -> inputs.Leave:
        """The input for a player's going. The journal keeps whether it counted as conceding."""
        has_rivals = self.seating.status == "running" and len(self.seating.occupants) > 1
        forfeits = has_rivals and self._game is not None and self._game.leaving_concedes
        concedes = concede and (self._game is None or self._game.may_concede)
        return inputs.Leave(seat, concedes or forfeits)

    def rematch_options(self) -> Json:
        game, asked_for = self._game, self.setup.request.options
        if game is None or game.rematch is None or self.setup.request.rated:
            return dict(asked_for)
        return {**asked_for, **game.rematch(structure(dict(self.setup.options), game.options))}

    async def apply(self, given: inputs.Input, at: int, *, checkpoint: bool = False) -> Step:
        """Run one step, with a `checkpoint` if the rules offer one in it.

        After `RulesFailed`, only `Close` may follow.
        """
        before = self.seating
        self._notices, self._wants_checkpoint = [], checkpoint
        try:
            if not isinstance(given, inputs.Answer):
                return self._conclude(given, at, await self._run(given, at))
            asked = self.open_prompt(given.seat, given.prompt)
            answer = _fitted(given, asked)
            output = await self._deliver(answer, at)
            self._note_answer(answer, asked)
            return self._conclude(answer, at, output)
        except RulesFailed:
            self.seating = before
            raise

    async def resume(self, recorded: Step) -> bool:
        """In a new referee, start the rules from a step's checkpoint and finish that step.

        Returns whether they then ask what they asked the first time.
        """
        try:
            saved = read_checkpoint(str(recorded.checkpoint))
        except Exception as error:
            raise RulesFailed(f"the checkpoint cannot be read: {error}") from error
        self.steps, self.seating, self._misses = recorded.number - 1, saved.seating, saved.misses
        self._start_rules(saved.rules)
        step = self._conclude(
            inputs.Open(), recorded.at, await self._deliver(inputs.Open(), recorded.at)
        )
        self.timer_since = saved.timer_since
        return not step.ended and self._open_prompts() == saved.open_prompts

    def follow_record(
        self, steps: int, seating: Seating, public: Json, private: dict[Seat, Json]
    ) -> None:
        """Carry on from what the journal shows. Until `adopt`, a game can only be closed."""
        self.steps = steps
        self.seating = self._shown_seating = seating
        self.public, self.private = deepcopy(public), deepcopy(private)

    def adopt(self, other: Self) -> bool:
        """Take over the rules that another referee has run up to this one's last step.

        Returns whether they draw the views differently from the record, which `Open` will show.
        """
        public, private = self.public, self.private
        self._rules, self._misses = other._rules, other._misses
        self.asked, self.timer, self.timer_since = other.asked, other.timer, other.timer_since
        self.public, self.private = other.public, other.private
        differs = bool(diff(public, self.public)) or any(
            diff(private.get(seat, {}), self.private.get(seat, {}))
            for seat in {**private, **self.private}
        )
        if differs:
            # The next step's patches must start from what viewers were shown.
            self._shown_views = public, private
        return differs

    def hold(self, reason: Label, at: int) -> Step:
        """A step that tells viewers why the game cannot go on. It is not for the journal."""
        self.public["table"]["held"] = True
        patch = {"table": {"held": True}}
        return Step(self.steps, at, inputs.Open(), (notices.held(reason),), patch)

    async def _run(self, given: inputs.Happening, at: int) -> Output | None:
        seating = self.seating
        match given:
            case inputs.Timeout(seat, prompt, absent):
                self._miss(seat, self.open_prompt(seat, prompt), absent)
                return await self._deliver(given, at)
            case inputs.TimeUp(absent_seats):
                if not (self.timer and self.timer.fires):
                    raise Refusal(Code.STALE_PROMPT, "No timer is running.")
                for seat, asked in sorted(self.asked.items()):
                    if asked.on_timer:
                        self._miss(seat, asked, seat in absent_seats)
                return await self._deliver(given, at)
            case inputs.Say():
                if seating.status != "running":
                    raise may_not_speak()
                return await self._deliver(given, at)
            case inputs.Leave(seat) if seating.status == "waiting":
                self.seating = seating.without(seat).barring(seating[seat].player, given.removed)
            case inputs.Leave(seat, concede):
                was_person = seating[seat].player is not None
                gone = evolve(
                    seating[seat],
                    player=None,
                    stand_in=False,
                    left=was_person or seating[seat].left,
                    former=seating[seat].player or seating[seat].former,
                )
                barred = seating.barring(seating[seat].player, given.removed)
                self.seating = barred.with_occupant(seat, gone)
                self._notices.append(notices.departed(given, gone.name))
                return await self._deliver(given, at) if concede else None
            case inputs.Reclaim(seat):
                self._reclaim(seat)
            case inputs.Sit(seat, player, name, account):
                seat = seating.choose_seat(seat, player)
                self.seating = seating.with_player(seat, player, name, account)
            case inputs.Away(seat):
                self.seating = seating.with_occupant(seat, evolve(seating[seat], away=True))
            case inputs.Start(bots):
                self.seating = self._complete(bots)
            case inputs.Rematch(table):
                self.seating = evolve(seating, rematch=table)
            case inputs.Open() | inputs.Close():
                pass
            case _:
                assert_never(given)
        if self.seating.status == "waiting" and not self.seating.free:
            return await self._begin(given, at)
        return None

    def open_prompt(self, seat: Seat, prompt: int) -> Asked:
        asked = self.asked.get(seat)
        if asked is None or asked.id != prompt:
            raise Refusal(
                Code.STALE_PROMPT,
                f"prompt: {prompt} is not open.",
                f"prompt：{prompt} 号提示已失效。",
            )
        return asked

    def _note_answer(self, given: inputs.Answer, asked: Asked) -> None:
        if not given.bot:
            self.last_answers[given.seat] = given
            if _shows_presence(asked):
                self._reclaim(given.seat)

    def _miss(self, seat: Seat, asked: Asked, absent: bool) -> None:
        occupant = self.seating[seat]
        if occupant.played_by_bot or not _shows_presence(asked):
            return
        self._misses[seat] = self._misses.get(seat, 0) + 1
        if absent or self._misses[seat] >= MISSES_BEFORE_STAND_IN:
            self.seating = self.seating.with_occupant(seat, evolve(occupant, stand_in=True))
            self._notices.append(notices.stood_in(seat, occupant.name))

    def _reclaim(self, seat: Seat) -> None:
        self._misses.pop(seat, None)
        occupant = self.seating[seat]
        if occupant.stand_in:
            self.seating = self.seating.with_occupant(seat, evolve(occupant, stand_in=False))
            self._notices.append(notices.reclaimed(seat, occupant.name))

    def _complete(self, bots: bool) -> Seating:
        seating = self.seating.with_bots() if bots else self.seating.closed_up()
        present, needed = len(seating.occupants), self.setup.min_seats
        if present < needed:
            raise Refusal(
                Code.TOO_FEW_PLAYERS,
                f"start: the game needs {needed} players, and has {present}.",
                f"start：至少需要 {needed} 人，现有 {present} 人。",
            )
        return seating

    async def _begin(self, given: inputs.Input, at: int) -> Output:
        began = at if self.setup.timed_reason else None
        asked = given.patient if isinstance(given, inputs.Start) else None
        self.seating = evolve(self.seating.begun(asked or self.setup.request.patient), began=began)
        self._notices.append(notices.STARTED)
        self._start_rules()
        return await self._deliver(given, at)

    def _start_rules(self, resuming: SavedRules | None = None) -> None:
        if self._game is None:
            raise RulesFailed(f"the game {self.setup.request.game!r} is not served")
        context = RulesContext(
            self._game.options,
            self.setup.with_patience(bool(self.seating.patient)),
            self.seating.names,
            self._supervisor,
            self._budget,
            self._on_secrets,
            resuming,
        )
        self._rules = self._supervisor.start("rules", partial(run_rules, self._game.rules, context))

    def _deliver(self, given: inputs.Input, at: int) -> Awaitable[Output]:
        assert self._rules is not None
        return self._rules.ask(partial(Deliver, given, at, self._wants_checkpoint))

    def _conclude(self, given: inputs.Input, at: int, output: Output | None) -> Step:
        events = (*self._notices, *output.events) if output else tuple(self._notices)
        asked, timer = (output.asked, output.timer) if output else (self.asked, self.timer)
        ended = None
        if outcome := (output and output.outcome) or self._own_outcome(given):
            sides = {seat: side_name(side) for seat, side in (outcome.sides or {}).items()}
            ended = Ended(outcome.winners, outcome.reason, outcome.scores, sides or None)
            events += (make_event(ended, EVERYONE, notices.ending(outcome, self.seating.names)),)
            asked, timer = {}, None
            self.seating = evolve(self.seating, status="finished")
        public, private = self._redraw(output)
        before, self.asked = self.asked, asked
        changed = (seat for seat in {**before, **asked} if before.get(seat) is not asked.get(seat))
        prompts = {seat: asked.get(seat) for seat in sorted(changed)}
        ids = {seat: None if each is None else each.id for seat, each in prompts.items()}
        timer_changed, self.timer = timer is not self.timer, timer
        if timer_changed:
            self.timer_since = at
        self.steps += 1
        return Step(
            self.steps,
            at,
            given,
            events,
            public,
            private,
            ids,
            ended,
            prompts,
            timer_changed,
            timer,
            self._checkpoint(output.checkpoint) if output and not ended else None,
        )

    def _checkpoint(self, saved: SavedRules | Exception | None) -> str | Exception | None:
        if not isinstance(saved, SavedRules):
            return saved
        return write_checkpoint(
            Checkpoint(saved, self.seating, self._misses, self.timer_since, self._open_prompts())
        )

    def _open_prompts(self) -> dict[Seat, int]:
        return {seat: asked.id for seat, asked in self.asked.items()}

    def _own_outcome(self, given: inputs.Input) -> Outcome | None:
        if isinstance(given, inputs.Close):
            return Outcome((), given.reason, given.label)
        seating = self.seating
        person_left = (
            isinstance(given, inputs.Leave)
            and seating.status == "running"
            and seating[given.seat].left
        )
        if person_left and not seating.people:
            return Outcome((), "abandoned", notices.ABANDONED)
        return None

    def _redraw(self, output: Output | None) -> tuple[Json, dict[Seat, Json]]:
        """Bring the views up to date, and return their patches."""
        public = self.public
        if output and output.public is not None:
            drawn = _parsed(output.public)
            if "table" in drawn:
                raise RulesFailed("the key `table` of the public view is the table's own")
            public = {**drawn, "table": public.get("table")}
        if self.seating is not self._shown_seating:
            self._shown_seating = self.seating
            seated = orjson.loads(dumps(self.seating.view(self.setup)))
            public = _with_table(
                public, seated, public.get("table") and public["table"].get("clocks")
            )
        if output and output.clocks is not None:
            public = _with_table(public, public["table"], output.clocks)
        public_patch = {} if public is self.public else diff(self.public, public)
        self.public = public
        patches = {}
        for seat, encoded in output.private.items() if output else ():
            private = _parsed(encoded)
            if patch := diff(self.private.get(seat, {}), private):
                patches[seat] = patch
            self.private[seat] = private
        if self._shown_views:
            (shown_public, shown), self._shown_views = self._shown_views, None
            public_patch = diff(shown_public, public)
            patches = {
                seat: patch
                for seat in {**shown, **self.private}
                if (patch := diff(shown.get(seat, {}), self.private.get(seat, {})))
            }
        return public_patch, patches


def _with_table(public: Json, table: Json, clocks: Json | None) -> Json:
    rest = {key: value for key, value in table.items() if key != "clocks"}
    return {**public, "table": {**rest, "clocks": clocks} if clocks else rest}


def _parsed(view: Drawn) -> Json:
    parsed: Json = orjson.loads(view) if isinstance(view, bytes) else view
    return parsed


def _fitted(given: inputs.Answer, asked: Asked) -> inputs.Answer:
    """Check an answer, and drop any input that its form did not ask for."""
    fitted = asked.prompt.fit(given.option, given.inputs)
    return given if fitted == given.inputs else evolve(given, inputs=fitted)


def _shows_presence(asked: Asked) -> bool:
    """Whether missing or answering this prompt bears on stand-ins.

    A client may pass an optional prompt while nobody is looking at it. And a notice that followed
    a secret prompt would show who had been asked.
    """
    return not (asked.prompt.optional or asked.prompt.secret)
