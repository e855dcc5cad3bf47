"""Turns a user's text file into text. A file does not say how it is encoded, so this is a guess."""

from collections.abc import Mapping
from contextlib import suppress

from protocol.errors import Invalid

_WIDE = dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"), 1.0)
# A line or two says little, so the encodings of English and simplified Chinese count for more.
_NARROW = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp1252"), 1.0),
    "big5hkscs": 0.5,
    **dict.fromkeys(("cp949", "cp932", "cp1251"), 0.3),
}
_FAINT = 0.001


def decode_text(data: bytes) -> str:
    """The file's text, without byte order marks. Raises `Invalid`."""
    # Real UTF-16 has a zero beside each separator and line break.
    is_wide = 2 * data.rstrip(b"\0").count(0) > data.count(b"\n")
    if not is_wide:
        with suppress(UnicodeDecodeError):
            return data.decode().replace("\ufeff", "")
    encoding = _guess(data, _WIDE, "utf-16-le") if is_wide else _guess(data, _NARROW, "gb18030")
    try:
        return data.decode(encoding).replace("\ufeff", "")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Invalid(
            f"Line {line}: the text is damaged, or in an unknown encoding. Save it as UTF-8.",
            f"第 {line} 行：文字已损坏或编码无法识别，请另存为 UTF-8。",
        ) from None


def _guess(data: bytes, weights: Mapping[str, float], too_short_to_tell: str) -> str:
    # It is slow to load, and most files are UTF-8.
    from chardet import detect_all

    guesses = detect_all(
        data,
        ignore_threshold=True,
        include_encodings=weights,
        max_bytes=len(data),
        compat_names=False,
        no_match_encoding=None,
    )
    scored = [(g["confidence"] * weights[name], name) for g in guesses if (name := g["encoding"])]
    return max([*scored, (_FAINT, too_short_to_tell)])[1]
