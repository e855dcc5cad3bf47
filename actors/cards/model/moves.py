"""The one routine that moves cards. Drawing, discarding, summoning and equipping all end here."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from actors.cards.language.parts.effects import Kind
from actors.cards.model.elements import Card, Event, Face, Player, Zone
from actors.cards.model.limits import MAX_TOKENS

if TYPE_CHECKING:
    from actors.cards.engine import Engine


@frozen
class Move:
    card: Card
    to: Zone
    reason: str
    top: bool = False
    guise: Kind | None = None
    """What the card is to count as, for as long as it stays there."""
    by: Player | None = None


@frozen
class Moved:
    """A token that has just been made has no `old`."""

    old: Card | None
    new: Card
    reason: str
    by: Player | None = None

    @property
    def viewers(self) -> int:
        """Whoever could see the card at either end."""
        return self.new.viewers | (self.old.viewers if self.old else 0)


class Mover:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._ids = count(1)
        self._tokens = 0

    def put(self, face: Face, zone: Zone) -> Card:
        """Bring a card into the game, raising nothing."""
        card = self._arrive(face, face.kind, zone, None)
        zone.cards.append(card)
        return card

    async def move(self, moves: Iterable[Move]) -> list[Card]:
        """Move cards all at once, and return the new objects that they become."""
        engine = self._engine
        if engine.awaits:
            async with engine.frames.open():
                return await self._move(moves)
        return await self._move(moves)

    async def create(self, kind: Kind, zone: Zone, owner: Player) -> Card | None:
        """Make a token, if there is room for one."""
        engine = self._engine
        if self._tokens >= MAX_TOKENS or not engine.admits(zone, kind) or self.is_full(zone):
            return None
        if (zone.owner and zone.owner.gone) or owner.gone:
            return None
        await self.move(engine.displaced(zone, kind))
        self._tokens += 1
        moved = [Moved(None, self.put(Face(kind, owner, token=True), zone), "create", owner)]
        self._tell(moved)
        await engine.announce(*engine.arrivals(moved))
        return moved[0].new

    def relocate(self, moves: Sequence[Move]) -> list[Moved]:
        """The bare change of place, which nothing can replace or answer."""
        moved, on_top = [], dict[Zone, int]()
        for move in moves:
            old, zone = move.card, move.to
            self._depart(old)
            new = old.next = self._arrive(old.face, move.guise or old.face.kind, zone, old.zone)
            if old.face.token and not zone.in_play and old.zone.in_play:
                self._tokens -= 1
                self._engine.retire(new)
            elif move.top:
                zone.cards.insert(on_top.setdefault(zone, 0), new)
                on_top[zone] += 1
            else:
                zone.cards.append(new)
            moved.append(Moved(old, new, move.reason, move.by))
        return moved

    async def clear_temporary(self) -> None:
        for zone in self._engine.temporary_zones:
            if zone.cards:
                back = [Move(c, c.came_from, "return", top=True) for c in zone.cards if c.came_from]
                self._tell(self.relocate([m for m in back if not m.to.temporary]))

    async def _move(self, wanted: Iterable[Move]) -> list[Card]:
        engine = self._engine
        moves = self._possible([move for each in wanted if (move := await self._replaced(each))])
        if not moves:
            return []
        engine.meter.step(len(moves))
        asked = len(moves)
        moving = {move.card for move in moves}
        for move in moves[:asked]:
            pushed = engine.displaced(move.to, move.guise or move.card.face.kind)
            moves += [each for each in pushed if each.card not in moving]
            moving.update(each.card for each in pushed)
        # Departures are matched while their cards, and all that leaves with them, are still there.
        departures = engine.departures(moves)
        checked = await engine.frames.check(departures) if departures else None
        self._keep_numbers(move.card for move in moves if move.card.zone.in_play)
        moved = self.relocate(moves)
        self._tell(moved)
        if checked:
            for event in departures:
                event.fields["became"] = event["card"].next
            engine.frames.queue(checked)
        await engine.frames.post(*engine.arrivals(moved))
        return [each.new for each in moved[:asked]]

    async def _replaced(self, move: Move) -> Move | None:
        engine, card = self._engine, move.card
        if card.gone:
            return None
        if "before.move" not in engine.roster.listeners and not engine.trace.on:
            return move
        event = movement("move", card, card.zone, move.to, move.reason)
        if not await engine.frames.before(event):
            return None
        return move if event["to"] is move.to else evolve(move, to=event["to"], guise=None)

    def _possible(self, moves: Sequence[Move]) -> list[Move]:
        possible: dict[Card, Move] = {}
        arriving: dict[Zone, int] = {}
        for move in moves:
            card, zone = move.card, move.to
            if card.gone or card in possible or (zone.owner and zone.owner.gone):
                continue
            if not self._engine.admits(zone, move.guise or card.face.kind):
                continue
            if zone is not card.zone:
                if self.is_full(zone, arriving.get(zone, 0)):
                    continue
                arriving[zone] = arriving.get(zone, 0) + 1
            possible[card] = move
        return list(possible.values())

    def is_full(self, zone: Zone, arriving: int = 0) -> bool:
        limit = self._engine.limit(zone) if zone.hard else None
        return limit is not None and len(zone.cards) + arriving >= limit

    def _keep_numbers(self, cards: Iterable[Card]) -> None:
        """So that "its power" still means something once it has died."""
        query = self._engine.query
        last = [(card, {n: query(n, card) for n in card.kind.numbers}) for card in cards]
        for card, numbers in last:
            card.numbers.update(numbers)

    def _depart(self, card: Card) -> None:
        card.zone.cards.remove(card)
        self._engine.retire(card)

    def _arrive(self, face: Face, kind: Kind, zone: Zone, came_from: Zone | None) -> Card:
        card = Card(f"c{next(self._ids)}", face, kind, zone, came_from)
        face.seen |= zone.seen_by
        self._engine.enlist(card)
        return card

    def _tell(self, moved: Sequence[Moved]) -> None:
        engine = self._engine
        if engine.trace.on:
            engine.trace.moved(moved)
        if moved:
            engine.narrator.moved(moved)


def movement(code: str, card: Card, origin: Zone | None, to: Zone, reason: str) -> Event:
    """A timing about one card's move. Its `player` is whose side the card is on."""
    player = card.controller or (origin.owner if origin else None) or to.owner or card.face.owner
    return Event(code, player=player, card=card, to=to, reason=reason, **{"from": origin})
