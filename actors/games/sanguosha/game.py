"""A game of Sanguosha, from the choice of packages to the showing of the roles."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import cache, partial

from attrs import evolve

from actors.cards.checkpoints.saving import Saver
from actors.cards.model.elements import ALL
from actors.games.sanguosha.checkpoints import SavedGame, restore_game, save_game
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.how_to_play import HOW_TO_PLAY
from actors.games.sanguosha.library import Library
from actors.games.sanguosha.options import Options, options_among
from actors.games.sanguosha.pool import CardPool
from actors.games.sanguosha.rules import setup
from actors.games.sanguosha.rules.routines import Sanguosha
from actors.games.sanguosha.rules.turn import take_turn
from actors.games.sanguosha.views import Views, catalog
from actors.runtime.randomness import Dice
from actors.table.model.audience import EVERYONE
from actors.table.rules.game import Game
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.errors import Invalid
from protocol.games.sanguosha.views import EVENTS, HandView, SanguoshaView
from protocol.text import Label
from protocol.view import View

MAX_ROUNDS = 100


def prepare(library: Library, options: Options, _: Dice) -> Options:
    if options.sources:
        raise Invalid("only the server fills this in.", "此项只能由服务器填写。", "options.sources")
    own = library.shipped_among(options.packages)
    return evolve(options, packages=own, sources=library.sources(options.packages))


async def rules(library: Library, table: Table[Options]) -> Outcome:
    pool = library.pool(table.options.packages, table.options.sources, table.version)
    if saved := table.resume(SavedGame):
        game = restore_game(table, pool, saved)
        _show(game)
    else:
        game = await _begin(table, pool)
    # In version 1, a house bot takes over the seat of one who concedes.
    if table.version >= 2:
        game.asker.allow_concessions()
    return await to_the_end(game, partial(_play, game, is_dealt=saved is not None))


async def _begin(table: Table[Options], pool: CardPool) -> SanguoshaEngine:
    game = Sanguosha(table, pool, setup.deal_roles(len(table.seats), table.random))
    setup.stack_deck(game, table.random.shuffled(pool.deck))
    await open_table(game)
    setup.apply_rules(game)
    return game


def _show(game: SanguoshaEngine) -> None:
    views = Views(game)
    game.table.show(views.public, views.private)


async def open_table(game: SanguoshaEngine) -> None:
    table = game.table
    _show(game)
    table.emit(catalog(game.pool), to=EVERYONE)
    await table.talk.open(table.seats, to=EVERYONE)
    for player in game.players:
        game.narrator.role_shown(player, ALL if player is game.state.lord else 1 << player.seat)


async def to_the_end(game: SanguoshaEngine, play: Callable[[], Awaitable[None]]) -> Outcome:
    """However it ends, the roles are shown."""
    outcome = Outcome((), "too_many_rounds", Label("A draw: 100 rounds.", "平局：已满100轮。"))
    try:
        await play()
    except GameOver as over:
        outcome = over.outcome
    game.state.over = True
    game.asker.pause()
    for player in game.state.players_from(game.state.lord):
        if player is not game.state.lord:
            game.narrator.role_shown(player)
    roles = {player.seat: role for player, role in game.state.roles.items()}
    sides = {seat: "lord" if role == "loyalist" else role for seat, role in roles.items()}
    return evolve(outcome, sides=sides)


async def _play(game: SanguoshaEngine, is_dealt: bool) -> None:
    state, save = game.state, partial(save_game, game, Saver(game))
    if not is_dealt:
        setup.offer_secrets(game)
        await setup.choose_generals(game)
        await setup.deal_hands(game)
    while state.yet_to_play or state.round < MAX_ROUNDS:
        await game.table.checkpoint(save)
        if not state.yet_to_play:
            state.round += 1
            state.yet_to_play = state.players_from(state.lord)
        if (player := state.yet_to_play.pop(0)).alive:
            setup.offer_secrets(game)
            await take_turn(game, player)


def _settings(offered: Mapping[str, Label], asked: Options, _: Options) -> Iterable[Label]:
    ids = ("core", *(each for each in asked.packages if each != "core"))
    names = [offered.get(each, Label(each)) for each in ids]
    en, zh = ", ".join(name.en for name in names), "、".join(name.read("zh") for name in names)
    return [Label(f"Packages: {en}", f"扩展包：{zh}")]


def _traits(view: View) -> Mapping[str, Iterable[str]]:
    general = view.public["seats"][str(view.seat)].get("general")
    return {"role": [view.private["role"]], "general": [general] if general else []}


def sanguosha(library: Library) -> Game[Options]:
    schema = cache(library.schema)
    return Game(
        id="sanguosha",
        name=Label("Sanguosha", "三国杀"),
        summary=Label(
            "Hidden roles and the heroes of the Three Kingdoms.",
            "隐藏身份，三国群雄，含军争、风、火。",
        ),
        version=3,
        seats=range(2, 11),
        default_seats=5,
        rules=partial(rules, library),
        how_to_play=HOW_TO_PLAY,
        options=options_among(library.offered),
        prepare=partial(prepare, library),
        settings=partial(_settings, library.offered),
        bot_seconds=1.2,
        public_view=SanguoshaView,
        private_view=HandView,
        events=EVENTS,
        traits=_traits,
        tools={"schema": lambda _: {"schema": schema()}},
    )
