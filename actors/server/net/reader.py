"""A connection's way in.

Nearly all that a client sends is short text in one whole frame, and trio-websocket would spend
more on reading it than a table spends on the move. So the connection reads such frames itself. At
the first that is anything else (a fragment, binary, a fault) the library takes over for good.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from actors.runtime.outbox import Outbox
from actors.runtime.supervision import owned_tasks
from actors.runtime.ws_frames import CLOSE, PING, PONG, TEXT, control_frame, split_frame
from actors.server.net.fallback import Fallback
from actors.server.net.transport import Transport
from protocol.errors import CloseCode

_READ_BYTES = 4096
_CONTROL_BYTES_PER_SECOND = 64
_ORDINARY_GOODBYES = (b"", (1000).to_bytes(2), (1001).to_bytes(2))


class Reader:
    def __init__(
        self,
        transport: Transport,
        early: bytes,
        nursery: trio.Nursery,
        outbox: Outbox,
        limit_bytes: int,
    ) -> None:
        """`early` came with the handshake. The library, if it is needed, runs in `nursery`."""
        self.fallback: Fallback | None = None
        self.silent_since: float | None = None
        """Only while we are listening: a peer is not silent because we have stopped reading."""
        self._receive = transport.receive or transport.stream.receive_some
        self._unread = early
        self._nursery = nursery
        self._outbox = outbox
        self._limit_bytes = limit_bytes
        self._bytes_read, self._last_message = 0, trio.current_time()

    async def message(self) -> str | bytes:
        """The next one. Raises `ConnectionClosed` if there will be none."""
        if self._unread:
            await trio.lowlevel.checkpoint()
        while True:
            message: str | bytes | None = await self._next_text(keep=False)
            if message is None:
                assert self.fallback is not None
                message = await self.fallback.message()
            self._bytes_read = 0
            if not self._outbox.closed:
                return message

    @asynccontextmanager
    async def attended(self) -> AsyncIterator[None]:
        """Answer pings and goodbyes while a request waits for other actors."""
        async with owned_tasks() as nursery:
            nursery.start_soon(self._next_text, True, name="reader")
            yield

    def release(self) -> None:
        if self.fallback:
            self.fallback.release()
            self.fallback = None

    async def _next_text(self, keep: bool) -> str | None:
        """None if the library is to read it. With `keep`, it will be read again."""
        if self.fallback:
            return None
        while True:
            self._unread = self._unread or await self._read()
            if not self._unread:
                await self._hang_up()
            frame = split_frame(self._unread, self._limit_bytes)
            if frame is None:
                break
            kind, payload, rest = frame
            if kind == TEXT:
                try:
                    text = payload.decode()
                except UnicodeDecodeError:
                    break
                if not keep:
                    self._unread = rest
                return text
            if kind == CLOSE:
                if payload[:2] not in _ORDINARY_GOODBYES:
                    break
                self._outbox.offer(control_frame(CLOSE, payload[:2]))
                await self._hang_up()
            self._unread = rest
            if kind == PING:
                self._outbox.offer(control_frame(PONG, payload))
            await trio.lowlevel.checkpoint()
        self.fallback = Fallback(self._nursery, self._read_on, self._outbox, self._limit_bytes)
        return None

    async def _hang_up(self) -> None:
        """Never returns: cutting off cancels the connection."""
        self._outbox.cut_off()
        await trio.sleep_forever()

    async def _read_on(self) -> bytes:
        unread, self._unread = self._unread, b""
        return unread or await self._read()

    async def _read(self) -> bytes:
        """Empty once the peer has gone."""
        self.silent_since = now = trio.current_time()
        if not self._bytes_read:
            self._last_message = now
        elif self._bytes_read > self._allowance(now):
            self._outbox.close(CloseCode.POLICY, "Too much data that is not a message.")
            await trio.sleep_forever()
        try:
            data = bytes(await self._receive(_READ_BYTES))
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            return b""
        finally:
            self.silent_since = None
        self._bytes_read += len(data)
        return data

    def _allowance(self, now: float) -> float:
        """Pings and empty fragments add nothing to a message's size, and could come for ever."""
        earned = (now - self._last_message) * _CONTROL_BYTES_PER_SECOND
        return 4 * (self._limit_bytes + _READ_BYTES) + earned
