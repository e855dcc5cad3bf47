"""Words for effects: one paragraph for each."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from actors.cards.language.parts import base
from actors.cards.language.parts.base import Constant, Ref, Value, walk
from actors.cards.language.parts.conditions import Compare, Matches, Not
from actors.cards.language.parts.effects import (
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
from actors.cards.language.terms import RELATIONS
from actors.cards.wording.expressions import Expressions
from actors.cards.wording.operations import Operations
from actors.cards.wording.phrasebook import Lexicon, Phrase
from actors.cards.wording.timings import Occasion
from actors.cards.wording.words import (
    CARD,
    IT,
    NOTHING,
    PLAYER,
    THAT_EVENT,
    YOU,
    Noun,
    a,
    clause,
    either,
    fill,
    joined,
    listing,
    numeral,
    sentence,
    signed,
    this,
)
from actors.runtime.guard import leave_behind
from protocol.text import Label

_PERSONAL = frozenset(("you", "controller", *RELATIONS)) - {"everyone"}
_NOT_VERBS = ("you", "it", "this", "that", "each", "if", "a", "an", "all", "the", "your")
"""A clause that begins with one of these is no instruction, so it cannot follow "you may"."""
_EACH = Ref("counter.amount")
_GAIN = Compare(compare=Ref("event.amount"), above=Constant(0))
_LOSS = Compare(compare=Ref("event.amount"), below=Constant(0))
_THAT_PLAYER = Noun("that player", "该玩家", word=PLAYER)


def paragraphs(
    effects: Sequence[Effect], lexicon: Lexicon, me: Noun, shared: bool = False
) -> Iterator[Label]:
    """`shared` effects have no owner. They serve every player, and call each of them "you"."""
    for effect, second in _paired(effects, lexicon.book.stats):
        if shared and isinstance(effect, Modifier) and isinstance(effect.of, Cards):
            for_all = evolve(effect, of=evolve(effect.of, of=Ref("everyone")))
            if effect.of.of == base.YOU and not _is_personal((for_all, second)):
                effect = for_all
        each_has = shared and _is_personal((effect, second))
        if each_has and isinstance(effect, Reaction) and "player" not in effect.with_:
            effect = evolve(effect, with_={**effect.with_, "player": ("you",)})
        text = Paragraph(lexicon, me).effect(effect, second)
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


def _paired(
    effects: Sequence[Effect], stats: tuple[str, str]
) -> Iterator[tuple[Effect, Value | None]]:
    """Each effect. If it changes the first stat and the next the second, they read as one."""
    waiting = list(reversed(effects))
    while waiting:
        effect, following = waiting.pop(), waiting[-1] if waiting else None
        second = None
        if isinstance(effect, Modifier) and isinstance(following, Modifier) and effect.add:
            twin = evolve(following, modify=stats[0], add=effect.add, set=None)
            if following.modify == stats[1] and not following.set and effect == twin:
                second = following.add
                waiting.pop()
        yield effect, second


class Paragraph:
    """Words one effect. It owns the paragraph's nouns, expressions and operations.

    `me` is what the effect's `self` is called.
    """

    def __init__(self, lexicon: Lexicon, me: Noun) -> None:
        self._lexicon, self._book = lexicon, lexicon.book
        self._words = Expressions(lexicon, me)
        self._nouns = self._words.nouns
        self._operations = Operations(self._words, self._granted)
        # These refer to one another, and would keep the table's card sets in memory.
        leave_behind(self)

    def action(self, lead: Label, action: Action) -> Label:
        """An action that has no timing of its own, after the words that say when it runs."""
        return self._body(joined([lead, self._if(action)]), action)

    def restricted(self, only_if: Phrase, action: Action) -> Label:
        """An action whose `if` says when it may be taken at all."""
        return joined([self._only(only_if, action), self._body(NOTHING, action)], " ", "")

    def effect(self, effect: Effect, second: Value | None = None) -> Label:
        if effect.in_:
            self._nouns.named["self"] = this(CARD)
        match effect:
            case Reaction():
                text = self._reaction(effect)
            case Activated():
                text = self._activated(effect)
            case Modifier():
                text = self._static(effect, self._modifier(effect, second))
            case _:
                assert isinstance(effect, Conversion)
                text = self._static(effect, self._conversion(effect))
        if isinstance(effect, Action) and effect.limit:
            times = {1: "once", 2: "twice"}.get(effect.limit, f"{effect.limit} times")
            limit = fill(f"Only {times} each turn.", "每回合限{}次。", numeral(effect.limit))
            text = joined([text, limit], " ", "")
        if isinstance(effect, Action) and effect.limited:
            text = joined([text, Label("Only once.", "仅限一次。")], " ", "")
        if isinstance(effect, Activated) and effect.by:
            users = self._nouns.noun(effect.by).label
            text = joined(
                [text, fill("This is for {} to use.", "此能力由{}使用。", users)], " ", ""
            )
        if isinstance(effect, Reaction) and effect.priority:
            en, zh = ("before", "先") if effect.priority > 0 else ("after", "后")
            rank = Label(f"(This goes {en} other effects.)", f"（此效果{zh}于其他效果结算。）")
            text = joined([text, rank], " ", "")
        if effect.in_:
            zones = either(self._lexicon.term(name, "zones") for name in effect.in_)
            text = fill("In your {}: {}", "在你的{}中：{}", zones, text)
        return text

    def _granted(self, subject: Noun, effects: Sequence[Effect]) -> Label:
        gains = []
        for effect, second in _paired(effects, self._book.stats):
            if isinstance(effect, Modifier) and effect == Modifier(
                modify=effect.modify, set=effect.set, add=effect.add
            ):
                gains.append(self._predicate(subject, effect, second))
            else:
                word = subject.word if subject.word in (PLAYER, self._book.unit) else CARD
                inner = Paragraph(self._lexicon, this(word))
                inner._nouns.named = {**self._nouns.named, **inner._nouns.named}
                text = inner.effect(effect, second)
                gains.append(clause(subject, "[gain] “{}”", "获得「{}」", text))
            subject = Noun("", "", subject.plural)
        return joined(gains, " and", "并")

    def _if(self, effect: Effect, *tests: Label) -> Label:
        said = [*tests, *([self._words.condition(effect.if_)] if effect.if_ else [])]
        if not said:
            return NOTHING
        return fill("if {}, ", "若{}，", self._words.explained(listing(said, "and", "且")))

    def _only(self, only_if: Phrase, effect: Effect) -> Label:
        if effect.if_ is None:
            return NOTHING
        return sentence(fill(*only_if, self._words.explained_condition(effect.if_)))

    def _body(self, lead: Label, action: Action) -> Label:
        first, *rest = self._operations.steps(action.targets, action.do)
        if isinstance(action, Reaction) and action.optional:
            whole = joined([first, *rest], ", then ", "，然后")
            is_order = whole.en.partition(" ")[0] not in _NOT_VERBS
            en = "you may {}" if is_order else "you may do this: {}"
            first, rest = fill(en, "你可以{}" if is_order else "你可以执行：{}", whole), []
        return joined(map(sentence, [joined([lead, first]), *rest]), " ", "")

    def _reaction(self, effect: Reaction) -> Label:
        self._operations.timing = code = effect.code.removeprefix("before.")
        sign = (effect.if_ == _GAIN) - (effect.if_ == _LOSS) if code != "damage" else 0
        if sign and code in self._book.terms.names["numbers"]:
            effect = evolve(effect, if_=None)
        occasion = Occasion(self._nouns, code, effect.with_, sign)
        if not isinstance(effect, Triggered):
            lead = fill("if {}, ", "若{}，", occasion.clause("would"))
        elif occasion.is_moment:
            lead = fill("at {}, ", "在{}时，", occasion.clause())
        elif code in self._book.final and effect.with_.get("card") == ("self",):
            lead = fill("when {}, ", "当{}时，", occasion.clause())
        else:
            lead = fill("whenever {}, ", "每当{}时，", occasion.clause())
        self._name_event(occasion, code)
        tests = [self._trait_of_event(key, wanted) for key, wanted in occasion.rest.items()]
        lead = joined([self._words.explained(lead), self._if(effect, *tests)])
        cancel = Cancel(cancel=base.EVENT)
        if cancel in effect.do[:1] and len(effect.do) > 1 and not effect.optional:
            lead, effect = fill("{}instead ", "{}改为", lead), evolve(effect, do=effect.do[1:])
        text = self._body(lead, effect)
        if isinstance(effect, Triggered) and effect.times != base.ONE:
            count = self._words.number(effect.times)
            times = fill("this happens {} times", "此效果执行{}次", count)
            text = joined([text, sentence(self._words.explained(times))], " ", "")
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
            self._nouns.named["self"] = things[0]
        if occasion.parties.get("player", YOU).en == "it":
            self._nouns.named["you"] = self._nouns.named["self"] = named["player"] = _THAT_PLAYER
        self._nouns.named |= {f"event.{field}": noun for field, noun in named.items()}

    def _trait_of_event(self, key: str, wanted: Sequence[str | int]) -> Label:
        field, _, rest = key.partition(".")
        if rest:
            return self._nouns.trait(self._nouns.noun(Ref(f"event.{field}")), rest, wanted)
        return self._nouns.trait(THAT_EVENT, key, wanted)

    def _activated(self, effect: Activated) -> Label:
        costs = [
            fill("{} {}", "{}点{}", n, self._lexicon.term(name, "purse"))
            for name, n in effect.pay.items()
            if n
        ]
        cost = fill("Pay {}", "支付{}", listing(costs)) if costs else Label("Action", "起动")
        only = self._only(("use only if {}", "仅当{}时可以使用"), effect)
        return joined([fill("{}: {}", "{}：{}", cost, self._body(NOTHING, effect)), only], " ", "")

    def _static(self, effect: Effect, text: Label) -> Label:
        except_by = self._book.exceptions.get(text.en.rpartition(" ")[2])
        match effect.if_:
            case Not(not_=Matches(matches=Ref(path="event.by"), with_=traits)) if except_by:
                spared = self._nouns.some_card(traits, self._book.unit)
                return sentence(fill(*except_by, text, spared))
            case Not(not_=test):
                text = fill("{0} unless {1}", "除非{1}，否则{0}", text, self._words.condition(test))
            case base.Condition() as test:
                text = fill("{0} as long as {1}", "只要{1}，{0}", text, self._words.condition(test))
        return sentence(self._words.explained(text))

    def _modifier(self, effect: Modifier, second: Value | None) -> Label:
        subject = self._nouns.noun(_unchosen(effect.of), "bare")
        it = subject.again() if subject.word == PLAYER else IT
        self._nouns.named["it"] = self._nouns.named["event.subject"] = it
        return self._predicate(subject, effect, second)

    def _predicate(self, subject: Noun, effect: Modifier, second: Value | None) -> Label:
        name, add, new = effect.modify, effect.add, effect.set
        if name in self._book.stats and add and not new:
            pair = (add, second) if name == self._book.stats[0] else (None, add)
            if all(signed(each)[1] == _EACH for each in pair if each):
                ones = (self._bonus(Constant(signed(each)[0]) if each else None) for each in pair)
                return clause(
                    subject, "[get] {}/{} for each of these", "每有一个便得到{}/{}", *ones
                )
            return clause(subject, "[get] {}/{}", "得到{}/{}", *map(self._bonus, pair))
        said = self._book.switches.get((name, new.constant)) if isinstance(new, Constant) else None
        if said and not add:
            return clause(subject, *said)
        if name == "cost" and isinstance(add, Constant) and not new:
            en, zh = ("less", "减少") if add.constant < 0 else ("more", "增加")
            return clause(subject, f"[cost] {{}} {en}", f"的费用{zh}{{}}", abs(add.constant))
        query_name = self._lexicon.term(name, "queries")
        if new:
            more = fill(" plus {}", "加{}", self._words.number(add)) if add else NOTHING
            words = (query_name, self._words.value(new), more)
            return clause(subject, "[have] {} equal to {}{}", "的{}等于{}{}", *words)
        return clause(subject, "[have] {1} {0}", "的{0}{1}", query_name, self._bonus(add))

    def _bonus(self, amount: Value | None) -> Label:
        sign, size = signed(amount or Constant(0))
        return joined([Label("+" if sign > 0 else "-"), self._words.number(size)])

    def _conversion(self, effect: Conversion) -> Label:
        spent, name = _unchosen(effect.convert), self._lexicon.card(effect.as_)
        if isinstance(spent, Refined):
            spent = evolve(spent, choose=Constant(effect.count))
        cards, zones = self._nouns.noun(spent, "any").label, self._book.terms.names["zones"]
        if not isinstance(spent, Refined) and effect.count > 1:
            cards = fill("{0} cards from {1}", "{1}中的{0}张牌", numeral(effect.count), cards)
        elif isinstance(spent, Ref) and spent.path.rpartition(".")[2] in zones:
            cards = fill("a card in {}", "{}中的一张牌", cards)
        if effect.same and effect.count > 1:
            shared = self._lexicon.term(effect.same, "attributes")
            cards = fill("{0} of the same {1}", "{1}相同的{0}", cards, shared)
        kind = Label(a(name.en), name.read("zh"))
        return fill("you may play {} as {}", "你可以将{}当作“{}”打出", cards, kind)


def _unchosen(selector: base.Selector) -> base.Selector:
    """The selector without its choices, which a modifier or a conversion ignores."""
    if not isinstance(selector, Refined):
        return selector
    return evolve(selector, choose=None, at_least=None, at_most=None, random=None)
