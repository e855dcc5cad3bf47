"""Card data as people write and save it: YAML, of which JSON is a part.

The text may come from any client. So values are built here from the parser's events, and counted
as they come. An alias counts as all that it stands for.
"""

import json
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

import yaml
from attrs import Factory, define

from protocol.encoding import decode_text
from protocol.errors import Invalid
from protocol.text import Label, quoted

MAX_BYTES = 512 * 1024
MAX_VALUES = 40_000
MAX_DEPTH = 24

_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_LINE_WIDTH = 72
_TEXT_KEYS = ("name", "text", "label", "summary", "en", "zh")

TOO_DEEP = Label(f"this is nested more than {MAX_DEPTH} deep.", f"嵌套超过 {MAX_DEPTH} 层。")
BAD_COLON = Label(
    "after a key, write a plain colon and a space (`: `), not `：` or a colon alone.",
    "键后面应写半角冒号加空格（“: ”），不能用全角的“：”，也不能省略空格。",
)
_BAD_COMMA = Label("write a plain comma, not `，`.", "请用半角逗号，不能用全角的“，”。")
_NO_VALUE = Label(
    "this is ignored. Put quotes around text with a comma, or brackets around a list.",
    "此项被忽略。含逗号的文字请加引号，列表请加方括号。",
)
_CUT_AT_HASH = Label(
    "what follows ` #` is a comment. Put quotes around the text to keep it.",
    "“ #”之后的内容是注释。若要保留，请给文字加上引号。",
)
_KEY_AND_BAD_COLON = re.compile(r'[ -]*+(?:"[\w.]++" *：|[\w.]++(?: *：|:\S))', re.ASCII)
_FULL_WIDTH_COMMA = re.compile(r'["\]}]，|， *+[\w.]++:', re.ASCII)
_AT_MOST_A_KEY = re.compile(r'[ -]*+"?[\w.]*+"?')
_SYNTAX = {
    "nesting": TOO_DEEP,
    "tab character|cannot start any token": Label(
        "indent with spaces, not tabs, and put quotes around text that begins with a symbol.",
        "请用空格而非制表符缩进；以符号开头的文字须加引号。",
    ),
    "escape|hexdecimal": Label(
        "between double quotes, write a backslash twice.", "双引号中的反斜杠须写两次。"
    ),
    "quoted scalar": Label("a quote opens here and is never closed.", "此处的引号没有闭合。"),
    "flow": Label(
        "a comma, a value or a closing bracket is missing, or text with punctuation needs quotes.",
        "缺少逗号、值或右括号，或者含标点的文字需要加引号。",
    ),
    "simple key": Label("a key needs a colon and a space after it.", "键后面须有冒号和空格。"),
    "mapping values": Label(
        "this is indented too far, the line above lacks a colon, or text with `: ` needs quotes.",
        "此行缩进过多、上一行缺少冒号，或者含“: ”的文字需要加引号。",
    ),
    "block": Label(
        "this does not line up with the lines above, or has a stray quote, bracket or dash.",
        "此行与上文的缩进不一致，或者有多余的引号、括号或短横线。",
    ),
    "alias|anchor|tag": Label(
        "put quotes around text that begins with a symbol.", "以符号开头的文字须加引号。"
    ),
    "": Label("there is a stray character or bracket.", "有多余的字符或括号。"),
}
"""What to tell an author, by the first pattern that the parser's own message matches."""


@define
class Document:
    """`lines` gives the line of each path, such as `cards[2].cost`."""

    data: Any
    lines: dict[str, int]
    dropped: dict[str, Label] = Factory(dict)
    """By path, what was typed and is not in `data`."""


def parse_yaml(text: str | bytes) -> Any:
    """Plain dicts with string keys, lists, strings and numbers, or `Invalid`."""
    return parse_document(text).data


def parse_document(text: str | bytes) -> Document:
    if len(text) > MAX_BYTES:
        size = MAX_BYTES // 1024
        raise Invalid(f"This is larger than {size} KiB.", f"文件超过 {size} KiB。")
    try:
        text = _clean(text)
        events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return _Builder(events, text.splitlines()).document()
    except yaml.MarkedYAMLError as error:
        line, why = _explain(error, str(text))
        raise _at(line + 1, why.en, why.read("zh")) from None
    except (yaml.YAMLError, UnicodeError):
        raise Invalid(
            "This has control characters, so it is not a text file.", "含有控制字符，不是文本文件。"
        ) from None


