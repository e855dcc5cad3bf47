import json
from math import inf
from random import Random
from subprocess import CompletedProcess

import pytest

from actors.games.freecell.game import FREECELL
from actors.testing.scenario import scenario
from clients.bots.freecell.bot import FreeCellBot
from clients.bots.freecell.solver import Solution, Solver
from clients.bots.freecell.worker import work
from protocol.errors import Code, Refusal
from protocol.games.freecell.history import play_in
from tests.protocol.games.freecell.samples import DEAD_END, SOLUTIONS


@pytest.fixture(autouse=True)
def _solve_in_this_process(monkeypatch):
    """A process for each solve would take most of the time. test_solver.py uses real ones."""

    async def run_process(command, *, stdin, **_):
        found = work(json.loads(stdin) | {"seconds": inf})
        return CompletedProcess(command, 0, json.dumps(found))

    monkeypatch.setattr("trio.run_process", run_process)


class Counting(Solver):
    solves = 0

    async def solve(self, board, **how):
        self.solves += 1
        return await super().solve(board, **how)


class GivingUp(Solver):
    async def solve(self, board, **how):
        return Solution("gave_up")


def hint(bot, table, seat=0):
    return bot(table.view(seat), table.prompt(seat))


async def follow(table, next_bot):
    """Take hints to the end. No move forward may lead to a position that has been seen."""
    taken, seen = [], set()
    while not table.ended:
        seen.add(play_in(table.view(0).public, {}).board.board())
        taken.append(await hint(next_bot(), table))
        await table.answer(0, taken[-1])
        assert "-" not in taken[-1] or play_in(table.view(0).public, {}).board.board() not in seen
    assert table.ended.winners == (0,)
    return taken


@pytest.mark.parametrize("autoplay", [True, False])
async def test_hints_lead_to_the_end_on_a_single_solve(autoplay):
    solver = Counting()
    bot = FreeCellBot(solver, Random(0))
    async with scenario(FREECELL, options={"deal": 2, "autoplay": autoplay}) as table:
        await follow(table, lambda: bot)

    assert solver.solves == 1


async def test_hints_do_not_go_in_circles_even_if_each_comes_from_a_new_bot():
    solver, random = Solver(), Random(0)
    async with scenario(FREECELL, options={"deal": 617}) as table:
        await follow(table, lambda: FreeCellBot(solver, random))


async def test_hints_go_on_from_wherever_the_player_has_got_to():
    bot = FreeCellBot(Solver(), Random(0))
    async with scenario(FREECELL, options={"deal": 1, "autoplay": False}) as table:
        await hint(bot, table)
        for move in SOLUTIONS[1][:40]:
            await table.answer(0, move.id)

        assert not {"undo", "restart"} & set(await follow(table, lambda: bot))


async def test_hints_back_out_of_a_lost_position():
    bot = FreeCellBot(Solver(), Random(0))
    async with scenario(FREECELL, options={"deal": 1}) as table:
        for option in ("t0-c0-1", "t0-c1-1", "t0-c2-1", "t0-c3-1"):
            await table.answer(0, option)

        assert (await follow(table, lambda: bot))[0] == "undo"


async def test_a_solver_that_gives_up_leads_back_to_the_start_and_then_says_so():
    bot = FreeCellBot(GivingUp(), Random(0))
    async with scenario(FREECELL, options={"deal": 1}) as table:
        for option in ("t0-c0-1", "t0-c1-1", "t0-c2-1"):
            await table.answer(0, option)
        for expected in ("undo", "restart"):
            assert await hint(bot, table) == expected
            await table.answer(0, expected)

        with pytest.raises(Refusal, match="gave up"):
            await hint(bot, table)


async def test_there_is_no_hint_for_a_deal_that_cannot_be_won():
    async with scenario(FREECELL, options={"board": DEAD_END}) as table:
        with pytest.raises(Refusal, match="cannot be won") as raised:
            await hint(FreeCellBot(Solver(), Random(0)), table)

    assert raised.value.code == Code.NO_HINT


async def test_the_hint_in_a_pause_is_to_resume():
    async with scenario(FREECELL) as table:
        await table.answer(0, "pause")

        assert await hint(FreeCellBot(GivingUp(), Random(0)), table) == "resume"


async def test_bots_in_a_race_play_their_own_games():
    bots = [FreeCellBot(Solver(), Random(seat)) for seat in range(3)]
    async with scenario(FREECELL, seats=3, options={"deal": 3}) as table:
        while not table.ended:
            for seat, bot in enumerate(bots):
                if not table.ended:
                    await table.answer(seat, await hint(bot, table, seat))

        assert table.ended.reason == "solved"
        assert len({str([e["played"] for e in table.events(s, "moved")]) for s in table.seats}) > 1
