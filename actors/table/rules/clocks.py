"""`table.clocks`: a time bank for each seat, as on a chess clock."""

from collections.abc import Callable
from math import inf

from actors.table.model.checkpoints import SavedClocks
from actors.table.model.setup import Setup
from actors.table.rules.step_builder import StepBuilder
from protocol.ids import Json, Seat
from protocol.messages.prompts import Prompt

# Even with an empty bank, a prompt must be there long enough to be answered.
_LEAST_MS = 1000


class Clocks:
    """Owns the seats' time banks, which everyone sees as `public.table.clocks`.

    A seat's bank runs while `table.ask` waits for it, and takes the place of the prompt's
    `seconds`. Secret and optional prompts cost nothing, and nor do those under a timer.
    """

    def __init__(self, seats: range, setup: Setup, builder: StepBuilder) -> None:
        self._seats = seats
        self._setup = setup
        self._builder = builder
        self._banks: list[int] = []
        self._increment = 0

    def start(self, seconds: float, increment: float = 0) -> None:
        """Give every seat a bank of `seconds`, which gains `increment` after each of its moves.

        When a bank runs out, the prompt's default is taken, and the answer has `timed_out`.
        The table's `deadlines` may replace the size under the name `bank`.
        """
        if not (0 < seconds < inf and 0 <= increment < inf):
            raise ValueError(f"a clock cannot have {seconds} seconds and gain {increment}")
        request = self._setup.request
        size = request.deadlines.get("bank", None if request.patient else seconds)
        banks = [] if size is None else [round(size * 1000)] * len(self._seats)
        self.restore((banks, round(increment * 1000)))

    def left(self, seat: Seat) -> float | None:
        """The seconds in a seat's bank after its last move, or None if there are no clocks."""
        return self._banks[seat] / 1000 if self._banks else None

    def charges_for(self, prompt: Prompt) -> bool:
        """The table calls this to learn whether a prompt runs on its seat's bank."""
        return bool(self._banks) and not (prompt.secret or prompt.optional or self._builder.timer)

    def run(self, seat: Seat, prompt: Prompt, since: int) -> tuple[int, Callable[[int], None]]:
        """The table calls this to start a clock. It gets the prompt's time, and a way to stop."""
        allowed = max(_LEAST_MS, self._banks[seat])
        limit = self._setup.deadline(prompt.kind, inf) or inf
        self._show({str(seat): {"ms": self._banks[seat], "since": since}})

        def stop(now: int) -> None:
            if self._banks:
                self._banks[seat] = max(0, self._banks[seat] - (now - since)) + self._increment
            self._show({})

        return round(min(allowed, limit * 1000)), stop

    def save(self) -> SavedClocks | None:
        """The table calls this for a checkpoint."""
        return (self._banks.copy(), self._increment) if self._banks else None

    def restore(self, saved: SavedClocks) -> None:
        """The table calls this when it resumes from a checkpoint."""
        self._banks, self._increment = saved
        self._show({})

    def _show(self, running: Json) -> None:
        stopped = {str(seat): {"ms": ms} for seat, ms in enumerate(self._banks)}
        self._builder.clocks = stopped | running
