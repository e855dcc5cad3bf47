"""The house bot, which is also what gives hints.

It cannot go in circles. Either it knows a way to win from here, and keeps to it; or it finds one
that never returns to a position of the line so far; or it shortens that line.
"""

from random import Random

from clients.bots.freecell.search import Verdict
from clients.bots.freecell.solver import Solver
from protocol.errors import Code, Refusal
from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.history import History, play_in
from protocol.messages.prompts import Prompt
from protocol.text import Label
from protocol.view import View

_GIVE_UPS = 2
"""How often the solver may give up before the bot restarts, or at the start gives up too."""

_MOST_AVOIDED = 200

_UNSOLVABLE = Label("This deal cannot be won.", "这一局无解。")
_TOO_HARD = Label(
    "The solver gave up on this deal. It may still be possible to win.",
    "求解器没能解出这一局，但它未必无解。",
)


class FreeCellBot:
    """Owns one seat's plan: the move to make in each position on the way to a win."""

    def __init__(self, solver: Solver, random: Random) -> None:
        self._solver = solver
        self._random = random
        self._plan: dict[Board, Move] = {}
        self._give_ups = 0
        self._no_hint_reason: Label | None = None

    async def __call__(self, view: View, prompt: Prompt) -> str:
        """Raises `Refusal` only if it has failed to solve the deal from its very start."""
        play = play_in(view.public, view.private)
        if play is None or play.board is None:
            return prompt.default
        board = play.board.board()
        if board in self._plan:
            return self._plan[board].id
        if not play.moves and not self._no_hint_reason:
            self._no_hint_reason = await self._plan_the_deal(board)
        elif play.moves and self._no_hint_reason is not _UNSOLVABLE:
            await self._plan_from(board, _could_recur(view, board))
        if board in self._plan:
            return self._plan[board].id
        if self._no_hint_reason:
            raise Refusal(Code.NO_HINT, self._no_hint_reason.en, self._no_hint_reason.zh)
        return "undo" if self._give_ups < _GIVE_UPS else "restart"

    async def _plan_the_deal(self, board: Board) -> Label | None:
        """Plan a win from the deal. If that fails, return the reason."""
        for _ in range(_GIVE_UPS):
            verdict = await self._plan_from(board, [])
            if verdict != "gave_up":
                return None if verdict == "solved" else _UNSOLVABLE
        return _TOO_HARD

    async def _plan_from(self, board: Board, avoid: list[Board]) -> Verdict:
        # Bots in one race should not all play the same game.
        variant = self._random.getrandbits(32)
        solution = await self._solver.solve(board, avoid=avoid, variant=variant)
        if solution.verdict == "gave_up":
            self._give_ups += 1
        elif solution.verdict == "solved":
            self._plan, self._give_ups, self._no_hint_reason = {}, 0, None
            for move in solution.moves:
                self._plan[board] = move
                board = board.after(move)
        return solution.verdict


def _could_recur(view: View, board: Board) -> list[Board]:
    """Cards never leave a foundation, so a position with fewer at home cannot recur."""
    history = History.of(view.events)
    line = history.line()[-_MOST_AVOIDED:] if history else []
    return [earlier for earlier in line if earlier.home == board.home]
