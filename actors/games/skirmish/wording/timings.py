"""Words for what sets an effect off: "whenever a Beast you control dies"."""

import re
from collections.abc import Mapping, Sequence
from string import Formatter

from attrs import frozen

from actors.games.skirmish import terms
from actors.games.skirmish.wording.nouns import Nouns, Traits
from actors.games.skirmish.wording.words import (
    CARD,
    CREATURE,
    PLAYER,
    Noun,
    Tense,
    Word,
    agreeing,
    fill,
    term,
)
from protocol.text import Label

_ANYONE = Noun("a player", "一位玩家", word=PLAYER)
_ANYTHING = Noun("a creature or player", "一个生物或玩家", word=Word("creature or player", "对象"))


@frozen
class _Template:
    """Its first field is its subject. `~` marks where Chinese says "would"."""

    en: str
    zh: str
    word: Word = CARD


_TEMPLATES: Mapping[str, _Template] = {
    "draw": _Template("{player} [draw] {card}", "{player}~抽{card}"),
    "summon": _Template("{player} [summon] {card}", "{player}召唤{card}", CREATURE),
    "cast": _Template("{player} [cast] {card}", "{player}施放{card}", Word("spell", "法术")),
    "place": _Template(
        "{player} [play] {card}", "{player}打出{card}", Word("relic or terrain", "宝物或地形")
    ),
    "play": _Template("{player} [play] {card}", "{player}打出{card}"),
    "discard": _Template("{player} [discard] {card}", "{player}弃置{card}"),
    "create": _Template("{player} [create] {card}", "{player}创造{card}", Word("token", "衍生物")),
    "die": _Template("{card} [die]", "{card}~阵亡", CREATURE),
    "enter": _Template("{card} [enter] play", "{card}进场"),
    "leave": _Template("{card} [leave] play", "{card}离场"),
    "replace": _Template("{card} [be] replaced", "{card}被取代", Word("terrain", "地形")),
    "resolved": _Template("{card} [resolve]", "{card}结算完毕", Word("spell", "法术")),
    "move": _Template("{card} [be] moved", "{card}~被移动"),
    "attacks": _Template("{card} [attack]", "{card}进攻", CREATURE),
    "blocks": _Template("{card} [block]", "{card}阻挡", CREATURE),
    "out": _Template("{player} [go] out", "{player}出局"),
    "counter": _Template("{target} [gain] or [lose] counters", "{target}~获得或失去指示物"),
    "damage": _Template("{target} [take] damage", "{target}~受到伤害"),
    "damage by": _Template("{source} [deal] damage", "{source}~造成伤害"),
    "damage by to": _Template("{source} [deal] damage to {target}", "{source}~对{target}造成伤害"),
}


class Occasion:
    """One timing with its `with`. What its words do not cover is left in `rest`.

    `sign` says that the effect cares only for a gain (1) or a loss (-1).
    """

    def __init__(self, voice: Nouns, code: str, traits: Traits, sign: int = 0) -> None:
        self.rest = dict(traits)
        self.parties: dict[str, Noun] = {}
        """What each of the event's fields is called afterwards."""
        self._voice, self._code, self._sign = voice, code, sign

    @property
    def is_moment(self) -> bool:
        return self._code.partition(".")[0] in terms.PERIODS and "." in self._code

    def moment(self) -> Label:
        period, _, edge = self._code.partition(".")
        player, name = self._party("player", PLAYER), terms.PERIODS[period]
        whose = Noun("each player", "每位玩家") if player == _ANYONE else player
        if edge == "phase":
            return fill("{} would begin", "将要进入{}", whose.own(name))
        return fill(
            f"the {edge} of {{}}", "{}开始" if edge == "start" else "{}结束", whose.own(name)
        )

    def clause(self, tense: Tense = "present") -> Label:
        template = self._template()
        fields = [name for _, name, _, _ in Formatter().parse(template.en) if name]
        nouns = {name: self._party(name, template.word, "player" not in fields) for name in fields}
        en = agreeing(template.en, nouns[fields[0]], tense)
        en = re.sub(r" or (would|has|have) ", " or ", en)
        zh = template.zh.replace("~", "将要" if tense == "would" else "")
        if tense == "perfect":
            zh = zh.replace("}", "}曾", 1)
        return fill(en, zh, **nouns)

    def _template(self) -> _Template:
        code, mentioned = self._code, {key.partition(".")[0] for key in self.rest}
        if code == "damage":
            code += " by" * ("source" in mentioned)
            code += " to" * ("source" in mentioned and bool(mentioned & {"target", "player"}))
            template = _TEMPLATES[code]
            if list(self.rest.get("battle", ())) != [True]:
                return template
            del self.rest["battle"]
            en, zh = template.en.replace("damage", "battle damage"), template.zh
            return _Template(en, zh.replace("伤害", "战斗伤害"))
        if code in terms.NUMBERS:
            verbs = {1: ("[gain]", "获得"), -1: ("[lose]", "失去")}
            en, zh = verbs.get(self._sign, ("[gain] or [lose]", "获得或失去"))
            name = terms.NUMBERS[code]
            subject = (
                "{player}"
                if code in (*terms.PURSE, "max_mana") and "target" not in mentioned
                else "{target}"
            )
            return _Template(f"{subject} {en} {name.en}", f"{subject}~{zh}{name.zh}")
        if code == "move" and list(self.rest.get("reason", ())) == ["die"]:
            code = str(self.rest.pop("reason")[0])
        if code not in _TEMPLATES:
            self.rest["reason"] = (code,)
        return _TEMPLATES.get(code, _TEMPLATES["move"])

    def _party(self, field: str, word: Word, takes_player: bool = False) -> Noun:
        rest, voice = self.rest, self._voice
        traits = (
            {key.partition(".")[2]: rest.pop(key) for key in [*rest] if key.startswith(f"{field}.")}
            if field not in rest and field != "player"
            else {}
        )
        if field in rest:
            noun = voice.party(rest.pop(field))
        elif field == "player":
            noun = _ANYONE
        else:
            side = traits.pop("controller", ()) if len(traits.get("controller", ())) == 1 else ()
            if not side and takes_player and field != "source" and len(rest.get("player", ())) == 1:
                side = rest.pop("player")
                self.parties["player"] = voice.party(side).again()
            if field == "card" or traits:
                noun = voice.some_card(traits, word, side)
            else:
                noun = self._anything(side)
        is_me = noun == voice.named["self"]
        self.parties[field] = Noun("it", "其", word=noun.word) if is_me else noun.again()
        return noun

    def _anything(self, side: Sequence[str | int]) -> Noun:
        if not side:
            return _ANYTHING
        player, creature = self._voice.party(side), self._voice.some_card({}, CREATURE, side)
        label = fill("{} or {}", "{}或{}", player, creature)
        return Noun(label.en, label.zh, word=_ANYTHING.word)


def timing_name(code: str) -> Label:
    before = code.removeprefix("before.")
    if before != code and before in terms.BEFORES:
        return fill("before {}", "{}之前", terms.BEFORES[before].name)
    return terms.TIMINGS[code].name if code in terms.TIMINGS else term({}, code)
