"""The `teahouse` command. A failure is one line and a non-zero exit, never a traceback."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from protocol.errors import Failure, Refusal, ungroup
from protocol.text import printable
from teahouse.startup import INTERRUPTED, allow_cleanup

# Each is `command` in a module of that name, imported only when it is needed.
_COMMANDS = {
    "serve": "Run the server.",
    "play": "Play in the terminal.",
    "bot": "Connect bots to a server, and play.",
    "arena": "Play bots and language models against each other, and rank them.",
    "watch": "Watch games of an arena's record in the browser.",
    "loadtest": "Play whole games at many tables, and measure the server.",
    "new": "Make a package with a small game, to change into your own.",
    "check": "Run the conformance checks on a game.",
    "cards": "Check and describe Skirmish card sets and Sanguosha packages.",
    "words": "Show the pairs in a word list for Catch the Ghost.",
    "freecell": "Deal, solve, verify and export games of FreeCell.",
    "replay": "Print or export a finished game.",
    "schema": "Print the JSON Schema of the messages, or of a game.",
    "admin": "List, close, kick and drain, on a running server.",
    "preflight": "List the saved games that the installed code would not resume.",
    "backup": "Copy the saved games, safely while serving.",
    "restore": "Put a backup in place of a stopped server's saved games.",
    "store": "Copy saved games into PostgreSQL.",
}


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that has no Chinese should still get the rest.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:])
    except BaseException as error:
        cause = ungroup(error)[0]
        if isinstance(cause, KeyboardInterrupt):
            sys.exit(INTERRUPTED)
        if isinstance(cause, BrokenPipeError):
            # Or Python would complain, as it flushes what is left.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        if isinstance(cause, Failure | Refusal | CycloptsError | OSError):
            sys.exit(f"teahouse: {printable(' '.join(_reason(cause).splitlines()))}")
        raise


def _run(words: list[str]) -> None:
    app = App(
        name="teahouse",
        help="An actor-based server for turn-based tabletop games.",
        version=lambda: version("teahouse"),
    )
    for place, (name, summary) in enumerate(_COMMANDS.items()):
        # A summary would replace the whole of the chosen command's own help.
        listed = None if words[:1] == [name] else summary
        app.command(f"teahouse.commands.{name}:command", name=name, help=listed, sort_key=place)
    command, given, _ = app.parse_args(words, print_error=False, exit_on_error=False)
    allow_cleanup()
    command(*given.args, **given.kwargs)
    if sys.stdout:
        # Now, while a closed pipe or a full disk can still be reported.
        sys.stdout.flush()


def _reason(cause: Exception) -> str:
    if isinstance(cause, OSError) and cause.strerror:
        return f"{cause.filename}: {cause.strerror}." if cause.filename else f"{cause.strerror}."
    return str(cause)
