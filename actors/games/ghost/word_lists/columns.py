"""Which column is which, by a header's names or by position."""

import re
from collections.abc import Sequence

from attrs import frozen

from actors.games.ghost.word_lists.rows import Row
from protocol.text import fold, quoted

_FIRST = "1|a|one|first|main|civilians?|humans?|一|甲|好人|平民|人类?|人類"
_SECOND = (
    "2|b|two|second|other|similar|related|decoy|idiots?|undercover|spy|imposte?o?r|ghosts?"
    "|二|乙|白痴|卧底|鬼|白癡|臥底|相近|近义|另一个"
)
_WORD = "words?|terms?|词语?|詞語?|单词"
_NAMES_A_WORD = re.compile(f"({_FIRST}|{_SECOND})?({_WORD})({_FIRST}|{_SECOND}|3|c|三)?")
_ENDS_IN_WORD = re.compile("( words?|的[词詞][语語]?)$")
_NAMES_A_SIDE = re.compile(f"{_FIRST}|{_SECOND}")
_NAMES_CLUES = re.compile("clues?|hints?|线索|提示|描述")
_NAMES_THE_TOPIC = re.compile("topic|category|类别|分类|主题")


@frozen
class Columns:
    words: tuple[int, int]
    clues: tuple[Sequence[int], Sequence[int]] = ((), ())
    shared: Sequence[int] = ()
    topic: int | None = None


def by_position(used: Sequence[int]) -> Columns:
    """Two words, the clues for each, the clues for both, and the topic."""
    first, second, *rest = used
    if len(rest) == 1:
        return Columns((first, second), shared=rest)
    return Columns((first, second), (rest[:1], rest[1:2]), rest[2:3], next(iter(rest[3:]), None))


def by_name(row: Row) -> Columns | None:
    """The columns that a header names, or None if this row is no header."""
    names = list(map(_name, row.cells))
    words = [at for at, name in enumerate(names) if _NAMES_A_WORD.fullmatch(name)]
    if len(words) < 2:
        words += [at for at, name in enumerate(names) if _NAMES_A_SIDE.fullmatch(name)]
    if len(words) < 2:
        words = _numbered_alike(row)
    if len(words) < 2:
        return None
    if len(words) > 2:
        third = quoted(row.cells[words[2]])
        raise row.fault(
            f"{third} is a third column of words, and a pair has two.",
            f"{third} 是第三列词，而每一对只有两个词。",
        )
    first, second = sorted(words, key=lambda at: (_side(names[at]) == 1, at))
    clues = [at for at, name in enumerate(names) if _NAMES_CLUES.search(name)]
    sides = {at: _side(_NAMES_CLUES.sub("", names[at])) for at in clues}
    plain = [at for at in clues if _NAMES_CLUES.fullmatch(names[at])]
    if len(plain) == 2:
        sides |= {plain[0]: 0, plain[1]: 1}
    elif plain and 1 in sides.values() and 0 not in sides.values():
        sides[plain[0]] = 0
    own, other, shared = ([at for at in clues if sides[at] == side] for side in (0, 1, None))
    topic = next((at for at, name in enumerate(names) if _NAMES_THE_TOPIC.fullmatch(name)), None)
    return Columns((first, second), (own, other), shared, topic)


def may_be_header(row: Row) -> bool:
    """Whether a cell is a name such as "word", or two are such as "real word" and "fake word"."""
    names_a_word = any(_NAMES_A_WORD.fullmatch(_name(cell)) for cell in row.cells)
    return names_a_word or sum(bool(_ENDS_IN_WORD.search(fold(cell))) for cell in row.cells) > 1


def _name(cell: str) -> str:
    return re.sub(r"['’]s\b|[\W_的]", "", fold(cell))


def _side(name: str) -> int | None:
    """Which of the two words a column's name points at."""
    rest = re.sub(f"^(for|of)(the)?|{_WORD}", "", name)
    if re.fullmatch(_SECOND, rest):
        return 1
    return 0 if re.fullmatch(_FIRST, rest) or (not rest and re.search(_WORD, name)) else None


def _numbered_alike(row: Row) -> list[int]:
    """Columns such as "Item 1" and "Item 2"."""
    names = [fold(cell) for cell in row.cells]
    for at, name in enumerate(names[:-1]):
        for one, two in (("1", "2"), (" a", " b"), ("_a", "_b")):
            if name.endswith(one) and names[at + 1] == name.removesuffix(one) + two:
                return [at, at + 1] if any(map(str.isalpha, name[:-1])) else []
    return []
