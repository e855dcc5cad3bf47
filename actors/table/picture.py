"""All that a table has shown so far, and the frames that show it to one viewer.

It is built from steps alone, so a live table, a recovered one and a finished one all give the
same snapshot, and a snapshot always equals the sum of the updates before it.
"""

from collections import deque
from collections.abc import Iterator
from heapq import merge as merge_sorted

from orjson import Fragment

from actors.table import inputs
from actors.table.steps import Asked, Countdown, Event, Step
from protocol.codec import dumps, unstructure
from protocol.ids import Json, Seat, TableId
from protocol.patch import merge
from protocol.requests import Ref
from protocol.text import Language

TALK_LINES = 200


class Picture:
    def __init__(self, table: TableId) -> None:
        self.table = table
        self.public: Json = {}
        self.private: dict[Seat, Json] = {}
        self.prompts: dict[Seat, Asked] = {}
        self.timer: Countdown | None = None
        self.timer_due = 0
        self._started: dict[Seat, int] = {}
        self._answered: dict[Seat, int] = {}
        self._count = 0
        self._events: list[tuple[int, Event]] = []
        # Cut short for each audience apart, so that secret talk never pushes out public talk.
        self._talk: dict[int, deque[tuple[int, Event]]] = {}

    def add(self, step: Step, now: int) -> None:
        """Take in a step. Its deadlines start `now`, on the table's clock."""
        merge(self.public, step.public)
        for seat, patch in step.private.items():
            merge(self.private.setdefault(seat, {}), patch)
        for event in step.events:
            self._keep(event)
        for seat, asked in step.prompts.items():
            if asked:
                self.prompts[seat], self._started[seat] = asked, now
            else:
                self.prompts.pop(seat, None)
        if step.timer_changed:
            self.timer = step.timer
            self.timer_due = now + step.timer.ms if step.timer else 0
        if (seat_answering := answerer(step)) is not None:
            assert isinstance(step.input, inputs.Answer)
            self._answered[seat_answering] = step.input.prompt

    @property
    def length(self) -> int:
        """How many events a snapshot has to go through."""
        return len(self._events) + sum(map(len, self._talk.values()))

    def due(self, seat: Seat) -> int | None:
        """When a seat's open prompt runs out."""
        asked = self.prompts[seat]
        if asked.on_timer:
            return self.timer_due if self.timer else None
        return None if asked.ms is None else self._started[seat] + asked.ms

    def snapshot(self, seat: Seat | None, language: Language, now: int, ref: Ref = None) -> bytes:
        """The `joined` message."""
        private = {} if seat is None else self.private.get(seat, {})
        frame: Json = {
            "type": "joined",
            "table": self.table,
            "seat": seat,
            "view": Fragment(dumps({"public": self.public, "private": private}, sort=True)),
            "events": _join([event.read(language) for event in self._history(seat)]),
            "prompt": None if seat is None else self._prompt(seat, now),
            "timer": self._timer(now),
            "answered": None if seat is None else self._answered.get(seat),
            "clock_ms": now,
        }
        if ref is not None:
            frame["ref"] = ref
        return dumps(frame, language)

    def update(
        self, step: Step, seat: Seat | None, language: Language, now: int, ref: Ref = None
    ) -> bytes | None:
        """The `update` for the step just added, or None if it does not concern this viewer."""
        frame = shown(step, seat, language)
        if seat is not None and seat in step.prompts:
            frame["prompt"] = self._prompt(seat, now)
        if step.timer_changed:
            frame["timer"] = self._timer(now)
        if ref is not None:
            frame["ref"] = ref
        return dumps(frame, language) if len(frame) > 1 else None

    def _prompt(self, seat: Seat, now: int) -> Json | None:
        if seat not in self.prompts:
            return None
        asked, due = self.prompts[seat], self.due(seat)
        form: Json = unstructure(asked.prompt)
        form["id"], form["ms_left"] = asked.id, None if due is None else max(0, due - now)
        return form

    def _timer(self, now: int) -> Json | None:
        if self.timer is None:
            return None
        left = max(0, self.timer_due - now)
        return {"ms_left": left, "ms_total": self.timer.ms, "kind": self.timer.kind}

    def _keep(self, event: Event) -> None:
        self._count += 1
        if event.mark == "talk":
            lines = self._talk.setdefault(event.audience.mask, deque(maxlen=TALK_LINES))
            lines.append((self._count, event))
            return
        if event.mark == "clears":
            self._events = [kept for kept in self._events if kept[1].mark != "erasable"]
        self._events.append((self._count, event))

    def _history(self, seat: Seat | None) -> Iterator[Event]:
        for _, event in merge_sorted(self._events, *self._talk.values()):
            if event.audience.includes(seat):
                yield event


def shown(step: Step, seat: Seat | None, language: Language) -> Json:
    """The part of an update that the journal keeps."""
    frame: Json = {"type": "update"}
    if seat is not None and seat == answerer(step):
        assert isinstance(step.input, inputs.Answer)
        frame["answered"] = step.input.prompt
    if events := [event.read(language) for event in step.events if event.audience.includes(seat)]:
        frame["events"] = _join(events)
    patch: Json = {"public": step.public} if step.public else {}
    if seat is not None and seat in step.private:
        patch["private"] = step.private[seat]
    if patch:
        frame["patch"] = patch
    return frame


def answerer(step: Step) -> Seat | None:
    """The seat whose own player made this step by answering."""
    given = step.input
    return given.seat if type(given) is inputs.Answer and not given.bot else None


def singled_out(step: Step) -> int:
    """A mask of the seats whose update may differ from a watcher's."""
    mask = 0
    for event in step.events:
        mask |= ~event.audience.mask if event.audience.mask < 0 else event.audience.mask
    for seat in (*step.private, *step.prompts):
        mask |= 1 << seat
    return mask


def _join(encoded: list[bytes]) -> Fragment:
    return Fragment(b"[%b]" % b",".join(encoded))
