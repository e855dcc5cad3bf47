"""Turns one seat's view, and the menu before it, into numbers. It knows no game.

Each fact is named by its path in the view, such as `/sides/+1/life`, and the name is hashed to a
place in a vector. Seats are counted from the viewer's own, so one policy can play them all. The
only source is a `View`, which is built from that seat's frames, so no secret can get in.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import copysign, log1p
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from protocol.games.ghost.words import HAN
from protocol.ids import Json
from protocol.messages.prompts import Item, Option
from protocol.view import View
from teahouse.training.menus import Choice, Draft

Vector: TypeAlias = NDArray[np.float32]
_Facts: TypeAlias = list[tuple[str, float]]

VIEW_SIZE = 1024
EVENTS_SIZE = 256
SLOT_SIZE = 256
STATE_SIZE = VIEW_SIZE + EVENTS_SIZE + SLOT_SIZE
LARGEST = 16
"""No number in an observation is further from zero."""

_FADE = 0.9
_MOST_EVENTS = 64
_EVENT_DEPTH = 3
_MOST_IN_ORDER = 20
_TOKENS = re.compile(f"[{HAN}]|[^\\W{HAN}]+")
_PROSE = re.compile(f"[\\s{HAN}]")
# A card's id is new in each game, and a label only repeats its event in words.
_UNINFORMATIVE = frozenset({"id", "label"})


class Observer:
    """Owns one seat's fading memory of the events in one game."""

    def __init__(self, seats: int, slots: int) -> None:
        self._seats = seats
        self._slots = slots
        self._memory = np.zeros(EVENTS_SIZE, np.float32)
        self._last_event: Json | None = None

    def observe(self, view: View, draft: Draft | None) -> Vector:
        """The view, recent events, the answer so far, and then each slot of the menu."""
        reader = _Reader(view, self._seats)
        vector = np.zeros(STATE_SIZE + self._slots * SLOT_SIZE, np.float32)
        state, events, rest = np.split(vector, [VIEW_SIZE, VIEW_SIZE + EVENTS_SIZE])
        rows = rest.reshape(-1, SLOT_SIZE)
        _add(state, reader.facts)
        events[:] = self._recall(view, reader)
        if draft and view.prompt:
            _add(rows[0], [fact for choice in draft.taken for fact in reader.choice(choice)])
            for row, choice in zip(rows[1:], draft.menu, strict=False):
                _add(row, reader.choice(choice))
        return vector.clip(-LARGEST, LARGEST, out=vector)

    def _recall(self, view: View, reader: "_Reader") -> Vector:
        fresh: list[Json] = []
        for event in reversed(view.events[-_MOST_EVENTS:]):
            if event is self._last_event:
                break
            fresh.append(event)
        else:
            # The last one was erased or is long past, so the memory is made again.
            self._memory[:] = 0
        self._memory *= _FADE ** len(fresh)
        for age, event in enumerate(fresh):
            _add(self._memory, reader.event(event), _FADE**age)
        self._last_event = view.events[-1] if view.events else None
        return self._memory


class _Reader:
    """Lists the facts of a view, and remembers where each card and seat is described."""

    def __init__(self, view: View, seats: int) -> None:
        assert view.seat is not None
        self._offsets = {seat: f"+{(seat - view.seat) % seats}" for seat in range(seats)}
        self._keys = {str(seat): offset for seat, offset in self._offsets.items()}
        self._described: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        self._mentioned: dict[str, list[str]] = defaultdict(list)
        self._kind = view.prompt.kind if view.prompt else ""
        self.facts: _Facts = [(f"seat={view.seat}", 1), (f"prompt={self._kind}", 1)]
        public = {key: value for key, value in view.public.items() if key != "table"}
        self._walk(public, "", self.facts, noting=True)
        self._walk(view.private, "own", self.facts, noting=True)
        self._walk(view.prompt and view.prompt.about, "about", self.facts)

    def event(self, event: Json) -> _Facts:
        facts: _Facts = []
        self._walk(event, event["type"], facts, _EVENT_DEPTH)
        return facts

    def choice(self, choice: Choice) -> _Facts:
        path, value = f"{self._kind}/{choice.field}", choice.value
        facts: _Facts = [(f"{path}:{choice.kind}", 1)]
        if isinstance(value, Option):
            facts += self._name(path, value.id)
            facts += [(f"{path}>{form.name}", 1) for form in value.inputs]
            self._walk({"as": value.as_, "skill": value.skill}, path, facts)
            for card in value.cards or ():
                self._refer(card, path, facts)
        elif isinstance(value, Item):
            if value.seat in self._offsets:
                facts.append((f"{path}@{self._offsets[value.seat]}", 1))
                self._refer(self._offsets[value.seat], path, facts)
            if value.card or value.seat is None:
                facts += self._name(path, value.id)
                self._refer(value.card or value.id, path, facts)
        elif isinstance(value, range):
            facts += [(f"{path}={value[0]}", 1), (path, _squash(value[len(value) // 2]))]
        else:
            self._walk(value, path, facts)
        return facts

    def _name(self, path: str, name: str) -> Iterator[tuple[str, float]]:
        for place, token in enumerate(_TOKENS.findall(name)):
            if token not in self._described:
                yield f"{path}~{place}~{token}", 1

    def _refer(self, name: str, path: str, facts: _Facts) -> None:
        """Add where a card or a seat is, and what the view says of it."""
        facts += [(f"{path}<{place}", 1) for place in self._mentioned.get(name, ())]
        for place, description in self._described.get(name, ()):
            facts.append((f"{path}<{place}", 1))
            self._walk(description, f"{path}<{place}", facts, depth=2)

    def _walk(
        self, value: Any, path: str, facts: _Facts, depth: int = 12, noting: bool = False
    ) -> None:
        if isinstance(value, str):
            if _PROSE.search(value):
                facts += [(f"{path}~{word}", 1) for word in _TOKENS.findall(value.lower())[:50]]
            else:
                facts.append((f"{path}={value}", 1))
            if noting:
                self._mentioned[value].append(path)
        elif isinstance(value, bool):
            facts.append((f"{path}={value}", 1))
        elif isinstance(value, int | float):
            facts.append((path, _squash(value)))
            # A view does not say which of its numbers are seats, so any small one may be.
            if offset := self._offsets.get(value):  # type: ignore[arg-type]
                facts.append((f"{path}@{offset}", 1))
        elif depth and isinstance(value, dict):
            if noting and isinstance(name := value.get("id"), str):
                self._described[name].append((path, value))
            for key, inner in value.items():
                if noting and key in self._keys:
                    self._described[self._keys[key]].append((path, inner))
                if key not in _UNINFORMATIVE:
                    inside = f"{path}/{self._keys.get(key, key)}"
                    self._walk(inner, inside, facts, depth - 1, noting)
        elif depth and isinstance(value, list):
            facts.append((f"{path}#", _squash(len(value))))
            for place, inner in enumerate(reversed(value)):
                self._walk(inner, path, facts, depth - 1, noting)
                if isinstance(inner, str) and place < _MOST_IN_ORDER:
                    facts.append((f"{path}[{place}]={inner}", 0.5))


def _squash(number: float) -> float:
    return copysign(log1p(abs(number)), number)


def _add(vector: Vector, facts: _Facts, scale: float = 1) -> None:
    if facts:
        size = len(vector)
        places = [_hash(name) % size for name, _ in facts]
        vector += scale * np.bincount(places, [amount for _, amount in facts], size)


@lru_cache(maxsize=1 << 16)
def _hash(name: str) -> int:
    return crc32(name.encode(errors="replace"))
