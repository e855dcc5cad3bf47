"""Validates a view against its schema, and against what the board needs in order to draw it."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.validators import extend

from protocol.pieces import Grid


def _undrawable(_: object, draw: str, value: Any, __: object) -> Iterator[ValidationError]:
    if draw == "grid" and isinstance(value, dict) and {"columns", "rows"} <= value.keys():
        cells = Grid(value["columns"], value["rows"]).cells
        for name in sorted(value.get("pieces", {}).keys() - cells):
            yield ValidationError(f"a piece is on {name!r}, but the cells are a1 to {cells[-1]}")
    elif needs := _needs(draw, value):
        yield ValidationError(f"draw={draw!r} needs {needs}, not {value!r}")


def _needs(draw: str, value: object) -> str | None:
    if draw == "by_seat" and not (isinstance(value, dict) and all(map(str.isdecimal, value))):
        return "a dict that is keyed by seat"
    if draw in ("turn", "out", "badge"):
        seats = value if isinstance(value, list) else [value]
        return None if all(type(seat) is int for seat in seats) else "a seat or a list of seats"
    return "a bool" if draw == "talk" and not isinstance(value, bool) else None


ViewValidator = extend(Draft202012Validator, {"x-draw": _undrawable})
