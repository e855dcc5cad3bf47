"""A model at a real server's table."""

import re
from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio

from clients.llm.live import play_with_model
from clients.llm.models import ModelLimits
from clients.llm.opening import open_model
from clients.sdk import connect
from clients.sdk.tasks import open_helpers
from tests.support.command import teahouse
from tests.support.endpoint import KEY, by_schema, completion, error, move

pytestmark = pytest.mark.slow


async def run_command(server, game, **settings):
    async with connect(server.url) as client:
        table = await client.create(game, bot_seconds=0, **settings)
    return teahouse("bot", game, "--model", "org/tiny", "--table", table, "--url", server.url)


async def test_it_finishes_ghost_in_the_tables_language_and_reports_its_tokens(server, endpoint):
    done = await run_command(server, "ghost", seats=5, bots=4, options={"language": "zh"})

    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"^tiny (won|lost|did not win)", done.stdout, re.MULTILINE)
    assert re.search(r"made \d+ requests, of [\d,]+00 tokens in", done.stdout)
    for number in range(len(endpoint.requests)):
        assert "多数玩家是好人" in endpoint.told(number)
        assert not re.search("speaks first|Your word|You are|Who |Describe", endpoint.told(number))


async def test_a_clue_that_gives_the_word_away_is_retried_with_the_reason(server, endpoint):
    def blurt(request):
        word = re.search(r'word: "(\w+)"', endpoint.told())
        speaking = word and 'option "speak"' in endpoint.told()
        return move("speak", text=word[1]) if speaking else by_schema(request)

    endpoint.usual = blurt
    options = {"pairs": [["walrus", "narwhal"]]}
    for seed in range(5):  # A ghost has no word.
        done = await run_command(server, "ghost", seats=5, bots=4, options=options, seed=seed)
        assert (done.returncode, done.stderr) == (0, "")
        if "illegal" in done.stdout:
            break

    retries = [each["messages"][3]["content"] for each in endpoint.requests if each["messages"][3:]]
    assert "may not say your own word" in retries[0]


async def test_a_slow_model_answers_before_the_table_would_time_it_out(server, endpoint):
    endpoint.usual = endpoint.never

    done = await run_command(server, "relay", seats=1, turn_seconds=3, options={"turns": 2})

    assert (done.returncode, done.stderr) == (0, "")
    assert "took 2 defaults. Faults: 2 slow." in done.stdout


async def test_a_wrong_key_is_one_line_without_the_key(server, endpoint):
    endpoint.usual = error(401, KEY)

    done = await run_command(server, "relay", seats=1)

    assert done.returncode == 1
    assert re.fullmatch(r"teahouse: The model 'org/tiny' .* Check OPENAI_API_KEY.\n", done.stderr)
    assert KEY not in done.stdout + done.stderr


@asynccontextmanager
async def duel(server):
    """A person, at a table of Skirmish with a model."""
    async with (
        open_model("tiny", ModelLimits()) as model,
        connect(server.url, name="Ann") as ann,
        connect(server.url, name="Tiny") as tiny,
        open_helpers() as helpers,
    ):
        await ann.join(await ann.create("skirmish", seats=2))
        await tiny.join(ann.table)
        helpers.start_soon(partial(play_with_model, model, None, lambda _: None, tiny))
        await tiny.until(lambda view: view.answered and not view.prompt)
        yield ann


async def test_it_replies_to_talk_between_its_moves_but_not_without_end(server, endpoint):
    def chat(request):
        is_talk = "not your move" in endpoint.told()
        return completion('{"say": "Good luck"}') if is_talk else by_schema(request)

    def replies(view):
        return sum(event.get("text") == "Good luck" for event in view.events)

    endpoint.usual = chat
    async with duel(server) as ann:
        for count in 1, 2:
            await ann.say(f"Hello {count}")
            await ann.until(lambda view, count=count: replies(view) == count)
        await ann.say("Hello 3")
        await trio.sleep(0.5)

    assert '[talk] seat 0 "Ann": "Hello 2"' in endpoint.told()
    assert "Hello 3" not in endpoint.told()
