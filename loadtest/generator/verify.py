"""Compares what a client saw while it played with what the server recorded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define, frozen

from protocol.club import Result
from protocol.codec.json import dumps
from protocol.ids import Json
from protocol.messages.prompts import Answer, Inputs
from protocol.view import View


@define
class Seen:
    """Owns all that one client was told. Its view will not do, since reconnecting replaces it."""

    answers: dict[int, bytes] = Factory(dict)
    events: list[Json] = Factory(list)

    def saw(self, frame: Json) -> None:
        if frame["type"] == "update":
            self.events += frame.get("events", ())

    def acknowledged(self, prompt: int, answer: Answer) -> None:
        self.answers[prompt] = _encode(answer.option, answer.inputs)


@frozen
class Mismatch:
    code: str
    detail: str


def verify(seen: Seen, view: View, replay: Json) -> Iterator[Mismatch]:
    """Every way in which a viewer's replay differs from what they saw. `view` is their last one."""
    yield from _verify_answers(seen, view, replay["steps"])
    recorded = (event for step in replay["steps"] for event in step.get("events", ()))
    for event in seen.events:
        # `in` consumes the iterator, so this checks the order too.
        if event not in recorded:
            yield Mismatch("lost_event", f"a {event['type']} event was seen, but is not recorded")
            break
    rebuilt = View()
    for step in replay["steps"]:
        rebuilt.take({"type": "update", "patch": step.get("patch")})
    if (rebuilt.public, rebuilt.private) != (view.public, view.private):
        yield Mismatch("wrong_view", "the replay does not add up to the last view")


def verify_result(history: Sequence[Result], replay: Json) -> Iterator[Mismatch]:
    """`history` is that of a player whose only game this was."""
    if [result.table for result in history] != [replay["table"]]:
        yield Mismatch("wrong_result", f"the game has {len(history)} results")
        return
    (result,), ended = history, replay["ended"]
    found = [(seat.name, seat.won) for seat in result.seats]
    expected = [
        (name, at in ended["winners"] and not seat.left)
        for at, (name, seat) in enumerate(zip(replay["names"], result.seats, strict=False))
    ]
    if (result.reason, found, len(found)) != (ended["reason"], expected, replay["seats"]):
        yield Mismatch("wrong_result", "the result is not the replay's")


def _verify_answers(seen: Seen, view: View, steps: list[Json]) -> Iterator[Mismatch]:
    recorded: defaultdict[int, list[Json]] = defaultdict(list)
    for step in steps:
        if (given := step.get("answer")) and given["seat"] == view.seat:
            recorded[given["prompt"]].append(given)
    for prompt in sorted(seen.answers.keys() | recorded.keys()):
        given = recorded[prompt]
        own = [_encode(a["option"], a.get("inputs", {})) for a in given if not a.get("bot")]
        if len(given) > 1:
            yield Mismatch("doubled_answer", f"prompt {prompt} is answered more than once")
        elif prompt in seen.answers and own != [seen.answers[prompt]]:
            yield Mismatch("lost_answer", f"prompt {prompt}'s acknowledged answer is not recorded")
        elif own and prompt not in seen.answers:
            yield Mismatch(
                "unacknowledged_answer", f"prompt {prompt}'s answer was refused, yet applied"
            )


def _encode(option: str, inputs: Inputs) -> bytes:
    return dumps([option, inputs], sort=True)
