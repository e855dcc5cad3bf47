"""The house bot, which is also what gives hints.

It cannot go in circles. Either it knows a way to win from here, and keeps to it; or it finds one
that never returns to a position of the line so far; or it shortens that line.
"""

from random import Random

from clients.bots.freecell.solver import Solution, Solver
from protocol.errors import Code, Refusal
from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.history import History, play_in
from protocol.prompts import Prompt
from protocol.view import View

_GIVE_UPS = 2
"""How often the solver may give up before the bot restarts, and at the start before it does too."""

_REMEMBERED = 200


class FreeCellBot:
    def __init__(self, solver: Solver, random: Random) -> None:
        self._solver = solver
        self._random = random
        self._plan: dict[Board, Move] = {}
        self._give_ups = 0

    async def __call__(self, view: View, prompt: Prompt) -> str:
        """Raises `Refusal` only at the start of a deal that it cannot win."""
        play = play_in(view.public, view.private)
        if play is None or play.board is None:
            return prompt.default
        board = play.board.board()
        if board not in self._plan:
            history = History.of(view.events)
            line = history.line()[-_REMEMBERED:] if history else []
            # Cards never come back from a foundation, so only these could be returned to.
            avoid = [earlier for earlier in line if earlier.home == board.home]
            solution = await (self._solve(board, avoid) if play.moves else self._solve_deal(board))
            if solution.verdict != "solved":
                return "undo" if self._give_ups < _GIVE_UPS else "restart"
        return self._plan[board].id

    async def _solve_deal(self, board: Board) -> Solution:
        for _ in range(_GIVE_UPS):
            solution = await self._solve(board, [])
            if solution.verdict == "solved":
                return solution
            if solution.verdict == "unsolvable":
                raise Refusal(Code.NO_HINT, "This deal cannot be won.", "这一局无解。")
        raise Refusal(
            Code.NO_HINT,
            "The solver gave up on this deal. It may still be possible to win.",
            "求解器没能解出这一局，但它未必无解。",
        )

    async def _solve(self, board: Board, avoid: list[Board]) -> Solution:
        # Bots in one race should not all play the same game.
        variant = self._random.getrandbits(32)
        solution = await self._solver.solve(board, avoid=avoid, variant=variant)
        if solution.verdict == "gave_up":
            self._give_ups += 1
        elif solution.verdict == "solved":
            self._plan, self._give_ups = {}, 0
            for move in solution.moves:
                self._plan[board] = move
                board = board.after(move)
        return solution
