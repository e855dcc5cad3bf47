"""The packages that ship, and how the expansions make room for a host's package.

Release 0.1 had no expansions, so a host's package may have any of their ids. It keeps them, and
what is ours is then called `teahouse_ID`. A table can play with both.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve

from actors.cards.checking.library import read_document
from actors.games.sanguosha.package import Package, Skill
from actors.games.sanguosha.terms import TERMS
from protocol.ids import Json

STANDARD = ("core", "tricks", "equipment", "ex", "generals")
EXPANSIONS = ("maneuvering", "wind", "fire")
ENTRIES = ("cards", "skills", "generals", "marks", "rules")
"""The sections of a package whose ids are all distinct."""

_WORDS = ("name", "text", "label", "sign")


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
    old = [TERMS.vocabulary.read(each, Skill) for each in data_of("version_1")["skills"]]
    by_id, generals = {skill.id: skill for skill in old}, standard()["generals"]
    skills = tuple(by_id.get(skill.id, skill) for skill in generals.skills)
    return {**standard(), "generals": evolve(generals, skills=skills)}


def aside(name: str, taken: Collection[str]) -> str:
    return f"teahouse_{name}" if name in taken else name


def expansions(packages: Collection[str] = (), ids: Iterable[str] = ()) -> dict[str, Json]:
    """Their data, once they have given up these ids of packages and of entries."""
    found = [data_of(name) for name in EXPANSIONS]
    entries = (
        entry for data in found for key in (*ENTRIES, "zones") for entry in data.get(key, ())
    )
    taken = {entry["id"] for entry in entries}.intersection(ids)
    return {
        aside(data["id"], packages): {
            **_renamed(data, taken),
            "id": aside(data["id"], packages),
            "needs": [aside(need, packages) for need in data["needs"]],
        }
        for data in found
    }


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
