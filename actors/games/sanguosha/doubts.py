"""Finds Sanguosha data that is well formed, but could never do anything, and says what would."""

from collections.abc import Callable, Collection, Iterator, Mapping

from actors.cards.checking.names import as_list, objects_in
from actors.cards.language.parts.effects import Modifier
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
_ONLY_READ = Label(
    "the rules never ask this query. Modify `distance_out`, `distance_in` or `range`.",
    "规则不会询问此项：请修正 distance_out、distance_in 或 range。",
)
_ABOUT_A_USE = (
    *("use", "play", "targeting", "targeted", "dodged", "window", "effect", "declare"),
    *("damage", "damage.landed", "heal"),
)
"""The timings whose `card` is a card as it is used, which lies in no zone."""
_NOT_A_REAL_CARD = Label(
    "`event.card` is the card as it is used. Its real cards are `event.card.cards`.",
    "event.card 是使用中的牌，其实体牌请写 event.card.cards。",
)
_ALREADY_DISCARDED = Label(
    "the card that `judge` names is already discarded. "
    "Move `event.card` in a `when: judged` effect.",
    "judge 所命名的牌已经进入弃牌堆：请在 when: judged 效果中移动 event.card。",
)
_ALREADY_DEAD = Label(
    "a player's effects end as they die, so this cannot answer their own `death`. "
    "Write it under `rules`, with `player.general`.",
    "角色阵亡时其效果即失效，无法响应自己的 death：请写在 rules 中，并用 player.general 限定。",
)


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


def _only_read(query: object) -> Label | None:
    return _ONLY_READ if query in ("distance", "in_range") else None


def moves_a_use(entry: object) -> Label | None:
    for effect in objects_in(entry):
        if effect.get("when", effect.get("before")) not in _ABOUT_A_USE:
            continue
        parts = list(objects_in(effect))
        moved = [each.get(key) for each in parts for key in ("move", "discard", "reveal", "recast")]
        # In what it grants, `event` is another event.
        if "event.card" in moved and not any("effects" in each for each in parts):
            return _NOT_A_REAL_CARD
    return None


def moves_a_judged_card(entry: object) -> Label | None:
    parts = list(objects_in(entry))
    judged = [each["as"] for each in parts if "judge" in each and "as" in each]
    rebound = [each.get(key) for each in parts if "judge" not in each for key in ("as", "bind")]
    moved = (each["move"] for each in parts if "move" in each)
    is_late = any(name in judged and name not in rebound for name in moved)
    return _ALREADY_DISCARDED if is_late else None


def answers_its_own_death(entry: object) -> Label | None:
    """For any entry but a rule, whose `you` is whoever died."""
    filters = [each.get("with") for each in objects_in(entry) if each.get("when") == "death"]
    whose = [as_list(each.get("player")) for each in filters if isinstance(each, dict)]
    return _ALREADY_DEAD if ["you"] in whose or ["self"] in whose else None


def other_kind_tip(
    kind: str, word: str, marks: Collection[str], zones: Collection[str]
) -> Label | None:
    """For a word that is no name of this kind, how the language says what it seems to mean."""
    if kind in ("attributes", "numbers", "purse") and word in marks:
        return Label(
            " It is a mark: read it with `{counters: ID}`, and change it with `counter`.",
            "它是标记：请用 {counters: ID} 读取，用 counter 增减。",
        )
    if kind == "attributes" and word in zones:
        return Label(
            " The zone is shared, so its id stands alone.", "该区域是公用的，请直接写 id。"
        )
    if kind == "timings" and word in ("draw", "discard"):
        return Label(
            f" For the phase, write '{word}.start'. For cards, write `gained` or `lost`.",
            f"阶段请写 {word}.start；牌的得失请写 gained 或 lost。",
        )
    if kind == "timings" and word == "game.start":
        return Label(
            " Write `turn.start`, with `limited: true`.", "请写 turn.start，并加上 limited: true。"
        )
    return None


DOUBTS: Mapping[FieldKey, Callable[[object], Label | None]] = {
    (Modifier, "modify"): _only_read,
    (Damage, "like"): _no_damage,
    (Become, "of"): _not_in_use,
    (Stamp, "of"): _not_in_use,
    (Declaration, "declare"): _not_in_hand,
}
