"""Solves boards in other processes, a few at a time.

Each solve has a process of its own. Cancelling a solve kills its process, and its memory goes
back to the system when it ends.
"""

import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TypeAlias

import orjson
import trio
from attrs import frozen

from clients.bots.freecell.search import TO_CELL, TO_HOME, TO_SPACE, Step, Verdict
from protocol.games.freecell.board import CELLS, COLUMNS, FOUNDATION, Board, Move
from protocol.games.freecell.cards import DECK, RANK, SUIT, Card

# `nice` also lowers the priority of Python's start-up, which takes longer than most solves.
_NICE = (nice, "-n", "10") if (nice := shutil.which("nice")) else ()
_WORKER = (*_NICE, sys.executable, "-m", "clients.bots.freecell.worker")
_ROOT = Path(__file__).parents[3]
AT_ONCE = 2
_REMEMBERED = 256

Turn: TypeAlias = Callable[[], AbstractAsyncContextManager[object]]
"""Waits for leave to run one process."""


@frozen
class Budget:
    """For one solve. The seconds are CPU time, so a busy machine does not change the verdict."""

    seconds: float = 10
    megabytes: int = 256


@frozen
class Solution:
    """`moves` has every move to a foundation too, and is empty unless the board was solved."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    positions: int = 0


_KILLED = Solution("gave_up")


class Solver:
    """Owns a limit on the solves that run at once, and a cache of the latest solutions.

    The cache's key is the whole job, with its `variant`, so a hit gives what a new solve would.
    """

    def __init__(self, budget: Budget = Budget(), turn: Turn | None = None) -> None:
        limiter = trio.CapacityLimiter(AT_ONCE)
        self._budget = budget
        self._turn = turn or (lambda: limiter)
        self._solved: dict[bytes, Solution] = {}

    async def solve(
        self, board: Board, *, avoid: Iterable[Board] = (), variant: int = 0
    ) -> Solution:
        """Find a win that passes through none of `avoid`, or prove that there is no such win.

        Each `variant` searches in its own order, and the same one gives the same moves again.
        """
        job = {
            "positions": [_numbers(each) for each in (board, *avoid)],
            "variant": variant,
            "seconds": self._budget.seconds,
            "megabytes": self._budget.megabytes,
        }
        written = orjson.dumps(job)
        if known := self._solved.get(written):
            return known
        async with self._turn():
            solution = self._solved.get(written) or await _work(board, written)
            if solution is not _KILLED:
                self._solved[written] = solution
            if len(self._solved) > _REMEMBERED:
                del self._solved[next(iter(self._solved))]
        return solution


class SharedSolver(Solver):
    """For all of a server's bots and hints. A short search settles nearly every position.

    The few long searches have a queue of their own, so that no hint waits for one. They ignore
    `variant`, so that each is made once for everybody.
    """

    def __init__(self, short_turn: Turn, long_turn: Turn) -> None:
        super().__init__(turn=long_turn)
        self._short = Solver(Budget(megabytes=5), short_turn)

    async def solve(
        self, board: Board, *, avoid: Iterable[Board] = (), variant: int = 0
    ) -> Solution:
        avoid = tuple(avoid)
        solution = await self._short.solve(board, avoid=avoid, variant=variant)
        if solution.verdict == "gave_up":
            return await super().solve(board, avoid=avoid)
        return solution


async def _work(board: Board, job: bytes) -> Solution:
    done = await trio.run_process(
        _WORKER, cwd=_ROOT, stdin=job, capture_stdout=True, capture_stderr=True, check=False
    )
    if done.returncode < 0:
        # Killed from outside, as by a system that is short of memory.
        return _KILLED
    if done.returncode:
        raise RuntimeError(f"the solver failed: {done.stderr.decode(errors='replace')}")
    verdict, steps, positions = orjson.loads(done.stdout)
    moves = _moves(board, steps) if verdict == "solved" else ()
    return Solution(verdict, moves, positions)


def _number(card: Card) -> int:
    return RANK[card] * 4 + SUIT[card]


def _numbers(board: Board) -> tuple[list[list[int]], list[int], list[int]]:
    return (
        [[_number(card) for card in column] for column in board.columns],
        [_number(card) for card in board.cells if card],
        [(rank + 1) * 4 + suit for suit, rank in enumerate(board.foundations)],
    )


def _moves(board: Board, steps: Iterable[Step]) -> tuple[Move, ...]:
    """Turn the search's steps, which name cards and omit safe moves, into every move by place."""
    moves = []
    ahead = iter(steps)
    while not board.won:
        moves.append(board.safe_move() or _move(board, *next(ahead)))
        board = board.after(moves[-1])
    return tuple(moves)


def _move(board: Board, number: int, onto: int) -> Move:
    card = DECK[number - 4]
    source = _place_of(board, card)
    if onto == TO_HOME:
        target = FOUNDATION
    elif onto == TO_CELL:
        target = CELLS[board.cells.index(None)]
    elif onto == TO_SPACE:
        target = COLUMNS[board.columns.index(())]
    else:
        target = _place_of(board, DECK[onto - 4])
    pile = board.pile(source)
    return Move(source, target, len(pile) - pile.index(card))


def _place_of(board: Board, card: Card) -> str:
    return next(place for place in (*COLUMNS, *CELLS) if card in board.pile(place))
