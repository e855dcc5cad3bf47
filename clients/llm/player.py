"""A model's seat: it asks, retries once with the reason, and then takes the default."""

from collections.abc import Sequence
from random import Random

import trio
from attrs import Factory, define

from clients.llm import phrases
from clients.llm.answers import (
    Unreadable,
    answer_schema,
    fallback_answer,
    only_answer,
    read_answer,
    read_remark,
)
from clients.llm.models import Model, Question, Reply
from clients.llm.seat_text import LEAST_CONTEXT_CHARS, seat_as_text
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import Json
from protocol.messages.prompts import Answer, Prompt
from protocol.model_seat import Fault, ModelSeat, Usage
from protocol.text import Language
from protocol.view import View

_TRIES = 2
_QUOTED_REPLY_CHARS = 400
# Where nothing has a deadline, defaults may go round for ever, like pausing and resuming.
_DEFAULTS_TO_GIVE_UP = 20
_REASONS = {"empty": phrases.EMPTY, "cut_off": phrases.CUT_OFF, "refused": phrases.DECLINED}


@define
class _Turn:
    """One prompt, and each reply to it that has failed, with the reason."""

    prompt: int
    deadline: float
    failed: list[tuple[str, str]] = Factory(list)
    reply: str | None = None
    """The one that is with the rules."""


class ModelPlayer(ModelSeat):
    """Owns one seat's usage, and its tries at the open prompt. It has `seconds` for each prompt."""

    def __init__(
        self, model: Model, rules: str, language: Language, seconds: float, random: Random
    ) -> None:
        self.usage = Usage()
        self._model, self._rules, self._language = model, rules, language
        self._seconds = seconds
        self._random = random
        self._turn: _Turn | None = None
        self._defaults_in_a_row = 0

    async def __call__(self, view: View, prompt: Prompt) -> Answer:
        if forced := only_answer(prompt):
            self.usage.skipped += 1
            return forced
        if self._turn is None or self._turn.prompt != prompt.id:
            self._turn = _Turn(prompt.id, trio.current_time() + self.time_for(prompt))
        if answer := await self._choose(view, prompt, self._turn):
            self._defaults_in_a_row = 0
            return answer
        self.usage.defaults += 1
        self._defaults_in_a_row += prompt.ms_left is None and not prompt.optional
        if self._defaults_in_a_row >= _DEFAULTS_TO_GIVE_UP:
            raise Refusal(Code.NO_HINT, "The model gives no move.", "模型给不出着法。")
        return fallback_answer(prompt)

    def time_for(self, prompt: Prompt) -> float:
        return self._seconds

    def refused(self, reason: str) -> None:
        if (turn := self._turn) and turn.reply is not None:
            self._fail(turn, turn.reply, "illegal", reason)
            turn.reply = None

    async def remark(self, view: View) -> str | None:
        """A line of talk while the seat has no prompt. Silence will do, so there is no retry."""
        deadline = trio.current_time() + self._seconds
        reply = await self._model.ask(self._question(view, None, ()), self.usage, deadline)
        try:
            return read_remark(reply.text) if isinstance(reply, Reply) else None
        except Unreadable:
            return None

    async def _choose(self, view: View, prompt: Prompt, turn: _Turn) -> Answer | None:
        while len(turn.failed) < _TRIES:
            question = self._question(view, prompt, turn.failed)
            reply = await self._model.ask(question, self.usage, turn.deadline)
            if not isinstance(reply, Reply):
                self.usage.count(reply)
                break
            if reply.fault:
                reason = _REASONS[reply.fault].read(self._language)
                self._fail(turn, reply.text, reply.fault, reason)
                continue
            try:
                answer = read_answer(reply.text, prompt)
            except Invalid as fault:
                kind: Fault = "unreadable" if isinstance(fault, Unreadable) else "illegal"
                self._fail(turn, reply.text, kind, fault.label.read(self._language))
                continue
            turn.reply = reply.text
            return answer
        return None

    def _fail(self, turn: _Turn, reply: str, fault: Fault, reason: str) -> None:
        self.usage.count(fault)
        # Some endpoints refuse an empty message.
        turn.failed.append((reply.strip()[-_QUOTED_REPLY_CHARS:] or "…", reason))

    def _question(
        self, view: View, prompt: Prompt | None, failed: Sequence[tuple[str, str]]
    ) -> Question:
        language = self._language
        role, retry = phrases.ROLE.read(language), phrases.RETRY.read(language)
        after: list[Json] = []
        for reply, reason in failed:
            after.append({"role": "assistant", "content": reply})
            after.append({"role": "user", "content": retry.format(reason=reason)})

        def messages(chars: int) -> list[Json]:
            spent = len(role) + sum(len(each["content"]) for each in after)
            limit = max(LEAST_CONTEXT_CHARS, chars - spent)
            seat = seat_as_text(view, prompt, rules=self._rules, language=language, limit=limit)
            return [{"role": "system", "content": role}, {"role": "user", "content": seat}, *after]

        return Question(messages, answer_schema(prompt), self._random.getrandbits(31))
