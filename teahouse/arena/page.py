"""The standings as one HTML page, which needs no script and no network."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from math import ceil, floor
from pathlib import Path

from actors.testing.arena.rates import Rate
from actors.testing.arena.report import Sheet, headline, sheets
from actors.testing.arena.results import Result
from actors.testing.arena.tournament import Standings
from loadtest.report.plots import Line, Plot, draw
from protocol.text import Label, Language, printable

_WIDTH, _LEFT, _RIGHT, _ROW = 520, 20, 500, 38
_MOST_BARS = 16
_MOST_POINTS = 200
_MOST_GAMES = 1000

_TITLE = Label("Teahouse arena", "茶馆竞技场")
_NOTE = Label(
    "Ratings are on Elo's scale, with a mean of 1500, and allow for the side that each seat was "
    "dealt. “Beats” is how often the row's bot was the winner, when just one of the two won.",
    "等级分采用 Elo 的刻度，平均为 1500，并已扣除各座位所分到阵营的优势。"
    "“对阵胜率”是指两者中只有一方获胜时，该行的机器人获胜的比例。",
)


def render_page(
    s: Standings, results: Mapping[int, Result], record: Path | None, language: Language
) -> str:
    title = _text(f"{_TITLE.read(language)} · {s.game}")
    style = "".join(
        files(package).joinpath("page.css").read_text(encoding="utf-8")
        for package in ("loadtest.report", __package__)
    )
    tables = "".join(_table(sheet, language) for sheet in sheets(s, language))
    return f"""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
<p>{_text(headline(s).read(language))}</p>
<section>{"".join(_plots(s, list(results.values()), language))}</section>
{f'<p class="note">{_NOTE.read(language)}</p>' if len(s.bots) > 1 else ""}
{tables}
{_games(results, record, language)}
</html>
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _table(sheet: Sheet, language: Language) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"

    head = line([header.read(language) for header in sheet.headers], "th")
    body = "".join(line(row, "td") for row in sheet.rows)
    return f'<div class="sheet"><table>{head}{body}</table></div>'


def _games(results: Mapping[int, Result], record: Path | None, language: Language) -> str:
    headers = [("Game", "局"), ("Winners", "胜者"), ("Ending", "结局"), ("Moves", "步数")]
    rows = [
        [str(n), ", ".join(sorted({s.bot for s in r.seats if s.won})), r.reason, str(r.moves)]
        for n, r in list(results.items())[:_MOST_GAMES]
    ]
    summary = Label(f"{len(rows)} games, one by one", f"{len(rows)} 局的逐局结果").read(language)
    watch = ""
    if record:
        command = _text(f"teahouse watch {shlex.quote(str(record))} {rows[0][0]}")
        advice = Label("To watch one: ", "观看其中一局：").read(language)
        watch = f"<p>{advice}<code>{command}</code></p>"
    table = _table(Sheet([Label(*each) for each in headers], rows), language)
    return f"{watch}<details><summary>{summary}</summary>{table}</details>"


def _plots(s: Standings, results: Sequence[Result], language: Language) -> Iterator[str]:
    def rates(title: Label, of: Mapping[str, Rate]) -> str:
        spans = {name: (r.low * 100, r.rate * 100, r.high * 100) for name, r in of.items()}
        return _intervals(title.read(language), spans, range(0, 101, 20))

    if len(s.bots) > 1:
        spans = {name: (r.low, r.rating, r.high) for name, r in s.ratings.items()}
        low, high = min(r.low for r in s.ratings.values()), max(r.high for r in s.ratings.values())
        step = next((each for each in (10, 20, 50, 100, 200) if each * 6 >= high - low), 500)
        ticks = range(
            floor(low / step) * step, (ceil(high / step) + (low == high)) * step + 1, step
        )
        yield _intervals(Label("Rating", "等级分").read(language), spans, ticks)
    lines = [Line(printable(name), list(_running_rate(name, results))) for name in s.bots]
    title = Label("Win rate so far, %", "累计胜率（%）").read(language)
    yield draw(Plot(title, lines, Label("games", "局").read(language)))
    if s.seats > 1:
        yield rates(Label("Win rate by seat, %", "各座位的胜率（%）"), s.by_seat)
    for group, of in s.traits.items():
        if len(of) <= _MOST_BARS:
            yield rates(Label(f"Win rate by {group}, %", f"按 {group} 分的胜率（%）"), of)


def _running_rate(bot: str, results: Sequence[Result]) -> Iterator[tuple[float, float]]:
    wins, seats, stride = 0, 0, ceil(len(results) / _MOST_POINTS)
    for count, result in enumerate(results, 1):
        own = [seat.won for seat in result.seats if seat.bot == bot]
        wins, seats = wins + sum(own), seats + len(own)
        if seats and (len(results) - count) % stride == 0:
            yield count, 100 * wins / seats


def _intervals(title: str, spans: Mapping[str, tuple[float, float, float]], ticks: range) -> str:
    """A row for each name: a dot at its estimate, on a bar from its low end to its high end."""

    def across(value: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    bottom, shapes = len(spans) * _ROW + 6, []
    for tick in ticks:
        shapes.append(f'<path class="grid" d="M{across(tick)} 0V{bottom}"/>')
        shapes.append(f'<text x="{across(tick)}" y="{bottom + 14}" class="tick">{tick}</text>')
    for row, (name, (low, middle, high)) in enumerate(spans.items()):
        y = row * _ROW + 28
        shapes.append(f'<text x="{_LEFT + 4}" y="{y - 10}" class="name">{_text(name)}</text>')
        shapes.append(f'<path class="span" d="M{across(low)} {y}H{across(high)}"/>')
        shapes.append(f'<circle cx="{across(middle)}" cy="{y}" r="5"/>')
    return (
        f"<figure><figcaption><b>{_text(title)}</b></figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {bottom + 20}" role="img" aria-label="{_text(title)}">'
        f"{''.join(shapes)}</svg></figure>"
    )
