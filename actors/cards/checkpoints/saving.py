"""Writes a card table down. What cannot be written exactly gives no checkpoint at all."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from actors.cards.checkpoints.abilities import CannotSave, name_ability, name_kind
from actors.cards.checkpoints.records import (
    SavedAbility,
    SavedCard,
    SavedCounter,
    SavedEffect,
    SavedEvent,
    SavedFace,
    SavedPlayable,
    SavedPlayer,
    SavedTable,
    SavedZone,
    Value,
    Values,
)
from actors.cards.engine import Engine
from actors.cards.model.elements import Card, Counter, Element, Event, Face, Playable, Player, Zone
from actors.cards.model.headers import AbilityHeader
from actors.cards.resolution.effect_index import ActiveEffect

_SORTS: Mapping[type, str] = {
    Player: "players",
    Zone: "zones",
    Face: "faces",
    Card: "cards",
    Counter: "counters",
    Playable: "playables",
    Event: "events",
    list: "lists",
    dict: "dicts",
}
_MAX_INTEGER = 2**63


class Saver:
    """Owns a note of how the game built its engine. Make it before any operation has run."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._layout = _layout(engine)

    def save(self) -> SavedTable | None:
        """The table between two turns, or None if it cannot be saved. This changes nothing."""
        if not _is_between_turns(self._engine) or _layout(self._engine) != self._layout:
            return None
        try:
            return _Writer(self._engine).table()
        except CannotSave:
            return None


def _layout(engine: Engine) -> object:
    """What a checkpoint leaves to the fresh engine. Only a package's Python can change it."""
    return (
        [*vars(engine), *vars(engine.state)],
        [player.group for player in engine.players],
        [
            (zone, zone.seen_by, zone.in_play, zone.limit, zone.hard, zone.temporary)
            for zone in engine.state.zones_to_save()
        ],
    )


def _is_between_turns(engine: Engine) -> bool:
    state, runner = engine.state, engine.runner
    under_way = engine.frames.depth, engine.meter.nesting, runner.queued, runner.running
    return not any((*under_way, state.phase, state.battle, state.absent, state.muted))


