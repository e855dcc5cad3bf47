"""JSON to typed values and back.

Reading is strict: nothing is coerced, and a fault names its path. Writing leaves out fields that
are None. An attrs class with a `type` class variable writes it as its first key.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import attrs
import orjson
from cattrs.errors import ClassValidationError, IterableValidationError

from protocol.codec.converter import make_converter
from protocol.errors import Invalid
from protocol.text import Label, Language, quoted

T = TypeVar("T")


def parse(text: str | bytes, max_depth: int = 32) -> Any:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Invalid(f"This is not JSON: {error}.", f"不是有效的 JSON：{error}。") from None
    brackets = text.count("[") + text.count("{") if isinstance(text, str) else len(text)
    if brackets <= max_depth:
        return value
    level = [value]
    for _ in range(max_depth + 1):
        level = [each for each in level if isinstance(each, dict | list)]
        if not level:
            return value
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    raise Invalid(f"Nested more than {max_depth} deep.", f"嵌套超过 {max_depth} 层。")


def structure(value: object, cls: type[T], *, path: str = "", exact: bool = False) -> T:
    """Read parsed JSON as `cls`. With `exact`, an unknown key is a fault too."""
    try:
        return (_EXACT if exact else _TOLERANT).structure(value, cls)
    except (ClassValidationError, IterableValidationError, ValueError) as error:
        raise next(faults_in(error, path)) from None


def faults_in(error: BaseException, path: str = "") -> Iterator[Invalid]:
    """Each fault that a converter's error holds, with its path."""
    if isinstance(error, ClassValidationError):
        in_fields, others = error.group_exceptions()
        for inner, note in in_fields:
            key = attrs.fields_dict(error.cl)[note.name].metadata.get("wire", note.name)
            yield from faults_in(inner, _join(path, key))
        for inner in others:
            yield from faults_in(inner, path)
    elif isinstance(error, IterableValidationError):
        in_items, others = error.group_exceptions()
        for inner, item in in_items:
            key = item.index
            where = f"{path}[{key}]" if isinstance(key, int) else _join(path, quoted(key)[1:-1])
            yield from faults_in(inner, where)
        for inner in others:
            yield from faults_in(inner, path)
    elif isinstance(error, Invalid):
        yield Invalid(error.cause.en, error.cause.zh, _join(path, error.path))
    elif isinstance(error, KeyError):
        yield Invalid("this is required.", "缺少此项。", path)
    else:
        yield Invalid(str(error), path=path)


def unstructure(value: object) -> Any:
    """Plain dicts and lists, except that labels are left for `dumps` to fill in.

    What comes of a `Recurring` value is shared, and must not be changed.
    """
    return _unstructurer(type(value))(value)


def dumps(value: object, language: Language | None = None, *, sort: bool = False) -> bytes:
    """JSON, with each label in `language`, or as `{"en", "zh"}` without one."""
    flags = orjson.OPT_NON_STR_KEYS | (orjson.OPT_SORT_KEYS if sort else 0)
    return orjson.dumps(value, default=_WRITERS[language], option=flags)


def trimmed(encoded: bytes) -> bytes:
    """For JSON that is to be kept: orjson leaves even a few bytes in a 4 KiB buffer."""
    return memoryview(encoded).tobytes()


def _writer(language: Language | None) -> Callable[[object], object]:
    def write(value: object) -> object:
        if type(value) is Label:
            if language == "en":
                return value.en
            zh = value.zh or value.en
            return zh if language else {"en": value.en, "zh": zh}
        if attrs.has(type(value)):
            return _unstructurer(type(value))(value)
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError

    return write


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path and key else path or key


_TOLERANT = make_converter(exact=False, all_faults=False)
_EXACT = make_converter(exact=True, all_faults=False)
_unstructurer: Callable[[type], Callable[[object], Any]] = cache(_TOLERANT.get_unstructure_hook)
_WRITERS = {None: _writer(None), "en": _writer("en"), "zh": _writer("zh")}
