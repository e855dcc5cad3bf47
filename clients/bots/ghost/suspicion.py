"""How a human bot judges the others. Above 0 is suspicious, and what it cannot judge is 0."""

import re

from attrs import define

from clients.bots.ghost.hearing import Heard
from clients.bots.ghost.lexicon import Reading
from clients.bots.ghost.mind import Mind
from protocol.games.ghost import Passed, Voted
from protocol.games.ghost_words import gives_away, is_chinese
from protocol.ids import Seat
from protocol.text import fold
from protocol.view import View

_LETTER = re.compile(r"\bletter (\w)$")
_SURE = 0.9
_TELLING = 8.0
"""The weight of a line with about two rare keywords. Shorter ones fit too much to count fully."""

_PREJUDICE = 1.0
_MISHEARING = 1.5
_ECHO = 0.5
_PASS = 0.3
_HEARSAY = 0.3
_BALLOT = 0.3


@define
class Suspicion:
    score: float = 0
    odd_clue: str | None = None


def suspicions(mind: Mind, view: View, heard: Heard) -> dict[Seat, Suspicion]:
    word: str = view.private["word"]
    seats = range(view.public["table"]["seats"])
    found = {seat: Suspicion(_PREJUDICE * (mind.whim(f"seat {seat}") * 2 - 1)) for seat in seats}
    first_said_by: dict[str, Seat] = {}
    for clue in heard.clues:
        doubt = _doubt(mind, word, clue.text)
        if first_said_by.setdefault(clue.text, clue.seat) != clue.seat and doubt < 0:
            doubt = _ECHO
        elif doubt > _ECHO:
            found[clue.seat].odd_clue = clue.text
        found[clue.seat].score += doubt + _MISHEARING * (mind.whim(clue.text) * 2 - 1)
    _weigh_conduct(view, found)

    out = view.public["out"]
    trusted = {seat for seat in found if out.get(str(seat)) == "human" or found[seat].score <= 0}
    latest = {(opinion.seat, opinion.about): opinion for opinion in heard.opinions}
    for (speaker, about), opinion in latest.items():
        if about == view.seat:
            found[speaker].score += _HEARSAY * opinion.accuses
        elif speaker in trusted and speaker != view.seat and out.get(str(speaker)) != "ghost":
            found[about].score += _HEARSAY if opinion.accuses else -_HEARSAY
    return found


def _doubt(mind: Mind, word: str, clue: str) -> float:
    if letter := _LETTER.search(clue):
        return -0.6 if letter[1] in fold(word) else 0.8
    if not is_chinese(word) and gives_away(clue, word):
        # The judge would have refused this from anyone who held the same word.
        return 0.6
    entry = mind.lexicon.entries.get(fold(word))
    if entry is None:
        return 0
    reading = mind.lexicon.read(clue)
    force = min(1, reading.weight / _TELLING)
    # A bot cannot tell whether it is the idiot, so a clue to its word's twin is good too.
    fit = max(reading.words.get(each, 0) for each in entry.pair)
    if fit >= 0.5:
        return -fit * (0.4 + 0.6 * force)
    if reading.topics.get(entry.topic, 0) >= 0.5:
        return -0.1
    return force * (1 - 2 * fit) * _points_elsewhere(reading) - fit


def _points_elsewhere(reading: Reading) -> float:
    if max(reading.words.values(), default=0) >= _SURE:
        return 1.0
    return 0.7 if max(reading.topics.values(), default=0) >= _SURE else 0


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
