"""Marks on a field or a class that the codec and the schema generator both read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, TypeAlias, get_args

from attrs import Attribute, field, fields, frozen, resolve_types

from protocol.text import Label

SERVER_ONLY: Mapping[str, Any] = MappingProxyType({"wire": None})

Draw: TypeAlias = Literal[
    "seat", "turn", "out", "badge", "by_seat", "talk", "hidden", "card", "grid"
]


def wire_name(name: str) -> Mapping[str, Any]:
    """Field metadata, for a JSON key that Python cannot spell."""
    return {"wire": name}


def wire_fields(cls: type) -> dict[str, "Attribute[Any]"]:
    """A class's fields by JSON key, without those that never travel."""
    resolve_types(cls, include_extras=True)
    named = ((each.metadata.get("wire", each.name), each) for each in fields(cls))
    return {key: each for key, each in named if key is not None}


class Recurring:
    """A base for a class whose values never change in any part, and are sent again and again.

    The codec unstructures each value once, and structures the same JSON once.
    """


@frozen
class Limit:
    """In `Annotated`: bounds on a number, or on the length of a string, list or object."""

    min: float | None = None
    max: float | None = None


@frozen
class Titles:
    """In `Annotated`: what a form calls each of a field's choices."""

    of: tuple[tuple[str, Label], ...]


@frozen
class About:
    """In `Annotated`: what a form, a board or a schema calls the field, and its help.

    In a view, `draw` says how the board shows it. A seat, or a list of seats, may be `seat` (by
    name), `turn` (lit up), `out` (greyed) or `badge` (wearing the title). A dict that is keyed by
    seat may be `by_seat` (each value beside its player). A private bool may be `talk`: while it
    is true, the board has a field for free talk. `hidden` is for bots only.
    """

    title: Label
    description: Label | None = None
    draw: Draw | None = field(default=None, kw_only=True)

    @draw.validator
    def _check_draw(self, _: object, draw: str | None) -> None:
        if draw not in (None, *get_args(Draw)):
            raise ValueError(f"`draw` must be one of {', '.join(get_args(Draw))}, not {draw!r}")
