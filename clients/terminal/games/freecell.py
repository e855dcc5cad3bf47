"""FreeCell in the terminal: the board, and moves in standard notation."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.game_view import GameView
from clients.terminal.ui.text import player_name
from protocol.codec.json import structure
from protocol.errors import Invalid
from protocol.games.freecell.board import CELLS, COLUMNS, FOUNDATION, Board, Move
from protocol.games.freecell.cards import RANKS, SUITS, SYMBOLS, Card, face, is_red
from protocol.games.freecell.fc_solve import move_words
from protocol.games.freecell.history import History, play_in
from protocol.games.freecell.notation import SIGNS, read_move, write_move
from protocol.games.freecell.solutions import left_to_the_player, read_moves
from protocol.games.freecell.views import Clock, FreeCellView, PlayView
from protocol.messages.prompts import Answer, Prompt
from protocol.text import Label, Language, fold
from protocol.view import View

_SHORT = {"u": ("undo",), "p": ("pause", "resume")}
_NOT_NOW = {
    "undo": Label("There is nothing to undo.", "没有可撤销的步骤。"),
    "pause": Label("A race cannot be paused.", "竞速不能暂停。"),
    "resume": Label("The game is not paused.", "游戏没有暂停。"),
}
_BAR = 13


def draw(view: View, language: Language) -> RenderableType:
    public, play = structure(view.public, FreeCellView), play_in(view.public, view.private)
    side = [
        _heading(public, play, language),
        *(_racers(view, public, language) if public.race else ()),
    ]
    if play is None or play.board is None:
        return Group(*side)
    both = Table.grid(padding=(0, 2))
    both.add_column(no_wrap=True, width=len(COLUMNS) * 5)
    both.add_column(no_wrap=True, max_width=37, overflow="ellipsis")
    both.add_row(_board(play.board.board()), Group(*side))
    return both


def _heading(public: FreeCellView, play: PlayView | None, language: Language) -> Text:
    parts = [Label(f"Deal {public.deal}", f"第 {public.deal} 局")] if public.deal else []
    if play:
        parts.append(Label(f"Moves {play.moves}", f"{play.moves} 步"))
    if public.paused:
        parts.append(Label("Paused", "已暂停"))
    return Text(" · ".join(part.read(language) for part in parts), "bold")


def _racers(view: View, public: FreeCellView, language: Language) -> list[Text]:
    rows = []
    for seat, progress in sorted(public.progress.items()):
        done = progress.home * _BAR // 52
        bar = ("━" * done, "green"), ("─" * (_BAR - done), "dim")
        name = player_name(view, int(seat), language, bots=False)
        rows.append(Text.assemble(*bar, f" {progress.home:2} ", name))
    return rows


def _board(board: Board) -> Text:
    cells = [_card(card) if card else _space("") for card in board.cells]
    homes = [
        _card(RANKS[rank - 1] + suit) if rank else _space(SYMBOLS[suit])
        for suit, rank in zip(SUITS, board.foundations, strict=True)
    ]
    rows = [
        [_sign(place) for place in (*CELLS, *[FOUNDATION] * 4)],
        [*cells, *homes],
        [],
        [_sign(place) for place in COLUMNS],
        *(
            [_card(card) if card else Text("    ") for card in row]
            for row in zip_longest(*board.columns)
        ),
    ]
    return Text("\n").join(Text(" ").join(row) for row in rows)


def _card(card: Card) -> Text:
    # On white, so that black suits are black whatever the terminal's own colours.
    return Text(f"{face(card):>3} ", f"{'red3' if is_red(card) else 'grey0'} on grey93")


def _space(symbol: str) -> Text:
    return Text(f"[{symbol:>2}]", "dim")


def _sign(place: str) -> Text:
    return Text(f"{SIGNS[place]:>3} ", "bold cyan")


def read(line: str, view: View, prompt: Prompt) -> list[Answer]:
    word = fold(line.strip())
    meant = _SHORT.get(word, (word,))
    for option in meant:
        if prompt.option(option):
            return [Answer(option)]
    board = _board_in(view)
    if board is None:
        raise Invalid("The game is paused. Type p to go on.", "游戏已暂停，输入 p 继续。")
    if reason := _NOT_NOW.get(meant[0]):
        raise Invalid(reason.en, reason.zh)
    typed = move_words(line)
    moves = _line_of_moves(typed, board, view) if typed[1:] else [read_move(board, word)]
    return [Answer(move.id) for move in moves]


def _line_of_moves(typed: Sequence[str], board: Board, view: View) -> Iterable[Move]:
    """All of them or, if one is illegal, none."""
    autoplay, history = view.public["autoplay"], History.of(view.events)
    starts = [board]
    if autoplay and history and history.dealt.autoplayed() == board:
        # A whole solution may begin with the moves that auto-play has made already.
        starts.append(history.dealt)
    start, reading = max(
        ((start, read_moves(start, typed, autoplay=autoplay)) for start in starts),
        key=lambda each: each[1].words_read,
    )
    if reading.fault:
        raise reading.fault
    return left_to_the_player(start, reading.moves) if autoplay else reading.moves


def write(answer: Answer, view: View) -> str | None:
    board = _board_in(view)
    is_move = "-" in answer.option
    return write_move(board, Move.from_id(answer.option)) if board and is_move else None


def export(view: View) -> str | None:
    history = History.of(view.events)
    return history.export() if history else None


def elapsed(view: View, now: int) -> int | None:
    clock = view.public.get("clock")
    return structure(clock, Clock).read(now) if clock else None


def _board_in(view: View) -> Board | None:
    play = play_in(view.public, view.private)
    return play.board.board() if play and play.board else None


GAME_VIEW = GameView(
    draw=draw,
    read=read,
    write=write,
    export=export,
    elapsed=elapsed,
    help=Label(
        "From and to: 5a, b2, 5h; a run to an empty column: 26v4.\n"
        "u undo · p pause · restart · /hint · /export · /help",
        "起点加终点：5a、b2、5h；一串牌移到空列：26v4。\n"
        "u 撤销 · p 暂停 · restart 重来 · /hint · /export · /help",
    ),
)
