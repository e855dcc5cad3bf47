"""FreeCell's prompts, and the lines of its log."""

from collections.abc import Sequence

from actors.games.freecell.player import Player
from protocol.games.freecell.board import CELLS, FOUNDATION, Board, Move
from protocol.games.freecell.cards import Card, face
from protocol.games.freecell.notation import SIGNS
from protocol.games.freecell.views import Played
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

RACE = "race"
"""The kind of a racer's prompt and of the race's timer, so one name sets both deadlines."""

HOW_TO_PLAY = Label(
    "Move all 52 cards home, to the four foundations, each suit from ace to king.\n\n"
    "The top card of a column, or the card in a cell, may go to an empty cell, an empty column, "
    "its foundation, or onto a card one rank higher and of the other colour. A card that is home "
    "stays there.\n\n"
    "A run that descends in alternating colours moves as one, if there is room: one card more "
    "than there are empty cells, doubled for each empty column other than the one it goes to.\n\n"
    "Undo and restart as often as you like. Alone, you may also pause. In a race, everyone has "
    "the same deal and the first to finish wins; when time is up, most cards home wins.",
    "把 52 张牌全部移入四个回收区，每种花色从 A 排到 K。\n\n"
    "每列最上面的牌或空当里的牌，可以移到空的空当、空列、回收区，或者放在点数大一且颜色不同的牌上。"
    "回收的牌不能取回。\n\n"
    "红黑相间、依次递减的一串牌可以一起移动，张数上限是空的空当数加一；除目标列外，每有一个空列，"
    "上限翻倍。\n\n"
    "撤销和重来不限次数，单人游戏还可以暂停。竞速时大家的牌局相同，先完成者获胜；"
    "时间到则回收最多者获胜。",
)

STUCK = Label("No move is left. Undo, or restart.", "已无牌可走。请撤销或重来。")
PAUSED = Label("The game is paused.", "游戏已暂停。")
RESUMED = Label("The game goes on.", "游戏继续。")
UNDONE = Label("The move is taken back.", "撤销了一步。")
RESTARTED = Label("Back to the start.", "从头再来。")

_YOUR_MOVE = Label("Your move", "请走牌")
_UNDO = Option("undo", Label("Undo", "撤销"))
_RESTART = Option("restart", Label("Restart", "重来"))
_PAUSE = Option("pause", Label("Pause", "暂停"))

RESUME_PROMPT = Prompt(
    "paused", PAUSED, (Option("resume", Label("Resume", "继续")),), "resume", seconds=None
)


def move_prompt(player: Player, *, race: bool) -> Prompt:
    board = player.board
    moves = [_option(board, move) for move in board.legal_moves()]
    others = [*([] if race else [_PAUSE]), *([_UNDO] if player.moves else []), _RESTART]
    label = _YOUR_MOVE if moves else STUCK
    # The default is the least drastic of the others, for a client that takes it on a key press.
    return Prompt(RACE if race else "move", label, (*moves, *others), others[0].id, seconds=None)


def dealt(number: int | None, auto: Sequence[Played]) -> Label:
    en, zh = (
        (f"Deal {number}.", f"第 {number} 局。") if number else ("A pasted board.", "自选牌局。")
    )
    return _and_home(en, zh, auto)


def moved(played: Sequence[Played]) -> Label:
    own, *auto = played
    move = _describe(own.cards, Move.from_id(own.move).target)
    return _and_home(f"{own.notation}: {move.en}.", f"{own.notation}：{move.zh}。", auto)


def solved(name: str, moves: int, ms: int) -> Label:
    time = f"{ms // 60_000}:{ms // 1000 % 60:02}"
    return Label(
        f"{name} won in {moves} {'move' if moves == 1 else 'moves'} and {time}.",
        f"{name} 获胜，共 {moves} 步，用时 {time}。",
    )


def time_up(names: Sequence[str], home: int) -> Label:
    return Label(
        f"Time is up. {', '.join(names)} won, with {home} of 52 home.",
        f"时间到。{'、'.join(names)} 获胜，回收了 {home} 张牌。",
    )


def given_up(home: int) -> Label:
    return Label(f"Given up, with {home} of 52 home.", f"已认输，回收了 {home} 张牌。")


def _option(board: Board, move: Move) -> Option:
    cards = board.moved_by(move)
    return Option(move.id, _describe(cards, move.target), cards=cards)


def _describe(cards: Sequence[Card], target: str) -> Label:
    what = face(cards[0]) if len(cards) == 1 else f"{face(cards[0])}–{face(cards[-1])}"
    if target == FOUNDATION:
        return Label(f"{what} home", f"回收 {what}")
    sign = SIGNS[target]
    if target in CELLS:
        return Label(f"{what} to cell {sign}", f"{what} 移到空当 {sign}")
    return Label(f"{what} to column {sign}", f"{what} 移到第 {sign} 列")


def _and_home(en: str, zh: str, auto: Sequence[Played]) -> Label:
    if not auto:
        return Label(en, zh)
    cards = " ".join(face(each.cards[0]) for each in auto)
    return Label(f"{en} Auto-played: {cards}.", f"{zh}自动回收：{cards}。")
