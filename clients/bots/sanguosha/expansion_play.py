"""Plans for the cards and skills of Battle, Wind and Fire in the Play phase."""

from collections.abc import Mapping

from clients.bots.sanguosha.board import FOE, FRIEND, Board, seats
from clients.bots.sanguosha.plans import Plan, Planner, aimed, slash, when
from protocol.ids import Seat
from protocol.messages.prompts import Option

_LIKELY_TO_WIN = 10
"""A rank that usually wins when cards are compared."""


def recast(board: Board, option: Option) -> Plan:
    """Before most else, since the new card may be of use. An Iron Chain that helps goes first."""
    return when(board.cost(board.spent(option)) < 4, 74, board, option)


def _analeptic(board: Board, option: Option) -> Plan:
    """Just before a Slash, unless it is needed to stay alive."""
    slashes = (each for each in board.prompt.options if board.family(each.as_) == "slash")
    plans = (slash(board, each) for each in slashes if not each.skill)
    targets = [int(seat) for plan in plans if plan for seat in plan[1].picks("target")]
    is_felt = any(not board.has(seat, "silver_lion") for seat in targets)
    return when(is_felt and (board.hp(board.me) > 1 or board.excess > 1), 44, board, option)


def _fire_attack(board: Board, option: Option) -> Plan:
    spare = [card for card in board.hand if card not in board.spent(option)]
    suits = {board.suit(card) for card in spare if board.worth(card) < 7}
    if len(suits) < (1 if board.excess > 0 and not option.skill else 2 + bool(option.skill)):
        return None
    return aimed(board, option, 52, lambda seat: board.harm_by("fire", seat))


def _iron_chain(board: Board, option: Option) -> Plan:
    """Chain foes and free friends. One link alone is worth less than a new card."""

    def gain(seat: Seat) -> float:
        attitude = board.attitude_to(seat)
        return attitude if board.has(seat, "chained") else -attitude

    plan = aimed(board, option, 76, gain)
    return plan if plan and len(plan[1].picks("target")) > 1 else None


def _supply_shortage(board: Board, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        return -board.attitude_to(seat) * (1 + 1 / (1 + int(board.seat(seat)["hand"])))

    return aimed(board, option, 45, gain)


def _huangtian(board: Board, option: Option) -> Plan:
    (gift,) = board.spent(option)
    can_spare = board.worth(gift) < 5 or board.hp(board.me) > 2 or board.excess > 0
    return when(can_spare and board.attitude_to(board.lord) > FRIEND, 18, board, option)


def _qiangxi(board: Board, option: Option) -> Plan:
    spent, hp = board.spent(option), board.hp(board.me)
    is_cheap = spent[0] in board.hand if spent else hp > 2

    def gain(seat: Seat) -> float:
        is_worth_it = is_cheap or (board.hp(seat) == 1 and (bool(spent) or hp > 1))
        return board.harm(seat) if is_worth_it else 0

    # A spare weapon is better thrown than worn. All else waits to see what the Slash does.
    return aimed(board, option, 84 if spent and board.worth(spent[0]) < 2 else 36, gain, 0.5)


def _best_rank(board: Board, *kept: str) -> int:
    spare = (card for card in board.hand if board.family(board.kind(card)) not in kept)
    return max(map(board.rank, spare), default=0)


def _quhu(board: Board, option: Option) -> Plan:
    def gain(tiger: Seat) -> float:
        prey = max(map(board.harm, board.within_range_of(tiger)), default=0)
        return prey - board.attitude_to(tiger) / 2 if prey > 0 else 0

    # If he loses, Jieming makes up for it, so long as he can bear the damage.
    dares = _best_rank(board, "peach") >= _LIKELY_TO_WIN + 3 * (board.hp(board.me) == 1)
    return aimed(board, option, 58, gain, 0.5) if dares else None


def _tianyi(board: Board, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        return (0.3 - board.attitude_to(seat)) / int(board.seat(seat)["hand"])

    slashes = board.holding("slash")
    if slashes and _best_rank(board, "peach", *["slash"] * (slashes == 1)) >= _LIKELY_TO_WIN:
        return aimed(board, option, 62, gain, 0)
    # With no Slash to lose, a spare card can still cost a foe one of his.
    has_foe = any(board.attitude_to(seat) < FOE for seat in seats(option))
    return aimed(board, option, 12, gain, 0) if board.excess > 0 and has_foe else None


def claim_bonus(board: Board, option: Option) -> float | None:
    """How a face-down card changes a plan's priority. None if the bluff is not worth its card."""
    (card,) = board.spent(option)
    if board.kind(card) == option.as_:
        return 0.5
    is_cheap = board.worth(card) < (6.5 if board.excess > 0 else 4.5)
    return -3 if is_cheap and not board.holding(option.as_ or "") else None


def is_claim(board: Board, option: Option) -> bool:
    return board.expansion(option.skill) == "guhuo"


PLANNERS: Mapping[str, Planner] = {
    "analeptic": _analeptic,
    "fire_attack": _fire_attack,
    "iron_chain": _iron_chain,
    "supply_shortage": _supply_shortage,
    "huangtian": _huangtian,
    "qiangxi": _qiangxi,
    "quhu": _quhu,
    "tianyi": _tianyi,
}
