"""A bot's general knowledge: words, their clues, and which words a line brings to mind.

A line is matched by its keywords, and not as a whole, so that people's own clues count too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import log

from attrs import frozen

from clients.bots.ghost.nouns import NOUNS
from clients.bots.ghost.topics import TOPICS
from protocol.games.ghost.words import HAN, Pair, is_chinese, letters
from protocol.text import Language, fold

_FILLER = frozenset(
    re.split(
        r"\s+",
        """a about all also am an and any are as at be been but by can could did do does for from
        get go goes had has have he him his how i if in into is it its just kind like lot may me
        might mine more most much my no not of often on one or our out people quite really s so
        some something sometimes t than that the their them then there they thing think this to
        too up us usually very was we were what when which who will with word would you your""",
    )
)
_CHINESE_FILLER = "[的了是我你他她它们这那个一有在和就都也很不要会能得着吗吧呢啊种些]"
_RUNS = re.compile(f"([{HAN}]+)|([^\\W_{HAN}]+)")
_ENDINGS = re.compile(r"(?<=\w{3})(ing|ed|ies|es|s|e|y)$")

_UNKNOWN_KEYWORD = 1.5
_FAINTEST_FIT = 0.25


@frozen
class Entry:
    """`pair` is the same for a word and its twin."""

    word: str
    pair: frozenset[str]
    own: tuple[str, ...]
    shared: tuple[str, ...]
    topic: str
    language: Language


@frozen
class LineMatch:
    """How much of a line fits each word and topic, from 0 to 1. `weight` is how much it says."""

    words: Mapping[str, float]
    topics: Mapping[str, float]
    weight: float


def keywords(text: str) -> list[str]:
    """Stems of words. Chinese has no spaces, so there it is each character and each two."""
    found: list[str] = []
    for chinese, word in _RUNS.findall(fold(text)):
        for run in re.split(_CHINESE_FILLER, chinese):
            found += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
        if word and word not in _FILLER:
            found.append(_ENDINGS.sub("", word))
    return list(dict.fromkeys(found))


class Lexicon:
    """Owns the words that have clues, and caches of matches. All bots in a process share it."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        entries: dict[str, Entry] = {}
        self._vocabularies: dict[Language, dict[str, str]] = {"en": {}, "zh": {}}
        for pair in pairs:
            both = frozenset(map(fold, pair.words))
            for word, own in zip(pair.words, pair.clues, strict=True):
                entry = Entry(word, both, own, pair.shared, pair.topic, pair.language)
                if own or pair.shared:
                    entries.setdefault(fold(word), entry)
                self._learn(word, pair.topic, pair.language)
        for topic, nouns in NOUNS.items():
            for language in self._vocabularies:
                for noun in nouns.read(language).split(","):
                    self._learn(noun, topic, language)
        self.entries: Mapping[str, Entry] = entries
        """Keyed by the folded word."""
        self.read = lru_cache(maxsize=4096)(self._read)
        self.of_length = lru_cache(maxsize=256)(self._of_length)

    def vocabulary(self, language: Language) -> Mapping[str, str]:
        """Every word that it knows, folded, with its topic or else "". Many have no clues."""
        return self._vocabularies[language]

    def topic_of(self, word: str) -> str:
        return self._vocabularies["zh" if is_chinese(word) else "en"].get(fold(word), "")

    def _learn(self, word: str, topic: str, language: Language) -> None:
        known = self._vocabularies[language]
        known[fold(word)] = known.get(fold(word)) or topic

    def _of_length(self, length: int, chinese: bool) -> tuple[str, ...]:
        return tuple(
            word
            for word, entry in self.entries.items()
            if len(letters(entry.word)) == length and is_chinese(word) == chinese
        )

    def _read(self, line: str) -> LineMatch:
        words: dict[str, float] = defaultdict(float)
        topics: dict[str, float] = defaultdict(float)
        total = 0.0
        for keyword in keywords(line):
            fitting, about = self._words.get(keyword, ()), self._topics.get(keyword, ())
            # The rarer a keyword, the more it tells.
            weight = log(1 + len(self.entries) / len(fitting)) if fitting else _UNKNOWN_KEYWORD
            # A Chinese word counts as its characters and as itself, where English counts once.
            weight *= 0.5 if is_chinese(keyword) else 1
            total += weight
            for word in fitting:
                words[word] += weight
            for topic in about:
                topics[topic] += weight
        return LineMatch(_shares(words, total), _shares(topics, total), total)

    def topic_like(self, word: str) -> str:
        """A guess at an unknown word's topic. A Chinese compound's last character is its kind."""
        if topic := self.topic_of(word):
            return topic
        alike = Counter(
            entry.topic
            for known, entry in self.entries.items()
            if known[-1] == word[-1] and is_chinese(word[-1])
        )
        return next(iter(alike)) if len(alike) == 1 else ""

    @cached_property
    def _words(self) -> Mapping[str, list[str]]:
        return _index({key: (e.word, *e.own, *e.shared) for key, e in self.entries.items()})

    @cached_property
    def _topics(self) -> Mapping[str, list[str]]:
        return _index(
            {
                name: (topic.lines.en, topic.lines.zh, topic.keywords.en, topic.keywords.zh)
                for name, topic in TOPICS.items()
            }
        )


def _index(texts: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for name, lines in texts.items():
        for keyword in keywords("|".join(lines)):
            index.setdefault(keyword, []).append(name)
    return index


def _shares(weights: Mapping[str, float], total: float) -> dict[str, float]:
    return {name: part / total for name, part in weights.items() if part >= _FAINTEST_FIT * total}
