"""Turns a user's text file into text. A file does not say how it is encoded, so this is a guess."""

from math import inf

from charset_normalizer import from_bytes

from protocol.errors import Invalid

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
# Each with the most "chaos", as the library scores it, that real text in it has. A further code
# page, such as Big5, would take short files away from these two.
_CODE_PAGES = {"gb18030": 0.1, "cp1252": 0.2}


def decode_text(data: bytes) -> str:
    """The file's text, without byte order marks. Raises `Invalid`."""
    # Almost any bytes decode as UTF-16, but real UTF-16 has a zero beside each line break.
    is_wide = 2 * data.rstrip(b"\0").count(0) > data.count(b"\n")
    encodings = [*_UNICODE, *(_UNMARKED_UTF_16 if is_wide else _CODE_PAGES)]
    found = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    matches = [each for each in found if each.chaos <= _CODE_PAGES.get(each.encoding, inf)]
    if not is_wide:
        # The library's own ranking puts Windows-1252 above some valid UTF-8 and short Chinese.
        matches.sort(key=lambda each: encodings.index(each.encoding))
    if not matches:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise Invalid(
            f"Line {line}: the text is damaged, or in an unknown encoding. Save it as UTF-8.",
            f"第 {line} 行：文字已损坏或编码无法识别，请另存为 UTF-8。",
        )
    return str(matches[0]).replace("\ufeff", "")
