"""Times FreeCell's solver, beside `fc-solve -l lg` if that is installed.

Both get a new process for each deal, and are timed by all the CPU that it used, start-up
included. Every solution is played out on the rules' own board, and its length counts a supermove
as one move, and every move to a foundation.
"""

import resource
import shutil
from collections.abc import Awaitable, Callable, Sequence
from statistics import mean, median, quantiles
from typing import TypeAlias

import trio
from attrs import frozen

from clients.bots.freecell.search import Verdict
from clients.bots.freecell.solver import Solver
from loadtest.benchmarks.command import run_command
from protocol.errors import Failure
from protocol.games.freecell.board import Board
from protocol.games.freecell.deals import UNSOLVABLE, numbered_deal
from protocol.games.freecell.notation import is_move, write_board, write_moves
from protocol.games.freecell.solutions import read_moves

_SECONDS = 5

Engine: TypeAlias = Callable[[Board], Awaitable[tuple[Verdict, list[str]]]]


@frozen
class Run:
    verdict: Verdict
    seconds: float
    length: int


async def _teahouse(board: Board) -> tuple[Verdict, list[str]]:
    solution = await Solver().solve(board)
    return solution.verdict, write_moves(board, solution.moves)


async def _fc_solve(board: Board) -> tuple[Verdict, list[str]]:
    done = await trio.run_process(
        ("fc-solve", "-l", "lg", "-m", "-snx", "-"),
        stdin=write_board(board).encode(),
        capture_stdout=True,
        capture_stderr=True,
        check=False,
    )
    moves, solved, _ = done.stdout.decode().partition("This game is solveable")
    if solved:
        return "solved", [word for word in moves.split() if is_move(word)]
    return "unsolvable" if "I could not solve" in moves else "gave_up", []


async def _run(engine: Engine, deal: int) -> Run:
    board = numbered_deal(deal)
    before = _children_cpu()
    verdict, words = await engine(board)
    seconds = _children_cpu() - before
    if verdict == "solved" and not read_moves(board, words).board.won:
        raise Failure(f"The solution of deal {deal} does not win.")
    return Run(verdict, seconds, len(words))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _figures(runs: Sequence[Run], proof: Run) -> dict[str, str]:
    times = [run.seconds * 1000 for run in runs]
    solved = [run for run in runs if run.verdict == "solved"]
    in_time = sum(run.seconds <= _SECONDS for run in solved)
    return {
        f"solved within {_SECONDS} s": f"{in_time} of {len(runs)}",
        "median": f"{median(times):.1f} ms",
        "99th percentile": f"{quantiles(times, n=100, method='inclusive')[-1]:.1f} ms",
        "slowest": f"{max(times):.1f} ms",
        "mean length": f"{mean([run.length for run in solved] or [0]):.1f} moves",
        f"deal {UNSOLVABLE[0]}": f"{proof.verdict}, {proof.seconds:.2f} s",
    }


async def freecell_solver(*, first: int = 1, last: int = 1000) -> None:
    """Solve Microsoft's deals from `first` to `last`, and one that cannot be won."""
    if not 1 <= first < last:
        raise Failure("Give at least two deals, numbered from 1.")
    engines: dict[str, Engine] = {"teahouse": _teahouse}
    if shutil.which("fc-solve"):
        engines["fc-solve -l lg"] = _fc_solve
    else:
        print("fc-solve is not installed. Debian has it as freecell-solver-bin.")
    runs: dict[str, list[Run]] = {name: [] for name in engines}
    # The solvers alternate, so that both meet the same load from the rest of the machine.
    for deal in (*range(first, last + 1), UNSOLVABLE[0]):
        for name, engine in engines.items():
            runs[name].append(await _run(engine, deal))
    columns = [_figures(each[:-1], each[-1]) for each in runs.values()]
    print(f"{'':20}" + "".join(f"{name:>22}" for name in engines))
    for row in columns[0]:
        print(f"{row:20}" + "".join(f"{column[row]:>22}" for column in columns))


if __name__ == "__main__":
    run_command(freecell_solver)
