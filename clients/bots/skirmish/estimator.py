"""A rough estimate of selectors and values, from what one seat can see. It ignores `where`."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from attrs import Factory, evolve, frozen

from clients.bots.skirmish.board import Board, Element
from protocol.ids import Json, Seat

_RELATIONS = ("everyone", "others", "allies", "enemies", "group")
_ZONES = ("library", "hand", "field", "graveyard", "viewing")
_EFFORT = 1_000
"""Several milliseconds, and four times the most that the shipped cards take."""
_GUESS = 1
_LARGEST = 99


@frozen
class Scope:
    """Whose effect it is, and what its names stand for."""

    you: Seat
    source: Element | None = None
    bound: Mapping[str, Sequence[Element]] = Factory(dict)
    is_later: bool = False
    """Whether the effect is one that would run some other time. The bot looks no further."""

    def binding(self, name: str, elements: Sequence[Element]) -> "Scope":
        return evolve(self, bound={**self.bound, name: elements})


def chooses(selector: object) -> bool:
    return isinstance(selector, dict) and bool(selector.keys() & {"choose", "at_least", "at_most"})


class Estimator:
    """Owns one answer's budget of effort. Cards are untrusted, so past that it gives up."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._effort = _EFFORT

    def over_budget(self, effort: int = 1) -> bool:
        self._effort -= effort
        return self._effort < 0

    def select(self, selector: Any, scope: Scope) -> list[Element]:
        """All that could be chosen, unless the scope says what is."""
        if self.over_budget():
            return []
        if isinstance(selector, str):
            return self._path(selector, scope)
        if chooses(selector) and (name := selector.get("as", "target")) in scope.bound:
            return list(scope.bound[name])
        found = self._pool(selector, scope)
        self.over_budget(len(found) // 8)
        for key, wanted in selector.get("with", {}).items():
            found = [each for each in found if _has(each, key, wanted)]
        if "except" in selector:
            left_out = self.select(selector["except"], scope)
            found = [each for each in found if each not in left_out]
        return found[: max(0, self.number(selector.get("top", len(found)), scope))]

    def number(self, value: Any, scope: Scope) -> int:
        if isinstance(value, int):
            return max(-_LARGEST, min(_LARGEST, value))
        if isinstance(value, str):
            owner, _, name = value.rpartition(".")
            found = self._path(owner, scope)
            if name == "size":
                return len(found)
            return self.number(found[0].number(name), scope) if found else _GUESS
        return _GUESS if self.over_budget() else self.number(self._worked_out(value, scope), scope)

    def _worked_out(self, value: Json, scope: Scope) -> int:
        if "count" in value:
            return len(self.select(value["count"], scope))
        if "counters" in value:
            bearers = self.select(value.get("of", "self"), scope)
            return sum(each.card.get("counters", {}).get(value["counters"], 0) for each in bearers)
        folds: Mapping[str, Any] = {
            "sum": sum,
            "product": prod,
            "min": min,
            "max": max,
            "difference": lambda terms: terms[0] - sum(terms[1:]),
        }
        for key in folds.keys() & value.keys():
            return int(folds[key]([self.number(term, scope) for term in value[key]]))
        return _GUESS

    def _pool(self, selector: Json, scope: Scope) -> list[Element]:
        if "players" in selector:
            return self.board.related(scope.you, selector["players"])
        if "among" in selector:
            return list(dict.fromkeys(x for s in selector["among"] for x in self.select(s, scope)))
        owners = self.select(selector.get("of", "you"), scope)
        return self._contents(owners, selector.get("cards", ()))

    def _contents(self, owners: Sequence[Element], zones: Sequence[str]) -> list[Element]:
        seats, names = [each.seat for each in owners if each.is_player], dict.fromkeys(zones)
        return [card for seat in seats for name in names for card in self.board.zone(seat, name)]

    def _path(self, path: str, scope: Scope) -> list[Element]:
        root, *steps = path.split(".")
        board = self.board
        if root in _RELATIONS:
            found = board.related(scope.you, root)
        elif root in ("you", "controller"):
            found = [board.players[scope.you]]
        elif root == "self":
            found = [scope.source] if scope.source else []
        else:
            found = list(scope.bound.get(root, ()))
        for step in steps:
            if step in _ZONES:
                found = self._contents(found, [step])
            elif step in ("controller", "owner"):
                found = list(dict.fromkeys(board.players[each.seat] for each in found))
        return found


def _has(element: Element, key: str, wanted: Sequence[object]) -> bool:
    held = {
        "type": [element.entry.get("type")],
        "subtype": element.entry.get("subtypes", []),
        "keywords": element.keywords,
        "kind": [element.card.get("kind")],
    }.get(key)
    is_unseen = not element.entry and not element.is_player
    return held is None or is_unseen or any(each in wanted for each in held)
