"""Warnings about an entry that is well formed, but will not do what its designer expects."""

from collections.abc import Iterator

from actors.games.skirmish.state import PLAYED_TO
from actors.games.skirmish.terms import TIMINGS, TYPES, ZONES
from protocol.ids import Json
from protocol.text import Label, quoted

_IN_PLAY = ("field", "terrain")

_TYPES_AT = {
    **dict.fromkeys(("summon", "attacks", "blocks"), ("creature",)),
    **dict.fromkeys(("cast", "resolved"), ("spell",)),
    **dict.fromkeys(("enter", "leave"), ("creature", "relic", "terrain")),
    "place": ("relic", "terrain"),
    "replace": ("terrain",),
}
"""The types that the card of a timing can have."""

_ZONES_AT = {
    **dict.fromkeys(("summon", "place", "enter", "leave", "attacks", "blocks"), _IN_PLAY),
    "draw": ("hand",),
    "cast": ("resolving",),
    "resolved": ("graveyard",),
    "discard": ("graveyard", *_IN_PLAY),
}
"""Where the card of a timing is when effects are matched against it."""

_BLIND_LIBRARY = Label(
    "nobody can see into a library, so this is picked blind. To look first, move the cards to the "
    "viewing zone and choose there. For chance, use `random`.",
    "牌库里的牌谁也看不见，只能盲选。要先查看，请把牌移到检视区再选；要随机，请用 random。",
)
_BLIND_HAND = Label(
    "another player's hand is face down, so this is picked blind. Let him choose, with `by`. "
    "For chance, use `random`.",
    "别人的手牌是暗的，只能盲选。可用 by 让他自己选；要随机，请用 random。",
)
_ONE_SUBTYPE = Label(
    "this is read as one subtype. Write several as `[beast, spirit]`.",
    "这会被当作一个副类别。多个副类别请写成 [beast, spirit]。",
)


def advice(entry: Json, is_card: bool) -> Iterator[tuple[str, Label]]:
    """Each warning, with its path inside the entry, which is in canonical form."""
    for path, part in _objects(entry, ""):
        if why := _blind_pick(part):
            yield path, why
    for index, effect in enumerate(entry.get("effects", ())):
        own_type = entry["type"] if is_card else None
        if why := _wrong_type(effect, own_type) or (own_type and _wrong_zone(effect, own_type)):
            never = Label(f"this never happens: {why.en}", f"此效果永远不会发生：{why.zh}")
            yield f"effects[{index}]{'.when' * ('when' in effect)}", never
    for index, subtype in enumerate(entry.get("subtypes", ())):
        if any(comma in subtype for comma in ",、"):
            yield f"subtypes[{index}]", _ONE_SUBTYPE


def replaced(entry: Json, stock: Json) -> Label | None:
    """A warning that an entry takes the place of one of the server's."""
    if entry == stock:
        return None
    en, zh = quoted(stock["name"]["en"]), quoted(Label(**stock["name"]).read("zh"))
    return Label(
        f"this replaces the server's {en} at your tables, in the stock decks too. "
        "To keep both, change the name or the id.",
        f"在你的牌桌上，它会取代服务器的 {zh}，内置套牌中的也不例外。若要并存，请修改名称或 id。",
    )


def _objects(data: object, path: str) -> Iterator[tuple[str, Json]]:
    if isinstance(data, list):
        for index, item in enumerate(data):
            yield from _objects(item, f"{path}[{index}]")
    elif isinstance(data, dict):
        yield path, data
        for key, value in data.items():
            yield from _objects(value, f"{path}.{key}" if path else key)


def _blind_pick(part: Json) -> Label | None:
    zones = part.get("cards")
    if not isinstance(zones, list) or part.keys().isdisjoint(("choose", "at_least", "at_most")):
        return None
    if "library" in zones:
        return _BLIND_LIBRARY
    is_anothers = part.get("of") in ("enemies", "others", "allies") and "by" not in part
    return _BLIND_HAND if "hand" in zones and is_anothers else None


def _is_about_itself(effect: Json) -> bool:
    return bool(effect.get("with", {}).get("card") == ["self"])


def _wrong_type(effect: Json, own_type: str | None) -> Label | None:
    if (possible := _TYPES_AT.get(effect.get("when", ""))) is None:
        return None
    is_own = own_type and _is_about_itself(effect)
    wanted = [own_type] if is_own else effect.get("with", {}).get("card.type", possible)
    if not set(possible).isdisjoint(wanted):
        return None
    timing, types = TIMINGS[effect["when"]].name, [TYPES[name] for name in possible]
    return Label(
        f"when {timing.en}, the card is a {' or '.join(each.en for each in types)}.",
        f"{timing.zh}时，那张牌只会是{'或'.join(each.zh for each in types)}。",
    )


def _wrong_zone(effect: Json, own_type: str) -> Label | None:
    home = PLAYED_TO[own_type]
    zones = [z for z in effect.get("in") or [home] if z == home or z not in PLAYED_TO.values()]
    if not zones:
        kind = TYPES[own_type]
        return Label(f"a {kind.en} is never in that zone.", f"{kind.zh}不会出现在该区域。")
    places = _ZONES_AT.get(effect.get("when", ""))
    if places is None or not _is_about_itself(effect) or not set(places).isdisjoint(zones):
        return None
    timing, place = TIMINGS[effect["when"]].name, ZONES[places[0]]
    return Label(
        f"when {timing.en}, that card is in the {place.en}, where this effect does not work. "
        f"Give it `in: {places[0]}`, or match the player in place of the card.",
        f"{timing.zh}时，那张牌在{place.zh}，而此效果在那里不生效。"
        f"请加上 in: {places[0]}，或改为匹配玩家而不是此牌。",
    )
