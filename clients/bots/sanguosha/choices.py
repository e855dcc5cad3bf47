"""Whether to invoke a skill, and the choices that cards and skills put to a player."""

from collections.abc import Sequence

from clients.bots.sanguosha.sense import FOE, FRIEND, Sense, pick, seats
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Item, Option, Pick, Prompt

_NO = Answer("no")


def trigger(sense: Sense, prompt: Prompt) -> Answer:
    about, ways = dict(prompt.about or {}), prompt.options[:-1]
    if not ways:
        return _NO
    way, me = ways[0], sense.me
    target = about.get("target", me)
    match about.get("skill"):
        case "guicai":
            return _retrial(sense, way, about)
        case "liuli":
            return _redirect(sense, ways)
        case "tuxi":
            foes = sorted((s for s in seats(way) if sense.feeling(s) < FRIEND), key=sense.feeling)
            return sense.answer(way, target=foes[:2]) if len(foes) > 1 else _NO
        case "fankui":
            return _take_from(sense, way, about["source"])
        case "kylin_bow":
            return _take_from(sense, way, target) if sense.feeling(target) < FRIEND else _NO
        case "luoyi":
            wanted = bool(
                sense.holding("duel") or (sense.holding("slash") and sense.foes_in_range())
            )
        case "ganglie":
            wanted = "source" in about and sense.harm(about["source"]) > -0.3
        case "double_swords" | "tieji":
            wanted = sense.feeling(target) < FRIEND
        case "stone_axe":
            price = 20 if sense.hp(target) == 1 else 7
            wanted = sense.feeling(target) < FOE and sense.cost(sense.spent(way)) <= price
        case "ice_sword":
            is_rich = len(sense.worn(target)) > 1 and sense.hp(target) > 2 and about["amount"] == 1
            wanted = is_rich if sense.feeling(target) < FRIEND else sense.hp(target) == 1
        case _:
            wanted = prompt.default == "yes" or not way.inputs
    return sense.answer(way) if wanted else _NO


def choose(sense: Sense, prompt: Prompt) -> Answer:
    about, (way,) = prompt.about or {}, prompt.options
    form = next(iter(way.inputs), None)
    if not isinstance(form, Pick):
        return sense.answer(way)
    if about.get("skill") == "guanxing" and form.name == "top":
        return sense.answer(way, top=_stack(sense, [item.id for item in form.items]))
    if about.get("skill") == "harvest":
        return sense.answer(way, target=[max((item.id for item in form.items), key=sense.worth)])
    if about.get("skill") in ("dismantle", "snatch", "ice_sword"):
        return _take_from(sense, way, about["target"])
    return sense.answer(way)


def branch(sense: Sense, prompt: Prompt) -> Answer:
    first, last = prompt.options[0], prompt.options[-1]
    match (prompt.about or {}).get("skill"):
        case "ganglie":
            wanted = sense.hp(sense.me) <= 2 or sense.cost(sense.spent(first)) < 8
        case "double_swords":
            wanted = sense.cost(sense.spent(first)) < 3
        case "yiji" if (form := pick(first, "cards")) and sense.excess > 0:
            friend = max(seats(first), key=sense.feeling)
            if sense.feeling(friend) > 2 * FRIEND:
                return sense.answer(first, cards=sense.cheapest(form.items, 1), target=[friend])
            wanted = False
        case _:
            wanted = False
    return sense.answer(first if wanted else last)


def _take_from(sense: Sense, way: Option, owner: Seat) -> Answer:
    """What a foe would miss most, or a friend least."""
    (form,) = way.inputs
    assert isinstance(form, Pick)
    sign = -1 if sense.feeling(owner) > FRIEND else 1

    def prize(item: Item) -> float:
        return sign * sense.prize(item, owner)

    return sense.answer(way, **{form.name: [max(form.items, key=prize).id]})


def _redirect(sense: Sense, ways: Sequence[Option]) -> Answer:
    def gain(choice: tuple[Option, Seat]) -> float:
        return 2 * sense.harm(choice[1]) - sense.cost(sense.spent(choice[0]))

    way, seat = best = max(((way, seat) for way in ways for seat in seats(way)), key=gain)
    spared = 5 if sense.holding("dodge") else -3 * sense.harm(sense.me)
    return sense.answer(way, target=[seat]) if gain(best) + spared > 0 else _NO


def _is_good(sense: Sense, reason: str, card: str) -> bool | None:
    """For the one who judges. None for a judgement that it knows nothing of."""
    face = sense.catalog["cards"][card]
    return {
        "indulgence": face["suit"] == "heart",
        "lightning": not (face["suit"] == "spade" and 2 <= face["rank"] <= 9),
        "eight_trigrams": sense.is_red(card),
        "tieji": sense.is_red(card),
        "luoshen": not sense.is_red(card),
        "ganglie": face["suit"] != "heart",
    }.get(reason)


def _retrial(sense: Sense, way: Option, about: Json) -> Answer:
    feeling, reason = sense.feeling(about["seat"]), about["reason"]
    wanted, now = feeling > 0, _is_good(sense, reason, about["card"])
    if now in (None, wanted) or abs(feeling) < FRIEND:
        return _NO
    price = 10 if reason in ("lightning", "indulgence") else 5
    fitting = [
        c for c in sense.hand if _is_good(sense, reason, c) == wanted and sense.worth(c) < price
    ]
    return sense.answer(way, cards=[min(fitting, key=sense.worth)]) if fitting else _NO


def _stack(sense: Sense, cards: Sequence[str]) -> list[str]:
    """First a good card for each of his own judgements, then those that he wants to draw."""
    left, top = sorted(cards, key=sense.worth), list[str]()
    for delayed in reversed(sense.seat(sense.me).get("judgement", ())):
        good = [card for card in left if _is_good(sense, delayed["kind"], card)]
        if not good:
            return top
        top.append(good[0])
        left.remove(good[0])
    return top + [card for card in reversed(left) if sense.worth(card) >= 4][:2]
