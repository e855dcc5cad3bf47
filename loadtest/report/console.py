"""Live progress and the final report, in a terminal or a log."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from loadtest.report import summary
from loadtest.report.figures import Report
from loadtest.report.totals import Progress, Totals
from protocol.text import printable

_LOG_SECONDS = 10
_PHASES = {"ramp": "ramp-up", "measure": "measuring", "finish": "finishing", "abandon": "leaving"}


@contextmanager
def show_progress() -> Iterator[Progress]:
    """One line that rewrites itself. In a log, a line for each phase and every few seconds."""
    console = Console(stderr=True)
    if console.is_terminal:
        with Live(Text("Starting"), console=console, transient=True, auto_refresh=False) as live:
            yield lambda totals: live.update(Text(_status(totals)), refresh=True)
        return
    shown = None

    def log(totals: Totals) -> None:
        nonlocal shown
        now = totals.timeline[-1]
        if shown != (shown := (now.phase, now.at // _LOG_SECONDS)):
            console.print(Text(_status(totals)), soft_wrap=True)

    yield log


def print_report(report: Report) -> None:
    console = Console()
    console.print(Text(printable(summary.title(report)), "bold"), end="\n\n")
    console.print(_table([("", ""), *summary.facts(report)], heading=False))
    for rows in summary.tables(report):
        console.print("", _table(rows, heading=True))
    console.print()
    for warning in summary.warnings(report):
        console.print(Text(warning, "yellow"))
    if not report.failures:
        console.print(Text(summary.verdict(report), "green"))


def _status(totals: Totals) -> str:
    now = totals.timeline[-1]
    parts = [
        f"{now.at:4.0f} s {_PHASES[now.phase]:9} {now.tables:,} tables",
        f"{totals.counts['finished']:,} finished",
        f"{now.actions_per_s:,.0f} actions/s",
        "" if now.p99_ms is None else f"p99 {now.p99_ms:,.0f} ms",
        f"{totals.faults:,} faults",
        f"{len(totals.kills)} kills" if totals.kills else "",
    ]
    return ", ".join(filter(None, parts))


def _table(rows: list[summary.Row], heading: bool) -> Table:
    table = Table(box=None, show_header=heading, pad_edge=False)
    for column in zip(*rows, strict=True):
        table.add_column(column[0], justify="right" if summary.is_figures(column) else "left")
    for row in rows[1:]:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
