"""FreeCell at a table. A solo game is a race of one, with a pause and without a time limit."""

from collections.abc import Callable
from typing import assert_never

from actors.games.freecell import words
from actors.games.freecell.options import Options, check_board, prepare
from actors.games.freecell.player import Player, take_turn
from actors.runtime.randomness import Dice
from actors.table.model.audience import EVERYONE
from actors.table.rules.game import Game
from actors.table.rules.moves import Answered, Conceded, TimeUp
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from protocol.games.freecell import views
from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import write_board
from protocol.ids import Seat
from protocol.text import Label


async def rules(table: Table[Options]) -> Outcome:
    game = _FreeCell(table)
    outcome = await game.play()
    game.stop_clock()
    return outcome


class _FreeCell:
    def __init__(self, table: Table[Options]) -> None:
        self.table = table
        self.race = len(table.seats) > 1
        self.clock = views.Clock(0, table.now)
        self.paused = False
        start = self._deal()
        self.players = [Player(start) for _ in table.seats]
        table.show(self._public, self._private)
        table.on_concede(self._concede)
        if self.race:
            table.secrets(self._vary)
            table.start_timer(words.RACE, table.deadline(words.RACE, table.options.minutes * 60))

    async def play(self) -> Outcome:
        if self.players[0].board.won:
            return Outcome(self.table.seats, "solved")
        for seat in self.table.seats:
            self._ask(seat)
        while True:
            match move := await self.table.next_input():
                case Answered(seat, timed_out=True):
                    # A bot had no answer. The default would undo the work of whoever sat here.
                    self._ask(seat)
                case Answered(seat, option):
                    self._obey(seat, option)
                    if self.players[seat].board.won:
                        return self._solved_by(seat)
                    self._ask(seat)
                case Conceded():
                    if not self.race:
                        return Outcome((), "conceded", words.given_up(self.players[0].board.home))
                    if len(self._racing()) == 1:
                        return Outcome(self._racing(), "conceded")
                case TimeUp():
                    return self._most_cards_home()
                case _:
                    assert_never(move)

    def stop_clock(self) -> None:
        self.clock = views.Clock(self.clock.read(self.table.now))

    def _deal(self) -> Board:
        options = self.table.options
        board = options.dealt()
        opening = take_turn(board, None, options.autoplay)
        dealt = views.Dealt(views.BoardView.of(board), write_board(board), opening.played)
        self.table.emit(dealt, to=EVERYONE, label=words.dealt(options.deal, opening.played))
        return opening.board

    def _ask(self, seat: Seat) -> None:
        player = self.players[seat]
        prompt = words.RESUME_PROMPT if self.paused else words.move_prompt(player, race=self.race)
        # A solo game has no timer, so no setting of the table can give it a deadline.
        self.table.open(seat, prompt, on_timer=True)

    def _obey(self, seat: Seat, option: str) -> None:
        player = self.players[seat]
        match option:
            case "undo":
                player.line.pop()
                self._tell(seat, views.Undone(seat), words.UNDONE)
            case "restart":
                del player.line[1:]
                if not self.race:
                    self.clock = views.Clock(0, self.table.now)
                self._tell(seat, views.Restarted(seat), words.RESTARTED)
            case "pause":
                self.paused = True
                self.stop_clock()
                self._tell(seat, views.Paused(), words.PAUSED)
            case "resume":
                self.paused = False
                self.clock = views.Clock(self.clock.ms, self.table.now)
                self._tell(seat, views.Resumed(), words.RESUMED)
            case _:
                turn = take_turn(player.board, Move.from_id(option), self.table.options.autoplay)
                player.line.append(turn.board)
                self._tell(seat, views.Moved(seat, turn.played), words.moved(turn.played))
                if player.stuck:
                    self._tell(seat, views.Stuck(seat), words.STUCK)

    def _tell(self, seat: Seat, event: object, label: Label) -> None:
        self.table.emit(event, to=seat if self.race else EVERYONE, label=label)

    def _concede(self, seat: Seat) -> None:
        self.players[seat].conceded = True
        self.table.withdraw(seat)

    def _racing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.table.seats if not self.players[seat].conceded)

    def _solved_by(self, seat: Seat) -> Outcome:
        self.stop_clock()
        label = words.solved(self.table.names[seat], self.players[seat].moves, self.clock.ms)
        return Outcome((seat,), "solved", label)

    def _most_cards_home(self) -> Outcome:
        homes = {seat: self.players[seat].board.home for seat in self._racing()}
        most = max(homes.values())
        winners = tuple(seat for seat, home in homes.items() if home == most)
        names = [self.table.names[seat] for seat in winners]
        return Outcome(winners, "time_up", words.time_up(names, most))

    def _public(self) -> views.FreeCellView:
        return views.FreeCellView(
            race=self.race,
            autoplay=self.table.options.autoplay,
            clock=self.clock,
            progress={
                str(seat): views.Progress(player.board.home, player.conceded or None)
                for seat, player in enumerate(self.players)
            },
            deal=self.table.options.deal,
            paused=self.paused or None,
            play=None if self.race else self.players[0].view(hidden=self.paused),
        )

    def _private(self, seat: Seat) -> views.RacerView:
        return views.RacerView(self.players[seat].view() if self.race else None)

    def _vary(self, viewer: Seat | None, _: Dice) -> Callable[[], bool]:
        """Give the others different cards, on which the same answers make the same progress."""
        for seat, player in enumerate(self.players):
            if seat != viewer:
                player.line = [_suits_exchanged(board) for board in player.line]
        return lambda: True


def _suits_exchanged(board: Board) -> Board:
    """Clubs for spades, and diamonds for hearts."""
    twins = str.maketrans("CDHS", "SHDC")
    return Board(
        tuple(tuple(card.translate(twins) for card in column) for column in board.columns),
        tuple(card and card.translate(twins) for card in board.cells),
        board.foundations[::-1],
    )


FREECELL = Game(
    id="freecell",
    name=Label("FreeCell", "空当接龙"),
    summary=Label(
        "Patience with every card face up. Play alone, or race on the same deal.",
        "所有牌都明摆着的接龙。可以独自玩，也可以同局竞速。",
    ),
    seats=range(1, 9),
    rules=rules,
    how_to_play=words.HOW_TO_PLAY,
    options=Options,
    prepare=prepare,
    bot_seconds=2.0,
    public_view=views.FreeCellView,
    private_view=views.RacerView,
    events=(
        *(views.Dealt, views.Moved, views.Undone, views.Restarted),
        *(views.Stuck, views.Paused, views.Resumed),
    ),
    traits=lambda view: {"mode": ["race" if view.public["race"] else "solo"]},
    tools={"board": check_board},
)
