"""One WebSocket, from its handshake to its close.

trio-websocket does the handshake, all reading, and the replies to control frames. It writes through
the connection's outbox, which never waits, so its frames and ours cannot stall or interleave. Its
reader task runs in the connection's own nursery, so an error there ends no other connection.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog
import trio
from attrs import frozen
from trio_websocket import ConnectionClosed, WebSocketConnection, wrap_server_stream
from wsproto.utilities import ProtocolError

from actors.runtime.limits import Limits
from actors.runtime.outbox import Outbox
from actors.server.net.addresses import Address
from actors.server.net.http import HttpError
from actors.server.net.keepalive import Heartbeat, Keepalive
from actors.server.net.sockets import Transport
from protocol.errors import CloseCode

log = structlog.get_logger()

_READ_BYTES = 4096
_BAD_FRAME = (CloseCode.BAD_FRAME, CloseCode.BAD_TEXT)
_CLOSE_FRAME = b"\x88"
_CONTROL_BYTES_PER_SECOND = 64


@frozen
class Upgrade:
    """A request for a WebSocket, which has been read from the socket but not yet answered."""

    transport: Transport
    request: bytes
    early: bytes
    """Whatever was read after the request."""
    address: Address | None
    site: str
    """The scheme, host, port and any path prefix by which the client came."""


class WebSocket(trio.abc.Stream):
    """Owns one client's socket once it has asked for an upgrade.

    The connection calls `message` and writes to `outbox`. The methods of `Stream` are for
    trio-websocket, which takes this object for the socket.
    """

    _library: WebSocketConnection

    def __init__(self, upgrade: Upgrade, outbox: Outbox, limit_bytes: int) -> None:
        self.outbox = outbox
        self.heartbeat = Heartbeat(outbox)
        self.is_open = False
        self._sent_close = False
        self._receive = upgrade.transport.receive or upgrade.transport.stream.receive_some
        self._limit_bytes = limit_bytes
        self._request, self._early = upgrade.request, upgrade.early
        self._accepted = trio.Event()
        self._time = trio.lowlevel.current_clock().current_time
        self._bytes_read, self._last_message = 0, self._time()

    async def accept(self, nursery: trio.Nursery) -> None:
        """Replay the request, which h11 has already read, so that the library can answer it."""
        # With no queue, a message is taken before a close frame behind it can end the connection.
        proposal = await wrap_server_stream(nursery, self, 0, self._limit_bytes, _READ_BYTES)
        self.is_open = True
        self._library = await proposal.accept()
        self._accepted.set()

    async def message(self) -> str | bytes:
        """The next message. Once there can be none, it waits for the connection to be cancelled."""
        limit = self._limit_bytes
        while True:
            try:
                message = await self._library.get_message()
            except ConnectionClosed:
                break
            self._bytes_read, self._last_message = 0, self._time()
            # The library's own limit counts characters, not bytes.
            if isinstance(message, str) and len(message.encode()) > limit:
                reason = f"Exceeded maximum message size: {limit} bytes"
                self.outbox.close(CloseCode.TOO_BIG, reason)
            if not self.outbox.closed:
                return message
        self._finish()
        await trio.sleep_forever()

    def release(self) -> None:
        """Break the reference cycles, which would otherwise stay until a full collection.

        The library refers back to this object, and wsproto's parser is a generator that refers to
        its owner. wsproto has no public way to close it, so a test watches this private path.
        """
        with suppress(AttributeError):
            wire = self._library._wsproto
            del self._library
            if wire.connection:
                wire.connection._proto._parse_more.close()

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        if self._request:
            data, self._request = self._request, b""
            return data
        if not self._accepted.is_set():
            # The library would discard any frame that it read before the handshake's end.
            await self._accepted.wait()
        if self._early:
            data, self._early = self._early, b""
            return data
        now = self._time()
        # Pings and empty fragments add nothing to a message's size, so they need their own limit.
        earned = (now - self._last_message) * _CONTROL_BYTES_PER_SECOND
        if self._bytes_read > 4 * (self._limit_bytes + _READ_BYTES) + earned:
            self.outbox.close(CloseCode.POLICY, "Too much data that is not a message.")
            await trio.sleep_forever()
        self.heartbeat.listening(now)
        try:
            received = await self._receive(_READ_BYTES)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            received = b""
        self.heartbeat.heard()
        self._bytes_read += len(received)
        if not received:
            self.outbox.cut_off()
        return received

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        # The library's refusal of a handshake gives no reason, so `open_websocket` raises our own.
        if self.is_open:
            self._sent_close |= data[:1] == _CLOSE_FRAME
            self.outbox.offer(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._finish()

    def _finish(self) -> None:
        """End a connection that the library has given up."""
        closed = self._library.closed if self._accepted.is_set() else None
        if closed and closed.code in _BAD_FRAME and not self._sent_close:
            # The library takes a frame that it cannot parse for the client's close, and is silent.
            self.outbox.close(closed.code, "That frame is not valid WebSocket.")
        else:
            self.outbox.finish(linger=closed is not None and closed.code == CloseCode.TOO_BIG)


@asynccontextmanager
async def open_websocket(
    upgrade: Upgrade, limits: Limits, keepalive: Keepalive
) -> AsyncIterator[WebSocket]:
    """The block is cancelled when the socket closes. A bad handshake raises `HttpError`."""
    stream, send_now = upgrade.transport.stream, upgrade.transport.send_now
    try:
        async with trio.open_nursery() as nursery:
            outbox = Outbox(stream, send_now, nursery, limits.outbox_bytes, limits.silence_seconds)
            websocket = WebSocket(upgrade, outbox, limits.message_bytes)
            keepalive.watch(websocket.heartbeat)
            with trio.fail_after(limits.handshake_seconds):
                await websocket.accept(nursery)
            try:
                yield websocket
            except Exception:
                log.exception("a connection failed")
                outbox.close(CloseCode.FAULT, "The server failed on that request.")
                await websocket.message()
    except* (ProtocolError, UnicodeError, ConnectionClosed):
        pass  # The library's reader task raises these on a client's bad bytes.
    except* trio.Cancelled:
        if websocket.is_open:
            outbox.close(CloseCode.TRY_AGAIN, "The server is restarting.")
        raise
    finally:
        outbox.cut_off()
        keepalive.forget(websocket.heartbeat)
        websocket.release()
    if not websocket.is_open:
        raise HttpError(
            400,
            "That is not a WebSocket handshake: it needs Connection: Upgrade, a Sec-WebSocket-Key"
            " and Sec-WebSocket-Version: 13, with its headers in ASCII.",
            headers={"sec-websocket-version": "13", "connection": "close"},
        )
    await trio.aclose_forcefully(stream)
