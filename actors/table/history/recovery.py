"""Rebuilds a table from its journal.

A running game's rules are run again on its recorded inputs. Only who was asked, that each answer
still fits, and the outcome are checked, so new labels and view fields break no saved game. What
was shown is always taken from the record, so a finished game needs no rules at all.
"""

from copy import deepcopy

from attrs import evolve

from actors.table.core.referee import Referee
from actors.table.delivery.view_state import Picture
from actors.table.model.seating import Seating
from actors.table.model.steps import Step
from actors.table.rules.table import RulesFailed
from protocol.codec.patch import diff
from protocol.errors import Refusal


class Recovery:
    """Give it every recorded step in order, then call `finish`."""

    def __init__(self, referee: Referee, picture: Picture, saved: Seating) -> None:
        self.divergence: str | None = None
        """Why the game cannot go on, if today's rules would not have played it so."""
        self.at = 0
        self._referee = referee
        self._picture = picture
        self._saved = saved
        self._rerunning = saved.status != "finished"

    async def take(self, recorded: Step) -> None:
        if self._rerunning:
            recorded = await self._rerun(recorded)
        if answer := recorded.answer:
            self._referee.last_answers[answer.seat] = answer
        self._referee.steps, self.at = recorded.number, recorded.at
        self._picture.add(recorded, recorded.at)

    def finish(self) -> bool:
        """Returns whether the rules now draw the views differently, which `Open` will show."""
        referee, picture = self._referee, self._picture
        public, private = deepcopy(picture.public), deepcopy(picture.private)
        if not self._rerunning:
            picture.prompts, picture.timer = {}, None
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
        # No step number: it would count steps that a viewer was never shown.
        self._rerunning, self.divergence = False, cause
        return recorded
