"""What the card editor asks of the server."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

import orjson

from actors.cards.checking.faults import Fault
from actors.cards.checking.names import built_in
from actors.cards.checking.schema import file_schema
from actors.cards.language.terms import Labels
from actors.cards.language.yaml import parse_document, parse_yaml, write_yaml
from actors.games.skirmish.advice import replaced
from actors.games.skirmish.cards import CardSet
from actors.games.skirmish.decks import as_deck
from actors.games.skirmish.library import Library
from actors.games.skirmish.loader import SECTIONS, Reading, names_in, read_set
from actors.games.skirmish.pool import CardPool, ParsedSet, parsed, pool_of
from actors.games.skirmish.terms import TERMS, TYPES
from protocol.encoding import decode_text
from protocol.errors import Invalid
from protocol.games.skirmish.views import Catalog
from protocol.ids import Json
from protocol.text import Label

_ABILITIES = ("keywords", "counters", "rules")


def tools(library: Library) -> dict[str, Callable[[bytes], object]]:
    texts = tuple(library.texts.values())
    return {
        "sets": partial(_sets, library.texts),
        "schema": partial(_schema, texts),
        "check": partial(_check, texts),
        "import": partial(_import, texts),
        "export": _export,
    }


@cache
def set_schema() -> Json:
    schema = file_schema(CardSet, TERMS, Path(__file__).with_name("glossary.yaml"))
    hidden = {"type": "string", "title": Label("$schema"), "x-advanced": True}
    schema["properties"]["$schema"] = hidden
    # A deck's cards may also be written as lines, such as `3x Quill Newt`.
    deck = schema["$defs"]["Deck"]["properties"]
    title, lines = deck["cards"].pop("title"), {"type": ["array", "string"], "x-short": True}
    deck["cards"] = {"title": title, "anyOf": [deck["cards"], lines]}
    return schema


def describe_last(texts: tuple[str, ...]) -> Catalog:
    """The entries of the last set. It is often a draft, so it stays out of the tables' cache."""
    pool = CardPool([*map(parsed, texts[:-1]), ParsedSet(texts[-1])])

    def ids(*sections: str) -> list[str]:
        return [entry["id"] for name in sections for entry in pool.data[-1].get(name, ())]

    decks = [pool.decks[name] for name in ids("decks")]
    return pool.describe(ids("cards"), ids(*_ABILITIES), decks)


def _entries(catalog: Catalog) -> Json:
    return {"cards": catalog.cards, "abilities": catalog.abilities, "decks": catalog.decks}


def _sets(texts: Mapping[str, str], _: bytes) -> Json:
    pool = pool_of(tuple(texts.values()))
    everything = pool.describe(pool.cards, pool.catalog.abilities, pool.decks.values())
    sets = [{"id": name, "set": orjson.loads(text)} for name, text in texts.items()]
    return {"sets": sets, **_entries(everything), "rules": pool.rules}


def _schema(texts: tuple[str, ...], _: bytes) -> Json:
    return {"schema": set_schema(), "names": _known_names(pool_of(texts))}


def _known_names(pool: CardPool) -> dict[str, list[Json]]:
    def section(name: str) -> Labels:
        ids = (entry["id"] for data in pool.data for entry in data.get(name, ()))
        return {each: pool.lexicon.ability(each) for each in ids}

    cards = {card.id: card.name for card in pool.cards.values()}
    used = (name for card in pool.cards.values() for name in card.subtypes)
    subtypes = {name: pool.lexicon.subtype(name) for name in (*pool.lexicon.subtypes, *used)}
    kinds = {**built_in(TERMS), "cards": cards, "subtypes": subtypes}
    kinds |= {name: section(name) for name in ("keywords", "counters")}
    kinds["wanted"] = {**TYPES, **subtypes, **cards}
    names: dict[str, list[Json]] = {
        kind: [{"id": key, "name": name} for key, name in known.items()]
        for kind, known in kinds.items()
    }
    for kind, timings in (("timings", TERMS.timings), ("befores", TERMS.befores)):
        for entry in names[kind]:
            entry["fields"] = timings[entry["id"]].fields
    return names


def _check(texts: tuple[str, ...], body: bytes) -> Json:
    earlier = pool_of(texts).data
    try:
        reading = read_set(body, earlier)
    except Invalid as fault:
        return {"faults": [Fault(fault.path, fault.cause)], **_entries(Catalog({}, {}, {}))}
    entries = _entries(describe_last((*texts, reading.text)))
    return {"faults": reading.faults, "warnings": _warnings(reading, earlier), **entries}


def _import(texts: tuple[str, ...], body: bytes) -> Json:
    """`is_list` says that the file was a bare list of cards, which has become a deck."""
    earlier = pool_of(texts).data
    deck = as_deck(decode_text(body), names_in(earlier))
    document = deck or parse_document(body)
    if not isinstance(document.data, dict):
        raise Invalid(
            "This is neither a card set, which has `cards` or `decks`, nor a deck list, which has "
            "only a card and a count on each line.",
            "这既不是牌组文件（含 cards 或 decks），也不是牌表（每行只有牌名和张数）。",
        )
    reading = read_set(document, earlier)
    return {
        "set": read_set(document, earlier, keep=True).data,
        # A list's wrong total has no line, and is often the result of a fault that has one.
        "faults": sorted(reading.faults, key=lambda fault: fault.line == 0),
        "warnings": _warnings(reading, earlier),
        "is_list": deck is not None,
    }


def _warnings(reading: Reading, earlier: Sequence[Json]) -> list[Fault]:
    """A host may mean to replace a shipped entry. In the editor it takes only a choice of name."""
    warnings = list(reading.warnings)
    for section in SECTIONS:
        stock = {entry["id"]: entry for each in earlier for entry in each.get(section, ())}
        for index, entry in enumerate(reading.data.get(section, ())):
            name = entry.get("id") if isinstance(entry, dict) else None
            if isinstance(name, str) and name in stock and (why := replaced(entry, stock[name])):
                warnings.append(Fault(f"{section}[{index}].name", why))
    return warnings


def _export(body: bytes) -> Json:
    data = parse_yaml(body)
    if not isinstance(data, dict):
        raise Invalid("A card set is an object.", "牌组文件应为一个对象。")
    return {"text": "\n".join(_section(key, value) for key, value in data.items()) or "{}\n"}


def _section(key: str, entries: object) -> str:
    """One section as YAML, with a blank line between entries."""
    if not isinstance(entries, list):
        return write_yaml({key: entries}, inline_from=1)
    text = write_yaml({key: [_shortened(entry) for entry in entries]}, inline_from=3)
    return text.replace("\n  - ", "\n\n  - ").replace(":\n\n", ":\n", 1)


def _shortened(data: object, key: str = "") -> object:
    """Data as a person writes it: a list of one as its item, and a plain label as its text."""
    if isinstance(data, list):
        items = [_shortened(item) for item in data]
        return items[0] if len(items) == 1 and not isinstance(items[0], list) else items
    if not isinstance(data, dict):
        return data
    if key in ("name", "label", "summary") and data.keys() == {"en"}:
        return data["en"]
    return {name: _shortened(value, name) for name, value in data.items()}
