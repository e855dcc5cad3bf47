"""The test of secrets: two worlds that differ only in what one viewer may not know.

Both replay a recorded game up to one of its `table.secrets` calls, where the second is varied.
From there they get only moves that fit both, on one clock. A prompt that is open in one world
alone is left to expire, so being asked shows as a pause, a timer or a stand-in, if it shows at all.
The viewer's frames are compared after every move, and so their times are too.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from attrs import Factory, define

from actors.runtime.randomness import Dice
from actors.table.model import inputs
from actors.table.rules.context import Vary
from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from actors.testing.check.random_players import HABITS, Choice, Move, RandomPlayers, perform
from actors.testing.check.recording import RecordedTable, Recording, recorded_table, refusal_text
from actors.testing.check.report import Check, Fault, contrast
from protocol.ids import Seat
from protocol.view import BotMaker

_LEAST_MOVES = 150
_NOBODY = "nobody was"
_LENGTH_LEAKS = (
    "\nA phase's length depends on a secret: {} asked in secret as dealt, and {} once varied."
    " `table.ask_secretly` always takes the same time."
)


@define
class Coverage:
    """How much was really compared. `noticed` counts the variations that another seat could see."""

    attempts: int = 0
    variations: int = 0
    noticed: int = 0
    moves: int = 0
    frames: int = 0
    refusals: int = 0
    reached: list[int] = Factory(list)
    """The step at which each comparison stopped."""
    stops: Counter[str] = Factory(Counter)


class _Variation:
    """Varies the secrets at one offer, for the first viewer who has anything not to know."""

    def __init__(self, offer: int, viewers: list[Seat | None], dice: Dice) -> None:
        self.viewer: Seat | None = None
        self.test: Callable[[], bool] | None = None
        self._offers_to_pass = offer
        self._viewers = viewers
        self._dice = dice

    def __call__(self, vary: Vary) -> None:
        self._offers_to_pass -= 1
        for viewer in self._viewers if self._offers_to_pass == -1 else ():
            self.viewer, self.test = viewer, vary(viewer, self._dice)
            if self.test:
                return

    def still_hidden(self) -> bool:
        try:
            return bool(self.test and self.test())
        except Exception as error:
            raise Fault(Check.SECRETS, f"The game's test raised {blame_rules(error)}") from error


async def compare_worlds(
    game: Game[Any],
    recording: Recording,
    attempt: int,
    moves: int,
    bot: BotMaker,
    coverage: Coverage,
) -> None:
    setup, seconds = recording.setup, recording.step_seconds
    random = Random(f"{setup.seed} twins {attempt}")
    offer = random.randrange(len(recording.offers)) if attempt else 0
    viewers = random.sample([*range(setup.seats), None], setup.seats + 1)
    variation = _Variation(offer, viewers, Dice(setup.seed, f"vary {attempt}"))
    coverage.attempts += 1
    async with (
        recorded_table(game, setup, seconds) as plain,
        recorded_table(game, setup, seconds, variation) as varied,
    ):
        try:
            for entry in recording.entries[: recording.offers[offer] + 1]:
                for world in (plain, varied):
                    await world.repeat(entry.at, entry.input)
            if variation.test:
                coverage.variations += 1
                players = RandomPlayers([plain, varied], random.choice(HABITS), bot, random)
                await _Comparison(plain, varied, variation, coverage).run(
                    players, max(moves, _LEAST_MOVES)
                )
        except Fault as fault:
            who = "a watcher" if variation.viewer is None else f"seat {variation.viewer}"
            where = f"In the game with {recording}, varied for {who} at offer {offer + 1}"
            raise Fault(Check.SECRETS, f"{where}:\n{fault}") from fault


class _Comparison:
    def __init__(
        self, plain: RecordedTable, varied: RecordedTable, variation: _Variation, coverage: Coverage
    ) -> None:
        self._worlds = plain, varied
        self._variation = variation
        self._viewer = variation.viewer
        self._coverage = coverage
        self._compared = 0

    async def run(self, players: RandomPlayers, moves: int) -> None:
        plain, varied = self._worlds
        stop = "ran out of moves"
        if self._is_hidden():
            self._compare("right after the change")
            for _ in range(moves):
                move = await players.move()
                if move is None or not await self._make(move):
                    stop = "stopped where no move suited both tables"
                    break
        if plain.ended or varied.ended:
            stop = "ran to the end of the game"
        elif not self._is_hidden():
            stop = "stopped where the secret may show"
        self._coverage.stops[stop] += 1
        self._coverage.reached.append(plain.referee.steps)
        self._coverage.noticed += plain.frames != varied.frames

    async def _make(self, move: Move) -> bool:
        """Whether there is any point in going on."""
        asked = [_asked_in_secret(world) for world in self._worlds]
        refusals = [await perform(world, move) for world in self._worlds]
        if not self._is_hidden():
            return False
        when = f"at {self._worlds[0].now} ms, after {move}"
        first, second = (refusal_text(each) if each else b"" for each in refusals)
        if isinstance(move, Choice | inputs.Say) and move.seat == self._viewer:
            _require_same(first, second, f"The viewer's error differs {when}.")
            self._coverage.refusals += bool(first)
        elif bool(first) != bool(second) and len(set(self._fresh_frames())) > 1:
            # Someone else's words were taken in one world only, so the inputs were not the same.
            return False
        self._compare(when, asked)
        self._coverage.moves += 1
        return True

    def _is_hidden(self) -> bool:
        return not any(world.ended for world in self._worlds) and self._variation.still_hidden()

    def _fresh_frames(self) -> list[bytes]:
        return [b"\n".join(world.frames[self._viewer][self._compared :]) for world in self._worlds]

    def _compare(self, when: str, asked_before: Sequence[str] = ("", "")) -> None:
        first, second = self._fresh_frames()
        complaint = f"The viewer's frames differ {when}."
        if first != second:
            # One table has gone on, while the other waits for a seat that was asked in secret.
            asked = [_asked_in_secret(world) for world in self._worlds]
            for each, other in (asked, asked_before):
                if each != other and (_NOBODY in (each, other) or not (first and second)):
                    complaint += _LENGTH_LEAKS.format(each, other)
                    break
        _require_same(first, second, complaint)
        total = len(self._worlds[0].frames[self._viewer])
        # The first call covers frames from before the change, so they are not counted.
        self._coverage.frames += total - self._compared if self._compared else 0
        self._compared = total
        first, second = (w.snapshot(self._viewer, "zh") for w in self._worlds)
        _require_same(first, second, f"The viewer's snapshots differ {when}.")


def _asked_in_secret(world: RecordedTable) -> str:
    """Those for whom the table waits, unseen. A timer runs whether or not they answer."""
    seats = [
        f"seat {seat} ({asked.prompt.kind})"
        for seat, asked in sorted(world.referee.asked.items())
        if asked.prompt.secret and not asked.on_timer and not asked.prompt.is_standing
    ]
    return f"{', '.join(seats)} {'was' if len(seats) == 1 else 'were'}" if seats else _NOBODY


def _require_same(first: bytes, second: bytes, complaint: str) -> None:
    if first != second:
        raise Fault(Check.SECRETS, complaint + contrast(first, second, ("as dealt", "varied")))
