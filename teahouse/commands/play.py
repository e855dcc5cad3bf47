"""`teahouse play`."""

import getpass
import os
import sys
from typing import Annotated

import trio
from cyclopts import Parameter

from clients.sdk.urls import DEFAULT_URL, socket_url
from clients.terminal.app import play
from clients.terminal.lobby.identity import Identity
from clients.terminal.lobby.menus import PlayFlags
from clients.terminal.ui.screen import open_screen
from protocol.errors import Failure
from protocol.text import Label, Language, read_language
from teahouse.commands.arguments import Count, read_options

Flag = Annotated[bool, Parameter(negative=(), show_default=False)]


def command(
    game: str | None = None,
    /,
    *,
    url: str = DEFAULT_URL,
    table: str | None = None,
    watch: Flag = False,
    bots: Flag = False,
    seats: Count | None = None,
    options: str | None = None,
    name: str | None = None,
    language: Language | None = None,
    key: Annotated[str | None, Parameter(env_var="TEAHOUSE_KEY")] = None,
    sign_in: Flag = False,
) -> None:
    """Play in the terminal.

    Parameters
    ----------
    game
        Go straight to this game's menu.
    url
        The server.
    table
        Join this table, given by its id or its invitation link.
    watch
        Watch that table, and take no seat.
    bots
        Start the game at once, against house bots.
    seats
        The size of a new table.
    options
        The game's options for a new table, as a JSON object.
    name
        What others call you. By default, your login name.
    language
        By default, that of your locale.
    key
        For a server that requires one.
    sign_in
        Ask for the password of the member that --name gives. It is needed only once.
    """
    if watch and not table:
        raise Failure("--watch needs --table.")
    if not game and (bots or seats or options):
        raise Failure(
            "--bots, --seats and --options need a game, as in: teahouse play ghost --bots"
        )
    if sys.stdin is None:
        raise Failure("There is no input to read from.")
    flags = PlayFlags(game, table, watch, bots, seats, read_options(options))
    name, language = name or _login_name(), language or _locale()
    asking = Label(f"Password for {name}: ", f"{name} 的密码：").read(language)
    password = getpass.getpass(asking) if sign_in else None
    trio.run(_run, socket_url(url), name, language, key, flags, password)


async def _run(
    url: str, name: str, language: Language, key: str | None, flags: PlayFlags, password: str | None
) -> None:
    async with open_screen(language) as screen:
        await play(screen, url, name, key, Identity(url, name), flags, password)


def _login_name() -> str:
    try:
        return getpass.getuser()[:20]
    except (KeyError, OSError):
        return "guest"


def _locale() -> Language:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return read_language(chosen)
