"""How far a run has come, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def show_progress(done: int, planned: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and elsewhere a line now and then. Call it with the games done."""
    console, last = Console(stderr=True), monotonic()

    def write_line(count: int) -> None:
        nonlocal last
        if monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = monotonic()
            with suppress(OSError):
                print(f"Played {count} of {planned} games.", file=sys.stderr, flush=True)

    if not console.is_terminal:
        yield write_line
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # Games of models take minutes each, and the default period would see too few to time.
    with Progress(*columns, console=console, transient=True, speed_estimate_period=3600) as bar:
        task = bar.add_task("Playing", total=planned, completed=done)
        yield lambda count: bar.update(task, completed=count)
