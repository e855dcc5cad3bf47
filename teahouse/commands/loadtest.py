"""`teahouse loadtest`."""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import trio
from cyclopts import Parameter, validators

from clients.scripts import is_script
from loadtest.plan import Plan
from loadtest.report.console import print_report, show_progress
from loadtest.report.page import render_page
from loadtest.report.summary import verdict
from loadtest.run.capacity import find_capacity as search
from loadtest.run.coordinator import hold_tables
from protocol.errors import Failure
from protocol.view import BotMaker
from teahouse.commands.arguments import Count, Seconds, read_options
from teahouse.registry import load_game

_NotNegative = Parameter(validator=validators.Number(gte=0))
_UpToTenMinutes = Parameter(validator=validators.Number(gte=0, lte=600_000))
_Switch = Annotated[bool, Parameter(negative=())]


def command(
    *,
    url: Annotated[tuple[str, ...], Parameter(negative=(), show_default=False)] = (),
    game: str = "ghost",
    tables: Count = 100,
    seconds: Seconds = 30,
    think_ms: Annotated[float | None, _UpToTenMinutes] = None,
    json: Path | None = None,
    html: Path | None = None,
    seats: Count | None = None,
    options: str | None = None,
    watchers: Annotated[int, _NotNegative] = 0,
    max_p99_ms: Annotated[float | None, _NotNegative] = None,
    processes: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=256))] = None,
    ramp_seconds: Seconds | None = None,
    head_start: Annotated[int, _NotNegative] = 80,
    finish_seconds: Seconds = 1800,
    chaos: _Switch = False,
    kills: Annotated[int | None, _NotNegative] = None,
    drop_rate: Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=1))] = None,
    verify: _Switch = False,
    find_capacity: _Switch = False,
    data: Path | None = None,
    server_args: Annotated[str, Parameter(allow_leading_hyphen=True, show_default=False)] = "",
    server_cores: Count | None = None,
    key: Annotated[str | None, Parameter(env_var="TEAHOUSE_KEY")] = None,
    admin_token: Annotated[str | None, Parameter(env_var="TEAHOUSE_ADMIN_TOKEN")] = None,
) -> None:
    """Play whole games at many tables over real sockets, and measure the server.

    Parameters
    ----------
    url
        A running server; repeat it for each node of a cluster. Without it, one is started.
    game
        The game's id, or the file that defines it.
    tables
        How many tables to hold at once, or where `--find-capacity` starts.
    seconds
        The length of the measured window.
    think_ms
        The mean time that a player takes over a move: 2000, or 500 with `--chaos`.
    json
        Write the report here as JSON.
    html
        Write the report here as a page with plots.
    seats
        Seats at each table, if not the game's default.
    options
        The game's options, as a JSON object.
    watchers
        Watchers at each table.
    max_p99_ms
        Fail if the p99 to the acknowledgement is higher. 100 with `--find-capacity`.
    processes
        Generator processes. By default one for each 1,000 connections, leaving a core free.
    ramp_seconds
        How long opening the tables takes. By default, 500 connections open each second.
    head_start
        Each table hurries through up to this many answers first, so that they are out of step.
    finish_seconds
        How long games may go on after the window.
    chaos
        Cut connections and kill the server at random, and verify every game.
    kills
        How often `--chaos` kills the server: 5 times, or never with `--url`.
    drop_rate
        The share of answers at which `--chaos` cuts a connection: 0.02 by default.
    verify
        Compare what each client saw with its replay.
    find_capacity
        Search for the most tables at which the p99 stays under `--max-p99-ms`.
    data
        Where the server that is started keeps its data, if not in a temporary directory.
    server_args
        More flags for the server that is started, such as "--workers 2".
    server_cores
        Keep that server to this many cores, and the generator off them. Linux only.
    key
        For a server that requires one.
    admin_token
        Opens a remote server's metrics.
    """
    if url and (kills or data or server_args or server_cores):
        raise Failure(
            "--kills, --data, --server-args and --server-cores need a server of our own: "
            "leave out --url."
        )
    if not chaos and (kills or drop_rate):
        raise Failure("--kills and --drop-rate need --chaos.")
    if chaos and find_capacity:
        raise Failure("--chaos and --find-capacity cannot be combined.")
    for path in filter(None, (json, html)):
        if path.is_dir() or not path.parent.is_dir():
            raise Failure(f"{path}: a report cannot be written there.")
    plan = Plan(
        game=load_game(game).id,
        load_bot=partial(house_bot, game),
        tables=tables,
        seats=seats,
        options=read_options(options),
        watchers=watchers,
        # Chaos thinks faster, so that more answers are in flight when the server is killed.
        think_ms=(500 if chaos else 2000) if think_ms is None else think_ms,
        seconds=seconds,
        ramp_seconds=ramp_seconds,
        head_start=head_start,
        finish_seconds=finish_seconds,
        processes=processes,
        max_p99_ms=100 if find_capacity and max_p99_ms is None else max_p99_ms,
        urls=url,
        key=key,
        admin_token=admin_token,
        server_flags=_server_flags(game, server_args),
        server_cores=server_cores,
        data=data,
        chaos=chaos,
        drop_rate=(0.02 if chaos else 0) if drop_rate is None else drop_rate,
        kills=(5 if chaos and not url else 0) if kills is None else kills,
        verify=verify or chaos,
    )
    with show_progress() as progress:
        report = trio.run(search if find_capacity else hold_tables, plan, progress)
    if json:
        json.write_bytes(report.to_json())
    if html:
        html.write_text(render_page(report), encoding="utf-8")
    print_report(report)
    if report.failures:
        raise Failure(verdict(report))


def house_bot(game: str) -> BotMaker:
    bot = load_game(game).bot
    assert bot is not None
    return bot


def _server_flags(game: str, more: str) -> tuple[str, ...]:
    try:
        flags = shlex.split(more)
    except ValueError as error:
        raise Failure(f"--server-args: {error}.") from None
    return ("--game", game, *flags) if is_script(game) else tuple(flags)
