"""Reads a table's steps, as far as they can be trusted."""

from attrs import define

from actors.table.model import inputs
from actors.table.model.steps import Step, read_step


@define(eq=False)
class SoundSteps:
    """Owns the count of the records read so far. Give it every one, in order."""

    count: int = 0
    damaged: int | None = None
    """The number of the first step that is missing or cannot be read."""

    def read(self, data: bytes) -> Step | None:
        """Later steps build on a damaged one, so of those only the game's ending is returned."""
        self.count += 1
        try:
            step = read_step(self.count, data)
        except Exception:
            # Damaged bytes can raise anything.
            self.damaged = self.damaged or self.count
            return None
        if self.damaged is None:
            return step
        if step.ended is None:
            return None
        over = {"table": {"status": "finished"}}
        return Step(step.number, step.at, inputs.Open(), step.events[-1:], over, ended=step.ended)
