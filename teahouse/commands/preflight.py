"""`teahouse preflight`."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, redirect_stdout

import orjson
import trio
from attrs import asdict
from rich.console import Console
from rich.progress import track

from actors.journal.stores.base import StoreError
from actors.journal.stores.opening import open_store
from actors.server.logs import configure_logs
from actors.server.settings import Settings
from actors.table.rules.step_builder import Budget
from actors.testing.preflight import Fault, Finding, Preflight
from protocol.errors import Failure
from protocol.text import printable
from teahouse.commands.arguments import Output, Seconds, write_output
from teahouse.commands.sources import SourceFlags, served_games

_VERDICTS = {
    "held": "would be held",
    "damaged": "damaged",
    "hangs": "would hang",
    "untried": "not tried",
}
_CAVEAT = (
    "Only the moves made so far were tried. A change of rules that leaves them valid passes,"
    " and those games go on under the new rules."
)


def command(
    *, flags: SourceFlags = SourceFlags(), json: Output = None, table_seconds: Seconds = 10
) -> None:
    """List the saved games that the installed code would not resume. It is safe while serving.

    Give it the settings that `serve` will have. It fails if any game would not resume. It tries
    only the moves made so far, so a change of rules that leaves them valid passes.

    Parameters
    ----------
    json
        Write the findings to this file instead; - is standard output.
    table_seconds
        Rules have hung if they take this long over one table, and 5 ms more for each step.
    """
    settings = flags.settings()
    configure_logs(settings.log_format)
    try:
        # Whatever a game's own code prints must stay out of the report.
        with redirect_stdout(sys.stderr):
            findings = trio.run(_examine_all, settings, table_seconds)
    except StoreError as error:
        raise Failure(f"The store failed, so the check is incomplete: {error}") from None
    notable = [each for each in findings if each.fault or each.passed_over or each.changed]
    failing = sum(each.fault is not None for each in findings)
    if json:
        tables = [asdict(each) for each in notable]
        report = {"checked": len(findings), "failing": failing, "tables": tables, "note": _CAVEAT}
        write_output(json, orjson.dumps(report, option=orjson.OPT_APPEND_NEWLINE))
    else:
        for finding in notable:
            print(*map(printable, _lines(finding)), sep="\n", end="\n\n")
        print(_CAVEAT, printable(_count(findings, settings)), sep="\n", flush=True)
    if failing:
        raise Failure(f"{failing:,} of {len(findings):,} would not resume.")


async def _examine_all(settings: Settings, table_seconds: float) -> list[Finding]:
    console, limits = Console(stderr=True), settings.limits
    with closing(open_store(settings.folder, settings.store)) as store:
        budget = Budget(limits.step_calls, limits.step_bytes)
        preflight = Preflight(store, served_games(settings), budget, table_seconds)
        quiet = not console.is_terminal
        tables = track(store.unfinished(), "Trying", console=console, transient=True, disable=quiet)
        return [found for table, game in tables if (found := await preflight.examine(table, game))]


def _lines(finding: Finding) -> Iterator[str]:
    version = f"version {finding.version}" if finding.version else None
    yield "  ".join(filter(None, (finding.table, finding.game, version, finding.status)))
    if finding.players:
        yield f"  Players: {', '.join(finding.players)}"
    if fault := finding.fault:
        step = f" at step {fault.step}" if fault.step else ""
        yield from _explain(f"{_VERDICTS[finding.verdict].capitalize()}{step}", fault)
    else:
        if finding.changed:
            yield f"  Would resume, but with other values in {', '.join(finding.changed)}."
            yield "    If the game is now played differently, raise its `version`."
        if finding.passed_over:
            yield "  Would resume, but more slowly."
        for fault in finding.passed_over:
            yield from _explain(f"The checkpoint of step {fault.step} is passed over", fault)


def _explain(what: str, fault: Fault) -> Iterator[str]:
    yield f"  {what}: {fault.reason}."
    if fault.code:
        yield f"    {fault.code}"


def _count(findings: list[Finding], settings: Settings) -> str:
    counts = Counter[str](each.verdict for each in findings)
    slow = sum(bool(each.passed_over) for each in findings if not each.fault)
    parts = [f"{counts['resumes']:,} would resume" + (f" ({slow:,} more slowly)" if slow else "")]
    if changed := sum(bool(each.changed) for each in findings):
        parts.append(f"{changed:,} of those with changes to what players have seen")
    parts += [f"{counts[name]:,} {words}" for name, words in _VERDICTS.items() if counts[name]]
    place = settings.folder if settings.store is None else "PostgreSQL"
    return f"Unfinished tables in {place}: {len(findings):,}, of which {', '.join(parts)}."
