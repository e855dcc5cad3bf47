"""`teahouse check`."""

from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from actors.testing.check.random_games import Plan
from actors.testing.check.report import CLAIMS, Report
from protocol.errors import Failure
from teahouse.checks import inspect_game
from teahouse.commands.arguments import Count, Seconds, read_options
from teahouse.under_test import content_of

Files: TypeAlias = Annotated[tuple[Path, ...], Parameter(negative=(), metavar="FILE")]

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
    cards: Files = (),
    package: Files = (),
) -> None:
    """Play random games, and test that they end, repeat, recover and keep their secrets.

    Parameters
    ----------
    game
        A game's id, or a Python file that defines GAME.
    games
        How many to play. By default 24, or enough for every seat count.
    moves
        The bots concede after this many moves. If that does not end a game, it is played on.
    seed
        The same seed plays the same games.
    seats
        Play only at tables of this size.
    options
        The game's options, as a JSON object. Repeat the flag to test several sets.
    step_seconds
        A step that takes longer than this has hung.
    cards
        A card set for Skirmish. May be repeated.
    package
        A package for Sanguosha, which is played with the default ones. May be repeated.
    """
    variants = [read_options(text) for text in options] or [{}]
    plan = Plan(games, moves, seed, seats, variants, step_seconds)
    with Console(stderr=True).status("Starting") as status:
        report = inspect_game(game, plan, status.update, content_of(cards, package))
    _show(report)
    if report.failed:
        raise Failure(report.complaint)


def _show(report: Report) -> None:
    console = Console(width=None if Console().is_terminal else 200)
    for check, verdict in report.verdicts.items():
        mark, style = _MARKS[verdict.status]
        console.print(Text.assemble((f"{mark:5}", style), CLAIMS[check]))
        detail = Text(verdict.detail, "" if verdict.status == "failed" else "dim")
        console.print(Padding.indent(detail, 5))
