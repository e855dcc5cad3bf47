"""The five phases of a turn."""

from functools import partial

from actors.cards.language.scope import Scope
from actors.cards.model.elements import Player
from actors.cards.resolution.asking import Form, Offer, Question
from actors.cards.resolution.conversions import Way, ways
from actors.cards.resolution.flow import Phase
from actors.cards.resolution.runner import Activation
from actors.games.skirmish.cards import CardKind
from actors.games.skirmish.combat import battle
from actors.games.skirmish.skirmish import Skirmish
from protocol.text import Label

MAX_MANA = 10

_MAIN = Question("main", Label("Play a card, or use an ability", "打出一张牌，或起动能力"))


def phases(game: Skirmish) -> list[Phase]:
    return [
        Phase("upkeep", 1, partial(upkeep, game)),
        Phase("draw", 2, partial(draw, game)),
        Phase("main", 3, partial(main, game), manual=True),
        Phase("battle", 4, partial(battle, game), manual=True),
        Phase("dusk", 5, partial(dusk, game)),
    ]


def begin_turn(player: Player) -> None:
    """What is his as the turn begins may attack in it."""
    for card in player.zones["field"].cards:
        card.numbers["settled"] = 1


async def upkeep(game: Skirmish, player: Player) -> None:
    numbers = player.numbers
    numbers["mana"] = numbers["max_mana"] = min(MAX_MANA, numbers["max_mana"] + 1)
    for card in player.zones["field"].cards:
        card.numbers["ready"] = 1
    await game.after_effect()


async def draw(game: Skirmish, player: Player) -> None:
    if game.flow.turn > 1:
        await game.draw(player, 1)
    await game.after_effect()


async def main(game: Skirmish, player: Player) -> bool:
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


async def dusk(game: Skirmish, player: Player) -> None:
    for each in game.players:
        for card in each.zones["field"].cards:
            card.numbers["damage"] = 0
    game.counters.expire("turn")
    await game.after_effect()


def _plays(game: Skirmish, player: Player) -> list[Offer[Way]]:
    plays = []
    for way in ways(game, player, player.zones["hand"].cards, lambda _: True):
        card, kind = way.card, way.card.kind
        assert isinstance(kind, CardKind)
        home = game.home(kind, player)
        if game.query("cost", card) > player.numbers["mana"] or game.mover.is_full(home):
            continue
        forms = [Form()]
        if kind.play:
            scope = Scope(game, card.cards[0] if card.cards else card, player, ability=kind)
            with game.without(card.cards):
                allowed = kind.play.allows(scope)
                found = game.search.forms(scope, kind.play.targets) if allowed else []
            # A spell needs its targets. Anything else may be played without its effect.
            forms = found if found or kind.type == "spell" else forms
        plays += [game.offer_of(way, way, form) for form in forms]
    return plays
