"""The Play phase. Each option gets a plan with a priority, and the highest goes first.

Drawing comes first, then equipping, then stripping defences, and the Slash last.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from clients.bots.sanguosha.sense import FOE, FRIEND, Sense, pick, seats
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Option, Prompt

Plan: TypeAlias = tuple[float, Answer] | None
Planner: TypeAlias = Callable[[Sense, Option], Plan]

_WEAPONS = (
    *("crossbow", "halberd", "ice_sword", "double_swords", "kylin_bow", "serpent_spear"),
    *("qinggang_sword", "green_dragon_blade", "stone_axe"),
)
"""From worst to best, with one Slash in hand."""


def play(sense: Sense, prompt: Prompt) -> Answer:
    best: tuple[float, Answer] = (0, Answer("end"))
    for option in prompt.options:
        plan = _planner(sense, option)(sense, option)
        if plan is None:
            continue
        priority, answer = plan
        if option.as_ and option.skill and (spent := sense.spent(option)):
            # A card that would be discarded anyway costs little.
            cost = sense.cost(spent) - (2.5 if sense.excess > 0 else 0)
            if cost > 5.5 + 6 * _is_lethal(sense, option, answer):
                continue
            priority -= 1 + max(0, cost) / 2
        if priority > best[0]:
            best = priority, answer
    return best[1]


def _planner(sense: Sense, option: Option) -> Planner:
    if option.as_ and sense.catalog["kinds"][option.as_]["type"] == "equipment":
        return _equip
    return _PLANNERS.get(option.as_ or option.skill or option.id, _by_intent)


def _is_lethal(sense: Sense, option: Option, answer: Answer) -> bool:
    targets = answer.inputs.get("target", ())
    return option.as_ == "slash" and any(sense.hp(int(seat)) == 1 for seat in targets)


def _aimed(
    sense: Sense, option: Option, priority: float, gain: Callable[[Seat], float], least: float = 0.2
) -> Plan:
    """At those for whom it gains the most, if it gains enough."""
    form = pick(option, "target")
    gains = {seat: gain(seat) for seat in seats(option)}
    chosen = sorted((s for s in gains if gains[s] > least), key=lambda seat: -gains[seat])
    if form is None or len(chosen) < max(1, form.min):
        return None
    return priority + gains[chosen[0]] / 10, sense.answer(option, target=chosen[: form.max])


def _when(wanted: bool, priority: float, sense: Sense, option: Option) -> Plan:
    return (priority, sense.answer(option)) if wanted else None


def _equip(sense: Sense, option: Option) -> Plan:
    def rank(kind: str) -> float:
        info = sense.catalog["kinds"][kind]
        if kind == "crossbow" and sense.holding("slash") > 1 and sense.foes_in_range(1):
            return 20
        reaches = bool(sense.foes_in_range(info.get("range", 1)))
        return 10 * reaches + (_WEAPONS.index(kind) if kind in _WEAPONS else 4)

    assert option.as_ is not None
    slot = sense.catalog["kinds"][option.as_]["subtype"]
    old = sense.worn(sense.me).get(slot)
    is_better = old is None or (slot == "weapon" and rank(option.as_) > rank(sense.kind(old)))
    wanted = is_better or sense.has(sense.me, "xiaoji")
    return _when(wanted, 80 + (rank(option.as_) / 10 if slot == "weapon" else 0), sense, option)


def _slash(sense: Sense, option: Option) -> Plan:
    spent, me = sense.spent(option), sense.me
    is_black = bool(spent) and not any(map(sense.is_red, spent))
    pierces = sense.has(me, "qinggang_sword")

    def gain(seat: Seat) -> float:
        if is_black and not pierces and sense.has(seat, "renwang_shield"):
            return 0
        if sense.hp(me) == 1 and sense.hp(seat) > 1 and sense.has(seat, "ganglie"):
            return 0
        lands = 0.6 + 0.4 / (1 + int(sense.seat(seat)["hand"]))
        return sense.harm(seat) * lands * (0.6 if sense.has(seat, "eight_trigrams") else 1)

    plan = _aimed(sense, option, 40, gain, 0.1)
    # Keji keeps a whole hand, which is worth more than one Slash.
    hoards = sense.has(me, "keji") and sense.excess > 1 and not sense.has(me, "crossbow")
    return None if plan and hoards and not _is_lethal(sense, option, plan[1]) else plan


def _duel(sense: Sense, option: Option) -> Plan:
    slashes = sense.holding("slash") + 2 * sense.has(sense.me, "wushuang")

    def gain(seat: Seat) -> float:
        theirs = sense.seat(seat)["hand"] * (0.6 if sense.has(seat, "wusheng", "longdan") else 0.3)
        is_safe = slashes + (0.7 if sense.hp(sense.me) > 1 else 0) >= theirs
        return sense.harm(seat) if is_safe else 0

    return _aimed(sense, option, 50, gain)


def _strip(sense: Sense, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        them, feeling = sense.seat(seat), sense.feeling(seat)
        if feeling > FRIEND:
            return 2.5 * any(each["kind"] == "indulgence" for each in them.get("judgement", ()))
        worn = sense.worn(seat)
        guarded = "armor" in worn or "defensive_horse" in worn
        # A card taken is a card gained, whoever loses it.
        greed = 0.25 if option.as_ == "snatch" else 0
        return (greed - feeling * (1 + guarded / 2)) * bool(them["hand"] or worn)

    return _aimed(sense, option, 72 if option.as_ == "snatch" else 70, gain, 0.1)


def _indulgence(sense: Sense, option: Option) -> Plan:
    def gain(seat: Seat) -> float:
        return -sense.feeling(seat) * (1 + int(sense.seat(seat)["hand"]) / 4)

    return _aimed(sense, option, 45, gain)


def _borrowed_sword(sense: Sense, option: Option) -> Plan:
    (holder,) = seats(option)
    victim = max(seats(option, "victim"), key=sense.harm)
    is_safe = sense.harm(victim) > 0 or not sense.seat(holder)["hand"]
    if is_safe and sense.feeling(holder) < FOE:
        return 85 + sense.harm(victim) / 10, sense.answer(option, victim=[victim])
    return None


def _others(sense: Sense) -> Iterable[Seat]:
    return (seat for seat in sense.attitude if seat != sense.me)


def _sweep(sense: Sense, option: Option) -> Plan:
    return _when(sum(map(sense.harm, _others(sense))) > 0, 55, sense, option)


def _peach(sense: Sense, option: Option) -> Plan:
    lord = sense.lord
    for_the_lord = lord != sense.me and sense.feeling(lord) > 0 and sense.hp(lord) <= 2
    keeps = for_the_lord and sense.hp(sense.me) > 1 and sense.excess <= 0
    return _when(not keeps, 88, sense, option)


def _peach_garden(sense: Sense, option: Option) -> Plan:
    healed = -sum(sense.harm(seat) for seat in sense.attitude if sense.wounds(seat))
    return _when(healed > 0, 30, sense, option)


def _harvest(sense: Sense, option: Option) -> Plan:
    return _when(sum(sense.attitude.values()) > -1, 60, sense, option)


def _lightning(sense: Sense, option: Option) -> Plan:
    steers = sense.has(sense.me, "guicai", "guanxing")
    is_outnumbered = sense.role == "rebel" and sum(sense.attitude.values()) < -1
    return _when(steers or is_outnumbered, 10, sense, option)


def _zhiheng(sense: Sense, option: Option) -> Plan:
    poor = [card for card in sense.hand if sense.worth(card) < 5]
    return (20, sense.answer(option, cards=poor)) if poor else None


def _kurou(sense: Sense, option: Option) -> Plan:
    spare = sense.hp(sense.me) + sense.holding("peach")
    has_crossbow = sense.has(sense.me, "crossbow") and bool(sense.foes_in_range(1))
    floor = 1 if has_crossbow else 3
    return _when(spare > floor and sense.hp(sense.me) > 1 and sense.excess < 0, 25, sense, option)


def _rende(sense: Sense, option: Option) -> Plan:
    form, friend = pick(option, "cards"), max(seats(option), key=sense.feeling)
    assert form is not None
    if sense.feeling(friend) < (FRIEND if sense.hp(sense.me) > 1 else -1):
        return None
    count = max(sense.excess, 2 if sense.wounds(sense.me) and len(sense.hand) > 2 else 0)
    if count <= 0:
        return None
    return 15, sense.answer(option, cards=sense.cheapest(form.items, count), target=[friend])


def _fanjian(sense: Sense, option: Option) -> Plan:
    risks_a_peach = sense.holding("peach") * 3 > len(sense.hand)
    return None if risks_a_peach else _aimed(sense, option, 35, sense.harm)


def _jieyin(sense: Sense, option: Option) -> Plan:
    own = -sense.harm(sense.me) * bool(sense.wounds(sense.me))
    if sense.cost(sense.spent(option)) > 11:
        return None
    return _aimed(sense, option, 28, lambda seat: own - sense.harm(seat), 0.8)


def _qingnang(sense: Sense, option: Option) -> Plan:
    return _aimed(sense, option, 89, lambda seat: -sense.harm(seat), 0.4)


def _lijian(sense: Sense, option: Option) -> Plan:
    (user,) = seats(option, "user")
    if sense.cost(sense.spent(option)) > 8:
        return None
    return _aimed(sense, option, 65, lambda seat: 0.65 * sense.harm(seat) + 0.35 * sense.harm(user))


def _by_intent(sense: Sense, option: Option) -> Plan:
    """A card or skill from a package that it has never seen."""
    info = sense.catalog["kinds"].get(option.as_) or sense.catalog["skills"].get(option.skill, {})
    if (intent := info.get("intent")) is None:
        return None
    sign = 1 if intent == "harm" else -1
    if seats(option):
        return _aimed(sense, option, 48, lambda seat: sign * sense.harm(seat))
    return _sweep(sense, option) if intent == "harm" else _when(bool(option.as_), 48, sense, option)


_PLANNERS: Mapping[str, Planner] = {
    "slash": _slash,
    "peach": _peach,
    "something_from_nothing": lambda sense, option: (95, sense.answer(option)),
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
