"""What a table's recorded steps say, read with no rules: enough to show it, or to close it."""

from collections import Counter, deque

from attrs import Factory, define

from actors.table.core.referee import Referee
from actors.table.delivery.checkpoint_budget import CheckpointBudget
from actors.table.delivery.view_state import ViewState
from actors.table.history.sound_steps import SoundSteps
from actors.table.model import inputs
from actors.table.model.records import SavedTable
from protocol.ids import Seat

# If this many fail, the fault is unlikely to be in the checkpoints themselves.
_CHECKPOINTS_TO_TRY = 3


@define(eq=False)
class Record:
    """Owns the running totals. Give it every page of steps in order, and it fills in `shown`."""

    shown: ViewState
    steps: SoundSteps = Factory(SoundSteps)
    at: int = 0
    """The table's time at its last step."""
    asked_at: dict[Seat, int] = Factory(dict)
    """When each seat's prompt last changed."""
    last_answers: dict[Seat, inputs.Answer] = Factory(dict)
    lines_said: Counter[Seat] = Factory(Counter)
    budget: CheckpointBudget = Factory(CheckpointBudget)
    checkpoints: deque[int] = Factory(lambda: deque(maxlen=_CHECKPOINTS_TO_TRY))
    """The numbers of the last few steps that have one, the latest first."""

    def take(self, page: list[bytes]) -> None:
        for data in page:
            if (step := self.steps.read(data)) is None:
                continue
            self.at = step.at
            self.shown.add(step, step.at)
            self.budget.count(step, len(data))
            for seat in step.asked:
                self.asked_at[seat] = step.at
            if answer := step.answer:
                self.last_answers[answer.seat] = answer
            elif type(step.input) is inputs.Say:
                self.lines_said[step.input.seat] += 1
            if step.checkpoint:
                self.checkpoints.appendleft(step.number)

    def damage(self, saved: SavedTable) -> str | None:
        """Which part of the table cannot be read, if any, once every page has been taken."""
        missing = not self.steps.count and saved.seating.status != "waiting"
        step = 1 if missing else self.steps.damaged
        return saved.damage or (f"step {step}" if step else None)

    def changed_by(self, recovered: Referee) -> list[str]:
        """The fields whose values viewers have seen, and recovered rules now draw otherwise.

        A new or dropped field does not count. Deeper keys are not named, since they may be secret.
        """
        views = [("public", self.shown.public, recovered.public)]
        for seat, shown in self.shown.private.items():
            views.append(("private", shown, recovered.private.get(seat, {})))
        changed = {
            f"{part}.{key}"
            for part, shown, drawn in views
            for key, value in shown.items()
            if _contradicts(value, drawn.get(key))
        }
        return sorted(changed)


def _contradicts(shown: object, drawn: object) -> bool:
    if isinstance(shown, dict) and isinstance(drawn, dict):
        return any(_contradicts(value, drawn.get(key)) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(drawn, list) and len(shown) == len(drawn):
        return any(map(_contradicts, shown, drawn))
    return drawn is not None and shown != drawn
