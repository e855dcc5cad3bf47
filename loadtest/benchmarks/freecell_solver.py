"""FreeCell's solver against its targets, beside `fc-solve -l lg` if that is installed.

Both get a new process for each deal, and are timed by all the CPU that it used, start-up
included. Every solution is played out on the rules' own board, and its length counts a supermove
as one move, and every move to a foundation.
"""

import resource
import shutil
import sys
from collections.abc import Awaitable, Callable, Sequence
from statistics import mean, median, quantiles
from typing import TypeAlias

import cyclopts
import trio
from attrs import frozen

from clients.bots.freecell.search import Verdict
from clients.bots.freecell.solver import Solver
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
        raise RuntimeError(f"the solution of deal {deal} does not win")
    return Run(verdict, seconds, len(words))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@frozen
class Figures:
    runs: Sequence[Run]
    proof: Run

    @property
    def in_time(self) -> int:
        return sum(run.verdict == "solved" and run.seconds <= _SECONDS for run in self.runs)

    @property
    def median(self) -> float:
        return median(run.seconds for run in self.runs)

    @property
    def length(self) -> float:
        return mean([run.length for run in self.runs if run.verdict == "solved"] or [0])

    def rows(self) -> dict[str, str]:
        times = [run.seconds * 1000 for run in self.runs]
        return {
            f"solved within {_SECONDS} s": f"{self.in_time} of {len(self.runs)}",
            "median": f"{self.median * 1000:.1f} ms",
            "99th percentile": f"{quantiles(times, n=100, method='inclusive')[-1]:.1f} ms",
            "slowest": f"{max(times):.1f} ms",
            "mean length": f"{self.length:.1f} moves",
            f"deal {UNSOLVABLE[0]}": f"{self.proof.verdict}, {self.proof.seconds:.2f} s",
        }

    def missed(self) -> list[str]:
        targets = {
            f"99% solved within {_SECONDS} s": self.in_time >= 0.99 * len(self.runs),
            "a median under 0.2 s": self.median < 0.2,
            "a mean length under 120": self.length < 120,
            f"{UNSOLVABLE[0]} proved unsolvable": self.proof.verdict == "unsolvable",
        }
        return [target for target, met in targets.items() if not met]


async def measure(deals: range) -> dict[str, Figures]:
    engines: dict[str, Engine] = {"teahouse": _teahouse}
    if shutil.which("fc-solve"):
        engines["fc-solve -l lg"] = _fc_solve
    runs: dict[str, list[Run]] = {name: [] for name in engines}
    # Deal by deal, so that both meet the same load.
    for deal in (*deals, UNSOLVABLE[0]):
        for name, engine in engines.items():
            runs[name].append(await _run(engine, deal))
    return {name: Figures(each[:-1], each[-1]) for name, each in runs.items()}


def main(*, first: int = 1, last: int = 1000) -> None:
    """Solve Microsoft's deals from `first` to `last`. Exits non-zero if a target is missed."""
    if not 1 <= first < last:
        sys.exit("Give at least two deals, numbered from 1.")
    figures = trio.run(measure, range(first, last + 1))
    columns = {name: each.rows() for name, each in figures.items()}
    print(f"{'':20}" + "".join(f"{name:>22}" for name in columns))
    for row in columns["teahouse"]:
        print(f"{row:20}" + "".join(f"{column[row]:>22}" for column in columns.values()))
    ours, *others = figures.values()
    for theirs in others:
        print(f"The median is {ours.median / theirs.median:.1f} times fc-solve's.")
    if not others:
        print("fc-solve is not installed. Debian has it as freecell-solver-bin.")
    if missed := ours.missed():
        sys.exit(f"Missed: {'; '.join(missed)}.")
    print("Every target is met.")


if __name__ == "__main__":
    cyclopts.run(main)
