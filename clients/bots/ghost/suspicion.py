"""How a bot that has a word judges the others. Above 0 is suspicious, and 0 is no opinion."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from attrs import define

from clients.bots.ghost.insight import Insight
from clients.bots.ghost.lexicon import Lexicon, LineMatch
from clients.bots.ghost.nonsense import is_evasion, is_gibberish
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.talk import Clue, Heard
from clients.bots.ghost.topics import VAGUE_LINES
from protocol.games.ghost.views import Passed, Voted
from protocol.games.ghost.words import gives_away, is_chinese
from protocol.ids import Seat
from protocol.text import fold
from protocol.view import View

_LETTER = re.compile(r"\bletter (\w)$")
_CLEAR = 0.7
_RARE_KEYWORD = 5.5
"""About the weight of a keyword that only one pair has."""

_SEAT_BIAS = 1.8
_CLUE_NOISE = 1.5
_REPEATED_CLUE = 0.5
_GIBBERISH = 2.5
_EVASION = 1.5
_PASS = 1.0
_OPINION = 0.3
_BALLOT = 0.3

_SEAT_BIAS_WITH_INSIGHT = 0.2
_NEUTRAL_FIT = 1.6
_ODD_FIT = 0.6


@define
class Suspicion:
    score: float = 0
    odd_clue: str | None = None


def suspicions(
    personality: Personality, view: View, heard: Heard, insight: Insight | None = None
) -> dict[Seat, Suspicion]:
    bias = _SEAT_BIAS_WITH_INSIGHT if insight else _SEAT_BIAS
    found = {
        seat: Suspicion(bias * personality.signed_bias(f"{view.public['round']} {seat}"))
        for seat in range(view.public["table"]["seats"])
    }
    clues = _weigh_nonsense(heard.clues, found)
    if insight:
        _weigh_meanings(view.private["word"], clues, insight.fits, found)
    else:
        _weigh_keywords(personality, view.private["word"], clues, found)
    _weigh_conduct(view, found)

    out = view.public["out"]
    trusted = {seat for seat in found if out.get(str(seat)) == "human" or found[seat].score <= 0}
    latest = {(opinion.seat, opinion.about): opinion for opinion in heard.opinions}
    for (speaker, about), opinion in latest.items():
        if about == view.seat:
            found[speaker].score += _OPINION * opinion.accuses
        elif speaker in trusted and speaker != view.seat and out.get(str(speaker)) != "ghost":
            found[about].score += _OPINION if opinion.accuses else -_OPINION
    return found


def _weigh_nonsense(clues: list[Clue], found: dict[Seat, Suspicion]) -> list[Clue]:
    """Count each turn that said nothing at all, and return the clues that say something."""
    meaningful: list[Clue] = []
    for _, grouped in groupby(clues, lambda clue: clue.turn):
        turn = list(grouped)
        kept = [clue for clue in turn if not _emptiness(clue.text)]
        meaningful += kept
        if not kept:
            found[turn[0].seat].score += max(_emptiness(clue.text) for clue in turn)
            found[turn[0].seat].odd_clue = turn[0].text
    return meaningful


def _emptiness(clue: str) -> float:
    return _EVASION if is_evasion(clue) else _GIBBERISH if is_gibberish(clue) else 0


def _weigh_keywords(
    personality: Personality, word: str, clues: list[Clue], found: dict[Seat, Suspicion]
) -> None:
    first_said_by: dict[str, Seat] = {}
    for clue in clues:
        doubt = _doubt(personality.lexicon, word, clue.text)
        if first_said_by.setdefault(clue.text, clue.seat) != clue.seat and doubt < 0:
            doubt = _REPEATED_CLUE
        elif doubt > _REPEATED_CLUE:
            found[clue.seat].odd_clue = clue.text
        noise = _CLUE_NOISE * min(1, 3 * abs(doubt)) * personality.signed_bias(clue.text)
        found[clue.seat].score += doubt + noise


def _weigh_meanings(
    word: str, clues: list[Clue], fits: Mapping[int, float], found: dict[Seat, Suspicion]
) -> None:
    first_said_by: dict[str, Seat] = {}
    for turn, grouped in groupby(clues, lambda clue: clue.turn):
        first, *rest = grouped
        line = ", ".join(clue.text for clue in (first, *rest))
        fit = fits.get(turn, _NEUTRAL_FIT)
        doubt = _doubt_by_the_rules(word, line)
        if doubt is None:
            doubt = _NEUTRAL_FIT - fit
            if fit < _ODD_FIT:
                found[first.seat].odd_clue = first.text
        # Anyone could have said these without knowing the word.
        if line in VAGUE_LINES or first_said_by.setdefault(line, first.seat) != first.seat:
            doubt = max(doubt, _REPEATED_CLUE)
        found[first.seat].score += doubt


def _doubt_by_the_rules(word: str, clue: str) -> float | None:
    if letter := _LETTER.search(clue):
        return -0.6 if letter[1] in fold(word) else 0.8
    if not is_chinese(word) and gives_away(clue, word):
        # The rules would have refused this from anyone who held the same word.
        return 0.6
    return None


@lru_cache(maxsize=16_384)
def _doubt(lexicon: Lexicon, word: str, clue: str) -> float:
    if (certain := _doubt_by_the_rules(word, clue)) is not None:
        return certain
    entry = lexicon.entries.get(fold(word))
    if entry is None:
        return 0
    match = lexicon.read(clue)
    substance = match.weight / _RARE_KEYWORD
    # A bot cannot tell whether it is the idiot, so a clue to its word's twin is good too.
    fit = max(match.words.get(each, 0) for each in entry.pair)
    if fit >= 0.5:
        return -fit * min(1, 0.4 + 0.4 * substance)
    if entry.topic in match.topics:
        return -0.1
    # "Yellow" may be true of a word whose clues never say so. Only a fuller line can be held
    # against its speaker.
    return min(1, max(0, substance - 1.45)) * _points_elsewhere(match) - fit


def _points_elsewhere(match: LineMatch) -> float:
    best = max([*match.words.values(), *match.topics.values()], default=0)
    return best if best >= _CLEAR else 0


def _weigh_conduct(view: View, found: dict[Seat, Suspicion]) -> None:
    """Passing looks bad. So does voting against a human, and voting against a ghost looks good."""
    known = {**view.public["out"], str(view.seat): "human"}
    for event in view.events:
        if event["type"] == Passed.type:
            found[event["seat"]].score += _PASS
        elif event["type"] == Voted.type:
            for voter, target in event["ballots"].items():
                if side := known.get(str(target)):
                    found[int(voter)].score += _BALLOT if side == "human" else -_BALLOT
