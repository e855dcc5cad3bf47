"""Pings silent clients, and cuts off those that stay silent."""

from math import ceil, inf

import trio
from attrs import define

from actors.runtime.outbox import Outbox
from actors.runtime.ws_frames import PING_FRAME

_CHECKS_PER_TIMEOUT = 15
_AT_ONCE = 256


@define(eq=False)
class Heartbeat:
    """Owns one connection's record of silence, and is all that it shares with `Keepalive`.

    No method waits or raises, and the only effect of any is on the connection's outbox.
    """

    _outbox: Outbox
    _silent_since: float = inf
    _pinged: float = -inf

    def listening(self, now: float) -> None:
        """Silence counts only from here, so a client is not blamed while we are not reading."""
        self._silent_since = now

    def heard(self) -> None:
        self._silent_since = inf

    def check(self, now: float, timeout: float) -> None:
        """Ping a client that has been silent for `timeout`, and cut it off after as long again."""
        if now < self._silent_since + timeout:
            return
        if self._pinged <= self._silent_since:
            self._pinged = now
            self._outbox.offer(PING_FRAME)
        elif now >= self._pinged + timeout:
            self._outbox.cut_off()


class Keepalive:
    """Owns the one timer that checks every connection's heartbeat.

    At a human pace most clients are silent, and a timer for each would cost more than their games.
    """

    def __init__(self, silence_seconds: float) -> None:
        self._timeout = silence_seconds / 2
        self._heartbeats: set[Heartbeat] = set()
        self.watch, self.forget = self._heartbeats.add, self._heartbeats.discard

    def __len__(self) -> int:
        return len(self._heartbeats)

    async def run(self) -> None:
        while True:
            heartbeats = list(self._heartbeats)
            batches = max(1, ceil(len(heartbeats) / _AT_ONCE))
            for batch in range(batches):
                await trio.sleep(self._timeout / _CHECKS_PER_TIMEOUT / batches)
                now = trio.current_time()
                for heartbeat in heartbeats[batch::batches]:
                    heartbeat.check(now, self._timeout)
