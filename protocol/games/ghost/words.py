"""What Catch the Ghost's rules and its bots must agree on about words."""

import re
import unicodedata

from attrs import frozen

from protocol.text import Language, fold

MAX_LINE = 200

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The Chinese characters, for a regular expression's character class."""

_HAN = re.compile(f"[{HAN}]")
_GAP = r"[\s\-]+"
_EMOJI_SELECTOR = "\ufe0f"


@frozen
class Pair:
    """Two related words. The rest is for bots: `clues` fit one word each, and `shared` both."""

    words: tuple[str, str]
    clues: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    shared: tuple[str, ...] = ()
    topic: str = ""

    @property
    def language(self) -> Language:
        return "zh" if any(map(is_chinese, self.words)) else "en"


def is_chinese(word: str) -> bool:
    return _HAN.search(word) is not None


def same_word(one: str, other: str) -> bool:
    return fold(one).strip() == fold(other).strip()


def letters(text: str) -> str:
    """What is counted in a word and compared in a guess: no spaces, punctuation or symbols."""
    return "".join(
        character
        for character in text
        if unicodedata.category(character)[0] in "LMN" and character != _EMOJI_SELECTOR
    )


def gives_away(line: str, word: str) -> bool:
    """Whether someone who holds `word` may not say `line`.

    Each Chinese character is banned alone. Anything else is banned as a whole word, with or
    without "s" or "es", so "T恤" bans "恤" and "T" but not "it".
    """
    line, word = fold(line), fold(word)
    return any(character in line for character in _HAN.findall(word)) or any(
        _has_whole_word(line, part.strip())
        for part in _HAN.split(word)
        if any(map(str.isalnum, part))
    )


def _has_whole_word(line: str, word: str) -> bool:
    spelling = _GAP.join(map(re.escape, re.split(_GAP, word)))
    return any(
        not _continues_a_word(line[: found.start()][-1:])
        and not _continues_a_word(line[found.end(1) :][:1])
        for found in re.finditer(f"(?=({spelling}(?:e?s)?))", line)
    )


def _continues_a_word(character: str) -> bool:
    # East Asian text has no spaces, so there a word may start or end anywhere.
    return (
        character != ""
        and unicodedata.category(character)[0] in "LMN"
        and unicodedata.east_asian_width(character) != "W"
    )
