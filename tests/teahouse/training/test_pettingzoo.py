from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

from actors.runtime.randomness import Dice
from actors.testing.table import offline_table
from teahouse import Item, Label, Number, Option, Outcome, Pick, Prompt, Text
from teahouse.pettingzoo import SLOT_SIZE, STATE_SIZE, env
from teahouse.registry import game_ids
from tests.support.games import game_of

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
OWN_GAMES = [EXAMPLES / f"{name}.py" for name in ("poisoner", "werewolf", "dou_dizhu")]
ITEMS = [Item(name, Label(name)) for name in "abc"]
FORMS = Number("bid", 0, 500, 5), Pick("cards", ITEMS, sets=[["a"], ["b", "c"]]), Text("boast")
OFFER = Prompt("offer", Label("Offer"), [Option("offer", Label("Offer"), FORMS)], "offer")


async def market(table):
    bids = {seat: (await table.ask(seat, OFFER)).number("bid") for seat in table.seats}
    return Outcome([max(bids, key=bids.get)], "sold", scores=bids)


MARKET = game_of(market, seats=range(2, 3))


# Importing PettingZoo's tests gives the first. It exempts its own games from the others by name.
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize(
    ("moves", "game"),
    [
        *((20, game) for game in (*game_ids(), MARKET)),
        *(pytest.param(500, game, marks=pytest.mark.slow) for game in (*game_ids(), *OWN_GAMES)),
    ],
)
def test_every_game_passes_pettingzoos_own_tests(game, moves):
    from pettingzoo.test import api_test, seed_test

    with closing(env(game, max_moves=moves)) as table:
        api_test(table, num_cycles=moves)
    seed_test(partial(env, game, max_moves=moves), num_cycles=moves)


def test_an_agent_keeps_the_turn_until_its_answer_is_whole_and_scores_are_rewards():
    with closing(env(MARKET, reward="score", slots=4)) as table:
        table.reset(0)
        turns, rewards = [], {}
        for agent in table.agent_iter():
            _, rewards[agent], ended, _, info = table.last()
            turns += [] if ended else [agent]
            table.step(None if ended else len(info["menu"]) - 1 if agent == "seat_1" else 0)

    assert rewards == {"seat_0": 0, "seat_1": 500}
    assert turns == sorted(turns)
    assert turns.count("seat_0") == 6


def test_a_text_that_the_rules_refuse_is_asked_again_and_then_passed():
    options = {"pairs": [["gin", "rum"]]}
    with closing(env("ghost", seats=5, options=options, texts=["gin rum"])) as table:
        table.reset(0)
        while (view := table.infos[table.agent_selection]["view"]).public["phase"] != "vote":
            table.step(0)

    kinds = [event["type"] for event in view.events]
    assert (kinds.count("spoke"), kinds.count("passed")) == (2, 8)


def test_different_choices_look_different_and_empty_slots_are_zero():
    with closing(env("skirmish", bots={1: "house"})) as table:
        table.reset(3)
        for _ in range(15):
            seen, *_, info = table.last()
            rows = seen["observation"][STATE_SIZE:].reshape(-1, SLOT_SIZE)

            assert rows.any(axis=1).tolist() == seen["action_mask"].astype(bool).tolist()
            assert len({row.tobytes() for row in rows if row.any()}) >= len(set(info["menu"]))
            table.step(0)


def test_nobody_sees_an_answer_that_another_is_putting_together():
    with closing(env(MARKET)) as table:
        table.reset(0)
        before = [table.observe(agent)["observation"] for agent in table.agents]
        table.step(1)
        after = [table.observe(agent)["observation"] for agent in table.agents]

    assert list(map(np.array_equal, before, after)) == [False, True]


@pytest.mark.parametrize("game", ["ghost", "skirmish", "sanguosha"])
def test_an_observation_is_the_same_whatever_its_seat_may_not_know(game, monkeypatch):
    """Two games differ only in secrets that the game itself varies, and get the same choices."""
    compared = noticed = 0
    with closing(env(game)) as plain, closing(env(game)) as varied:
        for seed, viewer in enumerate([0, 1, 0, 1]):
            random, agent, tests = Random(seed), f"seat_{viewer}", []

            def vary_once(vary, viewer=viewer, seed=seed, tests=tests):
                if not tests and (still_hidden := vary(viewer, Dice(str(seed), "vary"))):
                    tests.append(still_hidden)

            plain.reset(seed)
            with monkeypatch.context() as patch:
                varying = partial(offline_table, on_secrets=vary_once)
                patch.setattr("teahouse.training.env.offline_table", varying)
                varied.reset(seed)
            for _ in range(20):
                if plain.agent_selection != varied.agent_selection or (tests and not tests[0]()):
                    break
                same = {
                    each: np.array_equal(*(t.observe(each)["observation"] for t in (plain, varied)))
                    for each in plain.agents
                }
                assert same[agent]
                assert plain.infos[agent] == varied.infos[agent]
                compared += bool(tests)
                noticed += not all(same.values())
                one, other = (t.infos[t.agent_selection]["menu"] for t in (plain, varied))
                if not (shared := [label for label in one if label in other]):
                    break
                label = random.choice(shared)
                plain.step(one.index(label))
                varied.step(other.index(label))

    assert compared > 20
    assert noticed > 10
