"""Random games at every table size, with every card accounted for after every step.

python -m tests.actors.games.sanguosha.soak [GAMES] [FIRST_SEED]

They have every package that ships. A fifth as many are then played with a mix of those and a
host's, and restarted from every checkpoint.
"""

import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import orjson
import trio

from actors.cards.resolution.effect_index import EffectIndex
from actors.cards.resolution.runner import Runner
from actors.games.sanguosha.shipped import STANDARD
from actors.table.model import inputs
from actors.testing.scenario import scenario
from clients.bots.random_bot import random_answer
from protocol.codec.patch import diff
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.resuming import play_resuming
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME, expanded

ROOT = Path(__file__).parents[4]
HOSTED = (ROOT / "docs/examples/red_cliffs.yaml", ROOT / "tests/web/guests/polymath.yaml")
PACKAGES = (
    STANDARD,
    (*STANDARD, "red_cliffs"),
    (*STANDARD, "polymath"),
    ("red_cliffs", "polymath"),
    EVERYTHING,
    (*EVERYTHING, "red_cliffs"),
    ("maneuvering", "wind", "fire"),
    ("equipment", "wind", "fire"),
)


def count_cards(referee):
    """From the views alone. No card may be in two places."""
    public = diff({}, referee.public)
    named = [*public["discards"], *public["resolving"], *public["shown"]]
    for seat, side in public["seats"].items():
        private = referee.private[int(seat)]
        assert len(private["hand"]) == side["hand"]
        named += [*private["hand"], *private["viewing"], *side.get("equipment", {}).values()]
        named += [each["card"] for each in side.get("judgement", ())]
        piles = [each.get("cards", ()) for each in side.get("piles", {}).values()]
        named += [card for pile in (*piles, *private.get("piles", {}).values()) for card in pile]
    assert len(set(named)) == len(named)
    return len(named) + public["draw_pile"]


async def random_game(seed, fired, game=GAME, cards=108, options=None):
    """Returns why it ended, and after how many answers."""
    random, answers = Random(seed), 0
    async with scenario(game, seats=2 + seed % 9, seed=seed, options=options) as table:
        referee = table.referee
        while True:
            seat = random.choice(sorted(referee.asked))
            asked = referee.asked[seat]
            answer = random_answer(asked.prompt, random)
            step = await referee.apply(
                inputs.Answer(seat, asked.id, answer.option, answer.inputs), 0
            )
            answers += 1
            assert count_cards(referee) == cards, f"seed {seed}"
            if (referee.public["waiting"] or {}).get("kind") == "play":
                assert referee.public["resolving"] == referee.public["shown"] == [], f"seed {seed}"
            for event in step.events:
                if b'"card_used"' in event.body or b'"card_played"' in event.body:
                    spent = orjson.loads(event.read("en"))
                    fired.update([f"used {spent['kind']}", spent.get("skill")])
            if step.ended:
                return step.ended.reason, answers


@cache
def hosting():
    return load_game("sanguosha", Content(packages=HOSTED))


async def resumed_game(seed, moves=5000):
    options = {"packages": PACKAGES[seed % len(PACKAGES)]}
    return await play_resuming(hosting(), seed, 2 + seed % 9, options, moves, concede=0.002)


@contextmanager
def watching(fired):
    """Count each effect that runs, and each modifier that changes an answer."""
    perform, modified, reworded = Runner._perform, EffectIndex.modified, EffectIndex.reworded

    def count_run(runner, run, picked):
        fired[run.active.ability.id] += 1
        return perform(runner, run, picked)

    def count_change(index, name, subject, base, facts):
        return counted(index, name, subject, base, modified(index, name, subject, base, facts))

    def count_word(index, name, subject, word):
        return counted(index, name, subject, word, reworded(index, name, subject, word))

    def counted(index, name, subject, base, answer):
        if answer != base:
            own = [
                each for each in index.modifiers[name].values() if each.subject in (subject, None)
            ]
            fired.update(each.ability.id for each in own if len(own) == 1)
        return answer

    with (
        patch.object(Runner, "_perform", count_run),
        patch.object(EffectIndex, "modified", count_change),
        patch.object(EffectIndex, "reworded", count_word),
    ):
        yield


def never_fired(fired):
    pool = expanded()
    abilities = (name for name, each in pool.catalog.abilities.items() if each.effects)
    expected = [*abilities, *(kind.id for kind in pool.kinds.values() if kind.effects)]
    return [name for name in (*expected, *(f"used {k}" for k in pool.kinds)) if not fired[name]]


async def soak(games=2000, first=0):
    fired, endings, answers = Counter(), Counter(), 0
    with watching(fired):
        for played, seed in enumerate(range(first, first + games), start=1):
            reason, length = await random_game(seed, fired, GAME, 160, {"packages": EVERYTHING})
            endings[reason] += 1
            answers += length
            if played % 100 == 0 or played == games:
                cost = time.process_time() / answers * 1000
                print(
                    f"{played} games, {answers} answers, {cost:.2f} ms of CPU each;",
                    f"endings {dict(endings)}; never fired: {never_fired(fired) or 'none'}",
                    flush=True,
                )
    resumed = Counter()
    for seed in range(first, first + games // 5):
        resumed += await resumed_game(seed)
    print(f"{games // 5} games restarted from every checkpoint: {dict(resumed)}")
    return bool(never_fired(fired) or endings["loop"])


if __name__ == "__main__":
    sys.exit(trio.run(soak, *map(int, sys.argv[1:])))
