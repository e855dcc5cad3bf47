"""Fills a fresh engine from a checkpoint. It raises no timing, and tells nobody anything."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from actors.cards.checkpoints.abilities import find_ability
from actors.cards.checkpoints.records import (
    SavedCard,
    SavedCounter,
    SavedEffect,
    SavedElement,
    SavedEvent,
    SavedFace,
    SavedPlayable,
    SavedTable,
    Value,
    Values,
)
from actors.cards.engine import Engine
from actors.cards.model.elements import Card, Counter, Element, Event, Face, Playable, Player
from actors.cards.resolution.effect_index import ActiveEffect
from protocol.text import Label


def restore(engine: Engine, saved: SavedTable) -> None:
    """The engine must be as its game builds it, with no card and no effect in force."""
    state, reader = engine.state, _Reader(engine, saved)
    reader.connect()
    engine.effects.restore(map(reader.effect, saved.effects), saved.next_effect_id)
    state.expiring = dict.fromkeys(reader.counters[place] for place in saved.expiring)
    state.active, state.turn, state.tokens = state.players[saved.active], saved.turn, saved.tokens
    state.last_card_id, state.last_grant_id = saved.last_card_id, saved.last_grant_id
    engine.meter.counts = tuple(saved.meter)
    engine.meter.chain.extend(Label(en, zh) for en, zh in saved.chain)
    engine.trace.written = {int(viewers): count for viewers, count in saved.traced.items()}


class _Reader:
    """Owns the objects of one checkpoint. It makes them all, and then `connect` links them."""

    def __init__(self, engine: Engine, saved: SavedTable) -> None:
        self._saved, self._kinds = saved, engine.catalog.kinds
        self._ability = cache(partial(find_ability, engine.catalog))
        self.players, self.zones = engine.players, engine.state.zones_to_save()
        self.lists: list[list[Any]] = [[] for _ in saved.lists]
        self.dicts: list[dict[str, Any]] = [{} for _ in saved.dicts]
        self.faces = [self._face(each) for each in saved.faces]
        self.cards = [self._card(each) for each in saved.cards]
        self.counters = [self._counter(each) for each in saved.counters]
        self.playables = [self._playable(each) for each in saved.playables]
        self.events = [self._event(each) for each in saved.events]
        self._sorts: Mapping[str, Sequence[Any]] = {
            "players": self.players,
            "zones": self.zones,
            "faces": self.faces,
            "cards": self.cards,
            "counters": self.counters,
            "playables": self.playables,
            "events": self.events,
            "lists": self.lists,
            "dicts": self.dicts,
        }

    def connect(self) -> None:
        saved = self._saved
        for sort in ("players", "zones", "cards", "counters", "playables", "events"):
            for element, record in zip(self._sorts[sort], getattr(saved, sort), strict=True):
                self._fill(element, record)
        for player, saved_player in zip(self.players, saved.players, strict=True):
            player.words = self._values(saved_player.words)
        for zone, saved_zone in zip(self.zones, saved.zones, strict=True):
            zone.cards = [self.cards[place] for place in saved_zone.cards]
        for face, saved_face in zip(self.faces, saved.faces, strict=True):
            if saved_face.printed:
                face.printed = self._values(saved_face.printed)
        for card, saved_card in zip(self.cards, saved.cards, strict=True):
            card.next = None if saved_card.next is None else self.cards[saved_card.next]
        for counter, saved_counter in zip(self.counters, saved.counters, strict=True):
            counter.bearer = self._value(saved_counter.bearer)
        for items, saved_items in zip(self.lists, saved.lists, strict=True):
            items += map(self._value, saved_items)
        for values, saved_values in zip(self.dicts, saved.dicts, strict=True):
            values |= self._values(saved_values)

    def effect(self, saved: SavedEffect) -> ActiveEffect:
        ability, (turn, times) = self._ability(saved.ability), saved.used or (0, 0)
        return ActiveEffect(
            saved.id,
            ability.effects[saved.effect],
            ability,
            self._value(saved.source),
            self._player(saved.owner),
            {} if saved.bound is None else self.dicts[saved.bound],
            tuple((key, frozenset(fact)) for key, fact in (saved.restrictions or {}).items()),
            used=(turn, times),
        )

    def _value(self, value: Value) -> Any:
        return self._sorts[value[0]][value[1]] if isinstance(value, list) else value

    def _values(self, values: Values | None) -> dict[str, Any]:
        return {key: self._value(value) for key, value in values.items()} if values else {}

    def _player(self, seat: int | None) -> Player | None:
        return None if seat is None else self.players[seat]

    def _fill(self, element: Element, saved: SavedElement) -> None:
        if element.id != saved.id:
            raise ValueError(f"the checkpoint has {saved.id} where this game has {element.id}")
        element.gone, element.numbers = bool(saved.gone), self._values(saved.numbers)
        if saved.counters:
            element.counters = {key: self.counters[place] for key, place in saved.counters.items()}

    def _face(self, saved: SavedFace) -> Face:
        kind, owner = self._kinds[saved.kind], self._player(saved.owner)
        return Face(kind, owner, token=bool(saved.token), seen=saved.seen)

    def _card(self, saved: SavedCard) -> Card:
        face = self.faces[saved.face]
        return Card(
            saved.id,
            face,
            self._kinds[saved.kind] if saved.kind else face.kind,
            self.zones[saved.zone],
            None if saved.came_from is None else self.zones[saved.came_from],
            covered_by={int(aura): covers for aura, covers in (saved.covered_by or {}).items()},
        )

    def _counter(self, saved: SavedCounter) -> Counter:
        kind, giver = self._ability(saved.kind), self._player(saved.giver)
        # Its bearer may not be made yet, so `connect` replaces this one.
        bearer = self.players[0]
        return Counter(
            saved.id, kind, bearer, saved.amount, saved.until, giver, bool(saved.granted)
        )

    def _playable(self, saved: SavedPlayable) -> Playable:
        kind, via = self._kinds[saved.kind], self._ability(saved.via) if saved.via else None
        return Playable(saved.id, kind, self.lists[saved.cards], self.players[saved.user], via)

    def _event(self, saved: SavedEvent) -> Event:
        event = Event(saved.code)
        event.fields, event.applied = self.dicts[saved.fields], tuple(saved.applied)
        event.placeholder = bool(saved.placeholder)
        return event
