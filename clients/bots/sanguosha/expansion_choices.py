"""The questions that the cards and skills of Battle, Wind and Fire put to a player."""

from collections import Counter
from collections.abc import Callable, Mapping

from clients.bots.sanguosha.board import FOE, FRIEND, Board, pick, seats
from clients.bots.sanguosha.choices import NO, retrial, take_from
from clients.bots.sanguosha.plans import aimed
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Option

Chooser = Callable[[Board, Option, Json], Answer]
"""Answers a prompt, given its first option and its `about`."""


def _if(wanted: bool, board: Board, way: Option) -> Answer:
    return board.answer(way) if wanted else NO


def _at_best(board: Board, way: Option, gain: Callable[[Seat], float], least: float) -> Answer:
    plan = aimed(board, way, 0, gain, least)
    return plan[1] if plan else NO


def _shensu(board: Board, way: Option, _: Json) -> Answer:
    def gain(seat: Seat) -> float:
        is_safe = board.has(seat, "vine_armor") and not board.has(board.me, "vermilion_fan")
        is_open = board.hp(seat) == 1 and board.seat(seat)["hand"] <= 1
        return 0 if is_safe or not (is_cheap or is_open) else board.harm(seat)

    if spent := board.spent(way):
        # The Play phase is no loss to one who has nothing to do in it.
        useful = [card for card in board.hand if card not in spent and board.kind(card) != "dodge"]
        is_cheap = not useful and board.excess <= 0 and board.cost(spent) <= 4
    else:
        is_cheap = "judgement" in board.seat(board.me)
    return _at_best(board, way, gain, 0.1)


def _tianxiang(board: Board, way: Option, about: Json) -> Answer:
    amount = int(about["amount"])

    def gain(seat: Seat) -> float:
        drawn = 0 if board.hp(seat) <= amount else board.wounds(seat) + amount
        return (
            amount * (board.harm(seat) - board.harm(board.me)) + board.attitude_to(seat) * drawn / 2
        )

    return _at_best(board, way, gain, board.cost(board.spent(way)) / 4)


def _fenji(board: Board, way: Option, about: Json) -> Answer:
    hp, scars = board.hp(board.me), board.pile(board.me, "scars")
    can_bear = hp > 2 or (board.has(board.me, "buqu") and scars + 2 - hp < 2)
    return _if(can_bear and board.attitude_to(about["seat"]) > 2 * FRIEND, board, way)


def _leiji(board: Board, way: Option, _: Json) -> Answer:
    def gain(seat: Seat) -> float:
        return 0 if board.has(seat, "hongyan") else board.harm_by("thunder", seat)

    return _at_best(board, way, gain, 0.1)


def _jieming(board: Board, way: Option, _: Json) -> Answer:
    def gain(seat: Seat) -> float:
        them = board.seat(seat)
        return board.attitude_to(seat) * max(0, min(5, int(them["max_hp"])) - int(them["hand"]))

    return _at_best(board, way, gain, 0.1)


def _vermilion_fan(board: Board, way: Option, _: Json) -> Answer:
    targets = board.last_targets()
    more = sum(board.harm_by("fire", seat) - board.harm(seat) for seat in targets)
    return _if(more >= 0, board, way)


def _mengjin(board: Board, way: Option, about: Json) -> Answer:
    target = about["target"]
    return take_from(board, way, target) if board.attitude_to(target) < FRIEND else NO


def _burn(board: Board, way: Option, about: Json) -> Answer:
    target = about["target"]
    price = 10 if board.hp(target) == 1 else 7
    is_worth_it = board.harm_by("fire", target) > 0 and board.cost(board.spent(way)) < price
    return board.answer(way) if is_worth_it else Answer("spare")


def _show(board: Board, way: Option, _: Json) -> Answer:
    """The suit that the attacker is least likely to give up: the red ones heal and dodge."""
    order = ("heart", "diamond", "spade", "club")
    shown = min(board.hand, key=lambda card: order.index(board.suit(card)))
    return board.answer(way, **{way.inputs[0].name: [shown]})


def _compare(board: Board, way: Option, about: Json) -> Answer:
    if "contest" not in about:
        return board.answer(way, victim=[max(seats(way, "victim"), key=board.harm)])
    starter = about["contest"][0]
    sign = -1 if starter != board.me and board.attitude_to(starter) > FRIEND else 1
    # A card is worth more to the one who only defends, since he gains nothing by winning.
    thrift = 0.4 if starter == board.me else 1.5
    form = pick(way, "cards")
    cards = [item.id for item in form.items] if form else []
    best = max(cards, key=lambda card: sign * board.rank(card) - thrift * board.worth(card))
    return board.answer(way, cards=[best])


def _challenge(board: Board, way: Option, about: Json) -> Answer:
    """Doubt a foe about as often as he is unlikely to hold such a card."""
    dealt = Counter(card["kind"] for card in board.catalog["cards"].values())
    held = int(board.seat(about["seat"])["hand"]) + 1
    is_false = (1 - dealt[about["kind"]] / dealt.total()) ** held
    # Chanyuan costs most to one who is near 1 HP.
    daring = 0.9 if board.hp(board.me) > 2 else 0.6
    doubts = board.attitude_to(about["seat"]) < FOE and board.random.random() < is_false * daring
    return _if(doubts, board, way)


CHOOSERS: Mapping[tuple[str, str], Chooser] = {
    ("trigger", "shensu"): _shensu,
    ("trigger", "jushou"): lambda board, way, _: _if(len(board.hand) <= 1, board, way),
    ("trigger", "liegong"): lambda board, way, about: _if(
        board.harm(about["target"]) > 0, board, way
    ),
    ("trigger", "tianxiang"): _tianxiang,
    ("trigger", "fenji"): _fenji,
    ("trigger", "leiji"): _leiji,
    ("trigger", "guidao"): retrial,
    ("trigger", "jieming"): _jieming,
    ("trigger", "shuangxiong"): lambda board, way, _: _if(len(board.hand) >= 3, board, way),
    ("trigger", "mengjin"): _mengjin,
    ("trigger", "vermilion_fan"): _vermilion_fan,
    ("option", "fire_attack"): _burn,
    ("choose", "fire_attack"): _show,
    ("choose", "quhu"): _compare,
    ("choose", "tianyi"): _compare,
    ("poll", "guhuo"): _challenge,
}
"""By the kind of prompt, and the skill or card that asks."""
