"""A real game's replay, falsified in each way that `verify` should notice."""

import copy

import pytest
import trio
from attrs import evolve

from clients.sdk import connect
from loadtest.generator.verify import Seen, verify, verify_result
from loadtest.routes import fetch_replay
from protocol.club import Result, ResultSeat
from protocol.messages.prompts import Answer


async def play(url):
    seen = Seen()
    async with connect(url, on_frame=seen.saw) as client:
        await client.join(await client.create("relay", seats=1, options={"turns": 3}))
        while prompt := await client.next_prompt():
            await client.answer(prompt, answer := Answer("speak", {"text": f"line {prompt.id}"}))
            seen.acknowledged(prompt.id, answer)
        return seen, client.view, await fetch_replay([url], client.table, 0, patience=30)


@pytest.fixture(scope="module")
def game(server):
    return trio.run(play, server.url)


def mismatches(game, falsify):
    seen, view, replay = copy.deepcopy(game)
    steps = replay["steps"]
    falsify(steps, next(index for index, step in enumerate(steps) if "answer" in step))
    return {mismatch.code for mismatch in verify(seen, view, replay)}


def test_a_result_that_is_missing_doubled_or_different_is_wrong(game):
    replay = game[2]
    true = Result(replay["table"], "relay", "finished", (ResultSeat(None, "bot", True),))
    lost = evolve(true, seats=(ResultSeat(None, "bot", False),))
    assert list(verify_result([true], replay)) == []
    for history in ([], [true, true], [lost], [evolve(true, seats=())]):
        assert [each.code for each in verify_result(history, replay)] == ["wrong_result"]


def test_a_true_replay_has_no_faults(game):
    assert mismatches(game, lambda steps, first: None) == set()


def test_a_step_that_is_missing_is_a_lost_answer_and_a_lost_event(game):
    assert mismatches(game, lambda steps, first: steps.pop(first)) == {"lost_answer", "lost_event"}


def test_a_step_that_is_repeated_is_a_doubled_answer(game):
    assert mismatches(game, lambda steps, first: steps.insert(first, steps[first])) == {
        "doubled_answer"
    }


@pytest.mark.parametrize("change", [{"inputs": {"text": "other"}}, {"bot": True}])
def test_an_answer_that_was_replaced_is_lost(game, change):
    assert mismatches(game, lambda steps, first: steps[first]["answer"].update(change)) == {
        "lost_answer"
    }


def test_an_answer_that_was_never_acknowledged_is_noticed(game):
    def add(steps, first):
        steps.append({"answer": {**steps[first]["answer"], "prompt": 9}})

    assert mismatches(game, add) == {"unacknowledged_answer"}


def test_events_in_another_order_are_noticed(game):
    assert mismatches(game, lambda steps, first: steps.insert(first + 1, steps.pop(first))) == {
        "lost_event"
    }


def test_a_view_that_does_not_add_up_is_noticed(game):
    patch = {"patch": {"public": {"extra": 1}}}

    assert mismatches(game, lambda steps, first: steps.append(patch)) == {"wrong_view"}
