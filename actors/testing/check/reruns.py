"""Recorded games, run again: in another task order, in another process, and from the journal."""

import os
import pickle
import subprocess
import sys
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from random import Random
from typing import Any
from unittest.mock import patch

import orjson
import trio

from actors.table.core.creation import set_up
from actors.table.core.referee import CannotResume, Referee
from actors.table.history.record import Record
from actors.table.history.recovery import recovered
from actors.table.model.setup import Setup
from actors.table.model.steps import read_step
from actors.table.rules.game import Game
from actors.testing.check.recording import Recorded, RecordedTable, Recording, recorded_table
from actors.testing.check.report import Check, Fault, contrast
from protocol.codec.json import dumps, structure

_CAUSES = {
    Check.TASK_ORDER: "Do the rules start tasks, read a clock, use `random` or keep a global?",
    Check.HASH_SEED: "Do the rules iterate over a set, or use `hash` or `id`?",
    Check.RECOVERY: "Does a `vet` change anything? Refused answers are not run again.",
}


@contextmanager
def task_order(seed: object) -> Iterator[None]:
    """Make Trio shuffle ready tasks, repeatably. By itself it only reverses them, at random."""
    scheduler = sys.modules["trio._core._run"]
    with patch.multiple(scheduler, _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=Random(str(seed))):
        yield


async def rerun(game: Game[Any], recording: Recording, check: Check) -> None:
    """From the same request, with every input again, the refused ones too."""
    setup = set_up(game, recording.setup.request)
    async with recorded_table(game, setup, recording.step_seconds) as table:
        await follow(table, recording, recording.entries, check)


async def recover(game: Game[Any], recording: Recording) -> None:
    """From what the journal keeps, and nothing else.

    Recovery runs the stored inputs again, so one pass that compares every step vouches for a crash
    after any of them. At one step, a second table is also rebuilt just as the server would do it.
    """
    setup = structure(orjson.loads(dumps(recording.setup)), Setup)
    kept = [entry for entry in recording.entries if entry.stored]
    steps = [read_step(n, entry.stored) for n, entry in enumerate(kept, start=1) if entry.stored]
    read = [Recorded(s.at, s.input, e.output, e.stored) for s, e in zip(steps, kept, strict=True)]
    crash = Random(setup.seed).randrange(1, len(steps))
    records = [entry.stored for entry in kept[:crash] if entry.stored]
    where = f"In the game with {recording}, after a crash at step {crash}"

    async def read_steps(first: int) -> AsyncGenerator[list[bytes], None]:
        yield records[first - 1 :]

    async with (
        recorded_table(game, setup, recording.step_seconds) as unbroken,
        recorded_table(game, setup, recording.step_seconds) as rebuilt,
    ):
        await follow(unbroken, recording, read[:crash], Check.RECOVERY)
        try:
            async with recovered(game, setup, (), read_steps) as rules:
                if fault := _rebuild(rebuilt, records, rules, unbroken):
                    raise Fault(Check.RECOVERY, f"{where}: {fault}")
                await follow(rebuilt, recording, read[crash:], Check.RECOVERY)
        except CannotResume as fault:
            raise Fault(Check.RECOVERY, f"{where}: {fault}") from fault


def _rebuild(
    table: RecordedTable, records: list[bytes], rules: Referee, unbroken: RecordedTable
) -> str | None:
    record, referee, shown = Record(table.shown), table.referee, table.shown
    record.take(records)
    referee.follow_record(record.steps.count, unbroken.referee.seating, shown.public, shown.private)
    if referee.adopt(rules):
        return "the rules draw the views differently"
    table.prompts = shown.resume(referee.asked, record.asked_at, referee.timer, referee.timer_since)
    table.now = record.at
    for viewer in table.frames:
        before, after = unbroken.snapshot(viewer), table.snapshot(viewer)
        if before != after:
            return f"a snapshot differs:{contrast(before, after, ('before', 'after'))}"
    return None


def rerun_elsewhere(command: Sequence[str], recordings: list[Recording], hash_seed: int) -> None:
    """`command` starts a process that loads the same game and calls `serve_reruns`."""
    search_path = os.pathsep.join(map(os.path.abspath, sys.path))
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": search_path}
    done = subprocess.run(
        command, input=pickle.dumps(recordings), env=environment, capture_output=True, check=False
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines() or [f"exit {done.returncode}"]
        raise Fault(Check.HASH_SEED, f"Another process could not run the game: {lines[-1]}")
    if fault := done.stdout.decode():
        raise Fault(Check.HASH_SEED, f"With PYTHONHASHSEED={hash_seed}. {fault}")


def serve_reruns(game: Game[Any]) -> None:
    """The other process's half. It prints the first fault, or nothing."""
    try:
        with redirect_stdout(sys.stderr):
            for recording in pickle.load(sys.stdin.buffer):
                with task_order(recording.setup.seed):
                    trio.run(rerun, game, recording, Check.HASH_SEED)
    except Fault as fault:
        sys.stdout.buffer.write(str(fault).encode())


async def follow(
    table: RecordedTable,
    recording: Recording,
    entries: Iterable[Recorded],
    check: Check,
    advice: str = "",
) -> None:
    """Give a table recorded inputs, and raise `Fault` at the first output that differs."""
    advice = advice or _CAUSES[check]
    for entry in entries:
        where = f"In the game with {recording}, step {table.referee.steps + 1}"
        try:
            output = await table.repeat(entry.at, entry.input)
        except Fault as fault:
            raise Fault(check, f"{where} failed this time: {fault}\n{advice}") from fault
        if output != entry.output:
            shown = contrast(entry.output, output, ("first", "again"))
            raise Fault(check, f"{where} came out differently:{shown}\n{advice}")
