"""The Play phase. Each option gets a plan with a priority, and the highest goes first.

Drawing comes first, then equipping, then stripping defences, and the Slash last.
"""

from collections.abc import Iterable, Mapping

from clients.bots.sanguosha import expansion_play
from clients.bots.sanguosha.board import FOE, FRIEND, Board, pick, seats
from clients.bots.sanguosha.plans import Plan, Planner, aimed, is_lethal, slash, when
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Option, Prompt

_WEAPONS = (
    *("crossbow", "halberd", "ice_sword", "double_swords", "kylin_bow", "serpent_spear"),
    *("qinggang_sword", "green_dragon_blade", "stone_axe"),
)
"""From worst to best, with one Slash in hand."""


def play(board: Board, prompt: Prompt) -> Answer:
    best: tuple[float, Answer] = (0, Answer("end"))
    for option in prompt.options:
        plan = _planner(board, option)(board, option)
        if plan is None:
            continue
        priority, answer = plan
        if expansion_play.is_claim(board, option):
            if (bonus := expansion_play.claim_bonus(board, option)) is None:
                continue
            priority += bonus
        elif option.as_ and option.skill and (spent := board.spent(option)):
            # A card that would be discarded anyway costs little.
            cost = board.cost(spent) - (2.5 if board.excess > 0 else 0)
            if cost > 5.5 + 2.5 * (board.expansion(option.skill) == "luanji") + 6 * is_lethal(
                board, option, answer
            ):
                continue
            priority -= 1 + max(0, cost) / 2
        if priority > best[0]:
            best = priority, answer
    return best[1]


def _planner(board: Board, option: Option) -> Planner:
    if option.as_ and board.catalog["kinds"][option.as_]["type"] == "equipment":
        return _equip
    if option.id.startswith("recast:"):
        return expansion_play.recast
    name = board.family(option.as_) or option.skill or option.id
    return _PLANNERS.get(name) or expansion_play.PLANNERS.get(board.expansion(name), _by_intent)


def _equip(board: Board, option: Option) -> Plan:
    def rank(kind: str) -> float:
        info = board.catalog["kinds"][kind]
        if kind == "crossbow" and board.holding("slash") > 1 and board.foes_in_range(1):
            return 20
        reaches = bool(board.foes_in_range(info.get("range", 1)))
        return 10 * reaches + (_WEAPONS.index(kind) if kind in _WEAPONS else 4)

    assert option.as_ is not None
    slot = board.catalog["kinds"][option.as_]["subtype"]
    old = board.worn(board.me).get(slot)
    is_better = old is None or (slot == "weapon" and rank(option.as_) > rank(board.kind(old)))
    if slot == "armor":
        # Silver Lion heals as it is replaced, and Bazhen is as good as most armor.
        heals = board.has(board.me, "silver_lion") and board.wounds(board.me) > 0
        is_better = heals or (is_better and not board.has(board.me, "bazhen"))
    wanted = is_better or board.has(board.me, "xiaoji")
    return when(wanted, 80 + (rank(option.as_) / 10 if slot == "weapon" else 0), board, option)


def _duel(board: Board, option: Option) -> Plan:
    slashes = board.holding("slash") + 2 * board.has(board.me, "wushuang")

    def gain(seat: Seat) -> float:
        theirs = board.seat(seat)["hand"] * (0.6 if board.has(seat, "wusheng", "longdan") else 0.3)
        is_safe = slashes + (0.7 if board.hp(board.me) > 1 else 0) >= theirs
        return board.harm(seat) if is_safe else 0

    return aimed(board, option, 50, gain)


