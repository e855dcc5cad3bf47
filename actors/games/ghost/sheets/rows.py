"""Text to rows of cells, whatever separates them."""

import csv
import io
import re

from attrs import frozen

from actors.games.ghost.pairs import tidy
from protocol.errors import Invalid

SEPARATORS = "\t,;，；|"
MAX_ROWS = 6000

_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_SAMPLE_LINES = 200


@frozen
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def fault(self, en: str, zh: str) -> Invalid:
        return Invalid(f"Line {self.line}: {en}", f"第 {self.line} 行：{zh}")


def read_rows(text: str) -> list[Row]:
    """Every row that has something in it, other than comments."""
    text = text.rstrip("\x1a")
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared and declared[1] in SEPARATORS else _separator(text)
    if separator in ",，":
        # People who type Chinese mix the two commas, but in a quoted cell or a clue it is text.
        text = re.sub(r'(?m)^([^,，"\r\n]*)，(?=[^,"\r\n]*\r?$)', rf"\1{separator}", text)
    # The csv module, when strict, takes a space after a closing quote for a fault.
    text = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells):
                row = Row(line, tuple(map(tidy, cells)))
                if row.filled and not row.filled[0].startswith(("# ", "```")):
                    rows.append(row)
                if len(rows) > MAX_ROWS:
                    raise row.fault(
                        f"there are more than {MAX_ROWS} rows.", f"超过 {MAX_ROWS} 行。"
                    )
            line = reader.line_num + 1
    except csv.Error:
        raise Row(line, ()).fault(
            "a cell is too long, or its quotation marks do not pair up.",
            "单元格过长，或引号没有成对。",
        ) from None
    return rows


def _separator(text: str) -> str:
    """The one that splits the most lines. Of two such, the one that comes first on them."""
    lines = [line for line in _QUOTED.sub("x", text).splitlines() if line.strip()][:_SAMPLE_LINES]
    firsts = [found[0] for line in lines if (found := _SEPARATOR.search(line.strip()))]
    return max(
        SEPARATORS,
        key=lambda mark: (sum(mark in line.strip() for line in lines), firsts.count(mark)),
    )
