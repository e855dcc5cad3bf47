"""Finds parts that are given the wrong sort of thing, which they would silently skip or misread."""

from collections.abc import Mapping

from actors.cards.checking.names import KnownNames
from actors.cards.language.parts.base import Value
from actors.cards.language.parts.conditions import Compare
from actors.cards.language.parts.effects import Modifier
from actors.cards.language.parts.operations import Edit
from actors.cards.language.terms import COMMON_ATTRIBUTES, RELATIONS, Labels, Terms
from actors.cards.wording.words import either, fill
from protocol.ids import Json
from protocol.text import Label, quoted

_SORTS: Labels = {
    "players": Label("players", "玩家"),
    "cards": Label("cards", "牌"),
    "zones": Label("zones", "区域"),
    "effects": Label("effects", "效果"),
}
_CARDS, _PLAYERS = ("cards", "zones"), ("players",)
_NEEDS: Mapping[tuple[str, str], tuple[str, ...]] = {
    ("move", "move"): _CARDS,
    ("move", "of"): _PLAYERS,
    ("move", "by"): _PLAYERS,
    ("contest", "contest"): _PLAYERS,
    ("poll", "poll"): _PLAYERS,
    ("activate", "by"): _PLAYERS,
    ("draw", "by"): _PLAYERS,
    ("discard", "discard"): _CARDS,
    ("shuffle", "shuffle"): ("zones",),
    ("reveal", "reveal"): _CARDS,
    ("reveal", "to"): _PLAYERS,
    ("create", "of"): _PLAYERS,
    ("damage", "to"): ("players", "cards"),
    ("change", "of"): ("players", "cards"),
    ("use", "by"): _PLAYERS,
    ("request", "from"): _PLAYERS,
    ("eliminate", "eliminate"): _PLAYERS,
    ("option", "by"): _PLAYERS,
    ("convert", "convert"): _CARDS,
    ("cards", "of"): _PLAYERS,
    ("zones", "of"): _PLAYERS,
    ("cancel", "cancel"): ("effects",),
}
_OF_PATH_END: Mapping[str, str] = {
    **dict.fromkeys(("you", "active", "controller", "owner", "player", "defender"), "players"),
    **dict.fromkeys(RELATIONS, "players"),
    **dict.fromkeys(("card", "cards", "became", "attacker"), "cards"),
}
_AMOUNTS = ("size", "limit", "excess", "amount", "count", "rank", "answers", "user_answers")
_SIDES = ("compare", "is", "is_not")


def sort_of(selector: object, known: Mapping[str, str | None], terms: Terms) -> str | None:
    """What a selector finds, where that is plain from its data."""
    if isinstance(selector, str):
        end = selector.rpartition(".")[2]
        by_end = "zones" if end in terms.names["zones"] else _OF_PATH_END.get(end)
        return known.get(selector, by_end)
    return next((sort for sort in _SORTS if isinstance(selector, dict) and sort in selector), None)


def read_as_numbers(cls: type, fields: Json, terms: Terms) -> tuple[str, ...]:
    """The keys of a part that may hold anything, but are read as numbers here."""
    if cls is Compare:
        is_numeric = any(key not in _SIDES or _is_number(fields[key], terms) for key in fields)
        return _SIDES if is_numeric else ()
    is_numeric = cls is Modifier or (cls is Edit and _is_number(fields.get("edit"), terms))
    return ("set",) if is_numeric else ()


def _is_number(data: object, terms: Terms) -> bool:
    if isinstance(data, str):
        return data.rpartition(".")[2] in (
            *_AMOUNTS,
            *terms.names["numbers"],
            *terms.names["queries"],
        )
    return (
        bool(terms.vocabulary.best_fit(data, Value))
        if isinstance(data, dict)
        else type(data) is int
    )


def not_a_number(zone: object) -> Label:
    fix = quoted(f"{zone}.size", 80) if isinstance(zone, str) else "{count: ...}"
    return Label(
        f"this is a zone, not the number of cards in it. Write {fix}.",
        f"这是区域，不是其中的牌数。请写 {fix}。",
    )


def not_comparable(attribute: str, names: KnownNames) -> Label | None:
    """Why cards cannot be ranked by an attribute. An unknown one has a fault of its own."""
    terms = names.terms
    if attribute not in terms.names["attributes"]:
        return None
    is_other = attribute in (*terms.traits, *COMMON_ATTRIBUTES, *terms.names["purse"])
    if _is_number(attribute, terms) and not is_other:
        return None
    name = quoted(attribute)
    return Label(
        f"{name} is not a number on a card, so neither card could win.",
        f"{name} 不是牌上的数值，无法比较大小。",
    )


def mismatch(head: str, key: str, found: str | None, terms: Terms) -> Label | None:
    needed = terms.sorts.get((head, key)) or _NEEDS.get((head, key))
    if not needed or not found or found in needed:
        return None
    names = either(_SORTS[sort] for sort in needed)
    return fill("this needs {}, but finds {}.", "此处需要{}，得到的却是{}。", names, _SORTS[found])
