"""What the bot makes of one option of the Play phase: a priority, and the answer to give."""

from collections.abc import Callable
from typing import TypeAlias

from clients.bots.sanguosha.board import Board, pick, seats
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Option

Plan: TypeAlias = tuple[float, Answer] | None
Planner: TypeAlias = Callable[[Board, Option], Plan]


def aimed(
    board: Board, option: Option, priority: float, gain: Callable[[Seat], float], least: float = 0.2
) -> Plan:
    """Aim an option at the seats where it gains the most, if it gains enough."""
    form = pick(option, "target")
    gains = {seat: gain(seat) for seat in seats(option)}
    chosen = sorted((s for s in gains if gains[s] > least), key=lambda seat: -gains[seat])
    if form is None or len(chosen) < max(1, form.min):
        return None
    return priority + gains[chosen[0]] / 10, board.answer(option, target=chosen[: form.max])


def when(wanted: bool, priority: float, board: Board, option: Option) -> Plan:
    return (priority, board.answer(option)) if wanted else None


def slash(board: Board, option: Option) -> Plan:
    spent, me = board.spent(option), board.me
    is_black = bool(spent) and not any(map(board.is_red, spent))
    pierces = board.has(me, "qinggang_sword")
    nature = board.catalog["kinds"][option.as_].get("nature")

    def gain(seat: Seat) -> float:
        if is_black and not pierces and board.has(seat, "renwang_shield"):
            return 0
        if board.hp(me) == 1 and board.hp(seat) > 1 and board.has(seat, "ganglie"):
            return 0
        harm = board.harm_by(nature, seat)
        if not nature and not pierces and board.has(seat, "vine_armor"):
            harm = board.harm_by("fire", seat) if board.has(me, "vermilion_fan") else 0
        held = int(board.seat(seat)["hand"])
        if held > 1 and board.has(seat, "leiji") and board.hp(me) <= 2:
            return 0
        return harm * (0.6 + 0.4 / (1 + held)) * (0.6 if board.has_trigrams(seat) else 1)

    plan = aimed(board, option, 40, gain, 0.1)
    # Keji keeps a whole hand, which is worth more than one Slash.
    hoards = board.has(me, "keji") and board.excess > 1 and not board.has(me, "crossbow")
    return None if plan and hoards and not is_lethal(board, option, plan[1]) else plan


def is_lethal(board: Board, option: Option, answer: Answer) -> bool:
    is_slash = board.family(option.as_) == "slash"
    return is_slash and any(board.hp(int(seat)) == 1 for seat in answer.picks("target"))
