"""Times code that may have hung, leaving out the time in which the machine did not let it run."""

from pathlib import Path
from time import monotonic, process_time

# A tick this much longer than was asked for means that the process was paused.
_LATE = 1.5
# So that a hang is found in the end, however starved the process is.
_LEAST_PART = 0.05


class Stopwatch:
    """Adds up the time that the main thread has spent computing or asleep.

    Call `tick` every `tick_seconds`, from any one thread.
    """

    def __init__(self, tick_seconds: float) -> None:
        self.seconds = 0.0
        self._tick_seconds = tick_seconds
        self._last = _read_clocks()

    def tick(self) -> None:
        (wall_before, cpu_before, queued_before), self._last = self._last, _read_clocks()
        wall, cpu, queued = self._last
        own = wall - wall_before - (queued - queued_before)
        if own > _LATE * self._tick_seconds:
            own = min(own, cpu - cpu_before)
        self.seconds += max(own, _LEAST_PART * self._tick_seconds)


def _read_clocks() -> tuple[float, float, float]:
    return monotonic(), process_time(), _seconds_waiting_for_a_core()


def _seconds_waiting_for_a_core() -> float:
    """Only Linux tells."""

    try:
        return int(Path("/proc/self/schedstat").read_bytes().split()[1]) / 1e9
    except OSError:
        return 0
