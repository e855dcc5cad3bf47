"""Answers to attacks, to tricks and to the dying."""

from clients.bots.sanguosha.board import FOE, FRIEND, Board
from clients.bots.sanguosha.expansion_play import is_claim
from protocol.messages.prompts import Answer, Option, Prompt

_PASS = Answer("pass")


def respond(board: Board, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    if "for" in about:
        return _cheapest(board, prompt, 8) if board.attitude_to(about["for"]) > FRIEND else _PASS
    if "at" in about:
        # Under Borrowed Sword the bot would rather lose the weapon than hurt a friend.
        return _cheapest(board, prompt, 7) if board.harm(about["at"]) > -0.3 else _PASS
    ways = [option for option in prompt.options if option.as_]
    has_help = any(not board.spent(option) for option in ways)
    if len(ways) < about.get("left", 1) and not has_help:
        return _PASS
    return _cheapest(board, prompt, 99 if board.hp(board.me) <= 2 else 8.5)


def rescue(board: Board, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    dying = about["target"]
    if dying == board.me or (dying == board.lord and board.attitude_to(dying) > 0):
        return _cheapest(board, prompt, 99)
    suffices = len(prompt.options) > about["left"]
    can_spare = board.role != "lord" or board.hp(board.me) > 2
    is_dear = board.attitude_to(dying) > 2 * FRIEND
    return _cheapest(board, prompt, 99) if suffices and can_spare and is_dear else _PASS


def nullify(board: Board, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    if about["kind"] in ("harvest", "lightning") or not any(each.as_ for each in prompt.options):
        return _PASS
    gain = _gain_from(board, about["kind"], about["seat"], about["target"])
    wanted = gain if about["cancelled"] else -gain
    return _cheapest(board, prompt, 9) if wanted > 1 else _PASS


def _gain_from(board: Board, kind: str, user: int, target: int) -> float:
    """What it is worth to the bot that the trick takes effect."""
    attitude = board.attitude_to(target)
    match kind:
        case "dismantle" | "snatch":
            return 0 if board.attitude_to(user) > FRIEND and attitude > FRIEND else -attitude
        case "barbarian_invasion" | "arrow_barrage":
            answer = "slash" if kind == "barbarian_invasion" else "dodge"
            is_covered = target == board.me and board.holding(answer)
            return 0 if is_covered else board.harm(target) / 2
        case "fire_attack":
            return board.harm(target) * 0.4
        case "supply_shortage":
            return -1.2 * attitude
        case "duel":
            return board.harm(target) * 0.6
        case "indulgence" | "something_from_nothing":
            return attitude * (-1.5 if kind == "indulgence" else 1.2)
        case "peach_garden":
            return -board.harm(target) / 2 if attitude < FOE else 0
    return {"harm": -0.7, "help": 0.7}.get(board.catalog["kinds"][kind].get("intent"), 0) * attitude


def _cheapest(board: Board, prompt: Prompt, most: float) -> Answer:
    """Armor and calls for help cost nothing, so they are tried first."""
    costs = [(_price(board, o), n) for n, o in enumerate(prompt.options) if o.as_]
    if not costs or min(costs)[0] > most:
        return _PASS
    return board.answer(prompt.options[min(costs)[1]])


def _price(board: Board, option: Option) -> float:
    """A true claim may curse a challenger, and a bluff may be lost."""
    spent = board.spent(option)
    if is_claim(board, option):
        return board.cost(spent) + (-0.5 if board.kind(spent[0]) == option.as_ else 3)
    return board.cost(spent)
