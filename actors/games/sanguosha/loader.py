"""Finds all that is wrong with a package, given those that come before it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from attrs import evolve, fields_dict

from actors.cards.checking.bindings import bound_in
from actors.cards.checking.checker import Checker
from actors.cards.checking.faults import Fault, located
from actors.cards.checking.names import KnownNames, as_list, did_you_mean, nearest, objects_in, slug
from actors.cards.checking.typos import dropped_text, respelt
from actors.cards.language.parts.base import Part
from actors.cards.language.terms import Terms
from actors.cards.language.yaml import Document
from actors.games.sanguosha.doubts import (
    answers_its_own_death,
    moves_a_judged_card,
    moves_a_use,
    other_kind_tip,
)
from actors.games.sanguosha.package import (
    DECLARED,
    CardKind,
    General,
    Mark,
    Package,
    Rule,
    Skill,
    read_face,
)
from actors.games.sanguosha.pool import SOLDIER
from actors.games.sanguosha.shipped import ENTRIES, EXPANSIONS, aside, set_aside
from actors.games.sanguosha.terms import IN_CHINESE, TERMS
from protocol.codec.marks import wire_fields
from protocol.errors import Invalid
from protocol.ids import Json
from protocol.text import Label, quoted

SECTIONS: Mapping[str, type] = dict(
    zip(ENTRIES, (CardKind, Skill, General, Mark, Rule), strict=True)
)

_OF_A_PACKAGE = ("cards", "skills", "timings", "zones", "natures")
"""The kinds of name that only a package and those that need it may use."""
_NEAR = 0.8
"""How like a known name a new one must be for it to count as a misspelling."""
_NEVER_DEALT = Label(
    "nobody can get this card: list it under `deck`, or make it with `convert`, `create` or `use`.",
    "没有玩家能得到这张牌：请把它列入 deck，或用 convert、create、use 产生它。",
)
_NO_BEARER = Label(
    "a rule has no `self` to put a counter on: give `counter` a `to`, such as `you`.",
    "规则没有 self，标记无处可放：请为 counter 写上 to，例如 you。",
)


def terms_with(operations: Sequence[type[Part]]) -> Terms:
    return evolve(TERMS, vocabulary=TERMS.vocabulary.plus(*operations)) if operations else TERMS


def check_package(
    document: Document,
    others: Mapping[str, Json],
    operations: Sequence[type[Part]] = (),
    in_python: Collection[str] = (),
    optional: Collection[str] = EXPANSIONS,
) -> list[Fault]:
    """`in_python` has the strings in the packages' Python, any of which it may use as a name.

    The `optional` ones among the others count only if it needs them. Until then their ids are free.
    """
    document, misspelt = respelt(document, wire_fields(Package))
    data = document.data
    # What a package's own part is given, it too may use as a name.
    given = _words(value for _, call in _calls(data, operations) for value in call.values())
    needs = needs_of(data, others)
    beside = {name: each for name, each in others.items() if name in needs or name not in optional}
    checker = Checker(_names(terms_with(operations), data, beside, others, [*in_python, *given]))
    _check_zones(checker, data, beside)
    checker.entry({key: data[key] for key in data if key not in SECTIONS}, Package, "")
    sections = {section: as_list(data.get(section, [])) for section in SECTIONS}
    taken = {SOLDIER.id, *_ids(beside.values(), *SECTIONS)}
    for section, entries in sections.items():
        for index, entry in enumerate(entries):
            path = f"{section}[{index}]"
            _check_entry(checker, entry, SECTIONS[section], path, operations)
            for name in _values([entry], "id"):
                checker.complain(f"{path}.id", id_taken(name) if name in taken else None)
                taken.add(name)
    deck = data.get("deck")
    deck = deck if isinstance(deck, dict) else {}
    made = {*deck, *_values(objects_in(data), "as", "create", "use", "become"), *in_python, *given}
    for index, card in enumerate(sections["cards"]):
        if not made.issuperset(_values([card], "id")):
            checker.advise(f"cards[{index}]", _NEVER_DEALT)
    for kind, faces in deck.items():
        for index, face in enumerate(as_list(faces)):
            try:
                if isinstance(face, str):
                    read_face(face)
            except Invalid as fault:
                checker.complain(f"deck.{quoted(kind, 60)[1:-1]}[{index}]", fault.cause)
    found = located([*misspelt, *checker.faults], sections, document.lines)
    # A stray key is a fault here already, so its line is not reported twice.
    told = {fault.line for fault in found if not fault.is_warning}
    dropped = located(dropped_text(document), sections, document.lines)
    found += [fault for fault in dropped if fault.line not in told]
    return sorted(found, key=lambda fault: fault.line or 0)


def id_taken(name: str) -> Label:
    return Label(f"the id {quoted(name)} is taken.", f"id {quoted(name)} 已被占用。")


def needs_of(data: Json, others: Mapping[str, Json]) -> list[str]:
    """The packages that this one builds on, however indirectly."""
    names = ["core", *_values([data], "needs")]
    for name in names:
        names += [need for need in _values([others.get(name)], "needs") if need not in names]
    return names


def names_taken(hosted: Mapping[str, Json]) -> list[str]:
    """The ids that a table's own packages give a meaning of their own to."""
    apart = [data for data in hosted.values() if not _needs_an_expansion(data, hosted)]
    markers = _values(objects_in(apart), "counter", "keyword")
    return [*_ids(hosted.values(), *SECTIONS, "zones"), *markers]


