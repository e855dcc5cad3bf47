"""What a game gives the server."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Generic, cast

from attrs import Factory, evolve, field, frozen

from actors.runtime.randomness import Dice
from actors.table.rules.context import OptionsT
from actors.table.rules.table import Rules
from protocol.text import Label
from protocol.view import BotMaker, View

MAX_SEATS = 32


@frozen
class NoOptions:
    pass


@frozen(kw_only=True)
class Game(Generic[OptionsT]):
    """A game's rules, and all else that the server needs to know to host it."""

    id: str
    name: Label
    seats: range = field()
    rules: Rules[OptionsT]
    how_to_play: Label = Label("")
    summary: Label | None = None
    default_seats: int | None = None

    version: int = 1
    """Raise it with every change to how a game is played. A table keeps the one that it began with,
    and its rules read that as `table.version`."""

    older: tuple["Game[Any]", ...] = ()
    """Earlier releases of this game, for old tables that `rules` no longer knows how to play."""

    options: type[OptionsT] = cast(Any, NoOptions)
    """An attrs class with a default for every field. It is the schema of `create.options`."""

    prepare: Callable[[OptionsT, Dice], OptionsT] | None = None
    """Runs once, when a table is created, and may raise `Invalid`.

    What it returns is journalled and becomes `table.options`, so this is the place to copy in
    whatever comes from a file that may change.
    """

    rematch: Callable[[OptionsT], Mapping[str, Any]] | None = None
    """From a finished table's prepared options, those to add to the request for its rematch."""

    may_concede: bool = True
    """False where the rules have no concession. It is then not offered, and counts as leaving."""

    leaving_concedes: bool = False
    """Whether a player who leaves a game against others concedes it, so that no bot plays on."""

    seats_for: Callable[[OptionsT], range] | None = None
    """Narrows `seats` where an option needs it."""

    settings: Callable[[OptionsT, OptionsT], Iterable[Label]] | None = None
    """What anyone is told before they sit, from the options as asked for and as prepared.

    Without it, they are told the titles of the options that the host changed.
    """

    bot: BotMaker | None = None
    """The house bot. Without one, the game gets the random bot."""

    bot_seconds: float = 1.0
    """About how long a house bot waits before it moves, so that people can follow."""

    listed: bool = True
    """False keeps the game out of the lobby."""

    custom_options: tuple[str, ...] = ()
    """The options by which a creator brings content or picks the deal. A rated table has none."""

    timed_reason: str | None = None
    """With this, the game has best times in place of ratings: those of wins for this reason."""

    public_view: Any = Mapping[str, Any]
    """The public view's type. Clients draw the board from it, and `teahouse schema` gives it."""

    private_view: Any = Mapping[str, Any]
    """The same for a seat's own view."""

    events: tuple[type, ...] = ()
    """The attrs classes of the events, for the schemas that bot authors read."""

    traits: Callable[[View], Mapping[str, Iterable[str]]] | None = None
    """What the arena groups win rates by, from a seat's last view: `{"role": ["ghost"]}`."""

    tips: Mapping[str, Label] = Factory(dict)
    """A sentence for a newcomer, by the kind of prompt. The browser shows it in a first game."""

    web_module: Path | None = None
    """An ES module that draws this game in the browser."""

    bundled_module: str | None = None
    """In its place, the URL of one that is part of the browser client. The registry sets it."""

    tools: Mapping[str, Callable[[bytes], object]] = Factory(dict)
    """Quick, pure functions for the game's pages, each served at `POST /games/ID/NAME`.

    One takes the request's body, and returns something to send as JSON or raises `Invalid`.
    """

    def for_version(self, version: int) -> "Game[Any] | None":
        """The earliest release that is no older than a table of this version."""
        able = [game for game in (*self.older, self) if game.version >= version]
        game = min(able, key=lambda each: each.version, default=None)
        return evolve(game, bot=self.bot) if game and game.bot is None else game

    @seats.validator
    def _check_seats(self, _: object, seats: range) -> None:
        if not isinstance(seats, range):
            raise TypeError(f"{self.id}: seats must be a range, such as range(2, 5) for 2 to 4")
        if not seats or seats[0] < 1 or seats[-1] > MAX_SEATS or seats.step != 1:
            raise ValueError(f"{self.id}: seats must be a range within 1 to {MAX_SEATS}")
