"""Tries the installed rules on a store's unfinished games, as a restart would. It writes nothing.

A server may be playing those games meanwhile. Each table's steps are read in one query, so the
rules are tried on a record that was whole at some moment.
"""

import sys
from collections import Counter
from collections.abc import AsyncGenerator, Mapping
from typing import Any, Literal, TypeAlias

from attrs import Factory, define

from actors.journal.stores.base import Saved
from actors.journal.stores.sql import SqlStore
from actors.table.core.referee import CannotResume
from actors.table.delivery.view_state import ViewState
from actors.table.history.record import Record
from actors.table.history.recovery import recovered, rules_for
from actors.table.model.records import read_saved
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.table.rules.step_builder import Budget
from actors.table.rules.table import RulesFailed
from actors.testing.blame import blame_rules
from actors.testing.watchdog import Overran, watchdog
from protocol.errors import ungroup
from protocol.ids import TableId

Verdict: TypeAlias = Literal["resumes", "held", "damaged", "hangs", "untried"]

# Many times what a step takes, so that no game is taken for a hang because it is long.
_SECONDS_FOR_A_STEP = 0.005
# Each hang uses up a table's whole time, and a bad release may hang at thousands of tables.
_HANGS_TO_GIVE_UP = 3


@define
class Fault:
    reason: str
    step: int | None = None
    code: str | None = None
    """The exception's type, and the line of the game's code that it came from."""


@define
class Finding:
    """What a restart would do with one table. A damaged record may leave some fields unknown."""

    table: TableId
    game: str
    version: int | None = None
    status: str | None = None
    players: tuple[str, ...] = ()
    verdict: Verdict = "resumes"
    fault: Fault | None = None
    passed_over: list[Fault] = Factory(list)
    """The checkpoints that would not be used."""
    changed: list[str] = Factory(list)
    """The fields of its views in which players would find other values than they last saw."""


@define(eq=False)
class Preflight:
    """Owns the count of each game's hangs. A failure of the store itself is a `StoreError`."""

    _store: SqlStore
    _games: Mapping[str, Game[Any]]
    _budget: Budget
    _table_seconds: float
    _hangs: Counter[tuple[str, int]] = Factory(Counter)

    async def examine(self, table: TableId, game: str) -> Finding | None:
        """None if the game has finished since it was listed."""
        saved = self._store.table(table)
        steps = self._store.steps(table, 1, sys.maxsize)
        finding, record = Finding(table, game), Record(ViewState(table))
        setup = saved and _read(saved, steps, record, finding)
        if saved is None or finding.status == "finished":
            return None
        if setup:
            await self._try_rules(setup, steps, record, finding)
        # The game may have ended meanwhile, and even been deleted between the queries.
        return None if finding.fault and not self._store.is_unfinished(table) else finding

    async def _try_rules(
        self, setup: Setup, steps: list[bytes], record: Record, finding: Finding
    ) -> None:
        release, reached = (finding.game, setup.version), None

        async def read(first: int) -> AsyncGenerator[list[bytes], None]:
            nonlocal reached
            for reached in range(first, len(steps) + 1):
                yield [steps[reached - 1]]

        def pass_over(step: int, fault: CannotResume) -> None:
            if _hung(fault):
                # A server has no watchdog, so it would never get to the next checkpoint.
                raise fault
            finding.passed_over.append(Fault(fault.reason.en, step, _code(fault.__cause__)))

        try:
            game = rules_for(setup, self._games.get(setup.request.game))
            if finding.status == "waiting":
                return
            if self._hangs[release] >= _HANGS_TO_GIVE_UP:
                finding.verdict = "untried"
                finding.fault = Fault(f"its rules have hung at {_HANGS_TO_GIVE_UP} other tables")
                return
            plan = game, setup, record.checkpoints, read, self._budget
            with watchdog(self._table_seconds + len(steps) * _SECONDS_FOR_A_STEP):
                async with recovered(*plan, on_passed_over=pass_over) as referee:
                    finding.changed = record.changed_by(referee)
        except (Exception, SystemExit, BaseExceptionGroup) as raised:
            error = ungroup(raised)[0]
            if isinstance(error, KeyboardInterrupt):
                raise
            if _hung(error):
                self._hangs[release] += 1
                finding.verdict = "hangs"
                finding.fault = Fault("the rules do not finish a step", reached, _blame(error))
            elif isinstance(error, CannotResume):
                finding.verdict = "held"
                finding.fault = Fault(error.reason.en, reached, _code(error.__cause__))
            else:
                finding.verdict = "held"
                finding.fault = Fault("the rules now fail", reached, _blame(error))


def _read(saved: Saved, steps: list[bytes], record: Record, finding: Finding) -> Setup | None:
    """Fill in the record, and what the finding says of the table. None if it is damaged."""
    record.take(steps)
    try:
        table = read_saved(saved)
    except ValueError:
        damage: str | None = "listing"
    else:
        finding.version, finding.players = table.setup.version, table.seating.names
        finding.status, damage = table.seating.status, record.damage(table)
    if damage:
        finding.verdict = "damaged"
        finding.fault = Fault(f"its record cannot be read ({damage})", record.steps.damaged)
        return None
    # The steps were read after the seating, so the game may have begun or ended in them.
    if steps and finding.status != "finished":
        finding.status = record.shown.public["table"]["status"]
    return table.setup


def _first_cause(error: BaseException) -> BaseException:
    while isinstance(error, CannotResume | RulesFailed) and error.__cause__:
        error = error.__cause__
    return error


def _hung(error: BaseException) -> bool:
    return isinstance(_first_cause(error), Overran)


def _code(cause: BaseException | None) -> str | None:
    return _blame(cause) if isinstance(cause, RulesFailed) else None


def _blame(error: BaseException) -> str:
    """The exception's message is left out, since it may quote a running game's secrets."""
    cause = _first_cause(error)
    return blame_rules(cause).replace(f": {cause}", "", 1)
