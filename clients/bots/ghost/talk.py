"""What has been said at the table, sorted into clues and opinions of other players."""

import re
from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from protocol.ids import Seat
from protocol.messages.events import Spoke
from protocol.text import fold
from protocol.view import View

_QUOTATION = re.compile('“[^”]*”|"[^"]*"')
_BREAK = re.compile(r"[.,;!?。]")
_PRAISE = re.compile(
    r"\b(trust|believe|human|innocent|agree|fine|safe|good)\b|相信|好人|自己人|没问题|同意"
)
_BLAME = re.compile(r"\b(ghost|lying|bluffing|suspicious)\b|鬼|可疑")
_DENIAL = re.compile(r"\b(not|no|never)\b|n['’]t\b|不")
_MOST_CLAUSES = 4


@frozen
class Clue:
    seat: Seat
    text: str


@frozen
class Opinion:
    seat: Seat
    about: Seat
    accuses: bool


@frozen
class Heard:
    clues: list[Clue]
    opinions: list[Opinion]


def listen(view: View) -> Heard:
    heard, names = Heard([], []), names_at(view)
    for event in view.events:
        if event["type"] == Spoke.type:
            clues, opinions = _classify(event["seat"], event["text"], names)
            heard.clues.extend(clues)
            heard.opinions.extend(opinions)
    return heard


def names_at(view: View) -> tuple[str, ...]:
    return tuple(map(view.name, range(view.public["table"]["seats"])))


def named(text: str, names: tuple[str, ...]) -> list[Seat]:
    pattern, seats = _name_finder(names)
    # A name of one letter cannot be told from "a" or "I".
    return [seats[name] for name in pattern.findall(fold(text)) if len(name) > 1]


@lru_cache(maxsize=1024)
def _name_finder(names: tuple[str, ...]) -> tuple[re.Pattern[str], Mapping[str, Seat]]:
    seats = {fold(name): seat for seat, name in enumerate(names)}
    # Longest first, so that "Ann (2)" is not taken for "Ann".
    choices = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    return re.compile(f"(?<![a-z0-9])(?:{choices})(?![a-z0-9])"), seats


# Every bot at a table goes through every line again at each of its turns.
@lru_cache(maxsize=16_384)
def _classify(
    speaker: Seat, line: str, names: tuple[str, ...]
) -> tuple[tuple[Clue, ...], tuple[Opinion, ...]]:
    clues, opinions = [], {}
    # What is quoted is someone else's clue, unless it is all that there is.
    for clause in _BREAK.split(fold(_QUOTATION.sub("", line).strip() or line)):
        others = [seat for seat in named(clause, names) if seat != speaker]
        opinions.update({seat: Opinion(speaker, seat, _accuses(clause)) for seat in others})
        if clause.strip() and not others:
            clues.append(Clue(speaker, clause.strip()))
    return tuple(clues[:_MOST_CLAUSES]), tuple(opinions.values())


def _accuses(clause: str) -> bool:
    """Naming a player counts as an accusation, unless the clause praises them or denies blame."""
    denied = _DENIAL.search(clause) is not None
    if _BLAME.search(clause):
        return not denied
    return denied or not _PRAISE.search(clause)
