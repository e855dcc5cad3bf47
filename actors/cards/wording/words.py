"""A little grammar: nouns, agreement and lists, in both languages at once."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from attrs import frozen

from actors.cards.language.parts.base import Constant, Value
from actors.cards.language.parts.values import Difference
from protocol.text import Label

Tense: TypeAlias = Literal["present", "would", "perfect"]

NOTHING = Label("")

_NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PARTICIPLES: Mapping[str, str] = {
    "be": "been",
    "cast": "cast",
    "deal": "dealt",
    "draw": "drawn",
    "go": "gone",
    "leave": "left",
    "lose": "lost",
    "take": "taken",
}
_IRREGULAR = (("be", "is", "are"), ("have", "has", "have"), ("do", "does", "do"))


@frozen
class Word:
    """A sort of thing. `measure` is the word that Chinese counts it with."""

    one: str
    zh: str
    measure: str = "个"

    @property
    def many(self) -> str:
        return " or ".join(map(with_s, self.one.split(" or ")))


CARD, PLAYER = Word("card", "牌", "张"), Word("player", "玩家", "位")
ZONE = Word("zone", "区域")
TARGET, THING = Word("target", "目标"), Word("one", "对象")


@frozen
class Noun:
    """A noun phrase. `word` is what to call it the next time."""

    en: str
    zh: str
    plural: bool = False
    word: Word = THING

    @property
    def label(self) -> Label:
        return Label(self.en, self.zh)

    @property
    def is_you(self) -> bool:
        return self.en == "you"

    def again(self) -> "Noun":
        word = self.word
        if self.is_you:
            return self
        if self.plural:
            return Noun(f"those {word.many}", f"这些{word.zh}", True, word)
        return Noun(f"that {word.one}", f"该{word.zh}", False, word)

    def own(self, thing: Label, word: Word = THING) -> "Noun":
        """The possessive, as in "your hand" or "that card's owner"."""
        whose = {"you": "your", "it": "its", "they": "their"}.get(self.en)
        if not whose and len(self.en.split()) > 3:
            en = f"the {thing.en} of {self.en}"
        else:
            mark = "'" if self.plural and self.en.endswith("s") else "'s"
            en = f"{whose or self.en + mark} {thing.en}"
        is_bare = self.zh == "其" or (self.is_you and word == ZONE)
        return Noun(en, f"{self.zh}{'' if is_bare else '的'}{thing.read('zh')}", word=word)


YOU = Noun("you", "你", True, PLAYER)
IT = Noun("it", "其")
THAT_EVENT = Noun("that event", "该事件")


def this(word: Word) -> Noun:
    return Noun(f"this {word.one}", f"此{word.zh}", word=word)


def fill(en: str, zh: str, *words: Label | Noun | int, **named: Label | Noun) -> Label:
    def english(word: Label | Noun | int) -> object:
        return word if isinstance(word, int) else word.en

    def chinese(word: Label | Noun | int) -> object:
        return word if isinstance(word, int) else word.zh or word.en

    return Label(
        en.format(*map(english, words), **{key: english(word) for key, word in named.items()}),
        zh.format(*map(chinese, words), **{key: chinese(word) for key, word in named.items()}),
    )


def agreeing(template: str, subject: Noun, tense: Tense = "present") -> str:
    """Make each `[verb]` of a template agree with its subject."""

    def conjugate(found: re.Match[str]) -> str:
        verb = found[1]
        if tense == "would":
            return f"would {verb}"
        if tense == "perfect":
            done = _PARTICIPLES.get(verb) or f"{verb.removesuffix('e')}ed"
            return f"{'have' if subject.plural else 'has'} {done}"
        for base, one, many in _IRREGULAR:
            if verb == base:
                return many if subject.plural else one
        return verb if subject.plural else with_s(verb)

    return re.sub(r"\[(\w+)\]", conjugate, template)


def clause(subject: Noun, en: str, zh: str, *words: Label | Noun | int) -> Label:
    """A subject, followed by a template that says what it is or does."""
    return fill("{} {}", "{}{}", subject, fill(agreeing(en, subject), zh, *words))


def order(subject: Noun, en: str, zh: str, *words: Label | Noun | int) -> Label:
    """Like `clause`, but "you" is left out, which makes it an instruction."""
    if subject.is_you:
        return fill(agreeing(en, subject), zh, *words)
    return clause(subject, en, zh, *words)


def with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "sh", "ch")) else "s")


def a(words: str) -> str:
    return f"{'an' if words[:1].lower() in tuple('aeiou8') else 'a'} {words}"


def numeral(number: int) -> Label:
    if not 0 <= number <= 10:
        return Label(str(number))
    return Label(_NUMERALS[number], "零一两三四五六七八九十"[number])


def joined(parts: Iterable[Label | Noun], en: str = "", zh: str = "") -> Label:
    each = [part for part in parts if part.en]
    return Label(en.join(one.en for one in each), zh.join(one.zh or one.en for one in each))


def listing(parts: Iterable[Label | Noun], en: str = "and", zh: str = "和") -> Label:
    each = [part for part in parts if part.en]
    if len(each) < 2:
        return joined(each)
    return joined([joined(each[:-1], ", ", "、"), each[-1]], f" {en} ", zh)


def either(parts: Iterable[Label | Noun]) -> Label:
    return listing(parts, "or", "或")


def either_noun(nouns: Iterable[Noun], word: Word) -> Noun:
    names = either(nouns)
    return Noun(names.en, names.zh, word=word)


def signed(amount: Value) -> tuple[int, Value]:
    """The sign of an amount, and its size."""
    match amount:
        case Constant(constant=number) if number < 0:
            return -1, Constant(-number)
        case Difference(difference=(Constant(constant=0), size)):
            return -1, size
    return 1, amount


def capital(text: Label) -> Label:
    return Label(text.en[:1].upper() + text.en[1:], text.zh)


def sentence(text: Label) -> Label:
    if not text.en or text.en.endswith((".", ".”")):
        return capital(text)
    return capital(fill("{}.", "{}。", text))
