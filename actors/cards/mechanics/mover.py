"""The one routine that moves cards. Drawing, discarding, summoning and equipping all end here."""

from collections.abc import Iterable, Sequence

from attrs import define, evolve

from actors.cards.mechanics.interfaces import EffectsInForce
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.queries import Queries
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import Card, Face, Player, Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.limits import MAX_TOKENS, Meter
from actors.cards.model.moves import Move, Moved, movement
from actors.cards.model.state import TableState
from actors.runtime.guard import leave_behind


@define(eq=False)
class Mover:
    """Owns every change of zone, and makes the new `Card` that each one brings."""

    _state: TableState
    _effects: EffectsInForce
    _queries: Queries
    _frames: TimingFrames
    _meter: Meter
    _trace: Trace
    _narrator: Narrator

    def put(self, face: Face, zone: Zone) -> Card:
        """Bring a card into the game, raising no timing."""
        card = self._arrive(face, face.kind, zone, None)
        zone.cards.append(card)
        return card

    async def move(self, moves: Iterable[Move]) -> list[Card]:
        """Move cards all at once, and return the new objects that they become."""
        if self._frames.awaits:
            async with self._frames.open():
                return await self._move(moves)
        return await self._move(moves)

    async def create(self, kind: KindHeader, zone: Zone, owner: Player) -> Card | None:
        """Make a token, if there is room for one."""
        state = self._state
        if state.tokens >= MAX_TOKENS or not state.admits(zone, kind):
            return None
        if self._queries.is_full(zone) or (zone.owner and zone.owner.gone) or owner.gone:
            return None
        await self.move(state.displaced(zone, kind))
        state.tokens += 1
        moved = [Moved(None, self.put(Face(kind, owner, token=True), zone), "create", owner)]
        self._tell(moved)
        await self._frames.announce(*state.arrivals(moved))
        return moved[0].new

    def relocate(self, moves: Sequence[Move]) -> list[Moved]:
        """Change the cards' zones without a timing, so that no effect can replace or answer it."""
        moved, on_top = [], dict[Zone, int]()
        for move in moves:
            old, zone = move.card, move.to
            old.zone.cards.remove(old)
            self._effects.retire(old)
            if old.counters:
                # They refer to each other, and through the zone would keep the game in memory.
                leave_behind(old)
            new = old.next = self._arrive(old.face, move.guise or old.face.kind, zone, old.zone)
            if old.face.token and not zone.in_play and old.zone.in_play:
                self._state.tokens -= 1
                self._effects.retire(new)
            elif move.top:
                zone.cards.insert(on_top.setdefault(zone, 0), new)
                on_top[zone] += 1
            else:
                zone.cards.append(new)
            moved.append(Moved(old, new, move.reason, move.by))
        return moved

    def clear_temporary(self) -> None:
        for zone in self._state.temporary_zones:
            if zone.cards:
                back = [Move(c, c.came_from, "return", top=True) for c in zone.cards if c.came_from]
                self._tell(self.relocate([m for m in back if not m.to.temporary]))

    async def _move(self, wanted: Iterable[Move]) -> list[Card]:
        state, frames = self._state, self._frames
        moves = self._possible([move for each in wanted if (move := await self._replaced(each))])
        if not moves:
            return []
        self._meter.step(len(moves))
        asked = len(moves)
        moving = {move.card for move in moves}
        for move in moves[:asked]:
            pushed = state.displaced(move.to, move.guise or move.card.face.kind)
            moves += [each for each in pushed if each.card not in moving]
            moving.update(each.card for each in pushed)
        # Departures are matched while their cards, and all that leaves with them, are still there.
        departures = state.departures(moves)
        matched = await frames.check(departures) if departures else None
        self._keep_numbers(move.card for move in moves if move.card.zone.in_play)
        moved = self.relocate(moves)
        self._tell(moved)
        for event in departures:
            event.fields["became"] = event["card"].next
        frames.queue(departures, matched)
        await frames.post(*state.arrivals(moved))
        return [each.new for each in moved[:asked]]

    async def _replaced(self, move: Move) -> Move | None:
        card = move.card
        if card.gone:
            return None
        if not self._frames.is_watched("before.move"):
            return move
        event = movement("move", card, card.zone, move.to, move.reason)
        if not await self._frames.before(event):
            return None
        return move if event["to"] is move.to else evolve(move, to=event["to"], guise=None)

    def _possible(self, moves: Sequence[Move]) -> list[Move]:
        possible: dict[Card, Move] = {}
        arriving: dict[Zone, int] = {}
        for move in moves:
            card, zone = move.card, move.to
            if card.gone or card in possible or (zone.owner and zone.owner.gone):
                continue
            if not self._state.admits(zone, move.guise or card.face.kind):
                continue
            if zone is not card.zone:
                if self._queries.is_full(zone, arriving.get(zone, 0)):
                    continue
                arriving[zone] = arriving.get(zone, 0) + 1
            possible[card] = move
        return list(possible.values())

    def _keep_numbers(self, cards: Iterable[Card]) -> None:
        """Store each card's modified numbers, so that "its power" can be read after it has died."""
        query = self._queries.query
        last = [(card, {n: query(n, card) for n in card.kind.numbers}) for card in cards]
        for card, numbers in last:
            card.numbers.update(numbers)

    def _arrive(self, face: Face, kind: KindHeader, zone: Zone, came_from: Zone | None) -> Card:
        self._state.last_card_id += 1
        numbers = self._state.starting_numbers(zone)
        card = Card(f"c{self._state.last_card_id}", face, kind, zone, came_from, numbers=numbers)
        face.seen |= zone.seen_by
        self._effects.add_card(card)
        return card

    def _tell(self, moved: Sequence[Moved]) -> None:
        if self._trace.on:
            self._trace.moved(moved)
        self._narrator.moved(moved)
