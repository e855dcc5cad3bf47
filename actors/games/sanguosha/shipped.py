"""The packages that ship, and how the expansions make room for a host's package.

Release 0.1 had no expansions, so a host's package may have any of their ids. It keeps them, and
what is ours is then called `teahouse_ID`. A table can play with both.
"""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve

from actors.cards.checking.library import read_document
from actors.games.sanguosha.package import Package
from actors.games.sanguosha.terms import TERMS
from protocol.ids import Json

STANDARD = ("core", "tricks", "equipment", "ex", "generals")
EXPANSIONS = ("maneuvering", "wind", "fire")
ENTRIES = ("cards", "skills", "generals", "marks", "rules")
"""The sections of a package whose ids are all distinct."""

_WORDS = ("name", "text", "label", "sign", "gain_line", "loss_line")


@cache
def data_of(name: str) -> Json:
    data: Json = read_document(Path(__file__).with_name("data") / f"{name}.yaml").data
    return data


def shipped_data() -> dict[str, Json]:
    return {name: data_of(name) for name in (*STANDARD, *EXPANSIONS)}


@cache
def standard(version: int = 2) -> Mapping[str, Package]:
    """The standard packages, as a table of this version of the rules has them."""
    if version >= 2:
        return {name: TERMS.vocabulary.read(data_of(name), Package) for name in STANDARD}
    old = TERMS.vocabulary.read({"id": "old", "name": "Old", **data_of("version_1")}, Package)
    cards, skills = {each.id: each for each in old.cards}, {each.id: each for each in old.skills}
    return {
        name: evolve(
            package,
            cards=tuple(cards.get(each.id, each) for each in package.cards),
            skills=tuple(skills.get(each.id, each) for each in package.skills),
        )
        for name, package in standard().items()
    }


def aside(name: str, taken: Collection[str]) -> str:
    return f"teahouse_{name}" if name in taken else name


def expansions(packages: Collection[str] = (), ids: Collection[str] = ()) -> dict[str, Json]:
    """Their data, once they have given up these ids of packages and of entries."""
    return {
        aside(name, packages): {
            **set_aside(data_of(name), ids),
            "id": aside(name, packages),
            "needs": [aside(need, packages) for need in data_of(name)["needs"]],
        }
        for name in EXPANSIONS
    }


def set_aside(data: Json, ids: Collection[str]) -> Json:
    """A package's data, with the new name for each of these ids that is an expansion's."""
    sections = (data_of(name).get(key, ()) for name in EXPANSIONS for key in (*ENTRIES, "zones"))
    taken = {entry["id"] for entries in sections for entry in entries}.intersection(ids)
    return {**_renamed(data, taken), **{key: data[key] for key in ("id", "needs")}}


def _renamed(data: Any, taken: Collection[str]) -> Any:
    if isinstance(data, dict) and taken:
        return {
            aside(key, taken): value if key in _WORDS else _renamed(value, taken)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [_renamed(each, taken) for each in data]
    if isinstance(data, str):
        return ".".join(aside(step, taken) for step in data.split("."))
    return data
