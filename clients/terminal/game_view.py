"""What a game may add to the terminal client: its own drawing, and its own way to type a move."""

from collections.abc import Callable, Mapping, Sequence

from attrs import frozen
from rich.console import RenderableType

from protocol.ids import Json
from protocol.messages.prompts import Answer, Prompt
from protocol.text import Label, Language
from protocol.view import View


@frozen(kw_only=True)
class GameView:
    """One game's hooks, all optional. Its module in `games/` defines one as `GAME_VIEW`."""

    draw: Callable[[View, Language], RenderableType] | None = None
    """Draws a game that has begun, in 80 columns and few rows. Put outside text in `plain`."""

    read: Callable[[str, View, Prompt], Sequence[Answer]] | None = None
    """Takes each typed line in place of the numbered form. `Invalid` refuses the line.

    Several answers go to one prompt after another, until one is refused.
    """

    write: Callable[[Answer, View], str | None] | None = None
    """What to type for an answer, for hints."""

    forced_answer: Callable[[Prompt], Answer | None] = lambda _: None
    """The answer to a prompt that leaves no real choice. The client gives it by itself."""

    hidden_options: tuple[str, ...] = ()
    """The game's options that the form for a new table leaves out."""

    presets: Callable[[Json], Mapping[Label, Json]] = lambda _: {}
    """From the options' schema, named sets of options. Each is a line of that form."""

    explain: Callable[[View, Language], RenderableType] | None = None
    """The full text of the cards in sight, for `/cards`."""

    secret: Callable[[View, Language], str | None] | None = None
    """What the drawing keeps from onlookers. `/secret` shows it until the next line is typed."""

    export: Callable[[View], str | None] | None = None
    """The game so far, as text to copy, for `/export`."""

    elapsed: Callable[[View, int], int | None] | None = None
    """From the table's time, the milliseconds on a clock that counts up. A countdown hides it."""

    help: Label | None = None
    """A line or two on the notation, shown under each prompt."""
