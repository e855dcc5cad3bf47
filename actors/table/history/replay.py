"""A finished game, read from its recorded output: no rules are run."""

import sys
from typing import Literal, TypeAlias

import orjson
from orjson import Fragment

from actors.journal.stores.base import Saved, Store
from actors.table.delivery.update import Update
from actors.table.history.sound_steps import SoundSteps
from actors.table.model import inputs
from actors.table.model.audience import EVERYONE
from actors.table.model.records import read_saved
from actors.table.model.steps import Event, Step
from protocol.codec.json import dumps, unstructure
from protocol.errors import Code, Refusal, no_such_table
from protocol.ids import Json, Seat, TableId
from protocol.text import Language

Viewpoint: TypeAlias = Seat | Literal["all"] | None


class Replay:
    """Writes one JSON document: `opening`, a `page` for each run of steps, and `closing`."""

    def __init__(
        self, table: TableId, saved: Saved | None, seat: str | None, language: Language
    ) -> None:
        if saved is None:
            raise no_such_table(table)
        setup, seating, self._damage = read_saved(saved)
        if seating.status != "finished":
            raise Refusal(Code.NOT_FINISHED, "That game is not over yet.", "这局游戏还没有结束。")
        seats = len(seating.occupants)
        viewpoints: dict[str | None, Viewpoint] = {str(each): each for each in range(seats)}
        viewpoints.update({None: None, "all": "all"})
        if seat not in viewpoints:
            raise Refusal(Code.NO_SUCH_SEAT, f"seat: expected 0 to {seats - 1}, or all.")
        self._viewpoint, self._language = viewpoints[seat], language
        self._header = {
            "table": table,
            "game": setup.request.game,
            "version": setup.version,
            "seats": seats,
            "names": [occupant and occupant.name for occupant in seating.occupants],
            "seed": setup.seed,
            "seat": self._viewpoint,
        }
        self._steps = SoundSteps()
        self._ended: Json | None = None
        self._separator = b""

    def opening(self) -> bytes:
        return dumps(self._header)[:-1] + b',"steps":['

    def page(self, records: list[bytes]) -> bytes:
        written = []
        for record in records:
            if self._ended is None and (step := self._steps.read(record)):
                if step.ended:
                    self._ended = {k: v for k, v in unstructure(step.ended).items() if k != "type"}
                if frame := self._frame(step):
                    written += [self._separator, dumps(frame)]
                    self._separator = b","
        return b"".join(written)

    def closing(self) -> bytes:
        damaged = b',"damaged":true' if self._damage or self._steps.damaged else b""
        return b'],"ended":%b%b}' % (dumps(self._ended), damaged)

    def _frame(self, step: Step) -> Json | None:
        viewpoint, given = self._viewpoint, step.input
        if viewpoint == "all":
            frame = self._everything(step)
        else:
            frame = orjson.loads(
                Update(step, self._language).own(viewpoint) or b'{"type":"update"}'
            )
        if isinstance(given, inputs.Answer) and viewpoint in ("all", given.seat):
            frame["answer"] = {k: v for k, v in unstructure(given).items() if k != "type"}
        return {**frame, "at": step.at} if len(frame) > 1 else None

    def _everything(self, step: Step) -> Json:
        frame: Json = {"type": "update"}
        # An event for "all but" some seats only repeats, with less in it, one that is shown here.
        events = [event for event in step.events if event.audience.mask >= -1]
        if events:
            frame["events"] = [self._addressed(event) for event in events]
        patch = {"public": step.public, "private": step.private}
        if step.public or step.private:
            frame["patch"] = {part: changes for part, changes in patch.items() if changes}
        return frame

    def _addressed(self, event: Event) -> Json | Fragment:
        """A secret event says who saw it, since its label may only say "you"."""
        text = event.read(self._language)
        if event.audience == EVERYONE:
            return Fragment(text)
        seats = range(event.audience.mask.bit_length())
        return {**orjson.loads(text), "seen_by": list(filter(event.audience.includes, seats))}


def read_replay(store: Store, table: TableId, seat: str | None, language: Language) -> bytes:
    """The whole document at once, for a command that has the store to itself."""
    replay = Replay(table, store.table(table), seat, language)
    return replay.opening() + replay.page(store.steps(table, 1, sys.maxsize)) + replay.closing()
