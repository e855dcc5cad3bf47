"""The journal actor: it owns the store, and commits in batches, off the event loop.

A commit is answered only once it is on disk. While the store fails, commits wait and are tried
again, so nothing is acknowledged and nothing is lost. Each table has one commit under way at
most, which bounds the queue.
"""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar, assert_never

import structlog
import trio
from attrs import evolve, frozen

from actors.journal.stores.base import Fenced, Store, StoreError, Write
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.shares import rationed
from actors.runtime.supervision import owned_tasks
from protocol.errors import Refusal, unavailable
from protocol.ids import TableId

T = TypeVar("T")

log = structlog.get_logger()

RETRY_SECONDS = 0.5
STALL_SECONDS = 5
_IDLE_TURN_SECONDS = 0.0001
_GATHER_SECONDS = 0.01
_PAGE_STEPS = 100
_READS_AT_ONCE = 64
_WAITING_READS = 4096


@frozen
class Health:
    fault: str | None
    free_bytes: int | None


@frozen
class Commit:
    write: Write
    reply: Reply[None]


@frozen
class Read:
    query: Callable[[Store], Any]
    reply: Reply[Any]


@frozen
class Change:
    """A write that is no table's, which runs between commits."""

    job: Callable[[Store], Any]
    reply: Reply[Any]


@frozen
class CheckHealth:
    reply: Reply[Health]


@frozen
class _Attempted:
    """From the writer task: it has finished, or has met this fault and will try again."""

    fault: str | None


_DONE = _Attempted(None)

JournalMessage: TypeAlias = Commit | Read | Change | CheckHealth | _Attempted
RunBlocking: TypeAlias = Callable[[Callable[[], Any]], Awaitable[Any]]

# A disk that hangs must not hold up shutting down.
in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)


async def run_journal(
    store: Store,
    on_commit: Callable[[float, int], None],
    run_blocking: RunBlocking,
    inbox: Mailbox[JournalMessage],
) -> None:
    commits: list[Commit] = []
    changes: list[Change] = []
    changed_last = False
    fault: str | None = None
    writing_since: float | None = None
    reads: Mailbox[Read] = Mailbox(_WAITING_READS)

    async def write(batch: list[Commit]) -> None:
        writes = [commit.write for commit in batch]
        while True:
            began = trio.current_time()
            try:
                await run_blocking(partial(store.commit, writes, time.time()))
                break
            except Fenced as fenced:
                for commit in batch:
                    if commit.write in fenced.refused:
                        commit.reply.fail(Fenced([commit.write]))
                writes = [each for each in writes if each not in fenced.refused]
                break
            except StoreError as error:
                await inbox.send(_Attempted(str(error)))
                await trio.sleep(RETRY_SECONDS)
        on_commit(trio.current_time() - began, sum(len(each.steps) for each in writes))
        for commit in batch:
            commit.reply.set(None)
        await inbox.send(_DONE)

    async def change(asked: Change) -> None:
        await _answer(run_blocking, (asked.reply, partial(asked.job, store)))
        await inbox.send(_DONE)

    async def read() -> None:
        while True:
            # After a restart everyone says hello at once, and a trip to the thread for each of
            # them would take longer than their deadlines.
            jobs = [await reads.receive(), *islice(iter(reads.poll, None), _READS_AT_ONCE - 1)]
            await _answer(run_blocking, *((job.reply, partial(job.query, store)) for job in jobs))

    async with owned_tasks() as nursery:
        nursery.start_soon(read, name="journal/reader")
        while True:
            message: JournalMessage | None = await inbox.receive()
            first = writing_since is None and isinstance(message, Commit)
            if first or (commits and message is _DONE):
                await _wait_for_more_commits()
            while message is not None:
                match message:
                    case Commit():
                        commits.append(message)
                    case _Attempted(outcome):
                        _log_change(fault, outcome)
                        fault = outcome
                        writing_since = writing_since if fault else None
                    case Read(_, reply):
                        if not reads.offer(message):
                            reply.fail(store_refusal("too many reads are waiting"))
                    case Change():
                        changes.append(message)
                    case CheckHealth(health):
                        health.set(Health(fault or _stall(writing_since), store.free_bytes()))
                    case _:
                        assert_never(message)
                message = inbox.poll()
            if writing_since is None and (commits or changes):
                writing_since = trio.current_time()
                # They take turns, so that no run of changes can keep a move waiting.
                if changed_last := bool(changes) and not (commits and changed_last):
                    nursery.start_soon(change, changes.pop(0), name="journal/writer")
                else:
                    nursery.start_soon(write, commits, name="journal/writer")
                    commits = []


