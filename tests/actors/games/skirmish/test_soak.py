"""A little of each long run."""

from collections import Counter

import pytest

from actors.testing.scenario import scenario
from tests.actors.games.resuming import play_resuming
from tests.actors.games.skirmish.soak import game_of_random_cards, random_game, resumed_game
from tests.actors.games.skirmish.tables import GAME

ECHO = {"when": "life", "do": [{"change": "life", "by": 1}] * 2}
NEST = {"repeat": 9999, "do": {"repeat": 9999, "do": {"create": "bomb", "amount": 9999}}}


@pytest.mark.parametrize("seed", range(6))
async def test_a_random_game_ends_with_every_card_in_its_place(seed):
    assert await random_game(seed) == "victory"


@pytest.mark.slow
async def test_random_sets_load_and_most_are_played_to_a_victory():
    """A set that is refused, or a game that ends other than by the rules, raises."""
    endings = Counter([await game_of_random_cards(seed, moves=250) for seed in range(16)])
    assert endings["victory"] >= 12, endings
    assert endings.keys() <= {"victory", "draw", "loop", None}


@pytest.mark.parametrize("seed", [0, 1, 4])
async def test_a_game_resumed_at_every_turn_is_the_same(seed):
    assert (await resumed_game(seed, moves=60))["resumes"] >= 5


async def test_resuming_keeps_teams_special_rules_a_trial_and_concessions():
    options = {"teams": True, "rules": ["head_start"], "trial": ["quill_newt"], "trace": True}
    tally = await play_resuming(GAME, 1, 4, options, concede=0.03)
    assert tally["resumes"] > 10
    assert tally["victory"]


@pytest.mark.parametrize(
    "bomb", [{"effects": ECHO, "play": {"do": ECHO["do"]}}, {"play": {"do": NEST}}]
)
@pytest.mark.parametrize("trace", [False, True])
async def test_a_card_that_would_never_finish_ends_the_game_and_is_named(bomb, trace):
    cards = {"cards": {"name": "Bomb", "type": "relic", **bomb}}
    async with scenario(GAME, options={"cards": cards, "trial": ["bomb"], "trace": trace}) as table:
        await table.answer(1, "kiln_fire")
        await table.answer(0, table.view(0).private["hand"][0]["id"])
        assert table.ended.reason == "loop"
        assert "Bomb" in table.events(1, "ended")[0]["label"]
