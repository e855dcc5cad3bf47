"""Words for values and conditions."""

from itertools import chain, count

from actors.cards.language.parts import conditions, values
from actors.cards.language.parts.base import Condition, Constant, Expression, Ref, Selector, Value
from actors.cards.language.parts.selectors import Cards
from actors.cards.language.terms import RELATIONS
from actors.cards.wording.nouns import Nouns
from actors.cards.wording.phrasebook import Lexicon
from actors.cards.wording.timings import Occasion
from actors.cards.wording.words import (
    THAT_EVENT,
    ZONE,
    Noun,
    clause,
    either,
    fill,
    joined,
    listing,
)
from protocol.text import Label

_COMPARISONS = (
    ("is_", "{}", "为{}"),
    ("is_not", "not {}", "不为{}"),
    ("at_least", "{} or more", "不小于{}"),
    ("at_most", "{} or less", "不大于{}"),
    ("above", "more than {}", "大于{}"),
    ("below", "less than {}", "小于{}"),
)
_ALWAYS, _NEVER = Label("always", "总是"), Label("never", "从不")
_FLAGS = {
    "token": ("[be] a token", "是衍生物"),
    "present": ("[be] still there", "仍在原处"),
    "excess": ("[be] over its limit", "超出上限"),
}


class Expressions:
    """Owns the letters, such as X, that stand for numbers until a sentence explains them."""

    def __init__(self, lexicon: Lexicon, me: Noun) -> None:
        self.lexicon = lexicon
        self.nouns = Nouns(lexicon, me, self.condition, self.number)
        self._letters = chain("XYZ", (f"X{number}" for number in count(2)))
        self._meanings: list[tuple[Value, Label, Label]] = []

    def number(self, part: Value) -> Label:
        """A figure, or a letter that `explained` will give the meaning of."""
        if isinstance(part, Constant):
            return Label(str(int(part.constant)))
        if all(each != part for each, _, _ in self._meanings):
            meaning = self.value(part)
            self._meanings.append((part, self.letter(), meaning))
        return next(letter for each, letter, _ in self._meanings if each == part)

    def letter(self) -> Label:
        return Label(next(self._letters))

    def explained(self, text: Label) -> Label:
        """The text, followed by the meaning of each letter that is not yet explained."""
        meanings = [fill("{} is {}", "{}为{}", letter, what) for _, letter, what in self._meanings]
        self._meanings.clear()
        if not meanings:
            return text
        return fill("{}, where {}", "{}，{}", text, listing(meanings, "and", "，"))

    def amount(self, part: Value, unit: Label) -> Label:
        if part == Ref("event.amount"):
            return fill("that much {}", "等量的{}", unit)
        return fill("{} {}", "{}点{}", self.number(part), unit)

    def value(self, part: Expression) -> Label:
        match part:
            case Constant():
                return self.number(part)
            case Selector():
                return self.nouns.noun(part, "all").label
            case values.Word(word=word):
                return self.lexicon.term(word, "phases", "zones", "types")
            case values.Count(count=selector):
                noun = self.nouns.noun(selector, "bare")
                if noun.word == ZONE:
                    return fill("the number of cards in {}", "{}中牌的数量", noun)
                return fill("the number of {}", "{}的数量", noun)
            case values.CountersOn(counters=kind, of=bearer):
                words = (self.lexicon.ability(kind), self.nouns.noun(bearer, "all"))
                return fill("the number of {0} counters on {1}", "{1}上{0}指示物的数量", *words)
            case values.History(total=None):
                past = self._past(part)
                return fill("the number of times that {} this turn", "本回合中{}的次数", past)
            case values.History(total=total):
                named = (self.lexicon.term(total, "fields"), self._past(part))
                return fill("the total {0} by which {1} this turn", "本回合中{1}的{0}总和", *named)
            case values.Query():
                return self._query(part)
            case Condition():
                return fill("1 if {}, and otherwise 0", "1（若{}，否则为0）", self.condition(part))
        return self._arithmetic(part)

    def condition(self, part: Condition, negated: bool = False) -> Label:
        match part:
            case conditions.Not(not_=inner):
                return self.condition(inner, not negated)
            case conditions.Exists(exists=selector):
                return self._exists(selector, negated)
        text = self._affirmed(part)
        if not negated:
            return text
        if text.en.count(" is ") == 1 and not isinstance(part, conditions.All | conditions.AnyOf):
            return Label(text.en.replace(" is ", " is not "), f"并非{text.read('zh')}")
        return fill("it is not true that {}", "并非{}", text)

    def explained_condition(self, part: Condition) -> Label:
        return self.explained(self.condition(part))

    def _affirmed(self, part: Condition) -> Label:
        match part:
            case Constant(constant=truth):
                return _ALWAYS if truth else _NEVER
            case conditions.All(all=parts):
                return listing(map(self._grouped, parts), "and", "且") if parts else _ALWAYS
            case conditions.AnyOf(any=parts):
                return either(map(self._grouped, parts)) if parts else _NEVER
            case conditions.Compare():
                left = self.value(part.compare)
                tests = [
                    fill(en, zh, self.value(right))
                    for key, en, zh in _COMPARISONS
                    if (right := getattr(part, key))
                ]
                test = listing(tests, "and", "且") if tests else Label("anything", "为任意值")
                return fill("{} are {}" if left.en == "you" else "{} is {}", "{}{}", left, test)
            case conditions.Matches(matches=selector, with_=traits) if traits:
                subject = self.nouns.noun(selector, "any")
                said = [self.nouns.trait(subject, key, wanted) for key, wanted in traits.items()]
                return listing(said, "and", "且")
            case conditions.Matches(matches=selector):
                return self._exists(selector, False)
            case values.History(total=None):
                return fill("{} this turn", "本回合中{}", self._past(part))
            case values.CountersOn(counters=kind, of=bearer):
                subject, name = self.nouns.noun(bearer, "any"), self.lexicon.ability(kind)
                return clause(subject, "[have] any {} counters", "上有{}指示物", name)
            case Ref(path=path):
                owner, _, last = path.rpartition(".")
                flag = self.lexicon.book.flags.get(last) or _FLAGS.get(last)
                if flag and owner not in ("", "event"):
                    return clause(self.nouns.noun(Ref(owner), "any"), *flag)
        return fill("{} is not zero or missing", "{}不为零或空", self.value(part))

    def _grouped(self, part: Condition) -> Label:
        text = self.condition(part)
        is_group = isinstance(part, conditions.All | conditions.AnyOf)
        return fill("({})", "（{}）", text) if is_group else text

    def _exists(self, selector: Selector, negated: bool) -> Label:
        noun = self.nouns.noun(selector, "any")
        if noun.word == ZONE:
            en, zh = ("[be] empty", "为空") if negated else ("[be] not empty", "不为空")
            return clause(noun, en, zh)
        if isinstance(selector, Ref) and selector.path not in RELATIONS:
            return clause(noun, *(("[be] gone", "已不在") if negated else ("[be] there", "仍在")))
        if isinstance(selector, Cards) and noun.en.endswith(" you control"):
            thing = Label(noun.en.removesuffix(" you control"), noun.zh.removeprefix("你操控的"))
            if negated:
                return fill("you don't control {}", "你未操控{}", thing)
            return fill("you control {}", "你操控{}", thing)
        if negated:
            return fill("there is not {}", "不存在{}", noun)
        return fill("there is {}", "存在{}", noun)

    def _past(self, part: values.History) -> Label:
        happenings = []
        for code in part.history:
            occasion = Occasion(self.nouns, code, part.with_)
            text = occasion.clause("perfect")
            tests = [
                self.nouns.trait(THAT_EVENT, key, wanted) for key, wanted in occasion.rest.items()
            ]
            with self.nouns.calling("it", THAT_EVENT):
                tests += [self.condition(part.where)] if part.where else []
            happenings.append(joined([text, *tests], " and ", "且"))
        return either(happenings) if happenings else Label("nothing happens", "无事发生")

    def _query(self, part: values.Query) -> Label:
        answer = self.nouns.noun(part.of, "all").own(self.lexicon.term(part.query, "queries")).label
        given = [
            fill("its {} is {}", "{}为{}", self.lexicon.term(name, "fields"), self.value(value))
            for name, value in part.given.items()
        ]
        return fill("{} (if {})", "{}（设{}）", answer, listing(given)) if given else answer

    def _arithmetic(self, part: Expression) -> Label:
        match part:
            case values.Sum(sum=parts):
                return joined(map(self._term, parts), " plus ", "加")
            case values.Difference(difference=parts):
                return joined(map(self._term, parts), " minus ", "减")
            case values.Product(product=parts):
                return joined(map(self._term, parts), " times ", "乘")
            case values.Divide(divide=whole, by=Constant(constant=2)):
                return fill("half {}, rounded down", "{}的一半（向下取整）", self._term(whole))
            case values.Divide(divide=whole, by=by):
                words = (self._term(whole), self._term(by))
                return fill("{} divided by {}, rounded down", "{}除以{}（向下取整）", *words)
            case values.Least(min=parts):
                return fill("the least of {}", "{}中的最小值", listing(map(self._term, parts)))
        assert isinstance(part, values.Greatest)
        return fill("the greatest of {}", "{}中的最大值", listing(map(self._term, part.max)))

    def _term(self, part: Value) -> Label:
        if isinstance(part, Constant | Ref | values.Count | values.CountersOn | values.Query):
            return self.value(part)
        return fill("({})", "（{}）", self.value(part))
