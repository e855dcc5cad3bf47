"""What is wrong with a file, and where."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import evolve, field, frozen

from protocol.codec.marks import SERVER_ONLY
from protocol.ids import Json
from protocol.text import Label, Language, printable, quoted

MAX_FAULTS = 100
MAX_LABEL = 60


@frozen
class Fault:
    """`card` is the name of the card or other entry that the fault is in."""

    path: str
    message: Label
    card: str | None = None
    line: int | None = None
    is_warning: bool = field(default=False, metadata=SERVER_ONLY)
    """Whether a server takes the file in spite of it."""

    @property
    def label(self) -> Label:
        places = [place for place in (self.card, self.path) if place]
        en, zh = self.message.en, self.message.read("zh")
        return Label(": ".join([*places, en]), "：".join([*places, zh]))

    def in_file(self, file: Path, language: Language = "en") -> str:
        line = f":{self.line}" if self.line else ""
        return f"{printable(str(file))}{line}: {self.label.read(language)}"


def path_to(path: str, key: str) -> str:
    step = quoted(key, MAX_LABEL)[1:-1]
    return f"{path}.{step}" if path else step


def located(faults: Iterable[Fault], sections: Json, lines: Mapping[str, int]) -> list[Fault]:
    """The faults in the order of the file, each with its line and the name of its entry."""
    found = [
        evolve(fault, card=_entry_name(fault.path, sections), line=_line(fault.path.lower(), lines))
        for fault in faults
    ]
    return sorted(found, key=lambda fault: fault.line or 0)


def _entry_name(path: str, sections: Json) -> str | None:
    found = re.match(r"(\w+)\[(\d+)\]", path)
    entries = sections.get(found[1], ()) if found else ()
    entry = entries[int(found[2])] if found and int(found[2]) < len(entries) else None
    name = entry.get("name") if isinstance(entry, dict) else None
    name = str(name.get("en", "")) if isinstance(name, dict) else name
    return printable(name[:60]) if name and isinstance(name, str) else None


def _line(path: str, lines: Mapping[str, int]) -> int | None:
    """Follow the path as far as the file has it. A list of one may be written as its item."""
    reached = ""
    for step in re.findall(r"\.?[^.\[]+|\[\d+\]", path):
        if reached + step in lines:
            reached += step
        elif step != "[0]":
            break
    return lines.get(reached)
