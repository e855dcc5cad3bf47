"""One WebSocket, with trio-websocket's traps closed.

The library does the handshake and the reading. All that it writes goes through the outbox, which
never waits, so its pongs and ours cannot stall or interleave. Its reader task can raise, so it
gets a nursery of its own, and we catch outside that.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from socket import socket as Socket
from typing import Self

import structlog
import trio
from attrs import frozen
from trio_websocket import ConnectionClosed, WebSocketConnection, wrap_server_stream
from wsproto.utilities import ProtocolError

from actors.runtime.outbox import PING_FRAME, Outbox
from actors.server.addresses import Address
from actors.server.connection import Connection
from actors.server.directory import Directory
from actors.server.settings import Settings
from protocol.errors import CloseCode

log = structlog.get_logger()

_READ_BYTES = 4096
_CONTROL_BYTES_PER_SECOND = 64


@frozen
class Link:
    """An accepted socket. `send_now` writes what fits without waiting, where that is possible.

    `head` is what another worker has read from it already.
    """

    stream: trio.abc.Stream
    peer: str
    send_now: Callable[[bytes], int] | None = None
    head: bytes = b""
    receive: Callable[[int], Awaitable[bytes]] | None = None

    @classmethod
    def over(cls, accepted: Socket, peer: str, head: bytes) -> Self:
        async def receive(max_bytes: int) -> bytes:
            # A client mostly has nothing more to say, so wait first. Trio would try first.
            while True:
                await trio.lowlevel.wait_readable(accepted)
                try:
                    return accepted.recv(max_bytes)
                except BlockingIOError:
                    continue
                except OSError as error:
                    raise trio.BrokenResourceError from error

        accepted.setblocking(False)
        # Trio wraps this very object, so the outbox and the stream share one descriptor.
        stream = trio.SocketStream(trio.socket.from_stdlib_socket(accepted))
        return cls(stream, peer, accepted.send, head, receive)


class _Tap(trio.abc.Stream):
    """What the library takes for the socket. It replays the request that HTTP has read."""

    def __init__(self, link: Link, head: bytes, outbox: Outbox, limit_bytes: int) -> None:
        self.silent_since: float | None = None
        """Only while we are listening: a peer is not silent because we have stopped reading."""
        self._receive = link.receive or link.stream.receive_some
        self._head = head
        self._outbox = outbox
        self._limit_bytes = limit_bytes
        self.message_read()

    def message_read(self) -> None:
        self._bytes_read, self._last_message = 0, trio.current_time()

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        if self._head:
            head, self._head = self._head, b""
            return head
        self.silent_since = now = trio.current_time()
        # Pings and empty fragments add nothing to a message's size, and could come for ever.
        allowance = 4 * self._limit_bytes + (now - self._last_message) * _CONTROL_BYTES_PER_SECOND
        if self._bytes_read > allowance + 4 * _READ_BYTES:
            self._outbox.close(CloseCode.POLICY, "Too much data that is not a message.")
            await trio.sleep_forever()
        data = await self._receive(_READ_BYTES)
        self.silent_since = None
        self._bytes_read += len(data)
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._outbox.offer(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._outbox.cut_off()


async def serve_websocket(
    link: Link,
    head: bytes,
    address: Address | None,
    site: str,
    directory: Directory,
    settings: Settings,
) -> None:
    limits, connection, outbox = settings.limits, None, None
    try:
        async with trio.open_nursery() as nursery:
            outbox = Outbox(
                link.stream, link.send_now, nursery, limits.outbox_bytes, limits.silence_seconds
            )
            tap = _Tap(link, head, outbox, limits.message_bytes)
            connection = Connection(directory, settings, outbox, address, site)
            nursery.cancel_scope.relative_deadline = limits.handshake_seconds
            request = await wrap_server_stream(nursery, tap, max_message_size=limits.message_bytes)
            socket = await request.accept()
            nursery.cancel_scope.relative_deadline = float("inf")
            del head, request
            nursery.start_soon(
                _converse, connection, socket, tap, outbox, limits.message_bytes, name="connection"
            )
            await _keep_alive(connection, tap, outbox, settings)
    except* (ProtocolError, UnicodeError, ConnectionClosed):
        pass
    except* trio.Cancelled:
        if outbox:
            outbox.close(CloseCode.TRY_AGAIN, "The server is restarting.")
        raise
    finally:
        if outbox:
            outbox.cut_off()
        await trio.aclose_forcefully(link.stream)
        if connection:
            await connection.depart()


async def _converse(
    connection: Connection, socket: WebSocketConnection, tap: _Tap, outbox: Outbox, limit_bytes: int
) -> None:
    async def receive() -> str | bytes:
        while True:
            message = await socket.get_message()
            tap.message_read()
            # The library's own limit counts characters.
            if (
                isinstance(message, str)
                and not message.isascii()
                and len(message.encode()) > limit_bytes
            ):
                outbox.close(
                    CloseCode.TOO_BIG, f"Exceeded maximum message size: {limit_bytes} bytes"
                )
            if not outbox.closed:
                return message

    try:
        with suppress(ConnectionClosed):
            await connection.run(receive)
    except Exception:
        log.exception("a connection failed")
        outbox.close(CloseCode.FAULT, "The server failed on that request.")
    else:
        # The library has sent any close frame that was owed.
        outbox.finish(linger=socket.closed is not None and socket.closed.code == CloseCode.TOO_BIG)


async def _keep_alive(
    connection: Connection, tap: _Tap, outbox: Outbox, settings: Settings
) -> None:
    limits = settings.limits
    await trio.sleep(limits.handshake_seconds)
    if connection.peer is None:
        return outbox.close(CloseCode.POLICY, "No hello came in time.")
    patience = limits.silence_seconds / 2
    while True:
        since = tap.silent_since
        await trio.sleep_until((trio.current_time() if since is None else since) + patience)
        if since is not None and since == tap.silent_since:
            outbox.offer(PING_FRAME)
            await trio.sleep(patience)
            if since == tap.silent_since:
                return outbox.cut_off()
