"""Runs a benchmark as a command."""

import sys
from collections.abc import Callable

from cyclopts import App

from protocol.errors import Failure, Invalid


def run_command(command: Callable[..., object]) -> None:
    """The function's parameters are the flags, and it may be async. A failure is one line."""
    try:
        App(default_command=command)(backend="trio")
    except (Failure, Invalid) as failure:
        sys.exit(f"Failed: {failure}")
