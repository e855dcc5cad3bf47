"""The table as one seat sees it, and what each element on it is worth."""

from collections.abc import Iterable, Iterator

from attrs import Factory, frozen

from protocol.ids import Json, Seat
from protocol.messages.prompts import Item
from protocol.view import View

UNSEEN_WORTH = 2.5


@frozen(eq=False)
class Element:
    """A player, or a card in a player's zone. A card that cannot be seen has no `entry`."""

    seat: Seat
    zone: str | None = None
    card: Json = Factory(dict)
    entry: Json = Factory(dict)

    @property
    def is_player(self) -> bool:
        return self.zone is None

    @property
    def is_creature(self) -> bool:
        return bool(self.entry.get("type") == "creature")

    @property
    def power(self) -> int:
        return max(0, self.number("power"))

    @property
    def health(self) -> int:
        return self.number("toughness") - self.number("damage")

    @property
    def keywords(self) -> list[str]:
        return list(self.card.get("keywords") or self.entry.get("keywords", ()))

    @property
    def worth(self) -> float:
        """In about the units of mana. For what it cannot judge, it trusts the printed cost."""
        if not self.entry:
            return UNSEEN_WORTH
        if not self.is_creature:
            return 1.5 + 0.7 * int(self.entry["cost"])
        extras = len(self.keywords) * 0.5 + min(2, len(self.entry.get("effects", ()))) * 0.9
        return 0.7 + 0.6 * self.power + 0.4 * self.number("toughness") + extras

    def number(self, name: str) -> int:
        found = self.card.get(name, self.entry.get(name))
        return found if isinstance(found, int) else 0

    def never(self, query: str) -> bool:
        """Whether its own text plainly says no to a query, such as `can_block`."""
        plain = {"modify": query, "set": False}
        return plain in self.entry.get("effects", ())


class Board:
    """The players and cards in one seat's view, as elements."""

    def __init__(self, view: View, catalog: Json) -> None:
        assert view.seat is not None
        self.me, self.catalog, self._view = view.seat, catalog, view
        self.sides = {int(seat): side for seat, side in view.public["sides"].items()}
        self.players = {seat: Element(seat, None, side) for seat, side in self.sides.items()}
        self.terrain, self.battle = view.public.get("terrain"), view.public.get("battle", {})
        self._zones: dict[tuple[Seat, str], list[Element]] = {}

    def related(self, seat: Seat, relation: str) -> list[Element]:
        def fits(other: Seat) -> bool:
            is_friend: bool = self.sides[other]["group"] == self.sides[seat]["group"]
            return {
                "others": other != seat,
                "allies": is_friend and other != seat,
                "enemies": not is_friend,
                "group": is_friend,
            }.get(relation, True)

        return [p for other, p in self.players.items() if fits(other) and not p.card.get("out")]

    def side_sign(self, element: Element) -> int:
        """1 for an element on the bot's side, or else -1."""
        return 1 if self.sides[element.seat]["group"] == self.sides[self.me]["group"] else -1

    def zone(self, seat: Seat, name: str) -> list[Element]:
        if (seat, name) not in self._zones:
            self._zones[seat, name] = [self.element(seat, name, c) for c in self._cards(seat, name)]
        return self._zones[seat, name]

    def creatures(self, seat: Seat) -> list[Element]:
        return [each for each in self.zone(seat, "field") if each.is_creature]

    def element(self, seat: Seat, zone: str, card: Json) -> Element:
        return Element(seat, zone, card, self.catalog["cards"].get(card.get("kind"), {}))

    def card(self, card_id: str) -> Element | None:
        return next((each for each in self._seen() if each.card.get("id") == card_id), None)

    def item(self, item: Item) -> Element:
        if item.card is None:
            seat = self.me if item.seat is None else item.seat
            return self.players[seat] if item.id.isdigit() else Element(seat, "hand")
        if found := self.card(item.card):
            return found
        # Only a graveyard's cards have no ids in the view.
        for seat in (self.me, *self.sides):
            for each in self.zone(seat, "graveyard"):
                if item.label.en in each.entry.get("name", {}).values():
                    return each
        return Element(self.me, "graveyard")

    def entry(self, name: str | None) -> Json:
        found: Json = self.catalog["cards"].get(name) or self.catalog["abilities"].get(name) or {}
        return found

    def _seen(self) -> Iterator[Element]:
        yield from self.zone(self.me, "hand") + self.zone(self.me, "viewing")
        for seat in self.sides:
            yield from self.zone(seat, "field")

    def _cards(self, seat: Seat, name: str) -> Iterable[Json]:
        held = self._view.private.get(name) if seat == self.me else None
        held = self.sides[seat].get(name, ()) if held is None else held
        if isinstance(held, int):
            return [{}] * held
        return [{"kind": each} if isinstance(each, str) else each for each in held]


def life_worth(life: int, change: int) -> float:
    """What a change of life is worth to its player. The last few points count for the most."""

    def comfort(points: int) -> float:
        if points <= 0:
            return -100
        return 0.4 * points + 0.4 * min(points, 10) + 0.8 * min(points, 5)

    return comfort(life + change) - comfort(life)
