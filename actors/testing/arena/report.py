"""The standings, for a person to read: as plain rows, and on a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from actors.testing.arena.rates import Rate
from actors.testing.arena.tournament import Standings
from protocol.model_seat import Usage
from protocol.text import Label, Language, printable

_ROWS_AT_EACH_END = 12
_BOT = Label("Bot", "机器人")
_RATE = (Label("Won", "胜场"), Label("Win rate", "胜率"), Label("Interval", "区间"))


@frozen
class Sheet:
    """A table of texts. One that is `sorted_by_rate` may be shown without its middle."""

    headers: Sequence[Label]
    rows: Sequence[Sequence[str]]
    sorted_by_rate: bool = False


def headline(s: Standings) -> Label:
    seed, games = printable(s.seed), s.games if s.games == s.planned else f"{s.games}/{s.planned}"
    played = "1 game" if games == 1 else f"{games} games"
    seats = "1 seat" if s.seats == 1 else f"{s.seats} seats"
    return Label(
        f"{s.game}: {played} of {seats}, seed {seed}, "
        f"{s.mean_moves:.0f} moves a game. Intervals are {s.confidence:.0%}.",
        f"{s.game}：{games} 局，每局 {s.seats} 人，种子 {seed}，"
        f"平均每局 {s.mean_moves:.0f} 步。区间的置信度为 {s.confidence:.0%}。",
    )


def sheets(s: Standings, language: Language) -> Iterator[Sheet]:
    to = Label(" to ", " 至 ").read(language)

    def cells(name: str, rate: Rate) -> list[str]:
        interval = f"{rate.low:.1%}{to}{rate.high:.1%}"
        return [name, f"{rate.wins}/{rate.played}", f"{rate.rate:.1%}", interval]

    if len(s.bots) > 1:
        yield Sheet(
            (_BOT, Label("Rating", "等级分"), _RATE[2]),
            [[n, f"{r.rating:.0f}", f"{r.low:.0f}{to}{r.high:.0f}"] for n, r in s.ratings.items()],
        )
    times = {n: (t.seconds / (t.answers or 1), t.longest) for n, t in s.thinking.items()}
    yield Sheet(
        (_BOT, *_RATE, Label("Mean think", "平均用时"), Label("Longest", "最长用时")),
        [[*cells(name, rate), *map(_ms, times[name])] for name, rate in s.bots.items()],
    )
    if len(s.bots) > 1:
        yield _head_to_head(s, to)
    if used := {name: each for name, each in s.usage.items() if each != Usage()}:
        yield _usage(used)
    yield Sheet(
        (Label("Ending", "结局"), Label("Games", "局数"), Label("Share", "占比")),
        [[reason, str(count), f"{count / s.games:.1%}"] for reason, count in s.reasons.items()],
    )
    if s.seats > 1:
        yield Sheet((Label("Seat", "座位"), *_RATE), [cells(*each) for each in s.by_seat.items()])
    for group, rates in s.traits.items():
        by_bot = {bot: own[group] for bot, own in s.traits_by_bot.items() if len(s.bots) > 1}
        rows = [
            cells(name, rate)
            + [f"{o[name].rate:.1%}" if name in o else "" for o in by_bot.values()]
            for name, rate in rates.items()
        ]
        yield Sheet((Label(group.capitalize()), *_RATE, *map(Label, by_bot)), rows, True)


def describe(
    standings: Standings, language: Language = "en", *, every_row: bool = False
) -> Iterator[RenderableType]:
    yield Text(headline(standings).read(language))
    for sheet in sheets(standings, language):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column, header in enumerate(sheet.headers):
            title = Text(printable(header.read(language)))
            table.add_column(title, justify="right" if column else "left", overflow="fold")
        cut = sheet.sorted_by_rate and not every_row
        hidden = range(_ROWS_AT_EACH_END, len(sheet.rows) - _ROWS_AT_EACH_END if cut else 0)
        for place, row in enumerate(sheet.rows):
            if place not in hidden:
                table.add_row(*(Text(printable(cell)) for cell in row))
            elif place == hidden[0]:
                more = Label(f"({len(hidden)} more: --all)", f"（另有 {len(hidden)} 行：--all）")
                table.add_row(more.read(language), style="dim")
        yield table


def _head_to_head(s: Standings, to: str) -> Sheet:
    def cell(rate: Rate | None) -> str:
        return f"{rate.rate:.0%} ({rate.low:.0%}{to}{rate.high:.0%})" if rate else ""

    rows = [[a, *(cell(s.head_to_head[a].get(b)) for b in s.ratings)] for a in s.ratings]
    return Sheet((Label("Beats", "对阵胜率"), *map(Label, s.ratings)), rows)


def _usage(used: Mapping[str, Usage]) -> Sheet:
    def row(name: str, u: Usage) -> list[str]:
        counts = u.requests, u.prompt_tokens, u.completion_tokens, u.skipped, u.defaults
        faults = ", ".join(f"{count} {fault}" for fault, count in sorted(u.faults.items()))
        return [name, *(f"{count:,}" for count in counts), faults or "0"]

    headers = (
        *(_BOT, Label("Requests", "请求"), Label("Tokens in", "输入词元")),
        *(Label("Tokens out", "输出词元"), Label("Skipped", "跳过")),
        *(Label("Defaults", "取默认"), Label("Faults", "故障")),
    )
    return Sheet(headers, [row(*each) for each in used.items()])


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
