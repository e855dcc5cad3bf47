"""The `teahouse` command. A failure is one line and a non-zero exit, never a traceback."""

import sys
from importlib.metadata import version

from cyclopts import App, CycloptsError

from protocol.errors import Failure, Refusal
from protocol.text import printable

# Each is `command` in a module of that name, imported only when it is needed.
_COMMANDS = (
    *("serve", "play", "bot", "arena", "loadtest", "check", "cards", "freecell"),
    *("replay", "schema", "admin", "backup", "store"),
)

_INTERRUPTED = 130


def main() -> None:
    app = App(
        name="teahouse",
        help="An actor-based server for turn-based tabletop games.",
        version=lambda: version("teahouse"),
    )
    for name in _COMMANDS:
        app.command(f"teahouse.commands.{name}:command", name=name)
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
