"""Python's collector of cycles, run in small steps.

Most garbage dies by reference count, but the collector stops every table while it looks for the
rest. By itself it counts objects made less objects freed. A busy server frees as many as it makes,
so the young ones pile up uncounted, until one pass over them takes half a second.
"""

import gc
import sys

import trio

_TICK_SECONDS = 0.05
_TICKS_PER_SAMPLE = 10
_SAMPLES_PER_MEMORY_CHECK = 20
_WORTH_COLLECTING = 200


def freeze_start_up() -> None:
    gc.collect()
    gc.freeze()
    # Python now collects by itself only if one step makes this many objects at once.
    gc.set_threshold(20_000)


async def collect_garbage() -> None:
    """Look at young objects by the clock, and at all of them only when memory has doubled.

    Memory that grows along with the number of tasks is in use, so it does not count. Otherwise a
    server that is filling up would stop for pass after pass, and free nothing.
    """
    allowed, most_tasks = 2 * sys.getallocatedblocks(), _tasks()
    while True:
        for _ in range(_SAMPLES_PER_MEMORY_CHECK):
            await _collect_young()
        blocks, tasks = sys.getallocatedblocks(), _tasks()
        if tasks > most_tasks:
            allowed = max(allowed, min(2 * blocks, allowed * tasks // most_tasks))
            most_tasks = tasks
        if blocks > allowed:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            allowed = max(allowed, 2 * sys.getallocatedblocks())


def _tasks() -> int:
    return trio.lowlevel.current_statistics().tasks_living


async def _collect_young() -> None:
    """Collect young cycles, and skip the next few passes after one that finds very few.

    A slow trickle of cycles therefore stays until a full pass, so the ordinary work of a table or
    a connection must leave none.
    """
    found_many = True
    for _ in range(_TICKS_PER_SAMPLE):
        await trio.sleep(_TICK_SECONDS)
        # Generation 0 is all that is not frozen. Generation 1 differs between releases of Python.
        found_many = found_many and gc.collect(0) >= _WORTH_COLLECTING
        gc.freeze()
