"""Watches the event loop from a thread, for a game's code that will not give it back.

Such code is interrupted by a signal. If that fails, the process ends, and leaves a note of the
table that did it, so that the next process does not run that table.
"""

import _thread
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from mmap import mmap
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import IO, Any, TypeAlias

import structlog
import trio
from attrs import Factory, define, frozen

from actors.runtime.guard import NOTE_BYTES, Guard, Interrupted, Watch
from actors.runtime.shares import in_slices
from actors.runtime.stopwatch import Stopwatch
from actors.table.messages import log_name
from protocol.ids import TableId

log = structlog.get_logger()

_TICK_SECONDS = 0.1
_REPEAT_SECONDS = 0.3
_GIVE_UP_SECONDS = 5
_STOP_SECONDS = 4

if sys.platform == "win32":
    _INTERRUPT = signal.SIGBREAK
else:
    _INTERRUPT = signal.SIGALRM

_Line: TypeAlias = tuple[str, str, int]
"""A game, and a file and line at which its code was seen."""


@frozen
class Crash:
    """The last process died while this table's code was running."""

    table: TableId
    stack: str
    """Empty if it gave no warning. It may then have been killed, by chance at that moment."""


@define(eq=False)
class Watchdog:
    """Owns the thread. It blames nobody for time in which the process was paused or starved."""

    guard: Guard
    crash: Crash | None
    _file: IO[bytes] | None
    _closed: threading.Event = Factory(threading.Event)
    _stopping: bool = False
    _slice: tuple[Watch, float] | None = None
    _blocked: Stopwatch = Factory(lambda: Stopwatch(_TICK_SECONDS))
    _interruptions: int = 0
    _lines: set[_Line] = Factory(set)
    _known_hangs: set[_Line] = Factory(set)

    def stop_regardless(self, *signals: signal.Signals) -> None:
        """Exit soon after any of these, even if the loop never hears of it. That loses nothing."""

        def note_then(handle: Callable[..., object]) -> Callable[..., None]:
            def handler(*given: object) -> None:
                self._stopping = True
                handle(*given)

            return handler

        for number in signals:
            if callable(handle := signal.getsignal(number)):
                signal.signal(number, note_then(handle))

    def _run(self) -> None:
        stopping_for = 0.0
        while not self._closed.wait(_TICK_SECONDS):
            # C code that keeps the GIL stops this thread too. This timer then ends the process.
            _end_after_cpu(self.guard.stall_seconds + _GIVE_UP_SECONDS)
            stopping_for += _TICK_SECONDS * self._stopping
            if stopping_for >= _STOP_SECONDS:
                self.guard.note[0] = 0
                os._exit(0)
            self._look()

    def _look(self) -> None:
        running = self._running()
        if running is None or running != self._slice:
            self._slice, self._interruptions, self._lines = running, 0, set()
            if running:
                self._blocked = Stopwatch(_TICK_SECONDS)
            return
        self._blocked.tick()
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._lines.add((running[0].game, frame.f_code.co_filename, frame.f_lineno))
        # Fifty tables with the same bug must not each get the benefit of the doubt.
        known = self._lines <= self._known_hangs and self._blocked.seconds >= _REPEAT_SECONDS
        if self._blocked.seconds >= self.guard.stall_seconds + _GIVE_UP_SECONDS:
            name = log_name(TableId(running[0].table))
            log.error("a game cannot be interrupted, so the server is exiting", actor=name)
            faulthandler.dump_traceback(self._file or sys.stderr)
            os._exit(1)
        if known or self._blocked.seconds >= self.guard.stall_seconds:
            self._known_hangs |= self._lines
            _signal_the_loop()

    def _running(self) -> tuple[Watch, float] | None:
        watch = self.guard.running
        return (watch, watch.meter.began) if watch else None

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """The signal's handler, which runs on top of the code that is blocking."""
        running = self._running()
        # Trio's own code does not survive an exception from nowhere.
        if not running or running != self._slice or trio.lowlevel.currently_ki_protected():
            return
        if frame is None or frame.f_code is in_slices.__code__:
            return
        self._interruptions += 1
        error = Interrupted(f"the game held up the server for {self._blocked.seconds:.1f} s")
        if self._interruptions > 1:
            _raise_in_handlers(frame, error)
        raise error


@contextmanager
def open_watchdog(path: Path, stall_seconds: float) -> Iterator[Watchdog]:
    """`path` is this process's note. It is deleted after a clean stop."""
    with ExitStack() as owned:
        guard, crash, file = Guard(stall_seconds), _read_note(path), None
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
            owned.callback(path.unlink, missing_ok=True)
            file = owned.enter_context(path.open("w+b", buffering=0))
            file.write(bytes(NOTE_BYTES))
            guard.note = owned.enter_context(mmap(file.fileno(), NOTE_BYTES))
            faulthandler.enable(file)
            owned.callback(faulthandler.disable)
        except OSError as error:
            log.warning("a game that crashes the server will not be known", cause=str(error))
        if sys.platform != "win32":
            faulthandler.register(signal.SIGVTALRM, file or sys.stderr, chain=True)
            owned.callback(faulthandler.unregister, signal.SIGVTALRM)
        dog = Watchdog(guard, crash, file)
        owned.callback(signal.signal, _INTERRUPT, signal.signal(_INTERRUPT, dog._interrupt))
        thread = threading.Thread(target=dog._run, name="watchdog", daemon=True)
        thread.start()
        owned.callback(_end_after_cpu, 0)
        owned.callback(thread.join)
        owned.callback(dog._closed.set)
        yield dog


def _read_note(path: Path) -> Crash | None:
    with suppress(OSError):
        note = path.read_bytes().decode("ascii", "replace")
        table, stack = note[:NOTE_BYTES].partition("\0")[0], note[NOTE_BYTES:]
        if table:
            return Crash(TableId(table), stack)
        if stack:
            log.error("the last process crashed", stack=stack)
    return None


def _signal_the_loop() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(_INTERRUPT)
    else:
        # A real signal also ends a sleep or a read.
        signal.pthread_kill(threading.main_thread().ident or 0, _INTERRUPT)


def _end_after_cpu(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _raise_in_handlers(frame: FrameType, error: BaseException) -> None:
    """The code has a bare `except` in its loop, so raise again from inside that clause."""

    def trace(_: FrameType, event: str, __: object) -> Any:
        if event == "line":
            raise error
        return trace

    stack = (each for each, _ in walk_stack(frame))
    outermost = getattr(trio.lowlevel.current_task().coro, "cr_frame", None)
    for each in takewhile(lambda each: each.f_code is not in_slices.__code__, stack):
        each.f_trace = trace
        if each is outermost:
            break
    sys.settrace(lambda *_: None)