def _strip(board: Board, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        them, attitude = board.seat(seat), board.attitude_to(seat)
        if attitude > FRIEND:
            return 2.5 * any(each["kind"] != "lightning" for each in them.get("judgement", ()))
        worn = board.worn(seat)
        guarded = "armor" in worn or "defensive_horse" in worn
        # A card taken is a card gained, whoever loses it.
        greed = 0.25 if option.as_ == "snatch" else 0
        return (greed - attitude * (1 + guarded / 2)) * bool(them["hand"] or worn)

    return aimed(board, option, 72 if option.as_ == "snatch" else 70, gain, 0.1)


def _indulgence(board: Board, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        return -board.attitude_to(seat) * (1 + int(board.seat(seat)["hand"]) / 4)

    return aimed(board, option, 45, gain)


def _borrowed_sword(board: Board, option: Option) -> Plan:
    (holder,) = seats(option)
    victim = max(seats(option, "victim"), key=board.harm)
    is_safe = board.harm(victim) > 0 or not board.seat(holder)["hand"]
    if is_safe and board.attitude_to(holder) < FOE:
        return 85 + board.harm(victim) / 10, board.answer(option, victim=[victim])
    return None


def _others(board: Board) -> Iterable[Seat]:
    return (seat for seat in board.attitude if seat != board.me)


def _sweep(board: Board, option: Option) -> Plan:
    exposed = (seat for seat in _others(board) if not board.has(seat, "vine_armor"))
    return when(sum(map(board.harm, exposed)) > 0, 55, board, option)


def _peach(board: Board, option: Option) -> Plan:
    lord = board.lord
    for_the_lord = lord != board.me and board.attitude_to(lord) > 0 and board.hp(lord) <= 2
    keeps = for_the_lord and board.hp(board.me) > 1 and board.excess <= 0
    return when(not keeps, 88, board, option)


def _peach_garden(board: Board, option: Option) -> Plan:
    healed = -sum(board.harm(seat) for seat in board.attitude if board.wounds(seat))
    return when(healed > 0, 30, board, option)


def _harvest(board: Board, option: Option) -> Plan:
    return when(sum(board.attitude.values()) > -1, 60, board, option)


def _lightning(board: Board, option: Option) -> Plan:
    steers = board.has(board.me, "guicai", "guanxing", "guidao", "hongyan")
    is_outnumbered = board.role == "rebel" and sum(board.attitude.values()) < -1
    return when(steers or is_outnumbered, 10, board, option)


def _zhiheng(board: Board, option: Option) -> Plan:
    poor = [card for card in board.hand if board.worth(card) < 5]
    return (20, board.answer(option, cards=poor)) if poor else None


def _kurou(board: Board, option: Option) -> Plan:
    spare = board.hp(board.me) + board.holding("peach")
    has_crossbow = board.has(board.me, "crossbow") and bool(board.foes_in_range(1))
    floor = 1 if has_crossbow else 3
    return when(spare > floor and board.hp(board.me) > 1 and board.excess < 0, 25, board, option)


def _rende(board: Board, option: Option) -> Plan:
    form, friend = pick(option, "cards"), max(seats(option), key=board.attitude_to)
    assert form is not None
    if board.attitude_to(friend) < (FRIEND if board.hp(board.me) > 1 else -1):
        return None
    count = max(board.excess, 2 if board.wounds(board.me) and len(board.hand) > 2 else 0)
    if count <= 0:
        return None
    return 15, board.answer(option, cards=board.cheapest(form.items, count), target=[friend])


def _fanjian(board: Board, option: Option) -> Plan:
    risks_a_peach = board.holding("peach") * 3 > len(board.hand)
    return None if risks_a_peach else aimed(board, option, 35, board.harm)


def _jieyin(board: Board, option: Option) -> Plan:
    own = -board.harm(board.me) * bool(board.wounds(board.me))
    if board.cost(board.spent(option)) > 11:
        return None
    return aimed(board, option, 28, lambda seat: own - board.harm(seat), 0.8)


def _qingnang(board: Board, option: Option) -> Plan:
    return aimed(board, option, 89, lambda seat: -board.harm(seat), 0.4)


def _lijian(board: Board, option: Option) -> Plan:
    (user,) = seats(option, "user")
    if board.cost(board.spent(option)) > 8:
        return None
    return aimed(board, option, 65, lambda seat: 0.65 * board.harm(seat) + 0.35 * board.harm(user))


def _by_intent(board: Board, option: Option) -> Plan:
    """Plan a card or skill that the bot does not know, from the intent that its data declares."""
    info = board.catalog["kinds"].get(option.as_) or board.catalog["skills"].get(option.skill, {})
    if (intent := info.get("intent")) is None:
        return None
    sign = 1 if intent == "harm" else -1
    if seats(option):
        return aimed(board, option, 48, lambda seat: sign * board.harm(seat))
    return _sweep(board, option) if intent == "harm" else when(bool(option.as_), 48, board, option)


_PLANNERS: Mapping[str, Planner] = {
    "slash": slash,
    "peach": _peach,
    "something_from_nothing": lambda board, option: (95, board.answer(option)),
    "dismantle": _strip,
    "snatch": _strip,
    "duel": _duel,
    "borrowed_sword": _borrowed_sword,
    "barbarian_invasion": _sweep,
    "arrow_barrage": _sweep,
    "peach_garden": _peach_garden,
    "harvest": _harvest,
    "indulgence": _indulgence,
    "lightning": _lightning,
    "zhiheng": _zhiheng,
    "kurou": _kurou,
    "rende": _rende,
    "fanjian": _fanjian,
    "jieyin": _jieyin,
    "qingnang": _qingnang,
    "lijian": _lijian,
}
