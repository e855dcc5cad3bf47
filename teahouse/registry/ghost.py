"""Catch the Ghost, with its words."""

from typing import Any

from actors.games.ghost.game import ghost_game
from actors.table.game import Game
from protocol.games.ghost_words import Pair
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    english = [Pair(("coffee", "cocoa")), Pair(("violin", "guitar")), Pair(("river", "lake"))]
    chinese = [Pair(("饺子", "包子")), Pair(("牛奶", "豆浆")), Pair(("眉毛", "胡子"))]
    return ghost_game({"en": english, "zh": chinese})
