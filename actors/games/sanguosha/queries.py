"""What data can read in Sanguosha, beyond the engine's own attributes."""

from collections.abc import Iterable, Mapping
from typing import Any

from actors.cards.mechanics.queries import Queries
from actors.cards.model.elements import Card, Element, Playable, Player, Zone
from actors.games.sanguosha.package import kind_of
from actors.games.sanguosha.state import SanguoshaState

_COLORS = {"spade": "black", "club": "black", "heart": "red", "diamond": "red"}
_ATTRIBUTES = frozenset(
    ("color", "suit", "rank", "nature", "user", "wounded", "weapon", "armor", "kingdom", "gender")
)
JUDGED_FOR = "judged_for"
"""The number on a judgement card that holds the seat whose judgement it is."""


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

    def suit(self, card: Card, holder: Player | None = None) -> str:
        """A player's modifiers apply to what they hold, wear, use, play or judge."""
        printed = str(card.face.printed["suit"])
        if "suit" not in self.effects.modifiers:
            return printed
        if JUDGED_FOR in card.numbers:
            holder = self.state.players[card.numbers[JUDGED_FOR]]
        elif card.zone.name in ("hand", "equipment"):
            holder = card.zone.owner
        suit = self.effects.reworded("suit", holder, printed) if holder else printed
        return suit if suit in _COLORS else printed

    def attribute(self, element: Element, name: str) -> object:
        if name not in _ATTRIBUTES:
            return super().attribute(element, name)
        match element, name:
            case Card(), "color":
                return _COLORS[self.suit(element)]
            case Card(), "suit":
                return self.suit(element)
            case Playable(), "color":
                colors = {_COLORS[self.suit(card, element.user)] for card in element.cards}
                return colors.pop() if len(colors) == 1 else None
            case Playable(cards=[card]), "suit":
                return self.suit(card, element.user)
            case Playable(cards=[card]), "rank":
                return card.face.printed[name]
            case Playable(), "suit" | "rank":
                return None
            case Card() | Playable(), "nature" if kind_of(element).nature:
                return kind_of(element).nature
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
