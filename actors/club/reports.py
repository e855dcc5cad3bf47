"""What players do about each other: mute, and report to the operator."""

import time

import orjson
from attrs import frozen

from actors.club.rows import insert, last_number, note_change, replacing
from actors.journal.stores.formats.addition import Execute
from protocol.club import Person
from protocol.codec.json import dumps
from protocol.errors import Code, Refusal
from protocol.ids import Json, PlayerId, TableId

MOST_MUTES = 200
MOST_OPEN_REPORTS = 10


@frozen
class Report:
    """`lines` are the server's own copy of what the player said, so they cannot be made up."""

    reporter: Person
    player: Person
    reason: str
    table: TableId | None
    lines: tuple[str, ...]


def mutes(execute: Execute, player: PlayerId) -> tuple[Person, ...]:
    query = "SELECT other, name FROM mutes WHERE player = ? ORDER BY name, other"
    return tuple(Person(*row) for row in execute(query, player))


def mute(execute: Execute, player: PlayerId, other: Person) -> None:
    insert(
        execute, "mutes", [(player, other.player, other.name)], replacing("player, other", "name")
    )
    if len(mutes(execute, player)) > MOST_MUTES:
        en, zh = f"mute: you may mute {MOST_MUTES} players.", f"mute：最多屏蔽 {MOST_MUTES} 人。"
        raise Refusal(Code.LIMIT_REACHED, en, zh)
    note_change(execute, player)


def unmute(execute: Execute, player: PlayerId, other: PlayerId) -> None:
    execute("DELETE FROM mutes WHERE player = ? AND other = ?", player, other)
    note_change(execute, player)


def file(execute: Execute, report: Report) -> None:
    reporter, body = report.reporter.player, dumps(report)
    waiting = execute("SELECT report FROM reports WHERE reporter = ? AND NOT closed", reporter)
    if (body,) in waiting:
        return
    if len(waiting) >= MOST_OPEN_REPORTS:
        en = f"report: {MOST_OPEN_REPORTS} of yours are waiting for the operator already."
        raise Refusal(
            Code.LIMIT_REACHED, en, f"report：你已有 {MOST_OPEN_REPORTS} 条举报等待处理。"
        )
    number = last_number(execute, "reports") + 1
    insert(execute, "reports", [(number, time.time(), reporter, report.player.player, False, body)])


def listed(execute: Execute, closed: bool, before: int, limit: int) -> list[Json]:
    query = """SELECT number, at, report FROM reports WHERE closed = ? AND number < ?
        ORDER BY number DESC LIMIT ?"""
    rows = execute(query, closed, before, limit)
    return [{"number": number, "at": at, **orjson.loads(report)} for number, at, report in rows]


def made_by(execute: Execute, reporter: PlayerId) -> list[Json]:
    query = "SELECT at, report FROM reports WHERE reporter = ? ORDER BY number"
    return [{"at": at, **orjson.loads(report)} for at, report in execute(query, reporter)]


def close(execute: Execute, number: int) -> PlayerId | None:
    """Returns whom the report was about, or None if there is no such report."""
    rows = execute("UPDATE reports SET closed = ? WHERE number = ? RETURNING player", True, number)
    return rows[0][0] if rows else None
