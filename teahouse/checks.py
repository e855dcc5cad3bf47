"""`check_game`, which `teahouse` exports. As a program, it is the checks' second process."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import orjson
from attrs import evolve

from actors.table.rules.game import Game
from actors.testing.check.random_games import Plan
from actors.testing.check.report import Report
from actors.testing.check.reruns import serve_reruns
from actors.testing.check.run import run_checks
from clients.bots.random_bot import random_bot
from clients.scripts import load_script
from teahouse.registry import load_game
from teahouse.registry.content import Content
from teahouse.registry.declaration import well_declared
from teahouse.under_test import content_of, game_under_test


class CheckFailed(AssertionError):
    """A game has failed a check. `report` has every verdict."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"{report.complaint}\n{report}")
        self.report = report


def check_game(
    game: Game[Any] | str | Path,
    *,
    games: int | None = None,
    moves: int = 1000,
    seed: int | str = 0,
    seats: int | None = None,
    options: Mapping[str, Any] | Sequence[Mapping[str, Any]] = (),
    step_seconds: float = 10,
    packages: Iterable[str | Path] = (),
    cards: Iterable[str | Path] = (),
) -> Report:
    """Run `teahouse check` on a game, an id or a file, and raise `CheckFailed` if it fails.

    Call it from a plain test, not an async one: it runs Trio itself.
    """
    variants = [options] if isinstance(options, Mapping) else options or [{}]
    plan = Plan(games, moves, seed, seats, variants, step_seconds)
    report = inspect_game(game, plan, content=content_of(cards, packages))
    if report.failed:
        raise CheckFailed(report)
    return report


def inspect_game(
    game: Game[Any] | str | Path,
    plan: Plan,
    progress: Callable[[str], None] = lambda _: None,
    content: Content = Content(),
) -> Report:
    loaded, implied = game_under_test(game, content)
    plan = evolve(plan, options=[{**implied, **options} for options in plan.options])
    if isinstance(game, Game):
        address = _address(well_declared(game, game.id))
    else:
        address = [str(game), orjson.dumps([content.cards, content.packages], str).decode()]
    elsewhere = [sys.executable, "-m", __name__, *address] if address else None
    return run_checks(loaded, plan, random_bot, elsewhere, progress)


def _address(game: Game[Any]) -> list[str] | None:
    """A module that holds this game, its file, and the name. The rules' own module comes first."""
    home = getattr(game.rules, "__module__", None)
    for name, module in sorted(sys.modules.items(), key=lambda item: item[0] != home):
        members = getattr(module, "__dict__", {})
        if name != "__main__" and members.get("__file__"):
            for key, value in members.items():
                if value is game:
                    return [name, members["__file__"], key]
    return None


def _load(address: Sequence[str]) -> Any:
    if len(address) == 2:
        return load_game(address[0], content_of(*orjson.loads(address[1])))
    module, file, name = address
    try:
        return getattr(import_module(module), name)
    except ImportError:  # A test runner can import files that are on no path.
        return load_script(Path(file), name)


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        _game = _load(sys.argv[1:])
    serve_reruns(_game)
