"""Finds operations that are aimed at the wrong sort of thing, which they would silently skip."""

from collections.abc import Mapping

from actors.cards.language.terms import RELATIONS, Labels, Terms
from actors.cards.wording.words import either, fill
from protocol.text import Label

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


def sort_of(selector: object, known: Mapping[str, str | None], terms: Terms) -> str | None:
    """What a selector finds, where that is plain from its data."""
    if isinstance(selector, str):
        end = selector.rpartition(".")[2]
        by_end = "zones" if end in terms.names["zones"] else _OF_PATH_END.get(end)
        return known.get(selector, by_end)
    return next((sort for sort in _SORTS if isinstance(selector, dict) and sort in selector), None)


def mismatch(head: str, key: str, found: str | None, terms: Terms) -> Label | None:
    needed = terms.sorts.get((head, key)) or _NEEDS.get((head, key))
    if not needed or not found or found in needed:
        return None
    names = either(_SORTS[sort] for sort in needed)
    return fill("this needs {}, but finds {}.", "此处需要{}，得到的却是{}。", names, _SORTS[found])
