"""What a ghost bot makes of the humans' clues.

With perfect recall of a list of a few hundred words, a ghost would know the word after one
clue, and the game would be no fun. So each pair comes to a bot's mind only after enough clues
to it, and how many is enough differs from bot to bot and from pair to pair.
"""

from collections import defaultdict
from collections.abc import Mapping

from attrs import frozen

from clients.bots.ghost.hearing import Heard
from clients.bots.ghost.lexicon import Entry, Lexicon
from clients.bots.ghost.mind import Mind
from protocol.games.ghost.views import Guessed
from protocol.text import fold
from protocol.view import View

_CLUES_TO_RECALL: Mapping[int, float] = {1: 11, 2: 20, 3: 30}
"""The most that it can take, by the number of ghosts. More ghosts get more guesses."""

_CLEAR = 0.6


@frozen
class Hunch:
    """`words` might be the civilians', the likeliest first. `recalled` trusts the first."""

    topic: str
    words: list[Entry]
    recalled: bool


def hunch(mind: Mind, view: View, heard: Heard) -> Hunch:
    entries, ghosts = mind.lexicon.entries, view.private["ghosts"]
    evidence: dict[str, float] = defaultdict(float)
    topics: dict[str, float] = defaultdict(float)
    for clue in heard.clues:
        if clue.seat in ghosts:
            continue
        reading = mind.lexicon.read(clue.text)
        fitting = {word: fit for word, fit in reading.words.items() if fit >= _CLEAR}
        for word, fit in fitting.items():
            share = fit / max(1, len(fitting) / 2)
            evidence[word] += share
            topics[entries[word].topic] += share / 2
        for name, fit in reading.topics.items():
            topics[name] += fit if fit >= _CLEAR else 0
    topic = max(topics, key=topics.__getitem__) if any(topics.values()) else ""

    def comes_to_mind(word: str) -> bool:
        needed = _CLUES_TO_RECALL[len(ghosts)] * mind.whim("/".join(sorted(entries[word].pair)))
        return evidence[word] > needed

    possible = _possible(mind.lexicon, view)
    best = max(possible, key=lambda word: evidence[word], default=None)
    if best is not None and evidence[best] >= 1 and comes_to_mind(best):
        return Hunch(topic, [entries[best]], recalled=True)
    forgotten = entries[best].pair if best is not None and evidence[best] >= 1 else ()
    others = [word for word in possible if word not in forgotten]
    near = [word for word in others if entries[word].topic == topic] or others
    return Hunch(topic, [entries[word] for word in sorted(near, key=mind.whim)], recalled=False)


def _possible(lexicon: Lexicon, view: View) -> list[str]:
    """The words of the right language and length that no ghost has tried."""
    tried = {fold(e.get("text", "")).strip() for e in view.events if e["type"] == Guessed.type}
    length, chinese = view.private["word_length"], view.public["language"] == "zh"
    return [word for word in lexicon.shaped(length, chinese) if word not in tried]
