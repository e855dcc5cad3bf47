"""The five phases of a turn."""

from __future__ import annotations

from functools import partial

from actors.cards.language.parts.targeting import target_forms
from actors.cards.language.scope import Scope
from actors.cards.mechanics.asking import Form, Offer, Question
from actors.cards.mechanics.flow import Phase
from actors.cards.model.elements import Player
from actors.cards.resolution.conversions import Way
from actors.cards.resolution.runner import Activation
from actors.games.skirmish.cards import CardKind
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.rules.combat import battle
from protocol.text import Label

MAX_MANA = 10

_MAIN = Question("main", Label("Play a card, or use an ability", "打出一张牌，或起动能力"))


def phases(game: SkirmishEngine) -> list[Phase]:
    return [
        Phase("upkeep", 1, partial(upkeep, game)),
        Phase("draw", 2, partial(draw, game)),
        Phase("main", 3, partial(main, game), manual=True),
        Phase("battle", 4, partial(battle, game), manual=True),
        Phase("dusk", 5, partial(dusk, game)),
    ]


def begin_turn(player: Player) -> None:
    """The cards on the player's field as the turn begins may attack in it."""
    for card in player.zones["field"].cards:
        card.numbers["settled"] = 1


async def upkeep(game: SkirmishEngine, player: Player) -> None:
    numbers = player.numbers
    numbers["mana"] = numbers["max_mana"] = min(MAX_MANA, numbers["max_mana"] + 1)
    for card in player.zones["field"].cards:
        card.numbers["ready"] = 1
    await game.after_effect()


async def draw(game: SkirmishEngine, player: Player) -> None:
    if game.state.turn > 1:
        await game.draw(player, 1)
    await game.after_effect()


async def main(game: SkirmishEngine, player: Player) -> bool:
    def offers() -> list[Offer[Way | Activation | None]]:
        done = Offer("pass", Label("Done", "结束"), None)
        if player.gone:
            return [done]
        return [*_plays(game, player), *game.runner.offers(player, "main"), done]

    taken = await game.asker.offer(player, _MAIN, offers)
    match taken.value:
        case Way() as way:
            player.numbers["mana"] -= max(0, game.query("cost", way.card))
            await game.use(way.complete(taken.picked), taken.picked)
        case Activation() as activation:
            await game.runner.activate(activation, taken.picked)
    await game.after_effect()
    return taken.value is not None


async def dusk(game: SkirmishEngine, player: Player) -> None:
    for each in game.players:
        for card in each.zones["field"].cards:
            card.numbers["damage"] = 0
    game.counters.expire("turn")
    await game.after_effect()


def _plays(game: SkirmishEngine, player: Player) -> list[Offer[Way]]:
    plays = []
    for way in game.conversions.ways(player, lambda _: True):
        card, kind = way.card, way.card.kind
        assert isinstance(kind, CardKind)
        if game.query("cost", card) > player.numbers["mana"]:
            continue
        if game.queries.is_full(game.state.destination(kind, player)):
            continue
        forms = [Form()]
        if kind.play:
            scope = Scope(game, card.cards[0] if card.cards else card, player, ability=kind)
            with game.state.without(card.cards):
                allowed = kind.play.allows(scope)
                found = target_forms(scope, kind.play.targets) if allowed else []
            # A spell needs its targets. Anything else may be played without its effect.
            forms = found if found or kind.type == "spell" else forms
        plays += [game.conversions.offer(way, form) for form in forms]
    return plays
