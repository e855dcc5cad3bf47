"""Keeps a game's bugs at their own table.

Rules and house bots run inside a `Watch`, so the guard always knows whose code has the event loop.
An exit becomes an ordinary exception, and a step that has stopped moving is failed. Code that never
gives the loop back is interrupted from outside it, by `actors/server/watchdog.py`.
"""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from mmap import mmap
from traceback import StackSummary
from types import FrameType
from typing import Any, TypeVar

import trio
from attrs import Factory, define, frozen

from actors.runtime.mailbox import Mailbox
from actors.runtime.shares import Meter, in_slices
from actors.runtime.slow_work import SlowWork, counting_slow_work

T = TypeVar("T")

NOTE_BYTES = 64
_LOOK_SECONDS = 0.5


class Runaway(Exception):
    """A game's code has blocked, exited, or waited for something that is not the table's."""


class Interrupted(BaseException):
    """Raised inside code that blocks. It is no `Exception`, so that the code does not catch it."""


@frozen
class Steps:
    """What the guard needs of running rules. A step is under way while `inbox` owes an answer."""

    inbox: Mailbox[Any]
    calls: Callable[[], int]
    """How often the rules have called the engine in this step."""
    as_failure: Callable[[Exception], Exception]


@define(eq=False)
class _Rules:
    steps: Steps
    work: Coroutine[Any, Any, Any]
    watch: "Watch"
    seen: object = None
    looks: int = 0


@define(eq=False)
class _Bot:
    work: Coroutine[Any, Any, Any]
    slow_work: SlowWork
    on_stall: Callable[[Runaway], None]
    looks: int = 0


@define(eq=False)
class Guard:
    """Owns the lists of running rules and thinking bots, and the note of whose code is running."""

    stall_seconds: float
    note: mmap | bytearray = Factory(lambda: bytearray(NOTE_BYTES))
    """The id of that table. Mapped from a file, it is still there if the process dies."""
    on_finished: Callable[[list[object]], object] = lambda _: None
    """Is given what a table's game leaves behind."""
    running: "Watch | None" = None
    rules: set[_Rules] = Factory(set)
    bots: set[_Bot] = Factory(set)
    stirred: trio.Event = Factory(trio.Event)
    """Set when a step may have begun, so that an idle server needs no looks."""

    async def look_for_stalls(self) -> None:
        """Looks are counted, and not seconds, so that a busy server fails no honest step."""
        trio.lowlevel.add_instrument(_Spawns(self))
        while True:
            await self.stirred.wait()
            await trio.sleep(_LOOK_SECONDS)
            self.stirred = trio.Event()
            for rules in self.rules:
                if rules.steps.inbox.unanswered:
                    self.stirred.set()
                    self._look(rules)
            for bot in tuple(self.bots):
                self.stirred.set()
                self._look_at_bot(bot)

    def hurry(self, table: str) -> None:
        """The operator is closing this table, so do not let a step keep it."""
        for rules in self.rules:
            rules.watch.closing |= rules.watch.table == table
        self.stirred.set()

    def _look(self, rules: _Rules) -> None:
        watch, steps = rules.watch, rules.steps
        progress = steps.inbox.unanswered, steps.calls()
        stalled = progress == rules.seen and not watch.resting
        rules.seen, rules.looks = progress, rules.looks + 1 if stalled else 0
        if watch.closing:
            cause = "the operator closed the table in the middle of a step"
        elif rules.looks * _LOOK_SECONDS >= self.stall_seconds:
            cause = f"the rules waited {self.stall_seconds:g} s for something other than the table"
        else:
            return
        for reply in steps.inbox.unanswered:
            reply.fail(steps.as_failure(Runaway(f"{cause}, at\n{_waiting_at(rules.work)}")))

    def _look_at_bot(self, bot: _Bot) -> None:
        bot.looks = 0 if bot.slow_work.blocks else bot.looks + 1
        # The first look may come just as it begins.
        if (bot.looks - 1) * _LOOK_SECONDS >= self.stall_seconds:
            self.bots.remove(bot)
            cause = f"the bot waited {self.stall_seconds:g} s outside `with slow_work()`"
            bot.on_stall(Runaway(f"{cause}, at\n{_waiting_at(bot.work)}"))