def as_meant(data: Json, hosted: Mapping[str, Json]) -> Json:
    """A package that builds on an expansion still means ours by an id that ours has given up."""
    if not _needs_an_expansion(data, hosted):
        return data
    own = [data, *(hosted[name] for name in needs_of(data, hosted) if name in hosted)]
    return set_aside(data, {*names_taken(hosted)} - {*_ids(own, *SECTIONS, "zones")})


def _needs_an_expansion(data: Json, hosted: Mapping[str, Json]) -> bool:
    ours = {aside(name, taken) for name in EXPANSIONS for taken in ([], [name])} - {*hosted}
    return not ours.isdisjoint(needs_of(data, hosted))


def _check_zones(checker: Checker, data: Json, others: Mapping[str, Json]) -> None:
    """A zone is read as a player's attribute, so it may not hide one."""
    taken = {DECLARED.id, *TERMS.names["attributes"], *TERMS.names["zones"]}
    taken.update(_ids(others.values(), "zones"))
    for index, zone in enumerate(as_list(data.get("zones"))):
        for name in _values([zone], "id"):
            checker.complain(f"zones[{index}].id", id_taken(name) if name in taken else None)
            taken.add(name)


def _check_entry(
    checker: Checker, entry: object, cls: type, path: str, operations: Sequence[type[Part]]
) -> None:
    # A loop's next round may read what this one binds further down.
    bound = bound_in([each for each in objects_in(entry) if each.keys() & {"repeat", "for_each"}])
    # A skill may be put on a player as a counter, or granted.
    bound |= {"counter"} if cls in (Skill, Mark) else set()
    calls = _calls(entry, operations)
    for part, call in calls:
        # There is no telling when a part that is written in Python binds or reads a name.
        result = getattr(fields_dict(part).get("as_"), "default", None)
        bound |= {"it", "target", *bound_in(entry), *_words([call.get("as_"), result])}
    checker.entry(entry, cls, path, bound)
    if not calls:
        checker.warn_of_unread()
    checker.advise(path, moves_a_judged_card(entry))
    checker.advise(path, moves_a_use(entry))
    checker.advise(path, None if cls is Rule else answers_its_own_death(entry))
    # In what a rule grants, `self` is the bearer.
    parts = list(objects_in(entry)) if cls is Rule else []
    if not any("grant" in each for each in parts):
        is_astray = any("counter" in each and "to" not in each for each in parts)
        checker.advise(path, _NO_BEARER if is_astray else None)


def _calls(data: object, operations: Sequence[type[Part]]) -> list[tuple[type, Json]]:
    """Each use of a package's own parts."""
    return [(part, each) for each in objects_in(data) for part in operations if part.key in each]


