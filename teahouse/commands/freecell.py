"""`teahouse freecell`."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import trio
from cyclopts import App, Parameter, validators

from clients.bots.freecell.solver import Budget, Solver
from clients.sdk import DEFAULT_URL, connect
from protocol.encoding import decode_text
from protocol.errors import Failure, Invalid
from protocol.games.freecell.deals import LAST_DEAL, numbered_deal
from protocol.games.freecell.fc_solve import move_words
from protocol.games.freecell.history import History
from protocol.games.freecell.notation import write_board, write_game
from protocol.games.freecell.pasted import read_board, split_game
from protocol.games.freecell.solutions import ParsedMoves, read_moves
from teahouse.commands.arguments import Count, Seconds

_MAX_BYTES = 200_000

Deal: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=LAST_DEAL))]
File: TypeAlias = Annotated[Path, Parameter(allow_leading_hyphen=True)]

command = App(name="freecell", help="Deal, solve, verify and export games of FreeCell.")


@command.command
def deal(number: Deal, /) -> None:
    """Print one of Microsoft's numbered deals."""
    print(write_board(numbered_deal(number)), end="")


@command.command
def solve(
    file: File | None = None,
    /,
    *,
    deal: Deal | None = None,
    seconds: Seconds = Budget().seconds,
    megabytes: Count = Budget().megabytes,
) -> None:
    """Print a board and a way to win it.

    Parameters
    ----------
    file
        A board, or an exported game to go on from. Give - for standard input.
    deal
        A numbered deal, in place of a file.
    seconds
        Give up after this much CPU time.
    megabytes
        Give up at about this much memory.
    """
    if deal and not file:
        board = numbered_deal(deal)
    elif file and not deal:
        board = _play_out(file).board
    else:
        raise Failure("Give either a board's file or --deal.")
    solution = trio.run(Solver(Budget(seconds, megabytes)).solve, board)
    searched = f"{solution.positions:,} positions"
    if solution.verdict == "unsolvable":
        raise Failure(f"This board cannot be won: proved in a search of {searched}.")
    if solution.verdict == "gave_up":
        raise Failure(f"Gave up after {searched}. Try more --seconds and --megabytes.")
    print(write_game(board, solution.moves), end="")


@command.command
def verify(file: File, /) -> None:
    """Play out a board's moves, and fail unless they win.

    Parameters
    ----------
    file
        A board, then "Moves:" and the moves, or what fc-solve prints. Give - for standard input.
    """
    reading = _play_out(file)
    if not reading.board.won:
        print(write_board(reading.board), end="")
        raise Failure(f"The moves are legal, but end with only {reading.board.home} cards home.")
    print(f"Won in {len(reading.moves)} moves.")


@command.command
def export(table: str, /, *, url: str = DEFAULT_URL, key: str | None = None) -> None:
    """Print a solo table's board and the moves so far.

    Parameters
    ----------
    table
        The table's id.
    url
        The server.
    key
        For a server that requires one.
    """

    async def watch() -> str:
        async with connect(url, name="export", key=key) as client:
            await client.watch(table)
            public = client.view.public
            if public["table"]["game"] != "freecell" or public["table"]["seats"] > 1:
                raise Failure("That is no solo game of FreeCell. Racers export from their seats.")
            if history := History.of(client.view.events):
                return history.export()
            raise Failure("The game has not begun.")

    print(trio.run(watch), end="")


def _play_out(file: Path) -> ParsedMoves:
    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
        data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise Failure(f"{file}: a game is at most {_MAX_BYTES:,} bytes long.")
    try:
        text, moves = split_game(decode_text(data))
        reading = read_moves(read_board(text), move_words(moves))
        if reading.fault:
            raise reading.fault
    except Invalid as fault:
        raise Failure(f"{file}: {fault}") from None
    return reading
