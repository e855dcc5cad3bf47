"""How a ghost bot guesses the word from the humans' clues.

With perfect recall of a list of a few hundred words, a ghost would know the word after one
clue, and the game would be no fun. So a bot recalls a pair only after hearing enough clues
to it, and how many is enough differs from bot to bot and from pair to pair.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from clients.bots.ghost.lexicon import Entry, Lexicon
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.talk import Clue, Heard
from protocol.games.ghost.views import Guessed
from protocol.games.ghost.words import letters
from protocol.text import Language, fold
from protocol.view import View

# Chinese ghosts forget less, since nearly every Chinese word has the length that they are told.
_CLUES_TO_RECALL: Mapping[Language, Mapping[int, float]] = {
    "en": {1: 11, 2: 20, 3: 30},
    "zh": {1: 8, 2: 13, 3: 18},
}
"""The most clues that recall can take, by the number of ghosts: more ghosts get more guesses."""

_LINES_REMEMBERED: Mapping[Language, Mapping[int, int]] = {
    "en": {1: 6, 2: 3, 3: 2},
    "zh": {1: 16, 2: 12, 3: 12},
}
"""With embeddings, how many of the humans' lines a guess rests on, by the number of ghosts."""

_CLEAR = 0.6


@frozen
class WordGuess:
    """`words` might be the civilians', the likeliest first. If `recalled`, the bot is sure."""

    topic: str
    words: list[Entry]
    recalled: bool


def guess_word(personality: Personality, view: View, heard: Heard) -> WordGuess:
    entries, ghosts = personality.lexicon.entries, view.private["ghosts"]
    evidence: dict[str, float] = defaultdict(float)
    topics: dict[str, float] = defaultdict(float)
    for clue in heard.clues:
        if clue.seat in ghosts:
            continue
        match = personality.lexicon.read(clue.text)
        fitting = {word: fit for word, fit in match.words.items() if fit >= _CLEAR}
        for word, fit in fitting.items():
            share = fit / max(1, len(fitting) / 2)
            evidence[word] += share
            topics[entries[word].topic] += share / 2
        for name, fit in match.topics.items():
            topics[name] += fit if fit >= _CLEAR else 0
    topic = max(topics, key=topics.__getitem__) if any(topics.values()) else ""

    def is_recalled(word: str) -> bool:
        pair = "/".join(sorted(entries[word].pair))
        needed = _CLUES_TO_RECALL[view.public["language"]][len(ghosts)] * personality.bias(pair)
        return evidence[word] > needed

    possible = _possible(personality.lexicon, view)
    best = max(possible, key=lambda word: evidence[word], default=None)
    if best is not None and evidence[best] >= 1 and is_recalled(best):
        return WordGuess(topic, [entries[best]], recalled=True)
    forgotten = entries[best].pair if best is not None and evidence[best] >= 1 else ()
    others = [word for word in possible if word not in forgotten]
    near = [word for word in others if entries[word].topic == topic] or others
    return WordGuess(
        topic, [entries[word] for word in sorted(near, key=personality.bias)], recalled=False
    )


def remembered(personality: Personality, view: View, lines: Sequence[Clue]) -> list[int]:
    """The indexes of the lines that have stuck in this bot's mind."""
    ranked = sorted(range(len(lines)), key=lambda index: personality.bias(lines[index].text))
    return ranked[: _LINES_REMEMBERED[view.public["language"]][len(view.private["ghosts"])]]


def could_be(view: View) -> Callable[[str], bool]:
    """Tests whether a folded word is of the right length, and no ghost has tried it."""
    tried = {letters(fold(e.get("text", ""))) for e in view.events if e["type"] == Guessed.type}
    length = view.private["word_length"]
    return lambda word: len(letters(word)) == length and letters(word) not in tried


def _possible(lexicon: Lexicon, view: View) -> list[str]:
    words = lexicon.of_length(view.private["word_length"], view.public["language"] == "zh")
    return list(filter(could_be(view), words))
