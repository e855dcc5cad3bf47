"""The server's solver, with its processes replaced by waits on a virtual clock."""

import orjson
import pytest
import trio

from clients.bots.freecell import solver
from protocol.games.freecell.deals import numbered_deal
from teahouse.registry import load_game
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


async def test_races_on_a_hopeless_deal_prove_it_once_and_hold_up_no_hint(monkeypatch):
    proofs, hard = [], solver._numbers(numbered_deal(11982))

    async def work(board, written):
        job = orjson.loads(written)
        if job["positions"][0] != list(hard):
            await trio.sleep(0.2)
            return solver.Solution("solved", (next(iter(board.legal_moves())),), 1)
        is_long = job["megabytes"] > 5
        proofs.extend([job] * is_long)
        await trio.sleep(5 if is_long else 0.4)
        return solver.Solution("unsolvable" if is_long else "gave_up", (), 1)

    monkeypatch.setattr(solver, "_work", work)
    async with open_house(load_game("freecell")) as house:
        greedy = await house.visit(peer="203.0.113.5")
        race = {"seats": 8, "bots": 8, "options": {"deal": 11982}}
        tables = [await greedy.create("freecell", **race) for _ in range(3)]
        await trio.sleep(3)

        _, stranger = await house.seat(1, "freecell", options={"deal": 1})
        with trio.fail_after(0.3):
            assert (await stranger.ask("hint"))["type"] == "hint"
        await trio.sleep(20)
        for table in tables:
            assert (await house.http(f"/replay/{table}"))[0] == 200

    assert len(proofs) == 1
