"""Checks that two words make a pair, whether they come from a file or from a table's options."""

import unicodedata

from protocol.errors import Invalid
from protocol.games.ghost.words import is_chinese
from protocol.text import fold, printable, quoted

MAX_PAIRS = 5000
MAX_WORD = 40

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def tidy(text: str) -> str:
    """Without what cannot be seen, since a ghost must be able to count and type the word."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def check_pair(first: str, second: str) -> None:
    """Raise `Invalid` unless these tidy words can be played together."""
    for word in (first, second):
        _check_word(word)
    one, other = quoted(first), quoted(second)
    if fold(first) == fold(second):
        raise Invalid(f"both words are {one}.", f"两个词都是 {one}。")
    if fold(first) in fold(second) or fold(second) in fold(first):
        raise Invalid(
            f"one of {one} and {other} contains the other.", f"{one} 和 {other} 不能互相包含。"
        )
    if (is_chinese(first) or is_chinese(second)) and len(first) != len(second):
        raise Invalid(
            f"{one} and {other} differ in length, which a Chinese pair may not.",
            f"{one} 和 {other} 字数不同，中文词对必须等长。",
        )


def _check_word(word: str) -> None:
    if not word:
        raise Invalid("a pair needs two words.", "每一对需要两个词。")
    if len(word) > MAX_WORD:
        raise Invalid(
            f"{quoted(word)} is longer than {MAX_WORD} characters.",
            f"{quoted(word)} 超过 {MAX_WORD} 个字。",
        )
    if printable(word) != word or "\ufffd" in word or not any(map(str.isalnum, word)):
        raise Invalid(f"{quoted(word)} is not a word.", f"{quoted(word)} 不是一个词。")
