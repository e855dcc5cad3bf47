"""Words for whatever a selector or a path finds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, TypeAlias

from attrs import evolve

from actors.cards.language.parts import base
from actors.cards.language.parts.base import Condition, Constant, Ref, Selector, Value
from actors.cards.language.parts.conditions import All, Compare
from actors.cards.language.parts.selectors import Among, Cards, Players, Refined, Zones
from actors.cards.language.scope import many
from actors.cards.language.terms import Labels
from actors.cards.wording.phrasebook import Lexicon
from actors.cards.wording.words import (
    CARD,
    IT,
    NOTHING,
    PLAYER,
    TARGET,
    THAT_EVENT,
    THING,
    YOU,
    ZONE,
    Noun,
    Word,
    a,
    clause,
    either,
    either_noun,
    fill,
    joined,
    listing,
    numeral,
    this,
)
from protocol.text import Label

Mode: TypeAlias = Literal["each", "all", "any", "bare"]
"""How to word a selector in which nobody chooses: each card, all cards, a card, or just cards."""

Traits: TypeAlias = Mapping[str, Sequence[str | int]]

COUNTER = Word("counter", "指示物")
_EFFECT = Word("waiting effect", "待结算的效果")
_PEOPLE: Mapping[str, Word] = {
    "everyone": PLAYER,
    "others": Word("other player", "其他玩家", "位"),
    "allies": Word("ally", "队友", "位"),
    "enemies": Word("opponent", "对手", "位"),
    "group": Word("friendly player", "己方玩家", "位"),
}
_SIDES: Labels = {
    "enemies": Label("enemy ", "敌方"),
    "group": Label("friendly ", "友方"),
    "allies": Label("allied ", "队友的"),
    "everyone": NOTHING,
}
_STATES: Mapping[tuple[str, bool], Label] = {
    ("token", True): Label("token ", "衍生"),
    ("token", False): Label("nontoken ", "非衍生的"),
}
_BOUNDS = (
    ("at_most", "with {} {} or less", "{}不大于{}的"),
    ("at_least", "with {} {} or more", "{}不小于{}的"),
)


class Nouns:
    """Owns what each name is called in the paragraph that is being written.

    A selector may hold conditions and numbers, so it is given a function to word each of those.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        me: Noun,
        condition: Callable[[Condition], Label],
        number: Callable[[Value], Label],
    ) -> None:
        self.lexicon = lexicon
        self.named = {"self": me, "you": YOU, "controller": YOU, "counter": this(COUNTER)}
        self.unsaid: dict[str, Refined] = {}
        """Targets that will be described where they are first mentioned."""
        self._book = lexicon.book
        self._states = {**lexicon.book.states, **_STATES}
        self._condition, self._number = condition, number

    @contextmanager
    def calling(self, name: str, noun: Noun) -> Iterator[None]:
        outer = self.named.get(name)
        self.named[name] = noun
        yield
        self.named[name] = outer or IT

    def noun(self, part: Selector, mode: Mode = "each") -> Noun:
        if isinstance(part, Ref):
            return self._path(part.path.split("."), mode)
        assert isinstance(part, Refined)
        noun = self._refined(part, mode)
        if part.as_:
            self.named[part.as_] = noun.again()
        return noun

    def counted(self, count: Value, word: Word, before: Label = NOTHING) -> Noun:
        """A number of things, as in "a card", "two cards" or "X cards"."""
        if count == base.ONE:
            zh = f"一{word.measure}{before.zh}{word.zh}"
            return Noun(a(before.en + word.one), zh, False, word)
        size = numeral(count.constant) if isinstance(count, Constant) else self._number(count)
        zh = f"{size.read('zh')}{word.measure}{before.zh}{word.zh}"
        return Noun(f"{size.en} {before.en}{word.many}", zh, True, word)

    def party(self, wanted: Sequence[str | int]) -> Noun:
        """The right side of a `with`, where it names elements."""
        nouns = [self._path([str(each)], "any") for each in wanted]
        return nouns[0] if len(nouns) == 1 else either_noun(nouns, PLAYER)

    def some_card(self, traits: Traits, word: Word, side: Sequence[str | int] = ()) -> Noun:
        """Any one card in play with some traits, as in "a Beast you control"."""
        owners = Ref(str(side[0])) if len(side) == 1 else Ref("everyone")
        wanted = {key: tuple(values) for key, values in traits.items()}
        cards = Cards(cards=(self._book.field,), of=owners, with_=wanted)
        return self._refined(cards, "any", word)

    def trait(self, subject: Noun, key: str, wanted: Sequence[str | int]) -> Label:
        """One line of a `with`, as a statement."""
        *steps, last = key.split(".")
        subject = self._follow(subject, steps)
        names = either(self._trait_value(last, each) for each in wanted)
        if last in ("type", "subtype"):
            return clause(subject, "[be] {}", "是{}", Label(a(names.en), names.zh))
        if last == "keywords":
            return clause(subject, "[have] {}", "具有{}", names)
        if len(wanted) == 1 and (state := self._states.get((last, bool(wanted[0])))):
            return clause(subject, "[be] {}", "是{}", Label(state.en.strip(), state.zh))
        return clause(self._follow(subject, [last]), "[be] {}", "是{}", names)

    def _trait_value(self, key: str, value: str | int) -> Label:
        if isinstance(value, bool):
            return Label("true", "真") if value else Label("false", "假")
        if isinstance(value, int):
            return Label(str(value))
        match key:
            case "subtype":
                return self.lexicon.subtype(value)
            case "keywords" | "kind":
                return self.lexicon.card(value) if key == "kind" else self.lexicon.ability(value)
            case "type" | "zone" | "name" | "phase":
                return self.lexicon.term(value, "phases", "zones", "types")
            case "reason":
                return fill("“{}”", "“{}”", self.lexicon.term(value, "reasons"))
        return self._path([value], "any").label

    def _path(self, steps: list[str], mode: Mode) -> Noun:
        root, *rest = steps
        if root == "event" and rest:
            root, rest = f"event.{rest[0]}", rest[1:]
        if root in self.unsaid:
            noun = self.noun(self.unsaid.pop(root))
            self.named[root] = noun.again()
        elif root in self.named:
            noun = self.named[root]
        elif root in _PEOPLE:
            noun = self._refined(Players(players=root), mode)  # type: ignore[arg-type]
        elif root == "active":
            noun = Noun("the active player", "当前回合玩家", word=PLAYER)
        elif root == "event":
            noun = THAT_EVENT
        else:
            label = self.lexicon.term(root.removeprefix("event."), "zones", "fields")
            noun = Noun(f"the {label.en}", label.read("zh"))
        return self._follow(noun, rest)

    def _follow(self, noun: Noun, steps: Sequence[str]) -> Noun:
        for step in steps:
            if step == "size":
                noun = Noun(f"the number of cards in {noun.en}", f"{noun.zh}的张数")
            elif step == "excess":
                noun = Noun(f"how far {noun.en} is over its limit", f"{noun.zh}超出上限的张数")
            elif step == "amount" and noun.word == COUNTER:
                noun = Noun("the number of these counters", "此指示物的数量")
            elif step == "cards":
                noun = Noun(f"the cards in {noun.en}", f"{noun.zh}中的牌", True, CARD)
            elif step != "next":
                is_person = step in ("controller", "owner", "player")
                is_zone = step in self._book.terms.names["zones"]
                word = PLAYER if is_person else ZONE if is_zone else THING
                noun = noun.own(self.lexicon.term(step, "attributes", "fields"), word)
        return noun

    def _refined(self, part: Refined, mode: Mode, word: Word | None = None) -> Noun:
        if isinstance(part, Among) and not (part.with_ or part.where or part.top or part.except_):
            return self._among(part, mode)
        if isinstance(part, Zones) and len(part.zones) == 1:
            plain = Zones(zones=part.zones, of=part.of, label=part.label, as_=part.as_)
            if part in (plain, evolve(plain, choose=base.ONE)):
                return self._zones(part.zones, part.of, "any" if part.choose else "each")
        word, before, traits = self._sort(part, word)
        if part.top and isinstance(part, Cards) and not (part.chooses or part.random):
            return self._top(part, word, before, self._with(part, traits))
        side, place = self._place(part)
        if part.except_ == base.SELF:
            side = fill("other {}", "其他{}", side)
        tail = joined([place, self._with(part, traits)], " ", "")
        noun = self._quantified(part, mode, word, joined([side, before]))
        if not tail.en:
            return noun
        return evolve(noun, en=f"{noun.en} {tail.en}", zh=tail.zh + noun.zh)

    def _among(self, part: Among, mode: Mode) -> Noun:
        picks = part.chooses or part.random
        nouns = [self.noun(each, "any" if picks else mode) for each in part.among]
        words = {each.word for each in nouns}
        word = words.pop() if len(words) == 1 else TARGET
        if not picks:
            names = either(nouns) if mode == "any" else listing(nouns)
            return Noun(names.en, names.zh, mode != "any" and len(nouns) > 1, word)
        one = either_noun(nouns, word)
        if part.choose == base.ONE and not part.by and not part.random:
            return one
        if part.random == base.ONE and not part.chooses:
            return evolve(one, en=f"{one.en}, chosen at random", zh=f"随机{one.zh}")
        some, tail = self._quantified(part, mode, word, NOTHING), self._with(part, {})
        en = f"{some.en} ({'each ' * some.plural}{one.en}) {tail.en}".strip()
        return evolve(some, en=en, zh=f"{tail.zh}{some.zh}（须为{one.zh}）")

    def _sort(self, part: Refined, word: Word | None) -> tuple[Word, Label, Traits]:
        """A selector's head word and adjectives, and the traits that these do not cover."""
        traits = dict(part.with_)
        if isinstance(part, Players):
            return _PEOPLE[part.players], NOTHING, traits
        if not isinstance(part, Cards):
            return {Zones: ZONE, Among: TARGET}.get(type(part), _EFFECT), NOTHING, traits
        before = NOTHING
        for key, _ in self._states:
            if len(traits.get(key, ())) == 1:
                before = joined([before, self._states[key, bool(traits.pop(key)[0])]])
        heads = [key for key in ("kind", "subtype", "type") if traits.get(key)]
        if not heads and not word and part.cards == (self._book.field,):
            word = self._book.permanent
        if not heads:
            return word or CARD, before, traits
        if heads[-1] == "type" and len(heads) > 1 and traits["type"] == (self._book.unit.one,):
            del traits["type"]
        name = either(self._trait_value(heads[0], each) for each in traits.pop(heads[0]))
        if set(part.cards) <= self._book.in_play:
            return Word(name.en, name.zh), before, traits
        return Word(f"{name.en} card", f"{name.zh}牌", "张"), before, traits

    def _place(self, part: Refined) -> tuple[Label, Label]:
        """Where the selected things are, as an adjective or as a phrase."""
        if isinstance(part, Among):
            pool = listing(self.noun(each, "bare") for each in part.among)
            return NOTHING, fill("among {}", "{}之中的", pool)
        if isinstance(part, Zones):
            return NOTHING, fill("among {}", "{}之中的", self._zones(part.zones, part.of, "bare"))
        if not isinstance(part, Cards):
            return NOTHING, NOTHING
        if part.cards == (self._book.field,):
            if isinstance(part.of, Ref) and part.of.path in _SIDES:
                return _SIDES[part.of.path], NOTHING
            return NOTHING, clause(self.noun(part.of, "any"), "[control]", "操控的")
        if part.cards == (self._book.viewing,) and part.of == base.YOU:
            return NOTHING, Label("from among them", "其中")
        is_in_play = len(part.cards) == 1 and part.cards[0] in self._book.in_play
        en = "from {}" if (part.chooses or part.random) and not is_in_play else "in {}"
        return NOTHING, fill(en, "{}中的", self._zones(part.cards, part.of, "any"))

    def _zones(self, names: Sequence[str], owners: Selector, mode: Mode) -> Noun:
        label = listing(self.lexicon.term(name, "zones") for name in names)
        if set(names) <= set(self._book.terms.roots):
            return Noun(f"the {label.en}", label.zh, word=ZONE)
        return self.noun(owners, mode).own(label, ZONE)

    def _top(self, part: Cards, word: Word, before: Label, tail: Label) -> Noun:
        assert part.top is not None
        zone, some = self._zones(part.cards, part.of, "each"), self.counted(part.top, word, before)
        en = some.en if some.plural else some.en.partition(" ")[2]
        en = " ".join(filter(None, (f"the top {en}", tail.en, f"of {zone.en}")))
        return Noun(en, f"{zone.zh}顶的{tail.zh}{some.zh}", some.plural, word)

    def _with(self, part: Refined, traits: Traits) -> Label:
        """Phrases for every refinement that the head word and its adjectives do not cover."""
        phrases, clauses = [], []
        for key, wanted in traits.items():
            if key == "keywords":
                names = either(self._trait_value(key, each) for each in wanted)
                phrases.append(fill("with {}", "具有{}的", names))
            elif key == "controller":
                phrases.append(clause(self.party(wanted), "[control]", "操控的"))
            else:
                clauses.append(self.trait(IT, key, wanted))
        tests = part.where.all if isinstance(part.where, All) else many(part.where)
        with self.calling("it", IT):
            for test in tests:
                if phrase := self._bound(test):
                    phrases.append(phrase)
                else:
                    clauses.append(self._condition(test))
        if part.without and part.where:
            clauses.append(fill("{} aside", "不计{}", self.noun(part.without, "all")))
        if clauses:
            phrases.append(fill("(only if {})", "满足“{}”的", listing(clauses, "and", "且")))
        if part.except_ and part.except_ != base.SELF:
            phrases.append(fill("other than {}", "{}以外的", self.noun(part.except_, "all")))
        if part.top and (part.chooses or part.random or not isinstance(part, Cards)):
            phrases.append(fill("among the first {}", "前{}项中的", self._number(part.top)))
        if part.chooses and part.by:
            phrases.append(fill("chosen by {}", "由{}选择的", self.noun(part.by, "any")))
        if part.chooses and part.ordered:
            phrases.append(Label("in any order", "按任意顺序排列的"))
        return joined(phrases, " ", "")

    def _bound(self, test: Condition) -> Label | None:
        """A short phrase for a simple `where`, as in "with cost 2 or less"."""
        if isinstance(test, Ref):
            return self._book.filters.get(test)
        if isinstance(test, Compare) and isinstance(test.compare, Ref):
            root, steps = test.compare.steps
            for key, en, zh in _BOUNDS if root == "it" and len(steps) == 1 else ():
                limit = getattr(test, key)
                if limit and test == Compare(compare=test.compare, **{key: limit}):
                    name = self.lexicon.term(steps[0], "attributes")
                    return fill(en, zh, name, self._number(limit))
        return None

    def _quantified(self, part: Refined, mode: Mode, word: Word, before: Label) -> Noun:
        if part.random:
            before = fill("random {}", "随机的{}", before)
            if not part.chooses:
                return _another(self.counted(part.random, word, before))
            before = fill("{}(out of {}) ", "{}（共{}项）", before, self._number(part.random))
        if part.choose:
            return _another(self.counted(part.choose, word, before))
        bounds = ((part.at_least, "at least", "至少"), (part.at_most, "up to", "至多"))
        given = [(count, en, zh) for count, en, zh in bounds if count]
        if given:
            count, en, zh = given[-1]
            some = self.counted(count, word, before)
            words = some.en if some.plural else f"one {some.en.partition(' ')[2]}"
            if len(given) == 2:
                least = self._number(given[0][0])
                return Noun(f"{least.en} to {words}", f"{least.en}至{some.zh}", True, word)
            return Noun(f"{en} {words}", f"{zh}{some.zh}", some.plural or en == "at least", word)
        zh = f"{before.zh}{word.zh}"
        match mode:
            case "any":
                return _another(self.counted(base.ONE, word, before))
            case "each":
                return Noun(f"each {before.en}{word.one}", f"每{word.measure}{zh}", False, word)
            case "all":
                return Noun(f"all {before.en}{word.many}", f"所有{zh}", True, word)
        return Noun(f"{before.en}{word.many}", zh, True, word)


def _another(noun: Noun) -> Noun:
    if not noun.en.startswith("an other "):
        return noun
    zh = "另" + noun.zh.replace("其他", "", 1)
    return evolve(noun, en="an" + noun.en.removeprefix("an "), zh=zh)
