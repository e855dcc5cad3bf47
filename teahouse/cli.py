"""The `teahouse` command. A failure is one line and a non-zero exit, never a traceback."""

import sys
from importlib.metadata import version
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from protocol.errors import Failure, Refusal
from protocol.text import printable

# Each is `command` in a module of that name, imported only when it is needed.
_COMMANDS = {
    "serve": "Run the server.",
    "play": "Play in the terminal.",
    "bot": "Connect bots to a server, and play.",
    "arena": "Play bots against each other, and report their win rates.",
    "loadtest": "Play whole games at many tables, and measure the server.",
    "check": "Run the conformance checks on a game.",
    "cards": "Check a card set, or print the schema of one.",
    "freecell": "Deal, solve, verify and export games of FreeCell.",
    "replay": "Print or export a finished game.",
    "schema": "Print the JSON Schema of the messages, or of a game.",
    "admin": "List, close, kick and drain, on a running server.",
    "backup": "Copy the saved games, safely while serving.",
    "store": "Move saved games into PostgreSQL.",
}

_INTERRUPTED = 130


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that has no Chinese should still get the rest.
        sys.stdout.reconfigure(errors="backslashreplace")
    app = App(
        name="teahouse",
        help="An actor-based server for turn-based tabletop games.",
        version=lambda: version("teahouse"),
    )
    for place, (name, summary) in enumerate(_COMMANDS.items()):
        app.command(f"teahouse.commands.{name}:command", name=name, help=summary, sort_key=place)
    try:
        app(print_error=False, exit_on_error=False)
    except BaseException as error:
        cause = _first(error)
        if isinstance(cause, KeyboardInterrupt):
            sys.exit(_INTERRUPTED)
        if isinstance(cause, BrokenPipeError):
            sys.stderr.close()
            sys.exit(1)
        if isinstance(cause, Failure | Refusal | CycloptsError | OSError):
            sys.exit(f"teahouse: {printable(' '.join(str(cause).splitlines()))}")
        raise


def _first(error: BaseException) -> BaseException:
    """Nurseries wrap what their tasks raise."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
