"""What an effect would be worth to the bot if it ran now, judged from its data alone."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from attrs import evolve

from clients.bots.skirmish.board import UNSEEN_WORTH, Element, life_worth
from clients.bots.skirmish.estimator import Estimator, Scope, chooses
from protocol.ids import Json

Scorer: TypeAlias = Callable[[Element], float]

_UNKNOWN = 0.1
_CARD = 1.8
_FIELD_LIMIT = 7
_NUMBERS: Mapping[str, float] = {"max_mana": 1.2, "mana": 0.3, "ready": 0.6, "damage": -0.3}
_QUERIES: Mapping[str, float] = {"power": 0.6, "toughness": 0.4, "cost": -0.3, "blockable": -1}


class Appraisal(Estimator):
    def action(self, action: Json, scope: Scope) -> float:
        """A target that the scope does not name is taken to be the best on offer."""
        for target in action.get("targets", ()):
            if (name := target.get("as", "target")) not in scope.bound:
                pool = self.select(target, scope)
                if chooses(target):
                    score = partial(self._with_only, action, scope, name)
                    pool = sorted(pool, key=score)[-1:]
                scope = scope.binding(name, pool)
        return self.operations(action.get("do", ()), scope)

    def operations(self, operations: Sequence[Json], scope: Scope) -> float:
        return sum(self._operation(each, scope) for each in operations if not self.over_budget())

    def lasting(self, effects: Sequence[Json], scope: Scope) -> float:
        """What it is worth to have these effects in force for a while."""
        total = 0.0
        for effect in effects if not self.over_budget() else ():
            if "modify" in effect:
                change = self.number(effect.get("add", 0), scope)
                change += (effect.get("set") is True) - (effect.get("set") is False)
                weight = _QUERIES.get(effect["modify"], 0.5) * change
                affected = self.select(effect.get("of", "self"), scope)
                total += weight * sum(map(self.board.side_sign, affected))
            elif {"cancel": "event"} in effect.get("do", ()) and scope.source:
                total += 1.5 * self.board.side_sign(scope.source)
            elif "do" in effect and not scope.is_later:
                total += 1.5 * self.action(effect, evolve(scope, is_later=True))
        return total

    def kept(self, card: Element) -> float:
        """What a card is worth in hand, where one that is far too dear is of little use."""
        if not card.entry:
            return UNSEEN_WORTH
        wait = max(0, card.number("cost") - self.board.sides[card.seat]["max_mana"] - 1)
        return max(0.5, 1 + 0.4 * card.worth - 0.4 * wait)

    def _with_only(self, action: Json, scope: Scope, name: str, element: Element) -> float:
        return self.operations(action.get("do", ()), scope.binding(name, [element]))

    def _operation(self, op: Json, scope: Scope) -> float:
        def over(key: str, default: str, score: Scorer) -> float:
            return self._over(op.get(key, default), scope, score)

        number = partial(self.number, scope=scope)
        match op:
            case {"damage": amount}:
                return over("to", "self", partial(self._hurt, number(amount)))
            case {"draw": count}:
                return over("by", "you", partial(self._drawn, number(count)))
            case {"change": name}:
                return over("of", "you", partial(self._changed, name, op, scope))
            case {"move": _, "to": zone}:
                return over("move", "self", partial(self._moved, zone, op.get("at") == "top"))
            case {"discard": _}:
                return over("discard", "self", partial(self._moved, "graveyard", False))
            case {"create": kind}:
                return over("of", "you", partial(self._created, kind, number(op.get("amount", 1))))
            case {"counter": kind}:
                effects = self.board.entry(kind).get("effects", ())
                amount = number(op.get("amount", 1))
                return amount * over("to", "self", partial(self._attached, effects, scope))
            case {"grant": _}:
                keyword = self.board.entry(op.get("keyword"))
                effects = [*op.get("effects", ()), *keyword.get("effects", ())]
                worth = over("grant", "self", partial(self._attached, effects, scope))
                return worth * (0.35 if "until" in op else 1)
            case {"eliminate": _}:
                return over("eliminate", "you", lambda _: -100)
            case {"use": kind}:
                return over("by", "you", partial(self._created, kind, 1))
        return self._control(op, scope)

    def _control(self, op: Json, scope: Scope) -> float:
        match op:
            case {"option": branches}:
                return max(self.action(branch, scope) for branch in branches)
            case {"repeat": times, "do": body}:
                return min(10, max(0, self.number(times, scope))) * self.operations(body, scope)
            case {"for_each": selector, "do": body}:
                name, elements = op.get("as", "it"), self.select(selector, scope)
                return sum(self.operations(body, scope.binding(name, [each])) for each in elements)
            case {"request": _, "from": selector}:
                asked = scope.binding("it", self.select(selector, scope))
                return self.operations(op.get("else", ()), asked)
            case {"if": _}:
                return sum(self.operations(op.get(key, ()), scope) for key in ("then", "else")) / 2
        return _UNKNOWN

    def _over(self, selector: Any, scope: Scope, score: Scorer) -> float:
        """`score` says what an operation is worth to the side of each element that it hits."""
        worths = [self.board.side_sign(each) * score(each) for each in self.select(selector, scope)]
        if not worths or not isinstance(selector, dict):
            return sum(worths)
        if chooses(selector) and selector.get("as", "target") not in scope.bound:
            count = selector.get("choose", selector.get("at_least", selector.get("at_most")))
            is_mine = "by" not in selector
            return sum(sorted(worths, reverse=is_mine)[: max(0, self.number(count, scope))])
        if "random" in selector:
            mean = sum(worths) / len(worths)
            return mean * min(len(worths), self.number(selector["random"], scope))
        return sum(worths)

    def _hurt(self, amount: int, element: Element) -> float:
        if amount <= 0:
            return 0
        if element.is_player:
            return life_worth(element.number("life"), -amount)
        if not element.is_creature or element.zone != "field":
            return 0
        return -element.worth if amount >= element.health else -0.1 * amount

    def _drawn(self, count: int, player: Element) -> float:
        left = player.number("library") - count
        if left < 4 and count > 0:
            return -100 if left < 0 else -count
        return _CARD * max(0, min(count, 9 - player.number("hand")))

    def _changed(self, name: str, op: Json, scope: Scope, element: Element) -> float:
        change = self.number(op.get("by", 0), scope)
        if "to" in op:
            change += self.number(op["to"], scope) - element.number(name)
        if name == "life":
            return life_worth(element.number("life"), change) if element.is_player else 0
        return _NUMBERS.get(name, 0.3) * change

    def _moved(self, zone: str, on_top: bool, card: Element) -> float:
        if card.is_player:
            return 0
        in_hand = 0 if card.card.get("token") else self.kept(card)
        places = {"field": card.worth, "hand": in_hand}
        after = 0.2 * in_hand if on_top and zone == "library" else places.get(zone, 0)
        # A player who looks at cards usually takes one.
        looking = 0.5 if zone == "viewing" and card.zone == "library" else 0
        return after - places.get(card.zone or "", 0) + looking

    def _created(self, kind: str, count: int, player: Element) -> float:
        room = _FIELD_LIMIT - len(self.board.zone(player.seat, "field"))
        token = self.board.element(player.seat, "field", {"kind": kind})
        return token.worth * max(0, min(count, room))

    def _attached(self, effects: Sequence[Json], scope: Scope, bearer: Element) -> float:
        inner = evolve(scope, you=bearer.seat, source=bearer)
        worth = self.lasting(effects, inner) * self.board.side_sign(bearer)
        is_lethal = worth < 0 and bearer.is_creature and bearer.health == 1
        # It does the most on the best creature.
        return -bearer.worth if is_lethal else worth * (1 + 0.02 * bearer.power)
