"""The names that Sanguosha gives meaning to. Its cards have written texts, so few need a label."""

from collections.abc import Mapping

from actors.cards.language.parts import effects, operations, selectors, values
from actors.cards.language.terms import (
    COMMON_ATTRIBUTES,
    RELATIONS,
    FieldKey,
    Labels,
    Terms,
    Timing,
    period_timings,
    phase_befores,
)
from actors.cards.language.vocabulary import Vocabulary
from actors.games.sanguosha import parts
from actors.games.sanguosha.doubts import DOUBTS
from actors.games.sanguosha.package import SLOTS, SUITS, CardKind, Declaration, General, Package
from protocol.text import Label


def _names(*names: str) -> Labels:
    return {name: Label(name) for name in names}


def _timings(**fields: tuple[str, ...]) -> dict[str, Timing]:
    return {code: Timing(Label(code), own) for code, own in fields.items()}


PHASES = _names("start", "judgement", "draw", "play", "discard", "end")
IN_CHINESE = {
    **{"魏": "wei", "蜀": "shu", "吴": "wu", "吳": "wu", "群": "qun"},
    **{"武器": "weapon", "防具": "armor", "延时": "delayed", "延時": "delayed"},
}
"""A new kingdom or subtype that contains one of these is taken for the game's own, miswritten."""
_SHARED_ZONES = ("draw_pile", "discard_pile", "resolving", "shown")
_OWN_ZONES = ("hand", "equipment", "judgement", "viewing")
_NUMBERS = _names("hp", "max_hp", "dying")
_QUERIES = _names(
    *("distance_out", "distance_in", "range", "reach", "targetable", "extra_targets"),
    *("use_limit", "hand_limit", "distance", "in_range", "switched_off", "suit"),
)
_ATTRIBUTES = _names(
    *("wounded", "general", "kingdom", "gender", "weapon", "armor", *_OWN_ZONES, *RELATIONS),
    *("id", "suit", "rank", "color", "user", "nature", "face_down"),
)
_REASONS = _names(
    *("draw", "use", "play", "equip", "delay", "resolve", "judge", "spent", "discard", "replace"),
    *("death", "penalty", "create", "move", "recast", "contest", "declare"),
)

_TARGETING = (
    *("card", "target", "answers", "user_answers"),
    *("unanswerable", "forced", "ignores_armor"),
)
_ZONE_CHANGE = ("zone", "cards", "count", "reason", "by")
_NEED = Timing(Label("need"), ("kind", "target", "card", "ignores_armor")).fields
_DAMAGE = ("target", "amount", "source", "card", "nature", "indirect", "ignores_armor")
_CHANGES = _timings(
    damage=_DAMAGE,
    heal=("target", "amount", "source", "card"),
    lose_hp=("target", "amount"),
    counter=("target", "kind", "amount"),
)
_TIMINGS = {
    **period_timings(PHASES),
    **_timings(use=("card", "targets"), play=("card",), targeting=_TARGETING, targeted=_TARGETING),
    **_timings(lost=_ZONE_CHANGE, gained=_ZONE_CHANGE, dying=("source",), death=("source",)),
    **_timings(judging=("card", "reason"), judged=("card", "reason"), turned_over=()),
    **_timings(**{"damage.landed": _DAMAGE, "dying.asked": ("target",)}),
    **_CHANGES,
}
_BEFORES = {
    **phase_befores(PHASES),
    **_timings(turn_draw=("amount",), effect=_TARGETING, move=("card", "from", "to", "reason")),
    **_timings(window=_TARGETING, declare=("card", "targets", "skill", "truthful")),
    **_CHANGES,
}
_QUERY_FIELDS = ("subject", "card", "by", "to", "follow_up", "skill", "innate", "suit")
_FIELDS = [field for timing in (*_TIMINGS.values(), *_BEFORES.values()) for field in timing.fields]

_TRAITS = ("suit", "color", "gender", "kingdom", "general", "nature", "skill")
"""The attributes whose values are names of a kind that is called after them."""
_KINDS: Mapping[FieldKey, str] = {
    (Package, "needs"): "packages",
    (Package, "deck"): "cards",
    (General, "skills"): "skills",
    (parts.Request, "request"): "cards",
    (parts.FollowUp, "follow_up"): "cards",
    (parts.Supply, "supply"): "cards",
    (parts.Use, "use"): "cards",
    (parts.CanTarget, "can_target"): "cards",
    (parts.Become, "become"): "cards",
    (parts.Damage, "nature"): "natures",
    (CardKind, "counts_as"): "cards",
    (CardKind, "nature"): "natures",
    (Declaration, "naming"): "wanted",
}
_PLAYERS = {
    "damage": ("to", "source"),
    "heal": ("to",),
    "lose_hp": ("of",),
    "judge": ("judge",),
    "request": ("at",),
    "follow_up": ("at",),
    "supply": ("from",),
    "use": ("at",),
    "turn_over": ("turn_over",),
    "can_target": ("by", "at"),
}
"""The fields of each part that must find players."""

TERMS = Terms(
    vocabulary=Vocabulary().plus(*parts.PARTS),
    names={
        "types": _names("basic", "trick", "equipment"),
        "subtypes": _names("instant", "delayed", *SLOTS),
        "zones": _names(*_SHARED_ZONES, *_OWN_ZONES),
        "phases": PHASES,
        "windows": _names("play", "need"),
        "purse": _names("hp", "max_hp"),
        "numbers": _NUMBERS,
        "queries": _QUERIES,
        "attributes": {**COMMON_ATTRIBUTES, **_NUMBERS, **_QUERIES, **_ATTRIBUTES},
        "fields": _names(*_FIELDS, *_QUERY_FIELDS),
        "reasons": _REASONS,
        "suits": _names(*SUITS),
        "colors": _names("red", "black"),
        "genders": _names("male", "female"),
        "kingdoms": _names("wei", "shu", "wu", "qun"),
    },
    timings=_TIMINGS,
    befores=_BEFORES,
    query_fields=_QUERY_FIELDS,
    events={
        **dict.fromkeys(("affects", "resolve", "finish"), _TIMINGS["targeting"].fields),
        **dict.fromkeys(("need", "convert", "declare"), _NEED),
    },
    roots=(*_SHARED_ZONES, "nobody"),
    kinds={
        **_KINDS,
        (General, "kingdom"): "kingdoms",
        (values.Word, "word"): "words",
        (parts.Stamp, "stamp"): "queries",
    },
    traits={"id": None, **{n: f"{n}s" for n in _TRAITS}},
    sorts={(head, key): ("players",) for head, keys in _PLAYERS.items() for key in keys}
    | {(head, head): ("cards", "zones") for head in ("recast", "declare")},
    doubts=DOUBTS,
    exact=True,
    # Release 0.1 checked only these fields. A package that it served must still be served.
    essential=frozenset(
        {
            *_KINDS,
            (effects.Triggered, "when"),
            (effects.Replacement, "before"),
            (effects.Activated, "activate"),
            (effects.Conversion, "as"),
            (selectors.Cards, "cards"),
            (operations.Move, "to"),
        }
    ),
)
