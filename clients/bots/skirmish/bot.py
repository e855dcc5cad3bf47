"""Answers each kind of prompt by weighing its options."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from attrs import frozen

from clients.bots.skirmish.appraisal import Appraisal
from clients.bots.skirmish.battle import plan_attack, plan_blocks
from clients.bots.skirmish.board import Board, Element, life_worth
from clients.bots.skirmish.estimator import Scope
from protocol.ids import Json
from protocol.messages.prompts import Answer, Option, Pick, Prompt
from protocol.view import Bot, View

Scorer: TypeAlias = Callable[[Scope], float]

_MOST_PLAYS = 25
"""The most in one turn, so that a free ability that looks good is not used for ever."""
_MOST_OPTIONS = 40
_MOST_ITEMS = 16


@frozen
class _Plan:
    worth: float
    answer: Answer
    cost: int = 0
    spends: str = ""


def skirmish_bot(random: Random) -> Bot:
    catalog: Json = {}
    plays: dict[int, set[int]] = {}

    def answer(view: View, prompt: Prompt) -> Answer:
        if prompt.kind == "deck":
            return Answer(random.choice(prompt.options).id)
        if len(prompt.options) == 1 and not prompt.options[0].inputs:
            return prompt.default_answer()
        if not catalog:
            catalog.update(next(event for event in view.events if event["type"] == "catalog"))
        if prompt.kind == "main":
            asked = plays.setdefault(view.public["turn"], set())
            asked.add(prompt.id)
            if len(asked) > _MOST_PLAYS:
                return prompt.default_answer()
        return _Turn(Board(view, catalog), prompt).answer()

    return answer


class _Turn:
    """Works out the answer to one prompt."""

    def __init__(self, board: Board, prompt: Prompt) -> None:
        self._board, self._prompt, self._appraisal = board, prompt, Appraisal(board)

    def answer(self) -> Answer:
        ways = {"main": self._main, "attack": self._attack, "block": self._block}
        return ways.get(self._prompt.kind, self._in_effect)() or self._prompt.default_answer()

    def _main(self) -> Answer | None:
        """Of the plays that together make the most of the mana, the one to make first."""
        plans = map(self._plan, self._prompt.options[:-1][:_MOST_OPTIONS])
        mana = self._board.sides[self._board.me]["mana"]
        by_cost: dict[int, list[_Plan]] = {0: []}
        for plan in (each for each in plans if each.worth > 0):
            for cost, chosen in list(by_cost.items()):
                total, more = cost + plan.cost, [*chosen, plan]
                is_free = all(each.spends != plan.spends for each in chosen)
                if is_free and total <= mana and _worth(more) > _worth(by_cost.get(total, [])):
                    by_cost[total] = more
        best = max(by_cost.values(), key=_worth)
        # What stays in play goes first, since it may profit from the rest.
        first = max(best, key=lambda plan: (self._stays(plan), plan.worth), default=None)
        return first.answer if first else None

    def _stays(self, plan: _Plan) -> bool:
        card = self._board.card(plan.spends)
        return bool(card and card.entry.get("effects") and card.zone == "hand")

    def _plan(self, option: Option) -> _Plan:
        board, appraisal = self._board, self._appraisal
        spends = option.cards[0] if option.cards else option.id
        held = board.card(spends)
        if option.as_ is None:
            return self._activation(option, held, spends)
        card = board.element(board.me, "field", {"kind": option.as_})
        scope = Scope(board.me, card)
        score = partial(appraisal.action, card.entry.get("play", {}))
        worth, answer = self._fill(option, scope, score)
        cost = (held if held and not option.skill else card).number("cost")
        match card.entry.get("type"):
            case "spell":
                # A spell is kept for a better moment, unless the hand is full.
                worth -= (0.6 + 0.35 * cost) * (len(board.zone(board.me, "hand")) < 7)
            case "terrain":
                worth += self._terrain(option.as_) + 0.3
                worth -= self._terrain(board.terrain["kind"]) + 0.4 if board.terrain else 0
            case _:
                effects = card.entry.get("effects", ())
                worth += card.worth + min(0, appraisal.lasting(effects, scope))
        if option.skill and held:
            worth -= appraisal.kept(held) if held.zone == "hand" else held.worth
        return _Plan(worth, answer, cost, spends)

    def _terrain(self, kind: str) -> float:
        effects, board = self._board.entry(kind).get("effects", ()), self._board
        players = board.related(board.me, "everyone")
        return 2 * sum(self._appraisal.lasting(effects, Scope(each.seat)) for each in players)

    def _activation(self, option: Option, source: Element | None, spends: str) -> _Plan:
        board = self._board
        source = source or board.element(board.me, "graveyard", {"kind": option.skill})
        effects = [e for e in board.entry(option.skill).get("effects", ()) if "activate" in e]
        # A card's second ability has a plus in its id.
        effect = effects[min(option.id.count("+"), len(effects) - 1)] if effects else {}
        score = partial(self._appraisal.action, effect)
        worth, answer = self._fill(option, Scope(board.me, source), score)
        pay = effect.get("pay", {})
        worth += life_worth(board.sides[board.me]["life"], -pay.get("life", 0)) - 0.15
        return _Plan(worth, answer, pay.get("mana", 0), spends)

    def _fill(self, option: Option, scope: Scope, score: Scorer) -> tuple[float, Answer]:
        """Fills each pick in turn with the items that are worth the most."""
        inputs, worth = {}, 0.0
        for pick in option.inputs:
            assert isinstance(pick, Pick)
            elements = {item.id: self._board.item(item) for item in pick.items}
            none = score(scope.binding(pick.name, []))
            gains = dict.fromkeys(elements, 0.0)
            for name, element in list(elements.items())[:_MOST_ITEMS]:
                spent = self._appraisal.kept(element) if pick.name == "cards" else 0
                gains[name] = score(scope.binding(pick.name, [element])) - none - spent
            ranked = sorted(elements, key=lambda name: -gains[name])
            wanted = sum(gain > 0 for gain in gains.values())
            inputs[pick.name] = picked = ranked[: max(pick.min, min(pick.max, wanted))]
            scope = scope.binding(pick.name, [elements[name] for name in picked])
            worth += sum(gains[name] for name in picked) * (pick.name == "cards")
        return worth + score(scope), Answer(option.id, inputs)

    def _in_effect(self) -> Answer:
        """A question from the middle of an effect, which `about` names."""
        board, appraisal, prompt = self._board, self._appraisal, self._prompt
        skill = (prompt.about or {}).get("skill")
        entry = board.entry(skill)
        actions = [each for each in (entry.get("play"), *entry.get("effects", ())) if each]
        in_play = (each for seat in (board.me, *board.sides) for each in board.zone(seat, "field"))
        source = next((each for each in in_play if each.card["kind"] == skill), None)
        scope = Scope(source.seat if source else board.me, source)

        def whole(scope: Scope) -> float:
            return sum(appraisal.action(action, scope) for action in actions)

        def scorer_for(option: Option) -> Scorer:
            if prompt.kind == "option":
                return partial(appraisal.action, _branch(actions, option.id.partition(":")[0]))
            if prompt.kind == "respond":
                return partial(self._response, option, next(_parts(actions, "request"), {}))
            return (lambda _: -0.01) if option.id == "no" else whole

        options = prompt.options[:_MOST_OPTIONS]
        filled = [self._fill(option, scope, scorer_for(option)) for option in options]
        return max(filled, key=lambda pair: pair[0])[1]

    def _response(self, option: Option, request: Json, scope: Scope) -> float:
        board, appraisal = self._board, self._appraisal
        scope = scope.binding("it", [board.players[board.me]])
        if option.id == "pass":
            return appraisal.operations(request.get("else", ()), scope)
        cards = map(board.card, option.cards or ())
        spent = sum(appraisal.kept(card) for card in cards if card)
        return appraisal.operations(request.get("then", ()), scope) - spent

    def _attack(self) -> Answer | None:
        board, attack = self._board, self._prompt.option("attack")
        if attack is None:
            return None
        able, enemies = ([board.item(item) for item in _pick(attack, n).items] for n in (0, 1))
        plans = [(*plan_attack(board, able, enemy), enemy) for enemy in enemies]
        _, attackers, enemy = max(plans, key=lambda plan: plan[0])
        inputs = {
            "attackers": [each.card["id"] for each in attackers],
            "defender": [str(enemy.seat)],
        }
        return Answer("attack", inputs) if attackers else None

    def _block(self) -> Answer | None:
        board, battle = self._board, self._board.battle
        allowed = {
            (item.id, option.id.removeprefix("block:"))
            for option in self._prompt.options[:-1]
            for item in _pick(option, 0).items
        }
        unblocked = [
            board.card(name) for name in battle["attackers"] if name not in battle["blocks"]
        ]
        blocks = plan_blocks(
            [each for each in unblocked if each],
            [each for each in board.creatures(board.me) if each.card["id"] in dict(allowed)],
            board.sides[board.me]["life"],
            lambda blocker, attacker: (blocker.card["id"], attacker.card["id"]) in allowed,
        )
        for attacker, blocker in blocks.items():
            return Answer(f"block:{attacker.card['id']}", {"blocker": [blocker.card["id"]]})
        return None


def _worth(plans: Sequence[_Plan]) -> float:
    return sum(plan.worth for plan in plans)


def _pick(option: Option, index: int) -> Pick:
    pick = option.inputs[index]
    assert isinstance(pick, Pick)
    return pick


def _parts(data: object, head: str) -> Iterator[Json]:
    if isinstance(data, dict):
        if head in data:
            yield data
        data = list(data.values())
    if isinstance(data, list):
        for child in data:
            yield from _parts(child, head)


def _branch(actions: list[Json], option_id: str) -> Json:
    for part in _parts(actions, "option"):
        for number, branch in enumerate(part["option"], start=1):
            if branch.get("id", str(number)) == option_id:
                return dict(branch)
    return {}
