"""Other people's text, and players' names, made safe for a terminal."""

import re

from rich.text import Text

from protocol.ids import Seat
from protocol.text import Label, Language, printable
from protocol.view import View

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_MARKS = {
    "conceded": Label("conceded", "已认输"),
    "left": Label("left", "已离开"),
    "stand_in": Label("bot standing in", "托管"),
    "away": Label("away", "暂时离开"),
    "bot": Label("bot", "机器人"),
}


def plain(text: object, style: str = "") -> Text:
    """Anyone's text, as text: with no markup, and nothing that could drive the terminal."""
    return Text(printable(str(text)), style)


def sentence(refusal: Exception) -> str:
    """Without the name of the message's field, which means nothing to a player."""
    text = re.sub(r"^[a-z_][a-z0-9_.\[\]]*(: |：)", "", str(refusal))
    return text[:1].upper() + text[1:]


def seat_colour(seat: Seat) -> str:
    return _COLOURS[seat % len(_COLOURS)]


def seat_name(view: View, seat: Seat) -> Text:
    """A player's name, always in the same colour. The viewer's own is underlined."""
    colour = seat_colour(seat)
    return plain(view.name(seat), f"bold {colour}{' underline' if seat == view.seat else ''}")


def player_name(view: View, seat: Seat, language: Language, *, bots: bool = True) -> Text:
    """A name, and who is really playing."""
    name, note = seat_name(view, seat), seat_note(view, seat, language, bots=bots)
    return Text.assemble(name, (f" ({note})", "dim")) if note else name


def seat_note(view: View, seat: Seat, language: Language, *, bots: bool = True) -> str | None:
    """Who is really playing, unless it is simply the person who sat down."""
    occupant = view.public["table"]["players"].get(str(seat), {})
    if seat in view.conceded:
        occupant = {"conceded": True}
    for key, mark in _MARKS.items():
        if occupant.get(key) and (bots or key != "bot"):
            return mark.read(language)
    return None
