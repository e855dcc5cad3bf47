"""Runs someone's bot, and reports its faults against its own code."""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from inspect import isawaitable, iscoroutinefunction, unwrap
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any

import trio

from clients.scripts import blame
from clients.sdk.errors import BotError
from clients.sdk.tasks import open_helpers
from protocol.errors import Code, Failure, Invalid, Refusal
from protocol.messages.prompts import Answer, Prompt
from protocol.model_seat import ModelSeat
from protocol.view import Bot, View, checked_answer, consult, copy_view


class BotRunner:
    """Owns the calls to one bot. A plain one runs in a thread, so that the heartbeat goes on."""

    def __init__(self, bot: Bot, warn: Callable[[str], object]) -> None:
        self.is_model = isinstance(bot, ModelSeat)
        self._bot = bot
        self._warn = warn
        self._thread: int | None = None
        self._coroutine: Any = None
        self._warned = False
        self._own_thread = trio.CapacityLimiter(1)
        function = unwrap(getattr(bot, "func", bot))
        code = getattr(function, "__code__", None) or getattr(
            type(function).__call__, "__code__", None
        )
        self._file = Path(code.co_filename if code else repr(bot))
        self._line = code.co_firstlineno if code else 0

    async def ask(self, view: View, prompt: Prompt) -> Answer | None:
        """The bot's answer, which fits the prompt's form, or None if it gives up the game."""
        began, self._warned = trio.current_time(), False
        seconds = inf if prompt.ms_left is None else prompt.ms_left / 1000
        async with open_helpers() as helpers:
            helpers.start_soon(self._watch_clock, prompt, began, seconds)
            try:
                answer = await consult(self._call, copy_view(view), prompt)
            except (Exception, SystemExit) as error:
                if gives_up(error):
                    return None
                if self.is_model and isinstance(error, Failure):
                    raise
                raise BotError(blame(error, self._file, self._line)) from error
        if not self._warned and (took := trio.current_time() - began) > seconds:
            # An async bot that blocks also holds up `_watch_clock`, which could not warn.
            self._too_slow(prompt, f"blocked for {took:.1f} s")
        try:
            return checked_answer(answer, prompt)
        except (Invalid, Refusal) as fault:
            raise self.illegal(prompt, fault) from None

    def refused(self, refusal: Exception) -> None:
        if isinstance(self._bot, ModelSeat):
            self._bot.refused(str(refusal))

    def illegal(self, prompt: Prompt, fault: Exception) -> BotError:
        return BotError(f"{self._place()}: illegal answer to the {prompt.kind} prompt: {fault}")

    async def _call(self, view: View, prompt: Prompt) -> Answer | str:
        answers = []

        def in_thread() -> None:
            self._thread = threading.get_ident()
            try:
                # Trio refuses to return a coroutine from a thread, and a wrapper may give one.
                answers.append(self._bot(view, prompt))
            finally:
                self._thread = None

        if self.is_model or iscoroutinefunction(self._bot):
            answers.append(self._bot(view, prompt))
        else:
            await trio.to_thread.run_sync(
                in_thread, abandon_on_cancel=True, limiter=self._own_thread
            )
        (answer,) = answers
        self._coroutine = answer
        return await answer if isawaitable(answer) else answer

    async def _watch_clock(self, prompt: Prompt, began: float, seconds: float) -> None:
        await trio.sleep_until(began + seconds)
        frame = sys._current_frames().get(self._thread or 0)
        frames = reversed(list(traceback.walk_stack(frame))) if frame else self._awaiting()
        lines = [line for each, line in frames if Path(each.f_code.co_filename) == self._file]
        self._too_slow(prompt, f"still thinking after {seconds:.1f} s", *lines[-1:])

    def _awaiting(self) -> Iterator[tuple[FrameType, int]]:
        """Where an async bot is, from the outside in."""
        waiting = self._coroutine
        while frame := getattr(waiting, "cr_frame", None):
            yield frame, frame.f_lineno
            waiting = waiting.cr_await

    def _too_slow(self, prompt: Prompt, how: str, line: int | None = None) -> None:
        self._warned = True
        outcome = f"the {prompt.kind} prompt takes its default, {prompt.default}"
        self._warn(f"{self._place(line)}: {how}, so {outcome}.")

    def _place(self, line: int | None = None) -> str:
        return f"{self._file}, line {line or self._line}"


def gives_up(error: BaseException) -> bool:
    """Whether a bot is giving up. A house bot that sees no way to win raises `NO_HINT`."""
    return isinstance(error, Refusal) and error.code == Code.NO_HINT
