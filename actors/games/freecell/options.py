"""How a FreeCell table is set up, and which board that gives it."""

from typing import Annotated

from attrs import evolve, frozen

from actors.runtime.randomness import Dice
from protocol.codec.marks import About, Limit
from protocol.encoding import decode_text
from protocol.errors import Invalid
from protocol.games.freecell.board import Board
from protocol.games.freecell.deals import LAST_DEAL, SURVEYED, UNSOLVABLE, numbered_deal
from protocol.games.freecell.notation import write_board
from protocol.games.freecell.pasted import MAX_CHARACTERS, read_board
from protocol.games.freecell.views import BoardView, CheckedBoard
from protocol.text import Label

_DEAL = About(
    Label("Deal number", "牌局编号"),
    Label(
        "Microsoft's numbering. Leave it empty for a random deal that can be won.",
        "与微软的编号一致。留空则随机发一局有解的牌。",
    ),
)
_BOARD = About(
    Label("Pasted board", "粘贴牌局"),
    Label(
        "In place of a deal: a column a line, or rows as on the screen.",
        "代替编号：每行一列，或照屏幕上的样子逐行写。",
    ),
)
_AUTOPLAY = About(
    Label("Auto-play", "自动回收"),
    Label("Cards that are no longer needed go home by themselves.", "不再有用的牌自动进入回收区。"),
)
_MINUTES = About(Label("Minutes for a race", "竞速限时（分钟）"))


@frozen
class Options:
    deal: Annotated[int | None, Limit(1, LAST_DEAL), _DEAL] = None
    board: Annotated[str | None, Limit(max=MAX_CHARACTERS), _BOARD] = None
    autoplay: Annotated[bool, _AUTOPLAY] = True
    minutes: Annotated[int, Limit(1, 180), _MINUTES] = 15

    def dealt(self) -> Board:
        """Once prepared, options have either a deal or a board."""
        return numbered_deal(self.deal) if self.deal else read_board(self.board or "")


def prepare(options: Options, dice: Dice) -> Options:
    if not (options.board or "").strip():
        return evolve(options, deal=options.deal or _winnable_deal(dice), board=None)
    if options.deal:
        raise Invalid("give a deal or a board, not both.", "编号和牌局只能给一个。", "options")
    try:
        return evolve(options, board=write_board(_playable(options.board or "")))
    except Invalid as fault:
        raise Invalid(fault.cause.en, fault.cause.zh, "options.board") from None


def check_board(body: bytes) -> CheckedBoard:
    """Lets a page show a pasted board, or what is wrong with it, before there is a table."""
    board = _playable(decode_text(body))
    return CheckedBoard(BoardView.of(board), write_board(board))


def _playable(text: str) -> Board:
    board = read_board(text)
    if board.won:
        raise Invalid("Every card is home already.", "所有的牌都已回收。")
    return board


def _winnable_deal(dice: Dice) -> int:
    while (number := dice.below(SURVEYED) + 1) in UNSOLVABLE:
        pass
    return number
