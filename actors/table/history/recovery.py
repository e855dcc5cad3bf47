"""Rebuilds a table from its journal.

A running game's rules are run again on its recorded inputs. Only who was asked, that each answer
still fits, and the outcome are checked, so new labels and view fields break no saved game. What
was shown is always taken from the record, so a finished game needs no rules at all.
"""

from copy import deepcopy

from attrs import evolve

from actors.table.core.referee import Referee
from actors.table.delivery.view_state import ViewState
from actors.table.model.seating import Seating
from actors.table.model.steps import OpenPrompt, Step
from actors.table.rules.table import RulesFailed
from protocol.codec.patch import diff
from protocol.errors import Refusal
from protocol.ids import Seat


class Recovery:
    """Give it every recorded step in order, then call `finish`."""

    def __init__(self, referee: Referee, shown: ViewState, saved: Seating) -> None:
        self.divergence: str | None = None
        """Why the game cannot go on, if today's rules would not have played it so."""
        self.at = 0
        self.prompts: dict[Seat, OpenPrompt | None] = {}
        """Each seat's latest prompt, for its player actor to take over."""
        self._referee = referee
        self._shown = shown
        self._saved = saved
        self._rerunning = saved.status != "finished"

    async def take(self, recorded: Step) -> None:
        if self._rerunning:
            recorded = await self._rerun(recorded)
        if answer := recorded.answer:
            self._referee.last_answers[answer.seat] = answer
        self._referee.steps, self.at = recorded.number, recorded.at
        self.prompts |= self._shown.add(recorded, recorded.at)

    def finish(self) -> bool:
        """Returns whether the rules now draw the views differently, which `Open` will show."""
        referee, shown = self._referee, self._shown
        public, private = deepcopy(shown.public), deepcopy(shown.private)
        if not self._rerunning:
            self.prompts, shown.timer, shown.timer_due = {}, None, None
            referee.abandon_rules(self._saved, public, private)
            return False
        differs = bool(diff(public, referee.public)) or any(
            diff(private.get(seat, {}), referee.private.get(seat, {}))
            for seat in range(len(self._saved.occupants))
        )
        if differs:
            referee.shown_otherwise(public, private)
        return differs

    async def _rerun(self, recorded: Step) -> Step:
        try:
            step = await self._referee.apply(recorded.input, recorded.at)
        except Refusal:
            cause = "the rules no longer allow a recorded move"
        except RulesFailed:
            cause = "the rules now fail"
        else:
            if step.asked == recorded.asked and step.ended == recorded.ended:
                return evolve(
                    recorded,
                    prompts=step.prompts,
                    timer_changed=step.timer_changed,
                    timer=step.timer,
                )
            cause = "the rules now ask someone else, or end differently"
        # The cause names no step, since that number would count steps that a viewer never saw.
        self._rerunning, self.divergence = False, cause
        return recorded
