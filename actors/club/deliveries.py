"""The webhook's outbox: the results that its receiver has yet to acknowledge.

A node that takes a delivery puts it off for long enough to try it. So nodes share the work, and
one that dies while trying loses nothing.
"""

from collections.abc import Mapping

from attrs import frozen

from actors.club import results
from actors.club.rows import last_number, mark, set_mark
from actors.journal.stores.formats.addition import Execute
from protocol.club import Result

_AT_ONCE = 16
_QUEUED_AT_ONCE = 1000
_LONGEST_PAUSE_SECONDS = 3600


@frozen
class Delivery:
    number: int
    tries: int
    result: Result


def begin(execute: Execute, now: float) -> None:
    """Note when the store first had a webhook. Games that ended before then are not sent."""
    if mark(execute, "webhook since") is None:
        set_mark(execute, "webhook since", now)
        set_mark(execute, "queued", 0)


def has_work(execute: Execute, now: float) -> bool:
    has_new = last_number(execute, "results") > (mark(execute, "queued") or 0)
    return has_new or bool(execute("SELECT 1 FROM deliveries WHERE due <= ? LIMIT 1", now))


def take(execute: Execute, now: float, seconds: float) -> list[Delivery]:
    """Some deliveries that are due, which no other node will try for `seconds`."""
    queued = int(mark(execute, "queued") or 0)
    through = min(last_number(execute, "results"), queued + _QUEUED_AT_ONCE)
    query = """INSERT INTO deliveries SELECT number, ?, 0 FROM results
        WHERE number > ? AND number <= ? AND ended >= ?"""
    execute(query, now, queued, through, mark(execute, "webhook since"))
    set_mark(execute, "queued", through)
    query = """UPDATE deliveries SET due = ?, tries = tries + 1 WHERE number IN (
        SELECT number FROM deliveries WHERE due <= ? ORDER BY due, number LIMIT ?
    ) RETURNING number, tries"""
    return [
        Delivery(number, tries, result)
        for number, tries in sorted(execute(query, now + seconds, now, _AT_ONCE))
        for result in results.feed(execute, number - 1, 1)
    ]


def settle(execute: Execute, now: float, accepted: Mapping[Delivery, bool]) -> None:
    """Forget those that were accepted. Each other waits twice as long as it did last time."""
    for delivery, done in accepted.items():
        if done:
            execute("DELETE FROM deliveries WHERE number = ?", delivery.number)
        else:
            pause = min(_LONGEST_PAUSE_SECONDS, 2 ** min(delivery.tries - 1, 20))
            execute("UPDATE deliveries SET due = ? WHERE number = ?", now + pause, delivery.number)


def waiting(execute: Execute) -> int:
    return int(execute("SELECT count(*) FROM deliveries")[0][0])
