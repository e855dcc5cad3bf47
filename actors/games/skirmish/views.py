"""What each viewer is shown."""

from functools import partial

from actors.cards.mechanics.queries import keywords
from actors.cards.model.elements import Battle, Card, Element, Player
from actors.cards.view_cache import CardViewCache, as_json
from actors.games.skirmish.engine import SkirmishEngine
from actors.table.rules.step_builder import PlainView
from protocol.ids import Json, Seat


class Views:
    """Owns the cached cards of one table's views, and builds the rest as dicts around them."""

    def __init__(self, game: SkirmishEngine) -> None:
        self._game = game
        self._cards = CardViewCache(game.effects, partial(_card, game)).of

    def public(self) -> PlainView:
        """A `SkirmishView`."""
        game = self._game
        waiting = game.asker.waiting
        return PlainView(
            turn=game.state.turn,
            active=game.state.active.seat,
            phase=game.state.phase,
            sides={str(player.seat): self._side(player) for player in game.players},
            terrain=next(iter(self._cards(game.state.zones["terrain"])), None),
            resolving=self._cards(game.state.zones["resolving"]),
            battle=_battle(game.state.battle) if game.state.battle else None,
            waiting=[player.seat for player in waiting[1]] if waiting else [],
            rules=list(game.state.special_rules) or None,
            trial=as_json(game.state.trial) if game.state.trial else None,
        )

    def private(self, seat: Seat) -> PlainView:
        """A `HandView`."""
        zones = self._game.players[seat].zones
        return PlainView(hand=self._cards(zones["hand"]), viewing=self._cards(zones["viewing"]))

    def _side(self, player: Player) -> Json:
        """A `SideView`."""
        zones = player.zones
        return {
            "group": player.group,
            "life": player.numbers["life"],
            "mana": player.numbers["mana"],
            "max_mana": player.numbers["max_mana"],
            "hand": len(zones["hand"].cards),
            "library": len(zones["library"].cards),
            "viewing": len(zones["viewing"].cards),
            "field": self._cards(zones["field"]),
            "graveyard": [card.kind.id for card in zones["graveyard"].cards],
            "deck": player.words.get("deck"),
            "counters": _counters(player) if player.counters else None,
            "out": player.gone or None,
        }


def _card(game: SkirmishEngine, card: Card) -> Json:
    """A `CardView`. It goes in a list, so it must have no nulls, and its keys must be in order."""
    view: Json = {"id": card.id, "kind": card.kind.id, "cost": max(0, game.query("cost", card))}
    if card.kind.type == "creature":
        view["power"] = game.query("power", card)
        view["toughness"] = game.query("toughness", card)
        if card.zone.in_play and not game.query("settled", card):
            view["fresh"] = True
    if known := [name for name in keywords(card) if name in game.catalog.abilities]:
        view["keywords"] = known
    if damage := card.numbers.get("damage"):
        view["damage"] = damage
    if "ready" in card.numbers:
        view["ready"] = bool(card.numbers["ready"])
    if card.counters and (counters := _counters(card)):
        view["counters"] = counters
    if card.face.token:
        view["token"] = True
    return dict(sorted(view.items()))


def _counters(element: Element) -> dict[str, int] | None:
    held: dict[str, int] = {}
    for counter in element.counters.values():
        if not counter.granted:
            held[counter.kind.id] = held.get(counter.kind.id, 0) + counter.amount
    return dict(sorted(held.items())) if held else None


def _battle(battle: Battle) -> Json:
    """A `BattleView`."""
    return {
        "step": battle.step,
        "attacker": battle.attacker.seat,
        "defender": battle.defender.seat if battle.defender else None,
        "attackers": [card.id for card in battle.attackers if not card.gone],
        "blocks": {attacker.id: blocker.id for attacker, blocker in battle.blocks.items()},
    }
