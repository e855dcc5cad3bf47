"""FreeCell at a table. A solo game is a race of one, with a pause and without a time limit."""

from functools import partial
from typing import assert_never

from attrs import frozen

from actors.games.freecell import log, prompts
from actors.games.freecell.checkpoints import SavedState, restore, save
from actors.games.freecell.options import Options
from actors.games.freecell.secrecy import vary_secrets
from actors.games.freecell.state import Play, State, take_turn
from actors.games.freecell.views import private_view, public_view
from actors.table.model.audience import EVERYONE
from actors.table.rules.moves import Answered, Conceded, TimeUp
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from protocol.games.freecell import views
from protocol.games.freecell.board import Move
from protocol.games.freecell.notation import write_board
from protocol.ids import Seat
from protocol.text import Label


async def rules(table: Table[Options]) -> Outcome:
    saved = table.resume(SavedState)
    state = restore(saved) if saved else _deal(table)
    game = _FreeCell(table, state)
    table.show(partial(public_view, state, table.options), partial(private_view, state))
    table.on_concede(game.concede)
    if state.race:
        table.secrets(partial(vary_secrets, state))
        table.start_timer(prompts.RACE, table.deadline(prompts.RACE, table.options.minutes * 60))
    outcome = await game.play()
    game.stop_clock()
    return outcome


def _deal(table: Table[Options]) -> State:
    board = table.options.dealt()
    auto, start = take_turn(board, None, table.options.autoplay)
    dealt = views.Dealt(views.BoardView.of(board), write_board(board), auto)
    table.emit(dealt, to=EVERYONE, label=log.dealt(table.options.deal, auto))
    return State([Play({0: start}) for _ in table.seats], views.Clock(0, table.now))


@frozen
class _FreeCell:
    """Asks each seat for its moves, and applies them to the table's state."""

    table: Table[Options]
    state: State

    async def play(self) -> Outcome:
        plays = self.state.plays
        if plays[0].board.won:
            return Outcome(self.table.seats, "solved")
        for seat in self._racing():
            self._ask(seat)
        while True:
            await self.table.checkpoint(partial(save, self.state))
            match move := await self.table.next_input():
                case Answered(seat, timed_out=True):
                    # A stand-in bot found no move. The default would undo the player's work.
                    self._ask(seat)
                case Answered(seat, option):
                    self._apply(seat, option)
                    if plays[seat].board.won:
                        return self._solved_by(seat)
                    self._ask(seat)
                case Conceded():
                    if not self.state.race:
                        return Outcome((), "conceded", log.given_up(plays[0].board.home))
                    if len(self._racing()) == 1:
                        return Outcome(self._racing(), "conceded")
                case TimeUp():
                    return self._most_cards_home()
                case _:
                    assert_never(move)

    def stop_clock(self) -> None:
        self.state.clock = views.Clock(self.state.clock.read(self.table.now))

    def _ask(self, seat: Seat) -> None:
        state = self.state
        prompt = prompts.RESUME if state.paused else prompts.move(state.plays[seat], state.race)
        # A solo game has no timer, so no setting of the table can give it a deadline.
        self.table.open(seat, prompt, on_timer=True)

    def _apply(self, seat: Seat, option: str) -> None:
        state, play = self.state, self.state.plays[seat]
        match option:
            case "undo":
                play.undo(self.table.options.autoplay)
                self._tell(seat, views.Undone(seat), log.UNDONE)
            case "restart":
                play.restart()
                if not state.race:
                    state.clock = views.Clock(0, self.table.now)
                self._tell(seat, views.Restarted(seat), log.RESTARTED)
            case "pause":
                state.paused = True
                self.stop_clock()
                self._tell(seat, views.Paused(), log.PAUSED)
            case "resume":
                state.paused = False
                state.clock = views.Clock(state.clock.ms, self.table.now)
                self._tell(seat, views.Resumed(), log.RESUMED)
            case _:
                played = play.move(Move.from_id(option), self.table.options.autoplay)
                self._tell(seat, views.Moved(seat, played), log.moved(played))
                if play.stuck:
                    self._tell(seat, views.Stuck(seat), log.STUCK)

    def _tell(self, seat: Seat, event: object, label: Label) -> None:
        self.table.emit(event, to=seat if self.state.race else EVERYONE, label=label)

    def concede(self, seat: Seat) -> None:
        self.state.plays[seat].conceded = True
        self.table.withdraw(seat)

    def _racing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.table.seats if not self.state.plays[seat].conceded)

    def _solved_by(self, seat: Seat) -> Outcome:
        self.stop_clock()
        name, moves = self.table.names[seat], self.state.plays[seat].moves
        return Outcome((seat,), "solved", log.solved(name, moves, self.state.clock.ms))

    def _most_cards_home(self) -> Outcome:
        homes = {seat: self.state.plays[seat].board.home for seat in self._racing()}
        most = max(homes.values())
        winners = tuple(seat for seat, home in homes.items() if home == most)
        names = [self.table.names[seat] for seat in winners]
        return Outcome(winners, "time_up", log.time_up(names, most))
