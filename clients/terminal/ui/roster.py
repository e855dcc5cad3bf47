"""Players in aligned rows, which lose nothing in a narrow window but the end of a long name."""

from collections.abc import Sequence

from attrs import frozen
from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.text import Text

_SHORTEST_NAME = 8
_INDENT = 4


@frozen
class Row:
    """The first cell is the name. `details` follow the cells, or go beneath them if too long."""

    cells: Sequence[Text]
    details: Text
    style: str = ""


@frozen
class Roster:
    rows: Sequence[Row]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = zip(*(row.cells for row in self.rows), strict=True)
        names, *others = (max(cell.cell_len for cell in column) for column in columns)
        room = options.max_width - sum(others) - len(others)
        widths = [min(names, max(room, _SHORTEST_NAME)), *others]
        for row in self.rows:
            cells = [cell.copy() for cell in row.cells]
            for cell, width in zip(cells, widths, strict=True):
                cell.truncate(width, overflow="ellipsis", pad=True)
            line = Text(" ", row.style).join(cells)
            if line.cell_len + row.details.cell_len < options.max_width:
                yield line + " " + row.details
                continue
            yield line
            if row.details:
                yield Padding(row.details, (0, 0, 0, _INDENT), style=row.style)