def write_yaml(data: object, inline_from: int = 1) -> str:
    """From the depth `inline_from` down, a short list or object is written on one line."""
    stream = StringIO()
    dumper = _Dumper(stream, allow_unicode=True, sort_keys=False, width=1_000)
    dumper.levels_left = inline_from
    dumper.open()
    dumper.represent(data)
    dumper.close()
    return stream.getvalue()


def has_bad_colon(text: str) -> bool:
    """Whether some text begins with a key whose colon YAML does not take for one."""
    return bool(_KEY_AND_BAD_COLON.match(text))


def _explain(error: yaml.MarkedYAMLError, text: str) -> tuple[int, Label]:
    """The index of the line to mend, and how. The parser often stops a line after the mistake."""
    said, lines = f"{error.context} {error.problem}", [*text.splitlines(), "", ""]
    mark = error.context_mark if re.search("simple key|quoted scalar", said) else error.problem_mark
    line, column = (mark.line, mark.column) if mark else (0, 0)
    above = next((n for n in reversed(range(line)) if lines[n].strip()[:1] not in "#"), line)
    is_late = bool(_AT_MOST_A_KEY.fullmatch(lines[line][:column]))
    for suspect in (line, above) if is_late else (line,):
        if has_bad_colon(lines[suspect]):
            return suspect, BAD_COLON
        if "flow" in said and _FULL_WIDTH_COMMA.search(lines[suspect]):
            return suspect, _BAD_COMMA
    why = next(why for pattern, why in _SYNTAX.items() if re.search(pattern, said))
    return above if is_late and "flow" in said else line, why


def _at(line: int, en: str, zh: str) -> Invalid:
    return Invalid(f"Line {line}: {en}", f"第 {line} 行：{zh}")


def _clean(text: str | bytes) -> str:
    if isinstance(text, bytes):
        text = decode_text(text)
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\0\x1a")
    if text.lstrip().startswith("```"):
        # Markdown fences become blank lines, so that line numbers stay right.
        text = re.sub(r"(?m)^```\w*", "", text)
    if re.match(r"\s*(//.*\n\s*)*+\{", text):
        text = re.sub(r"(?m)^[ \t]*//.*", "", text)
        # JSON allows tabs and escaped surrogate pairs, and YAML does not.
        text = _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text).replace("\t", " ")
    return text


def _plain(text: str) -> object:
    """An unquoted value as YAML 1.2 reads it, so that `no` and `on` stay words."""
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[-+]?[0-9]{1,15}\.[0-9]{1,15}", text) else text


@define
class _Anchored:
    value: object
    values: int
    letters: int
    height: int


