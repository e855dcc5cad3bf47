"""The report as one self-contained HTML page."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby, pairwise
from math import log10

from loadtest.report import summary
from loadtest.report.figures import Report
from loadtest.report.plots import Line, Plot, draw


def render_page(report: Report) -> str:
    title = escape(summary.title(report))
    warnings = "".join(f'<p class="warning">{escape(w)}</p>' for w in summary.warnings(report))
    facts = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in summary.facts(report))
    kills = " Dashed lines are kills." if report.chaos and report.chaos.kills_at else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Teahouse load test: {title}</title>
<style>{files(__package__).joinpath("page.css").read_text(encoding="utf-8")}</style>
<h1>{title}</h1>
<p class="{"failed" if report.failures else "passed"}">{escape(summary.verdict(report))}</p>
{warnings}
<section><dl>{facts}</dl><div>{"".join(map(_table, summary.tables(report)))}</div></section>
<p class="note">Latency counts from when an answer was due to be sent. Shaded time is measured;
before and after it, players hurry.{kills}</p>
<section>{"".join(map(draw, _plots(report)))}</section>
</html>
"""


def _table(rows: list[summary.Row]) -> str:
    marks = [' class="figure"' * summary.is_figures(column) for column in zip(*rows, strict=True)]

    def line(row: summary.Row, tag: str) -> str:
        cells = (
            f"<{tag}{mark}>{escape(cell)}</{tag}>" for mark, cell in zip(marks, row, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    return f"<table>{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>"


def _plots(report: Report) -> Iterator[Plot]:
    def over_time(title: str, logarithmic: bool = False, **names: str) -> Plot:
        lines = [
            Line(name, [(moment.at, getattr(moment, field)) for moment in report.timeline])
            for field, name in names.items()
        ]
        kills = report.chaos.kills_at if report.chaos else ()
        return Plot(title, lines, "seconds", (), logarithmic, list(_windows(report)), kills)

    if report.capacity:
        stages = sorted(report.capacity.stages, key=lambda stage: stage.tables)
        lines = [
            Line("p99", [(stage.tables, stage.p99_ms) for stage in stages]),
            Line("limit", [(0, report.max_p99_ms), (stages[-1].tables, report.max_p99_ms)]),
        ]
        yield Plot("Latency by load, ms", lines, "tables", logarithmic=True)
    yield over_time(
        "Latency, ms", True, p99_ms="p99", p50_ms="p50", generator_lag_ms="generator lag"
    )
    if report.latency_ms.samples:
        yield _spectrum(report)
    yield over_time("Actions a second", actions_per_s="acknowledged")
    yield over_time("Tables", tables="running")
    yield over_time("CPU, % of a core", server_cpu="server", generator_cpu="busiest generator")
    yield over_time("Memory, MB", server_memory_mb="server")


def _spectrum(report: Report) -> Plot:
    def nines(percentile: float) -> float:
        return -log10(1 - percentile / 100)

    lines = [
        Line("acknowledgement", [(nines(p), ack) for p, ack, _ in report.spectrum]),
        Line("last seat", [(nines(p), last or None) for p, _, last in report.spectrum]),
    ]
    ticks = [(nines(p), f"{p:g}") for p in (0, 50, 90, 99, 99.9, 99.99)]
    return Plot("Latency by percentile, ms", lines, "percentile", ticks, logarithmic=True)


def _windows(report: Report) -> Iterator[tuple[float, float]]:
    for phase, group in groupby(pairwise(report.timeline), lambda pair: pair[1].phase):
        if phase == "measure":
            pairs = list(group)
            yield pairs[0][0].at, pairs[-1][1].at
