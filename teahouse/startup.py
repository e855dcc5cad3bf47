"""What must be done before the rest of Teahouse is imported. Importing this module does it.

Teahouse's other top-level packages have names that a user's own module may have too. The command
always gets ours. A user's program may be counting on his, so it is told of the clash instead.
"""

import os
import signal
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

INTERRUPTED = 130

_ROOT = Path(__file__).parents[1]
_LIBRARY = ("protocol", "actors", "clients")


def allow_cleanup() -> None:
    """From now on, Ctrl-C raises KeyboardInterrupt as usual."""
    if signal.getsignal(signal.SIGINT) is _exit_at_once:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _exit_at_once(*_: object) -> NoReturn:
    os._exit(INTERRUPTED)


def _is_run_as_module() -> bool:
    # While Python looks for the module, its name is only in the original arguments.
    if sys.argv[0] != "-m":
        return False
    return sys.orig_argv[-len(sys.argv)].removeprefix("-m").partition(".")[0] == "teahouse"


def _prepare_command() -> None:
    # There is nothing to clean up yet, and an interrupted import would print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _exit_at_once)
    # -m puts the working directory first, where even a `random.py` would be taken for Python's.
    if _is_run_as_module() and not sys.flags.safe_path and Path(sys.path[0]) != _ROOT:
        del sys.path[0]
    sys.path.insert(0, str(_ROOT))
    for name in (*_LIBRARY, "loadtest"):
        import_module(name)
    del sys.path[0]


def _refuse_clashes() -> None:
    for name in _LIBRARY:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).parent.resolve() != (_ROOT / name).resolve():
            raise ImportError(f"{spec.origin} hides Teahouse's own package `{name}`. Rename it.")


if _is_run_as_module() or Path(sys.argv[0]).name in ("teahouse", "teahouse.exe"):
    _prepare_command()
else:
    _refuse_clashes()
