"""A rough reading of selectors and values, from what one seat can see. It ignores `where`."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from attrs import Factory, evolve, frozen

from clients.bots.skirmish.board import Board, Thing
from protocol.ids import Json, Seat

_RELATIONS = ("everyone", "others", "allies", "enemies", "group")
_ZONES = ("library", "hand", "field", "graveyard", "viewing")
_EFFORT = 4_000
_GUESS = 1
_LARGEST = 99


@frozen
class Setting:
    """Whose effect it is, and what its names stand for."""

    you: Seat
    source: Thing | None = None
    bound: Mapping[str, Sequence[Thing]] = Factory(dict)
    is_later: bool = False
    """Whether the effect is one that would run some other time. The bot looks no further."""

    def binding(self, name: str, things: Sequence[Thing]) -> "Setting":
        return evolve(self, bound={**self.bound, name: things})


def chooses(selector: object) -> bool:
    return isinstance(selector, dict) and bool(selector.keys() & {"choose", "at_least", "at_most"})


class Reading:
    """Made for one answer. Cards may be a stranger's, so past some effort it reads nothing."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._effort = _EFFORT

    def tired(self, effort: int = 1) -> bool:
        self._effort -= effort
        return self._effort < 0

    def select(self, selector: Any, setting: Setting) -> list[Thing]:
        """All that could be chosen, unless the setting says what is."""
        if self.tired():
            return []
        if isinstance(selector, str):
            return self._path(selector, setting)
        if chooses(selector) and (name := selector.get("as", "target")) in setting.bound:
            return list(setting.bound[name])
        found = self._pool(selector, setting)
        self.tired(len(found) // 8)
        for key, wanted in selector.get("with", {}).items():
            found = [each for each in found if _has(each, key, wanted)]
        if "except" in selector:
            left_out = self.select(selector["except"], setting)
            found = [each for each in found if each not in left_out]
        return found[: max(0, self.number(selector.get("top", len(found)), setting))]

    def number(self, value: Any, setting: Setting) -> int:
        if isinstance(value, int):
            return max(-_LARGEST, min(_LARGEST, value))
        if isinstance(value, str):
            owner, _, name = value.rpartition(".")
            found = self._path(owner, setting)
            if name == "size":
                return len(found)
            return self.number(found[0].number(name), setting) if found else _GUESS
        return _GUESS if self.tired() else self.number(self._worked_out(value, setting), setting)

    def _worked_out(self, value: Json, setting: Setting) -> int:
        if "count" in value:
            return len(self.select(value["count"], setting))
        if "counters" in value:
            bearers = self.select(value.get("of", "self"), setting)
            return sum(each.card.get("counters", {}).get(value["counters"], 0) for each in bearers)
        folds: Mapping[str, Any] = {
            "sum": sum,
            "product": prod,
            "min": min,
            "max": max,
            "difference": lambda terms: terms[0] - sum(terms[1:]),
        }
        for key in folds.keys() & value.keys():
            return int(folds[key]([self.number(term, setting) for term in value[key]]))
        return _GUESS

    def _pool(self, selector: Json, setting: Setting) -> list[Thing]:
        if "players" in selector:
            return self.board.related(setting.you, selector["players"])
        if "among" in selector:
            return list(
                dict.fromkeys(x for s in selector["among"] for x in self.select(s, setting))
            )
        owners = self.select(selector.get("of", "you"), setting)
        return self._contents(owners, selector.get("cards", ()))

    def _contents(self, owners: Sequence[Thing], zones: Sequence[str]) -> list[Thing]:
        players = [each for each in owners if each.is_player]
        return [
            c
            for p in players
            for zone in dict.fromkeys(zones)
            for c in self.board.zone(p.seat, zone)
        ]

    def _path(self, path: str, setting: Setting) -> list[Thing]:
        root, *steps = path.split(".")
        board = self.board
        if root in _RELATIONS:
            found = board.related(setting.you, root)
        elif root in ("you", "controller"):
            found = [board.players[setting.you]]
        elif root == "self":
            found = [setting.source] if setting.source else []
        else:
            found = list(setting.bound.get(root, ()))
        for step in steps:
            if step in _ZONES:
                found = self._contents(found, [step])
            elif step in ("controller", "owner"):
                found = list(dict.fromkeys(board.players[each.seat] for each in found))
        return found


def _has(thing: Thing, key: str, wanted: Sequence[object]) -> bool:
    held = {
        "type": [thing.entry.get("type")],
        "subtype": thing.entry.get("subtypes", []),
        "keywords": thing.keywords,
        "kind": [thing.card.get("kind")],
    }.get(key)
    is_unseen = not thing.entry and not thing.is_player
    return held is None or is_unseen or any(each in wanted for each in held)
