"""What a game may add to the terminal client: its own drawing, and its own way to type a move."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec

from attrs import frozen
from rich.console import RenderableType
from rich.text import Text

from protocol.ids import Seat
from protocol.messages.prompts import Answer, Option, Prompt
from protocol.text import Label, Language, printable
from protocol.view import View

# A server's word alone must never choose a module to import.
_SKINNED = ("ghost", "sanguosha", "skirmish", "freecell")
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


@frozen(kw_only=True)
class Skin:
    """A module of this package that is named after a game gives one as `SKIN`."""

    draw: Callable[[View, Language], RenderableType] | None = None
    """Draws a game that has begun, in 80 columns and few rows. Put outside text in `plain`."""

    read: Callable[[str, View, Prompt], Answer | Sequence[Answer] | None] | None = None
    """Sees each typed line first. None leaves it to the numbered form; `Invalid` refuses it.

    Several answers go to one prompt after another, until one is refused.
    """

    write: Callable[[Answer, View], str | None] | None = None
    """What to type for an answer, for hints."""

    numbered: Callable[[Option], bool] = lambda _: True
    """Which options the form lists. The others are typed, through `read` or by their ids."""

    foregone: Callable[[Prompt], Answer | None] = lambda _: None
    """The answer to a prompt that leaves no real choice. The client gives it by itself."""

    hidden_options: tuple[str, ...] = ()
    """The game's options that the form for a new table leaves out."""

    explain: Callable[[View, Language], RenderableType] | None = None
    """The full text of the cards in sight, for `/cards`."""

    export: Callable[[View], str | None] | None = None
    """The game so far, as text to copy, for `/export`."""

    elapsed: Callable[[View, int], int | None] | None = None
    """From the table's time, the milliseconds on a clock that counts up. A countdown hides it."""

    help: Label | None = None
    """A line or two on the notation, shown under each prompt."""


def skin_for(game: str) -> Skin:
    module = f"{__package__}.{game}"
    if game in _SKINNED and find_spec(module):
        skin: Skin = import_module(module).SKIN
        return skin
    return Skin()


def plain(text: object, style: str = "") -> Text:
    """Anyone's text, as text: with no markup, and nothing that could drive the terminal."""
    return Text(printable(str(text)), style)


def seat_name(view: View, seat: Seat) -> Text:
    """A player's name, always in the same colour. The viewer's own is underlined."""
    colour = _COLOURS[seat % len(_COLOURS)]
    return plain(view.name(seat), f"bold {colour}{' underline' if seat == view.seat else ''}")
