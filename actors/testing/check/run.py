"""Runs every check on one game, and words the verdicts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import mean
from typing import Any
from warnings import catch_warnings, simplefilter

import trio
from attrs import Factory, define

from actors.table.rules.game import Game
from actors.testing.check.awaiting import awaits_checked
from actors.testing.check.checkpoints import resume_everywhere
from actors.testing.check.inspection import Inspector
from actors.testing.check.random_games import OVERTIME, Plan, play, setups
from actors.testing.check.recording import Recording
from actors.testing.check.report import Check, Fault, Report, Verdict
from actors.testing.check.reruns import recover, rerun, rerun_elsewhere, task_order
from actors.testing.check.secrets import Coverage, compare_worlds
from protocol.view import BotMaker

_HASH_SEEDS = (1, 2)
_VARIATIONS_PER_GAME = 4
_IN_PLAY = (Check.RULES, Check.ENDS, Check.PROMPTS, Check.ANSWERS, Check.VIEWS, Check.SCHEMAS)


def run_checks(
    game: Game[Any],
    plan: Plan,
    bot: BotMaker,
    elsewhere: Sequence[str] | None,
    progress: Callable[[str], None],
) -> Report:
    """`bot` must answer from the prompt alone. `elsewhere` is for `rerun_elsewhere`."""
    run = _Run(game, plan, bot, Inspector(game), progress)
    verdicts = run.play()
    later: dict[Check, Callable[[], Verdict | None]] = {
        Check.TASK_ORDER: run.task_orders,
        Check.HASH_SEED: lambda: run.hash_seeds(elsewhere),
        Check.RECOVERY: run.recoveries,
        Check.CHECKPOINTS: run.checkpoints,
        Check.SECRETS: run.secrets,
    }
    for check, run_check in later.items():
        if not run.recordings:
            verdicts[check] = Verdict("untested", "No game got to its end.")
        elif check != Check.TASK_ORDER and verdicts[Check.TASK_ORDER].status == "failed":
            verdicts[check] = Verdict("untested", "This needs a game that repeats itself.")
        else:
            try:
                if verdict := run_check():
                    verdicts[check] = verdict
            except Fault as fault:
                verdicts[check] = Verdict("failed", str(fault))
    return Report(game.id, verdicts)


@define(eq=False)
class _Run:
    """Owns the games that were played, which the later checks run again."""

    _game: Game[Any]
    _plan: Plan
    _bot: BotMaker
    _inspector: Inspector
    _progress: Callable[[str], None]
    recordings: list[Recording] = Factory(list)

    def play(self) -> dict[Check, Verdict]:
        """The first fault stops the play, since the next games would mostly repeat it."""
        for number, setup in enumerate(setups(self._game, self._plan)):
            self._progress(f"Playing game {number + 1}")
            try:
                with task_order(setup.seed), awaits_checked():
                    arguments = self._game, setup, number, self._plan, self._bot, self._inspector
                    recording = trio.run(play, *arguments)
                self.recordings.append(recording)
            except Fault as fault:
                stopped = dict.fromkeys(_IN_PLAY, Verdict("untested", "Play stopped at a fault."))
                return stopped | {fault.check: Verdict("failed", str(fault))}
        n = self._inspector.counts
        sizes = sorted({recording.setup.seats for recording in self.recordings})
        played = (
            f"{len(self.recordings)} games for {_spread(sizes)} seats: {n['steps']} steps, with "
            f"{n['timeout'] + n['time_up']} time-outs, {n['event stood_in']} stand-ins, "
            f"{n['say']} lines of talk and {n['leave']} concessions."
        )
        return {
            Check.RULES: Verdict("passed", played),
            Check.ENDS: self._endings(),
            Check.PROMPTS: Verdict("passed", f"{n['prompts']} prompts."),
            Check.ANSWERS: self._answers(),
            Check.VIEWS: Verdict("passed", f"{n['views']} views."),
            Check.SCHEMAS: self._schemas(),
        }

    def task_orders(self) -> Verdict:
        for recording in self._each("Changing the task order"):
            with task_order(f"{recording.setup.seed} again"):
                trio.run(rerun, self._game, recording, Check.TASK_ORDER)
        return Verdict("passed", f"{len(self.recordings)} games, each in a second order.")

    def hash_seeds(self, elsewhere: Sequence[str] | None) -> Verdict:
        if elsewhere is None:
            return Verdict("untested", "Another process needs the game to be a module's global.")
        for hash_seed in _HASH_SEEDS:
            self._progress(f"Running again with PYTHONHASHSEED={hash_seed}")
            rerun_elsewhere(elsewhere, self.recordings, hash_seed)
        games = len(self.recordings)
        return Verdict("passed", f"{games} games, each in {len(_HASH_SEEDS)} other processes.")

    def recoveries(self) -> Verdict:
        for recording in self._each("Recovering"):
            with task_order(recording.setup.seed):
                trio.run(recover, self._game, recording)
        return Verdict("passed", f"{len(self.recordings)} games, compared at every step.")

    def checkpoints(self) -> Verdict | None:
        """Checkpoints are optional, so a game that offers none gets no verdict."""
        count = 0
        for recording in self._each("Resuming from checkpoints"):
            with task_order(recording.setup.seed), catch_warnings(record=True) as warnings:
                simplefilter("always", RuntimeWarning)
                count += trio.run(resume_everywhere, self._game, recording)
            for each in warnings:
                if "'Table.checkpoint' was never awaited" in str(each.message):
                    where = f"{each.filename}, line {each.lineno}"
                    raise Fault(Check.CHECKPOINTS, f"`table.checkpoint` needs `await` ({where}).")
        detail = f"{count} checkpoints in {len(self.recordings)} games."
        return Verdict("passed", detail) if count else None

    def secrets(self) -> Verdict:
        seen = Coverage()
        for recording in self._each("Varying secrets"):
            for attempt in range(_VARIATIONS_PER_GAME if recording.offers else 0):
                with task_order(recording.setup.seed):
                    arguments = self._game, recording, attempt, self._plan.moves, self._bot, seen
                    trio.run(compare_worlds, *arguments)
        if not seen.attempts:
            counts = self._inspector.counts
            hides = counts["private patches"] or counts["secret events"]
            why = "though its seats see different things" if hides else "and shows all to everyone"
            return Verdict("untested", f"The game never calls `table.secrets`, {why}.")
        detail = (
            f"{seen.variations} variations in {seen.attempts} attempts, of which {seen.noticed} "
            f"showed to someone else. Compared {seen.frames} later frames and {seen.refusals} "
            f"errors over {seen.moves} moves."
        )
        if seen.reached:
            usual = round(mean(each.steps for each in self.recordings))
            ways = ", ".join(f"{count} {way}" for way, count in seen.stops.most_common())
            detail += (
                f"\nThey reached step {round(mean(seen.reached))} on average and "
                f"{max(seen.reached)} at most, in games of about {usual} steps: {ways}."
            )
        return Verdict("passed" if seen.frames else "untested", detail)

    def _answers(self) -> Verdict:
        count = self._inspector.counts["answer"]
        if not count:
            return Verdict("untested", "No answer was accepted, so only time moved the games on.")
        unmet = [kind for kind, met in self._inspector.kinds_answered.items() if not met]
        but = f" None was accepted for: {', '.join(unmet)}." if unmet else ""
        return Verdict("passed", f"{count} answers.{but}")

    def _schemas(self) -> Verdict:
        silent = [tag for tag, unlabelled in self._inspector.unlabelled.items() if unlabelled]
        but = f" With no label, only bots will read: {', '.join(silent)}." if silent else ""
        count = self._inspector.counts["validated"]
        return Verdict("passed", f"{count} distinct views and events.{but}")

    def _endings(self) -> Verdict:
        moves = self._plan.moves
        n = Counter(recording.ending for recording in self.recordings)
        if endless := [each for each in self.recordings if each.ending == "endless"]:
            return Verdict(
                "failed",
                f"{len(endless)} of {len(self.recordings)} games were still going after "
                f"{moves * (1 + OVERTIME)} moves, such as the one with {endless[0]}.\n"
                "Limit the game's length, give a rule for conceding, or allow more --moves.",
            )
        ways = (
            (n["played"], f"ended within {moves} moves"),
            (n["overtime"], "ended when played on"),
            (n["conceded"], f"ended only by conceding after {moves} moves"),
        )
        detail = ", ".join(f"{count} {way}" for count, way in ways if count)
        return Verdict("passed" if n["played"] or n["overtime"] else "untested", f"{detail}.")

    def _each(self, doing: str) -> Iterable[Recording]:
        for number, recording in enumerate(self.recordings, start=1):
            self._progress(f"{doing}, game {number} of {len(self.recordings)}")
            yield recording


def _spread(sizes: list[int]) -> str:
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return ", ".join(map(str, sizes))
