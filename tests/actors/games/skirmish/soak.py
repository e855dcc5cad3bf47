"""Long runs: `python -m tests.actors.games.skirmish.soak games|sets|resumes COUNT [FIRST_SEED]`."""

import sys
from collections import Counter
from random import Random
from time import process_time
from typing import Literal

import cyclopts
import trio

from clients.bots.random_bot import random_bot
from tests.actors.games.resuming import play_resuming
from tests.actors.games.skirmish.random_sets import random_set
from tests.actors.games.skirmish.tables import GAME, play_watched

RULES = ("summoners_draw", "head_start", "sudden_death")


def random_table(seed):
    """The shipped cards, at any size of table and under any special rules."""
    random = Random(seed)
    seats = random.choice((2, 2, 2, 3, 4))
    options = {
        "teams": seats == 4 and random.random() < 0.5,
        "rules": [rule for rule in RULES if random.random() < 0.25],
        "trace": random.random() < 0.05,
    }
    return seats, options


def table_of_random_cards(seed):
    options = {
        "cards": random_set(seed),
        "decks": ["random"],
        "rules": ["twist"] * (seed % 3 == 0),
        "trace": seed % 4 == 0,
    }
    return 2 + seed % 5 // 3, options


async def random_game(seed):
    reason = await play_watched(seed, *random_table(seed))
    assert reason in ("victory", "draw")
    return reason


async def game_of_random_cards(seed, moves=150):
    """A card may be free to play again and again, so the game is cut off."""
    return await play_watched(seed, *table_of_random_cards(seed), (random_bot, GAME.bot), moves)


async def resumed_game(seed, moves=300):
    """Restarted from every checkpoint. Odd seeds have the shipped cards, and even a random set."""
    seats, options = (random_table if seed % 2 else table_of_random_cards)(seed // 2)
    return await play_resuming(GAME, seed, seats, options, moves, concede=0.005)


def soak(what: Literal["games", "sets", "resumes"], count: int, first: int = 0):
    play = {"games": random_game, "sets": game_of_random_cards, "resumes": resumed_game}[what]
    endings = Counter()
    for seed in range(first, first + count):
        try:
            played = trio.run(play, seed)
            endings.update(played if what == "resumes" else [played])
        except Exception as error:
            error.add_note(f"Seed {seed}.")
            sys.excepthook(type(error), error, error.__traceback__)
            endings["FAILED"] += 1
        if (seed - first + 1) % 100 == 0:
            print(f"{seed - first + 1} played", file=sys.stderr)
    tally = ", ".join(f"{n} {reason or 'cut off'}" for reason, n in endings.most_common())
    print(f"{count} {what} in {process_time():.0f} s of CPU: {tally}.")
    sys.exit(bool(endings["FAILED"]))


if __name__ == "__main__":
    cyclopts.run(soak)
