"""A model at a live table, where the clock runs and people talk between moves."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random

import trio

from clients.llm.answers import fallback_answer, only_answer
from clients.llm.models import Model
from clients.llm.player import ModelPlayer
from clients.sdk import Client, Disconnected, Refused
from clients.sdk.tasks import open_helpers
from protocol.ids import Json
from protocol.messages.events import Ended, Said
from protocol.messages.prompts import Answer, Prompt
from protocol.model_seat import Usage
from protocol.text import Language, fold, read_language
from protocol.view import View, copy_view

_MOST_SECONDS = 300
_SECONDS_TO_SEND = 1
# Anyone can make the model speak, at its owner's cost, and two models could talk for ever.
_REMARKS_BETWEEN_PROMPTS = 2
_TIMES_KEPT = 20
_UNTIMED_SECONDS = 1


async def play_with_model(
    model: Model, language: Language | None, report: Callable[[Usage], None], client: Client
) -> Ended:
    """Play at the client's table: in `language`, or else in the one that the view names."""
    view = client.view
    await client.until(lambda _: not client.table or view.public["table"]["status"] != "waiting")
    language = language or read_language(str(view.public.get("language")))
    await client.set_language(language)
    rules = (await client.describe(view.public["table"]["game"])).rules.read(language)
    player = LivePlayer(client, model, rules, language)
    try:
        async with open_helpers() as helpers:
            helpers.start_soon(player.join_in_talk)
            return await client.play(player)
    finally:
        report(player.usage)


class LivePlayer(ModelPlayer):
    """Drops whatever it is asking the model once the table has moved on."""

    def __init__(self, client: Client, model: Model, rules: str, language: Language) -> None:
        super().__init__(model, rules, language, _MOST_SECONDS, Random())
        self._client = client
        self._remarks = 0
        self._thinking_times: deque[float] = deque(maxlen=_TIMES_KEPT)

    async def __call__(self, view: View, prompt: Prompt) -> Answer:
        self._remarks = 0
        async with open_helpers() as helpers:
            helpers.start_soon(self._cancel_unless_open, prompt.id, helpers.cancel_scope)
            began = trio.current_time()
            answer = await super().__call__(view, prompt)
            if not only_answer(prompt):
                self._thinking_times.append(trio.current_time() - began)
            elif prompt.optional:
                await self._seem_to_think(prompt)
            return answer
        return fallback_answer(prompt)

    def time_for(self, prompt: Prompt) -> float:
        if prompt.ms_left is None:
            return _MOST_SECONDS
        seconds = prompt.ms_left / 1000
        return min(_MOST_SECONDS, seconds - min(_SECONDS_TO_SEND, seconds / 4))

    async def join_in_talk(self) -> None:
        """Reply to lines that are meant for this seat. With a prompt open, its answer may talk."""
        client, heard = self._client, self._last_addressed(self._client.view)
        while True:
            heard = await self._next_line(heard)
            if not heard or client.view.prompt or self._remarks >= _REMARKS_BETWEEN_PROMPTS:
                continue
            self._remarks += 1
            async with open_helpers() as helpers:
                helpers.start_soon(self._cancel_unless_open, None, helpers.cancel_scope)
                if remark := await self.remark(copy_view(client.view)):
                    with suppress(Refused, Disconnected):
                        await client.say(remark)

    async def _seem_to_think(self, prompt: Prompt) -> None:
        """An instant pass would tell the table that this seat had nothing to play."""
        usual = self._random.choice(self._thinking_times or [_UNTIMED_SECONDS])
        await trio.sleep(min(usual * self._random.uniform(0.8, 1.2), self.time_for(prompt)))

    async def _next_line(self, heard: Json | None) -> Json | None:
        await self._client.until(lambda view: self._last_addressed(view) != heard)
        return self._last_addressed(self._client.view)

    def _last_addressed(self, view: View) -> Json | None:
        """The latest line of free talk that names this seat, or is from its only opponent."""
        if view.seat is None:
            return None
        # Chinese puts no spaces round a name, so only Latin letters can make it part of a word.
        name = re.compile(rf"(?<![a-z0-9]){re.escape(fold(view.name(view.seat)))}(?![a-z0-9])")
        is_duel = len(view.public["table"]["players"]) == 2
        lines = (e for e in reversed(view.events) if e["type"] == Said.type)
        others = (line for line in lines if line["seat"] != view.seat)
        return next((line for line in others if is_duel or name.search(fold(line["text"]))), None)

    async def _cancel_unless_open(self, prompt: int | None, scope: trio.CancelScope) -> None:
        await self._client.until(lambda view: (view.prompt and view.prompt.id) != prompt)
        scope.cancel()


def describe_usage(usage: Usage) -> str:
    faults = ", ".join(f"{count} {fault}" for fault, count in sorted(usage.faults.items()))
    return (
        f"made {usage.requests} requests, of {usage.prompt_tokens:,} tokens in and "
        f"{usage.completion_tokens:,} out, and took {usage.defaults} defaults. "
        f"Faults: {faults or 'none'}."
    )
