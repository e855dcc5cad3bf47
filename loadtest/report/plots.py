"""Line plots as inline SVG, so that a report needs no script and no network."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from math import ceil, floor, log10

from attrs import frozen

_WIDTH, _HEIGHT = 520, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 500, 10, 182


@frozen
class Line:
    """A point with no value breaks the line."""

    name: str
    points: Sequence[tuple[float, float | None]]


@frozen
class Plot:
    title: str
    lines: Sequence[Line]
    x_name: str
    x_ticks: Sequence[tuple[float, str]] = ()
    logarithmic: bool = False
    bands: Sequence[tuple[float, float]] = ()
    marks: Sequence[float] = ()


def draw(plot: Plot) -> str:
    """A figure, or nothing if the plot has no values."""
    lines = [line for line in plot.lines if any(y is not None for _, y in line.points)]
    if not lines:
        return ""
    keys = "".join(
        f'<span class="key line{index}">{escape(line.name)}</span>'
        for index, line in enumerate(lines)
    )
    return (
        f"<figure><figcaption><b>{escape(plot.title)}</b>{keys}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(plot.title)}">'
        f"{''.join(_shapes(plot, lines))}</svg></figure>"
    )


def _shapes(plot: Plot, lines: list[Line]) -> Iterator[str]:
    values = [y for line in lines for _, y in line.points if y is not None]
    x_end = max(x for line in lines for x, _ in line.points) or 1
    x_ticks = plot.x_ticks or [(x, f"{x:,g}") for x in _even_ticks(x_end) if x <= x_end]
    y_ticks = _decades(values) if plot.logarithmic else _even_ticks(max(values))

    def across(x: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * x / x_end, 1)

    def up(y: float) -> float:
        low, high = y_ticks[0], y_ticks[-1]
        share = log10(max(y, low) / low) / log10(high / low) if plot.logarithmic else y / high
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    for start, end in plot.bands:
        left, right = across(start), across(end)
        yield f'<path class="band" d="M{left} {_TOP}H{right}V{_BOTTOM}H{left}z"/>'
    for y in y_ticks:
        yield f'<path class="grid" d="M{_LEFT} {up(y)}H{_RIGHT}"/>'
        yield f'<text x="{_LEFT - 6}" y="{up(y) + 4}" text-anchor="end">{y:,g}</text>'
    for x, label in x_ticks:
        yield f'<text x="{across(x)}" y="{_BOTTOM + 16}" text-anchor="middle">{label}</text>'
    yield f'<text x="{_RIGHT}" y="{_HEIGHT - 4}" text-anchor="end">{escape(plot.x_name)}</text>'
    for x in plot.marks:
        yield f'<path class="mark" d="M{across(x)} {_TOP}V{_BOTTOM}"/>'
    for index, line in enumerate(lines):
        path = ""
        for _, stretch in groupby(line.points, lambda point: point[1] is None):
            if points := [f"{across(x)} {up(y)}" for x, y in stretch if y is not None]:
                path += f"M{'L'.join(points)}h0"
        yield f'<path class="line line{index}" d="{path}"/>'


def _even_ticks(most: float) -> list[float]:
    """Round figures from zero to at least `most`."""
    most = most or 1
    unit = 10.0 ** floor(log10(most / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 5 >= most)
    return [step * index for index in range(ceil(most / step) + 1)]


def _decades(values: list[float]) -> list[float]:
    low = floor(log10(max(min(values), 0.1)))
    high = max(ceil(log10(max(*values, 0.1))), low + 1)
    return [10.0**power for power in range(low, high + 1)]
