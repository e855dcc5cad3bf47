"""Marks on a field or a class that the codec and the schema generator both read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from attrs import Attribute, fields, frozen, resolve_types

from protocol.text import Label

SERVER_ONLY: Mapping[str, Any] = MappingProxyType({"wire": None})


def wire_name(name: str) -> Mapping[str, Any]:
    """Field metadata, for a JSON key that Python cannot spell."""
    return {"wire": name}


def wire_fields(cls: type) -> dict[str, "Attribute[Any]"]:
    """A class's fields by JSON key, without those that never travel."""
    resolve_types(cls, include_extras=True)
    named = ((field.metadata.get("wire", field.name), field) for field in fields(cls))
    return {key: field for key, field in named if key is not None}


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
class About:
    """In `Annotated`: what a form or a schema calls the field, and its help."""

    title: Label
    description: Label | None = None
