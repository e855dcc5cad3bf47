"""Catch the Ghost, with its words and its house bot."""

import sys
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from attrs import evolve

from actors.games.ghost.game import ghost_game
from actors.games.ghost.library import built_in_pairs, by_language, pairs_in
from actors.runtime.fairness import FairQueue
from actors.table.rules.game import Game
from clients.bots.ghost.bot import Consider, ghost_bot
from clients.bots.ghost.lexicon import Lexicon
from protocol.errors import Failure
from protocol.games.ghost.words import Pair
from teahouse.registry.content import Content


def load(content: Content) -> Game[Any]:
    hosts, built_in = host_pairs(content.words), built_in_pairs()
    lexicon = Lexicon(hosts + built_in)
    consider = _meanings(content.embeddings, lexicon) if content.embeddings else None
    bot = partial(ghost_bot, lexicon, consider=consider)
    return evolve(ghost_game(by_language(hosts, built_in)), bot=bot)


def host_pairs(paths: Iterable[Path]) -> list[Pair]:
    return pairs_in(paths, lambda warning: print(f"Warning: {warning}", file=sys.stderr))


def _meanings(model: str, lexicon: Lexicon) -> Consider:
    if find_spec("sentence_transformers") is None:
        advice = "In Teahouse's folder: pip install '.[language]'"
        raise Failure(f"--embeddings needs the extra `language`. {advice}")
    from clients.bots.ghost.embeddings import load_model
    from clients.bots.ghost.meanings import Meanings

    # The queue has no budget, since a bot that is refused would give up its game.
    return Meanings(lexicon, load_model(model), FairQueue().turn).consider
