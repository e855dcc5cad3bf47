"""What a table does about absence: when its clock stops, and when seats and tables expire."""

from enum import Enum, auto

import trio

from actors.runtime.limits import Limits
from actors.table.clock import TableClock
from actors.table.model.seating import Seating
from protocol.ids import PlayerId, Seat

# An empty table stays this long, so that whoever asked for it to be loaded can enter it.
_LINGER_SECONDS = 1
# Long enough that a reload does not show as an absence.
AWAY_SECONDS = 5


class Due(Enum):
    SHOW_AWAY = auto()
    FREE_SEAT = auto()
    EXPIRE = auto()
    SUSPEND = auto()
    END_GRACE = auto()
    UNLOAD = auto()


class AbsenceTimers:
    """Owns the times since which people have been away, and whether the table is suspended."""

    def __init__(self, limits: Limits, clock: TableClock) -> None:
        self.suspended = False
        self.alarm: tuple[float, Due] | None = None
        """The next thing that falls due if nobody comes or goes."""
        self.absent_since: dict[PlayerId, float] = {}
        self._limits = limits
        self._clock = clock
        self._empty_since: float | None = None
        self._grace_ends: float | None = None

    def suspend(self) -> None:
        """Stop the clock and the bots, until one of the table's people returns."""
        self.suspended, self._grace_ends = True, None
        self._clock.stop()

    def resume(self) -> None:
        """Go on without waiting for anyone."""
        self.suspended = False
        self._clock.start()

    def end_grace(self) -> None:
        self._grace_ends = None
        self._clock.start()

    def note(self, seating: Seating, present: frozenset[PlayerId], watchers: int) -> None:
        now, people = trio.current_time(), seating.people
        self.absent_since = {
            player: self.absent_since.get(player, now) for player in people if player not in present
        }
        if present or watchers:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now
        if self.suspended and present:
            self.suspended, self._grace_ends = False, now + self._limits.return_seconds
        awaited = any(not seating[people[player]].stand_in for player in self.absent_since)
        if self._grace_ends is not None and not awaited:
            self.end_grace()
        self.alarm = min(self._alarms(seating, bool(present)), key=lambda due: due[0], default=None)

    def unmarked(self, seating: Seating) -> dict[Seat, float]:
        """Since when each seat has been empty, if it does not show that yet."""
        seats = {seating.people[player]: since for player, since in self.absent_since.items()}
        return {seat: since for seat, since in seats.items() if not seating[seat].away}

    def _alarms(self, seating: Seating, attended: bool) -> list[tuple[float, Due]]:
        limits, absences, empty_since = self._limits, self.absent_since.values(), self._empty_since
        alarms = []
        if seating.status == "waiting" and not self.suspended:
            alarms += [(since + limits.absent_seat_seconds, Due.FREE_SEAT) for since in absences]
            unmarked = self.unmarked(seating).values()
            alarms += [(since + AWAY_SECONDS, Due.SHOW_AWAY) for since in unmarked]
            if empty_since is not None and not absences:
                alarms.append((empty_since + limits.empty_table_seconds, Due.EXPIRE))
        elif seating.status == "finished" or self.suspended:
            if empty_since is not None:
                alarms.append((empty_since + _LINGER_SECONDS, Due.UNLOAD))
        elif absences and not attended:
            alarms.append((max(absences) + limits.suspend_seconds, Due.SUSPEND))
        if self._grace_ends is not None:
            alarms.append((self._grace_ends, Due.END_GRACE))
        return alarms
