"""Words for what an effect does."""

from collections.abc import Callable, Sequence

from attrs import evolve

from actors.cards.language.parts import base, control, showdowns
from actors.cards.language.parts import operations as ops
from actors.cards.language.parts.base import Constant, Operation, Ref, Selector, walk
from actors.cards.language.parts.effects import Effect
from actors.cards.language.parts.selectors import Cards, Refined
from actors.cards.language.terms import Labels
from actors.cards.model.elements import Until
from actors.cards.wording.expressions import Expressions
from actors.cards.wording.words import (
    CARD,
    NOTHING,
    PLAYER,
    THING,
    Noun,
    Word,
    a,
    clause,
    fill,
    joined,
    listing,
    order,
    signed,
)
from protocol.text import Label

_NO_ACTION = Label("do nothing", "无事发生")
_THE_REST = Noun("the rest", "其余的牌", True, CARD)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_DURATIONS: Labels = {
    "phase": Label(" this phase", "，直到本阶段结束"),
    "turn": Label(" this turn", "，直到回合结束"),
    "next_turn": Label(" until your next turn", "，直到你的下个回合"),
}


class Operations:
    """Words the operations of one effect, and owns the timing that they answer.

    An operation may grant effects, so it is given a function to word those.
    """

    def __init__(
        self, words: Expressions, granted: Callable[[Noun, Sequence[Effect]], Label]
    ) -> None:
        self.timing = ""
        self._words, self._granted = words, granted
        self._nouns, self._noun = words.nouns, words.nouns.noun
        self._lexicon, self._book = words.lexicon, words.lexicon.book

    def steps(self, targets: Sequence[Refined], operations: Sequence[Operation]) -> list[Label]:
        """One clause for each thing that happens."""
        said = []
        if len(targets) == 1 and operations and _introduces(operations[0], targets[0]):
            self._nouns.unsaid[targets[0].name] = targets[0]
        elif targets:
            said.append(self._words.explained(self._choose(targets)))
        said += [self._words.explained(self._operation(each)) for each in operations]
        self._nouns.unsaid.clear()
        return [each for each in said if each.en] or [_NO_ACTION]

    def _clauses(self, operations: Sequence[Operation], targets: Sequence[Refined] = ()) -> Label:
        return joined(self.steps(targets, operations), ", then ", "，然后")

    def _choose(self, targets: Sequence[Refined]) -> Label:
        nouns = []
        for target in targets:
            nouns.append(noun := self._noun(target, "all"))
            self._nouns.named[target.name] = noun.again()
        words = [noun.word for noun in nouns]
        for index, (target, noun) in enumerate(zip(targets, nouns, strict=True)):
            if words.count(noun.word) > 1:
                en = f"the {_ORDINALS[index]} {noun.word.many if noun.plural else noun.word.one}"
                zh = f"第{index + 1}项" if len(nouns) > 2 else ("前者", "后者")[index]
                self._nouns.named[target.name] = Noun(en, zh, noun.plural, noun.word)
        if any(target.chooses for target in targets):
            return fill("choose {}", "选择{}", listing(nouns))
        return fill("take {}", "取{}", listing(nouns))

    def _operation(self, part: Operation) -> Label:
        text = self._cards(part) or self._numbers(part) or self._events(part) or self._control(part)
        if isinstance(part, showdowns.Poll) and part.as_:
            self._nouns.named[part.as_] = Noun(
                "the first who does", "第一个如此做的玩家", word=PLAYER
            )
        elif isinstance(part, ops.Binding) and part.as_:
            self._nouns.named[part.as_] = Noun("those cards", "这些牌", True, CARD)
        return text

    def _cards(self, part: Operation) -> Label | None:
        match part:
            case ops.Draw(draw=count, by=player):
                subject = self._noun(player)
                return order(subject, "[draw] {}", "抽{}", self._nouns.counted(count, CARD))
            case ops.Move():
                return self._move(part)
            case ops.Discard(discard=selector):
                return self._discard(selector)
            case ops.Shuffle(shuffle=zones):
                return fill("shuffle {}", "将{}洗牌", self._noun(zones))
            case ops.Reveal(reveal=cards, to=None):
                return fill("reveal {}", "展示{}", self._noun(cards, "all"))
            case ops.Reveal(reveal=cards, to=base.YOU):
                return fill("look at {}", "检视{}", self._noun(cards, "all"))
            case ops.Reveal(reveal=cards, to=Selector() as to):
                shown = self._noun(cards, "all")
                return fill("show {0} to {1}", "向{1}展示{0}", shown, self._noun(to))
            case ops.Create():
                return self._create(part)
            case ops.Use(use=kind, by=player, at=at):
                subject, name = self._noun(player), self._lexicon.card(kind)
                aim = fill(" on {}", "对{}", self._noun(at, "all")) if at else NOTHING
                return order(
                    subject, "[play] a free copy of {0}{1}", "免费{1}使用一张“{0}”", name, aim
                )
        return None

    def _move(self, part: ops.Move) -> Label:
        is_rest = part.move == Ref(f"you.{self._book.viewing}")
        is_yours = is_rest or self._is_yours(part.move)
        cards = _THE_REST if is_rest else self._noun(part.move, "all")
        if part.to == self._book.viewing and is_yours and not part.of:
            return fill("look at {}", "检视{}", cards)
        name = self._lexicon.term(part.to, "zones")
        if part.to in self._book.terms.roots:
            zone = Noun(f"the {name.en}", name.zh)
        elif part.of or is_yours:
            zone = self._noun(part.of or base.YOU, "any").own(name)
        else:
            owner = "their owners" if cards.plural else "its owner"
            zone = Noun(owner, "其拥有者", cards.plural).own(name)
        if part.to == self._book.deck:
            en, zh = ("top", "顶") if part.at == "top" else ("the bottom", "底")
            text = fill(f"put {{}} on {en} of {{}}", f"将{{}}置于{{}}{zh}", cards, zone)
        elif part.to == self._book.hand and not is_yours:
            text = fill("return {} to {}", "将{}移回{}", cards, zone)
        else:
            into = "onto" if part.to == self._book.field else "into"
            text = fill(f"put {{}} {into} {{}}", "将{}置入{}", cards, zone)
        if (verb := self._book.moves.get((part.to, part.reason))) and not part.of:
            return fill(*verb, cards)
        if part.reason == "move":
            return text
        reason = self._lexicon.term(part.reason, "reasons")
        return fill("{} (this counts as “{}”)", "{}（视为“{}”）", text, reason)

    def _is_yours(self, cards: Selector) -> bool:
        if cards == base.SELF:
            return self._nouns.named["self"].word == CARD
        cards = self._nouns.unsaid.get(cards.path, cards) if isinstance(cards, Ref) else cards
        if not isinstance(cards, Cards):
            return False
        return cards.of == base.YOU and self._book.field not in cards.cards

    def _discard(self, selector: Selector) -> Label:
        if isinstance(selector, Cards) and (count := selector.choose):
            plain = Cards(
                cards=(self._book.hand,), of=selector.of, label=selector.label, as_=selector.as_
            )
            chooser = None if selector.of == base.YOU else selector.of
            if selector == evolve(plain, choose=count, by=chooser):
                subject = self._noun(selector.of)
                return order(subject, "[discard] {}", "弃置{}", self._nouns.counted(count, CARD))
        return fill("discard {}", "弃置{}", self._noun(selector, "all"))

    def _create(self, part: ops.Create) -> Label:
        player, name = self._noun(part.of), self._lexicon.card(part.create)
        kind, size = self._lexicon.catalog.kinds.get(part.create), NOTHING
        if kind and kind.type == self._book.unit.one:
            size = fill("{}/{} ", "{}/{}的", *(kind.numbers[stat] for stat in self._book.stats))
        word = Word(f"{name.en} token", f"“{name.read('zh')}”衍生物")
        zone = self._lexicon.term(part.to, "zones")
        place = NOTHING if part.to == self._book.field else fill(" in the {}", "在{}中", zone)
        tokens = self._nouns.counted(part.amount, word, size)
        return order(player, "[create] {0}{1}", "{1}创造{0}", tokens, place)

    def _numbers(self, part: Operation) -> Label | None:
        match part:
            case ops.Damage(damage=amount, to=to, source=source):
                dealer = base.YOU if source == base.SELF else source
                subject, target = self._noun(dealer, "any"), self._noun(to)
                if target.plural and not target.is_you:
                    target = Noun(f"each of {target.en}", f"{target.zh}各")
                damage = self._words.amount(amount, Label("damage", "伤害"))
                if part.facts:
                    facts = listing(self._lexicon.term(name, "fields") for name in part.facts)
                    damage = fill("{} ({})", "{}（{}）", damage, facts)
                return order(subject, "[deal] {0} to {1}", "对{1}造成{0}", damage, target)
            case ops.Change():
                return self._change(part)
            case ops.PutCounter(counter=kind, to=to, amount=amount, until=until):
                name, bearer = self._lexicon.ability(kind), self._noun(to)
                sign, size = signed(amount)
                word = Word(f"{name.en} counter", f"{name.read('zh')}指示物")
                en, zh = "put {0} on {1}{2}", "在{1}上放置{0}{2}"
                if sign < 0:
                    en, zh = "remove {0} from {1}{2}", "从{1}上移去{0}{2}"
                zh = zh.replace("上", "身上") if bearer.word.measure == PLAYER.measure else zh
                return fill(en, zh, self._nouns.counted(size, word), bearer, _duration(until))
            case ops.Grant(grant=to, keyword=keyword, effects=effects, until=until):
                subject, gains = self._noun(to, "bare"), []
                if effects:
                    gains.append(self._granted(subject, effects))
                    subject = Noun("", "", subject.plural)
                if keyword or not effects:
                    name = self._lexicon.ability(keyword) if keyword else Label("nothing", "无")
                    gains.append(clause(subject, "[gain] {}", "获得{}", name))
                return joined([joined(gains, " and", "并"), _duration(until)])
            case ops.Eliminate(eliminate=players):
                return clause(self._noun(players), "[lose] the game", "出局")
        return None

    def _change(self, part: ops.Change) -> Label:
        subject, unit = self._noun(part.of), self._lexicon.term(part.change, "numbers")
        if isinstance(part.to, Constant) and not part.by:
            sign = (part.to.constant > 0) - (part.to.constant < 0)
            if verb := self._book.settings.get((part.change, sign)):
                return fill(*verb, subject)
        if part.to:
            more = fill(" plus {}", "加{}", self._words.number(part.by)) if part.by else NOTHING
            value = self._words.number(part.to)
            return clause(subject.own(unit), "[become] {}{}", "变为{}{}", value, more)
        sign, size = signed(part.by or Constant(0))
        en, zh = ("[gain] {}", "获得{}") if sign > 0 else ("[lose] {}", "失去{}")
        return clause(subject, en, zh, self._words.amount(size, unit))

    def _events(self, part: Operation) -> Label | None:
        match part:
            case ops.Cancel(cancel=base.EVENT) if self.timing.endswith(".phase"):
                return Label("skip it", "跳过该阶段")
            case ops.Cancel(cancel=base.EVENT):
                return Label("prevent it", "防止之")
            case ops.Cancel(cancel=selector):
                return fill("cancel {}", "取消{}", self._noun(selector))
            case ops.Edit():
                return self._edit(part)
            case ops.Request():
                return self._request(part)
            case showdowns.Contest():
                return self._contest(part)
            case showdowns.Poll(poll=players, label=label):
                return clause(
                    self._noun(players), "may secretly choose “{}”", "可以暗中选择「{}」", label
                )
        return None

    def _edit(self, part: ops.Edit) -> Label:
        name, new, more = part.edit, part.set, part.add
        if part.of == base.EVENT:
            field = self._noun(Ref(f"event.{name}"))
        else:
            field = self._noun(part.of).own(self._lexicon.term(name, "fields"))
        if part.of == base.EVENT and name == "to" and new and not more:
            return fill("put it into {} instead", "改为将其置入{}", self._words.value(new))
        edits = []
        if new:
            edits.append(fill("change {} to {}", "将{}改为{}", field, self._words.value(new)))
        if more or not new:
            sign, size = signed(more or Constant(0))
            en, zh = ("increase", "增加") if sign > 0 else ("reduce", "减少")
            amount = self._words.number(size)
            edits.append(fill(f"{en} {{}} by {{}}", f"使{{}}{zh}{{}}", field, amount))
        return listing(edits, "and", "并")

    def _request(self, part: ops.Request) -> Label:
        subject, lexicon = self._noun(part.from_), self._lexicon
        name = self._book.terms.names["types"].get(part.request) or lexicon.subtype(part.request)
        name = lexicon.card(part.request) if part.request in lexicon.catalog.kinds else name
        card = Label(a(f"{name.en} card"), f"一张{name.read('zh')}牌")
        said = [clause(subject, "may discard {}", "可以弃置{}", card)]
        who = subject if subject.is_you else Noun("they", "其", True, PLAYER)
        self._nouns.named["it"] = who
        for en, zh, branch in (("do", "若如此做", part.then), ("don't", "若未如此做", part.else_)):
            if branch:
                outcome = self._clauses(branch)
                said.append(fill(f"if {{0}} {en}, {{1}}", f"{zh}，{{1}}", who, outcome))
        return joined(said, "; ", "；")

    def _contest(self, part: showdowns.Contest) -> Label:
        rival, number = self._noun(part.contest), self._lexicon.term(part.using, "attributes")
        en, zh = "you and {} each discard a card chosen in secret", "你与{}各暗选一张手牌并弃置"
        said = [fill(en, zh, rival)]
        for en, zh, branch in (("has", "更大", part.then), ("lacks", "并非更大", part.else_)):
            if branch:
                en, zh = f"if yours {en} the higher {{}}, {{}}", f"若你的牌{{}}{zh}，{{}}"
                said.append(fill(en, zh, number, self._clauses(branch)))
        return joined(said, "; ", "；")

    def _control(self, part: Operation) -> Label:
        match part:
            case control.Bind(bind=name, to=Refined() as selector):
                text = self._choose([selector])
                self._nouns.named[name] = self._nouns.named[selector.name]
                return text
            case control.Bind(bind=name, to=value):
                meaning, letter = self._words.value(value), self._words.letter()
                self._nouns.named[name] = Noun(letter.en, letter.en, word=THING)
                return fill("let {} be {}", "令{}为{}", letter, meaning)
            case control.If(if_=test, then=then, else_=otherwise):
                lead = self._words.explained_condition(test)
                text = fill("if {}, {}", "若{}，则{}", lead, self._clauses(then))
                if otherwise:
                    return fill("{}; otherwise, {}", "{}；否则{}", text, self._clauses(otherwise))
                return text
            case control.ForEach(for_each=selector, as_=name, do=body):
                each = self._noun(selector)
                en = "{}" if each.en.startswith("each ") else "each of {}"
                lead = self._words.explained(fill(en, "{}", each))
                with self._nouns.calling(name, Noun("", "", word=each.word).again()):
                    return fill("for {}, {}", "对{}依次执行：{}", lead, self._clauses(body))
            case control.Repeat(repeat=times, while_=test, do=body):
                lead = fill("do this {} times", "执行以下效果{}次", self._words.number(times))
                if test:
                    condition = self._words.condition(test)
                    lead = fill("{}, for as long as {}", "{}（仅当{}时继续）", lead, condition)
                return fill("{}: {}", "{}：{}", self._words.explained(lead), self._clauses(body))
        assert isinstance(part, control.Option)
        lead = self._words.explained(order(self._noun(part.by), "[choose] one", "选择一项"))
        branches = joined(map(self._branch, part.option), "; or ", "；或")
        return fill("{}: {}", "{}：{}", lead, branches)

    def _branch(self, branch: control.Branch) -> Label:
        text = self._clauses(branch.do, branch.targets)
        if branch.if_ is None:
            return text
        condition = self._words.explained_condition(branch.if_)
        return fill("{} (only if {})", "{}（仅当{}）", text, condition)


def _introduces(operation: Operation, target: Refined) -> bool:
    """Whether the target's description can stand where this operation mentions it."""
    mentions = [p for p in walk(operation) if isinstance(p, Ref) and p.steps[0] == target.name]
    is_plain = not isinstance(operation, (*control.CONTROL, ops.Request))
    in_effects = isinstance(operation, ops.Grant) and operation.grant not in mentions
    return is_plain and len(mentions) == 1 and not in_effects


def _duration(until: Until | None) -> Label:
    return _DURATIONS[until] if until else NOTHING
