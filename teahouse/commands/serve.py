"""`teahouse serve`."""

import os
import shlex
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeAlias

import segno
from attrs import frozen
from cyclopts import Parameter

from actors.server.process import serve
from actors.server.settings import DEFAULT_PORT, LogFormat, Settings
from teahouse.commands.arguments import Url
from teahouse.commands.sources import Many, SourceFlags, served_games

Switch: TypeAlias = Annotated[bool | None, Parameter(negative=())]


@Parameter(name="*")
@frozen(kw_only=True)
class Flags(SourceFlags):
    host: str | None = None
    """The address to listen on: 127.0.0.1 unless given."""
    port: int | None = None
    """8765 unless given; 0 picks a free one."""
    lan: Switch = None
    """Listen on every interface, and print an address and a QR code for phones."""
    demo: Switch = None
    """Keep a table of bots playing each game."""
    workers: int | None = None
    """How many processes to run, all on the one port. One for each core is enough."""
    advertise: Url = None
    """The WebSocket URL that leads to this node alone, if it is not ws://HOST:PORT/ws."""
    lease_seconds: float | None = None
    """How long a node or worker may be silent before its tables are taken over: 6 unless given."""
    key: str | None = None
    """A password that every client must give."""
    admin_token: str | None = None
    """Turns on the admin commands and the operator's page."""
    members_only: Switch = None
    """Let no guest in. Members come from `teahouse admin invite`, or from your own site."""
    site_secret: str | None = None
    """The secret with which your own site signs assertions for its members."""
    webhook: Url = None
    """Post each finished game's result to this URL."""
    webhook_secret: str | None = None
    """Signs those posts: whsec_ and 32 random bytes in base64."""
    invite_url: Url = None
    """The address that invitations point to."""
    origins: Annotated[Many, Parameter(name="--origin")] = None
    """Another site whose pages may connect, or frame this one. May be repeated."""
    proxies: Annotated[Many, Parameter(name="--proxy")] = None
    """An address or network whose X-Forwarded-For is believed. May be repeated."""
    retention_days: float | None = None
    """Delete games this long after they finish. By default nothing is deleted."""
    bot_pace: float | None = None
    """Multiplies the house bots' pauses: 0.5 is twice as quick."""
    embeddings: Annotated[str | None, Parameter(metavar="MODEL")] = None
    """A model's name or folder, with which Ghost's house bots understand people's clues."""
    log_format: LogFormat | None = None
    """Text on a terminal and JSON elsewhere, unless given."""


def command(
    *, flags: Flags = Flags(), reload: Annotated[bool, Parameter(negative=())] = False
) -> None:
    """Run the server.

    Each setting can also come from a variable such as TEAHOUSE_PORT, or from the --config file.

    Parameters
    ----------
    reload
        For development: start again whenever a game's code or one of your files changes.
    """
    settings = flags.settings()
    if reload:
        from teahouse.reloading import serve_and_reload

        words = [word for word in sys.argv[1:] if word.partition("=")[0] != "--reload"]
        return serve_and_reload(words, settings, flags.config)
    games = served_games(settings, settings.embeddings)
    serve(settings, games, Path(str(files("clients"))) / "web", _greet)


def _greet(settings: Settings) -> None:
    loopback = {"0.0.0.0": "127.0.0.1", "::": "127.0.0.1" if settings.lan else "::1"}
    host = loopback.get(settings.host, settings.host)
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
