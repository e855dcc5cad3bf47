"""The table of Sanguosha: its zones, what data can read of it, and its distances."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from actors.cards.engine import Engine
from actors.cards.language.parts.effects import Kind
from actors.cards.language.scope import Scope
from actors.cards.model.elements import ALL, Card, Element, Event, Playable, Player, Zone
from actors.cards.model.moves import Move, Moved
from actors.games.sanguosha import health, responding, using
from actors.games.sanguosha.log import Log
from actors.games.sanguosha.package import RANKS, SUITS, General, kind_of
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.games.sanguosha.views import Role
from protocol.messages.prompts import Item
from protocol.text import Label

if TYPE_CHECKING:
    from actors.games.sanguosha.pool import CardPool

_SECONDS = {"general": 45, "play": 60, "discard": 30, "respond": 15, "rescue": 12, "nullify": 6}
_COLORS = {"spade": "black", "club": "black", "heart": "red", "diamond": "red"}


class Sanguosha(Engine):
    awaits = owners_order_ties = rechecks = True
    zone_names: ClassVar[Mapping[str, Label]] = {
        "hand": Label("hand", "手牌"),
        "equipment": Label("equipment", "装备区"),
        "judgement": Label("judgement area", "判定区"),
        "draw_pile": Label("draw pile", "牌堆"),
        "discard_pile": Label("discard pile", "弃牌堆"),
        "resolving": Label("table", "处理区"),
        "shown": Label("table", "处理区"),
    }
    narrator: Log

    def __init__(self, table: Table[Any], pool: "CardPool", roles: Sequence[Role]) -> None:
        # Sides are secret, so to data everyone is in a group of his own.
        super().__init__(table, pool.catalog, table.seats)
        self.pool = pool
        self.narrator = Log(self)
        self.roles = dict(zip(self.players, roles, strict=True))
        self.active = self.lord = self.players[roles.index("lord")]
        self.generals: dict[Player, General] = {}
        self.round = 0
        self.over = False
        self.pauses = 0
        """Changes whenever the views may have."""
        self.follow_ups: list[tuple[Player, responding.Need]] = []
        """The chain that is under way, if any."""
        self.draw_pile = self.add_zone("draw_pile", None, 0)
        self.discards = self.add_zone("discard_pile", None)
        self.resolving = self.add_zone("resolving", None)
        self.shown = self.add_zone("shown", None)
        self._items: dict[Element, Item] = {}
        for player in self.players:
            self.add_zone("hand", player, 1 << player.seat)
            self.add_zone("viewing", player, 1 << player.seat, temporary=True)
            self.add_zone("equipment", player, in_play=True)
            self.add_zone("judgement", player)

    def enthrone(self, player: Player, general: General) -> None:
        is_lord = player is self.lord
        hp = general.hp + (is_lord and len(self.players) >= 5)
        self.generals[player] = general
        name, person = general.name, self.table.names[player.seat]
        label = Label(f"{name.en} ({person})", f"{name.read('zh')}（{person}）")
        self._items[player] = Item(str(player.seat), label, seat=player.seat)
        player.numbers.update(hp=hp, max_hp=hp, dying=0)
        traits = {"general": general.id, "kingdom": general.kingdom, "gender": general.gender}
        player.words.update({name: word for name, word in traits.items() if word})
        for skill in map(self.pool.skills.__getitem__, general.skills):
            if is_lord or not skill.lord:
                self.roster.add(skill, player)

    def equipped(self, player: Player, slot: str) -> Card | None:
        for card in player.zones["equipment"].cards:
            if slot in card.kind.subtypes and card not in self.absent:
                return card
        return None

    def distances(self, origin: Player, others: Iterable[Player]) -> dict[Player, int]:
        """To each of these who is alive, apart from himself."""
        living, modified, found = self.players_from(origin), self.roster.modified, {}
        for to in others if origin.alive else ():
            if not to.gone and (steps := living.index(to)):
                steps = modified(
                    "distance_out", origin, min(steps, len(living) - steps), {"to": to}
                )
                found[to] = max(1, modified("distance_in", to, steps, {"by": origin}))
        return found

    def distance(self, origin: Player, to: Player) -> int:
        return self.distances(origin, [to]).get(to, 0)

    # What data can read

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
                return self.equipped(element, name)
            case Player(), "kingdom" | "gender":
                return element.words.get(name)
        return super().attribute(element, name)

    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        match subject, name, facts.get("to"):
            case Player(), "range", _:
                weapon = self.equipped(subject, "weapon")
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

    # Cards

    def discard_pile(self, card: Card) -> Zone:
        return self.discards

    def admits(self, zone: Zone, kind: Kind) -> bool:
        if zone.name == "judgement":
            return "delayed" in kind.subtypes and all(each.kind is not kind for each in zone.cards)
        return zone.name != "equipment" or kind.type == "equipment"

    def displaced(self, zone: Zone, kind: Kind) -> list[Move]:
        if zone.owner and zone.in_play and (old := self.equipped(zone.owner, kind.subtypes[0])):
            return [Move(old, self.discards, "replace")]
        return []

    def supply(self, zone: Zone, count: int) -> None:
        if zone is not self.draw_pile or len(zone.cards) >= count:
            return
        if len(zone.cards) + len(self.discards.cards) < count:
            label = Label("A draw: the cards have run out.", "平局：牌已摸完。")
            raise GameOver(Outcome((), "no_cards", label))
        shuffled = self.table.random.shuffled(self.discards.cards)
        self.mover.relocate([Move(card, zone, "reshuffle") for card in shuffled])
        self.narrator.reshuffled()

    def top(self, count: int) -> list[Card]:
        self.supply(self.draw_pile, count)
        return self.draw_pile.cards[:count]

    async def draw(self, player: Player, count: int) -> list[Card]:
        if player.gone or count <= 0:
            return []
        return await self.move(self.top(count), player.zones["hand"], "draw")

    def departures(self, moves: Sequence[Move]) -> list[Event]:
        return []

    def arrivals(self, moved: Sequence[Moved]) -> list[Event]:
        """One `lost` or `gained` for each zone of a character's that the move touched."""
        batches: dict[tuple[str, Zone, str], list[Card]] = {}
        for each in moved:
            for code, card in (("lost", each.old), ("gained", each.new)):
                if card and card.zone.owner and not card.zone.temporary:
                    batches.setdefault((code, card.zone, each.reason), []).append(each.new)
        return [
            Event(
                code, player=zone.owner, zone=zone.name, cards=cards, count=len(cards), reason=why
            )
            for (code, zone, why), cards in batches.items()
        ]

    # The routines

    async def hurt(self, hits: Sequence[Event]) -> None:
        for hit in hits:
            await health.wound(self, hit)

    async def change(self, element: Element, name: str, by: int, **facts: Any) -> None:
        if not (isinstance(element, Player) and name == "hp"):
            await super().change(element, name, by, **facts)
        elif by > 0:
            await health.heal(self, element, by, None, None)
        else:
            await health.lose_hp(self, element, -by)

    async def use(self, card: Playable, picked: Mapping[str, list[Element]]) -> None:
        await using.use(self, card, picked)

    async def request(self, player: Player, wanted: str, scope: Scope) -> Playable | None:
        need = responding.Need(self.pool.kinds[wanted], "play", self.about(scope))
        return await responding.respond(self, player, need)

    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        for player in players:
            await health.die(self, player, None)

    # Prompts

    def seconds(self, kind: str) -> float:
        return _SECONDS.get(kind, 20)

    def about(self, scope: Scope) -> dict[str, Any]:
        """Only public facts, since everyone is shown what a prompt is about."""
        about: dict[str, Any] = {"skill": scope.ability.id} if scope.ability else {}
        for name, value in scope.event.fields.items() if scope.event else ():
            if isinstance(value, Player):
                about["seat" if name == "player" else name] = value.seat
            elif isinstance(value, Playable):
                about["kind"] = value.kind.id
            elif isinstance(value, Card) and value.viewers == ALL:
                about["card"] = self.card_id(value)
            elif name in ("reason", "amount"):
                about[name] = value
        return about

    def card_id(self, card: Card) -> str:
        return str(card.face.printed["id"])

    def name(self, element: Element) -> Label:
        if isinstance(element, Player) and element in self._items:
            return self._items[element].label
        if isinstance(element, Card):
            printed, name = element.face.printed, element.kind.name
            face = SUITS[cast(Any, printed["suit"])] + RANKS[int(printed["rank"]) - 1]
            return Label(f"{name.en} {face}", f"{name.read('zh')}{face}")
        return super().name(element)

    def item(self, element: Element) -> Item:
        return self._items.get(element) or super().item(element)

    def pause(self) -> None:
        super().pause()
        self.pauses += 1
