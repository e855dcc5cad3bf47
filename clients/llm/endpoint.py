"""One model at an OpenAI-compatible endpoint.

Endpoints differ in what they take, and say so only by refusing a request. So a refused request is
sent again in a plainer form, and the form that first works is kept.
"""

import re
from collections.abc import Mapping
from random import SystemRandom
from typing import Any

import openai
import trio
from attrs import evolve, frozen

from clients.llm.models import Address, ModelLimits, Question, Reply
from clients.llm.seat_text import LEAST_CONTEXT_CHARS
from protocol.codec.json import parse, structure
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.model_seat import Fault, Usage
from protocol.text import quoted

_PAUSES = (0.5, 1, 2, 4, 8)
_LONGEST_PAUSE = 120
_FAILURES_TO_STOP = 10
_PLAINER_FORMAT = {"json_schema": "json_object", "json_object": None}
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too long|too many tokens", re.IGNORECASE)
# A local endpoint is often given a key such as "x", which is no secret and is in many words.
_SHORTEST_SECRET = 8
# Scripts share the module's generator, and a pause must not change what they draw.
_JITTER = SystemRandom()


@frozen
class _Form:
    context_chars: int
    format: str | None = "json_schema"
    tokens_field: str = "max_tokens"
    seeded: bool = True


@frozen
class _Message:
    content: str | None = None
    refusal: str | None = None


@frozen
class _Choice:
    message: _Message
    finish_reason: str | None = None


@frozen
class _Tokens:
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


@frozen
class _Completion:
    choices: tuple[_Choice, ...]
    usage: _Tokens | None = None


class _TryLater(Exception):
    def __init__(self, fault: Fault, cause: str, seconds: float = 0) -> None:
        super().__init__(cause)
        self.fault: Fault = fault
        self.seconds = seconds


