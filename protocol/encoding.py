"""Turns a user's text file into text. A file does not say how it is encoded, so this is a guess."""

from math import inf

from charset_normalizer import from_bytes

from protocol.errors import Invalid

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
_CODE_PAGES = ["gb2312", "gb18030", "big5", "cp1252"]
# The library's default. Text with more "chaos" than this was read in the wrong code page.
_MOST_CHAOS = 0.2
# Other text is seldom valid in these by chance, but the library may rank Windows-1252 above them.
_PREFERRED = ("utf_8", "gb2312")


def decode_text(data: bytes) -> str:
    """The file's text, without byte order marks. Raises `Invalid`."""
    # Almost any bytes decode as UTF-16, but real UTF-16 has a zero beside each line break.
    is_wide = 2 * data.rstrip(b"\0").count(0) > data.count(b"\n")
    encodings = [*_UNICODE, *(_UNMARKED_UTF_16 if is_wide else _CODE_PAGES)]
    found = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    matches = [m for m in found if m.encoding not in _CODE_PAGES or m.chaos <= _MOST_CHAOS]
    if not is_wide:
        matches.sort(key=lambda m: [each not in m.could_be_from_charset for each in _PREFERRED])
    if not matches:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise Invalid(
            f"Line {line}: the text is damaged, or in an unknown encoding. Save it as UTF-8.",
            f"第 {line} 行：文字已损坏或编码无法识别，请另存为 UTF-8。",
        )
    # GB18030 includes GB2312, and reads its dash and its middle dot as Windows does.
    return data.decode(matches[0].encoding.replace("gb2312", "gb18030")).replace("\ufeff", "")
