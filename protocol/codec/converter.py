"""A cattrs converter that coerces nothing: "3" is not a number, and "abc" is not a list."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs
import orjson
from cattrs import Converter
from cattrs.cols import (
    homogenous_tuple_structure_factory,
    list_structure_factory,
    mapping_structure_factory,
)
from cattrs.errors import IterableValidationError, IterableValidationNote
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from protocol.codec.marks import Limit, Recurring, wire_fields
from protocol.errors import Invalid
from protocol.ids import Json
from protocol.text import Label, quoted, suggestion

_Hook = Callable[[Any, Any], Any]
_Writer = Callable[[Any], Json]

_REMEMBERED = 1024
_LONGEST_REMEMBERED = 2048

_SHAPES: Mapping[Any, tuple[tuple[type, ...], Label]] = {
    str: ((str,), Label("a string", "字符串")),
    int: ((int,), Label("a whole number", "整数")),
    float: ((int, float), Label("a number", "数字")),
    bool: ((bool,), Label("true or false", "true 或 false")),
    NoneType: ((NoneType,), Label("null", "null")),
    list: ((list, tuple), Label("a list", "列表")),
    dict: ((dict,), Label("an object", "对象")),
}


def _shape(hint: Any) -> Any:
    """The JSON type that a type hint is written as."""
    origin = get_origin(hint) or hint
    if origin is Annotated:
        return _shape(get_args(hint)[0])
    if origin is Literal:
        return type(get_args(hint)[0])
    if origin in (tuple, Sequence):
        return list
    if origin is Mapping or attrs.has(origin):
        return dict
    return getattr(origin, "__supertype__", origin)


def _expected(shapes: Iterable[Any]) -> Invalid:
    names = [_SHAPES[shape][1] for shape in dict.fromkeys(shapes) if shape is not NoneType]
    en, zh = " or ".join(name.en for name in names), "或".join(name.zh for name in names)
    return Invalid(f"expected {en}.", f"应为{zh}。")


def _guarded(shape: Any, hook: _Hook | None = None) -> _Hook:
    allowed = _SHAPES[shape][0]

    def read(value: Any, hint: Any) -> Any:
        if type(value) not in allowed:
            raise _expected([shape])
        return hook(value, hint) if hook else value

    return read


def _one_of(hint: Any) -> _Hook:
    choices = get_args(hint)

    def read(value: Any, _: Any) -> Any:
        for choice in choices:
            if type(value) is type(choice) and value == choice:
                return value
        names = ", ".join(map(str, choices))
        raise Invalid(f"expected one of {names}.", f"应为 {names} 之一。")

    return read


def _label(value: Any, _: Any) -> Label:
    if isinstance(value, str):
        return Label(value)
    if isinstance(value, dict) and all(isinstance(value.get(k, ""), str) for k in ("en", "zh")):
        return Label(value.get("en") or value.get("zh", ""), value.get("zh", ""))
    raise _expected([str, dict])


def _limited(hint: Any, converter: Converter) -> _Hook:
    base, *marks = get_args(hint)
    hook = converter.get_structure_hook(base)
    limits = [mark for mark in marks if isinstance(mark, Limit)]

    def read(raw: Any, _: Any) -> Any:
        value = hook(raw, base)
        for limit in limits if value is not None else ():
            is_number = isinstance(value, int | float)
            size = value if is_number else len(value)
            en, zh = ("", "") if is_number else ("its length ", "长度")
            if limit.min is not None and size < limit.min:
                raise Invalid(f"{en}must be at least {limit.min}.", f"{zh}不能小于 {limit.min}。")
            if limit.max is not None and size > limit.max:
                raise Invalid(f"{en}must be at most {limit.max}.", f"{zh}不能大于 {limit.max}。")
        return value

    return read


def _by_shape(hint: Any, converter: Converter) -> _Hook:
    """A union whose members have different JSON types."""
    members = get_args(hint)
    readers = {
        python_type: (converter.get_structure_hook(member), member)
        for member in reversed(members)
        for python_type in _SHAPES[_shape(member)][0]
    }

    def read(value: Any, _: Any) -> Any:
        if type(value) not in readers:
            raise _expected(map(_shape, members))
        hook, member = readers[type(value)]
        return hook(value, member)

    return read


def _has_distinct_shapes(hint: Any) -> bool:
    if get_origin(hint) not in (Union, UnionType):
        return False
    shapes = [_shape(member) for member in get_args(hint)]
    is_label = any(member is Label for member in get_args(hint))
    return not is_label and len(set(shapes)) == len(shapes) and all(s in _SHAPES for s in shapes)


def _overrides(cls: type) -> dict[str, Any]:
    keys = {field.name: key for key, field in wire_fields(cls).items()}
    return {
        field.name: override(rename=keys[field.name], omit_if_default=field.default is None)
        if field.name in keys
        else override(omit=True)
        for field in attrs.fields(cls)
    }


def _class_reader(cls: type, converter: Converter, exact: bool) -> _Hook:
    hook: _Hook = make_dict_structure_fn(cls, converter, **_overrides(cls))
    known = wire_fields(cls)

    def read_exactly(value: Json, hint: Any) -> Any:
        for key in value:
            if key not in known:
                tip = suggestion(key, known)
                name = quoted(key)[1:-1]
                raise Invalid(f"there is no such name.{tip.en}", f"没有此项。{tip.zh}", name)
        return hook(value, hint)

    read = _guarded(dict, read_exactly if exact else hook)
    return _read_once(cls, read) if issubclass(cls, Recurring) and not exact else read


def _read_once(cls: type, read: _Hook) -> _Hook:
    @lru_cache(_REMEMBERED)
    def read_text(text: str) -> Any:
        return read(orjson.loads(text), cls)

    def read_or_recall(value: Any, _: Any) -> Any:
        try:
            text = orjson.dumps(value).decode()
        except TypeError:
            return read(value, cls)
        return read_text(text) if len(text) <= _LONGEST_REMEMBERED else read(value, cls)

    return read_or_recall


def _class_writer(cls: type, converter: Converter) -> _Writer:
    fields: _Writer = make_dict_unstructure_fn(cls, converter, **_overrides(cls))
    tag = getattr(cls, "type", None)

    def tagged(value: object) -> Json:
        return {"type": tag, **fields(value)}

    write = tagged if isinstance(tag, str) else fields

    def write_once(value: Recurring) -> Json:
        kept: dict[str, Json] = vars(value)
        if "_unstructured" not in kept:
            kept["_unstructured"] = write(value)
        return kept["_unstructured"]

    return write_once if issubclass(cls, Recurring) else write


def _is_written_as_is(hint: Any) -> bool:
    """Whether its values need no converting. cattrs calls no hook for a field of such a type."""
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return all(map(_is_written_as_is, get_args(hint)))
    return origin is Literal or hint in (str, int, float, bool, NoneType, Label)


def _number_key(key: Any, _: Any) -> int:
    """JSON has only strings for keys, so seat 2 is written as "2"."""
    if type(key) is int or (type(key) is str and re.fullmatch("-?[0-9]{1,18}", key)):
        return int(key)
    raise _expected([int])


def _until_fault(hint: Any, converter: Converter) -> _Hook:
    """A list or object that is read no further than its first fault.

    cattrs would collect them all, and one message can hold enough to stop the server for a second.
    """
    is_object, is_list = _shape(hint) is dict, get_origin(hint) is list
    key_hint, item_hint = get_args(hint) if is_object else (int, get_args(hint)[0])
    read_key = _number_key if key_hint is int else converter.get_structure_hook(key_hint)
    try:
        read_item = converter.get_structure_hook(item_hint)
    except RecursionError:
        # A type that holds itself has no hook yet.
        read_item = converter.structure

    def read(value: Any, _: Any) -> Any:
        items = {}
        try:
            for key, item in value.items() if is_object else enumerate(value):
                items[read_key(key, key_hint) if is_object else key] = read_item(item, item_hint)
        except Exception as error:
            error.add_note(IterableValidationNote("", key, item_hint))
            raise IterableValidationError("", [error], hint) from None
        if is_object:
            return items
        return list(items.values()) if is_list else tuple(items.values())

    return read


def _built_on(*origins: object) -> Callable[[Any], bool]:
    return lambda hint: get_origin(hint) in origins


def make_converter(exact: bool, all_faults: bool = True) -> Converter:
    def collection(shape: type, factory: Callable[[Any, Converter], _Hook]) -> Any:
        return lambda hint: _guarded(shape, (factory if all_faults else _until_fault)(hint, made))

    def is_tuple(hint: Any) -> bool:
        origin = get_origin(hint)
        return origin is Sequence or (origin is tuple and get_args(hint)[-1] is ...)

    made = Converter()
    for scalar in (str, int, float, bool, NoneType):
        made.register_structure_hook(scalar, _guarded(scalar))
    register = made.register_structure_hook_factory
    register(attrs.has, lambda cls: _class_reader(cls, made, exact))
    register(is_tuple, collection(list, homogenous_tuple_structure_factory))
    register(_built_on(list), collection(list, list_structure_factory))
    register(_built_on(dict, Mapping), collection(dict, mapping_structure_factory))
    register(_built_on(Literal), _one_of)
    register(_has_distinct_shapes, lambda t: _by_shape(t, made))
    register(_built_on(Annotated), lambda t: _limited(t, made))
    made.register_unstructure_hook_factory(attrs.has, lambda cls: _class_writer(cls, made))
    made.register_structure_hook(Label, _label)
    made.register_unstructure_hook_func(_is_written_as_is, identity)
    return made