class Endpoint:
    """Owns the connections, the form of request that works, and when the next may be sent."""

    def __init__(self, address: Address, model: str, limits: ModelLimits) -> None:
        # The library's own retries cannot be seen, so a rate limit would be taken for a slow model.
        self._client = openai.AsyncOpenAI(
            base_url=address.url, api_key=address.key or "none", max_retries=0, timeout=None
        )
        # The library imports these on first use, which would count against the first deadline.
        self._completions = self._client.chat.completions.with_raw_response
        self._address, self._model, self._limits = address, model, limits
        self._form = _Form(limits.context_chars)
        self._has_answered = False
        self._not_before = trio.current_time()
        self._failures = 0

    async def aclose(self) -> None:
        with trio.move_on_after(1, shield=True):
            await self._client.close()

    async def ask(self, question: Question, usage: Usage, deadline: float) -> Reply | Fault:
        """A reply, or why there was none by the deadline. Raises `Failure` if none ever will be."""
        setback = _TryLater("rate_limited", "it limits the rate of requests")
        ready = trio.current_time()
        for pause in (*_PAUSES, None):
            if (ready := max(ready, self._not_before)) > max(deadline, trio.current_time()):
                break
            await trio.sleep_until(ready)
            try:
                with trio.move_on_at(deadline):
                    return await self._ask_in_any_form(question, usage)
                return "slow"
            except _TryLater as later:
                setback, now = later, trio.current_time()
                self._not_before = max(self._not_before, now + later.seconds)
                ready = now + (later.seconds or pause or 0) * _JITTER.uniform(1, 1.25)
        self._failures += 1
        if self._failures >= _FAILURES_TO_STOP:
            raise self._failure(f"has failed {self._failures} prompts in a row: {setback}")
        if self._not_before > deadline:
            # Or the seat would spend its next prompts at once, all within the same pause.
            await trio.sleep_until(deadline)
        return setback.fault

    async def _ask_in_any_form(self, question: Question, usage: Usage) -> Reply:
        form: _Form | None = self._form
        while form:
            usage.requests += 1
            try:
                body = await self._post(self._request(question, form))
            except openai.APIStatusError as error:
                complaint = self._complaint(error)
                form = _plainer(form, complaint, error.status_code)
                continue
            reply = self._read(body, usage)
            # One prompt's schema may be refused where most are taken.
            kept = evolve(form, format=self._form.format) if self._has_answered else form
            self._form, self._has_answered, self._failures = kept, True, 0
            return reply
        if not self._has_answered:
            raise self._failure(f"refuses every form of request: {complaint}")
        raise _TryLater("unavailable", complaint)

    def _request(self, question: Question, form: _Form) -> Json:
        request: Json = {
            "model": self._model,
            "messages": question.messages(form.context_chars),
            form.tokens_field: self._limits.reply_tokens,
        }
        if form.seeded:
            request["seed"] = question.seed
        if form.format:
            request["response_format"] = {"type": form.format}
        if form.format == "json_schema":
            schema = {"name": "answer", "strict": True, "schema": question.schema}
            request["response_format"]["json_schema"] = schema
        return request

    async def _post(self, request: Mapping[str, Any]) -> bytes:
        """Raises the library's error only if the form of the request may be at fault."""
        try:
            return bytes((await self._completions.create(**request)).content)
        except openai.APIConnectionError:
            if not self._has_answered:
                raise self._failure("cannot be reached") from None
            raise _TryLater("unavailable", "it cannot be reached") from None
        except openai.APIStatusError as error:
            status, complaint = error.status_code, self._complaint(error)
            if status in (400, 413, 422):
                raise
            wait = _retry_after(error.response.headers.get("retry-after", ""))
            if status == 429 and error.code != "insufficient_quota":
                raise _TryLater("rate_limited", complaint, wait) from None
            if status >= 500 or status in (408, 409):
                raise _TryLater("unavailable", complaint, wait) from None
            advice = (
                "API_KEY" if status in (401, 402, 403, 429) else "BASE_URL and the model's name"
            )
            raise self._failure(f"answers {complaint}. Check OPENAI_{advice}") from None

    def _read(self, body: bytes, usage: Usage) -> Reply:
        try:
            completion = structure(parse(body), _Completion)
        except Invalid:
            if not self._has_answered:
                raise self._failure("sends no chat completion. Check OPENAI_BASE_URL") from None
            raise _TryLater("unavailable", "it sends no chat completion") from None
        if tokens := completion.usage:
            usage.prompt_tokens += tokens.prompt_tokens or 0
            usage.completion_tokens += tokens.completion_tokens or 0
        choice = next(iter(completion.choices), _Choice(_Message()))
        text = self._without_key(choice.message.content or "")
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Reply(text, "refused")
        if choice.finish_reason == "length":
            return Reply(text, "cut_off")
        return Reply(text, None if text.strip() else "empty")

    def _complaint(self, error: openai.APIStatusError) -> str:
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        return f"{error.status_code} {quoted(self._without_key(str(said or '')), 300)}"

    def _without_key(self, text: str) -> str:
        key = self._address.key
        return text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text

    def _failure(self, what: str) -> Failure:
        return Failure(f"The model {quoted(self._model, 80)} at {self._address.place} {what}.")


def _plainer(form: _Form, complaint: str, status: int) -> _Form | None:
    if "max_completion_tokens" in complaint and form.tokens_field == "max_tokens":
        return evolve(form, tokens_field="max_completion_tokens")
    if status == 413 or _TOO_LONG.search(complaint):
        shorter = max(LEAST_CONTEXT_CHARS, form.context_chars * 2 // 3)
        return evolve(form, context_chars=shorter) if shorter < form.context_chars else None
    if form.seeded and ("seed" in complaint or not form.format):
        return evolve(form, seeded=False)
    return evolve(form, format=_PLAINER_FORMAT[form.format]) if form.format else None


def _retry_after(header: str) -> float:
    return min(float(header), _LONGEST_PAUSE) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header) else 0
