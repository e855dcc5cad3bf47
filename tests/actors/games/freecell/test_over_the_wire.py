import pytest
import trio

from clients.sdk import Refused, connect
from tests.protocol.games.freecell.samples import DEAD_END, SOLUTIONS
from tests.support.process import ServerProcess


@pytest.fixture
def daemon(tmp_path):
    with ServerProcess(tmp_path) as own:
        yield own


@pytest.mark.slow
async def test_every_known_solution_wins(server):
    won = []

    async def play(deal):
        async with connect(server.url, name=f"deal {deal}") as client:
            options = {"deal": deal, "autoplay": False}
            await client.join(await client.create("freecell", options=options))
            for move in SOLUTIONS[deal]:
                await client.answer(await client.next_prompt(), move.id)
            won.append((deal, client.view.ended.winners))

    async with trio.open_nursery() as nursery:
        for deal in SOLUTIONS:
            nursery.start_soon(play, deal)

    assert sorted(won) == [(deal, (0,)) for deal in sorted(SOLUTIONS)]


async def test_a_solo_game_survives_a_crash_and_hints_finish_it(daemon):
    async with connect(daemon.url, name="Ann") as client:
        table = await client.create("freecell", options={"deal": 1})
        await client.join(table)
        for option in ("t5-c0-1", "t5-c1-1", "t0-c2-1"):
            await client.answer(await client.next_prompt(), option)
        token, before = client.token, client.view
    daemon.kill()
    daemon.start()

    async with connect(daemon.url, name="Ann", token=token) as client:
        await client.join(table)
        assert (client.view.public, await client.next_prompt()) == (before.public, before.prompt)
        await client.answer(before.prompt, "undo")
        assert client.view.public["play"]["board"]["cells"] == {"c0": "3D"}

        while prompt := await client.next_prompt():
            await client.answer(prompt, await client.hint())
        assert client.view.ended.winners == (0,)


async def test_a_deal_that_cannot_be_won_has_no_hint(server):
    async with connect(server.url, name="Ann") as client:
        await client.join(await client.create("freecell", options={"board": DEAD_END}))
        with pytest.raises(Refused) as raised:
            await client.hint()

    assert raised.value.code == "no_hint"
