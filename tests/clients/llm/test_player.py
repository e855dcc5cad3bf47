"""A model's seat, against an endpoint that misbehaves in each way."""

import socket
import sys
from contextlib import asynccontextmanager
from random import Random

import pytest
import trio
from attrs import evolve

from clients.llm.models import ModelLimits
from clients.llm.opening import open_model
from clients.llm.player import ModelPlayer
from protocol.errors import Failure, Refusal
from protocol.messages.prompts import Answer, Number, Option, Prompt
from protocol.text import Label
from protocol.view import View
from tests.support.endpoint import KEY, completion, error, move

PASS = Option("pass", Label("Pass"))
BID = Prompt("bid", Label("Bid"), [Option("bid", Label("Bid"), [Number("n", 1, 9)]), PASS], "pass")
VIEW = View(0, {"table": {"players": {"0": {"name": "Ann"}}}})
GOOD, CHOSEN, DEFAULT = move("bid", n=3), Answer("bid", {"n": 3}), Answer("pass")
BAD_REPLIES = pytest.mark.parametrize(
    ("bad", "fault", "reason"),
    [
        (move("bid", n=10), "illegal", "inputs.n: expected 1 to 9, not 10"),
        (move("fold"), "illegal", "'fold' is not one of"),
        (completion("I would like to bid 3."), "unreadable", "no JSON object"),
        (completion(" "), "empty", "It was empty"),
        (completion(None), "empty", "It was empty"),
        ((200, {"choices": []}, {}), "empty", "It was empty"),
        (completion('{"move": {"option": "b', "length"), "cut_off", "was cut off"),
        (completion(None, refusal="I will not gamble."), "refused", "only a game"),
        (completion("", "content_filter"), "refused", "only a game"),
    ],
)


@asynccontextmanager
async def seated(seconds=60):
    async with open_model("tiny", ModelLimits()) as model:
        yield ModelPlayer(model, "The highest bid wins.", "en", seconds, Random(0))


async def test_a_good_reply_is_the_move_and_its_tokens_are_counted(endpoint):
    endpoint.replies = [move("bid", say="Beat\nthat", n=3)]

    async with seated() as player:
        assert await player(VIEW, BID) == evolve(CHOSEN, say="Beat that")

    usage = player.usage
    assert (usage.requests, usage.prompt_tokens, usage.completion_tokens) == (1, 100, 7)
    assert (usage.faults, endpoint.keys) == ({}, {f"Bearer {KEY}"})
    assert "The highest bid wins." in endpoint.told()


@BAD_REPLIES
async def test_a_bad_reply_is_retried_once_with_the_reason(endpoint, bad, fault, reason):
    endpoint.replies = [bad, GOOD, bad, bad]

    async with seated() as player:
        assert await player(VIEW, BID) == CHOSEN
        assert await player(VIEW, evolve(BID, id=1)) == DEFAULT

    assert [reason in endpoint.told(n) for n in range(4)] == [False, True, False, True]
    assert (player.usage.faults, player.usage.defaults, player.usage.requests) == ({fault: 3}, 1, 4)


async def test_a_move_that_the_rules_refuse_is_retried_once_with_their_reason(endpoint):
    endpoint.usual = GOOD

    async with seated() as player:
        for expected in CHOSEN, CHOSEN, DEFAULT:
            assert await player(VIEW, BID) == expected
            player.refused("Three is unlucky.")

    assert "Three is unlucky." in endpoint.told(1)
    assert (player.usage.faults, player.usage.requests) == ({"illegal": 2}, 2)


async def test_a_slow_reply_is_given_up_at_the_deadline(endpoint):
    endpoint.usual = endpoint.never

    async with seated(seconds=0.05) as player:
        assert await player(VIEW, BID) == DEFAULT

    assert player.usage.faults == {"slow": 1}


@pytest.mark.parametrize(("status", "fault"), [(429, "rate_limited"), (503, "unavailable")])
async def test_a_busy_endpoint_is_tried_again_before_the_default_is_taken(endpoint, status, fault):
    endpoint.replies, endpoint.usual = [error(status), error(status), GOOD], error(status)

    async with seated() as player:
        assert await player(VIEW, BID) == CHOSEN
        assert await player(VIEW, evolve(BID, id=1)) == DEFAULT

    assert (player.usage.faults, player.usage.requests) == ({fault: 1}, 9)


