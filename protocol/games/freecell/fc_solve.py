"""Takes the moves out of whatever `fc-solve` prints."""

import re

from protocol.errors import Invalid
from protocol.games.freecell.pasted import words

_CHATTER = re.compile(
    r"-=-=[-=]*|={4,}|This game is solv\w+\.|Total number of states checked is \d+\."
    r"|This scan generated \d+ states\."
)
_IN_NOTATION = re.compile(r"Move: (\w+)")
_IN_WORDS = re.compile(
    r"Move (?:a card|(?P<count>\d+) cards) from (?P<source>(?:stack|freecell) \d) "
    r"to (?P<target>(?:stack|freecell) \d|the foundations)"
)
_SIGNS = {
    **{f"stack {index}": sign for index, sign in enumerate("12345678")},
    **{f"freecell {index}": sign for index, sign in enumerate("abcd")},
    "the foundations": "h",
}


def move_words(text: str) -> list[str]:
    """The moves in a text, in standard notation. Any other text is simply cut into words."""
    if named := _IN_NOTATION.findall(text) or [*map(_notation, _IN_WORDS.finditer(text))]:
        return named
    if "I could not solve this game" in text:
        raise Invalid("fc-solve found no solution.", "fc-solve 没有找到解法。")
    if "====" in text and "H-" in text:
        raise Invalid(
            "These are fc-solve's positions, with no moves. Run it with -m -snx.",
            "这是 fc-solve 输出的局面，其中没有着法。请加上参数 -m -snx 再运行。",
        )
    return words(_CHATTER.sub(" ", text))


def _notation(move: re.Match[str]) -> str:
    count = int(move["count"] or 1)
    signs = _SIGNS.get(move["source"], "?") + _SIGNS.get(move["target"], "?")
    return signs + (f"v{count:x}" if count > 1 else "")
