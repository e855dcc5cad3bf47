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
_SAMPLES_PER_WEIGHING = 20
_WORTH_COLLECTING = 200


def freeze_start_up() -> None:
    gc.collect()
    gc.freeze()
    # Only a step that makes this many objects at once is interrupted.
    gc.set_threshold(20_000)


async def collect_garbage() -> None:
    """Look at young objects by the clock, and at all of them only when memory has doubled."""
    allowed = 2 * sys.getallocatedblocks()
    while True:
        for _ in range(_SAMPLES_PER_WEIGHING):
            await _age_the_young()
        if sys.getallocatedblocks() > allowed:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            allowed = max(allowed, 2 * sys.getallocatedblocks())


async def _age_the_young() -> None:
    """A pass that finds next to nothing excuses the next few.

    So a slow trickle of cycles waits for a full pass: what every table or connection does must
    leave none.
    """
    fruitful = True
    for _ in range(_TICKS_PER_SAMPLE):
        await trio.sleep(_TICK_SECONDS)
        fruitful = fruitful and gc.collect(1) >= _WORTH_COLLECTING
        gc.freeze()
