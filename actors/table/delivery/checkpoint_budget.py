"""How often a table takes a checkpoint."""

from attrs import define

from actors.table.model.steps import Step

# A checkpoint costs about as much as a move. Fewer would save little, and slow every reload.
_STEPS_BETWEEN = 12
_FRAMING_BYTES = len(',"checkpoint":""')


@define(eq=False)
class CheckpointBudget:
    """Counts a table's bytes, so that its checkpoints never take more of them than its steps."""

    step_bytes: int = 0
    _checkpoint_bytes: int = 0
    _last_size: int = 0
    _last_tried: int = 0

    def wants(self, number: int) -> bool:
        """Whether to ask for one in this step. It is assumed to be as large as the last."""
        spare = self.step_bytes - self._checkpoint_bytes
        return number - self._last_tried >= _STEPS_BETWEEN and self._last_size <= spare

    def affords(self, step: Step) -> bool:
        """Whether the checkpoint that this step made may be kept."""
        self._last_size, self._last_tried = _size(step), step.number
        return self._last_size <= self.step_bytes - self._checkpoint_bytes

    def count(self, step: Step, record_bytes: int) -> None:
        """Count a step as the journal has it."""
        if size := _size(step):
            self._last_size, self._last_tried = size, step.number
        self.step_bytes += record_bytes - size
        self._checkpoint_bytes += size


def _size(step: Step) -> int:
    return len(step.checkpoint) + _FRAMING_BYTES if isinstance(step.checkpoint, str) else 0
