"""Pings silent clients, and cuts off those that stay so, or that never say hello.

One task looks at all of them in turn. At a human pace most are silent, and a timer for each would
cost more than their games do.
"""

from math import ceil

import trio
from attrs import Factory, define

from actors.runtime.limits import Limits
from actors.runtime.outbox import Outbox
from actors.runtime.ws_frames import PING_FRAME
from actors.server.connection.actor import Connection
from actors.server.net.reader import Reader
from protocol.errors import CloseCode

_LOOKS_PER_LIMIT = 15
_AT_ONCE = 256


@define(eq=False)
class Watched:
    connection: Connection
    reader: Reader
    outbox: Outbox
    opened: float | None = Factory(trio.current_time)
    """Until he has said hello."""
    pinged: float = float("-inf")


class Keepalive:
    def __init__(self, limits: Limits) -> None:
        self.watched: set[Watched] = set()
        self._hello_seconds = limits.handshake_seconds
        self._patience = limits.silence_seconds / 2

    async def run(self) -> None:
        period = min(self._hello_seconds, self._patience) / _LOOKS_PER_LIMIT
        while True:
            everyone = list(self.watched)
            turns = max(1, ceil(len(everyone) / _AT_ONCE))
            for turn in range(turns):
                await trio.sleep(period / turns)
                now = trio.current_time()
                for client in everyone[turn::turns]:
                    self._look_at(client, now)

    def _look_at(self, client: Watched, now: float) -> None:
        if client.opened is not None:
            if client.connection.peer is not None:
                client.opened = None
            elif now >= client.opened + self._hello_seconds:
                client.outbox.close(CloseCode.POLICY, "No hello came in time.")
        since = client.reader.silent_since
        if since is None or now < since + self._patience:
            return
        if client.pinged <= since:
            client.pinged = now
            client.outbox.offer(PING_FRAME)
        elif now >= client.pinged + self._patience:
            client.outbox.cut_off()
