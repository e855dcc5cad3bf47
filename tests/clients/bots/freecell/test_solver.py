import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import psutil
import pytest
import trio

from clients.bots.freecell import solver as solving
from clients.bots.freecell.solver import Budget, Solver
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.pasted import read_board
from tests.protocol.games.freecell.samples import DEAD_END, before_the_dead_end

# Its proof takes seconds, which is long enough to look at the process.
LONG = numbered_deal(11982)


def wins(board, moves):
    for move in moves:
        assert move in board.legal_moves()
        board = board.after(move)
    return board.won


@pytest.mark.parametrize("deal", [1, 617, 1941, 32000, 1_000_000])
async def test_a_solution_is_legal_and_wins(deal):
    solution = await Solver().solve(numbered_deal(deal))

    assert solution.verdict == "solved"
    assert wins(numbered_deal(deal), solution.moves)


async def test_a_variant_repeats_itself_and_differs_from_another():
    first, again, other = [await Solver().solve(numbered_deal(3), variant=n) for n in (7, 7, 8)]

    assert first.moves == again.moves != other.moves


@pytest.mark.slow
async def test_deal_11982_is_proved_unsolvable():
    assert (await Solver(Budget(seconds=100)).solve(LONG)).verdict == "unsolvable"


def reachable(start):
    """Every position, by the rules' own moves and with no auto-play."""

    def key(board):
        return frozenset(board.columns), frozenset(board.cells)

    seen, stack = {key(start)}, [start]
    while stack:
        yield (board := stack.pop())
        for after in map(board.after, board.legal_moves()):
            if key(after) not in seen:
                seen.add(key(after))
                stack.append(after)


@pytest.mark.slow
async def test_after_careless_play_a_solution_wins_and_brute_force_confirms_a_proof():
    random, verdicts = Random(0), Counter()
    for deal in range(1, 33):
        board = numbered_deal(deal)
        for _ in range(14):
            if moves := list(board.legal_moves()):
                board = board.after(random.choice(moves))
        solution = await Solver().solve(board)
        verdicts[solution.verdict] += 1
        if solution.verdict == "solved":
            assert wins(board, solution.moves)
        else:
            assert not any(each.won for each in reachable(board))

    assert verdicts["solved"] > 5 < verdicts["unsolvable"]


@pytest.mark.parametrize("budget", [Budget(seconds=0.01), Budget(megabytes=1)])
async def test_running_out_of_budget_is_not_a_proof(budget):
    solution = await Solver(budget).solve(LONG)

    assert (solution.verdict, solution.moves) == ("gave_up", ())
    assert solution.positions < 10_000


async def test_a_dead_end_is_unsolvable():
    for board in (read_board(DEAD_END), before_the_dead_end()):
        assert (await Solver().solve(board)).verdict == "unsolvable"


async def test_a_solution_keeps_away_from_what_it_must_avoid():
    board = numbered_deal(1)
    every_way_on = [board.after(move) for move in board.legal_moves()]

    assert (await Solver().solve(board, avoid=every_way_on)).verdict == "unsolvable"
    assert (await Solver().solve(board, avoid=every_way_on[4:])).verdict == "solved"


def workers(parent):
    found = []
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            if "clients.bots.freecell.worker" in child.cmdline():
                found.append(child)
    return found


async def until(ready):
    while not (value := ready()):  # noqa: ASYNC110 - another process has no event to wait on
        await trio.sleep(0.01)
    return value


async def test_only_so_many_run_at_once_at_low_priority_and_cancelling_ends_them():
    solver, me = Solver(), psutil.Process()
    async with trio.open_nursery() as nursery:
        for _ in range(5):
            nursery.start_soon(solver.solve, LONG)
        await until(lambda: sum(each.nice() == min(19, me.nice() + 10) for each in workers(me)) > 1)
        running = workers(me)
        nursery.cancel_scope.cancel()

    assert len(running) == 2
    assert not any(each.is_running() for each in running)


async def test_a_solver_that_is_killed_has_given_up():
    async def kill():
        (await until(lambda: workers(psutil.Process())))[0].kill()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(kill)
        assert (await Solver().solve(LONG)).verdict == "gave_up"


async def test_a_solver_does_not_outlive_a_parent_that_is_killed():
    command = [sys.executable, "-m", "teahouse", "freecell", "solve", "--deal", "11982"]
    parent = await trio.lowlevel.open_process(command, stderr=subprocess.DEVNULL)
    try:
        (worker,) = await until(lambda: workers(psutil.Process(parent.pid)))
        await until(lambda: worker.cpu_times().user > 0.15)
    finally:
        parent.kill()
        await parent.wait()
    used = at_death = worker.cpu_times().user
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            used = worker.cpu_times().user
            await trio.sleep(0.01)

    # Left to finish its proof, it would have used seconds.
    assert used - at_death < 0.5


async def test_a_solver_works_behind_a_launcher(monkeypatch):
    """On Windows, a virtual environment's Python is a launcher that starts the real one."""
    launcher = sys.executable, "-c", "import subprocess, sys; exit(subprocess.call(sys.argv[1:]))"
    monkeypatch.setattr(solving, "_WORKER", (*launcher, *solving._WORKER))

    solution = await Solver().solve(numbered_deal(617))

    assert solution.verdict == "solved"
    assert solution.positions > 512, "too easy for the solver to have checked its budget"
