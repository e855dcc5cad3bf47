"""Python's collector of cycles, run in small steps.

Most garbage dies by reference count, but the collector stops every table while it looks for the
rest, and a pass over a full server takes most of a second. So whatever outlives a moment is frozen,
and not looked at again until its game ends. Then only that game's objects are looked at.
"""

import ctypes
import gc
import sys
from collections import deque
from collections.abc import Container
from math import inf
from types import ModuleType

import trio

from actors.runtime.mailbox import Mailbox

_TICK_SECONDS = 0.05
_REST_SECONDS_PER_OBJECT = 0.2e-6
_TICKS_PER_SAMPLE = 10
_SAMPLES_PER_MEMORY_CHECK = 20
_WORTH_COLLECTING = 200
_WAITING_GAMES = 1000
_OBJECTS_PER_SLICE = 1000
_OBJECTS_AT_ONCE = 25_000
_MOST_THAWED = 2 * _OBJECTS_AT_ONCE
_ASIDE_SECONDS = 30
_MOST_YOUNG = 30_000
_AUTOMATIC_THRESHOLD = 20_000

# These lead to the rest of the server.
_NOT_A_GAMES = (type, ModuleType, trio.lowlevel.Task, trio.Nursery, trio.CancelScope)


def freeze_start_up() -> None:
    gc.collect()
    gc.freeze()
    # Python now collects by itself only if this many objects are made between two ticks.
    gc.set_threshold(_AUTOMATIC_THRESHOLD)


async def collect_garbage() -> None:
    """Look at young objects by the clock, and at all of them only when memory has doubled.

    Python's own schedule counts objects made less objects freed. A busy server frees as many as it
    makes, so the young ones would pile up uncounted.
    """
    gc.callbacks.append(_bound_automatic_pass)
    try:
        await _collect_by_the_clock()
    finally:
        gc.callbacks.remove(_bound_automatic_pass)


async def _collect_by_the_clock() -> None:
    """Memory that grows along with the number of tasks is in use, so it does not count.

    Otherwise a server that is filling up would stop for pass after pass, and free nothing.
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


def finished_games() -> Mailbox[list[object]]:
    return Mailbox(_WAITING_GAMES)


async def collect_games(finished: Mailbox[list[object]]) -> None:
    """Each message is a list of objects from which a finished game's others can be reached.

    What survives is shared by other tables, or has not been let go of yet. It is set aside, so that
    the next games need not go through it, and is tried once more a little later.
    """
    aside: dict[int, object] = {}
    due = inf
    while True:
        if objects := await finished.receive_until(due):
            # The table's own tasks are still letting go of it.
            await trio.sleep(0 if finished.depth else _TICK_SECONDS)
            await _add_reachable(objects, aside.keys())
            aside |= await _collect(objects)
            due = min(due, trio.current_time() + _ASIDE_SECONDS)
        if len(aside) > _OBJECTS_AT_ONCE or trio.current_time() >= due:
            await trio.sleep(_TICK_SECONDS)
            objects, aside, due = list(aside.values()), {}, inf
            await _collect(objects)


async def _add_reachable(objects: list[object], skipped: Container[int]) -> None:
    seen, done = set(map(id, objects)), 0
    while done < len(objects) < _OBJECTS_AT_ONCE:
        some = objects[done : done + _OBJECTS_PER_SLICE]
        done += len(some)
        for each in filter(gc.is_tracked, gc.get_referents(*some)):
            if id(each) not in seen and id(each) not in skipped:
                seen.add(id(each))
                is_globals = type(each) is dict and "__spec__" in each
                if not (is_globals or issubclass(type(each), _NOT_A_GAMES)):
                    objects.append(each)
        await trio.lowlevel.checkpoint()


async def _collect(objects: list[object]) -> dict[int, object]:
    """Empty the list, and collect what was in it. Returns the survivors, by their ids."""
    given, rest = set(map(id, objects)), len(objects) * _REST_SECONDS_PER_OBJECT
    await trio.sleep(rest)
    _freeze_if_too_many()
    _thaw(objects[:_MOST_THAWED])
    objects.clear()
    gc.collect(0)
    unfrozen = gc.get_objects()
    gc.freeze()
    await trio.sleep(rest)
    return {id(each): each for each in unfrozen if id(each) in given}


def _thaw(objects: list[object]) -> None:
    """`gc` can only thaw everything. But an object that is tracked anew is young again."""
    untrack, track = ctypes.pythonapi["PyObject_GC_UnTrack"], ctypes.pythonapi["PyObject_GC_Track"]
    untrack.restype = track.restype = None
    tracked = list(map(ctypes.py_object, filter(gc.is_tracked, objects)))
    # Tracking an object twice is fatal. So no Python code, which might track a dict by changing it,
    # may run between one object's two calls: not another thread's, and not a finaliser's.
    was_enabled = gc.isenabled()
    gc.disable()
    deque(zip(map(untrack, tracked), map(track, tracked), strict=True), maxlen=0)
    if was_enabled:
        gc.enable()


def _tasks() -> int:
    return trio.lowlevel.current_statistics().tasks_living


async def _collect_young() -> None:
    """Collect young cycles, and skip the next few passes after one that finds very few.

    A slow trickle of cycles that no game can reach at its end therefore stays until a full pass.
    """
    found_many = True
    for _ in range(_TICKS_PER_SAMPLE):
        await trio.sleep(_TICK_SECONDS)
        if found_many and not _freeze_if_too_many():
            # Generation 0 is all that is not frozen. Generation 1 differs between Python releases.
            found_many = gc.collect(0) >= _WORTH_COLLECTING
        gc.freeze()


def _bound_automatic_pass(phase: str, _: object) -> None:
    if phase == "start" and gc.get_count()[0] >= _AUTOMATIC_THRESHOLD:
        _freeze_if_too_many()


def _freeze_if_too_many() -> bool:
    """When thousands of tasks wake at once, the tick is late, and their objects pile up.

    They are nearly all in use, and counting them takes a fraction of the time of a pass.
    """
    if too_many := len(gc.get_objects()) > _MOST_YOUNG:
        gc.freeze()
    return too_many
