"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Iterable

from attrs import frozen

from actors.games.ghost.pairs import tidy
from protocol.errors import Invalid
from protocol.text import quoted

SEPARATORS = "\t,;，；|"
MAX_ROWS = 6000

_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_FIRST_CELL = re.compile(f'^("[^"]*"|[^{SEPARATORS}])*')
_SAMPLE_LINES = 200


@frozen
class Row:
    line: int
    cells: tuple[str, ...]
    sheet: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def fault(self, en: str, zh: str) -> Invalid:
        if self.sheet:
            sheet = quoted(self.sheet)
            return Invalid(
                f"Sheet {sheet}, row {self.line}: {en}", f"工作表 {sheet} 第 {self.line} 行：{zh}"
            )
        return Invalid(f"Line {self.line}: {en}", f"第 {self.line} 行：{zh}")


def add_row(rows: list[Row], line: int, cells: Iterable[str], sheet: str = "") -> None:
    """Add a row, unless it is empty or a comment."""
    row = Row(line, tuple(map(tidy, cells)), sheet)
    if row.filled and not row.filled[0].startswith(("# ", "```")):
        rows.append(row)
    if len(rows) > MAX_ROWS:
        raise row.fault(f"there are more than {MAX_ROWS} rows.", f"超过 {MAX_ROWS} 行。")


def read_rows(text: str) -> list[Row]:
    """Every row that has something in it, other than comments."""
    text = text.rstrip("\x1a")
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    rows, line = list[Row](), 1
    try:
        separator = declared[1] if declared and declared[1] in SEPARATORS else _separator(text)
        # A strict reader reports an unclosed quote, but also a harmless space after a closed one.
        lines = io.StringIO(re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text), newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            if separator == "," and len(cells) == 1 and cells[0].count("，") == 1:
                # People who type Chinese mix the two commas.
                cells = cells[0].split("，")
            if any(cells):
                add_row(rows, line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Row(line, ()).fault(
            "a cell is too long, or its quotation marks do not pair up.",
            "单元格过长，或引号没有成对。",
        ) from None
    return rows


def _separator(text: str) -> str:
    """The one with which `csv` splits the most rows, and of two such the one that splits earliest.

    `csv.Sniffer` knows no Chinese comma, and gives up on a title row or on rows of unequal length.
    """
    lines = map(str.strip, text.splitlines())
    sample = [line for line in lines if line and not line.startswith("# ")][:_SAMPLE_LINES]
    after_first_cell = [_FIRST_CELL.sub("", line)[:1] for line in sample]

    def fit(separator: str) -> tuple[int, int]:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        return sum(len(row) > 1 for row in rows), after_first_cell.count(separator)

    return max(SEPARATORS, key=fit)
