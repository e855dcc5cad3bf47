"""What data can read in Sanguosha, beyond the engine's own attributes."""

from collections.abc import Iterable, Mapping
from typing import Any

from actors.cards.mechanics.queries import Queries
from actors.cards.model.elements import Card, Element, Playable, Player, Zone
from actors.games.sanguosha.package import kind_of
from actors.games.sanguosha.state import SanguoshaState

_COLORS = {"spade": "black", "club": "black", "heart": "red", "diamond": "red"}


class SanguoshaQueries(Queries):
    state: SanguoshaState

    def distances(self, origin: Player, others: Iterable[Player]) -> dict[Player, int]:
        """The distance to each of the others who is alive."""
        living, modified, found = self.state.players_from(origin), self.effects.modified, {}
        for to in others if origin.alive else ():
            if not to.gone and (steps := living.index(to)):
                steps = min(steps, len(living) - steps)
                steps = modified("distance_out", origin, steps, {"to": to})
                found[to] = max(1, modified("distance_in", to, steps, {"by": origin}))
        return found

    def distance(self, origin: Player, to: Player) -> int:
        return self.distances(origin, [to]).get(to, 0)

    def attribute(self, element: Element, name: str) -> object:
        match element, name:
            case Card(), "color":
                return _COLORS[str(element.face.printed["suit"])]
            case Playable(), "color":
                colors = {_COLORS[str(card.face.printed["suit"])] for card in element.cards}
                return colors.pop() if len(colors) == 1 else None
            case Playable(), "suit" | "rank":
                return element.cards[0].face.printed[name] if len(element.cards) == 1 else None
            case Playable(), "user":
                return element.user
            case Player(), "wounded":
                return element.numbers["hp"] < element.numbers["max_hp"]
            case Player(), "weapon" | "armor":
                return self.state.equipped(element, name)
            case Player(), "kingdom" | "gender":
                return element.words.get(name)
        return super().attribute(element, name)

    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        match subject, name, facts.get("to"):
            case Player(), "range", _:
                weapon = self.state.equipped(subject, "weapon")
                return (kind_of(weapon).range or 1) if weapon else 1
            case Player(), "distance", Player() as other:
                return self.distance(subject, other)
            case Player(), "in_range", Player() as other:
                return 0 < self.distance(subject, other) <= self.query("range", subject)
            case Player(), "hand_limit", _:
                return max(0, subject.numbers["hp"])
        return super().base(name, subject, facts)

    def limit(self, zone: Zone) -> int | None:
        if zone.owner and zone.name == "hand":
            return max(0, self.query("hand_limit", zone.owner))
        return None
