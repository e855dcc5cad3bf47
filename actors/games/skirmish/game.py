"""A game of Skirmish, from picking decks to the last group standing."""

from functools import partial

from attrs import evolve

from actors.cards.checkpoints.records import SavedTable
from actors.cards.checkpoints.restoring import restore
from actors.cards.checkpoints.saving import Saver
from actors.cards.secrets import swap_unseen
from actors.games.skirmish.editor import tools
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.library import Library
from actors.games.skirmish.options import Options, prepare, seats_for
from actors.games.skirmish.pool import load_pool
from actors.games.skirmish.rules.setup import deal
from actors.games.skirmish.rules.turn import begin_turn, phases
from actors.games.skirmish.views import Views
from actors.table.model.audience import EVERYONE
from actors.table.rules.game import Game
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.games.skirmish.views import EVENTS, HandView, SkirmishView, Trial
from protocol.text import Label
from protocol.view import View

MAX_TURNS = 400

_HOW_TO_PLAY = Label(
    "Bring your enemies to 0 life. The last side left wins.\n\n"
    "Pick a deck, and start with 20 life and five cards. Each turn you draw a card, and your mana "
    "refills and grows by one, up to ten.\n\n"
    "Spend mana on cards. Creatures and relics stay on your field, which holds seven. A spell acts "
    "once. A terrain replaces the last one, and affects everybody.\n\n"
    "Then attack one enemy with any creatures that were yours when the turn began. Attackers tire, "
    "and cannot block until your next turn. The defender may block each with one ready creature, "
    "and the rest hit him.\n\n"
    "A creature deals damage equal to its power, and dies when its damage reaches its toughness. "
    "At the end of a turn creatures heal, and you discard down to seven cards. If you must draw "
    "from an empty library, you are out.",
    "把对手的生命降到 0，留到最后的一方获胜。\n\n"
    "选择一副套牌，以 20 点生命和五张手牌开局。每回合抽一张牌，法力上限加一（至多十点）并补满。\n\n"
    "支付法力来出牌。生物和宝物留在你的场上（至多七张）；法术只生效一次；"
    "地形会取代上一个地形，并影响所有人。\n\n"
    "然后用回合开始时已在场的生物进攻一位对手。进攻的生物会疲劳，到你的下个回合前不能阻挡。"
    "防守方可以用就绪的生物一对一阻挡，未被阻挡的生物对其造成伤害。\n\n"
    "生物造成的伤害等于其力量，所受伤害达到其体质时阵亡。回合结束时生物痊愈，"
    "你须把手牌弃到七张。无牌可抽的玩家出局。",
)
_SIDES = ("first", "second", "third", "fourth")


async def rules(table: Table[Options]) -> Outcome:
    try:
        outcome = await play(await set_table(table))
    except GameOver as over:
        outcome = over.outcome
    # A side is named by its place in the order of turns, which is worth something.
    return evolve(outcome, sides={seat: _SIDES[group] for seat, group in enumerate(_groups(table))})


def _groups(table: Table[Options]) -> list[int]:
    return [seat % 2 if table.options.teams else seat for seat in table.seats]


async def set_table(table: Table[Options]) -> SkirmishEngine:
    options = table.options
    assert isinstance(options.cards, tuple)
    pool = await load_pool(options.cards, table.breathe)
    game = SkirmishEngine(table, pool.catalog, _groups(table))
    game.state.special_rules = options.rules
    game.state.trial = Trial(options.trial_seat, options.trial) if options.trial else None
    views = Views(game)
    table.show(views.public, views.private)
    await table.talk.open(table.seats, to=EVERYONE)
    if saved := table.resume(SavedTable):
        restore(game, saved)
    else:
        await deal(game, pool, options)
    if options.trace:
        game.trace.start(game.narrator.traced)
    # A checkpoint has the special rules among its effects.
    for name in () if saved else options.rules:
        game.effects.add(game.catalog.ability(name))
    return game


async def play(game: SkirmishEngine) -> Outcome:
    """Returns only if nobody has won in time. A win ends it with `GameOver`."""
    state, turn, saver = game.state, phases(game), Saver(game)
    hidden = [(player.zones["library"], player.zones["hand"]) for player in game.players]
    while state.turn < MAX_TURNS:
        await game.table.checkpoint(saver.save)
        game.table.secrets(partial(swap_unseen, game.catalog, hidden))
        player = state.player_after(state.active if state.turn else state.players[-1])
        begin_turn(player)
        await game.flow.take_turn(player, turn)
    return Outcome((), "draw", Label("A draw: too many turns.", "平局：回合数已达上限。"))


def traits(view: View) -> dict[str, list[str]]:
    """A card counts for a seat that drew it, whether or not it could be played."""
    deck = view.public["sides"][str(view.seat)].get("deck")
    drawn = [
        card["kind"]
        for event in view.events
        if event["type"] == "cards_moved"
        and event["to"] == f"p{view.seat}.hand"
        and event.get("origin", "").endswith(("library", "viewing"))
        for card in event.get("cards", ())
    ]
    return {"deck": [deck] if deck else [], "card drawn": drawn}


def skirmish_game(library: Library) -> Game[Options]:
    return Game(
        id="skirmish",
        name=Label("Skirmish", "遭遇战"),
        summary=Label(
            "Creatures and spells, and any card that you can think up.",
            "生物与法术的对决，还能自己设计卡牌。",
        ),
        seats=range(2, 5),
        rules=rules,
        version=2,
        how_to_play=_HOW_TO_PLAY,
        options=Options,
        prepare=partial(prepare, tuple(library.texts.values())),
        seats_for=seats_for,
        custom_options=("cards", "trial"),
        public_view=SkirmishView,
        private_view=HandView,
        events=EVENTS,
        traits=traits,
        tools=tools(library),
    )
