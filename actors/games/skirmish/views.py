"""What each viewer is shown."""

from functools import partial

from actors.cards.language.scope import only
from actors.cards.model.elements import Card, Element, Player
from actors.cards.resolution.battle import Battle
from actors.cards.view_cache import Portraits
from actors.games.skirmish.skirmish import Skirmish
from protocol.games.skirmish.views import BattleView, CardView
from protocol.ids import Json, Seat


class Views:
    """They are put together as dicts, around cards that are already encoded."""

    def __init__(self, game: Skirmish) -> None:
        self._game = game
        self._cards = Portraits(game, partial(_card, game)).of

    def public(self) -> Json:
        """A `SkirmishView`."""
        game = self._game
        waiting = game.asker.waiting
        return _present(
            turn=game.flow.turn,
            active=game.active.seat,
            phase=game.flow.phase,
            sides={str(player.seat): self._side(player) for player in game.players},
            terrain=next(iter(self._cards(game.zones["terrain"])), None),
            resolving=self._cards(game.zones["resolving"]),
            battle=_battle(game.battle) if game.battle else None,
            waiting=[player.seat for player in waiting[1]] if waiting else (),
            rules=game.special_rules or None,
            trial=game.trial,
        )

    def private(self, seat: Seat) -> Json:
        """A `HandView`."""
        zones = self._game.players[seat].zones
        return {"hand": self._cards(zones["hand"]), "viewing": self._cards(zones["viewing"])}

    def _side(self, player: Player) -> Json:
        """A `SideView`."""
        zones = player.zones
        return _present(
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


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _card(game: Skirmish, card: Card) -> CardView:
    is_creature = card.kind.type == "creature"
    return CardView(
        id=card.id,
        kind=card.kind.id,
        cost=max(0, game.query("cost", card)),
        keywords=tuple(k for k in game.keywords(card) if k in game.catalog.abilities) or None,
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
