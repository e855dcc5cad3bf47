"""Compares what a client saw while it played with what the server recorded."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import Factory, define, frozen

from protocol.codec.json import dumps
from protocol.ids import Json
from protocol.messages.prompts import Answer, Inputs
from protocol.view import View


@define
class Witness:
    """What one client was told, kept apart from its view, which each reconnection replaces."""

    answers: dict[int, bytes] = Factory(dict)
    events: list[Json] = Factory(list)

    def saw(self, frame: Json) -> None:
        if frame["type"] == "update":
            self.events += frame.get("events", ())

    def acknowledged(self, prompt: int, answer: Answer) -> None:
        self.answers[prompt] = _spell(answer.option, answer.inputs)


@frozen
class Fault:
    code: str
    detail: str


def judge(witness: Witness, view: View, replay: Json) -> Iterator[Fault]:
    """Every way in which a viewer's replay differs from what he saw, ending with `view`."""
    yield from _judge_answers(witness, view, replay["steps"])
    recorded = (event for step in replay["steps"] for event in step.get("events", ()))
    for event in witness.events:
        # `in` consumes the iterator, so this checks the order too.
        if event not in recorded:
            yield Fault("lost_event", f"a {event['type']} event was seen, but is not recorded")
            break
    rebuilt = View()
    for step in replay["steps"]:
        rebuilt.take({"type": "update", "patch": step.get("patch")})
    if (rebuilt.public, rebuilt.private) != (view.public, view.private):
        yield Fault("wrong_view", "the replay does not add up to the last view")


def _judge_answers(witness: Witness, view: View, steps: list[Json]) -> Iterator[Fault]:
    recorded: defaultdict[int, list[Json]] = defaultdict(list)
    for step in steps:
        if (given := step.get("answer")) and given["seat"] == view.seat:
            recorded[given["prompt"]].append(given)
    for prompt in sorted(witness.answers.keys() | recorded.keys()):
        given = recorded[prompt]
        own = [_spell(a["option"], a.get("inputs", {})) for a in given if not a.get("bot")]
        if len(given) > 1:
            yield Fault("doubled_answer", f"prompt {prompt} is answered more than once")
        elif prompt in witness.answers and own != [witness.answers[prompt]]:
            yield Fault("lost_answer", f"prompt {prompt}'s acknowledged answer is not recorded")
        elif own and prompt not in witness.answers:
            yield Fault(
                "unacknowledged_answer", f"prompt {prompt}'s answer was refused, yet applied"
            )


def _spell(option: str, inputs: Inputs) -> bytes:
    return dumps([option, inputs], sort=True)