@pytest.mark.slow
async def test_no_request_is_sent_before_the_time_that_a_rate_limit_names(endpoint):
    endpoint.replies = [error(429, retry_after=0.2), GOOD, error(429, retry_after=100)]

    async with open_model("tiny", ModelLimits()) as model:
        patient, hurried = (ModelPlayer(model, "", "en", each, Random(0)) for each in (60, 1))
        began = trio.current_time()
        assert await patient(VIEW, BID) == CHOSEN
        assert trio.current_time() - began >= 0.2
        for number in range(2):
            assert await hurried(VIEW, evolve(BID, id=number)) == DEFAULT

    assert (hurried.usage.faults, len(endpoint.requests)) == ({"rate_limited": 2}, 3)


@pytest.mark.slow
async def test_an_endpoint_that_stays_down_stops_play(endpoint):
    endpoint.usual = error(500, "on fire")

    async def play_on(player):
        for number in range(10):
            await player(VIEW, evolve(BID, id=number))

    async with seated() as player:
        with pytest.raises(Failure, match="failed 10 prompts in a row: 500 'on fire'"):
            await play_on(player)


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (error(401, f"Wrong key: {KEY}"), r"401 'Wrong key: \[key\]'. Check OPENAI_API_KEY"),
        (error(429, code="insufficient_quota"), "429 'no'. Check OPENAI_API_KEY"),
        (error(404, "No such model"), "404 'No such model'. Check OPENAI_BASE_URL"),
        (error(400, "Never"), "refuses every form of request: 400 'Never'"),
        ((200, "<html>", {}), "sends no chat completion"),
    ],
)
async def test_a_mistake_in_the_settings_stops_play_at_once(endpoint, reply, complaint):
    endpoint.usual = reply

    async with seated() as player:
        with pytest.raises(Failure, match=complaint) as caught:
            await player(VIEW, BID)

    assert caught.value.__cause__ is None


async def test_a_refused_connection_names_the_place_but_no_password(endpoint, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:secret@{place}/v1")
        async with seated() as player:
            with pytest.raises(Failure, match=f"^The model 'tiny' at {place} cannot be reached.$"):
                await player(VIEW, BID)


@pytest.mark.parametrize(
    ("name", "value"), [("BASE_URL", ""), ("BASE_URL", "127.0.0.1:80"), ("API_KEY", "two\nlines")]
)
async def test_a_faulty_variable_is_named(endpoint, monkeypatch, name, value):
    monkeypatch.setenv(f"OPENAI_{name}", value)

    with pytest.raises(Failure, match=f"OPENAI_{name}"):
        await seated().__aenter__()


async def test_without_the_library_it_says_what_to_install(endpoint, monkeypatch):
    monkeypatch.delitem(sys.modules, "clients.llm.endpoint")
    monkeypatch.setitem(sys.modules, "openai", None)

    with pytest.raises(Failure, match=r"pip install '\.\[llm\]'"):
        await seated().__aenter__()


async def test_a_reply_that_repeats_the_key_does_not_say_it(endpoint):
    endpoint.replies = [move("pass", say=f"It is {KEY}")]

    async with seated() as player:
        assert (await player(VIEW, BID)).say == "It is [key]"


@pytest.mark.parametrize("field", ["response_format", "seed", "max_tokens"])
async def test_what_an_endpoint_does_not_take_is_left_out_from_then_on(endpoint, field):
    advice = " Use max_completion_tokens." if field == "max_tokens" else ""
    endpoint.usual = lambda sent: error(400, f"No {field}.{advice}") if field in sent else GOOD

    async with seated() as player:
        assert await player(VIEW, BID) == CHOSEN
        spent = player.usage.requests
        assert await player(VIEW, evolve(BID, id=1)) == CHOSEN

    assert (player.usage.requests, player.usage.faults) == (spent + 1, {})
    assert len(endpoint.requests[-1]) == (5 if advice else 4)


async def test_a_model_with_a_short_context_is_sent_less_of_the_log(endpoint):
    view = evolve(VIEW, events=[{"type": "x", "label": f"Line {n}"} for n in range(5000)])
    too_long = error(400, "the request exceeds the available context size")
    endpoint.usual = lambda _: too_long if len(endpoint.told()) > 4000 else GOOD

    async with seated() as player:
        assert await player(view, BID) == CHOSEN

    assert len(endpoint.told(0)) <= ModelLimits().context_chars + 1
    assert "Line 4999" in endpoint.told()
    assert "response_format" in endpoint.requests[-1]


async def test_a_prompt_with_one_answer_costs_no_request(endpoint):
    async with seated() as player:
        assert await player(VIEW, evolve(BID, options=[PASS])) == DEFAULT

    assert (player.usage.skipped, endpoint.requests) == (1, [])


async def test_with_no_deadlines_a_model_that_never_moves_gives_up(endpoint):
    endpoint.usual = completion("")

    async with seated() as player:
        for number in range(19):
            await player(VIEW, evolve(BID, id=number))
        with pytest.raises(Refusal):
            await player(VIEW, evolve(BID, id=19))
