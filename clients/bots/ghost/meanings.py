"""Judges lines by their meaning, with an embedding model.

Cosines differ from model to model, and a vague line is near every word. So a line's fit to a word
is measured against its fit to all the words that bots know, in standard deviations.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import get_args

import numpy as np

from clients.bots.ghost import phrases
from clients.bots.ghost.embeddings import Embeddings, Encode, Vectors
from clients.bots.ghost.guessing import could_be, remembered
from clients.bots.ghost.insight import Insight
from clients.bots.ghost.lexicon import Lexicon
from clients.bots.ghost.nonsense import is_evasion, is_gibberish
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.talk import Clue, Heard
from clients.bots.ghost.topics import TOPICS
from protocol.text import Label, Language, fold
from protocol.view import View

_SENTENCE = Label("I mean the {}.", "我说的是{}。")
"""A model of sentences places a word better when it is in one."""

_TOPIC_WEIGHT = 0.4
_AGREEMENT_WEIGHT = 1.5
_WORST_FIT, _BEST_FIT = -1, 2.5
"""One unlucky clue should not condemn a speaker, nor one lucky clue clear them."""
_FIT_TO_BORROW = 3
_NEIGHBOURS = 5
_MOST_LINES = 64


class _Vocabulary:
    """One language's known words, as vectors. It does not change once it is made."""

    def __init__(self, encode: Encode, topics: Mapping[str, str], language: Language) -> None:
        self.words = list(topics)
        self.sentence = _SENTENCE.read(language).format
        self._topics = list(topics.values())
        vague = {name: encode(phrases.lines(t.lines, language)) for name, t in TOPICS.items()}
        self._usual_line = np.concatenate(list(vague.values())).mean(axis=0)
        self._topic_vectors = {}
        for name, topic in TOPICS.items():
            rows = np.concatenate([vague[name], encode(topic.keywords.read(language).split())])
            self._topic_vectors[name] = _unit(rows.mean(axis=0) - self._usual_line)
        plain = encode([self.sentence(word) for word in self.words])
        self._usual_word = plain.mean(axis=0)
        self._plain = _unit(plain - self._usual_word)
        self.vectors = np.array(list(map(self.place, plain, self._topics)))

    def place(self, word: Vectors, topic: str) -> Vectors:
        pull = self._topic_vectors.get(topic, 0)
        return _unit(_unit(word - self._usual_word) + _TOPIC_WEIGHT * pull)

    def likeness(self, word: Vectors) -> Vectors:
        return self._plain @ _unit(word - self._usual_word)

    def fits(self, lines: Vectors, words: Vectors) -> Vectors:
        """A row for each line, and a column for each word."""
        lines = lines - self._usual_line
        usual = lines @ self.vectors.T
        spread = usual.std(axis=1, keepdims=True) + 1e-9
        fits: Vectors = (lines @ words.T - usual.mean(axis=1, keepdims=True)) / spread
        return fits

    def ranked(self, scores: Vectors) -> list[str]:
        return [self.words[index] for index in np.argsort(-scores, kind="stable")]

    def topic(self, scores: Vectors) -> str:
        """The topic that the best-scoring words have most."""
        votes: dict[str, float] = defaultdict(float)
        for rank, index in enumerate(np.argsort(-scores, kind="stable")[:_NEIGHBOURS]):
            votes[self._topics[index]] += 1 / (rank + 2)
        return max(votes, key=votes.__getitem__)


class Meanings:
    """Owns the model and the known words' vectors. Making it takes seconds, and blocks."""

    def __init__(
        self,
        lexicon: Lexicon,
        encode: Encode,
        turn: Callable[[], AbstractAsyncContextManager[None]],
    ) -> None:
        self._lexicon = lexicon
        self._embeddings = Embeddings(encode, turn)
        self._vocabularies = {
            language: _Vocabulary(encode, lexicon.vocabulary(language), language)
            for language in get_args(Language)
        }

    async def consider(self, personality: Personality, view: View, heard: Heard) -> Insight | None:
        """None if a ghost has heard nothing to go on."""
        vocabulary = self._vocabularies[view.public["language"]]
        ghosts = view.private.get("ghosts", ())
        lines = [line for line in _lines(heard) if line.seat not in ghosts][-_MOST_LINES:]
        if word := view.private.get("word"):
            return await self._as_human(vocabulary, word, lines)
        return await self._as_ghost(vocabulary, personality, view, lines) if lines else None

    async def _as_human(self, vocabulary: _Vocabulary, word: str, lines: list[Clue]) -> Insight:
        vectors = await self._embeddings.of([vocabulary.sentence(word), *(c.text for c in lines)])
        plain, said = vectors[0], vectors[1:]
        likeness = vocabulary.likeness(plain)
        topic = self._lexicon.topic_of(word) or vocabulary.topic(likeness)
        target = vocabulary.place(plain, topic)[None]
        fits = vocabulary.fits(said, target)[:, 0].clip(_WORST_FIT, _BEST_FIT)
        # Most speakers are honest, so a line that is like theirs is good, whatever its fit.
        speakers = np.array([line.seat for line in lines])
        for index, line in enumerate(lines):
            others = _unit(said[speakers != line.seat].sum(axis=0))
            fits[index] += _AGREEMENT_WEIGHT * (said[index] @ others)
        by_turn = {line.turn: float(fit) for line, fit in zip(lines, fits, strict=True)}
        spare = [] if fold(word) in self._lexicon.entries else self._clues_of(vocabulary, likeness)
        if spare:
            fits = vocabulary.fits(await self._embeddings.of(spare), target)[:, 0]
            spare = [spare[index] for index in np.argsort(-fits) if fits[index] > _FIT_TO_BORROW]
        return Insight(topic, by_turn, spare)

    async def _as_ghost(
        self, vocabulary: _Vocabulary, personality: Personality, view: View, lines: list[Clue]
    ) -> Insight:
        said = await self._embeddings.of([line.text for line in lines])
        fits = vocabulary.fits(said, vocabulary.vectors)
        overall = fits.sum(axis=0)
        kept = fits[remembered(personality, view, lines)].sum(axis=0)
        guesses = list(filter(could_be(view), vocabulary.ranked(kept)))[:_NEIGHBOURS]
        clues = self._clues_of(vocabulary, overall)
        return Insight(vocabulary.topic(overall), clues=clues, guesses=guesses)

    def _clues_of(self, vocabulary: _Vocabulary, scores: Vectors) -> list[str]:
        """The shared clues of the best-scoring words."""
        near = (self._lexicon.entries.get(fold(w)) for w in vocabulary.ranked(scores)[:_NEIGHBOURS])
        return list(dict.fromkeys(clue for entry in near if entry for clue in entry.shared[:4]))


def _lines(heard: Heard) -> Sequence[Clue]:
    """Each turn's clauses as one line, without those that say nothing."""
    turns: dict[int, list[Clue]] = defaultdict(list)
    for clue in heard.clues:
        if not (is_evasion(clue.text) or is_gibberish(clue.text)):
            turns[clue.turn].append(clue)
    return [
        Clue(clues[0].seat, ", ".join(clue.text for clue in clues), turn)
        for turn, clues in turns.items()
    ]


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return unit
