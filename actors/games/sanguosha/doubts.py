"""Finds fields of Sanguosha's own parts that are well formed, but could never do anything."""

from collections.abc import Callable, Iterator, Mapping

from actors.cards.checking.names import as_list
from actors.cards.language.terms import RELATIONS, FieldKey
from actors.games.sanguosha.package import Declaration
from actors.games.sanguosha.parts import Become, Damage, Stamp
from protocol.text import Label

_ZONES = ("hand", "equipment", "judgement", "viewing", "draw_pile", "discard_pile", "shown")
_PLAYERS = ("you", "active", "controller", "player", "target", "source", "user", *RELATIONS)
_PLAYERS_AND_PLACES = (*_PLAYERS, *_ZONES, "weapon", "armor", "cards")
"""Ends of paths that lead neither to an event nor to a card as it is used."""

_NO_DAMAGE = Label(
    "this needs other damage: write `event`, in an effect that answers damage.",
    "此处需要另一次伤害：请在响应伤害的效果中写 event。",
)
_NOT_IN_USE = Label(
    "this needs a card that is being used, such as `event.card`.",
    "此处需要一张正在使用的牌，例如 event.card。",
)
_NOT_IN_HAND = Label("only hand cards can be declared.", "只有手牌才能扣置声称。")


def _leaves(selector: object) -> Iterator[object]:
    """The selectors that one is made of."""
    for each in as_list(selector):
        if isinstance(each, dict) and "among" in each:
            yield from _leaves(each["among"])
        else:
            yield each


def _finds(selector: object, ends: tuple[str, ...]) -> bool:
    """Whether it searches players or zones, or is a path with one of these ends."""
    if isinstance(selector, dict):
        return not selector.keys().isdisjoint(("players", "cards", "zones"))
    return isinstance(selector, str) and selector.rpartition(".")[2] in ends


def _no_damage(selector: object) -> Label | None:
    ends = (*_PLAYERS_AND_PLACES, "self", "card")
    return _NO_DAMAGE if any(_finds(each, ends) for each in _leaves(selector)) else None


def _not_in_use(selector: object) -> Label | None:
    ends = (*_PLAYERS_AND_PLACES, "event")
    return _NOT_IN_USE if any(_finds(each, ends) for each in _leaves(selector)) else None


def _not_in_hand(selector: object) -> Label | None:
    for each in _leaves(selector):
        if isinstance(each, dict):
            places = as_list(each.get("cards") or each.get("zones"))
        else:
            places = [step for step in str(each).split(".") if step in (*_ZONES, "weapon", "armor")]
        if any(place != "hand" for place in places):
            return _NOT_IN_HAND
    return None


DOUBTS: Mapping[FieldKey, Callable[[object], Label | None]] = {
    (Damage, "like"): _no_damage,
    (Become, "of"): _not_in_use,
    (Stamp, "of"): _not_in_use,
    (Declaration, "declare"): _not_in_hand,
}
