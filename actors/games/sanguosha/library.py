"""The packages that a server has, and the copies of them that a table keeps."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import TypeAlias

import orjson
from attrs import frozen

from actors.cards.checking.faults import Fault
from actors.cards.checking.library import CardLibrary
from actors.cards.checking.schema import file_schema
from actors.cards.language.parts.base import Part
from actors.cards.language.yaml import Document
from actors.games.sanguosha.loader import (
    as_meant,
    check_package,
    id_taken,
    names_taken,
    needs_of,
    terms_with,
)
from actors.games.sanguosha.package import Package
from actors.games.sanguosha.pool import CardPool, pool_of, with_needs
from actors.games.sanguosha.shipped import (
    EXPANSIONS,
    STANDARD,
    aside,
    data_of,
    expansions,
    standard,
)
from protocol.codec.json import dumps
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.text import Label

Operations: TypeAlias = Sequence[type[Part]]

# These repeat the files, so that no expansion is read until a table wants it.
_SHIPPED_NAMES = {
    "core": Label("Basic cards", "基本牌"),
    "tricks": Label("Tricks", "锦囊牌"),
    "equipment": Label("Equipment", "装备牌"),
    "ex": Label("EX cards", "EX 牌"),
    "generals": Label("Standard generals", "标准版武将"),
    "maneuvering": Label("Battle cards", "军争篇"),
    "wind": Label("Wind generals", "风包武将"),
    "fire": Label("Fire generals", "火包武将"),
}


@frozen
class Source:
    """A host's package in JSON, as it was when a table was created."""

    id: str
    text: str
    chosen: bool


class Library(CardLibrary):
    """Owns the packages that a server offers, and the card pools that its tables share."""

    def __init__(self, load_operations: Callable[[Path], Operations]) -> None:
        """`load_operations` runs a package's Python file, and returns its parts."""
        # Reading these now spares the first table. Expansions are read when they are wanted.
        standard()
        self._hosted: dict[str, Package] = {}
        self._data: dict[str, Json] = {}
        """Each of the host's as written. One with faults is here too, for later ones to name."""
        self.pool = lru_cache(maxsize=32)(self._pool)
        self._load_operations = load_operations
        self._operations: dict[str, Operations] = {}

    @property
    def offered(self) -> dict[str, Label]:
        """The names of the packages, under the ids by which a table chooses them."""
        ours = {aside(key, self._hosted): _SHIPPED_NAMES[key] for key in (*STANDARD, *EXPANSIONS)}
        return ours | {key: package.name for key, package in self._hosted.items()}

    def add(self, document: Document, path: Path) -> Sequence[Fault]:
        data, lines = document.data, document.lines
        if not isinstance(data, dict):
            raise Invalid(
                "A package is an object, with keys such as `id` and `cards`.",
                "扩展包应为一个对象，含有 id、cards 等键。",
            )
        name, script = str(data.get("id", path)), data.get("operations")
        try:
            own = self._load_operations(path.parent / script) if isinstance(script, str) else ()
        except Failure as error:
            return [Fault("operations", Label(str(error)), line=lines.get("operations"))]
        # A package whose id is taken is checked in the other's place, to keep its faults few.
        ours = expansions({name, *self._data}.intersection(EXPANSIONS))
        earlier = {**{key: data_of(key) for key in STANDARD}, **self._data}
        others = {key: each for key, each in {**earlier, **ours}.items() if key != name}
        in_python = _strings_in([*own, *(p for each in self._operations.values() for p in each)])
        faults = check_package(document, others, own, in_python, optional=ours)
        if name in earlier or any(name in needs_of(each, {}) for each in self._data.values()):
            return [Fault("id", id_taken(name), line=lines.get("id")), *faults]
        self._data[name], self._operations[name] = data, own
        if all(fault.is_warning for fault in faults):
            self._hosted[name] = read_package(data, own)
        return faults

    def shipped_among(self, chosen: Sequence[str]) -> tuple[str, ...]:
        """The chosen packages that ship, by their usual ids."""
        shipped = (*STANDARD, *EXPANSIONS)
        return tuple(name for name in shipped if aside(name, self._hosted) in chosen)

    def sources(self, chosen: Sequence[str]) -> tuple[Source, ...]:
        """Copies of the host's packages that a table needs, so that no later edit reaches it."""
        needed = [each.id for each in with_needs(chosen, self._hosted)]
        return tuple(
            Source(name, dumps(self._data[name]).decode(), name in chosen) for name in needed
        )

    def schema(self) -> Json:
        """The JSON Schema of a package, which may use the parts of any package here."""
        terms = terms_with([part for each in self._operations.values() for part in each])
        return file_schema(Package, terms, Path(__file__).with_name("glossary.yaml"))

    def _pool(
        self, packages: tuple[str, ...], sources: tuple[Source, ...], version: int = 2
    ) -> CardPool:
        # A table's copies are read but never checked, so that a stricter check stops no saved game.
        data = {each.id: orjson.loads(each.text) for each in sources}
        hosted = {
            name: read_package(as_meant(each, data), self._operations.get(name, ()))
            for name, each in data.items()
        }
        known = dict(standard(version))
        needs = {need for each in hosted.values() for need in each.needs} - {*hosted}
        # A host's package may call an expansion by either id, whichever it had on that server.
        moved = {name for name in EXPANSIONS if name in hosted or aside(name, [name]) in needs}
        if {*packages, *needs} - {*known}:
            known |= _read_expansions(frozenset(moved), frozenset(names_taken(data)))
        chosen = [aside(name, moved) for name in packages]
        return pool_of([*chosen, *(each.id for each in sources if each.chosen)], known | hosted)


@lru_cache(maxsize=8)
def _read_expansions(packages: frozenset[str], ids: frozenset[str]) -> dict[str, Package]:
    """All pools share these, since there are more choices of packages than pools kept."""
    return {name: read_package(each) for name, each in expansions(packages, ids).items()}


def read_package(data: object, operations: Operations = ()) -> Package:
    return terms_with(operations).vocabulary.read(data, Package)


def _strings_in(parts: Operations) -> list[str]:
    """The string literals and keyword names in the classes of some parts, and in their modules."""

    def strings(values: Iterable[object]) -> Iterator[str]:
        for value in values:
            if isinstance(value, str):
                yield value
            elif isinstance(value, tuple | frozenset):
                yield from strings(value)
            elif isinstance(value, FunctionType):
                yield from strings([value.__code__])
            elif isinstance(value, CodeType):
                yield from strings(value.co_consts)

    holders = [each for part in parts for each in (part, sys.modules[part.__module__])]
    found = strings(value for holder in holders for value in vars(holder).values())
    return [word for word in found if word.isidentifier()]
