"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re
import unicodedata

from protocol.errors import Invalid
from protocol.games.ghost.words import is_chinese

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WESTERN_SIGNS = "\xa0‘’“”–—…«»¿¡°€£"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Invalid("This is a workbook. Save it as CSV.", "这是工作簿文件，请另存为 CSV。")
    encoding = _declared(data)
    try:
        return data.decode(encoding or "utf-8").replace("\ufeff", "")
    except UnicodeDecodeError as error:
        line = len((data[: error.start].decode(encoding or "utf-8") + ".").splitlines())
    # Nearly any bytes decode in these two, so the result must also look like writing.
    for legacy, plausible in () if encoding else (("cp1252", _western), ("gb18030", _chinese)):
        text = data.decode(legacy, "replace").replace("\ufeff", "")
        if "\ufffd" not in text and plausible(text):
            return text
    raise Invalid(
        f"Line {line}: the text is damaged, or in an unknown encoding. Save it as CSV UTF-8.",
        f"第 {line} 行：文字已损坏或编码无法识别，请另存为 CSV UTF-8。",
    )


def _declared(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows itself by the zero byte in each separator.
    separators = {
        encoding: len(re.findall("[,;\t\n]", data.decode(encoding, "replace")))
        for encoding in ("utf-16-le", "utf-16-be")
    }
    likeliest = max(separators, key=separators.__getitem__)
    return likeliest if separators[likeliest] * 2 > data.count(b"\n") else None


def _western(text: str) -> bool:
    """Whether accents come in ones and twos, and mostly inside Latin words."""
    runs = list(_NOT_ASCII.finditer(text))
    in_words = sum(
        bool(re.search("[A-Za-z]", text[max(0, run.start() - 1) : run.end() + 1])) for run in runs
    )
    return in_words * 2 > len(runs) and all(
        len(run[0]) <= 3 and all(c.islower() or c.isupper() or c in _WESTERN_SIGNS for c in run[0])
        for run in runs
    )


def _chinese(text: str) -> bool:
    """Whether the characters are everyday ones. Other encodings come out as rare ones."""
    characters = "".join(_NOT_ASCII.findall(text))
    if any(unicodedata.category(c) == "Co" for c in characters):
        return False
    return sum(map(_everyday, characters)) >= 0.8 * len(characters)


def _everyday(character: str) -> bool:
    if not is_chinese(character):
        return not character.isalpha() or unicodedata.name(character, "").startswith("LATIN")
    first_level_of_big5 = b"\xa4" <= character.encode("big5", "ignore") < b"\xc7"
    return first_level_of_big5 or character.encode("gb2312", "ignore") != b""
