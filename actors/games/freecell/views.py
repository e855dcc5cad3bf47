"""What each viewer sees. A solo game is public, and in a race each board is private."""

from actors.games.freecell.options import Options
from actors.games.freecell.state import Play, State
from protocol.games.freecell.views import BoardView, FreeCellView, PlayView, Progress, RacerView
from protocol.ids import Seat


def public_view(state: State, options: Options) -> FreeCellView:
    return FreeCellView(
        race=state.race,
        autoplay=options.autoplay,
        clock=state.clock,
        progress={
            str(seat): Progress(play.board.home, play.conceded or None)
            for seat, play in enumerate(state.plays)
        },
        deal=options.deal,
        paused=state.paused or None,
        play=None if state.race else _play_view(state.plays[0], hidden=state.paused),
    )


def private_view(state: State, seat: Seat) -> RacerView:
    return RacerView(_play_view(state.plays[seat]) if state.race else None)


def _play_view(play: Play, *, hidden: bool = False) -> PlayView:
    return PlayView(play.moves, None if hidden else BoardView.of(play.board), play.stuck or None)
