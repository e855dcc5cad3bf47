"""Draws any game's view, knowing nothing of the game."""

from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.ui.text import plain, player_name
from protocol.ids import Json
from protocol.text import Label, Language
from protocol.view import View


def draw_any(view: View, language: Language) -> RenderableType:
    """A row for each key, under the seats with their numbers, by which a view names them."""
    public = {key: value for key, value in view.public.items() if key != "table"}
    rows = Table.grid(padding=(0, 2))
    rows.add_column(no_wrap=True, max_width=24)
    rows.add_column(overflow="fold")
    seats = (
        Text.assemble((f"{seat} ", "dim"), player_name(view, seat, language))
        for seat in range(view.public["table"]["seats"])
    )
    rows.add_row(Text(Label("seats", "座位").read(language), "dim"), Text("  ").join(seats))
    for part, style in ((public, ""), (view.private, "bold yellow")):
        for key, value in part.items():
            rows.add_row(plain(key.replace("_", " "), "dim"), _block(value, language, style))
    return rows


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


def _block(value: Any, language: Language, style: str) -> RenderableType:
    """A collection of records gets a line for each."""
    if isinstance(value, dict) and not _is_label(value) and any(map(_is_nested, value.values())):
        return Group(*(plain(f"{k}: {_line(v, language)}", style) for k, v in value.items()))
    if isinstance(value, list) and any(map(_is_nested, value)):
        return Group(*(plain(_line(each, language), style) for each in value))
    return plain(_line(value, language), style)


def _line(value: Any, language: Language) -> str:
    def inner(each: Any) -> str:
        return f"({_line(each, language)})" if _is_nested(each) else _line(each, language)

    if isinstance(value, bool):
        return (Label("yes", "是") if value else Label("no", "否")).read(language)
    if isinstance(value, dict) and _is_label(value):
        return str(value[language])
    if isinstance(value, dict):
        return ", ".join(f"{key}: {inner(each)}" for key, each in value.items()) or "–"
    if isinstance(value, list):
        return ", ".join(map(inner, value)) or "–"
    return str(value)


def _is_label(value: Json) -> bool:
    return value.keys() == {"en", "zh"}


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and not _is_label(value))
