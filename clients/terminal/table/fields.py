"""A view's fields as text, titled and ordered as the game's layout says."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.ui.text import plain, seat_colour
from protocol.ids import Json
from protocol.pieces import Grid
from protocol.text import Label, Language
from protocol.view import View

_OF_SEATS = ("seat", "turn", "out", "badge")


@frozen
class Fields:
    """Draws the values in one viewer's views."""

    view: View
    language: Language

    def titled(self, value: Json, layout: Json) -> Iterator[tuple[str, Any, Json]]:
        """Each field that is for people: its title, its value and its layout."""
        declared = layout.get("fields", {})
        for key in {**declared, **value}:
            own = declared.get(key, layout.get("each", {}))
            if key in value and own.get("draw") not in ("hidden", "talk"):
                is_seat = layout.get("draw") == "by_seat" and key.isdecimal()
                yield (
                    self.view.name(int(key)) if is_seat else own.get("title", key),
                    value[key],
                    own,
                )

    def block(self, value: Any, layout: Json, style: str) -> RenderableType:
        """A collection of records gets a line for each."""
        if layout.get("draw") == "grid":
            return self._grid(value)
        lines = [self._line(value, layout)]
        if isinstance(value, list) and any(_is_nested(it, layout.get("each", {})) for it in value):
            lines = [self._line(each, layout.get("each", {})) for each in value]
        elif _is_nested(value, layout) and isinstance(value, dict):
            fields = list(self.titled(value, layout))
            if any(_is_nested(each, own) for _, each, own in fields):
                lines = [f"{title}: {self._line(each, own)}" for title, each, own in fields]
        return Group(*(plain(line, style) for line in lines))

    def _line(self, value: Any, layout: Json) -> str:
        def inner(each: Any, own: Json) -> str:
            return f"({self._line(each, own)})" if _is_nested(each, own) else self._line(each, own)

        draw = layout.get("draw")
        if isinstance(value, bool):
            return (Label("yes", "是") if value else Label("no", "否")).read(self.language)
        if isinstance(value, int) and draw in _OF_SEATS:
            return self.view.name(value)
        if isinstance(value, list):
            own = {"draw": draw} if draw in _OF_SEATS else layout.get("each", {})
            between = " " if own.get("draw") == "card" else ", "
            return between.join(inner(each, own) for each in value) or "–"
        if not isinstance(value, dict):
            return str(value)
        if draw == "card":
            return self._line(value.get("label"), {})
        if _is_label(value):
            return str(value[self.language])
        fields = self.titled(value, layout)
        return ", ".join(f"{title}: {inner(each, own)}" for title, each, own in fields) or "–"

    def _grid(self, value: Json) -> RenderableType:
        def cell(name: str) -> Text:
            if piece := value.get("pieces", {}).get(name):
                colour = seat_colour(piece["seat"]) if "seat" in piece else ""
                return plain(self._line(piece["label"], {}), f"bold {colour}")
            return Text("·", "dim")

        columns, rows = range(value["columns"]), Table.grid(padding=(0, 1))
        rows.add_row("", *(Text(Grid.cell(x, 0)[0], "dim") for x in columns))
        for y in range(value["rows"]):
            rows.add_row(Text(f"{y + 1:2}", "dim"), *(cell(Grid.cell(x, y)) for x in columns))
        return rows


def _is_label(value: Json) -> bool:
    return value.keys() == {"en", "zh"}


def _is_nested(value: Any, layout: Json) -> bool:
    is_record = isinstance(value, dict) and not _is_label(value) and layout.get("draw") != "card"
    return is_record or isinstance(value, list)
