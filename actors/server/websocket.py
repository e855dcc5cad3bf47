"""One WebSocket, with trio-websocket's traps closed.

The library does the handshake, and reads whatever `Reader` leaves to it. All that it writes goes
through the outbox, which never waits, so its pongs and ours cannot stall or interleave. Its task
can raise, so it gets a nursery of its own, and we catch outside that.
"""

from contextlib import suppress

import structlog
import trio
from trio_websocket import ConnectionClosed, wrap_server_stream
from wsproto.utilities import ProtocolError

from actors.runtime.frames import PING_FRAME
from actors.runtime.outbox import Outbox
from actors.server.addresses import Address
from actors.server.connection import Connection
from actors.server.directory import Directory
from actors.server.link import Link
from actors.server.reader import Reader
from actors.server.settings import Settings
from protocol.errors import CloseCode

log = structlog.get_logger()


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
            reader = Reader(link, head, outbox, limits.message_bytes)
            connection = Connection(directory, settings, outbox, address, site)
            nursery.cancel_scope.relative_deadline = limits.handshake_seconds
            request = await wrap_server_stream(
                nursery, reader, max_message_size=limits.message_bytes
            )
            reader.socket = await request.accept()
            nursery.cancel_scope.relative_deadline = float("inf")
            del head, request
            nursery.start_soon(_converse, connection, reader, outbox, name="connection")
            await _keep_alive(connection, reader, outbox, settings)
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


async def _converse(connection: Connection, reader: Reader, outbox: Outbox) -> None:
    try:
        with suppress(ConnectionClosed):
            await connection.run(reader)
    except Exception:
        log.exception("a connection failed")
        outbox.close(CloseCode.FAULT, "The server failed on that request.")
    else:
        # The library has sent any close frame that was owed.
        closed = reader.socket.closed
        outbox.finish(linger=closed is not None and closed.code == CloseCode.TOO_BIG)


async def _keep_alive(
    connection: Connection, reader: Reader, outbox: Outbox, settings: Settings
) -> None:
    limits = settings.limits
    await trio.sleep(limits.handshake_seconds)
    if connection.peer is None:
        return outbox.close(CloseCode.POLICY, "No hello came in time.")
    patience = limits.silence_seconds / 2
    while True:
        since = reader.silent_since
        await trio.sleep_until((trio.current_time() if since is None else since) + patience)
        if since is not None and since == reader.silent_since:
            outbox.offer(PING_FRAME)
            await trio.sleep(patience)
            if since == reader.silent_since:
                return outbox.cut_off()
