"""Attacks and blocks. An attack is judged by the blocks that the bot itself would make."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from clients.bots.skirmish.board import Board, Element, life_worth

_MOST_WEIGHED = 10
_FEAR = 0.55
"""How much the enemy's next attack counts against the gains of this one."""


def may_block(blocker: Element, attacker: Element) -> bool:
    is_out_of_reach = "flying" in attacker.keywords and "flying" not in blocker.keywords
    return not (is_out_of_reach or blocker.never("can_block") or attacker.never("blockable"))


def plan_blocks(
    attackers: Sequence[Element],
    blockers: Sequence[Element],
    life: int,
    allowed: Callable[[Element, Element], bool] = may_block,
) -> dict[Element, Element]:
    """Each blocked attacker's blocker, the hardest hitter first."""
    blocks, free = {}, list(blockers[:_MOST_WEIGHED])
    coming = sum(each.power for each in attackers)
    for attacker in sorted(attackers, key=lambda each: -each.power)[:_MOST_WEIGHED]:
        # While the attack is lethal, any block is better than none.
        saved = (
            50 if coming >= life and attacker.power else life_worth(life - coming, attacker.power)
        )
        gains = {each: saved + _clash(each, attacker) for each in free if allowed(each, attacker)}
        best = max(gains, key=lambda each: (gains[each], -each.worth), default=None)
        if best and gains[best] > 0:
            blocks[attacker] = best
            free.remove(best)
            coming -= attacker.power
    return blocks


def plan_attack(
    board: Board, able: Sequence[Element], enemy: Element
) -> tuple[float, Sequence[Element]]:
    """The best attack that adding or dropping one creature at a time can find, and its gain."""
    able = sorted(able, key=lambda each: -each.power)
    score_of = cache(partial(_attack_score, board, enemy))
    passive = score_of(())
    best: tuple[float, tuple[Element, ...]] = (passive, ())
    for chosen in ((), tuple(each for each in able if each.power)):
        score = score_of(chosen)
        for creature in [*reversed(able[:_MOST_WEIGHED])] * 2:
            other = tuple(each for each in able if (each in chosen) != (each is creature))
            if (tried := score_of(other)) > score:
                score, chosen = tried, other
        best = max(best, (score, chosen), key=lambda pair: pair[0])
    return best[0] - passive, best[1]


def _attack_score(board: Board, enemy: Element, attackers: Sequence[Element]) -> float:
    theirs = board.creatures(enemy.seat)
    ready = [each for each in theirs if each.card.get("ready")]
    gain, dead = _fight(attackers, ready, enemy.number("life"))
    if gain > 90:
        return gain
    guards = [
        each
        for each in board.creatures(board.me)
        if each.card.get("ready")
        and each not in dead
        and (each not in attackers or "watchful" in each.keywords)
    ]
    survivors = [each for each in theirs if each not in dead]
    reply, _ = _fight(survivors, guards, board.sides[board.me]["life"])
    return gain - _FEAR * max(0, reply)


def _fight(
    attackers: Sequence[Element], blockers: Sequence[Element], life: int
) -> tuple[float, set[Element]]:
    """What the attacker gains, and who dies."""
    blocks = plan_blocks(attackers, blockers, life)
    through = sum(each.power for each in attackers if each not in blocks)
    gain = sum(_clash(*pair) for pair in blocks.items()) - life_worth(life, -through)
    pairs = [*blocks.items(), *((blocker, attacker) for attacker, blocker in blocks.items())]
    return gain, {one for one, other in pairs if other.power >= one.health}


def _clash(one: Element, other: Element) -> float:
    return other.worth * (one.power >= other.health) - one.worth * (other.power >= one.health)
