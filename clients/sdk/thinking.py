"""Runs someone's bot, and reports its faults against its own code."""

import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from inspect import isawaitable, iscoroutinefunction, unwrap
from pathlib import Path

import orjson
import trio
from attrs import evolve

from clients.scripts import blame
from clients.sdk.errors import BotError, open_helpers
from protocol.codec import structure
from protocol.errors import Code, Invalid, Refusal
from protocol.prompts import Answer, Prompt
from protocol.view import Bot, View, consult


class Thinker:
    """A plain bot runs in a thread, so that the heartbeat goes on however long it thinks."""

    def __init__(self, bot: Bot, warn: Callable[[str], object]) -> None:
        self._bot = bot
        self._warn = warn
        self._thread: int | None = None
        self._own_thread = trio.CapacityLimiter(1)
        function = unwrap(getattr(bot, "func", bot))
        code = getattr(function, "__code__", None) or getattr(
            type(function).__call__, "__code__", None
        )
        self._file = Path(code.co_filename if code else repr(bot))
        self._line = code.co_firstlineno if code else 0

    async def think(self, view: View, prompt: Prompt) -> Answer | None:
        """The bot's answer, which fits the prompt's form, or None if it gives up the game."""
        async with open_helpers() as helpers:
            if prompt.ms_left is not None:
                helpers.start_soon(self._watch_clock, prompt, prompt.ms_left / 1000)
            try:
                answer = await consult(self._call, _copy(view), prompt)
            except Exception as error:
                if gives_up(error):
                    return None
                raise BotError(self._blame(error)) from error
        try:
            if not isinstance(answer.inputs, Mapping):
                raise Invalid("expected a dict.", path="inputs")
            given = {"option": answer.option, "inputs": dict(answer.inputs), "say": answer.say}
            answer = structure(given, Answer)
            prompt.fit(answer.option, answer.inputs)
        except (Invalid, Refusal) as fault:
            raise self.illegal(prompt, fault) from None
        return answer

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

        if iscoroutinefunction(self._bot):
            answers.append(self._bot(view, prompt))
        else:
            await trio.to_thread.run_sync(
                in_thread, abandon_on_cancel=True, limiter=self._own_thread
            )
        (answer,) = answers
        return await answer if isawaitable(answer) else answer

    async def _watch_clock(self, prompt: Prompt, seconds: float) -> None:
        await trio.sleep(seconds)
        frame = sys._current_frames().get(self._thread or 0)
        stack = traceback.extract_stack(frame) if frame else []
        lines = [each.lineno for each in stack if Path(each.filename) == self._file]
        self._warn(
            f"{self._place(lines[-1] if lines else None)}: still thinking after {seconds:.1f} s, "
            f"so the {prompt.kind} prompt takes its default, {prompt.default}."
        )

    def _blame(self, error: Exception) -> str:
        line = blame(error, self._file)
        return line.replace(f"{self._file}: ", f"{self._place()}: ", 1)

    def _place(self, line: int | None = None) -> str:
        return f"{self._file}, line {line or self._line}"


def gives_up(error: Exception) -> bool:
    """A house bot that sees no way to win says that it has no hint, even for itself."""
    return isinstance(error, Refusal) and error.code == Code.NO_HINT


def _copy(view: View) -> View:
    """A view that stands still while the bot reads it, and that the bot cannot spoil."""
    public, private = orjson.loads(orjson.dumps([view.public, view.private]))
    return evolve(view, public=public, private=private, events=list(view.events))
