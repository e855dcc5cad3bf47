"""Slips in a file as it was typed: keys that are misspelt, and text that YAML leaves out."""

from collections.abc import Collection
from itertools import islice

from actors.cards.checking.faults import MAX_FAULTS, Fault, path_to
from actors.cards.checking.names import nearest, unknown
from actors.cards.language.yaml import Document
from protocol.ids import Json
from protocol.text import Label, printable


def dropped_text(document: Document) -> list[Fault]:
    """A warning for each thing that was typed, and that YAML leaves out."""
    return [
        Fault(printable(p), why, is_warning=True)
        for p, why in islice(document.dropped.items(), MAX_FAULTS)
    ]


def respelt(document: Document, known: Collection[str]) -> tuple[Document, list[Fault]]:
    """A file with its misspelt sections put right, so that they are checked, and their faults."""
    meant = {typed: key for key, typed in misspelt_keys(document.data, known).items()}
    lines = dict(document.lines)
    for typed, key in meant.items():
        old = typed.lower()
        lines |= {key + p.removeprefix(old): n for p, n in lines.items() if p.startswith(old)}
    data = {meant.get(key, key): value for key, value in document.data.items()}
    section = Label("section", "部分")
    faults = [
        Fault(path_to("", typed), unknown(typed, section, [key])) for typed, key in meant.items()
    ]
    return Document(data, lines, document.dropped), faults


def misspelt_keys(data: Json, known: Collection[str]) -> dict[str, str]:
    """For each known key that an object lacks, the unknown key that seems to stand for it."""
    strays = islice((key for key in data if key not in known and data[key] is not None), MAX_FAULTS)
    return {near: key for key in strays if (near := nearest(key, known)) and near not in data}
