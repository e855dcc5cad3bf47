"""A card's rules text: a line of keywords, then a paragraph for each effect."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from actors.cards.language.parts import base
from actors.cards.language.parts.base import Constant, Ref, Value, walk
from actors.cards.language.parts.conditions import Compare, Matches, Not
from actors.cards.language.parts.effects import (
    Ability,
    Action,
    Activated,
    Conversion,
    Effect,
    Modifier,
    Reaction,
    Triggered,
)
from actors.cards.language.parts.operations import Cancel
from actors.cards.language.parts.selectors import Cards, Players, Refined
from actors.games.skirmish import terms
from actors.games.skirmish.cards import CardKind
from actors.games.skirmish.wording.operations import Operations
from actors.games.skirmish.wording.phrases import THAT_EVENT
from actors.games.skirmish.wording.timings import Occasion
from actors.games.skirmish.wording.words import (
    CARD,
    CREATURE,
    IT,
    NOTHING,
    PLAYER,
    YOU,
    Lexicon,
    Noun,
    Word,
    a,
    capital,
    clause,
    either,
    fill,
    joined,
    listing,
    numeral,
    sentence,
    signed,
    term,
)
from protocol.text import Label

_SWITCHES = (
    ("settled", True, "can attack at once", "可以立即进攻"),
    ("settled", False, "can't attack", "不能进攻"),
    ("can_attack", False, "can't attack", "不能进攻"),
    ("can_block", False, "can't block", "不能阻挡"),
    ("blockable", False, "can't be blocked", "不能被阻挡"),
    ("tires", False, "[stay] ready when attacking", "进攻后保持就绪"),
)
_PERSONAL = frozenset(("you", "controller", *terms.RELATIONS)) - {"everyone"}
_EACH = Ref("counter.amount")
_GAIN = Compare(compare=Ref("event.amount"), above=Constant(0))
_LOSS = Compare(compare=Ref("event.amount"), below=Constant(0))
_THAT_PLAYER = Noun("that player", "该玩家", word=PLAYER)
_THIS_CREATURE = Noun("this creature", "此生物", word=CREATURE)


def type_line(card: CardKind, lexicon: Lexicon) -> Label:
    subtypes = joined(map(lexicon.subtype, card.subtypes), " ", "／")
    return joined([capital(terms.TYPES[card.type]), subtypes], " · ", " · ")


def card_text(card: CardKind, lexicon: Lexicon) -> Label:
    name = terms.TYPES[card.type]
    me = Noun(f"this {name.en}", f"此{name.zh}", word=Word(name.en, name.zh))
    paragraphs = [joined(map(lexicon.ability, card.keywords), ", ", "，")]
    if card.play:
        paragraphs.append(Paragraph(lexicon, me).on_play(card.play, card.type == "spell"))
    paragraphs += _paragraphs(card.effects, lexicon, me, shared=card.type == "terrain")
    return joined(paragraphs, "\n", "\n")


def ability_text(ability: Ability, section: str, lexicon: Lexicon) -> Label:
    me = {"keywords": _THIS_CREATURE, "rules": Noun("this rule", "此规则")}.get(section)
    bearer = me or Noun("the bearer", "持有者")
    return joined(_paragraphs(ability.effects, lexicon, bearer, section == "rules"), "\n", "\n")


def _paragraphs(
    effects: Sequence[Effect], lexicon: Lexicon, me: Noun, shared: bool = False
) -> Iterator[Label]:
    """What has no owner serves each player in turn, and calls him "you"."""
    for effect, toughness in _paired(effects):
        if shared and isinstance(effect, Modifier) and isinstance(effect.of, Cards):
            for_all = evolve(effect, of=evolve(effect.of, of=Ref("everyone")))
            if effect.of.of == base.YOU and not _is_personal((for_all, toughness)):
                effect = for_all
        each_has = shared and _is_personal((effect, toughness))
        if each_has and isinstance(effect, Reaction) and "player" not in effect.with_:
            effect = evolve(effect, with_={**effect.with_, "player": ("you",)})
        text = Paragraph(lexicon, me).effect(effect, toughness)
        yield fill("Each player has “{}”", "每位玩家具有「{}」", text) if each_has else text


def _is_personal(data: object) -> bool:
    """Whether it matters who "you" are."""
    for part in walk(data):
        words = {each for values in getattr(part, "with_", {}).values() for each in values}
        words |= {part.steps[0]} if isinstance(part, Ref) else set()
        words |= {part.players} if isinstance(part, Players) else set()
        is_asked = getattr(part, "chooses", False) or getattr(part, "optional", False)
        if is_asked or isinstance(part, Activated | Conversion) or words & _PERSONAL:
            return True
    return False


def _paired(effects: Sequence[Effect]) -> Iterator[tuple[Effect, Value | None]]:
    """A change of power, and the like change of toughness that follows it, read as one."""
    waiting = list(reversed(effects))
    while waiting:
        effect, following = waiting.pop(), waiting[-1] if waiting else None
        toughness = None
        if isinstance(effect, Modifier) and isinstance(following, Modifier) and effect.add:
            twin = evolve(following, modify="power", add=effect.add, set=None)
            if following.modify == "toughness" and not following.set and effect == twin:
                toughness = following.add
                waiting.pop()
        yield effect, toughness


class Paragraph(Operations):
    """Words one effect."""

    def on_play(self, action: Action, is_spell: bool) -> Label:
        lead = (
            NOTHING
            if is_spell
            else fill("when you play {}, ", "当你打出{}时，", self.named["self"])
        )
        if action.if_ and is_spell:
            test = self.explained(self.condition(action.if_))
            only = sentence(fill("cast this only if {}", "仅当{}时才能施放", test))
            return joined([only, self._body(lead, action)], " ", "")
        return self._body(joined([lead, self._if(action)], "", ""), action)

    def effect(self, effect: Effect, toughness: Value | None = None) -> Label:
        if effect.in_:
            self.named["self"] = Noun("this card", "此牌", word=CARD)
        match effect:
            case Reaction():
                text = self._reaction(effect)
            case Activated():
                text = self._activated(effect)
            case Modifier():
                text = self._static(effect, self._modifier(effect, toughness))
            case _:
                assert isinstance(effect, Conversion)
                text = self._static(effect, self._conversion(effect))
        if isinstance(effect, Action) and effect.limit:
            times = {1: "once", 2: "twice"}.get(effect.limit, f"{effect.limit} times")
            limit = Label(
                f"Only {times} each turn.", f"每回合限{numeral(effect.limit).read('zh')}次。"
            )
            text = joined([text, limit], " ", "")
        if isinstance(effect, Reaction) and effect.priority:
            en, zh = ("before", "先") if effect.priority > 0 else ("after", "后")
            rank = Label(f"(This goes {en} other effects.)", f"（此效果{zh}于其他效果结算。）")
            text = joined([text, rank], " ", "")
        if effect.in_:
            zones = either(term(terms.ZONES, name) for name in effect.in_)
            text = fill("In your {}: {}", "在你的{}中：{}", zones, text)
        return text

    def granted(self, subject: Noun, effects: Sequence[Effect]) -> Label:
        gains = []
        for effect, toughness in _paired(effects):
            if isinstance(effect, Modifier) and effect == Modifier(
                modify=effect.modify, set=effect.set, add=effect.add
            ):
                gains.append(self._predicate(subject, effect, toughness))
            else:
                word = subject.word if subject.word in (PLAYER, CREATURE) else CARD
                inner = Paragraph(self.lexicon, Noun(f"this {word.one}", f"此{word.zh}", word=word))
                inner.named = {**self.named, **inner.named}
                gains.append(
                    clause(subject, "[gain] “{}”", "获得「{}」", inner.effect(effect, toughness))
                )
            subject = Noun("", "", subject.plural)
        return joined(gains, " and", "并")

    def _if(self, effect: Effect, *tests: Label) -> Label:
        said = [*tests, *([self.condition(effect.if_)] if effect.if_ else [])]
        return (
            fill("if {}, ", "若{}，", self.explained(listing(said, "and", "且")))
            if said
            else NOTHING
        )

    def _body(self, lead: Label, action: Action) -> Label:
        first, *rest = self.steps(action.targets, action.do)
        if isinstance(action, Reaction) and action.optional:
            whole = joined([first, *rest], ", then ", "，然后")
            is_order = not whole.en.startswith(
                (
                    "you ",
                    "it ",
                    "this ",
                    "that ",
                    "each ",
                    "if ",
                    "a ",
                    "an ",
                    "all ",
                    "the ",
                    "your ",
                )
            )
            en = "you may {}" if is_order else "you may do this: {}"
            first, rest = fill(en, "你可以{}" if is_order else "你可以执行：{}", whole), []
        return joined(map(sentence, [joined([lead, first], "", ""), *rest]), " ", "")

    def _reaction(self, effect: Reaction) -> Label:
        self.timing = code = effect.code.removeprefix("before.")
        sign = (effect.if_ == _GAIN) - (effect.if_ == _LOSS) if code != "damage" else 0
        if sign and code in terms.NUMBERS:
            effect = evolve(effect, if_=None)
        occasion = Occasion(self, code, effect.with_, sign)
        if isinstance(effect, Triggered) and occasion.is_moment:
            lead = fill("at {}, ", "在{}时，", occasion.moment())
        elif isinstance(effect, Triggered):
            is_once = code in ("die", "enter", "leave") and effect.with_.get("card") == ("self",)
            lead = fill(
                "when {}, " if is_once else "whenever {}, ",
                "当{}时，" if is_once else "每当{}时，",
                occasion.clause(),
            )
        else:
            lead = fill(
                "if {}, ",
                "若{}，",
                occasion.moment() if occasion.is_moment else occasion.clause("would"),
            )
        self._name_event(occasion, code)
        tests = [self._trait_of_event(key, wanted) for key, wanted in occasion.rest.items()]
        lead = joined([self.explained(lead), self._if(effect, *tests)], "", "")
        cancel = Cancel(cancel=base.EVENT)
        if cancel in effect.do[:1] and len(effect.do) > 1 and not effect.optional:
            lead, effect = fill("{}instead ", "{}改为", lead), evolve(effect, do=effect.do[1:])
        text = self._body(lead, effect)
        if isinstance(effect, Triggered) and effect.times != base.ONE:
            times = fill("this happens {} times", "此效果执行{}次", self.number(effect.times))
            text = joined([text, sentence(self.explained(times))], " ", "")
        return text

    def _name_event(self, occasion: Occasion, code: str) -> None:
        named = {"player": _THAT_PLAYER, **occasion.parties}
        named["amount"] = (
            Noun("that damage", "该伤害") if code == "damage" else Noun("the amount", "该数值")
        )
        if "card" in named:
            named["became"] = named["card"]
        things = [noun for field, noun in occasion.parties.items() if field != "player"]
        if len(things) == 1 and things[0].en == "it":
            self.named["self"] = things[0]
        if occasion.parties.get("player", YOU).en == "it":
            self.named["you"] = self.named["self"] = named["player"] = _THAT_PLAYER
        self.named |= {f"event.{field}": noun for field, noun in named.items()}

    def _trait_of_event(self, key: str, wanted: Sequence[str | int]) -> Label:
        field, _, rest = key.partition(".")
        if rest:
            return self.trait(self.noun(Ref(f"event.{field}")), rest, wanted)
        return self.trait(THAT_EVENT, key, wanted)

    def _activated(self, effect: Activated) -> Label:
        costs = [
            fill("{} {}", "{}点{}", n, term(terms.PURSE, name))
            for name, n in effect.pay.items()
            if n
        ]
        cost = fill("Pay {}", "支付{}", listing(costs)) if costs else Label("Action", "起动")
        only = NOTHING
        if effect.if_:
            only = sentence(
                fill(
                    "use only if {}", "仅当{}时可以使用", self.explained(self.condition(effect.if_))
                )
            )
        return joined([fill("{}: {}", "{}：{}", cost, self._body(NOTHING, effect)), only], " ", "")

    def _static(self, effect: Effect, text: Label) -> Label:
        match effect.if_:
            case None:
                return sentence(self.explained(text))
            case Not(not_=Matches(matches=Ref(path="event.by"), with_=traits)) if text.en.endswith(
                "blocked"
            ):
                blocker = self.some_card(traits, CREATURE)
                return sentence(fill("{} except by {}", "{}，除非阻挡者是{}", text, blocker))
            case Not(not_=exception):
                test = self.condition(exception)
                return sentence(
                    self.explained(fill("{0} unless {1}", "除非{1}，否则{0}", text, test))
                )
        test = self.condition(effect.if_)
        return sentence(self.explained(fill("{0} as long as {1}", "只要{1}，{0}", text, test)))

    def _modifier(self, effect: Modifier, toughness: Value | None) -> Label:
        subject = self.noun(_unchosen(effect.of), "bare")
        self.named["it"] = self.named["event.subject"] = (
            subject.again() if subject.word == PLAYER else IT
        )
        return self._predicate(subject, effect, toughness)

    def _predicate(self, subject: Noun, effect: Modifier, toughness: Value | None) -> Label:
        name, add, new = effect.modify, effect.add, effect.set
        if name in ("power", "toughness") and add and not new:
            pair = (add, toughness) if name == "power" else (None, add)
            if all(signed(each)[1] == _EACH for each in pair if each):
                ones = (self._bonus(Constant(signed(each)[0]) if each else None) for each in pair)
                return clause(
                    subject, "[get] {}/{} for each of these", "每有一个便得到{}/{}", *ones
                )
            return clause(subject, "[get] {}/{}", "得到{}/{}", *map(self._bonus, pair))
        for query, state, en, zh in _SWITCHES:
            if (query, Constant(state), None) == (name, new, add):
                return clause(subject, en, zh)
        if name == "cost" and isinstance(add, Constant) and not new:
            en, zh = ("less", "减少") if add.constant < 0 else ("more", "增加")
            return clause(subject, f"[cost] {{}} {en}", f"的费用{zh}{{}}", abs(add.constant))
        query_name = term(terms.QUERIES, name)
        if new:
            more = fill(" plus {}", "加{}", self.number(add)) if add else NOTHING
            words = (query_name, self.value(new), more)
            return clause(subject, "[have] {} equal to {}{}", "的{}等于{}{}", *words)
        return clause(subject, "[have] {1} {0}", "的{0}{1}", query_name, self._bonus(add))

    def _bonus(self, amount: Value | None) -> Label:
        sign, size = signed(amount or Constant(0))
        return joined([Label("+" if sign > 0 else "-"), self.number(size)], "", "")

    def _conversion(self, effect: Conversion) -> Label:
        spent, name = _unchosen(effect.convert), self.lexicon.card(effect.as_)
        if isinstance(spent, Refined):
            spent = evolve(spent, choose=Constant(effect.count))
        cards = self.noun(spent, "any").label
        if not isinstance(spent, Refined) and effect.count > 1:
            cards = fill("{0} cards from {1}", "{1}中的{0}张牌", numeral(effect.count), cards)
        elif isinstance(spent, Ref) and spent.path.rpartition(".")[2] in terms.ZONES:
            cards = fill("a card in {}", "{}中的一张牌", cards)
        return fill(
            "you may play {} as {}",
            "你可以将{}当作“{}”打出",
            cards,
            Label(a(name.en), name.read("zh")),
        )


def _unchosen(selector: base.Selector) -> base.Selector:
    """Nobody chooses in a modifier or a conversion: it covers all that could be chosen."""
    if not isinstance(selector, Refined):
        return selector
    return evolve(selector, choose=None, at_least=None, at_most=None, random=None)
