"""`teahouse check`."""

from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from actors.offline.check.report import CLAIMS, Report
from protocol.errors import Failure
from teahouse.checks import CheckFailed, check_game
from teahouse.commands.arguments import Count, Seconds, read_options

_MARKS = {"passed": ("ok", "green"), "failed": ("FAIL", "bold red"), "untested": ("--", "yellow")}


def command(
    game: str,
    /,
    *,
    games: Count | None = None,
    moves: Count = 1000,
    seed: str = "0",
    seats: Count | None = None,
    options: Annotated[tuple[str, ...], Parameter(negative=(), json_list=False)] = (),
    step_seconds: Seconds = 10,
) -> None:
    """Play random games, and test that they end, repeat, recover and keep their secrets.

    Parameters
    ----------
    game
        A game's id, or a Python file that defines GAME.
    games
        How many to play. By default 24, or enough for every seat count.
    moves
        The bots concede after this many moves.
    seed
        The same seed plays the same games.
    seats
        Play only at tables of this size.
    options
        The game's options, as a JSON object. Repeat the flag to test several sets.
    step_seconds
        A step that takes longer than this has hung.
    """
    try:
        with Console(stderr=True).status("Starting") as status:
            report = check_game(
                game,
                games=games,
                moves=moves,
                seed=seed,
                seats=seats,
                options=[read_options(text) for text in options],
                step_seconds=step_seconds,
                progress=status.update,
            )
    except CheckFailed as failure:
        _show(failure.report)
        raise Failure(str(failure).splitlines()[0]) from None
    _show(report)


def _show(report: Report) -> None:
    console = Console(width=None if Console().is_terminal else 200)
    for check, verdict in report.verdicts.items():
        mark, style = _MARKS[verdict.status]
        console.print(Text.assemble((f"{mark:5}", style), CLAIMS[check]))
        detail = Text(verdict.detail, "" if verdict.status == "failed" else "dim")
        console.print(Padding.indent(detail, 5))