def _names(
    terms: Terms,
    data: Json,
    beside: Mapping[str, Json],
    others: Mapping[str, Json],
    in_python: list[str],
) -> KnownNames:
    """The game's names, and those that this package and the ones `beside` it define."""
    packages, needs = [*beside.values(), data], needs_of(data, others)
    visible = [*(package for name, package in beside.items() if name in needs), data]
    objects = list(objects_in(packages))
    traits = [each["with"] for each in objects if isinstance(each.get("with"), dict)]
    paths = _words(value for each in objects for value in each.values())
    read = {
        *(step for path in paths for step in path.split(".")[1:]),
        *(step for each in traits for key in each for step in key.split(".")),
        *_words(value for each in traits for value in each.values()),
        *_values(objects, "query", "total"),
    }

    def if_read(written: Iterable[str]) -> list[str]:
        """A query, field or keyword is defined by being both written and read."""
        return [*(name for name in written if name in read), *in_python]

    def unless_misspelt(written: list[str], known: Collection[str]) -> list[str]:
        """Any new name will do, except a known one in another form, or a near one never read."""
        new = [n for n in written if _usual_form(n) not in known]
        return [n for n in new if n in read or not get_close_matches(slug(n), known, 1, _NEAR)]

    skills, zones = _ids(visible, "skills"), _ids(visible, "zones")
    shared = _values((z for z in _entries(visible, "zones") if _is_shared(z)), "id")
    marks = _ids(visible, "marks")
    counters = [*marks, *unless_misspelt(_values(objects, "counter"), marks), *in_python]
    tables = [each.get(key) for each in objects for key in ("given", "facts")]
    given = [key for table in tables if isinstance(table, dict) for key in table]
    queries = if_read(_values(objects, "modify", "stamp"))
    subtypes = unless_misspelt(_values(objects, "subtypes"), terms.names["subtypes"])
    # In release 0.1 a package could make up natures for itself, by editing the event.
    natures = [each.get("set") for each in objects if each.get("edit") == "nature"]
    kingdoms = _values(_entries(packages, "generals"), "kingdom")
    defined = {
        "packages": list(others),
        "cards": _ids(visible, "cards"),
        "skills": skills,
        "zones": zones,
        "natures": [*_ids(visible, "natures"), *_values(natures, "word"), *in_python],
        "wanted": [
            *terms.names["types"],
            *terms.names["subtypes"],
            *subtypes,
            *_ids(packages, "cards"),
        ],
        "timings": _values(objects_in(visible), "signal"),
        "kinds": [*_ids(packages, "cards"), *counters],
        "generals": [SOLDIER.id, *_ids(packages, "generals")],
        "counters": [*skills, *counters],
        "keywords": [*skills, *if_read(_values(objects, "keyword", "keywords"))],
        "reasons": [
            *_values((each for each in objects if "move" in each), "reason"),
            *_ids(packages, "cards", "skills", "marks", "rules"),
            *in_python,
        ],
        "queries": queries,
        "attributes": [*queries, *(name for name in zones if name not in shared)],
        "numbers": in_python,
        "purse": in_python,
        "fields": if_read([*_values(objects, "edit"), *given]),
        "subtypes": subtypes,
        "kingdoms": unless_misspelt(kingdoms, terms.names["kingdoms"]),
    }
    known = [name for kind in (*terms.names.values(), *defined.values()) for name in kind]
    defined["words"] = [*known, *unless_misspelt(_values(objects, "word"), known)]
    ids = {kind: {name: name for name in names} for kind, names in defined.items()}
    if zones:
        # The checker tells a zone from a number by this list.
        all_zones = {**terms.names["zones"], **{name: Label(name) for name in zones}}
        roots = (*terms.roots, *shared)
        terms = evolve(terms, names={**terms.names, "zones": all_zones}, roots=roots)
    return KnownNames(terms, ids, partial(_advice, others, defined, marks))


def _is_shared(zone: object) -> bool:
    return isinstance(zone, dict) and bool(zone.get("shared"))


def _usual_form(word: str) -> str:
    return next((name for zh, name in IN_CHINESE.items() if zh in word), slug(word))


def _advice(
    others: Mapping[str, Json],
    defined: Mapping[str, list[str]],
    marks: Collection[str],
    kind: str,
    word: str,
) -> Label | None:
    """The tip for a name that is in Chinese, is of another kind, or belongs to another package."""
    if (usual := _usual_form(word)) in TERMS.names.get(kind, defined.get(kind, ())):
        return did_you_mean(usual)
    if tip := other_kind_tip(kind, word, marks, defined["zones"]):
        return tip
    section = "skills" if kind in ("keywords", "counters") else kind
    for name, package in others.items() if section in _OF_A_PACKAGE else ():
        if word in (
            _values(objects_in(package), "signal")
            if kind == "timings"
            else _ids([package], section)
        ):
            name = quoted(name)
            return Label(
                f" It is in the package {name}: add that to `needs`.",
                f"它在扩展包 {name} 中：请把该包加入 needs。",
            )
    if kind in ("cards", "skills") and not nearest(word, defined[kind]):
        return Label(
            " If another package has it, add that to `needs`, and give its file first.",
            "若它在别的扩展包中，请把该包加入 needs，并先给出该包的文件。",
        )
    return None


def _words(values: Iterable[object]) -> list[str]:
    return [each for value in values for each in as_list(value) if isinstance(each, str)]


def _values(objects: Iterable[object], *keys: str) -> list[str]:
    """The words that some objects have under these keys. The data may have any shape."""
    return _words(each.get(key) for each in objects if isinstance(each, dict) for key in keys)


def _entries(packages: Iterable[Json], *sections: str) -> list[Any]:
    return [entry for each in packages for name in sections for entry in as_list(each.get(name))]


def _ids(packages: Iterable[Json], *sections: str) -> list[str]:
    return _values(_entries(packages, *sections), "id")
