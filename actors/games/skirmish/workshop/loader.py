"""From a stranger's text to a set that a table can use, or to all that is wrong with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

import orjson
from attrs import frozen

from actors.cards.language.parts.effects import Ability
from actors.cards.language.yaml import Document, parse_document
from actors.games.skirmish.cards import VOCABULARY, CardKind, CardSet, Deck, Subtype
from actors.games.skirmish.workshop.names import Names, unknown
from actors.games.skirmish.workshop.reader import MAX_FAULTS, Reader
from protocol.codec.json import dumps
from protocol.codec.marks import wire_fields
from protocol.errors import Invalid
from protocol.ids import Json
from protocol.text import Label, Language, printable, quoted

SECTIONS: Mapping[str, type] = {
    "cards": CardKind,
    "decks": Deck,
    "keywords": Ability,
    "counters": Ability,
    "rules": Ability,
    "subtypes": Subtype,
}
MAX_ENTRY = 500
"""Values in one card, so that its text stays short, and a bot can read it in a moment."""

_TOO_LONG = Label(f"this has more than {MAX_ENTRY} values.", f"此项超过 {MAX_ENTRY} 个值。")


@frozen
class Fault:
    """`card` is the name of the card, deck or ability that it is in."""

    path: str
    message: Label
    card: str | None = None
    line: int | None = None

    @property
    def label(self) -> Label:
        places = [place for place in (self.card, self.path) if place]
        en, zh = self.message.en, self.message.read("zh")
        return Label(": ".join([*places, en]), "：".join([*places, zh]))

    def in_file(self, file: Path, language: Language = "en") -> str:
        line = f":{self.line}" if self.line else ""
        return f"{printable(str(file))}{line}: {self.label.read(language)}"


@frozen
class Reading:
    """`data` is canonical. `sound` is the same, less the entries that have the wrong shape."""

    data: Json
    sound: Json
    faults: Sequence[Fault]

    @property
    def text(self) -> str:
        """What a journal keeps."""
        return orjson.dumps(self.sound).decode()


def read_set(
    source: str | bytes | Mapping[str, Any], earlier: Sequence[Json] = (), keep: bool = False
) -> Reading:
    """It may name what the `earlier` sets have. Raises `Invalid` only if it is no set at all."""
    document = parse_document(source if isinstance(source, str | bytes) else dumps(source))
    if not isinstance(document.data, dict):
        raise Invalid(
            "A card set is an object, with keys such as `cards` and `decks`.",
            "牌组文件应为一个对象，含有 cards、decks 等键。",
        )
    reader = Reader(Names([*earlier, document.data]), keep)
    data, sound = dict[str, Any](), dict[str, Any]()
    for section, given in reader.keyed(document.data, "").items():
        if section in SECTIONS:
            data[section], sound[section] = _read_section(reader, section, given)
        elif section != "$schema":
            tip = partial(unknown, section, Label("section", "部分"), SECTIONS)
            reader.complain(quoted(section)[1:-1], tip)
            data |= {section: given} if keep else {}
    for path, why in _clashes(data):
        reader.complain(path, why)
    faults = [_placed(fault, data, document) for fault in reader.faults]
    return Reading(data, sound, sorted(faults, key=lambda fault: fault.line or 0))


def _read_section(reader: Reader, section: str, given: object) -> tuple[list[Any], list[Any]]:
    cls, entries, sound = SECTIONS[section], list[Any](), []
    items = given if isinstance(given, list) else [given]
    most = get_args(wire_fields(CardSet)[section].type)[1].max
    if len(items) > most:
        raise Invalid(f"a set has at most {most} of these.", f"至多 {most} 项。", section)
    for index, item in enumerate(items):
        path, before = f"{section}[{index}]", len(reader.faults)
        if _size(item) > MAX_ENTRY:
            reader.complain(path, _TOO_LONG)
            entries.append(item)
            continue
        entry = reader.entry(item, cls, path, ["counter"] if section == "counters" else [])
        entries.append(entry)
        if len(reader.faults) >= MAX_FAULTS:
            continue
        told = {fault.path for fault in reader.faults[before:]}
        misshapen = VOCABULARY.faults(entry, cls)
        for fault in misshapen:
            if (where := f"{path}.{fault.path}".rstrip(".")) not in told:
                reader.complain(where, fault.cause)
        if not misshapen:
            sound.append(entry)
            for key, why in _card_faults(entry) if cls is CardKind and not told else ():
                reader.complain(f"{path}.{key}", why)
            if cls is Deck and "cards" not in entry:
                reader.complain(f"{path}.cards", Label("this is required.", "缺少此项。"))
    return entries, sound


def _size(data: object) -> int:
    children = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_size, children))


def _card_faults(card: Json) -> Iterator[tuple[str, Label]]:
    """What is well formed, but cannot be what the designer meant."""
    if card["type"] == "creature" and "toughness" not in card:
        yield "toughness", Label("a creature needs this.", "生物必须有此项。")
    for key in ("power", "toughness"):
        if card["type"] != "creature" and card.get(key):
            yield key, Label("only a creature has this.", "只有生物才有此项。")
    for index, effect in enumerate(card.get("effects", ()) if card["type"] == "spell" else ()):
        if not effect.get("in"):
            en = "a spell is never in play: put this under `play`, or name its zones with `in`."
            yield (
                f"effects[{index}]",
                Label(en, "法术不会留在场上：请写在 play 中，或用 in 指定区域。"),
            )


def _clashes(data: Json) -> Iterator[tuple[str, Label]]:
    """Keywords, counters and rules share their ids."""
    for group in (["cards"], ["decks"], ["subtypes"], ["keywords", "counters", "rules"]):
        seen = set()
        for section in group:
            for index, entry in enumerate(data.get(section, ())):
                name = entry.get("id") if isinstance(entry, dict) else None
                if isinstance(name, str) and name in seen:
                    why = Label(f"{quoted(name)} is defined twice.", f"{quoted(name)} 定义了两次。")
                    yield f"{section}[{index}].id", why
                seen.add(str(name))


def _placed(fault: Invalid, data: Json, document: Document) -> Fault:
    name = None
    if found := re.match(r"(\w+)\[(\d+)\]", fault.path):
        entries = data.get(found[1]) if found[1] in SECTIONS else None
        entry = entries[int(found[2])] if entries and int(found[2]) < len(entries) else None
        label = entry.get("name") if isinstance(entry, dict) else None
        name = printable(str(label.get("en", ""))[:60]) if isinstance(label, dict) else None
    return Fault(fault.path, fault.cause, name or None, _line(fault.path.lower(), document.lines))


def _line(path: str, lines: Mapping[str, int]) -> int | None:
    """Follows the path as far as the file has it. A list of one may be written as its item."""
    reached = ""
    for step in re.findall(r"\.?[^.\[]+|\[\d+\]", path):
        if reached + step in lines:
            reached += step
        elif step != "[0]":
            break
    return lines.get(reached)
