"""The arena's record: a line of JSON for each finished game, in the order in which they ended.

Each line stands alone, and is added by one write. So a kill can spoil only the last, whose game
is then played again.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import orjson
from attrs import asdict, frozen

from actors.table.model.inputs import Input
from actors.table.model.setup import Setup
from actors.testing.arena.play import TimedInput
from actors.testing.arena.results import Result
from protocol.codec.json import dumps, parse, structure, unstructure
from protocol.encoding import decode_text
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.text import quoted

_OPENING = b'{"number":'
_INPUTS = {cls.type: cls for cls in get_args(Input)}
_MOST_DEPTH = 100


@frozen
class Run:
    """All that decides how each game of a run goes. `files` has a digest of each that it reads."""

    game: str
    version: int
    bots: tuple[str, ...]
    seats: int
    seed: str
    options: Mapping[str, Any]
    most_moves: int
    files: Mapping[str, str]
    models: Mapping[str, Any]


@frozen
class Line:
    """One game. Its setup and inputs are read only to replay it."""

    number: int
    result: Result
    run: Run
    whole: Json

    def setup(self) -> Setup:
        return structure(self.whole.get("setup"), Setup, path="setup")

    def inputs(self) -> list[TimedInput]:
        try:
            return [(int(i["at"]), structure(i, _INPUTS[i["type"]])) for i in self.whole["inputs"]]
        except (KeyError, TypeError, ValueError):
            raise Invalid("they cannot be read.", path="inputs") from None


@frozen
class _Heading:
    number: int
    run: Run


def write_line(
    number: int, result: Result, run: Run, setup: Setup, inputs: Sequence[TimedInput]
) -> bytes:
    given = [{"at": at, **unstructure(each)} for at, each in inputs]
    line = {"number": number, **unstructure(result), "run": run, "setup": setup, "inputs": given}
    return dumps(line) + b"\n"


def read_record(path: Path) -> Iterator[Line]:
    return _lines(path, _sound_part(path, path.read_bytes()))


def resume_record(path: Path, run: Run) -> dict[int, Result]:
    """The results that the file has, by number. It is left ready to be added to."""
    found = path.read_bytes() if path.is_file() else b""
    sound, results = _sound_part(path, found), dict[int, Result]()
    for line in _lines(path, sound):
        if line.run != run:
            raise Failure(f"{path} is of another run: {_change(line.run, run)}. Use a new file.")
        results.setdefault(line.number, line.result)
    if sound != found:
        mended = path.with_name(f"{path.name}.{os.getpid()}")
        mended.write_bytes(sound)
        mended.replace(path)
    return results


def _sound_part(path: Path, data: bytes) -> bytes:
    """Whole lines, in UTF-8."""
    last = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :]
    if last and _OPENING.startswith(last[: len(_OPENING)]):
        try:
            orjson.loads(last)
        except orjson.JSONDecodeError:
            data = data.removesuffix(last)
    try:
        lines = decode_text(data).encode().splitlines()
    except Invalid as fault:
        raise Failure(f"{path}: {fault}") from None
    return b"".join(line + b"\n" for line in lines)


def _lines(path: Path, data: bytes) -> Iterator[Line]:
    for place, text in enumerate(data.splitlines(), 1):
        if not text.strip():
            continue
        try:
            whole = parse(text, _MOST_DEPTH)
            heading, result = structure(whole, _Heading), structure(whole, Result)
            if len(result.seats) != heading.run.seats:
                raise Invalid(f"expected {heading.run.seats}.", path="seats")
        except Invalid as fault:
            raise Failure(f"{path}, line {place}, is no game of an arena: {fault}") from None
        yield Line(heading.number, result, heading.run, whole)


def _change(old: Run, new: Run) -> str:
    was, now = asdict(old), asdict(new)
    key = next(key for key in now if was[key] != now[key])
    if key == "files":
        name = next(n for n in {**old.files, **new.files} if old.files.get(n) != new.files.get(n))
        return f"the file {quoted(name, 80)} is not the same"
    old_value, new_value = (
        quoted(value if isinstance(value, str) else dumps(value).decode(), 200)
        for value in (was[key], now[key])
    )
    return f"it has {key} {old_value}, not {new_value}"
