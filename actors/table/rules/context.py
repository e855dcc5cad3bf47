"""What the referee gives the rules' task: at its start, and with each input."""

from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar

from attrs import frozen

from actors.runtime.mailbox import Reply
from actors.runtime.randomness import Dice
from actors.runtime.supervision import Supervisor
from actors.table.model import inputs
from actors.table.model.checkpoints import SavedRules
from actors.table.model.setup import Setup
from actors.table.rules.step_builder import Budget, Output
from protocol.ids import Seat

OptionsT = TypeVar("OptionsT")

Vary: TypeAlias = Callable[[Seat | None, Dice], Callable[[], bool] | None]
"""Changes, in place, only what the given viewer may not know (None is a watcher).

Returns None if there is nothing to change. Otherwise it returns a test that stays true for as
long as the rules have not rightly shown that viewer anything that depends on the change.
"""


@frozen
class Deliver:
    """The table's only message to the rules: run this input, and say what came of it."""

    input: inputs.Input
    at: int
    wants_checkpoint: bool
    reply: Reply[Output]


@frozen
class RulesContext(Generic[OptionsT]):
    """What the rules task starts with."""

    options: type[OptionsT]
    setup: Setup
    names: tuple[str, ...]
    supervisor: Supervisor
    budget: Budget
    on_secrets: Callable[[Vary], None] | None
    resuming: SavedRules | None = None
