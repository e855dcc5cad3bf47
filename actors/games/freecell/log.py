"""The lines of FreeCell's log."""

from collections.abc import Sequence

from protocol.games.freecell.board import CELLS, FOUNDATION, Move
from protocol.games.freecell.cards import Card, face
from protocol.games.freecell.notation import SIGNS
from protocol.games.freecell.views import Played
from protocol.text import Label

STUCK = Label("No move is left. Undo, or restart.", "已无牌可走。请撤销或重来。")
PAUSED = Label("The game is paused.", "游戏已暂停。")
RESUMED = Label("The game goes on.", "游戏继续。")
UNDONE = Label("The move is taken back.", "撤销了一步。")
RESTARTED = Label("Back to the start.", "从头再来。")


def dealt(number: int | None, auto: Sequence[Played]) -> Label:
    if number:
        return _and_home(f"Deal {number}.", f"第 {number} 局。", auto)
    return _and_home("A pasted board.", "自选牌局。", auto)


def moved(played: Sequence[Played]) -> Label:
    own, *auto = played
    move = describe_move(own.cards, Move.from_id(own.move).target)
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


def describe_move(cards: Sequence[Card], target: str) -> Label:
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
