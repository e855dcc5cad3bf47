"""A report in words, for the terminal and the page alike."""

from collections.abc import Iterator

from loadtest.report.figures import Report, counted
from loadtest.report.totals import Percentiles

Row = tuple[str, ...]

_IN_MEMORY = ("tmpfs", "ramfs")
_LIMITS = {
    "server": "The server was the limit: with more, it was too slow.",
    "errors": "Faults were the limit: with more, there were errors, time-outs or stand-ins.",
    "generator": "The generator was the limit, so the server may hold more.",
    "descriptors": "The number of descriptors was the limit, so the server may hold more.",
}


def title(report: Report) -> str:
    return f"{counted(report.tables, 'table')} of {report.game}, {report.connections:,} connections"


def verdict(report: Report) -> str:
    if report.failures:
        return f"Failed: {'; '.join(report.failures)}."
    if report.capacity:
        cpu = report.server.cpu_percent
        return (
            f"Held {report.capacity.tables:,} tables with a p99 under {report.max_p99_ms:g} ms"
            f"{'' if cpu is None else f', and the server at {cpu:.0f}% of a core'}. "
            f"{_LIMITS[report.capacity.limited_by]}"
        )
    return "Passed: every game finished, with no errors, time-outs or stand-ins."


def facts(report: Report) -> Iterator[Row]:
    server, generator = report.server, report.generator
    yield (
        "Window",
        f"{report.seconds:.0f} s, {report.mean_tables:,.1f} tables running on average, "
        f"{report.think_ms:,g} ms to think",
    )
    yield "Games", f"{report.finished:,} finished, {report.unfinished:,} unfinished"
    yield (
        "Actions",
        f"{report.actions_per_s:,.0f} a second in the window, {report.actions:,} in all",
    )
    yield (
        "Faults",
        f"{report.errors:,} errors, {report.timeouts:,} time-outs, {report.stand_ins:,} stand-ins",
    )
    yield "Overtaken", f"{report.overtaken:,} answers whose prompt closed first"
    if chaos := report.chaos:
        yield (
            "Chaos",
            f"{len(chaos.kills_at)} kills, {chaos.drops:,} connections cut, "
            f"{chaos.reconnects:,} reconnections, {chaos.retries:,} retries",
        )
    if seen := report.verified:
        yield (
            "Replays",
            f"{seen.answers:,} acknowledged answers in {seen.games:,} games: "
            f"{seen.lost:,} lost, {seen.doubled:,} doubled",
        )
    if server.cpu_percent is None:
        yield "Server", "unknown: its /metrics needs --admin-token"
    else:
        each = server.cpu_ms_per_action
        yield (
            "Server",
            f"{server.cpu_percent:.0f}% of a core{f', {each:.2f} ms an action' if each else ''}, "
            f"{server.peak_memory_mb:,.0f} MB at most",
        )
    yield "Data", f"on {server.filesystem}" if server.filesystem else "on an unknown filesystem"
    processes = (
        "1 process at"
        if generator.processes == 1
        else f"{generator.processes} processes, the busiest at"
    )
    yield "Generator", f"{processes} {generator.cpu_percent:.0f}% of a core"
    kept = f"; the server was kept to {server.cores}" if server.cores else ""
    yield "Machine", report.machine + kept


def tables(report: Report) -> list[list[Row]]:
    """Those that have rows. The first row of each is its heading."""
    return [rows for rows in (_latencies(report), _stages(report), _errors(report)) if rows[1:]]


def _latencies(report: Report) -> list[Row]:
    def row(name: str, times: Percentiles) -> Row:
        figures = (times.p50, times.p95, times.p99, times.max)
        return (
            name,
            *(f"{ms:,.1f}" if times.samples else "-" for ms in figures),
            f"{times.samples:,}",
        )

    return [
        ("Milliseconds", "p50", "p95", "p99", "max", "samples"),
        row("To the acknowledgement", report.latency_ms),
        row("To the last seat", report.last_seat_ms),
        row("The generator's own lag", report.generator.lag_ms),
    ]


def _errors(report: Report) -> list[Row]:
    rows = [(c, f"{n:,}", report.error_examples[c]) for c, n in report.errors_by_code.items()]
    return [("Error", "Count", "The first"), *rows]


def _stages(report: Report) -> list[Row]:
    if report.capacity is None:
        return []
    rows = [
        (
            f"{stage.tables:,}",
            f"{stage.actions_per_s:,.0f}",
            f"{stage.p99_ms:,.1f}",
            "-" if stage.server_cpu_percent is None else f"{stage.server_cpu_percent:.0f}%",
            f"{stage.generator_cpu_percent:.0f}%",
            f"{stage.generator_lag_p99_ms:,.1f}",
            f"no: {stage.limited_by}" if stage.limited_by else "yes",
        )
        for stage in report.capacity.stages
    ]
    heading = ("Tables", "Actions/s", "p99, ms", "Server", "Generator", "Its lag, ms", "Held")
    return [heading, *rows]


def warnings(report: Report) -> Iterator[str]:
    if report.generator.bottleneck and not report.capacity:
        yield (
            "The generator was itself a bottleneck, so the server is faster than these latencies "
            "say. Give it more cores with --processes, or run it on another machine."
        )
    if report.server.filesystem in _IN_MEMORY:
        yield "The data was in memory, where a commit costs nothing. Put it on a disk with --data."


def is_figures(column: Row) -> bool:
    """Whether every cell below the heading is a number, to be aligned on the right."""
    return not any(char.isalpha() for cell in column[1:] for char in cell)
