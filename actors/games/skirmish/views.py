"""What each viewer is shown."""

from functools import partial

from actors.cards.language.scope import only
from actors.cards.mechanics.queries import keywords
from actors.cards.model.elements import Battle, Card, Element, Player
from actors.cards.view_cache import CardViewCache, without_none
from actors.games.skirmish.engine import SkirmishEngine
from protocol.games.skirmish.views import BattleView, CardView
from protocol.ids import Json, Seat


class Views:
    """Owns the cached cards of one table's views, and builds the rest as dicts around them."""

    def __init__(self, game: SkirmishEngine) -> None:
        self._game = game
        self._cards = CardViewCache(game.effects, partial(_card, game)).of

    def public(self) -> Json:
        """A `SkirmishView`."""
        game = self._game
        waiting = game.asker.waiting
        return without_none(
            turn=game.state.turn,
            active=game.state.active.seat,
            phase=game.state.phase,
            sides={str(player.seat): self._side(player) for player in game.players},
            terrain=next(iter(self._cards(game.state.zones["terrain"])), None),
            resolving=self._cards(game.state.zones["resolving"]),
            battle=_battle(game.state.battle) if game.state.battle else None,
            waiting=[player.seat for player in waiting[1]] if waiting else (),
            rules=game.state.special_rules or None,
            trial=game.state.trial,
        )

    def private(self, seat: Seat) -> Json:
        """A `HandView`."""
        zones = self._game.players[seat].zones
        return {"hand": self._cards(zones["hand"]), "viewing": self._cards(zones["viewing"])}

    def _side(self, player: Player) -> Json:
        """A `SideView`."""
        zones = player.zones
        return without_none(
            group=player.group,
            life=player.numbers["life"],
            mana=player.numbers["mana"],
            max_mana=player.numbers["max_mana"],
            hand=len(zones["hand"].cards),
            library=len(zones["library"].cards),
            viewing=len(zones["viewing"].cards),
            field=self._cards(zones["field"]),
            graveyard=[card.kind.id for card in zones["graveyard"].cards],
            deck=player.words.get("deck"),
            counters=_counters(player),
            out=player.gone or None,
        )


def _card(game: SkirmishEngine, card: Card) -> CardView:
    is_creature = card.kind.type == "creature"
    return CardView(
        id=card.id,
        kind=card.kind.id,
        cost=max(0, game.query("cost", card)),
        keywords=tuple(k for k in keywords(card) if k in game.catalog.abilities) or None,
        power=game.query("power", card) if is_creature else None,
        toughness=game.query("toughness", card) if is_creature else None,
        damage=card.numbers.get("damage") or None,
        ready=bool(card.numbers["ready"]) if "ready" in card.numbers else None,
        fresh=(is_creature and card.zone.in_play and not game.query("settled", card)) or None,
        counters=_counters(card),
        token=card.face.token or None,
    )


def _counters(element: Element) -> dict[str, int] | None:
    held: dict[str, int] = {}
    for counter in element.counters.values():
        if not counter.granted:
            held[counter.kind.id] = held.get(counter.kind.id, 0) + counter.amount
    return held or None


def _battle(battle: Battle) -> BattleView:
    return BattleView(
        step=battle.step,
        attacker=battle.attacker.seat,
        defender=battle.defender.seat if battle.defender else None,
        attackers=tuple(card.id for card in only(Card, battle.attackers)),
        blocks={attacker.id: blocker.id for attacker, blocker in battle.blocks.items()},
    )
