"""Long runs: `python -m tests.actors.games.skirmish.soak games|sets COUNT [FIRST_SEED]`."""

import sys
from collections import Counter
from random import Random
from time import process_time
from typing import Literal

import cyclopts
import trio

from clients.bots.random_bot import random_bot
from tests.actors.games.skirmish.random_sets import random_set
from tests.actors.games.skirmish.tables import GAME, play_watched

RULES = ("summoners_draw", "head_start", "sudden_death")


async def random_game(seed):
    """The shipped cards, at any size of table and under any special rules."""
    random = Random(seed)
    seats = random.choice((2, 2, 2, 3, 4))
    options = {
        "teams": seats == 4 and random.random() < 0.5,
        "rules": [rule for rule in RULES if random.random() < 0.25],
        "trace": random.random() < 0.05,
    }
    reason = await play_watched(seed, seats, options)
    assert reason in ("victory", "draw")
    return reason


async def game_of_random_cards(seed, moves=150):
    """A card may be free to play again and again, so the game is cut off."""
    options = {
        "cards": random_set(seed),
        "decks": ["random"],
        "rules": ["twist"] * (seed % 3 == 0),
        "trace": seed % 4 == 0,
    }
    return await play_watched(seed, 2 + seed % 5 // 3, options, (random_bot, GAME.bot), moves)


def soak(what: Literal["games", "sets"], count: int, first: int = 0):
    endings = Counter()
    for seed in range(first, first + count):
        try:
            endings[trio.run(random_game if what == "games" else game_of_random_cards, seed)] += 1
        except Exception as error:
            error.add_note(f"Seed {seed}.")
            sys.excepthook(type(error), error, error.__traceback__)
            endings["FAILED"] += 1
        if endings.total() % 100 == 0:
            print(f"{endings.total()} played", file=sys.stderr)
    tally = ", ".join(f"{n} {reason or 'cut off'}" for reason, n in endings.most_common())
    print(f"{count} {what} in {process_time():.0f} s of CPU: {tally}.")
    sys.exit(bool(endings["FAILED"]))


if __name__ == "__main__":
    cyclopts.run(soak)
