import threading

import pytest
import trio

from clients.sdk import BotError, connect
from clients.sdk.client import stood_in_for
from protocol.errors import Code, Refusal
from protocol.messages.prompts import Answer
from tests.clients.sdk.servers import joined, scripted


def plain(view, prompt):
    return Answer("speak", {"text": f"line {prompt.id}"})


async def waiting(view, prompt):
    await trio.lowlevel.checkpoint()
    return plain(view, prompt)


def raising(view, prompt):
    return view.private["missing"]


def spoiling(view, prompt):
    view.public.clear()
    return plain(view, prompt)


async def play_alone(url, bot):
    async with connect(url) as client:
        await client.join(await client.create("relay", seats=1, options={"turns": 2}))
        await client.play(bot)
        return client.view


@pytest.mark.parametrize("bot", [plain, waiting, spoiling, lambda v, p: waiting(v, p)])
async def test_a_bot_is_one_function_plain_or_async(url, bot):
    view = await play_alone(url, bot)

    assert [e["text"] for e in view.events if e["type"] == "spoke"] == ["line 1", "line 2"]
    assert view.public["table"]["game"] == "relay"


async def test_a_bots_exception_is_placed_at_its_own_line(url):
    line = raising.__code__.co_firstlineno + 1
    with pytest.raises(BotError, match=rf"test_playing.py, line {line}: KeyError: 'missing'$"):
        await play_alone(url, raising)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("shout", "'shout' is not one of this prompt's options"),
        (Answer("speak", {"text": ""}), "inputs.text: expected 1 to 200 characters"),
        (Answer("speak", {"text": 3}), "inputs.text: expected a string"),
        (Answer("speak", "hello"), "inputs: expected a dict"),
        (None, "must return an Answer or an option's id, not None"),
    ],
)
async def test_an_illegal_answer_names_the_bot_and_the_cause(url, answer, complaint):
    with pytest.raises(BotError, match=rf"test_playing.py, line \d+: .*{complaint}"):
        await play_alone(url, lambda view, prompt: answer)


async def test_a_bot_whose_text_is_refused_gets_three_tries():
    option = {"id": "go", "label": "Go"}
    prompt = {"id": 1, "kind": "speak", "label": "?", "default": "go", "options": [option]}
    refusal = {"type": "error", "code": "illegal_answer", "message": "That is your word."}
    replies = (joined(prompt=prompt), *[refusal] * 3)
    async with scripted(*replies) as server, connect(server.url) as client:
        await client.join("t")
        with pytest.raises(BotError, match="That is your word"):
            await client.play(lambda view, prompt: "go")

    assert server.asked.count("answer") == 3


async def test_a_slow_bot_is_shown_where_it_was_and_stays_connected(url):
    warnings, thinking, release = [], threading.Event(), threading.Event()

    def slow(view, prompt):
        thinking.set()
        release.wait()

    async with connect(url) as client:
        table = await client.create("relay", seats=2, turn_seconds=1)
        await client.join(table)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lambda: client.play(slow, warn=warnings.append))
            await client.start(bots=True)
            while not warnings:
                await client.ping()
                await trio.sleep(0.05)
            nursery.cancel_scope.cancel()
        release.set()

    assert f"line {slow.__code__.co_firstlineno + 2}: still thinking after" in warnings[0]


async def test_a_slow_async_bot_is_shown_where_it_was_waiting(url):
    warnings, warned = [], trio.Event()

    async def slow(view, prompt):
        await warned.wait()
        return plain(view, prompt)

    def warn(text):
        warnings.append(text)
        warned.set()

    async with connect(url) as client, trio.open_nursery() as nursery:
        # The game must outlast the first prompt, or its end would race the warning.
        table = await client.create("relay", seats=2, turn_seconds=1, options={"turns": 3})
        await client.join(table)
        nursery.start_soon(lambda: client.play(slow, warn=warn))
        await client.start(bots=True)

    assert f"line {slow.__code__.co_firstlineno + 1}: still thinking after" in warnings[0]


async def test_a_bot_that_gives_up_concedes_and_still_learns_the_end(url):
    def hopeless(view, prompt):
        raise Refusal(Code.NO_HINT, "No way to win.")

    async with connect(url) as quitter, connect(url) as stayer, trio.open_nursery() as nursery:
        table = await quitter.create("relay", seats=2, options={"turns": 4}, bot_seconds=0)
        await quitter.join(table)
        await stayer.join(table)
        nursery.start_soon(stayer.play, plain)

        assert (await quitter.play(hopeless)).reason == "finished"
        assert quitter.view.seat is None


async def test_a_bot_takes_its_seat_back_from_a_stand_in(url):
    async with connect(url) as client, trio.open_nursery() as nursery:
        await client.join(await client.create("relay", seats=1, turn_seconds=0.2, bot_seconds=60))
        await client.until(stood_in_for)

        nursery.start_soon(client.play, plain)
        await client.until(lambda view: any(e["type"] == "reclaimed" for e in view.events))
        nursery.cancel_scope.cancel()

    assert client.table is not None
