"""`teahouse arena`."""

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import orjson
import trio
from attrs import evolve
from cyclopts import Parameter
from rich.console import Console
from rich.progress import track

from actors.table.core.creation import set_up
from actors.table.rules.game import Game
from actors.testing.arena.play import BotFault, Entrant, GameLimits, Result, play_game
from actors.testing.arena.report import describe
from actors.testing.arena.tournament import count_seats, lineups, standings
from actors.testing.blame import blame_rules
from clients.bots.random_bot import random_bot
from clients.scripts import blame, is_script, load_bot
from protocol.codec.json import dumps
from protocol.errors import Failure, Invalid
from protocol.messages.requests import Create
from protocol.text import quoted, suggestion
from teahouse.commands.arguments import Count, Seconds, read_options
from teahouse.registry import load_game
from teahouse.registry.content import Content

Files = Annotated[tuple[Path, ...], Parameter(negative=(), show_default=False)]


def command(
    game: str,
    /,
    *bots: str,
    games: Count = 200,
    seats: Count | None = None,
    seed: str = "0",
    options: str | None = None,
    json: Path | None = None,
    moves: Count = GameLimits().moves,
    think_seconds: Seconds = GameLimits().think_seconds,
    every_row: Annotated[bool, Parameter(name="--all", negative=())] = False,
    words: Files = (),
    cards: Files = (),
    package: Files = (),
) -> None:
    """Play bots against each other, with no sockets, and give their win rates.

    Parameters
    ----------
    game
        A game's id, or a Python file that defines GAME.
    bots
        Each is house, random, or a Python file that defines answer(view, prompt). They rotate
        through the seats, and the last one fills any that are left over.
    games
        How many to play.
    seats
        By default one for each bot if the game allows that, or else the game's usual number.
    seed
        The same seed plays the same games.
    options
        The game's options, as a JSON object.
    json
        Also write the results to this file.
    moves
        A game that lasts longer than this is cut off, and nobody wins it.
    think_seconds
        A bot that takes longer over one answer stops the run.
    every_row
        Show every row of a long table.
    words
        A CSV file of word pairs for Catch the Ghost. May be repeated, like the next two.
    cards
        A card set for Skirmish.
    package
        A package for Sanguosha.
    """
    loaded = load_game(game, Content(words, cards, package))
    entrants = [_entrant(loaded, name) for name in bots or ["house"]]
    if json and not json.parent.is_dir():
        raise Failure(f"--json: there is no folder {json.parent}.")
    request = Create(loaded.id, seats, seed=seed, options=read_options(options))
    request = evolve(request, seats=count_seats(loaded, request, len(entrants)))
    results = trio.run(_play, loaded, request, entrants, games, GameLimits(moves, think_seconds))
    summary = standings(request, [entrant.name for entrant in entrants], results)
    console = Console(width=None if sys.stdout.isatty() else 200)
    for part in describe(summary, every_row=every_row):
        console.print(part)
        console.line()
    for name, thinking in summary.thinking.items():
        if thinking.late:
            late = f"{thinking.late} of {thinking.answers} answers"
            print(f"{name}: {late} would have missed a live table's deadline.", file=sys.stderr)
    if json:
        json.write_bytes(orjson.dumps(orjson.loads(dumps(summary)), option=orjson.OPT_INDENT_2))


def _entrant(game: Game[Any], name: str) -> Entrant:
    built_in = {"house": game.bot or random_bot, "random": random_bot}
    if name in built_in:
        return Entrant(name, built_in[name], trusted=True)
    if not is_script(name):
        tip = suggestion(name, built_in).en
        raise Failure(f"A bot is house, random or a .py file, not {quoted(name)}.{tip}")
    return Entrant(name, lambda _: load_bot(Path(name)))


async def _play(
    game: Game[Any], request: Create, entrants: Sequence[Entrant], games: int, limits: GameLimits
) -> list[Result]:
    assert request.seats is not None
    results, console = [], Console(stderr=True)
    rotation = lineups(entrants, request.seats, str(request.seed))
    quiet = not console.is_terminal
    for number in track(range(games), "Playing", console=console, transient=True, disable=quiet):
        seed = f"{request.seed}-{number}"
        random.seed(seed)  # For scripts that use the module's own generator.
        try:
            setup = set_up(game, evolve(request, seed=seed))
            results.append(await play_game(game, setup, next(rotation), limits))
        except BotFault as fault:
            raise Failure(f"{_blame_bot(fault)} (game {number + 1}, {fault})") from fault
        except Failure:
            raise
        except Invalid as fault:
            advice = f"No client could read it: {fault} Try `teahouse check`."
            raise Failure(f"The game sent a faulty frame with seed {seed}. {advice}") from fault
        except Exception as error:  # From the rules, or another function of the game's.
            raise Failure(f"The game failed with seed {seed}: {blame_rules(error)}") from error
    return results


def _blame_bot(fault: BotFault) -> str:
    cause = fault.__cause__ or fault
    if fault.illegal:
        return f"{fault.bot}: illegal answer: {cause}"
    if is_script(fault.bot):
        return blame(cause, Path(fault.bot))
    return f"The {fault.bot} bot: {blame_rules(cause)}"
