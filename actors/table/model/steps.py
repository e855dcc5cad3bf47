"""A step: one input and all that came of it, and the form in which the journal keeps it."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import orjson
from attrs import Factory, frozen

from actors.table.model.audience import Audience
from actors.table.model.inputs import Answer, Input
from protocol.codec.json import dumps, structure, trimmed, unstructure
from protocol.ids import Json, Seat
from protocol.messages.events import Ended
from protocol.messages.prompts import Prompt
from protocol.text import Label, Language

Mark: TypeAlias = Literal["", "talk", "erasable", "clears"]

_INPUTS = {cls.type: cls for cls in get_args(Input)}


@frozen
class Event:
    """An event, already encoded, so that no later change to the game's state can reach it."""

    audience: Audience
    body: bytes
    label: Label | None = None
    mark: Mark = ""

    def read(self, language: Language) -> bytes:
        if self.label is None:
            return self.body
        return b'%b,"label":%b}' % (self.body[:-1], orjson.dumps(self.label.read(language)))


def make_event(event: object, to: Audience, label: Label | None = None, mark: Mark = "") -> Event:
    fields = event if isinstance(event, dict) else unstructure(event)
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise TypeError(f"an event needs a `type`: {event!r}")
    if mark == "erasable":
        fields = {**fields, "erasable": True}
    return Event(to, trimmed(dumps(fields, sort=True)), label, mark)


@frozen
class Asked:
    """A prompt as the rules put it. It lasts `ms`, or ends with the timer, or has no deadline."""

    id: int
    prompt: Prompt
    ms: int | None
    on_timer: bool = False


@frozen
class OpenPrompt:
    """A committed prompt, and when it runs out on the table's clock."""

    asked: Asked
    due: int | None


@frozen(eq=False)
class Countdown:
    """The public timer. One that does not `fire` only shows the deadline of some prompts."""

    kind: str
    ms: int
    fires: bool


@frozen
class Step:
    """`at` is the table's time in milliseconds. `asked` has the new prompt id, or None, for each
    seat whose prompt changed. The journal keeps all but `prompts` and the timer, which rules
    make again.
    """

    number: int
    at: int
    input: Input
    events: tuple[Event, ...] = ()
    public: Json = Factory(dict)
    private: Mapping[Seat, Json] = Factory(dict)
    asked: Mapping[Seat, int | None] = Factory(dict)
    ended: Ended | None = None
    prompts: Mapping[Seat, Asked | None] = Factory(dict)
    timer_changed: bool = False
    timer: Countdown | None = None
    checkpoint: str | Exception | None = None
    """One that was asked for and offered, or else why it could not be written."""

    @property
    def answer(self) -> Answer | None:
        """The input, if it is an answer that a seat's own player gave."""
        given = self.input
        return given if type(given) is Answer and not given.bot else None


def write_step(step: Step) -> bytes:
    record: Json = {"at": step.at, "input": unstructure(step.input)}
    if step.events:
        record["events"] = [
            (event.audience.mask, event.mark, orjson.Fragment(event.body), _stored(event.label))
            for event in step.events
        ]
    if step.public:
        record["public"] = step.public
    if step.private:
        record["private"] = step.private
    if step.asked:
        record["asked"] = step.asked
    if step.ended:
        record["ended"] = step.ended
    if isinstance(step.checkpoint, str):
        record["checkpoint"] = step.checkpoint
    return dumps(record)


def _stored(label: Label | None) -> Label | Json | None:
    """A label that is the same in both languages, as every line of talk is, is kept only once."""
    return {"en": label.en} if label and not label.zh else label


def read_step(number: int, data: bytes) -> Step:
    record = orjson.loads(data)
    return Step(
        number,
        record["at"],
        structure(record["input"], _INPUTS[record["input"]["type"]]),
        tuple(
            Event(Audience(mask), trimmed(orjson.dumps(body)), label and Label(**label), mark)
            for mask, mark, body, label in record.get("events", ())
        ),
        record.get("public", {}),
        {int(seat): patch for seat, patch in record.get("private", {}).items()},
        {int(seat): prompt for seat, prompt in record.get("asked", {}).items()},
        structure(record["ended"], Ended) if "ended" in record else None,
        checkpoint=record.get("checkpoint"),
    )
