"""Words for the timing of an effect, as in "whenever you draw a card"."""

import re
from collections.abc import Mapping, Sequence
from string import Formatter

from actors.cards.language.terms import periods
from actors.cards.wording.nouns import Nouns, Traits
from actors.cards.wording.phrasebook import Template
from actors.cards.wording.words import (
    PLAYER,
    Noun,
    Tense,
    Word,
    a,
    agreeing,
    either_noun,
    fill,
)
from protocol.text import Label

_ANYONE = Noun("a player", "一位玩家", word=PLAYER)
_TEMPLATES: Mapping[str, Template] = {
    "draw": Template("{player} [draw] {card}", "{player}~抽{card}"),
    "discard": Template("{player} [discard] {card}", "{player}弃置{card}"),
    "create": Template("{player} [create] {card}", "{player}创造{card}", Word("token", "衍生物")),
    "enter": Template("{card} [enter] play", "{card}进场"),
    "leave": Template("{card} [leave] play", "{card}离场"),
    "move": Template("{card} [be] moved", "{card}~被移动"),
    "counter": Template("{target} [gain] or [lose] counters", "{target}~获得或失去指示物"),
    "damage": Template("{target} [take] damage", "{target}~受到伤害"),
    "damage by": Template("{source} [deal] damage", "{source}~造成伤害"),
    "damage by to": Template("{source} [deal] damage to {target}", "{source}~对{target}造成伤害"),
}


class Occasion:
    """Words one timing, and owns the traits of its `with`. Those not yet worded are in `rest`.

    `sign` says that the effect cares only for a gain (1) or a loss (-1).
    """

    def __init__(self, nouns: Nouns, code: str, traits: Traits, sign: int = 0) -> None:
        self.rest = dict(traits)
        self.parties: dict[str, Noun] = {}
        """What each of the event's fields is called afterwards."""
        self._nouns, self._code, self._sign = nouns, code, sign
        self._book = nouns.lexicon.book
        self._periods = periods(self._book.terms.names["phases"])

    @property
    def is_moment(self) -> bool:
        return self._code.partition(".")[0] in self._periods and "." in self._code

    def _moment(self) -> Label:
        period, _, edge = self._code.partition(".")
        player, name = self._party("player", PLAYER), self._periods[period]
        whose = Noun("each player", "每位玩家") if player == _ANYONE else player
        if edge == "phase":
            return fill("{} would begin", "将要进入{}", whose.own(name))
        zh = "{}开始" if edge == "start" else "{}结束"
        return fill(f"the {edge} of {{}}", zh, whose.own(name))

    def clause(self, tense: Tense = "present") -> Label:
        if self.is_moment:
            moment = self._moment()
            return fill("{} has come", "已到{}", moment) if tense == "perfect" else moment
        template = self._template()
        fields = [name for _, name, _, _ in Formatter().parse(template.en) if name]
        nouns = {name: self._party(name, template.word, "player" not in fields) for name in fields}
        en = agreeing(template.en, nouns[fields[0]], tense)
        en = re.sub(r" or (would|has|have) ", " or ", en)
        zh = template.zh.replace("~", "将要" if tense == "would" else "")
        if tense == "perfect":
            zh = zh.replace("}", "}曾", 1)
        return fill(en, zh, **nouns)

    def _template(self) -> Template:
        code, mentioned = self._code, {key.partition(".")[0] for key in self.rest}
        if code == "damage":
            code += " by" * ("source" in mentioned)
            code += " to" * ("source" in mentioned and bool(mentioned & {"target", "player"}))
            template = _TEMPLATES[code]
            if list(self.rest.get("battle", ())) != [True]:
                return template
            del self.rest["battle"]
            en, zh = template.en.replace("damage", "battle damage"), template.zh
            return Template(en, zh.replace("伤害", "战斗伤害"))
        if name := self._book.terms.names["numbers"].get(code):
            verbs = {1: ("[gain]", "获得"), -1: ("[lose]", "失去")}
            en, zh = verbs.get(self._sign, ("[gain] or [lose]", "获得或失去"))
            is_player = code in self._book.player_numbers and "target" not in mentioned
            subject = "{player}" if is_player else "{target}"
            return Template(f"{subject} {en} {name.en}", f"{subject}~{zh}{name.zh}")
        named_moves = [[reason] for _, reason in self._book.moves]
        if code == "move" and list(self.rest.get("reason", ())) in named_moves:
            code = str(self.rest.pop("reason")[0])
        if known := self._book.timings.get(code) or _TEMPLATES.get(code):
            return known
        # Any other timing is raised by a move that has it as its reason.
        self.rest["reason"] = (code,)
        return _TEMPLATES["move"]

    def _party(self, field: str, word: Word, takes_player: bool = False) -> Noun:
        rest, nouns = self.rest, self._nouns
        if field in rest:
            noun = nouns.party(rest.pop(field))
        elif field == "player":
            noun = _ANYONE
        else:
            keys = [key for key in rest if key.startswith(f"{field}.")]
            traits = {key.partition(".")[2]: rest.pop(key) for key in keys}
            side = traits.pop("controller", ()) if len(traits.get("controller", ())) == 1 else ()
            if not side and takes_player and field != "source" and len(rest.get("player", ())) == 1:
                side = rest.pop("player")
                self.parties["player"] = nouns.party(side).again()
            if field == "card" or traits:
                noun = nouns.some_card(traits, word, side)
            else:
                noun = self._anything(side)
        is_me = noun == nouns.named["self"]
        self.parties[field] = Noun("it", "其", word=noun.word) if is_me else noun.again()
        return noun

    def _anything(self, side: Sequence[str | int]) -> Noun:
        """Whatever can take damage, on one side or on any."""
        unit = self._book.unit
        word = Word(f"{unit.one} or player", "对象")
        if not side:
            return Noun(a(word.one), f"一{unit.measure}{unit.zh}或玩家", word=word)
        player, card = self._nouns.party(side), self._nouns.some_card({}, unit, side)
        return either_noun([player, card], word)
