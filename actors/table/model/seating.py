"""Who sits where. A value: each change makes a new one."""

from itertools import count
from typing import Self

from attrs import evolve, frozen

from actors.table.model.inputs import Removal, Sitter
from actors.table.model.setup import Setup
from protocol.club import Account
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages.events import PlayerView, TableView
from protocol.messages.replies import Status
from protocol.names import look_alike

_BOT_NAMES = (
    *("Oolong", "Jasmine", "Sencha", "Matcha", "Keemun", "Assam", "Pu'er", "Chai"),
    *("Rooibos", "Hojicha", "Ceylon", "Bancha"),
)
# The seating is written whole at each change, so it must stay small.
_MOST_REMOVED = 64


@frozen
class Occupant:
    """A house bot has no `player`, and neither has someone who has `left`: that id is `former`."""

    name: str
    player: PlayerId | None = None
    stand_in: bool = False
    left: bool = False
    account: Sitter | None = None
    former: PlayerId | None = None
    away: bool | None = None
    """Only before the start."""

    @property
    def played_by_bot(self) -> bool:
        return self.player is None or self.stand_in


@frozen
class Seating:
    occupants: tuple[Occupant | None, ...]
    host: PlayerId | None
    status: Status = "waiting"
    rematch: TableId | None = None
    began: int | None = None
    """The table's time when the game began, where it is timed."""
    removed: tuple[tuple[PlayerId, Removal], ...] = ()
    patient: bool | None = None
    """Whether the game waits for its one person, with no deadlines but those that were chosen."""

    @classmethod
    def opening(cls, setup: Setup) -> Self:
        return cls((None,) * setup.seats, setup.creator).with_bots(setup.seats - setup.request.bots)

    @property
    def free(self) -> list[Seat]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant is None]

    @property
    def people(self) -> dict[PlayerId, Seat]:
        return {o.player: seat for seat, o in enumerate(self.occupants) if o and o.player}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(occupant.name for occupant in self.occupants if occupant)

    @property
    def house_bots(self) -> int:
        return sum(1 for o in self.occupants if o and o.player is None and not o.left)

    @property
    def pool(self) -> Account | None:
        """The kind of account that everyone at a rated table has."""
        accounts = (occupant.account for occupant in self.occupants if occupant)
        return next((each for each in accounts if each is not None and each != "guest"), None)

    def __getitem__(self, seat: Seat) -> Occupant:
        occupant = self.occupants[seat] if 0 <= seat < len(self.occupants) else None
        if occupant is None:
            raise Refusal(
                Code.NO_SUCH_SEAT, f"seat: nobody sits in {seat}.", f"seat：{seat} 号座位没有人。"
            )
        return occupant

    def seat_given_up(self, player: PlayerId) -> Seat | None:
        """Once the game is over, the seat that this player conceded or left, unless kicked."""
        if self.status != "finished" or player in dict(self.removed):
            return None
        return next((at for at, o in enumerate(self.occupants) if o and o.former == player), None)

    def choose_seat(self, wanted: Seat | None, player: PlayerId) -> Seat:
        size, free = len(self.occupants), self.free
        if wanted is not None and not 0 <= wanted < size:
            raise Refusal(
                Code.NO_SUCH_SEAT,
                f"seat: this table has seats 0 to {size - 1}.",
                f"seat：本桌座位为 0 至 {size - 1}。",
            )
        if self.status != "waiting":
            raise Refusal(
                Code.SEAT_TAKEN,
                "table: the game has begun, so you can only watch.",
                "table：游戏已经开始，只能旁观。",
            )
        if wanted is not None and wanted not in (*free, self.people.get(player)):
            raise Refusal(
                Code.SEAT_TAKEN, f"seat: {wanted} is taken.", f"seat：{wanted} 号座位已有人。"
            )
        return free[0] if wanted is None else wanted

    def with_occupant(self, seat: Seat, occupant: Occupant | None) -> Self:
        return evolve(
            self, occupants=(*self.occupants[:seat], occupant, *self.occupants[seat + 1 :])
        )

    def with_player(
        self, seat: Seat, player: PlayerId, name: str, account: Sitter | None = None
    ) -> Self:
        """Seat a newcomer, or move someone who is here already."""
        before = self.people.get(player)
        seating = self if before is None else self.with_occupant(before, None)
        seating = seating.with_occupant(
            seat, Occupant(seating._unique(name), player, account=account)
        )
        return seating if seating.host else evolve(seating, host=player)

    def without(self, seat: Seat) -> Self:
        """Free a seat. A host who goes leaves the table to the next person there, or to come."""
        seating = self.with_occupant(seat, None)
        if self[seat].player != self.host:
            return seating
        return evolve(seating, host=next(iter(seating.people), None))

    def barring(self, player: PlayerId | None, why: Removal | None) -> Self:
        if player is None or why is None:
            return self
        return evolve(self, removed=(*self.removed, (player, why))[-_MOST_REMOVED:])

    def begun(self, patient: bool | None) -> Self:
        occupants = tuple(each and evolve(each, away=None) for each in self.occupants)
        alone = bool(patient) and len(self.people) == 1
        return evolve(self, occupants=occupants, status="running", patient=alone or None)

    def with_bots(self, first: Seat = 0) -> Self:
        seating = self
        for seat in self.free:
            if seat >= first:
                name = seating._unique(_BOT_NAMES[seat % len(_BOT_NAMES)])
                seating = seating.with_occupant(seat, Occupant(name))
        return seating

    def closed_up(self) -> Self:
        return evolve(self, occupants=tuple(filter(None, self.occupants)))

    def kept(self, setup: Setup) -> tuple[Seat, ...]:
        """The free seats that are reserved."""
        free = self.free if self.status == "waiting" else ()
        return tuple(seat for seat in free if any(setup.request.reserved[seat : seat + 1]))

    def allows_hints(self, setup: Setup) -> bool:
        """Unless the creator has said, hints are for someone who plays against bots alone."""
        if setup.request.hints is not None or setup.request.rated:
            return bool(setup.request.hints)
        return len(self.occupants) - self.house_bots <= 1

    def view(self, setup: Setup) -> TableView:
        players = {
            str(seat): PlayerView(
                occupant.name,
                bot=(occupant.player is None) or None,
                stand_in=occupant.stand_in or None,
                left=occupant.left or None,
                account=None if occupant.account == "guest" else occupant.account,
                away=occupant.away,
            )
            for seat, occupant in enumerate(self.occupants)
            if occupant
        }
        ids = {
            str(seat): player
            for seat, occupant in enumerate(self.occupants)
            if occupant and occupant.account and (player := occupant.player or occupant.former)
        }
        waiting, settled = self.status == "waiting", {*self.people, *dict(self.removed)}
        awaited = tuple(name for player, name in setup.awaited.items() if player not in settled)
        return TableView(
            game=setup.request.game,
            status=self.status,
            seats=len(self.occupants),
            min_seats=setup.min_seats,
            players=players,
            private=setup.request.private,
            seeded=setup.request.seed is not None,
            hints=self.allows_hints(setup),
            host=self.people.get(self.host) if self.host else None,
            rematch=self.rematch,
            version=setup.version if setup.version > 1 else None,
            ids=ids or None,
            rated=setup.request.rated or None,
            reserved=self.kept(setup) or None,
            settings=setup.settings if waiting and setup.settings else None,
            awaited=awaited if waiting and awaited else None,
        )

    def _unique(self, name: str) -> str:
        taken = self.names
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(each for each in numbered if not any(look_alike(each, t) for t in taken))
