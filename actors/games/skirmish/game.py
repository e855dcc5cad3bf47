"""A game of Skirmish, from picking decks to the last group standing."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from attrs import frozen

from actors.cards.asking import Offer, Question
from actors.cards.elements import Face
from actors.cards.moves import Move
from actors.cards.secrets import swap_unseen
from actors.games.skirmish import views
from actors.games.skirmish.cards import Deck, catalog_of, shipped
from actors.games.skirmish.skirmish import Skirmish
from actors.games.skirmish.turn import begin_turn, phases
from actors.runtime.randomness import Dice
from actors.table.audience import EVERYONE
from actors.table.game import Game, Outcome
from actors.table.rules import Table
from protocol.errors import Invalid
from protocol.games.skirmish import EVENTS, HandView, SkirmishView
from protocol.text import Label, quoted, suggestion
from protocol.wire import About, Limit

OPENING_HAND = 5
MAX_TURNS = 400


@frozen
class Options:
    teams: Annotated[bool, About(Label("Two against two", "二对二"))] = False
    rules: Annotated[tuple[str, ...], Limit(0, 16), About(Label("Special rules", "特殊规则"))] = ()
    trace: Annotated[bool, About(Label("Show the trace", "显示结算过程"))] = False


def prepare(options: Options, _: Dice) -> Options:
    known = [rule.id for rule in shipped("core").rules if rule.id != "hand_limit"]
    for name in options.rules:
        if name not in known:
            tip = suggestion(name, known)
            en, zh = f"there is no rule {quoted(name)}.", f"没有规则 {quoted(name)}。"
            raise Invalid(en + tip.en, zh + tip.zh, "options.rules")
    return options


async def rules(table: Table[Options]) -> Outcome:
    options, sets = table.options, [shipped("core"), shipped("starter")]
    groups = [seat % 2 if options.teams else seat for seat in table.seats]
    game = Skirmish(table, catalog_of(sets), groups)
    table.show(partial(views.public, game), partial(views.private, game))
    if options.trace:
        game.trace.start(game.narrator.traced)
    await table.talk.open(table.seats, to=EVERYONE)
    await deal(game, [deck for each in sets for deck in each.decks])
    for name in dict.fromkeys(options.rules):
        game.roster.add(game.catalog.ability(name))
    return await play(game)


async def deal(game: Skirmish, decks: Sequence[Deck]) -> None:
    question = Question("deck", Label("Pick a deck", "选择套牌"), decks[0].id)
    offers = [Offer(deck.id, deck.name, deck) for deck in decks]
    chosen = await game.asker.offer_all(game.players, question, lambda _: offers)
    for player in game.players_from(game.players[0]):
        deck, library = chosen[player].value, player.zones["library"]
        player.words["deck"] = deck.id
        game.narrator.deck_chosen(player, deck)
        kinds = [name for name, copies in sorted(deck.cards.items()) for _ in range(copies)]
        for name in game.table.random.shuffled(kinds):
            game.mover.put(Face(game.catalog.kinds[name], player), library)
        opening = [
            Move(card, player.zones["hand"], "draw") for card in library.cards[:OPENING_HAND]
        ]
        game.narrator.moved(game.mover.relocate(opening))


async def play(game: Skirmish) -> Outcome:
    """Returns only if nobody has won in time. A win ends it with `GameOver`."""
    turn = phases(game)
    pools = [(player.zones["library"], player.zones["hand"]) for player in game.players]
    player = game.players_from(game.players[0])[0]
    while game.flow.turn < MAX_TURNS:
        game.table.secrets(partial(swap_unseen, game, pools))
        begin_turn(player)
        await game.flow.take_turn(player, turn)
        player = game.flow.after(player)
    return Outcome((), "draw", Label("A draw: too many turns.", "平局：回合数已达上限。"))


SKIRMISH = Game(
    id="skirmish",
    name=Label("Skirmish", "遭遇战"),
    seats=range(2, 5),
    rules=rules,
    how_to_play=Label(
        "Pay mana to play creatures, spells, relics and terrain, then attack. A player at 0 life, "
        "or who must draw from an empty library, is out. The last side left wins.",
        "支付法力打出生物、法术、宝物和地形，然后进攻。生命降到 0 或无牌可抽的玩家出局，"
        "留到最后的一方获胜。",
    ),
    options=Options,
    prepare=prepare,
    seats_for=lambda options: range(4, 5) if options.teams else range(2, 5),
    public_view=SkirmishView,
    private_view=HandView,
    events=EVENTS,
)