class _Builder:
    """Builds one document, and owns its anchors, its line numbers and its running size."""

    def __init__(self, events: Iterator[Any], source: list[str]) -> None:
        self._events = events
        self._source = source
        self._dropped: dict[str, Label] = {}
        self._anchors: dict[str, _Anchored] = {}
        self._lines: dict[str, int] = {}
        self._values = self._letters = self._deepest = 0

    def document(self) -> Document:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, "", 0)
                if data is not None and value is not None:
                    en, zh = "a second document begins here.", "此处开始了第二个文档。"
                    raise _at(_line(event), en, zh)
                data = data if value is None else value
        return Document(data, self._lines, self._dropped)

    def _value(self, event: Any, path: str, depth: int) -> object:
        self._lines.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            if (anchored := self._anchors.get(event.anchor or "")) is None:
                name = quoted(f"*{event.anchor}")
                raise _at(_line(event), f"{name} is not defined yet.", f"{name} 尚未定义。")
            self._count(event, anchored.values, anchored.letters, depth + anchored.height)
            return anchored.value
        values, letters, deepest = self._values, self._letters, self._deepest
        self._deepest = depth
        value = self._fresh(event, path, depth)
        if event.anchor:
            spent = (self._values - values, self._letters - letters, self._deepest - depth)
            self._anchors[event.anchor] = _Anchored(value, *spent)
        self._deepest = max(self._deepest, deepest)
        return value

    def _fresh(self, event: Any, path: str, depth: int) -> object:
        if event.tag and event.tag.rpartition(":")[2] not in ("str", "seq", "map"):
            raise _at(_line(event), "tags are not allowed.", "不能使用标签。")
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), depth)
            if event.style or event.tag:
                return event.value
            if not _holds_text(path) or event.value in ("", "~", "null"):
                return _plain(event.value)
            if re.match(r" +#\S", self._after(event)):
                self._dropped[path] = _CUT_AT_HASH
            return event.value
        self._count(event, 1, 0, depth + 1)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(path, depth + 1)
        return [
            self._value(item, f"{path}[{index}]", depth + 1)
            for index, item in enumerate(self._members())
        ]

    def _mapping(self, path: str, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        text_key: str | None = None
        text_end = 0
        for key in self._members():
            if not isinstance(key, yaml.ScalarEvent):
                raise _at(_line(key), "a key must be a plain word.", "键必须是普通文字。")
            if text_key is not None and self._is_fragment(key):
                # Between braces a comma ends a text, and YAML takes the rest for a key.
                self._count(key, 1, len(key.value), depth)
                is_spaced = _span(key)[0] - text_end > 1
                own[text_key] = f"{own[text_key]},{' ' * is_spaced}{key.value}"
                text_end = _span(key)[1]
                if self._value(next(self._events), path, depth) is not None:
                    raise _at(_line(key), BAD_COLON.en, BAD_COLON.zh)
                continue
            if key.value in own:
                name = quoted(key.value)
                raise _at(_line(key), f"{name} is given twice.", f"{name} 出现了两次。")
            self._count(key, 1, len(key.value), depth)
            step = key.value[:60].lower()
            inner = f"{path}.{step}" if path else step
            self._lines.setdefault(inner, _line(key))
            event = next(self._events)
            own[key.value] = value = self._value(event, inner, depth)
            is_plain_text = isinstance(value, str) and _holds_text(inner) and _is_plain(event)
            text_key, text_end = key.value if is_plain_text else None, _span(event)[1]
            if value is None and self._is_fragment(key):
                self._dropped[inner] = _NO_VALUE
        merged = own.get("<<")
        for other in merged if isinstance(merged, list) else [merged]:
            if isinstance(other, dict):
                own.pop("<<", None)
                own = {**other, **own}
        return own

    def _is_fragment(self, key: Any) -> bool:
        """Whether this is a key only because a comma came before it."""
        is_last = not self._after(key).lstrip().startswith(":")
        return is_last and _is_plain(key) and not has_bad_colon(key.value)

    def _after(self, event: Any) -> str:
        """The next few characters on the line."""
        line, column = event.end_mark.line, event.end_mark.column
        return self._source[line][column : column + 80] if line < len(self._source) else ""

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _count(self, event: Any, values: int, letters: int, depth: int) -> None:
        self._values += values
        self._letters += letters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise _at(_line(event), TOO_DEEP.en, TOO_DEEP.read("zh"))
        if self._values > MAX_VALUES or self._letters > MAX_BYTES:
            raise _at(
                _line(event),
                f"with its aliases written out, this has over {MAX_VALUES:,} values"
                f" or {MAX_BYTES // 1024} KiB.",
                f"展开别名后超过 {MAX_VALUES:,} 个值或 {MAX_BYTES // 1024} KiB。",
            )


def _is_plain(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not (event.style or event.tag)


def _holds_text(path: str) -> bool:
    """Whether a value is words for people, and so never a number. Under `with`, `name` is an id."""
    return path.rpartition(".")[2] in _TEXT_KEYS and not path.endswith("with.name")


def _span(event: Any) -> tuple[int, int]:
    return event.start_mark.index, event.end_mark.index


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Dumper(yaml.SafeDumper):
    levels_left = 0
    """Levels left before short values go on one line."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: Any) -> yaml.Node:
        self.levels_left -= 1
        node = super().represent_data(data)
        self.levels_left += 1
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = (
                self.levels_left <= 0 and len(repr(data).replace("'", "")) <= _LINE_WIDTH
            )
        elif isinstance(node, yaml.ScalarNode) and isinstance(data, str) and _plain(data) != data:
            node.style = "'"
        return node
