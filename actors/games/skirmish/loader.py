"""Reads a card set, which may come from any client, and finds all that is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, get_args

import orjson
from attrs import frozen

from actors.cards.checking.checker import Checker
from actors.cards.checking.faults import Fault, located
from actors.cards.checking.names import KnownNames, as_list, objects_in, slug, unknown
from actors.cards.checking.typos import dropped_text, respelt
from actors.cards.language.parts.effects import Ability
from actors.cards.language.yaml import Document, parse_document
from actors.games.skirmish.advice import advice
from actors.games.skirmish.cards import CardKind, CardSet, Deck, Subtype
from actors.games.skirmish.decks import read_deck_list
from actors.games.skirmish.terms import TERMS, TYPES
from protocol.codec.json import dumps
from protocol.codec.marks import wire_fields
from protocol.errors import Invalid
from protocol.ids import Json
from protocol.text import Label, quoted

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
class Reading:
    """A set in canonical form. `sound` is `data` without the entries that have the wrong shape."""

    data: Json
    sound: Json
    faults: Sequence[Fault]
    warnings: Sequence[Fault]
    """What is wrong with the set, but does not keep it from being played."""

    @property
    def text(self) -> str:
        """The form in which a table's options, and so its journal, keep the set."""
        return orjson.dumps(self.sound).decode()


def read_set(
    source: str | bytes | Mapping[str, Any] | Document,
    earlier: Sequence[Json] = (),
    keep: bool = False,
) -> Reading:
    """The set may use what the `earlier` ones define. Raises `Invalid` if it is no set at all."""
    if isinstance(source, Mapping):
        source = dumps(source)
    document = source if isinstance(source, Document) else parse_document(source)
    if not isinstance(document.data, dict):
        raise Invalid(
            "A card set is an object, with keys such as `cards` and `decks`.",
            "牌组文件应为一个对象，含有 cards、decks 等键。",
        )
    misspelt: list[Fault] = []
    if not keep:
        # A section may be written in any letter case, so it is known by the key that it has.
        keys = {slug(key): key for key in document.data}
        document, misspelt = respelt(document, [keys.get(name, name) for name in SECTIONS])
    checker = Checker(names_in([*earlier, document.data]), {(Deck, "cards"): read_deck_list}, keep)
    data, sound = dict[str, Any](), dict[str, Any]()
    for section, given in checker.keyed(document.data, "").items():
        if section in SECTIONS:
            data[section], sound[section] = _read_section(checker, section, given)
        elif section != "$schema":
            tip = partial(unknown, section, Label("section", "部分"), SECTIONS)
            checker.complain(quoted(section)[1:-1], tip)
            data |= {section: given} if keep else {}
    for path, why in _clashes(data):
        checker.complain(path, why)
    sections = {section: data[section] for section in sound}
    found = located([*misspelt, *dropped_text(document), *checker.faults], sections, document.lines)
    warnings = [fault for fault in found if fault.is_warning]
    return Reading(data, sound, [fault for fault in found if not fault.is_warning], warnings)


def names_in(sets: Sequence[Json]) -> KnownNames:
    """All that these sets can refer to. They may be as they were written, faults and all."""
    ids: dict[str, dict[str, str]] = {}
    for section in SECTIONS:
        entries = [e for each in sets for e in as_list(_lowered(each).get(section))]
        spellings = [_spellings(_lowered(entry)) for entry in entries]
        by_name = {other: own[0] for own in spellings for other in own}
        ids[section] = by_name | {own[0]: own[0] for own in spellings if own}
    for card in (card for each in sets for card in as_list(_lowered(each).get("cards"))):
        for name in _words(_lowered(card).get("subtypes")):
            ids["subtypes"].setdefault(name, name)
    # A move raises a timing that has the name of its reason.
    moves = [part for part in map(_lowered, objects_in(list(sets))) if "move" in part]
    ids["reasons"] = ids["timings"] = {r: r for move in moves for r in _words(move.get("reason"))}
    facts = [_lowered(part.get("facts")) for part in map(_lowered, objects_in(list(sets)))]
    ids["fields"] = {name: name for each in facts for name in each}
    ids["kinds"] = ids["counters"] | ids["cards"]
    ids["wanted"] = {name: name for name in TYPES} | ids["subtypes"] | ids["cards"]
    return KnownNames(TERMS, ids)


def _lowered(value: object) -> Json:
    return {slug(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def _words(value: object) -> list[str]:
    return [slug(str(each)) for each in as_list(value) if type(each) in (str, int) and each != ""]


def _spellings(entry: Json) -> list[str]:
    """The words that refer to an entry. The first is its id."""
    name = _lowered(entry.get("name")) or {"en": entry.get("name")}
    return _words([entry.get("id"), name.get("en"), name.get("zh")])


def _read_section(checker: Checker, section: str, given: object) -> tuple[list[Any], list[Any]]:
    cls, entries, sound = SECTIONS[section], list[Any](), []
    items = as_list(given)
    most = get_args(wire_fields(CardSet)[section].type)[1].max
    if len(items) > most:
        raise Invalid(f"a set has at most {most} of these.", f"至多 {most} 项。", section)
    for index, item in enumerate(items):
        path, before = f"{section}[{index}]", len(checker.faults)
        if _size(item) > MAX_ENTRY:
            checker.complain(path, _TOO_LONG)
            entries.append(item)
            continue
        entry, is_sound = checker.entry(item, cls, path, ["counter"] * (section == "counters"))
        entries.append(entry)
        if is_sound:
            sound.append(entry)
            is_clean = all(fault.is_warning for fault in checker.faults[before:])
            for key, why in _card_faults(entry) if cls is CardKind and is_clean else ():
                checker.complain(f"{path}.{key}", why)
            for key, why in advice(entry, cls is CardKind) if is_clean and cls is not Deck else ():
                checker.advise(f"{path}.{key}", why)
            if cls is Deck and "cards" not in entry:
                checker.complain(f"{path}.cards", Label("this is required.", "缺少此项。"))
    return entries, sound


def _size(data: object) -> int:
    children = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_size, children))


def _card_faults(card: Json) -> Iterator[tuple[str, Label]]:
    """Faults in a card that is well formed, but cannot be what its designer meant."""
    if card["type"] == "creature" and "toughness" not in card:
        yield "toughness", Label("a creature needs this.", "生物必须有此项。")
    for key in ("power", "toughness"):
        if card["type"] != "creature" and card.get(key):
            yield key, Label("only a creature has this.", "只有生物才有此项。")
    for index, effect in enumerate(card.get("effects", ()) if card["type"] == "spell" else ()):
        if not effect.get("in"):
            en = "a spell is never in play: put this under `play`, or name its zones with `in`."
            zh = "法术不会留在场上：请写在 play 中，或用 in 指定区域。"
            yield f"effects[{index}]", Label(en, zh)


def _clashes(data: Json) -> Iterator[tuple[str, Label]]:
    """Ids that are defined twice. A keyword, a counter and a rule may not share one."""
    for group in (["cards"], ["decks"], ["subtypes"], ["keywords", "counters", "rules"]):
        seen = set()
        for section in group:
            for index, entry in enumerate(data.get(section, ())):
                name = entry.get("id") if isinstance(entry, dict) else None
                if isinstance(name, str) and name in seen:
                    why = Label(f"{quoted(name)} is defined twice.", f"{quoted(name)} 定义了两次。")
                    yield f"{section}[{index}].id", why
                seen.add(str(name))
