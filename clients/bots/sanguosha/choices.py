"""Whether to invoke a skill, and the choices that cards and skills put to a player."""

from collections.abc import Sequence

from clients.bots.sanguosha.board import FOE, FRIEND, Board, pick, seats
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Item, Option, Pick, Prompt

NO = Answer("no")


def trigger(board: Board, prompt: Prompt) -> Answer:
    about, ways = dict(prompt.about or {}), prompt.options[:-1]
    if not ways:
        return NO
    way, me = ways[0], board.me
    target = about.get("target", me)
    match about.get("skill"):
        case "guicai":
            return retrial(board, way, about)
        case "liuli":
            return _redirect(board, ways)
        case "tuxi":
            foes = sorted(
                (s for s in seats(way) if board.attitude_to(s) < FRIEND), key=board.attitude_to
            )
            return board.answer(way, target=foes[:2]) if len(foes) > 1 else NO
        case "fankui":
            return take_from(board, way, about["source"])
        case "kylin_bow":
            return take_from(board, way, target) if board.attitude_to(target) < FRIEND else NO
        case "luoyi":
            wanted = bool(
                board.holding("duel") or (board.holding("slash") and board.foes_in_range())
            )
        case "ganglie":
            wanted = "source" in about and board.harm(about["source"]) > -0.3
        case "double_swords" | "tieji":
            wanted = board.attitude_to(target) < FRIEND
        case "stone_axe":
            price = 20 if board.hp(target) == 1 else 7
            wanted = board.attitude_to(target) < FOE and board.cost(board.spent(way)) <= price
        case "ice_sword":
            is_rich = len(board.worn(target)) > 1 and board.hp(target) > 2 and about["amount"] == 1
            wanted = is_rich if board.attitude_to(target) < FRIEND else board.hp(target) == 1
        case _:
            wanted = prompt.default == "yes" or not way.inputs
    return board.answer(way) if wanted else NO


def choose(board: Board, prompt: Prompt) -> Answer:
    about, (way,) = prompt.about or {}, prompt.options
    form = next(iter(way.inputs), None)
    if not isinstance(form, Pick):
        return board.answer(way)
    if about.get("skill") == "guanxing" and form.name == "top":
        return board.answer(way, top=_stack(board, [item.id for item in form.items]))
    if about.get("skill") == "harvest":
        return board.answer(way, target=[max((item.id for item in form.items), key=board.worth)])
    if about.get("skill") in ("dismantle", "snatch", "ice_sword"):
        return take_from(board, way, about["target"])
    return board.answer(way)


def branch(board: Board, prompt: Prompt) -> Answer:
    first, last = prompt.options[0], prompt.options[-1]
    match (prompt.about or {}).get("skill"):
        case "ganglie":
            wanted = board.hp(board.me) <= 2 or board.cost(board.spent(first)) < 8
        case "double_swords":
            wanted = board.cost(board.spent(first)) < 3
        case "guanxing":
            # It picked none for the top because it wanted none of them.
            wanted = True
        case "yiji" if (form := pick(first, "cards")) and board.excess > 0:
            friend = max(seats(first), key=board.attitude_to)
            if board.attitude_to(friend) > 2 * FRIEND:
                return board.answer(first, cards=board.cheapest(form.items, 1), target=[friend])
            wanted = False
        case _:
            wanted = False
    return board.answer(first if wanted else last)


def take_from(board: Board, way: Option, owner: Seat) -> Answer:
    """What a foe would miss most, or a friend least."""
    (form,) = way.inputs
    assert isinstance(form, Pick)
    sign = -1 if board.attitude_to(owner) > FRIEND else 1

    def prize(item: Item) -> float:
        return sign * board.prize(item, owner)

    return board.answer(way, **{form.name: [max(form.items, key=prize).id]})


def _redirect(board: Board, ways: Sequence[Option]) -> Answer:
    def gain(choice: tuple[Option, Seat]) -> float:
        return 2 * board.harm(choice[1]) - board.cost(board.spent(choice[0]))

    way, seat = best = max(((way, seat) for way in ways for seat in seats(way)), key=gain)
    spared = 5 if board.holding("dodge") else -3 * board.harm(board.me)
    return board.answer(way, target=[seat]) if gain(best) + spared > 0 else NO


def _is_good(board: Board, reason: str, card: str, judged: Seat) -> bool | None:
    """Whether a card is good for the judged player. None if the bot does not know the reason."""
    suit = board.suit(card, judged)
    is_red = suit in ("heart", "diamond")
    return {
        "indulgence": suit == "heart",
        "supply_shortage": suit == "club",
        "lightning": not (suit == "spade" and 2 <= board.rank(card) <= 9),
        "leiji": suit != "spade",
        **dict.fromkeys(("eight_trigrams", "bazhen", "tieji"), is_red),
        "luoshen": not is_red,
        "ganglie": suit != "heart",
    }.get(reason)


def retrial(board: Board, way: Option, about: Json) -> Answer:
    judged, reason, form = about["seat"], about["reason"], pick(way, "cards")
    attitude = board.attitude_to(judged)
    wanted, now = attitude > 0, _is_good(board, reason, about["card"], judged)
    if now in (None, wanted) or abs(attitude) < FRIEND:
        return NO
    price = 10 if reason in ("lightning", "indulgence", "leiji") else 5
    cheap = [item.id for item in (form.items if form else ()) if board.worth(item.id) < price]
    fitting = [card for card in cheap if _is_good(board, reason, card, judged) == wanted]
    return board.answer(way, cards=[min(fitting, key=board.worth)]) if fitting else NO


def _stack(board: Board, cards: Sequence[str]) -> list[str]:
    """First a good card for each of the bot's judgements, then those that it wants to draw."""
    left, top = sorted(cards, key=board.worth), list[str]()
    for delayed in reversed(board.seat(board.me).get("judgement", ())):
        good = [card for card in left if _is_good(board, delayed["kind"], card, board.me)]
        if not good:
            return top
        top.append(good[0])
        left.remove(good[0])
    return top + [card for card in reversed(left) if board.worth(card) >= 4][:2]
