"""`teahouse serve`."""

import os
import shlex
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeAlias

import segno
from cyclopts import Parameter

from actors.server.configuration import load_settings, read_value
from actors.server.process import serve
from actors.server.settings import DEFAULT_PORT, LogFormat, Settings
from teahouse.commands.arguments import File, Folder, Url
from teahouse.registry import load_games
from teahouse.registry.content import Content

Switch: TypeAlias = Annotated[bool | None, Parameter(negative=())]
Many: TypeAlias = Annotated[list[str] | None, Parameter(negative=())]
Files: TypeAlias = Annotated[Many, Parameter(metavar="FILE")]


def command(
    *,
    host: str | None = None,
    port: int | None = None,
    lan: Switch = None,
    data: Folder = None,
    config: File = None,
    demo: Switch = None,
    workers: int | None = None,
    store: Url = None,
    advertise: Url = None,
    lease_seconds: float | None = None,
    game: Files = None,
    words: Files = None,
    cards: Files = None,
    package: Files = None,
    key: str | None = None,
    admin_token: str | None = None,
    invite_url: Url = None,
    origin: Many = None,
    proxy: Many = None,
    retention_days: float | None = None,
    bot_pace: float | None = None,
    log_format: LogFormat | None = None,
    limit: Many = None,
) -> None:
    """Run the server.

    Each setting can also come from a variable such as TEAHOUSE_PORT, or from the --config file.

    Parameters
    ----------
    host
        The address to listen on: 127.0.0.1 unless given.
    port
        8765 unless given; 0 picks a free one.
    lan
        Listen on every interface, and print an address and a QR code for phones.
    data
        The folder for saved games: your user's data folder unless given.
    config
        A TOML file of settings.
    demo
        Keep a table of bots playing each game.
    workers
        How many processes to run, all on the one port. One for each core is enough.
    store
        A postgresql:// URL, to make one service with every node that has the same.
    advertise
        The WebSocket URL that leads to this node alone, if it is not ws://HOST:PORT/ws.
    lease_seconds
        How long a node or worker may be silent before its tables are taken over: 6 unless given.
    game
        A Python file that defines GAME. May be repeated, like the next three.
    words
        A CSV file of word pairs for Catch the Ghost, to replace the built-in ones in its language.
    cards
        A card set for Skirmish.
    package
        A package for Sanguosha.
    key
        A password that every client must give.
    admin_token
        Turns on the admin commands and the operator's page.
    invite_url
        The address that invitations point to.
    origin
        Another site whose pages may connect. May be repeated.
    proxy
        An address or network whose X-Forwarded-For is believed. May be repeated.
    retention_days
        Delete games this long after they finish. By default nothing is deleted.
    bot_pace
        Multiplies the house bots' pauses: 0.5 is twice as quick.
    log_format
        Text on a terminal and JSON elsewhere, unless given.
    limit
        NAME=VALUE, such as connections=1000. May be repeated.
    """
    pairs = (each.partition("=") for each in limit or ())
    flags = {
        "host": host,
        "port": port,
        "lan": lan,
        "data": data,
        "demo": demo,
        "workers": workers,
        "store": store,
        "advertise": advertise,
        "lease_seconds": lease_seconds,
        "games": game,
        "words": words,
        "cards": cards,
        "packages": package,
        "key": key,
        "admin_token": admin_token,
        "invite_url": invite_url,
        "origins": origin,
        "proxies": proxy,
        "retention_days": retention_days,
        "bot_pace": bot_pace,
        "log_format": log_format,
        "limits": {name.replace("-", "_"): read_value(value) for name, _, value in pairs},
    }
    settings = load_settings(flags, os.environ, config)
    content = Content(_paths(settings.words), _paths(settings.cards), _paths(settings.packages))
    games = load_games(_paths(settings.games), content)
    serve(settings, games, Path(str(files("clients"))) / "web", _greet)


def _paths(names: tuple[str, ...]) -> tuple[Path, ...]:
    return tuple(map(Path, names))


def _greet(settings: Settings) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    place = f"[{host}]:{settings.port}" if ":" in host else f"{host}:{settings.port}"
    program = _program()
    url = "" if place == f"127.0.0.1:{DEFAULT_PORT}" else f" --url ws://{place}/ws"
    print(f"Teahouse is serving at http://{place}")
    print("  Play in a browser:   open that address")
    print(f"  Play in a terminal:  {program} play{url}")
    print(f"  Connect a bot:       {program} bot ghost{url}")
    print(f"  Games are saved in:  {settings.folder if settings.store is None else 'PostgreSQL'}")
    if settings.lan and settings.invite_url:
        print(f"On this network, phones can open {settings.invite_url}")
        segno.make(settings.invite_url, micro=False).terminal(compact=True, border=2)
    elif settings.lan:
        print("This machine has no address on a network, so only it can connect.")
    print("Ctrl-C stops it, and loses nothing.", flush=True)


def _program() -> str:
    """How to call this command. Under `make run` it is not on the PATH."""
    if shutil.which("teahouse") == sys.argv[0]:
        return "teahouse"
    is_script = Path(sys.argv[0]).name == "teahouse"
    program, *more = sys.argv[:1] if is_script else (sys.executable, "-m", "teahouse")
    return shlex.join([program.removeprefix(f"{Path.cwd()}{os.sep}"), *more])
