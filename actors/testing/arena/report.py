"""The standings, for a person to read."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from actors.testing.arena.rates import Rate
from actors.testing.arena.tournament import Standings
from protocol.text import printable

_ROWS_AT_EACH_END = 12


def describe(standings: Standings, *, every_row: bool = False) -> Iterator[RenderableType]:
    s = standings
    yield Text(
        f"{s.game}: {s.games} games of {s.seats} seats, seed {printable(s.seed)}, "
        f"{s.mean_moves:.0f} moves a game. Intervals are {s.confidence:.0%}."
    )
    bots = _table("Bot", "Won", "Win rate", "Interval", "Mean think", "Longest")
    for name, rate in s.bots.items():
        thinking = s.thinking[name]
        mean = thinking.seconds / (thinking.answers or 1)
        bots.add_row(*_cells(name, rate), _ms(mean), _ms(thinking.longest))
    yield bots
    endings = _table("Ending", "Games", "Share")
    for reason, count in s.reasons.items():
        endings.add_row(Text(printable(reason)), str(count), f"{count / s.games:.1%}")
    yield endings
    if s.seats > 1:
        yield _grouping("Seat", s.by_seat, {}, every_row=True)
    for group, rates in s.traits.items():
        by_bot = {bot: groups[group] for bot, groups in s.traits_by_bot.items()}
        yield _grouping(group.capitalize(), rates, by_bot if len(by_bot) > 1 else {}, every_row)


def _grouping(
    title: str, rates: Mapping[str, Rate], by_bot: Mapping[str, Mapping[str, Rate]], every_row: bool
) -> Table:
    table = _table(title, "Won", "Win rate", "Interval", *by_bot)
    hidden = range(0) if every_row else range(_ROWS_AT_EACH_END, len(rates) - _ROWS_AT_EACH_END)
    for row, (name, rate) in enumerate(rates.items()):
        if row not in hidden:
            each = (f"{own[name].rate:.1%}" if name in own else "" for own in by_bot.values())
            table.add_row(*_cells(name, rate), *each)
        elif row == hidden[0]:
            table.add_row(f"({len(hidden)} more: --all)", style="dim")
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(Text(printable(first)), overflow="fold")
    for header in others:
        table.add_column(Text(printable(header)), justify="right", overflow="fold")
    return table


def _cells(name: str, rate: Rate) -> tuple[Text, str, str, str]:
    interval = f"{rate.low:.1%} to {rate.high:.1%}"
    return Text(printable(name)), f"{rate.wins}/{rate.played}", f"{rate.rate:.1%}", interval


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
