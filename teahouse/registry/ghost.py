"""Catch the Ghost, with its words and its house bot."""

from functools import partial
from typing import Any

from attrs import evolve

from actors.games.ghost.game import ghost_game
from actors.games.ghost.library import built_in_pairs, by_language, pairs_in
from actors.table.rules.game import Game
from clients.bots.ghost.bot import ghost_bot
from clients.bots.ghost.lexicon import Lexicon
from teahouse.registry.content import Content


def load(content: Content) -> Game[Any]:
    hosts, built_in = pairs_in(content.words), built_in_pairs()
    bot = partial(ghost_bot, Lexicon(hosts + built_in))
    return evolve(ghost_game(by_language(hosts, built_in)), bot=bot)
