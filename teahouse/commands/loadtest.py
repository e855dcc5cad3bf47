"""`teahouse loadtest`."""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import trio
from attrs import frozen
from cyclopts import Parameter, validators

from clients.scripts import is_script
from loadtest.plan import Plan
from loadtest.report.console import print_report, show_progress
from loadtest.report.page import render_page
from loadtest.report.summary import verdict
from loadtest.run.capacity import find_capacity
from loadtest.run.coordinator import hold_tables
from protocol.errors import Failure
from protocol.view import BotMaker
from teahouse.commands.arguments import Count, Seconds, read_options
from teahouse.registry import load_game

_NotNegative = Parameter(validator=validators.Number(gte=0))
_UpToTenMinutes = Parameter(validator=validators.Number(gte=0, lte=600_000))
_Switch = Annotated[bool, Parameter(negative=())]


@Parameter(name="*")
@frozen(kw_only=True)
class Flags:
    url: Annotated[tuple[str, ...], Parameter(negative=(), show_default=False)] = ()
    """A running server; repeat it for each node of a cluster. Without it, one is started."""
    game: str = "ghost"
    """The game's id, or the file that defines it."""
    tables: Count = 100
    """How many tables to hold at once, or where `--find-capacity` starts."""
    seconds: Seconds = 30
    """The length of the measured window."""
    think_ms: Annotated[float | None, _UpToTenMinutes] = None
    """The mean time that a player takes over a move: 2000, or 500 with `--chaos`."""
    json: Path | None = None
    """Write the report here as JSON."""
    html: Path | None = None
    """Write the report here as a page with plots."""
    seats: Count | None = None
    """Seats at each table, if not the game's default."""
    options: str | None = None
    """The game's options, as a JSON object."""
    watchers: Annotated[int, _NotNegative] = 0
    """Watchers at each table."""
    max_p99_ms: Annotated[float | None, _NotNegative] = None
    """Fail if the p99 to the acknowledgement is higher. 100 with `--find-capacity`."""
    processes: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=256))] = None
    """Generator processes. By default one for each 1,000 connections, leaving a core free."""
    ramp_seconds: Seconds | None = None
    """How long opening the tables takes. By default, 500 connections open each second."""
    head_start: Annotated[int, _NotNegative] = 80
    """Each table hurries through up to this many answers first, so that they are out of step."""
    finish_seconds: Seconds = 1800
    """How long games may go on after the window."""
    chaos: _Switch = False
    """Cut connections and kill the server at random, and verify every game."""
    kills: Annotated[int | None, _NotNegative] = None
    """How often `--chaos` kills the server: 5 times, or never with `--url`."""
    drop_rate: Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=1))] = None
    """The share of answers at which `--chaos` cuts a connection: 0.02 by default."""
    verify: _Switch = False
    """Compare what each client saw with its replay."""
    find_capacity: _Switch = False
    """Search for the most tables at which the p99 stays under `--max-p99-ms`."""
    data: Path | None = None
    """Where the server that is started keeps its data, if not in a temporary directory."""
    server_args: Annotated[str, Parameter(allow_leading_hyphen=True, show_default=False)] = ""
    """More flags for the server that is started, such as "--workers 2"."""
    server_cores: Count | None = None
    """Keep that server to this many cores, and the generator off them. Linux only."""
    key: Annotated[str | None, Parameter(env_var="TEAHOUSE_KEY")] = None
    """For a server that requires one."""
    admin_token: Annotated[str | None, Parameter(env_var="TEAHOUSE_ADMIN_TOKEN")] = None
    """Opens a remote server's metrics."""


def command(*, flags: Flags = Flags()) -> None:
    """Play whole games at many tables over real sockets, and measure the server."""
    _check(flags)
    plan = _plan(flags)
    with show_progress() as progress:
        report = trio.run(find_capacity if flags.find_capacity else hold_tables, plan, progress)
    if flags.json:
        flags.json.write_bytes(report.to_json())
    if flags.html:
        flags.html.write_text(render_page(report), encoding="utf-8")
    print_report(report)
    if report.failures:
        raise Failure(verdict(report))


def _check(flags: Flags) -> None:
    if flags.url and (flags.kills or flags.data or flags.server_args or flags.server_cores):
        raise Failure(
            "--kills, --data, --server-args and --server-cores need a server of our own: "
            "leave out --url."
        )
    if not flags.chaos and (flags.kills or flags.drop_rate):
        raise Failure("--kills and --drop-rate need --chaos.")
    if flags.chaos and flags.find_capacity:
        raise Failure("--chaos and --find-capacity cannot be combined.")
    for path in filter(None, (flags.json, flags.html)):
        if path.is_dir() or not path.parent.is_dir():
            raise Failure(f"{path}: a report cannot be written there.")


def _plan(flags: Flags) -> Plan:
    chaos, kills, max_p99_ms = flags.chaos, flags.kills, flags.max_p99_ms
    return Plan(
        game=load_game(flags.game).id,
        load_bot=partial(house_bot, flags.game),
        tables=flags.tables,
        seats=flags.seats,
        options=read_options(flags.options),
        watchers=flags.watchers,
        # Chaos thinks faster, so that more answers are in flight when the server is killed.
        think_ms=(500 if chaos else 2000) if flags.think_ms is None else flags.think_ms,
        seconds=flags.seconds,
        ramp_seconds=flags.ramp_seconds,
        head_start=flags.head_start,
        finish_seconds=flags.finish_seconds,
        processes=flags.processes,
        max_p99_ms=100 if flags.find_capacity and max_p99_ms is None else max_p99_ms,
        urls=flags.url,
        key=flags.key,
        admin_token=flags.admin_token,
        server_flags=_server_flags(flags.game, flags.server_args),
        server_cores=flags.server_cores,
        data=flags.data,
        chaos=chaos,
        drop_rate=(0.02 if chaos else 0) if flags.drop_rate is None else flags.drop_rate,
        kills=(5 if chaos and not flags.url else 0) if kills is None else kills,
        verify=flags.verify or chaos,
    )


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
