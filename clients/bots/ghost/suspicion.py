"""How a bot that has a word judges the others. Above 0 is suspicious, and 0 is no opinion."""

import re
from functools import lru_cache

from attrs import define

from clients.bots.ghost.lexicon import Lexicon, LineMatch
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.talk import Heard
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
_PASS = 0.3
_OPINION = 0.3
_BALLOT = 0.3


@define
class Suspicion:
    score: float = 0
    odd_clue: str | None = None


def suspicions(personality: Personality, view: View, heard: Heard) -> dict[Seat, Suspicion]:
    word: str = view.private["word"]
    found = {
        seat: Suspicion(_SEAT_BIAS * personality.signed_bias(f"{view.public['round']} {seat}"))
        for seat in range(view.public["table"]["seats"])
    }
    first_said_by: dict[str, Seat] = {}
    for clue in heard.clues:
        doubt = _doubt(personality.lexicon, word, clue.text)
        if first_said_by.setdefault(clue.text, clue.seat) != clue.seat and doubt < 0:
            doubt = _REPEATED_CLUE
        elif doubt > _REPEATED_CLUE:
            found[clue.seat].odd_clue = clue.text
        noise = _CLUE_NOISE * min(1, 3 * abs(doubt)) * personality.signed_bias(clue.text)
        found[clue.seat].score += doubt + noise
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


@lru_cache(maxsize=16_384)
def _doubt(lexicon: Lexicon, word: str, clue: str) -> float:
    if letter := _LETTER.search(clue):
        return -0.6 if letter[1] in fold(word) else 0.8
    if not is_chinese(word) and gives_away(clue, word):
        # The rules would have refused this from anyone who held the same word.
        return 0.6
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