class Watch:
    """The guard's hold on one table's game. The game's code runs inside `with watch:`."""

    def __init__(self, guard: Guard, meter: Meter, table: str, game: str) -> None:
        self.meter, self.table, self.game = meter, table, game
        self.closing = self.resting = False
        self.leftovers: list[object] = []
        self._guard = guard
        self._note = table.encode().ljust(NOTE_BYTES, b"\0")[:NOTE_BYTES]

    def __enter__(self) -> None:
        guard = self._guard
        guard.stirred.set()
        self.meter.__enter__()
        guard.running, guard.note[:NOTE_BYTES] = self, self._note

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        guard = self._guard
        guard.running, guard.note[0] = None, 0
        self.meter.__exit__()
        if error is not None and _would_end_the_server(error):
            cause = error if isinstance(error, Interrupted) else f"the game raised {error!r}"
            raise Runaway(cause) from error

    def finish(self) -> None:
        if self.leftovers:
            self._guard.on_finished(self.leftovers)
            self.leftovers = []

    @contextmanager
    def over_steps(self, steps: Steps, work: Coroutine[Any, Any, Any]) -> Iterator[None]:
        self._guard.rules.add(rules := _Rules(steps, work, self))
        try:
            yield
        except BaseException as error:
            # Its traceback leads to the variables of every function that it has ended.
            self.leftovers.append(error)
            raise
        finally:
            self._guard.rules.remove(rules)

    @contextmanager
    def over_bot(
        self, work: Coroutine[Any, Any, Any], on_stall: Callable[[Runaway], None]
    ) -> Iterator[None]:
        with counting_slow_work() as slow_work:
            self._guard.bots.add(bot := _Bot(work, slow_work, on_stall))
            try:
                yield
            finally:
                self._guard.bots.discard(bot)


@define(eq=False)
class _ChildSteps(trio.abc.Instrument):
    """Runs the tasks that games have started under their tables' watches."""

    watches: dict[trio.lowlevel.Task, Watch] = Factory(dict)
    _entered: Watch | None = None

    def before_task_step(self, task: trio.lowlevel.Task) -> None:
        if watch := self.watches.get(task):
            self._entered = watch
            watch.__enter__()

    def after_task_step(self, task: trio.lowlevel.Task) -> None:
        if watch := self._entered:
            self._entered = None
            watch.__exit__(None, None, None)
            if not self.watches:
                trio.lowlevel.remove_instrument(self)

    def task_exited(self, task: trio.lowlevel.Task) -> None:
        self.watches.pop(task, None)


@frozen(eq=False)
class _Spawns(trio.abc.Instrument):
    """Notices a game's own tasks. Only while there are some does any step pay for an instrument."""

    _guard: Guard
    _children: _ChildSteps = Factory(_ChildSteps)

    def task_spawned(self, task: trio.lowlevel.Task) -> None:
        if (watch := self._guard.running) and task.parent_nursery:
            # The engine starts its managers in a nursery of the table's.
            starter, watches = trio.lowlevel.current_task(), self._children.watches
            if starter is task.parent_nursery.parent_task or starter in watches:
                watches[task] = watch
                trio.lowlevel.add_instrument(self._children)


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


def put_under(watch: Watch) -> None:
    """For this task and those that it starts. Outside a server there is no watch."""
    _WATCH.set(watch)


async def watched(work: Coroutine[Any, Any, T], steps: Steps | None = None) -> T:
    """Await a game's code. Raises `Runaway` if it blocks or exits."""
    if (watch := _WATCH.get()) is None:
        return await work
    if steps is None:
        return await in_slices(work, watch)
    with watch.over_steps(steps, work):
        return await in_slices(work, watch)


async def watched_bot(work: Coroutine[Any, Any, T], on_stall: Callable[[Runaway], None]) -> T:
    """The same for a house bot. `on_stall` is called from outside, as a bot may ignore a cancel."""
    if (watch := _WATCH.get()) is None:
        return await work
    with watch.over_bot(work, on_stall):
        return await in_slices(work, watch)


def leave_behind(*roots: object) -> None:
    """Name objects of this table's game, so that cycles among them are found when it ends."""
    if watch := _WATCH.get():
        watch.leftovers += roots


async def rest(seconds: float) -> None:
    """Pause in a long step, for longer if the table is over its share. This is no stall."""
    await trio.sleep(seconds)
    if (watch := _WATCH.get()) and watch.meter.overdrawn:
        watch.resting = True
        try:
            await watch.meter.wait()
        finally:
            watch.resting = False


def _waiting_at(work: object) -> str:
    """The stack of a coroutine that is not running."""
    frames: list[tuple[FrameType, int]] = []
    while frame := getattr(work, "cr_frame", None):
        frames.append((frame, frame.f_lineno))
        work = getattr(work, "cr_await", None)
    return "".join(StackSummary.extract(iter(frames)).format())


def _would_end_the_server(error: BaseException) -> bool:
    if isinstance(error, BaseExceptionGroup):
        return any(map(_would_end_the_server, error.exceptions))
    return not isinstance(error, Exception | trio.Cancelled | GeneratorExit)
