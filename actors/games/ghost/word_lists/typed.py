"""Lists as people type them: numbered, or with a dash or a space between the two words."""

import re

from attrs import evolve

from actors.games.ghost.word_lists.rows import Row
from protocol.games.ghost.words import is_chinese
from protocol.text import quoted

_MARKER = re.compile(r"(?:[(（]?\d{1,4}[.．、)）:：](?!\d)|[①-⑳•·]|[-*+] )\s*(?=\S)")
_NUMBER = re.compile(r"(\d{1,4}) (?=\S)")
_JOINER = re.compile(r" (?:[-–—]+|vs\.?) |\s*(?:[/／、]|—+)\s*", re.IGNORECASE)
# Chinese words have no spaces or hyphens of their own.
_CHINESE_JOINER = re.compile(r"\s*(?:[-–—－~～/／、]+|vs\.?)\s*|\s+", re.IGNORECASE)


def as_table(rows: list[Row]) -> list[Row]:
    """The same rows without list markers, and with each word in a cell of its own."""
    rows = _unnumbered(rows)
    split = [_split(row) for row in rows]
    if 2 * sum(map(bool, split)) <= len(rows):
        _refuse_two_a_line(rows)
        return rows
    return [each for row, parts in zip(rows, split, strict=True) for each in parts or [row]]


def _unnumbered(rows: list[Row]) -> list[Row]:
    # A number with no stop may begin a word, as in "7 Up", unless the rows count upwards.
    numbers = [int(found[1]) for row in rows if (found := _NUMBER.match(row.cells[0]))]
    counts_up = len(numbers) > max(1, len(rows) // 2) and numbers == [*range(1, len(numbers) + 1)]
    marker = _NUMBER if counts_up else _MARKER
    return [
        evolve(row, cells=(row.cells[0][found.end() :], *row.cells[1:]))
        if (found := marker.match(row.cells[0]))
        else row
        for row in rows
    ]


def _split(row: Row) -> list[Row]:
    """A row for each cell, if every cell holds words that are joined. Otherwise none."""
    parts = [_words(cell) for cell in row.filled]
    if any(len(words) < 2 for words in parts):
        return []
    return [evolve(row, cells=tuple(words)) for words in parts]


def _words(cell: str) -> list[str]:
    words = _CHINESE_JOINER.split(cell)
    return words if all(map(is_chinese, words)) else _JOINER.split(cell)


def _refuse_two_a_line(rows: list[Row]) -> None:
    """In "gin-rum, oak-elm" each cell may be a pair, or a word such as "ping-pong"."""
    cells = [cell for row in rows for cell in row.filled]
    if len(rows) > 1 and len(cells) > len(rows) and all(cell.count("-") == 1 for cell in cells):
        raise rows[0].fault(
            f"{quoted(cells[0])} may be a word or a pair. Put one pair on each row, with a comma "
            "between its words. If they are words, make the first row 'word 1, word 2'.",
            f"无法判断 {quoted(cells[0])} 是一个词还是一对词。请每行写一对，用逗号分隔；"
            "若确是一个词，请把第一行写成“词一,词二”。",
        )
