"""The `update` that tells a viewer of one step.

Every move passes through here once for each language at its table, so what viewers have in common
is encoded once, and each frame is put together from bytes.
"""

import orjson

from actors.table.model.steps import Step
from protocol.codec.json import dumps
from protocol.ids import Seat
from protocol.messages.requests import Ref
from protocol.text import Language


class Update:
    """One step in one language. Without `timer` and prompts, it is what a replay shows."""

    def __init__(self, step: Step, language: Language, timer: bytes = b"") -> None:
        told_more = 0
        self._events = []
        for event in step.events:
            mask = event.audience.mask
            told_more |= ~mask if mask < 0 else mask
            self._events.append((mask, event.read(language)))
        for seat in step.private:
            told_more |= 1 << seat
        self.step, self.language, self._told_more = step, language, told_more
        self._timer = timer and b',"timer":' + timer
        self._shared = self._news(None)
        news = self._shared + self._timer
        self.common = b'{"type":"update"%b}' % news if news else None
        """The frame for watchers, and for each seat that is not singled out."""
        self.singled_out = told_more
        """The mask of the seats that need a frame of their own."""
        for seat in step.prompts:
            self.singled_out |= 1 << seat

    def own(self, seat: Seat | None, prompt: bytes = b"", ref: Ref = None) -> bytes | None:
        """None if the step does not concern this viewer."""
        fields = self._shared
        if seat is not None:
            if self._told_more >> seat & 1:
                fields = self._news(seat)
            if (answer := self.step.answer) and answer.seat == seat:
                fields = b',"answered":%d%b' % (answer.prompt, fields)
        if prompt:
            fields += b',"prompt":' + prompt
        fields += self._timer
        if ref is not None:
            fields += b',"ref":' + orjson.dumps(ref)
        return b'{"type":"update"%b}' % fields if fields else None

    def _news(self, seat: Seat | None) -> bytes:
        step = self.step
        if seat is None:
            events = [event for mask, event in self._events if mask < 0]
        else:
            events = [event for mask, event in self._events if mask >> seat & 1]
        news = b',"events":[%b]' % b",".join(events) if events else b""
        patch = {"public": step.public} if step.public else {}
        if seat is not None and seat in step.private:
            patch["private"] = step.private[seat]
        return b'%b,"patch":%b' % (news, dumps(patch)) if patch else news
