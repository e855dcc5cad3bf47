"""Words for people, in each language that Teahouse speaks."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, TypeAlias

from attrs import frozen

Language: TypeAlias = Literal["en", "zh"]

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@frozen
class Label:
    """A text in English and Chinese. Without Chinese, both readers get the English."""

    en: str
    zh: str = ""

    def read(self, language: Language) -> str:
        """The text for a reader of this language."""
        return (self.zh or self.en) if language == "zh" else self.en

    @staticmethod
    def joined(parts: Iterable["Label"], between: str = " ") -> "Label":
        """Several labels as one."""
        parts = list(parts)
        en, zh = [part.en for part in parts], [part.read("zh") for part in parts]
        return Label(between.join(en), between.join(zh))

    def __str__(self) -> str:
        return self.en


def listed(names: Iterable[str]) -> Label:
    """Names as in a sentence: "Ann, Bo and Cy"."""
    names = list(names)
    return Label(" and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))), "、".join(names))


def fold(text: str) -> str:
    """The form in which two texts that a person would call the same compare equal."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def printable(text: str) -> str:
    """Escape whatever could move a cursor, start a line or reorder the text around it."""
    if text.isprintable():
        return text
    return "".join(repr(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI_CONTROLS


def quoted(text: str, limit: int = 40) -> str:
    """Someone's text, made safe and short enough to repeat in a message."""
    return f"'{printable(text[:limit])}{'…' if len(text) > limit else ''}'"


def suggestion(name: str, known: Iterable[str]) -> Label:
    """A sentence to append to a complaint about `name`, or an empty one."""
    for match in get_close_matches(name[:80], list(known), n=1):
        return Label(f" Did you mean '{match}'?", f"是否想写“{match}”？")
    return Label("")


def read_language(tag: str | None) -> Language:
    """The nearest language that Teahouse speaks to a tag such as `zh-CN`."""
    return "zh" if tag and tag.lower().startswith("zh") else "en"
