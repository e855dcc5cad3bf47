"""The questions that a player is asked."""

from actors.games.freecell.log import PAUSED, STUCK, describe_move
from actors.games.freecell.state import Play
from protocol.games.freecell.board import Board, Move
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

RACE = "race"
"""The kind of a racer's prompt and of the race's timer, so one name sets both deadlines."""

_YOUR_MOVE = Label("Your move", "请走牌")
_UNDO = Option("undo", Label("Undo", "撤销"))
_RESTART = Option("restart", Label("Restart", "重来"))
_PAUSE = Option("pause", Label("Pause", "暂停"))

RESUME = Prompt(
    "paused", PAUSED, (Option("resume", Label("Resume", "继续")),), "resume", seconds=None
)


def move(play: Play, race: bool) -> Prompt:
    board = play.board
    moves = [_option(board, each) for each in board.legal_moves()]
    others = [*([] if race else [_PAUSE]), *([_UNDO] if play.moves else []), _RESTART]
    label = _YOUR_MOVE if moves else STUCK
    # The default is the least drastic of the others, for a client that takes it on a key press.
    return Prompt(RACE if race else "move", label, (*moves, *others), others[0].id, seconds=None)


def _option(board: Board, move: Move) -> Option:
    cards = board.moved_by(move)
    return Option(move.id, describe_move(cards, move.target), cards=cards)
