"""Reads data into parts."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, get_args, get_origin

from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.errors import ClassValidationError, IterableValidationError

from actors.cards.language.parts.base import (
    Condition,
    Constant,
    Expression,
    Operation,
    Part,
    Ref,
    Selector,
    Value,
)
from actors.cards.language.parts.conditions import CONDITIONS, All
from actors.cards.language.parts.control import CONTROL
from actors.cards.language.parts.effects import EFFECTS, Effect
from actors.cards.language.parts.operations import OPERATIONS
from actors.cards.language.parts.selectors import SELECTORS, Among, Refined
from actors.cards.language.parts.showdowns import SHOWDOWNS
from actors.cards.language.parts.values import VALUES
from actors.cards.model.limits import MAX_NUMBER
from protocol.codec.converter import make_converter
from protocol.codec.json import faults_in
from protocol.codec.marks import wire_fields
from protocol.errors import Invalid
from protocol.text import Label, quoted, suggestion

T = TypeVar("T")

PARTS: tuple[type[Part], ...] = (
    *(*SELECTORS, *CONDITIONS, *VALUES),
    *(*OPERATIONS, *SHOWDOWNS, *CONTROL, *EFFECTS),
)

SORTS: Mapping[type[Part], Label] = {
    Expression: Label("a value, a selector or a condition", "数值、选择器或条件"),
    Selector: Label("a selector", "选择器"),
    Refined: Label("a selector", "选择器"),
    Condition: Label("a condition", "条件"),
    Value: Label("a value", "数值"),
    Operation: Label("an operation", "操作"),
    Effect: Label("an effect", "效果"),
}
"""The types that a field can ask for, each of which many parts fit."""

_PATH = re.compile(r"\w{1,60}(\.\w{1,60}){0,7}")


class Vocabulary:
    """Owns the parts that data may use, by their head keys.

    It never changes: a game or a package makes a larger one with `plus`. Where two parts have the
    same head key, the later one counts.
    """

    def __init__(self, parts: Iterable[type[Part]] = PARTS) -> None:
        self.parts = tuple(parts)
        self._converter = converter = make_converter(exact=True)
        converter.register_structure_hook_factory(
            _is_list,
            lambda hint: _one_or_many(homogenous_tuple_structure_factory(hint, converter)),
        )
        self._heads = {
            sort: {part.key: part for part in self.parts if issubclass(part, sort)}
            for sort in SORTS
        }
        converter.register_structure_hook_func(
            lambda hint: isinstance(hint, type) and hint in SORTS, self._part
        )

    def plus(self, *parts: type[Part]) -> "Vocabulary":
        return Vocabulary((*self.parts, *parts))

    def heads(self, sort: type[Part]) -> Mapping[str, type[Part]]:
        return self._heads[sort]

    def best_fit(self, data: Mapping[str, object], sort: type[Part]) -> type[Part] | None:
        """The part with the most keys in common, as one part's head can be another's field."""
        named = [part for key, part in self._heads[sort].items() if key in data]
        return max(named, key=lambda part: len(data.keys() & wire_fields(part)), default=None)

    def read(self, data: object, cls: type[T]) -> T:
        """Raises the first fault, as `Invalid`."""
        try:
            return self._converter.structure(data, cls)
        except (ClassValidationError, IterableValidationError, ValueError) as error:
            raise next(faults_in(error)) from None

    def faults(self, data: object, cls: type) -> list[Invalid]:
        try:
            self._converter.structure(data, cls)
        except (ClassValidationError, IterableValidationError, ValueError) as error:
            return list(faults_in(error))
        return []

    def _part(self, data: Any, sort: type[Part]) -> Any:
        if isinstance(data, dict):
            return self._converter.structure(data, self._class_of(data, sort))
        if isinstance(data, str) and issubclass(Ref, sort):
            if not _PATH.fullmatch(data):
                raise Invalid(
                    f"{quoted(data)} is not a path such as event.card.",
                    f"{quoted(data)} 不是 event.card 这样的路径。",
                )
            return Ref(data)
        if isinstance(data, int) and issubclass(Constant, sort):
            if abs(data) > MAX_NUMBER:
                raise Invalid(f"must be within ±{MAX_NUMBER}.", f"须在 ±{MAX_NUMBER} 以内。")
            return Constant(data)
        if isinstance(data, list) and sort is Condition:
            return All(all=self._converter.structure(data, tuple[Condition, ...]))
        if isinstance(data, list) and issubclass(Among, sort):
            return Among(among=self._converter.structure(data, tuple[Selector, ...]))
        raise Invalid(f"expected {SORTS[sort].en}.", f"应为{SORTS[sort].zh}。")

    def _class_of(self, data: Mapping[Any, Any], sort: type[Part]) -> type[Part]:
        if part := self.best_fit(data, sort):
            return part
        heads = self._heads[sort]
        tips = (suggestion(str(key), heads) for key in list(data)[:8])
        listed = Label(f" It needs one of: {', '.join(heads)}.", f"须含其一：{'、'.join(heads)}。")
        tip = next((tip for tip in tips if tip.en), listed)
        raise Invalid(f"this is not {SORTS[sort].en}.{tip.en}", f"这不是{SORTS[sort].zh}。{tip.zh}")


def _is_list(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[-1] is ...


def _one_or_many(read: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Wherever a list is expected, a single item will do."""
    return lambda data, hint: read(data if isinstance(data, list | tuple) else [data], hint)
