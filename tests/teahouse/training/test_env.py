import copy
import gc
import pickle
import threading
from random import Random

import pytest

from actors.table.rules.table import RulesFailed
from actors.testing.scenario import scenario
from clients.bots.random_bot import random_answer
from protocol.errors import Failure
from teahouse import Answer, BotError, Env, Label, Number, Option, Outcome, Prompt, Refused
from tests.support.games import asking_first_seat, game_of, yes_or_no

BID = Prompt("bid", Label("Bid"), [Option("bid", Label("Bid"), [Number("n", 0, 9)])], "bid")


async def auction(table):
    bids = {seat: (await table.ask(seat, BID)).number("n") for seat in table.seats}
    winners = [seat for seat in bids if bids[seat] == max(bids.values()) > 0]
    return Outcome(winners, "sold", scores=bids, sides={0: "seller", 1: "buyer"})


AUCTION = game_of(auction, seats=range(2, 3))


def play(env, moves, seed=0):
    random = Random(seed)
    for _ in range(moves):
        if not env.done:
            seat = env.asked[0]
            env.step(seat, random_answer(env.prompt(seat), random))
    return env


def begun(game, seed=1, **settings):
    env = Env(game, **settings)
    env.reset(seed)
    return env


def seen(env):
    views = [env.view(seat) for seat in env.seats]
    return [(view.public, view.private, view.events, view.prompt) for view in views]


@pytest.mark.parametrize("game", ["ghost", "skirmish", "sanguosha", "freecell"])
async def test_a_seat_sees_what_it_would_at_a_table_with_the_same_seed(game):
    random = Random(0)
    with begun(game, seed=7, language="zh") as env:
        async with scenario(env.game, seed=7, language="zh") as table:
            for _ in range(25):
                assert sorted(env.asked) == table.asked
                seat = env.asked[0]
                answer = random_answer(env.prompt(seat), random)
                env.step(seat, answer)
                await table.submit(seat, answer)

            assert seen(env) == seen(table)


def test_a_seed_decides_its_game_and_those_that_follow():
    with begun("freecell") as one, begun("freecell") as other:
        first = seen(one)
        one.reset()
        other.reset()

        assert seen(one) == seen(other) != first


@pytest.mark.parametrize(
    ("bids", "reward", "expected"),
    [
        ((3, 7), "win", {0: -1, 1: 1}),
        ((0, 0), "win", {0: 0, 1: 0}),
        ((3, 7), "score", {0: 3, 1: 7}),
    ],
)
def test_rewards_come_at_the_end(bids, reward, expected):
    with begun(AUCTION, reward=reward) as env:
        assert env.step(0, Answer("bid", {"n": bids[0]})) == {0: 0, 1: 0}
        assert env.step(1, Answer("bid", {"n": bids[1]})) == expected
        assert (env.done, env.truncated, env.asked) == (True, False, [])
        assert env.ended.sides == {0: "seller", 1: "buyer"}


def test_a_game_that_goes_on_too_long_is_cut_off():
    with play(begun(asking_first_seat(), max_moves=3), 10) as env:
        assert (env.truncated, env.ended, env.asked, env.rewards) == (True, None, [], {0: 0})


@pytest.mark.parametrize(
    ("seat", "answer", "complaint"),
    [
        (0, "fold", "not one of"),
        (0, Answer("bid", {"n": 10}), "expected 0 to 9"),
        (0, Answer("bid", {"n": None}), "inputs"),
        (1, Answer("bid", {"n": 1}), r"these are asked: \[0\]"),
    ],
)
def test_an_illegal_answer_is_refused_and_changes_nothing(seat, answer, complaint):
    with begun(AUCTION) as env:
        before = seen(env)
        with pytest.raises(Refused, match=complaint):
            env.step(seat, answer)

        assert seen(env) == before


def test_mistakes_in_setting_up_are_named():
    with pytest.raises(Refused, match="takes 2, not 3"):
        Env(AUCTION, seats=3)
    with pytest.raises(ValueError, match="there is no 2"):
        Env(AUCTION, bots={2: "house"})
    with pytest.raises(Failure, match="Call reset"):
        Env(AUCTION).view(0)


def test_changing_a_view_does_not_change_the_game():
    with begun("freecell") as env:
        env.view(0).public.clear()

        assert "play" in env.view(0).public


@pytest.mark.parametrize(
    "duplicate", [Env.fork, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_fork_goes_its_own_way_and_the_same_moves_lead_to_the_same_place(duplicate):
    with play(begun("skirmish", bots={1: "random"}), 10) as env, duplicate(env) as twin:
        before = seen(env)
        play(twin, 10)
        assert seen(env) == before != seen(twin)

        assert seen(play(env, 10)) == seen(twin)


def test_a_fork_outlives_its_parent():
    with begun(AUCTION) as env:
        twin = env.fork()
    with play(twin, 2):
        assert twin.ended.reason == "sold"


def test_bots_play_their_seats_and_hints_play_the_callers():
    with begun("ghost", seats=5, bots=dict.fromkeys(range(1, 5), "house")) as env:
        while not env.done:
            assert env.asked == [0]
            env.step(0, env.hint(0))

        assert env.ended.reason in ("ghosts_caught", "word_guessed", "humans_outnumbered")


def test_a_bots_illegal_answer_is_blamed_on_the_bot():
    env = Env(AUCTION, bots={0: lambda view, prompt: "fold"})
    with env, pytest.raises(BotError, match="seat 0"):
        env.reset()


def test_talk_and_time_outs_reach_the_game():
    with begun("skirmish") as env:
        env.say(0, "good luck")
        env.time_out(0)

        assert env.view(1).events[-1]["text"] == "good luck"
        assert env.asked == [1]


def test_declining_to_break_in_holds_up_neither_other_seats_nor_the_clock():
    async def rules(table):
        async with table.interruptible({0: Option("shout", Label("Shout"))}):
            await table.ask(1, yes_or_no())
            table.start_timer("hush", 5)
            await table.next_input()
        return Outcome([1], "quiet")

    with begun(game_of(rules, seats=range(2, 3)), max_moves=10) as env:
        while not env.done:
            env.step(env.asked[0], env.prompt(env.asked[0]).default)

        assert env.ended.reason == "quiet"


def test_a_fault_in_the_rules_reaches_the_caller_and_reset_still_works():
    async def rules(table):
        await table.ask(0, yes_or_no())
        raise ZeroDivisionError

    with begun(game_of(rules)) as env:
        with pytest.raises(RulesFailed) as raised:
            env.step(0, "yes")
        env.reset()

        assert isinstance(raised.value.__cause__, ZeroDivisionError)
        assert env.asked == [0]


@pytest.mark.parametrize("closed", [True, False])
def test_an_env_leaves_no_thread_behind(closed):
    before = set(threading.enumerate())
    env = play(begun(AUCTION), 1)
    env.fork().reset()
    (thread,) = set(threading.enumerate()) - before
    if closed:
        env.close()
    else:
        del env
    gc.collect()
    thread.join(10)

    assert not thread.is_alive()
