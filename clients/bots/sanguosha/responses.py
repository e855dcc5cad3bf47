"""Answers to attacks, to tricks and to the dying."""

from clients.bots.sanguosha.sense import FOE, FRIEND, Sense
from protocol.messages.prompts import Answer, Prompt

_PASS = Answer("pass")


def respond(sense: Sense, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    if "for" in about:
        return _cheapest(sense, prompt, 8) if sense.feeling(about["for"]) > FRIEND else _PASS
    if "at" in about:
        # Under Borrowed Sword he would rather lose the weapon than hurt a friend.
        return _cheapest(sense, prompt, 7) if sense.harm(about["at"]) > -0.3 else _PASS
    ways = [option for option in prompt.options if option.as_]
    has_help = any(not sense.spent(option) for option in ways)
    if len(ways) < about.get("left", 1) and not has_help:
        return _PASS
    return _cheapest(sense, prompt, 99 if sense.hp(sense.me) <= 2 else 8.5)


def rescue(sense: Sense, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    dying = about["target"]
    if dying == sense.me or (dying == sense.lord and sense.feeling(dying) > 0):
        return _cheapest(sense, prompt, 99)
    suffices = len(prompt.options) > about["left"]
    can_spare = sense.role != "lord" or sense.hp(sense.me) > 2
    is_dear = sense.feeling(dying) > 2 * FRIEND
    return _cheapest(sense, prompt, 99) if suffices and can_spare and is_dear else _PASS


def nullify(sense: Sense, prompt: Prompt) -> Answer:
    about = prompt.about or {}
    if about["kind"] in ("harvest", "lightning") or not any(each.as_ for each in prompt.options):
        return _PASS
    gain = _gain_from(sense, about["kind"], about["seat"], about["target"])
    wanted = gain if about["cancelled"] else -gain
    return _cheapest(sense, prompt, 9) if wanted > 1 else _PASS


def _gain_from(sense: Sense, kind: str, user: int, target: int) -> float:
    """What it is worth to him that the trick takes effect."""
    feeling = sense.feeling(target)
    match kind:
        case "dismantle" | "snatch":
            return 0 if sense.feeling(user) > FRIEND and feeling > FRIEND else -feeling
        case "barbarian_invasion" | "arrow_barrage":
            answer = "slash" if kind == "barbarian_invasion" else "dodge"
            is_covered = target == sense.me and sense.holding(answer)
            return 0 if is_covered else sense.harm(target) / 2
        case "duel":
            return sense.harm(target) * 0.6
        case "indulgence" | "something_from_nothing":
            return feeling * (-1.5 if kind == "indulgence" else 1.2)
        case "peach_garden":
            return -sense.harm(target) / 2 if feeling < FOE else 0
    return {"harm": -0.7, "help": 0.7}.get(sense.catalog["kinds"][kind].get("intent"), 0) * feeling


def _cheapest(sense: Sense, prompt: Prompt, most: float) -> Answer:
    """Armor and calls for help cost nothing, so they are tried first."""
    costs = [(sense.cost(sense.spent(o)), n) for n, o in enumerate(prompt.options) if o.as_]
    if not costs or min(costs)[0] > most:
        return _PASS
    return sense.answer(prompt.options[min(costs)[1]])
