"""What has been said at the table, sorted into clues, opinions, and remarks to one player."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from attrs import Factory, frozen

from clients.bots.ghost import phrases
from protocol.ids import Seat
from protocol.messages.events import Spoke
from protocol.text import fold
from protocol.view import View

_QUOTATION = re.compile('“[^”]*”|"[^"]*"')
_CLAUSE = re.compile(r"([^.,;:!?。]+)([.,;:!?。]*)")
_PRAISE = re.compile(
    r"\b(trust|believe|human|innocent|agree|fine|safe|good)\b|相信|好人|自己人|没问题|同意"
)
_BLAME = re.compile(r"\b(ghost|lying|bluffing|suspicious)\b|鬼|可疑")
_DENIAL = re.compile(r"\b(not|no|never)\b|n['’]t\b|不")
_YOU = re.compile(r"\byour?\b|你")
_QUESTION = re.compile(r"^(who|what|why|how|is it|does it|can you|do you|tell us)\b|[吗呢]$")
_WHO = re.compile(r"\bwhom?\b|谁")
_CALL = re.compile(r"\b(hey|hi|so|and|ok)\b|[@\s喂那]")
_ABOUT_THE_GAME = re.compile(
    r"\b((a|the|no) ghost|vot(e|ed|ing)|suspect|bluffing|(trust|believe) me|not me|innocent"
    r"|(am|['’]m) (a )?(human|civilian))\b|投[票我他她]|是鬼|好人|怀疑|相信我|冤枉|不是我"
)
_MOST_CLAUSES = 4


@frozen
class Clue:
    """One clause. `turn` counts the lines that were spoken before its own."""

    seat: Seat
    text: str
    turn: int = 0


@frozen
class Opinion:
    seat: Seat
    about: Seat
    accuses: bool


@frozen
class Remark:
    """Something that `seat` said to or of a player, who may want to answer."""

    seat: Seat
    to: Seat
    kind: Literal["accusation", "praise", "question", "who"]


@frozen
class Heard:
    clues: list[Clue]
    opinions: list[Opinion]
    unanswered: list[Remark] = Factory(list)
    """What was said to or of the viewer since its own last line."""


def listen(view: View) -> Heard:
    heard, names = Heard([], []), names_at(view)
    for turn, event in enumerate(each for each in view.events if each["type"] == Spoke.type):
        line = _classify(event["seat"], event["text"], turn, names)
        heard.clues.extend(line.clues)
        heard.opinions.extend(line.opinions)
        heard.unanswered.extend(remark for remark in line.unanswered if remark.to == view.seat)
        if event["seat"] == view.seat:
            heard.unanswered.clear()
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
def _classify(speaker: Seat, line: str, turn: int, names: tuple[str, ...]) -> Heard:
    # What is quoted is someone else's clue, unless it is all that there is.
    text = fold(_QUOTATION.sub("", line).strip() or line)
    clauses = [(each.strip(), stop) for each, stop in _CLAUSE.findall(text) if each.strip()]
    clues = [] if clauses else [Clue(speaker, text, turn)]
    remarks: dict[Seat, Remark] = {}
    called = [seat for each, _ in clauses if _is_call(each, names) for seat in named(each, names)]
    for clause, stop in clauses:
        if clause in phrases.REPLIES:
            called = []
        if clause in phrases.STOCK_TALK or _is_call(clause, names):
            continue
        asks = "?" in stop or _QUESTION.search(clause) is not None
        about = [seat for seat in named(clause, names) if seat != speaker]
        if not about and (asks or _YOU.search(clause) or _BLAME.search(clause)):
            about = called
        remarks.update({seat: _remark(speaker, seat, clause, asks) for seat in about})
        if not about and not _ABOUT_THE_GAME.search(clause):
            clues.append(Clue(speaker, clause, turn))
    for seat in called:
        # A name that stands alone is that of the speaker's suspect.
        remarks.setdefault(seat, Remark(speaker, seat, "question" if "?" in text else "accusation"))
    remarks.pop(speaker, None)
    opinions = [
        Opinion(speaker, seat, remark.kind == "accusation")
        for seat, remark in remarks.items()
        if remark.kind in ("accusation", "praise")
    ]
    return Heard(clues[:_MOST_CLAUSES], opinions, list(remarks.values()))


def _is_call(clause: str, names: tuple[str, ...]) -> bool:
    """Whether the clause is only a name, as in "Bo, is it big?"."""
    return bool(named(clause, names)) and not _CALL.sub("", _name_finder(names)[0].sub("", clause))


def _remark(speaker: Seat, to: Seat, clause: str, asks: bool) -> Remark:
    if _WHO.search(clause) and (asks or _YOU.search(clause)):
        return Remark(speaker, to, "who")
    if asks and not _BLAME.search(clause):
        return Remark(speaker, to, "question")
    return Remark(speaker, to, "accusation" if _accuses(clause) else "praise")


def _accuses(clause: str) -> bool:
    """Naming a player counts as an accusation, unless the clause praises them or denies blame."""
    denied = _DENIAL.search(clause) is not None
    if _BLAME.search(clause):
        return not denied
    return denied or not _PRAISE.search(clause)
