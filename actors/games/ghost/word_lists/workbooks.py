"""The rows of an Excel workbook."""

import warnings
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from actors.games.ghost.word_lists.rows import Row, add_row
from protocol.errors import Invalid

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED = 8 << 20
MAX_SHEETS = 32
MAX_COLUMNS = 64

# A row's number is only a claim in the file, and every empty row before it would be visited.
_LAST_ROW = 100_000


def read_sheets(data: bytes) -> list[list[Row]]:
    """The rows of each visible sheet that has any. A formula gives its last saved value."""
    # It is slow to load, and most lists are text.
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise Invalid("Unpacked, the workbook is over 8 MiB.", "工作簿解压后超过 8 MiB。")
        # The library warns of styles and extensions that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > MAX_SHEETS:
                en, zh = f"There are over {MAX_SHEETS} sheets.", f"工作表超过 {MAX_SHEETS} 张。"
                raise Invalid(en, zh)
            return [rows for sheet in visible if (rows := _rows(sheet))]
    except Invalid:
        raise
    except Exception:
        # A damaged workbook can make the library raise almost anything.
        raise Invalid(
            "This workbook is damaged, locked or not .xlsx. Save it as .xlsx or CSV.",
            "此工作簿已损坏、已加密或不是 .xlsx 格式，请另存为 .xlsx 或 CSV。",
        ) from None


def _rows(sheet: Any) -> list[Row]:
    # Some programs record a sheet's size wrongly, and the rows beyond it would be lost.
    sheet.reset_dimensions()
    rows: list[Row] = []
    lines = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
    for line, values in enumerate(islice(lines, _LAST_ROW), start=1):
        if values.count(None) < len(values):
            add_row(rows, line, ("" if each is None else str(each) for each in values), sheet.title)
    if next(lines, None) is not None:
        raise Row(_LAST_ROW, (), sheet.title).fault("the sheet is too long.", "工作表过长。")
    return rows
