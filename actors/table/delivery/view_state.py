"""All that a table has shown so far, and the frames that show it to one viewer.

It is built from steps alone, so a live table, a recovered one and a finished one all give the
same snapshot, and a snapshot always equals the sum of the updates before it.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from heapq import merge as merge_sorted
from itertools import islice

import orjson
from orjson import Fragment

from actors.table.delivery.update import Update
from actors.table.model.steps import Asked, Countdown, Event, OpenPrompt, Step
from protocol.codec.json import dumps, unstructure
from protocol.codec.patch import merge
from protocol.ids import Json, Seat, TableId
from protocol.messages.prompts import Prompt
from protocol.messages.requests import Ref
from protocol.text import Language

TALK_LINES = 200
PAGE_EVENTS = 2_000
"""Going through this many takes a millisecond or two."""


class ViewState:
    """Owns the committed views, events and timer. Open prompts belong to the player actors."""

    def __init__(self, table: TableId) -> None:
        self.table = table
        self.public: Json = {}
        self.private: dict[Seat, Json] = {}
        self.timer: Countdown | None = None
        self.timer_due: int | None = None
        self._answered: dict[Seat, int] = {}
        self._last_form: tuple[Prompt | None, Language, bytes] = None, "en", b""
        self._count = 0
        self._last_log: tuple[Language, list[list[tuple[int, bytes]]]] | None = None
        self._events: list[tuple[int, Event]] = []
        # Each audience has its own limit, so that secret talk never pushes out public talk.
        self._talk: dict[int, deque[tuple[int, Event]]] = {}

    def add(self, step: Step, now: int) -> dict[Seat, OpenPrompt | None]:
        """Take in a step, and return the prompts that it changed. Its deadlines start `now`."""
        self._last_log = None
        if step.public:
            merge(self.public, step.public)
        for seat, patch in step.private.items():
            merge(self.private.setdefault(seat, {}), patch)
        for event in step.events:
            self._keep(event)
        if step.timer_changed:
            self.timer = step.timer
            self.timer_due = now + step.timer.ms if step.timer else None
        if answer := step.answer:
            self._answered[answer.seat] = answer.prompt
        return {seat: self._opened(asked, now) for seat, asked in step.prompts.items()}

    def resume(
        self,
        asked: Mapping[Seat, Asked],
        asked_at: Mapping[Seat, int],
        timer: Countdown | None,
        timer_since: int,
    ) -> dict[Seat, OpenPrompt | None]:
        """Take the timer from recovered rules, and return their prompts with the old deadlines."""
        self.timer, self.timer_due = timer, timer_since + timer.ms if timer else None
        return {seat: self._opened(each, asked_at[seat]) for seat, each in asked.items()}

    def resumed_frame(self, prompt: OpenPrompt | None, language: Language, now: int) -> bytes:
        """An update with the prompt and the timer, or nothing if there is neither."""
        fields = b',"prompt":' + self._prompt(prompt, language, now) if prompt else b""
        fields += b',"timer":' + self._timer(now) if self.timer else b""
        return fields and b'{"type":"update"%b}' % fields

    @property
    def length(self) -> int:
        """How many events a snapshot has to go through."""
        return len(self._events) + sum(map(len, self._talk.values()))

    def due(self, prompt: OpenPrompt) -> int | None:
        """When a prompt runs out. The timer may have been restarted since it was opened."""
        return self.timer_due if prompt.asked.on_timer else prompt.due

    def snapshot(
        self,
        seat: Seat | None,
        prompt: OpenPrompt | None,
        language: Language,
        now: int,
        ref: Ref = None,
        pages: Iterable[bytes] | None = None,
    ) -> bytes:
        """The `joined` message. `pages` are those of `log_pages`, if they have been read."""
        private = {} if seat is None else self.private.get(seat, {})
        pages = filter(None, self.log_pages(seat, language) if pages is None else pages)
        events = [part for page in pages for part in (b",", page)][1:]
        frame: Json = {
            "type": "joined",
            "table": self.table,
            "seat": seat,
            "view": Fragment(dumps({"public": self.public, "private": private}, sort=True)),
            "prompt": None if seat is None else Fragment(self._prompt(prompt, language, now)),
            "timer": Fragment(self._timer(now)),
            "answered": None if seat is None else self._answered.get(seat),
            "clock_ms": now,
        }
        if ref is not None:
            frame["ref"] = ref
        # The events may be megabytes, so they are copied only once.
        return b"".join((dumps(frame, language)[:-1], b',"events":[', *events, b"]}"))

    def update(self, step: Step, language: Language, now: int) -> Update:
        """For the step just added."""
        return Update(step, language, self._timer(now) if step.timer_changed else b"")

    def frame(self, update: Update, seat: Seat | None, now: int, ref: Ref = None) -> bytes | None:
        """One viewer's form of the update, or None if it does not concern that viewer."""
        if ref is None and (seat is None or not update.singled_out >> seat & 1):
            return update.common
        if seat is None or seat not in update.step.prompts:
            return update.own(seat, b"", ref)
        asked = update.step.prompts[seat]
        prompt = self._prompt(self._opened(asked, now), update.language, now)
        return update.own(seat, prompt, ref)

    def log_pages(self, seat: Seat | None, language: Language) -> Iterator[bytes]:
        """A viewer's events, with commas between. Add no step until the last page has been read."""
        for page in self._read_events(language):
            if seat is None:
                yield b",".join([text for mask, text in page if mask < 0])
            else:
                yield b",".join([text for mask, text in page if mask >> seat & 1])

    def _read_events(self, language: Language) -> Iterator[list[tuple[int, bytes]]]:
        # After a restart the whole table comes back at once, so its events are read only once.
        if self._last_log is not None and self._last_log[0] == language:
            yield from self._last_log[1]
            return
        events, pages = merge_sorted(self._events, *self._talk.values()), []
        while page := [(e.audience.mask, e.read(language)) for _, e in islice(events, PAGE_EVENTS)]:
            pages.append(page)
            yield page
        self._last_log = language, pages

    def _opened(self, asked: Asked | None, now: int) -> OpenPrompt | None:
        if asked is None:
            return None
        if asked.on_timer:
            return OpenPrompt(asked, self.timer_due)
        return OpenPrompt(asked, None if asked.ms is None else now + asked.ms)

    def _prompt(self, opened: OpenPrompt | None, language: Language, now: int) -> bytes:
        if opened is None:
            return b"null"
        asked = opened.asked
        # Rules often put the very same question to one seat after another.
        prompt, in_language, form = self._last_form
        if prompt is not asked.prompt or in_language != language or prompt.about:
            fields: Json = unstructure(asked.prompt)
            del fields["id"], fields["ms_left"]
            form = dumps(fields, language)[:-1]
            self._last_form = asked.prompt, language, form
        due = self.due(opened)
        left = b"null" if due is None else b"%d" % max(0, due - now)
        return b'%b,"id":%d,"ms_left":%b}' % (form, asked.id, left)

    def _timer(self, now: int) -> bytes:
        timer = self.timer
        if timer is None or self.timer_due is None:
            return b"null"
        left = max(0, self.timer_due - now)
        return b'{"ms_left":%d,"ms_total":%d,"kind":%b}' % (
            left,
            timer.ms,
            orjson.dumps(timer.kind),
        )

    def _keep(self, event: Event) -> None:
        self._count += 1
        if event.mark == "talk":
            lines = self._talk.setdefault(event.audience.mask, deque(maxlen=TALK_LINES))
            lines.append((self._count, event))
            return
        if event.mark == "clears":
            self._events = [kept for kept in self._events if kept[1].mark != "erasable"]
        self._events.append((self._count, event))

    def history(self, seat: Seat | None) -> Iterator[Event]:
        for _, event in merge_sorted(self._events, *self._talk.values()):
            if event.audience.includes(seat):
                yield event