class Journal:
    """How other actors call the journal. With an `epoch`, commits fail once the table has moved."""

    def __init__(self, mailbox: Mailbox[JournalMessage], epoch: int | None = None) -> None:
        self.mailbox = mailbox
        self._epoch = epoch

    async def commit(self, write: Write) -> None:
        """Returns when the write is on disk, however long that takes. May raise `Fenced`."""
        if self._epoch is not None:
            write = evolve(write, epoch=self._epoch)
        await self.mailbox.ask(partial(Commit, write))

    async def read(self, query: Callable[[Store], T]) -> T:
        """Refused as `unavailable` if the store fails."""
        found: T = await rationed(lambda: self.mailbox.ask(partial(Read, partial(_timed, query))))
        return found

    async def steps(self, table: TableId, first: int = 1) -> AsyncGenerator[list[bytes], None]:
        """A table's steps, a page at a time, so that a long game does not hold up other reads."""
        while page := await self.read(partial(_page, table, first)):
            yield page
            first += len(page)

    async def health(self) -> Health:
        return await self.mailbox.ask(CheckHealth)

    async def change(self, job: Callable[[Store], T]) -> T:
        """Refused as `unavailable` if the store fails."""
        done: T = await self.mailbox.ask(partial(Change, job))
        return done


async def _wait_for_more_commits() -> None:
    """Let the steps that are under way join the next commit, which costs far more than a step.

    A turn of the scheduler that takes no time shows that nothing else is running.
    """
    now = trio.current_time()
    limit = now + _GATHER_SECONDS
    while now < limit:
        await trio.lowlevel.checkpoint()
        before, now = now, trio.current_time()
        if now - before < _IDLE_TURN_SECONDS:
            return


def _timed(query: Callable[[Store], T], store: Store) -> tuple[T, float]:
    began = time.thread_time()
    return query(store), time.thread_time() - began


def _page(table: TableId, first: int, store: Store) -> list[bytes]:
    return store.steps(table, first, _PAGE_STEPS)


async def _answer(run_blocking: RunBlocking, *jobs: tuple[Reply[Any], Callable[[], Any]]) -> None:
    results = await run_blocking(lambda: [_attempt(call) for _, call in jobs])
    for (reply, _), result in zip(jobs, results, strict=True):
        if isinstance(result, Refusal):
            reply.fail(result)
        else:
            reply.set(result)


def _attempt(call: Callable[[], object]) -> object:
    try:
        return call()
    except StoreError as error:
        log.error("the store failed", cause=str(error))
        return store_refusal("the store has failed")
    except Exception:
        log.exception("a saved record cannot be read")
        return store_refusal("a saved record cannot be read")


def _stall(writing_since: float | None) -> str | None:
    if writing_since is not None and trio.current_time() - writing_since > STALL_SECONDS:
        return f"a commit has taken over {STALL_SECONDS} seconds"
    return None


def _log_change(before: str | None, after: str | None) -> None:
    if after and after != before:
        log.error("the store failed; play is paused", cause=after)
    elif before and not after:
        log.info("the store has recovered")


def store_refusal(cause: str) -> Refusal:
    return unavailable(f"Try again soon: {cause}.", "存储暂时不可用，请稍后重试。")
