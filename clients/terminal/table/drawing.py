"""Draws any game's view, knowing nothing of the game."""

from math import ceil

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.table.fields import Fields
from clients.terminal.ui.text import plain, player_name, seat_name
from protocol.ids import Json, Seat
from protocol.text import Label, Language
from protocol.view import View


def draw_any(view: View, language: Language, layouts: Json | None = None) -> RenderableType:
    """A row for each field, under the seats with their numbers."""
    public = {key: value for key, value in view.public.items() if key != "table"}
    rows, fields = Table.grid(padding=(0, 2)), Fields(view, language)
    rows.add_column(no_wrap=True, max_width=24)
    rows.add_column(overflow="fold")
    # People count from 1, as the browser does. But a view with no types shows seats from 0.
    first = 1 if layouts else 0
    seats = (
        Text.assemble((f"{seat + first} ", "dim"), player_name(view, seat, language))
        for seat in range(view.public["table"]["seats"])
    )
    rows.add_row(Text(Label("seats", "座位").read(language), "dim"), Text("  ").join(seats))
    if (clocks := view.public["table"].get("clocks")) and not view.ended:
        banks = (_bank(view, int(seat), clock) for seat, clock in clocks.items())
        rows.add_row(
            Text(Label("clocks", "剩余时间").read(language), "dim"), Text("  ").join(banks)
        )
    for part, values, style in (("public", public, ""), ("private", view.private, "bold yellow")):
        for title, value, layout in fields.titled(values, (layouts or {}).get(part, {})):
            rows.add_row(plain(title.replace("_", " "), "dim"), fields.block(value, layout, style))
    return rows


def _bank(view: View, seat: Seat, clock: Json) -> Text:
    """As it stood when the turn began. The countdown by the prompt shows the one that runs."""
    minutes, seconds = divmod(ceil(clock["ms"] / 1000), 60)
    left = (f" {minutes}:{seconds:02}", "bold" if "since" in clock else "dim")
    return Text.assemble(seat_name(view, seat), left)


def draw_waiting(view: View, language: Language) -> RenderableType:
    table = view.public["table"]
    free = Text(Label("(free)", "（空位）").read(language), "dim")
    seats = (
        player_name(view, seat, language) if str(seat) in table["players"] else free
        for seat in range(table["seats"])
    )
    lines = [plain(f"· {label[language]}", "dim") for label in table.get("settings", ())]
    if awaited := table.get("awaited"):
        en, zh = f"Awaited from the last game: {', '.join(awaited)}", "、".join(awaited)
        lines.append(plain(Label(en, f"正在等上一局的 {zh}").read(language), "yellow"))
    return Group(Text("  ").join(seats), *lines)
