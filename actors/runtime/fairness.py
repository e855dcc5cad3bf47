"""The one rule for all that tables share: people first, and then whoever has had least lately.

Work is done for a `Claimant`, which a task names with `act_for` and its children inherit. So a bot
that asks for a solver need not know whose table it sits at.
"""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from math import ceil, exp, inf, log
from typing import TypeVar

import trio
from attrs import Factory, define, frozen

from actors.runtime.slow_work import slow_work
from protocol.errors import Code, Refusal

T = TypeVar("T")

_MINUTE = 60
_LEAST_SECONDS = 0.001
_LONGEST_GIVING_WAY = 2
_MOST_WAITING = 64


@define(eq=False)
class Claimant:
    """A table or a connection. Only its own actor changes it."""

    opener: str | None = None
    """Stands for the address that opened it. None is a direct loopback client, with no budget."""
    attended: bool = True
    """Whether a person is waiting for the work."""


_CLAIMANT: ContextVar[Claimant] = ContextVar("claimant")
_THE_SERVER = Claimant()


def act_for(claimant: Claimant) -> None:
    _CLAIMANT.set(claimant)


def current_claimant() -> Claimant:
    return _CLAIMANT.get(_THE_SERVER)


class Usage:
    """What each user has had lately. It fades, so a steady rate reads as that rate per `period`."""

    def __init__(self, period: float = _MINUTE) -> None:
        self._period = period
        self._used: dict[object, tuple[float, float]] = {}
        self._next_sweep = -inf

    def of(self, user: object, now: float) -> float:
        amount, then = self._used.get(user, (0, now))
        return amount * exp(min(0, then - now) / self._period)

    def add(self, user: object, amount: float, now: float) -> None:
        if now >= self._next_sweep:
            self._next_sweep, old = now + self._period, now - 10 * self._period
            self._used = {key: each for key, each in self._used.items() if each[1] > old}
        self._used[user] = self.of(user, now) + amount, now

    def seconds_until(self, user: object, limit: float, now: float) -> float:
        """How long until it has faded to the limit, or 0 if it is within it."""
        return self._period * log(max(1, self.of(user, now) / limit))


@frozen(eq=False)
class _Ticket:
    claimant: Claimant
    attended: bool
    granted: trio.Event = Factory(trio.Event)


@define(eq=False)
class FairQueue:
    """Owns the turns at something of which there are `slots`.

    A turn costs the time that it lasts, unless it is given a `cost`. None is cut short. So where
    there are several slots, the last is kept for a person whose opener has none of the others.
    """

    _slots: int = 1
    _seconds_per_minute: float = inf
    """An opener who has had more, or has a long line waiting, is refused as `rate_limited`."""
    _usage: Usage = Factory(Usage)
    _waiting: list[_Ticket] = Factory(list)
    _running: list[_Ticket] = Factory(list)
    _unattended_due: float = inf

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @asynccontextmanager
    async def turn(
        self, claimant: Claimant | None = None, cost: float | None = None
    ) -> AsyncIterator[None]:
        claimant = claimant or current_claimant()
        self._check_budget(claimant.opener)
        self._waiting.append(ticket := _Ticket(claimant, claimant.attended))
        began = None
        try:
            self._grant()
            with slow_work():
                await ticket.granted.wait()
                began = trio.current_time()
                yield
        finally:
            (self._running if ticket.granted.is_set() else self._waiting).remove(ticket)
            if began is not None:
                self._charge(claimant, trio.current_time() - began if cost is None else cost)
            self._grant()

    async def in_thread(self, call: Callable[[], T], claimant: Claimant | None = None) -> T:
        """For work that gives up the GIL. A thread cannot be stopped, so cancelling waits."""
        async with self.turn(claimant):
            return await trio.to_thread.run_sync(call)

    def _charge(self, claimant: Claimant, seconds: float) -> None:
        now = trio.current_time()
        for user in (claimant.opener, id(claimant)):
            self._usage.add(user, max(seconds, _LEAST_SECONDS), now)

    def _check_budget(self, opener: str | None) -> None:
        if opener is None or self._seconds_per_minute == inf:
            return
        wait = self._usage.seconds_until(opener, self._seconds_per_minute, trio.current_time())
        if wait or sum(each.claimant.opener == opener for each in self._waiting) >= _MOST_WAITING:
            en = "Your address has asked for a lot of work; wait a moment."
            zh = "你的地址请求的工作过多，请稍候。"
            raise Refusal(Code.RATE_LIMITED, en, zh, retry_ms=ceil(1000 * max(wait, 1)))

    def _grant(self) -> None:
        while len(self._running) < self._slots and (ticket := self._next()):
            self._waiting.remove(ticket)
            self._running.append(ticket)
            ticket.granted.set()

    def _next(self) -> _Ticket | None:
        now, able = trio.current_time(), self._waiting
        held = Counter(each.claimant.opener for each in self._running)
        if self._running and len(self._running) == self._slots - 1:
            able = [each for each in able if each.attended and self._is_newcomer(each)]
        people = [each for each in able if each.attended]
        bots = [each for each in able if not each.attended]
        # Tables of bots must reach their end, however busy the server is.
        if bots and (not people or now >= self._unattended_due):
            people, self._unattended_due = bots, inf
        elif bots:
            self._unattended_due = min(self._unattended_due, now + _LONGEST_GIVING_WAY)

        def had(ticket: _Ticket) -> tuple[float, ...]:
            opener, own = ticket.claimant.opener, id(ticket.claimant)
            return held[opener], self._usage.of(opener, now), self._usage.of(own, now)

        return min(people, key=had, default=None)

    def _is_newcomer(self, ticket: _Ticket) -> bool:
        """Loopback clients have no address to tell them apart, so each counts by itself."""
        ours = ticket.claimant
        others = (each.claimant for each in self._running if each.attended)
        return not any(
            each is ours or (ours.opener is not None and each.opener == ours.opener)
            for each in others
        )
