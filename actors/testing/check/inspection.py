"""The checks that look at each step as it is made: prompts, views and schemas."""

import re
from collections import Counter
from typing import Any

import orjson
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from actors.table.model import inputs
from actors.table.model.steps import Step
from actors.table.rules.game import Game
from actors.testing.check.drawing import ViewValidator
from actors.testing.check.prompts import flaws
from actors.testing.check.report import Check, Fault, contrast
from actors.testing.schemas import game_schemas
from actors.testing.table import OfflineTable
from protocol.codec.json import dumps
from protocol.codec.patch import diff
from protocol.ids import Json, Seat
from protocol.messages.events import Ended, RecordCleared
from protocol.view import View

_NUMBER = re.compile(rb"\d+")


class Inspector:
    """Owns a game's schemas, and the counts of what it has seen at all of that game's tables."""

    def __init__(self, game: Game[Any]) -> None:
        self.counts: Counter[str] = Counter()
        self.kinds_answered: dict[str, bool] = {}
        """For each kind of prompt, whether any answer to one was accepted."""
        self.unlabelled: dict[str, bool] = {}
        """For each of the game's types of event, whether none had a label."""
        self._kinds: dict[Seat, str] = {}
        schemas = game_schemas(game)
        self._declares_events = bool(game.events)
        self._public = ViewValidator(schemas.public)
        self._private = ViewValidator(schemas.private)
        self._events = {tag: Draft202012Validator(each) for tag, each in schemas.events.items()}
        self._seen: set[bytes] = set()

    def step(self, table: OfflineTable, step: Step) -> None:
        self.counts["steps"] += 1
        self.counts[step.input.type] += 1
        if isinstance(step.input, inputs.Answer):
            self.kinds_answered[self._kinds[step.input.seat]] = True
        for seat, asked in step.prompts.items():
            if asked:
                self._kinds[seat] = asked.prompt.kind
                self.kinds_answered.setdefault(asked.prompt.kind, False)
                self.counts["prompts"] += 1
                for flaw in flaws(asked.prompt, table.seats):
                    where = f"The {asked.prompt.kind!r} prompt for seat {seat}"
                    raise Fault(Check.PROMPTS, f"{where}: {flaw}.")
        self._events_fit(step)
        self._views(table)
        if table.referee.seating.status != "waiting":
            self._views_fit(table, step)

    def snapshots(self, table: OfflineTable) -> None:
        """Someone who joins now must know what someone who stayed does."""
        for viewer in table.frames:
            stayed, joined = table.view(viewer), View()
            joined.take(orjson.loads(table.snapshot(viewer)))
            _same(viewer, [stayed.public, stayed.private], [joined.public, joined.private])

    def _views(self, table: OfflineTable) -> None:
        # A key that the rules draw as None is absent from the view, and `diff` drops it.
        public = table.view(None).public
        _same(None, public, diff({}, table.referee.public))
        _no_null(public, "public")
        for seat in table.seats:
            view = table.view(seat)
            if view.public != public:
                _same(seat, view.public, public)
            _same(seat, view.private, diff({}, table.referee.private.get(seat, {})))
            _no_null(view.private, "private")
        self.counts["views"] += len(table.frames)

    def _views_fit(self, table: OfflineTable, step: Step) -> None:
        if step.public and self._is_new(b"public" + dumps(step.public)):
            self._validate(self._public, table.view(None).public, "The public view")
        for seat, patch in step.private.items():
            if self._is_new(b"private" + dumps(patch)):
                self._validate(self._private, table.view(seat).private, f"Seat {seat}'s view")
        self.counts["private patches"] += len(step.private)

    def _events_fit(self, step: Step) -> None:
        for event in step.events:
            fields = orjson.loads(event.read("en"))
            tag = fields["type"]
            self.counts[f"event {tag}"] += 1
            self.counts["secret events"] += event.audience.mask != -1
            if tag != RecordCleared.type:
                self.unlabelled[tag] = self.unlabelled.get(tag, True) and "label" not in fields
            if tag == Ended.type and not (step.ended and event is step.events[-1]):
                raise Fault(Check.SCHEMAS, "The event 'ended' is the table's. Return an Outcome.")
            if tag not in self._events:
                if self._declares_events:
                    raise Fault(Check.SCHEMAS, f"The event {tag!r} is not in `Game.events`.")
            elif self._is_new(event.body):
                self._validate(self._events[tag], fields, f"The event {tag!r}")

    def _is_new(self, change: bytes) -> bool:
        """Validating is slow, so skip what differs from something earlier only in its numbers."""
        before = len(self._seen)
        # The number in a cell's name decides whether the cell is on its grid.
        self._seen.add(change if b'"pieces"' in change else _NUMBER.sub(b"0", change))
        return len(self._seen) > before

    def _validate(self, validator: Draft202012Validator, value: Json, what: str) -> None:
        self.counts["validated"] += 1
        if error := best_match(validator.iter_errors(value)):
            raise Fault(Check.SCHEMAS, f"{what}, at {error.json_path}: {error.message[:200]}.")


def _same(viewer: Seat | None, patched: object, true: object) -> None:
    # As bytes, since Python takes 1 and True for equal.
    ours, theirs = dumps(patched, sort=True), dumps(true, sort=True)
    if ours != theirs:
        who = "A watcher" if viewer is None else f"Seat {viewer}"
        shown = contrast(ours, theirs, ("patched", "true"))
        raise Fault(Check.VIEWS, f"{who}'s patches do not add up to the view.{shown}")


def _no_null(view: Json, name: str) -> None:
    if b"null" in dumps(view) and (path := _null_at(view, name)):
        raise Fault(Check.VIEWS, f"{path} is null. Leave it out, or key the collection.")


def _null_at(value: object, path: str) -> str | None:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if found := _null_at(inner, f"{path}.{key}"):
                return found
    return path if value is None else None
