"""Rows to pairs. Where a row could mean two things, it is refused with its line."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from attrs import frozen

from actors.games.ghost.pairs import MAX_PAIRS, check_pair
from actors.games.ghost.word_lists.columns import Columns, by_name, by_position, may_be_header
from actors.games.ghost.word_lists.rows import SEPARATORS, Row, read_rows
from actors.games.ghost.word_lists.typed import as_table
from actors.games.ghost.word_lists.workbooks import SIGNATURES, read_sheets
from protocol.encoding import decode_text
from protocol.errors import Invalid
from protocol.games.ghost.words import MAX_LINE, Pair, is_chinese
from protocol.text import fold, printable, quoted

MAX_BYTES = 1 << 20
MAX_CLUES = 30

_TITLE_ROWS = 10
_TITLE = re.compile(r"[词詞]|卧底|捉鬼|^#|\b(words|pairs|list|\d{4})\b|( \S+){3}")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


@frozen
class WordList:
    pairs: tuple[Pair, ...]
    titles: tuple[Row, ...]
    """The rows above the table, which were skipped."""


def read_pairs(data: bytes) -> tuple[Pair, ...]:
    """The pairs in a file, each once. Raises `Invalid`."""
    return read_word_list(data).pairs


def read_word_list(data: bytes, warn: Callable[[Invalid], None] | None = None) -> WordList:
    """With `warn`, a title that could as well be half of a pair is skipped, and not refused."""
    if len(data) > MAX_BYTES:
        raise Invalid("The file is larger than 1 MiB.", "文件超过 1 MiB。")
    sheets = read_sheets(data) if data.startswith(SIGNATURES) else [read_rows(decode_text(data))]
    pairs: dict[frozenset[str], Pair] = {}
    titles: list[Row] = []
    for sheet in map(as_table, sheets):
        if len(sheets) > 1 and all(len(row.filled) == 1 or _is_caption(row) for row in sheet):
            # A sheet of notes, beside the lists.
            titles.append(sheet[0])
            continue
        above, columns, rows = _find_table(sheet, warn)
        titles += above
        for row in rows:
            pair = _read_pair(row, columns)
            pairs.setdefault(frozenset(map(fold, pair.words)), pair)
            if len(pairs) > MAX_PAIRS:
                en, zh = f"there are more than {MAX_PAIRS} pairs.", f"词对超过 {MAX_PAIRS} 对。"
                raise row.fault(en, zh)
    if not pairs:
        raise Invalid(
            "There are no word pairs. Put two words on each row.", "没有找到词对。请每行写两个词。"
        )
    return WordList(tuple(pairs.values()), tuple(titles))


def _find_table(
    rows: list[Row], warn: Callable[[Invalid], None] | None
) -> tuple[list[Row], Columns, list[Row]]:
    """The titles, the columns, and the rows that hold pairs."""
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        above = rows[:at]
        # Below a pair, "one, two" or "civilian, spy" is another pair.
        if all(len(title.filled) == 1 or _is_caption(title) for title in above) and (
            columns := by_name(row)
        ):
            return above, columns, _under_header(row, rows[at + 1 :])
    first = 0
    for row, below in pairwise(rows):
        if not _is_title(row, below):
            if not (warn and _is_alone(row) and _is_phrase(row.filled[0])):
                break
            alone = quoted(row.filled[0])
            warn(row.fault(f"{alone} is skipped as a title.", f"{alone} 被当作标题跳过。"))
        first += 1
    return rows[:first], _without_header(rows[first:]), rows[first:]


def _is_caption(row: Row) -> bool:
    """Whether a row is a note such as "Exported, 2024-05-01" or "Made by:, Ann"."""
    return any(re.search(r"[:：]|\d[-/.年]\d+[-/.月]\d", cell) for cell in row.filled[:2])


def _is_alone(row: Row) -> bool:
    return len(row.filled) == 1 and not re.search(f"[{SEPARATORS}]", row.filled[0])


def _is_title(row: Row, below: Row) -> bool:
    """With no header, a lone word may be half of a pair, so it takes more to be a title."""
    if _is_caption(row) or not _is_alone(row):
        return _is_caption(row)
    return below.line > row.line + 1 or bool(_TITLE.search(fold(row.filled[0])))


def _is_phrase(cell: str) -> bool:
    return "|" in cell or (len(cell) > 4 if is_chinese(cell) else " " in cell)


def _under_header(header: Row, rows: list[Row]) -> list[Row]:
    for row in rows:
        if extra := next(filter(None, row.cells[len(header.cells) :]), None):
            raise row.fault(
                f"{quoted(extra)} is in a column that has no header.",
                f"{quoted(extra)} 所在的列没有表头。",
            )
    # Files that were joined end to end repeat their header.
    return [row for row in rows if row.filled != header.filled]


def _without_header(rows: list[Row]) -> Columns:
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > 2 and all(row.cell(used[0]).rstrip(".").isdecimal() for row in rows):
        used = used[1:]
    columns = by_position(used if len(used) > 1 else [*(used or [0]), max(used, default=0) + 1])
    for row in rows:
        if may_be_header(row) and (row is rows[0] or by_name(row)):
            raise row.fault(
                "this may be a header or a pair. Make the first row 'word 1, word 2'.",
                "无法判断这是表头还是词对。请把第一行写成“词一,词二”。",
            )
        extra = [cell for cell in row.cells[columns.words[1] + 1 :] if cell]
        if extra and (not any(map(_is_phrase, extra)) or len(extra) > 4):
            raise row.fault(
                f"{quoted(extra[0])} may be a third word or a clue. Keep two words on a row, "
                "or add a header such as 'word 1, word 2, clues'.",
                f"无法判断 {quoted(extra[0])} 是第三个词还是线索。"
                "请每行只写两个词，或加上表头，如“词一,词二,线索”。",
            )
    if len(used) == 3 and _may_begin_with_topics([[row.cell(at) for at in used] for row in rows]):
        topic = quoted(rows[0].cell(used[0]))
        raise rows[0].fault(
            f"{topic} may be a topic or a word. Add a header: 'topic, word 1, word 2', "
            "or 'word 1, word 2, clues'.",
            f"无法判断 {topic} 是类别还是词。请加上表头：“类别,词一,词二”或“词一,词二,线索”。",
        )
    return columns


def _may_begin_with_topics(rows: list[list[str]]) -> bool:
    """Whether the last column could be words, and the first is unlike the second."""
    if not all(
        last and last.count(" ") < 2 and not re.search("[|;｜；]", last) for *_, last in rows
    ):
        return False
    repeats = len({first for first, *_ in rows}) < len(rows)
    return repeats or all(
        (_is_phrase(first) and not _is_phrase(second)) or (first[:1].isupper() and second.islower())
        for first, second, _ in rows
    )


def _read_pair(row: Row, columns: Columns) -> Pair:
    first, second = map(row.cell, columns.words)
    if not (first and second):
        alone = quoted(first or second or row.filled[0])
        raise row.fault(
            f"{alone} has no partner. A row needs two words, separated as on the other rows.",
            f"{alone} 缺少配对的词。每行需要两个词，分隔符须与其他行一致。",
        )
    for word, partner in ((first, second), (second, first)):
        if re.search("[;；|]", word) or _SPREADSHEET_ERROR.fullmatch(word):
            raise row.fault(f"{quoted(word)} is not one word.", f"{quoted(word)} 不是一个词。")
        if word.isdecimal() and not partner.isdecimal():
            raise row.fault(
                f"{quoted(word)} is a number, not a word.", f"{quoted(word)} 是数字，不是词。"
            )
    try:
        check_pair(first, second)
    except Invalid as fault:
        raise row.fault(fault.cause.en, fault.cause.zh) from None
    own, other, shared = (_read_clues(row, at) for at in (*columns.clues, columns.shared))
    topic = "" if columns.topic is None else fold(row.cell(columns.topic))
    return Pair((first, second), (own, other), shared, topic)


def _read_clues(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    cells = (re.split("[|｜;；]", row.cell(column)) for column in columns)
    clues = tuple(clue.strip() for cell in cells for clue in cell if clue.strip())
    if len(clues) > MAX_CLUES or any(len(clue) > MAX_LINE for clue in clues):
        raise row.fault(
            f"a cell takes up to {MAX_CLUES} clues of {MAX_LINE} characters, separated by '|'.",
            f"每格最多 {MAX_CLUES} 条线索，每条最多 {MAX_LINE} 个字，用“|”分隔。",
        )
    for clue in clues:
        if printable(clue) != clue:
            raise row.fault(
                f"{quoted(clue)} has a control character.", f"{quoted(clue)} 含有控制字符。"
            )
    return clues
