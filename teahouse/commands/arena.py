"""`teahouse arena`."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import orjson
import trio
from attrs import evolve, frozen
from cyclopts import Parameter, validators
from rich.console import Console

from actors.table.rules.game import Game
from actors.testing.arena.play import GameLimits
from actors.testing.arena.record import resume_record
from actors.testing.arena.report import describe
from actors.testing.arena.results import Result
from actors.testing.arena.tournament import count_seats, lineups, standings
from clients.llm.models import ModelLimits
from protocol.codec.json import dumps
from protocol.errors import Failure
from protocol.messages.requests import Create
from protocol.text import Language, printable, read_language
from teahouse.arena.page import render_page
from teahouse.arena.plan import Finished, Job, Plan, check_bot, play_jobs
from teahouse.arena.progress import show_progress
from teahouse.arena.workers import play_in_workers
from teahouse.commands.arguments import ContextChars, Count, File, Seconds, read_options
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
    html: File = None,
    record: File = None,
    parallel: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=256))] = 1,
    count_illegal: Annotated[bool, Parameter(negative=())] = False,
    moves: Count = GameLimits().moves,
    think_seconds: Seconds = GameLimits().think_seconds,
    language: Language | None = None,
    context_chars: ContextChars = ModelLimits().context_chars,
    reply_tokens: Count = ModelLimits().reply_tokens,
    every_row: Annotated[bool, Parameter(name="--all", negative=())] = False,
    words: Files = (),
    cards: Files = (),
    package: Files = (),
    embeddings: Annotated[str | None, Parameter(metavar="MODEL")] = None,
) -> None:
    """Play bots against each other, with no sockets, and rank them.

    Parameters
    ----------
    game
        A game's id, or a Python file that defines GAME.
    bots
        Each is house, random, llm:MODEL for a language model at OPENAI_BASE_URL, or a Python file
        that defines answer(view, prompt). They rotate through the seats, and the last one fills
        any that are left over.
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
    html
        Also write them as a page, with plots.
    record
        Add a line to this file for each game. Run again, it plays only those that are missing.
    parallel
        How many games to play at once. The results are the same.
    count_illegal
        Count a script's illegal answer and take the default, instead of stopping.
    moves
        A game that lasts longer than this is cut off, and nobody wins it.
    think_seconds
        A bot that takes longer over one answer stops the run. A model takes the default.
    language
        The language of the report, and of what models read.
    context_chars
        The most that a model is sent at once, in characters.
    reply_tokens
        The most that a model may write at once, its reasoning included.
    every_row
        Show every row of a long table.
    words
        A word list for Catch the Ghost. May be repeated, like the next two.
    cards
        A card set for Skirmish.
    package
        A package for Sanguosha.
    embeddings
        A model's name or folder, with which Ghost's house bots understand free speech.
    """
    content = Content(words, cards, package, embeddings)
    # The model is slow to load and large, so only a process that plays loads it.
    loaded, bots = load_game(game, evolve(content, embeddings=None)), bots or ("house",)
    for name in bots:
        check_bot(name)
    _check_outputs({"--json": json, "--html": html, "--record": record})
    request = Create(loaded.id, seats, seed=seed, options=read_options(options))
    seats = count_seats(loaded, request, len(bots))
    plan = Plan(
        *(game, content, bots, evolve(request, seats=seats), GameLimits(moves, think_seconds)),
        count_illegal,
        language or read_language(str(request.options.get("language"))),
        ModelLimits(context_chars, reply_tokens),
    )
    results: dict[int, Result] = {}
    if record:
        plan = evolve(plan, run=(run := plan.identify(loaded)))
        results = {n: each for n, each in resume_record(record, run).items() if 0 < n <= games}
    rotation = enumerate(islice(lineups(bots, seats, seed), games), 1)
    jobs = [Job(number, lineup) for number, lineup in rotation if number not in results]
    try:
        if jobs:
            _play(plan, loaded, jobs, min(parallel, len(jobs)), record, results)
    finally:
        # However the run has ended, the games that were finished count.
        if results:
            _Report(json, html, record, language or "en", every_row).give(plan, results, games)


def _check_outputs(outputs: Mapping[str, Path | None]) -> None:
    """Now, and not after hours of play."""
    taken: dict[Path, str] = {}
    for flag, file in outputs.items():
        if file is None:
            continue
        if not file.parent.is_dir():
            raise Failure(f"{flag}: there is no folder {file.parent}.")
        if file.is_dir():
            raise Failure(f"{flag}: {file} is a folder.")
        if (other := taken.setdefault(file.resolve(), flag)) != flag:
            raise Failure(f"{other} and {flag} cannot be the same file.")


def _play(
    plan: Plan,
    game: Game[Any],
    jobs: Sequence[Job],
    parallel: int,
    record: Path | None,
    results: dict[int, Result],
) -> None:
    """Add each game to `results` as it ends."""

    def keep(finished: Finished) -> None:
        if file:
            file.write(finished.line)
            file.flush()
        results[finished.number] = finished.result
        progress(len(results))

    with (
        record.open("ab") if record else nullcontext() as file,
        show_progress(len(results), len(results) + len(jobs)) as progress,
    ):
        if parallel == 1 or plan.only_waits():
            if plan.content.embeddings:
                game = load_game(plan.game, plan.content)
            trio.run(play_jobs, plan, game, jobs, parallel, keep)
        else:
            play_in_workers(plan, jobs, parallel, keep)


@frozen
class _Report:
    json: Path | None
    html: Path | None
    record: Path | None
    language: Language
    every_row: bool

    def give(self, plan: Plan, results: Mapping[int, Result], planned: int) -> None:
        results = dict(sorted(results.items()))
        summary = standings(plan.request, plan.bots, list(results.values()), planned)
        # The files come first, because standard output may have been closed.
        if self.json:
            plain = orjson.loads(dumps(summary))
            self.json.write_bytes(orjson.dumps(plain, option=orjson.OPT_INDENT_2))
        if self.html:
            page = render_page(summary, results, self.record, self.language)
            self.html.write_text(page, encoding="utf-8")
        console = Console(width=None if sys.stdout.isatty() else 200)
        for part in describe(summary, self.language, every_row=self.every_row):
            console.print(part)
            console.line()
        for name, thinking in summary.thinking.items():
            if thinking.late:
                late = f"{printable(name)}: {thinking.late} of {thinking.answers} answers"
                print(f"{late} would have missed a live table's deadline.", file=sys.stderr)
