"""Catch the Ghost, with its words."""

from typing import Any

from actors.games.ghost.game import ghost_game
from actors.games.ghost.stock import built_in_pairs, by_language, pairs_in
from actors.table.game import Game
from teahouse.registry.content import Content


def load(content: Content) -> Game[Any]:
    hosts, built_in = pairs_in(content.words), built_in_pairs()
    return ghost_game(by_language(hosts, built_in))
