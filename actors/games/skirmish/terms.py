"""The names that Skirmish gives meaning to, and what people call them."""

from collections.abc import Mapping

from actors.cards.language.terms import (
    COMMON_ATTRIBUTES,
    RELATIONS,
    Labels,
    Terms,
    Timing,
    period_timings,
    phase_befores,
)
from actors.games.skirmish.cards import VOCABULARY, Deck
from protocol.text import Label

TYPES: Labels = {
    "creature": Label("creature", "生物"),
    "spell": Label("spell", "法术"),
    "relic": Label("relic", "宝物"),
    "terrain": Label("terrain", "地形"),
}
ZONES: Labels = {
    "library": Label("library", "牌库"),
    "hand": Label("hand", "手牌"),
    "field": Label("field", "战场"),
    "graveyard": Label("graveyard", "墓地"),
    "viewing": Label("viewing zone", "检视区"),
    "terrain": Label("terrain zone", "地形区"),
    "resolving": Label("table", "结算区"),
}
SHARED_ZONES = ("terrain", "resolving")
PHASES: Labels = {
    "upkeep": Label("upkeep", "维持阶段"),
    "draw": Label("draw phase", "抽牌阶段"),
    "main": Label("main phase", "主要阶段"),
    "battle": Label("battle phase", "战斗阶段"),
    "dusk": Label("dusk", "黄昏阶段"),
}
PURSE: Labels = {"mana": Label("mana", "法力"), "life": Label("life", "生命")}
NUMBERS: Labels = {
    **PURSE,
    "max_mana": Label("maximum mana", "法力上限"),
    "ready": Label("readiness", "就绪状态"),
    "settled": Label("right to attack", "进攻资格"),
    "damage": Label("damage", "所受伤害"),
}
QUERIES: Labels = {
    "cost": Label("cost", "费用"),
    "power": Label("power", "力量"),
    "toughness": Label("toughness", "体质"),
    "settled": NUMBERS["settled"],
    "tires": Label("need to tire when attacking", "进攻后是否疲劳"),
    "can_attack": Label("ability to attack", "能否进攻"),
    "can_block": Label("ability to block", "能否阻挡"),
    "blockable": Label("openness to blocks", "能否被阻挡"),
    "hand_limit": Label("hand limit", "手牌上限"),
    "field_limit": Label("field limit", "战场上限"),
}
ATTRIBUTES: Labels = {
    **COMMON_ATTRIBUTES,
    **QUERIES,
    **NUMBERS,
    **{name: label for name, label in ZONES.items() if name not in SHARED_ZONES},
    **{name: Label(name, label.zh) for name, label in RELATIONS.items()},
}
FIELDS: Labels = {
    "player": Label("player", "玩家"),
    "phase": Label("phase", "阶段"),
    "card": Label("card", "牌"),
    "became": Label("card afterwards", "移动后的牌"),
    "from": Label("origin", "起点"),
    "to": Label("destination", "去处"),
    "reason": Label("reason", "原因"),
    "target": Label("recipient", "对象"),
    "amount": Label("amount", "数值"),
    "source": Label("source", "来源"),
    "battle": Label("being in battle", "是否为战斗伤害"),
    "kind": Label("kind of counter", "指示物种类"),
    "defender": Label("defender", "防守者"),
    "attacker": Label("attacker", "进攻者"),
    "subject": Label("subject", "对象"),
    "by": Label("blocker", "阻挡者"),
}
PATHS: Labels = {
    "self": Label("this card", "此牌"),
    "you": Label("you", "你"),
    "target": Label("the target", "目标"),
    "it": Label("the one being looked at", "当前考察的对象"),
    "active": Label("the active player", "当前回合玩家"),
    **RELATIONS,
    "terrain": ZONES["terrain"],
    "event": Label("the event", "此事件"),
    "event.card": Label("the event's card", "事件中的牌"),
    "event.player": Label("the event's player", "事件中的玩家"),
    "event.target": Label("the event's recipient", "事件的对象"),
    "event.source": Label("the event's source", "事件的来源"),
    "event.amount": Label("the event's amount", "事件的数值"),
    "self.power": Label("this card's power", "此牌的力量"),
    "target.power": Label("the target's power", "目标的力量"),
    "you.life": Label("your life", "你的生命"),
    "you.hand.size": Label("the cards in your hand", "你的手牌数"),
    "you.library": Label("your library", "你的牌库"),
    "you.viewing": Label("your viewing zone", "你的检视区"),
}
"""The paths that the editor suggests."""

MOVE = ("card", "from", "to", "reason", "became")
_CHANGE = ("target", "amount", "source")

REASONS: Labels = {
    "draw": Label("a card is drawn", "抽牌"),
    "summon": Label("a creature is summoned", "召唤生物"),
    "cast": Label("a spell is cast", "施放法术"),
    "place": Label("a relic or terrain is played", "打出宝物或地形"),
    "discard": Label("a card is discarded", "弃牌"),
    "die": Label("a creature dies", "生物阵亡"),
    "create": Label("a token is created", "创造衍生物"),
    "replace": Label("a terrain is replaced", "地形被取代"),
    "resolved": Label("a spell has resolved", "法术结算完毕"),
    "move": Label("an effect moves a card", "效果移动牌"),
}
_CHANGES = {
    **{
        name: Timing(Label(f"{label.en} changes", f"{label.zh}改变"), _CHANGE)
        for name, label in NUMBERS.items()
    },
    "damage": Timing(Label("damage is dealt", "造成伤害"), (*_CHANGE, "battle")),
    "counter": Timing(Label("counters change", "指示物改变"), ("target", "kind", "amount")),
}
TIMINGS: Mapping[str, Timing] = {
    "enter": Timing(Label("a card enters play", "牌进场"), MOVE),
    "leave": Timing(Label("a card leaves play", "牌离场"), MOVE),
    "play": Timing(Label("a card is played", "打出牌"), ("card",)),
    **{reason: Timing(name, MOVE) for reason, name in REASONS.items()},
    "attacks": Timing(Label("a creature attacks", "生物进攻"), ("card", "defender")),
    "blocks": Timing(Label("a creature blocks", "生物阻挡"), ("card", "attacker")),
    **_CHANGES,
    **period_timings(PHASES),
    "out": Timing(Label("a player goes out", "玩家出局")),
}
BEFORES: Mapping[str, Timing] = {
    "move": Timing(Label("a card changes zone", "牌改变区域"), MOVE[:-1]),
    "draw": Timing(REASONS["draw"]),
    **_CHANGES,
    **phase_befores(PHASES),
}

TERMS = Terms(
    vocabulary=VOCABULARY,
    names={
        "reasons": REASONS,
        "zones": ZONES,
        "phases": PHASES,
        "windows": {"main": PHASES["main"]},
        "purse": PURSE,
        "numbers": NUMBERS,
        "queries": QUERIES,
        "attributes": ATTRIBUTES,
        "fields": FIELDS,
        "types": TYPES,
        "paths": PATHS,
    },
    timings=TIMINGS,
    befores=BEFORES,
    query_fields=("subject", "by"),
    roots=SHARED_ZONES,
    kinds={(Deck, "cards"): "cards"},
)
