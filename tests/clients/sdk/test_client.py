import pytest
import trio

from clients.sdk import Refused, Removed, connect
from protocol.messages.prompts import Answer

LINE = Answer("speak", {"text": "hello"})


async def test_requests_in_flight_together_each_get_their_own_reply(url):
    names = {}

    async def describe(game):
        names[game] = (await client.describe(game)).name.en

    async with connect(url) as client, trio.open_nursery() as nursery:
        nursery.start_soon(describe, "relay")
        nursery.start_soon(describe, "ghost")
        nursery.start_soon(client.ping)

    assert names == {"relay": "Relay", "ghost": "Catch the Ghost"}


async def test_a_refusal_leaves_the_block_bare_with_its_code_in_the_clients_language(url):
    with pytest.raises(Refused, match="没有") as refused:
        async with connect(url, language="zh") as client:
            await client.join("nowhere")

    assert refused.value.code == "no_such_table"


async def test_an_unknown_token_is_refused(url):
    with pytest.raises(Refused) as refused:
        async with connect(url, token="made up"):
            pass

    assert refused.value.code == "bad_token"


async def test_a_game_from_the_lobby_to_the_rematch(url):
    async with connect(url, name="ann") as ann, connect(url, name="wes") as wes:
        table = await ann.create("relay", seats=2, options={"turns": 2}, bot_seconds=0)
        await ann.join(table)
        await wes.watch(table)
        assert table in [listing.table for listing in await wes.list("relay")]

        await ann.start(bots=True)
        prompt = await ann.next_prompt()
        await ann.answer(prompt, await ann.hint())
        assert ann.view.answered == prompt.id
        assert await wes.next_prompt() is None

        assert wes.view.ended.winners == (0, 1)
        assert await ann.rematch() != table
        await ann.leave()
        assert ann.table is None


async def test_a_change_made_while_nobody_waited_is_not_missed(url):
    async with connect(url) as ann, connect(url) as bo:
        await ann.join(table := await ann.create("relay", seats=3))
        await ann.changed()
        await bo.join(table)
        await ann.until(lambda view: len(view.public["table"]["players"]) == 2)

        await ann.changed()

        assert len(ann.view.public["table"]["players"]) == 2


async def test_a_player_who_is_unseated_is_told_why(url):
    async with connect(url) as ann, connect(url) as bo:
        await ann.join(table := await ann.create("relay", seats=3))
        await bo.join(table)
        await ann.unseat(1)

        with pytest.raises(Removed, match="unseated"):
            await bo.play(lambda view, prompt: LINE)
