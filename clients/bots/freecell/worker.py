"""The solver's process: a job on standard input, and what was found on standard output."""

import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any

from clients.bots.freecell.search import Found, Weights, position, search

_BYTES_A_POSITION = 1100
_CHECK_SECONDS = 0.1

# A deal that is hard for one set of weights is mostly easy for another, so a few short searches
# come before the one that may go on to the end.
_SHORT_SEARCHES = (1000, 1000, 2000, 2000, 4000)


def work(job: dict[str, Any], check_wanted: Callable[[], None] = lambda: None) -> Found:
    start, *avoid = (position(map(bytes, columns), *rest) for columns, *rest in job["positions"])
    random = Random(job["variant"])
    room = (job["megabytes"] << 20) // _BYTES_A_POSITION
    weights = _varied(random, 0.15) if job["variant"] else Weights()
    positions = 0

    def within_budget() -> bool:
        check_wanted()
        return bool(process_time() < job["seconds"])

    for cap in (*_SHORT_SEARCHES, room):
        found = search(start, avoid, weights, min(cap, room), within_budget)
        positions += found.positions
        if found.verdict != "gave_up" or not within_budget():
            break
        weights = _varied(random, 0.5)
    return found._replace(positions=positions)


def _varied(random: Random, spread: float) -> Weights:
    return Weights(*(round(each * random.lognormvariate(0, spread)) for each in Weights()))


def main() -> None:
    # The search makes no cycles, and looking for them would take a third of its time.
    gc.disable()
    job = json.load(sys.stdin)
    checked = process_time()

    def check_wanted() -> None:
        # If the server was killed outright, nobody else will end this process, but a write to it
        # fails. The parent's id would not do, since on Windows the parent may be a launcher.
        nonlocal checked
        if process_time() > checked + _CHECK_SECONDS:
            checked = process_time()
            print(end=" ", flush=True)

    # Windows reports a broken pipe as a plain OSError.
    with suppress(OSError):
        print(json.dumps(work(job, check_wanted)), flush=True)
    # Freeing every position, one by one, would only keep the parent waiting.
    os._exit(0)


if __name__ == "__main__":
    main()
