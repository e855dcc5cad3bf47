"""Tells lines that say nothing, with no model. When in doubt, a line is taken to mean something."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from math import log
from statistics import fmean

from clients.bots.ghost import phrases
from clients.bots.ghost.nouns import NOUNS
from clients.bots.ghost.topics import TOPICS
from protocol.games.ghost.words import HAN

_EVASION = re.compile(
    r"((well|um+|uh+|sorry|honestly|really|just|i|it|it'?s|is|that'?s) ){0,3}"
    r"(h+m+|u+m+|u+h+|e+r+m*|meh|lol|(ha)+|ok(ay)?|pass|skip|next|idk|dunno|whatever|maybe|same"
    r"|ditto|me too|mine too|no (comment|idea|clue)|not (sure|telling|saying)|nothing( to add)?"
    r"|(do not|don'?t) know( what to say)?|(can ?not|can'?t|won'?t|would rather not) (say|tell)"
    r"|(hard|difficult|tricky) to (say|describe|explain)|same (here|as \w+)|what \w+ said|depends"
    r"|you know( the one| what i mean| it)?|(a )?(thing|word)|something|stuff|could be anything)"
    r"|(我也?|这个|真的?|有点|就|是){0,3}"
    r"([哈啊嗯呵哦额呃嘿]+|过|跳过|不知道(说什么|说啥)?|不清楚|不好说|很?难说|说不[好清]|随便"
    r"|不告诉你们?|同上|一样|[和跟](楼上|前面|上面|大家|他们?|她)(说的)?(一样|差不多)|你们?懂的"
    r"|没什么[好可]说的|无可奉告|看情况|一?[个种](东西|词))[吧啊呀了]?"
)
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LATIN = re.compile("[a-z]+")
_HAN = re.compile(f"[{HAN}]")
_PUNCTUATION = re.compile(r"[\s!-/:-@\[-`{-~…。、—]+")
_LEAST_LETTERS = 5
"""Anything shorter may be an abbreviation."""
_UNLIKELY_PAIRS = -4.5
"""The mean log of the chance of each letter after the last. English has about -2.6."""


def is_evasion(clause: str) -> bool:
    """The clause is folded, as `listen` leaves it."""
    return clause in phrases.EVASIONS or bool(_EVASION.fullmatch(clause.replace("’", "'")))


@lru_cache(maxsize=16_384)
def is_gibberish(clause: str) -> bool:
    if _PUNCTUATION.fullmatch(clause):
        return True
    if characters := _HAN.findall(clause):
        return len(characters) > 2 and fmean(map(_is_rare, characters)) > 0.5
    words = _LATIN.findall(clause) if clause.isascii() else []
    if words and all(len(word) > 3 and word in _KEYBOARD + _KEYBOARD[::-1] for word in words):
        return True
    if sum(map(len, words)) < _LEAST_LETTERS:
        return False
    pairs = [pair for word in words for pair in pairwise(f" {word} ")]
    return len(set("".join(words))) < 3 or fmean(map(_log_chance, pairs)) < _UNLIKELY_PAIRS


def _is_rare(character: str) -> bool:
    """Both GB 2312 and Big5 put the characters of everyday use in a block of their own."""
    simplified, traditional = (character.encode(each, "ignore") for each in ("gb2312", "big5"))
    return not (b"\xb0" <= simplified < b"\xd8" or b"\xa4" <= traditional < b"\xc7")


def _log_chance(pair: tuple[str, str]) -> float:
    pairs, firsts = _letter_counts()
    return log((pairs[pair] + 0.1) / (firsts[pair[0]] + 2.7))


@cache
def _letter_counts() -> tuple[Counter[tuple[str, str]], Counter[str]]:
    labels = [*NOUNS.values(), *(part for t in TOPICS.values() for part in (t.lines, t.keywords))]
    text = " ".join(_LATIN.findall(" ".join(label.en for label in labels).lower()))
    return Counter(pairwise(text)), Counter(text)
