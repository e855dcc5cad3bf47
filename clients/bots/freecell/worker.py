"""The solver's process: a job on standard input, and what was found on standard output."""

import gc
import json
import os
import sys
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any

from clients.bots.freecell.search import Found, Weights, position, search

_BYTES_A_POSITION = 1100

# A deal that is hard for one set of weights is mostly easy for another, so a few short searches
# come before the one that may go on to the end.
_SHORT_SEARCHES = (1000, 1000, 2000, 2000, 4000)


def work(job: dict[str, Any]) -> Found:
    start, *avoid = (position(map(bytes, columns), *rest) for columns, *rest in job["positions"])
    random = Random(job["variant"])
    room = (job["megabytes"] << 20) // _BYTES_A_POSITION
    weights = _varied(random, 0.15) if job["variant"] else Weights()
    positions = 0

    def within_budget() -> bool:
        # If the parent was killed outright, nobody else will end this process.
        return bool(process_time() < job["seconds"] and os.getppid() == job["parent"])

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
    with suppress(BrokenPipeError):
        print(json.dumps(work(job)), flush=True)
    # Freeing every position, one by one, would only keep the parent waiting.
    os._exit(0)


if __name__ == "__main__":
    main()
