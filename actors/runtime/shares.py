"""Each opener's share of the event loop, the disk and memory.

The loop cannot be taken from a task, so its time is counted afterwards. Whoever is over their share
waits before their next piece of work, and the loop is free for the others meanwhile.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import AbstractContextManager
from time import perf_counter
from types import coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import trio
from attrs import Factory, define

from actors.runtime.fairness import Claimant, FairQueue, current_claimant
from actors.runtime.limits import Limits
from protocol.errors import Code, Refusal

T = TypeVar("T")

MEGABYTE = 1 << 20
ORDINARY_BYTES = 4 * MEGABYTE
"""More than a real game writes."""

_BURST_SECONDS = 0.1
# A longer slice is more likely a pause of the whole machine than anybody's work.
_LONGEST_CHARGE = 0.25
_REMEMBERED_SECONDS = 60


@define(eq=False)
class Share:
    """A fraction of the event loop's time, and the queue of those who wait for it."""

    _fraction: float
    spent: float = 0
    _paid_until: float = 0
    _queue: FairQueue = Factory(FairQueue)

    @property
    def overdrawn(self) -> bool:
        return self._delay() > 0 or self._queue.busy

    async def wait(self, claimant: Claimant, cost: float) -> None:
        """`cost` is what the claimant has spent since it last waited."""
        async with self._queue.turn(claimant, cost):
            await trio.sleep(max(0, self._delay()))

    def _delay(self) -> float:
        now, spent, self.spent = trio.current_time(), self.spent, 0
        if self._fraction >= 1:
            return 0
        self._paid_until = max(self._paid_until, now) + spent / self._fraction
        return self._paid_until - now - _BURST_SECONDS / self._fraction


@define(eq=False)
class Account:
    """What one opener is using."""

    opener: str
    loop: Share
    written: float = 0
    """Bytes of journal that count against the daily budget, as the store last gave them."""
    loaded: int = 0
    """Bytes of saved games that are in memory because this opener asked for them."""
    reading: trio.CapacityLimiter = Factory(lambda: trio.CapacityLimiter(1))


class Accounts:
    """Owns the account of each opener who is active, and the share of all unattended tables."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = perf_counter) -> None:
        self.limits, self.clock = limits, clock
        self.unattended = Share(limits.unattended_share)
        self.unsaved: Counter[str] = Counter()
        """The bytes that each opener has written since the store was last told."""
        self.written = trio.Event()
        self.table_bytes = limits.table_bytes
        """The limit on a table's length, which is lowered as the disk fills."""
        self._all: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._recent: dict[str, Account] = {}
        self._forget_at = 0.0

    def of(self, opener: str) -> Account:
        account = self._all.get(opener) or Account(opener, Share(self.limits.address_share))
        if (now := trio.current_time()) > self._forget_at:
            self._recent, self._forget_at = {}, now + _REMEMBERED_SECONDS
        # A debt must outlast the connection that ran it up.
        self._all[opener] = self._recent[opener] = account
        return account

    def meter(self, opener: str | None) -> "Meter":
        meter = Meter(self)
        meter.bill(opener)
        return meter


class Meter(Claimant):
    """Counts what one table or connection uses. Its time is that spent inside `with meter:`."""

    __slots__ = ("_accounts", "_clock", "_loaded", "_unqueued", "account", "began")

    def __init__(self, accounts: Accounts) -> None:
        super().__init__()
        self.account: Account | None = None
        self.began = self._unqueued = 0.0
        self._accounts, self._clock = accounts, accounts.clock
        self._loaded: tuple[Account, int] | None = None

    def bill(self, opener: str | None) -> None:
        """Say who pays from now on."""
        self.opener, self.account = opener, None if opener is None else self._accounts.of(opener)

    def __enter__(self) -> None:
        self.began = self._clock()

    def __exit__(self, *_: object) -> None:
        if self.account or not self.attended:
            self.charge(self._clock() - self.began)

    def charge(self, seconds: float) -> None:
        seconds = min(seconds, _LONGEST_CHARGE)
        self._unqueued += seconds
        if self.account:
            self.account.loop.spent += seconds
        if not self.attended:
            self._accounts.unattended.spent += seconds

    @property
    def overdrawn(self) -> bool:
        if not self.attended and self._accounts.unattended.overdrawn:
            return True
        return self.account is not None and self.account.loop.overdrawn

    async def wait(self) -> None:
        cost, self._unqueued = self._unqueued, 0
        if not self.attended and self._accounts.unattended.overdrawn:
            await self._accounts.unattended.wait(self, cost)
        if self.account and self.account.loop.overdrawn:
            await self.account.loop.wait(self, cost)

    def note_written(self, size: int) -> None:
        self._accounts.written.set()
        if self.opener is not None:
            self._accounts.unsaved[self.opener] += size

    @property
    def table_bytes(self) -> int:
        """How long this table may be. Past a budget the heaviest end, and at twice it all do."""
        allowed, account = self._accounts.table_bytes, self.account
        budget = self._accounts.limits.megabytes_per_day * MEGABYTE
        if account is None or account.written < budget:
            return allowed
        return min(allowed, ORDINARY_BYTES) if account.written < 2 * budget else 0

    def note_loaded(self, size: int) -> None:
        """Count part of a saved game until `unload`, or refuse it."""
        self.check_memory()
        if account := self.account:
            account.loaded += size
            self._loaded = account, size + (self._loaded[1] if self._loaded else 0)

    def check_memory(self) -> None:
        if self.account and self.account.loaded > self._accounts.limits.loaded_megabytes * MEGABYTE:
            en = "Your address has too many long games open; leave one first."
            zh = "你的地址打开的长对局过多，请先离开一桌。"
            raise Refusal(Code.RATE_LIMITED, en, zh, retry_ms=5000)

    def unload(self) -> None:
        if self._loaded:
            (account, size), self._loaded = self._loaded, None
            account.loaded -= size


def current_meter() -> Meter | None:
    claimant = current_claimant()
    return claimant if isinstance(claimant, Meter) else None


async def metered(work: Coroutine[Any, Any, T]) -> T:
    """Await `work`, and charge its time to whoever this task works for."""
    meter = current_meter()
    return await (in_slices(work, meter) if meter else work)


async def pace() -> None:
    """Wait, if whoever this task works for is over their share."""
    if (meter := current_meter()) and meter.overdrawn:
        await meter.wait()


async def pace_if_attended() -> None:
    """For work that someone may be waiting on: a table is unattended until they are admitted."""
    if (meter := current_meter()) and meter.attended:
        await pace()


async def rationed(ask: Callable[[], Awaitable[tuple[T, float]]]) -> T:
    """Ask a thread that everyone shares, which gives a result and the CPU time that it took.

    An opener has one question there at a time, so openers take turns.
    """
    meter = current_meter()
    if meter is None or meter.account is None:
        return (await ask())[0]
    async with meter.account.reading:
        await pace_if_attended()
        result, seconds = await ask()
        meter.charge(seconds)
        return result


@coroutine
def in_slices(
    work: Coroutine[Any, Any, T], around: AbstractContextManager[None]
) -> Generator[Any, Any, T]:
    """Await `work`, entering `around` for each stretch in which it has the event loop."""
    resume: Callable[[Any], Any] = work.send
    value = None
    try:
        while True:
            with around:
                try:
                    waiting_for = resume(value)
                except StopIteration as returned:
                    result: T = returned.value
                    return result
            try:
                resume, value = work.send, (yield waiting_for)
            except BaseException as thrown:
                resume, value = work.throw, thrown
    finally:
        # It may hold the exception that is passing through this frame, which would make a cycle.
        value = None
