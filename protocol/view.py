"""What one viewer knows, kept current from frames alone. Bots are functions of this."""

from collections.abc import Awaitable, Callable, Mapping
from inspect import isawaitable
from random import Random
from typing import TypeAlias

import orjson
from attrs import Factory, define, evolve, frozen

from protocol.codec.json import structure
from protocol.codec.patch import merge
from protocol.errors import Invalid
from protocol.ids import Json, Seat
from protocol.messages.events import Departed, Ended, RecordCleared
from protocol.messages.prompts import Answer, Prompt


@define
class View:
    """`public` and `private` are the view; `events` is all that this viewer may see so far."""

    seat: Seat | None = None
    public: Json = Factory(dict)
    private: Json = Factory(dict)
    events: list[Json] = Factory(list)
    prompt: Prompt | None = None
    timer: Json | None = None
    answered: int | None = None
    ended: Ended | None = None
    conceded: frozenset[Seat] = frozenset()

    def take(self, frame: Json) -> None:
        """Follow a `joined` or an `update`."""
        if frame["type"] == "joined":
            self.seat, self.events, self.ended = frame["seat"], [], None
            self.conceded = frozenset()
            self.public, self.private = frame["view"]["public"], frame["view"]["private"]
        elif patch := frame.get("patch"):
            merge(self.public, patch.get("public", {}))
            merge(self.private, patch.get("private", {}))
        for event in frame.get("events", ()):
            if event["type"] == RecordCleared.type:
                self.events = [kept for kept in self.events if not kept.get("erasable")]
            elif event["type"] == Ended.type:
                self.ended = structure(event, Ended)
            elif event["type"] == Departed.type and event.get("conceded"):
                self.conceded |= {event["seat"]}
            self.events.append(event)
        if "prompt" in frame:
            self.prompt = frame["prompt"] and structure(frame["prompt"], Prompt)
        self.timer = frame.get("timer", self.timer)
        self.answered = frame.get("answered", self.answered)

    def name(self, seat: Seat) -> str:
        """The name of the player in a seat."""
        player = self.public["table"]["players"].get(str(seat))
        return str(player["name"]) if player else f"#{seat + 1}"


Bot: TypeAlias = Callable[[View, Prompt], Answer | str | Awaitable[Answer | str]]
"""Plain or async. An option with no inputs may be returned as just its id.

A house bot that sees no way on raises `Refusal`: it concedes, or as a hint says why.
"""

BotMaker: TypeAlias = Callable[[Random], Bot]
"""Makes the bot for one seat in one game.

That bot may keep notes, but it may also be seated mid-game or asked for a hint that is then
ignored, so whatever it knows must come from the view.
"""


@frozen
class PromptBot:
    """A bot that answers at once, from the prompt alone, so that no view need be kept for it."""

    answer: Callable[[Prompt], Answer]

    def __call__(self, view: View, prompt: Prompt) -> Answer:
        return self.answer(prompt)


async def consult(bot: Bot, view: View, prompt: Prompt) -> Answer:
    answer = bot(view, prompt)
    if not isinstance(answer, Answer) and isawaitable(answer):
        answer = await answer
    if isinstance(answer, str):
        return Answer(answer)
    if not isinstance(answer, Answer):
        raise TypeError(f"a bot must return an Answer or an option's id, not {answer!r}")
    return answer


def checked_answer(answer: Answer, prompt: Prompt) -> Answer:
    """A bot's answer as the server would read it. Raises `Invalid` or `Refusal` if it would not."""
    if not isinstance(answer.inputs, Mapping):
        raise Invalid("expected a dict.", path="inputs")
    given = {"option": answer.option, "inputs": dict(answer.inputs), "say": answer.say}
    answer = structure(given, Answer)
    prompt.fit(answer.option, answer.inputs)
    return answer


def copy_view(view: View) -> View:
    """A copy for a bot to read. Later frames do not change it, and the bot cannot harm the view."""
    public, private = orjson.loads(orjson.dumps([view.public, view.private]))
    return evolve(view, public=public, private=private, events=list(view.events))