class _Writer:
    """Owns the places given out while one table is saved.

    An object gets its place when it is first mentioned, and its record later. So a long chain of
    references needs no recursion, and a loop of them ends.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._catalog = engine, engine.catalog
        self._places: dict[int, int] = {}
        self._counts = dict.fromkeys(_SORTS, 0)
        self._mentioned: list[Any] = []
        self._abilities: dict[AbilityHeader, SavedAbility] = {}

    def table(self) -> SavedTable:
        engine, state = self._engine, self._engine.state
        laid_out = (*state.players, *state.zones_to_save())
        for each in laid_out:
            self._place(each)
        effects = [self._effect(active) for active in engine.effects.by_id.values()]
        expiring = [self._place(counter) for counter in state.expiring]
        records = self._records()
        if len(records[Player]) + len(records[Zone]) > len(laid_out):
            raise CannotSave
        return SavedTable(
            **{name: records[sort] for sort, name in _SORTS.items()},
            effects=effects,
            expiring=expiring,
            active=state.active.seat,
            turn=state.turn,
            tokens=state.tokens,
            last_card_id=state.last_card_id,
            last_grant_id=state.last_grant_id,
            next_effect_id=engine.effects.next_id,
            meter=list(engine.meter.counts),
            chain=[[name.en, name.zh] for name in engine.meter.chain],
            traced={str(viewers): count for viewers, count in engine.trace.written.items()},
        )

    def _records(self) -> Mapping[type, Any]:
        writers: Mapping[type, Callable[[Any], object]] = {
            Player: self._player,
            Zone: self._zone,
            Face: self._face,
            Card: self._card,
            Counter: self._counter,
            Playable: self._playable,
            Event: self._event,
            list: lambda items: [self._value(item) for item in items],
            dict: self._values,
        }
        records = defaultdict[type, list[object]](list)
        # Writing a record may mention more objects, which this loop then reaches.
        for each in self._mentioned:
            records[type(each)].append(writers[type(each)](each))
        return records

    def _place(self, each: object) -> int:
        place = self._places.get(id(each))
        if place is None:
            if type(each) not in _SORTS:
                raise CannotSave
            place = self._places[id(each)] = self._counts[type(each)]
            self._counts[type(each)] += 1
            self._mentioned.append(each)
        return place

    def _place_if_any(self, each: object) -> int | None:
        return None if each is None else self._place(each)

    def _value(self, value: object) -> Value:
        if value is None or type(value) in (str, bool):
            return value
        if type(value) is int and abs(value) < _MAX_INTEGER:
            return value
        place = self._place(value)
        return [_SORTS[type(value)], place]

    def _values(self, values: Mapping[str, object]) -> Values:
        written = {key: self._value(value) for key, value in values.items() if type(key) is str}
        if len(written) < len(values):
            raise CannotSave
        return written

    def _ability(self, ability: AbilityHeader) -> SavedAbility:
        if ability not in self._abilities:
            self._abilities[ability] = name_ability(self._catalog, ability)
        return self._abilities[ability]

    def _element(self, element: Element) -> dict[str, Any]:
        """The fields of a `SavedElement`."""
        fields: dict[str, Any] = {"id": element.id, "gone": element.gone or None}
        if element.numbers:
            fields["numbers"] = self._values(element.numbers)
        if element.counters:
            fields["counters"] = {key: self._place(each) for key, each in element.counters.items()}
        return fields

    def _player(self, player: Player) -> SavedPlayer:
        return SavedPlayer(**self._element(player), words=self._values(player.words) or None)

    def _zone(self, zone: Zone) -> SavedZone:
        return SavedZone(**self._element(zone), cards=[self._place(card) for card in zone.cards])

    def _face(self, face: Face) -> SavedFace:
        return SavedFace(
            kind=name_kind(self._catalog, face.kind),
            owner=self._place_if_any(face.owner),
            printed=self._values(face.printed) if face.printed else None,
            token=face.token or None,
            seen=face.seen,
        )

    def _card(self, card: Card) -> SavedCard:
        return SavedCard(
            **self._element(card),
            face=self._place(card.face),
            kind=None if card.kind is card.face.kind else name_kind(self._catalog, card.kind),
            zone=self._place(card.zone),
            came_from=self._place_if_any(card.came_from),
            next=self._place_if_any(card.next),
            covered_by={str(aura): covers for aura, covers in card.covered_by.items()} or None,
        )

    def _counter(self, counter: Counter) -> SavedCounter:
        return SavedCounter(
            **self._element(counter),
            kind=self._ability(counter.kind),
            bearer=self._value(counter.bearer),
            amount=counter.amount,
            until=counter.until,
            giver=self._place_if_any(counter.giver),
            granted=counter.granted or None,
        )

    def _playable(self, card: Playable) -> SavedPlayable:
        return SavedPlayable(
            **self._element(card),
            kind=name_kind(self._catalog, card.kind),
            cards=self._place(card.cards),
            user=self._place(card.user),
            via=self._ability(card.via) if card.via else None,
        )

    def _event(self, event: Event) -> SavedEvent:
        if event.then:
            raise CannotSave
        return SavedEvent(
            **self._element(event),
            code=event.code,
            fields=self._place(event.fields),
            applied=list(event.applied),
            placeholder=event.placeholder or None,
        )

    def _effect(self, active: ActiveEffect) -> SavedEffect:
        return SavedEffect(
            id=active.id,
            ability=self._ability(active.ability),
            effect=[each is active.effect for each in active.ability.effects].index(True),
            source=self._value(active.source),
            owner=self._place_if_any(active.owner),
            bound=self._place(active.bound) if active.bound else None,
            restrictions={key: sorted(fact, key=repr) for key, fact in active.restrictions} or None,
            used=list(active.used) if any(active.used) else None,
        )
