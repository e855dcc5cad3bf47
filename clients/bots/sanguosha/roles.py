"""Guesses at roles, from who has helped and harmed whom."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import exp

from protocol.games.sanguosha.views import ROLES
from protocol.ids import Json, Seat
from protocol.view import View

Odds = Mapping[Seat, Mapping[str, float]]

_SIGNS = {"harm": -1.0, "help": 1.0}
_LEANINGS = {"loyalist": 1.0, "rebel": -1.0, "renegade": 0.25}
"""How much acting for the lord suggests each role."""
_MOST = 4.0


class Reputations:
    """Owns, for each seat, how far it has been seen to lean towards the lord."""

    def __init__(self, view: View) -> None:
        self.events = view.events
        self.catalog: Json = next(event for event in view.events if event["type"] == "catalog")
        self._lord: Seat = view.public["lord"]
        self._lean: defaultdict[Seat, float] = defaultdict(float)
        self._noticed = 0

    def catch_up(self) -> None:
        for event in self.events[self._noticed :]:
            self._notice(event)
        self._noticed = len(self.events)

    def _notice(self, event: Json) -> None:
        kinds, skills = self.catalog["kinds"], self.catalog["skills"]
        match event:
            case {"type": "card_used", "seat": seat, "about": about}:
                # A Nullification turns the trick's effect off, or on again.
                sign = _SIGNS.get(kinds[about["kind"]].get("intent"), 0)
                self._record_act(seat, about["target"], sign if about["cancelled"] else -sign)
            case {"type": "card_used", "skill": "lijian"}:
                pass
            case {"type": "card_used", "kind": "dismantle" | "snatch"}:
                # These may be a kindness, which shows only in what is taken.
                pass
            case {"type": "cards_moved", "by": by, "origin": {"seat": seat, "zone": zone}}:
                if event["reason"] in ("take", "discard"):
                    self._record_act(by, seat, 1 if zone == "judgement" else -0.7)
            case {"type": "card_used", "seat": seat, "kind": kind, "targets": [target]}:
                self._record_act(seat, target, _SIGNS.get(kinds[kind].get("intent"), 0))
            case {"type": "skill_used", "seat": seat, "skill": skill} if skill in skills:
                for target in event["targets"]:
                    self._record_act(seat, target, _SIGNS.get(skills[skill].get("intent"), 0))
            case {"type": "died", "seat": seat, "role": role}:
                self._lean[seat] = _MOST * _LEANINGS.get(role, 1)

    def odds(self, seats: Mapping[str, Json], me: Seat, my_role: str) -> Odds:
        """For each living seat, the chance of each role, given how many of each are left."""
        known = {int(seat): each["role"] for seat, each in seats.items() if "role" in each}
        known[me] = my_role
        dealt = Counter(dict(zip(_LEANINGS, ROLES[len(seats)], strict=True)))
        left = dealt - Counter(known.values())
        odds = {
            seat: {role: exp(0.7 * self._lean[seat] * _LEANINGS[role]) for role in left}
            for seat in map(int, seats)
            if seat not in known
        }
        # Scale by role and by seat in turn, until both add up as they should.
        for _ in range(4):
            totals = {role: sum(each[role] for each in odds.values()) for role in left}
            for seat, each in odds.items():
                scaled = {role: each[role] * left[role] / totals[role] for role in left}
                whole = sum(scaled.values())
                odds[seat] = {role: share / whole for role, share in scaled.items()}
        odds |= {seat: {role: 1.0} for seat, role in known.items()}
        return {seat: each for seat, each in odds.items() if not seats[str(seat)].get("dead")}

    def _record_act(self, actor: Seat, target: Seat, kindness: float) -> None:
        if actor != target:
            side = 1.5 if target == self._lord else self._lean[target] / _MOST
            self._lean[actor] = max(-_MOST, min(_MOST, self._lean[actor] + kindness * side))


def attitudes(odds: Odds, me: Seat, my_role: str) -> dict[Seat, float]:
    """How much the bot wants each living seat to do well: above 0 for a friend."""
    alive = Counter[str]()
    for each in odds.values():
        alive.update(each)
    stance = _stance(my_role, round(alive["loyalist"]), round(alive["rebel"]), len(odds))
    felt = {
        seat: sum(stance[role] * chance for role, chance in each.items())
        for seat, each in odds.items()
    }
    return {**felt, me: 1.5}


def _stance(my_role: str, loyalists: int, rebels: int, living: int) -> Mapping[str, float]:
    if my_role == "rebel":
        return {"lord": -2, "loyalist": -0.8, "rebel": 0.8, "renegade": -0.4}
    if my_role != "renegade":
        return {"lord": 2, "loyalist": 0.8, "rebel": -1, "renegade": -0.4 if rebels else -1}
    # A renegade needs the lord to outlive everyone else, so they wear down the stronger side.
    rebels_lead = rebels > loyalists
    return {
        "lord": 1.2 if living > 2 else -2,
        "loyalist": -0.3 if rebels_lead else -1,
        "rebel": -1 if rebels_lead else -0.6,
        "renegade": -0.6,
    }
