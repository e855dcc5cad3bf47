"""One WebSocket, from its handshake to its close."""

import re
from contextlib import suppress

import structlog
import trio
from trio_websocket import ConnectionClosed
from wsproto import ConnectionType, WSConnection
from wsproto.events import Request
from wsproto.utilities import ProtocolError, RemoteProtocolError, generate_accept_token

from actors.runtime.outbox import Outbox
from actors.server.connection.actor import Connection
from actors.server.lobby.directory import Directory
from actors.server.net.addresses import Address
from actors.server.net.http import HttpError
from actors.server.net.keepalive import Keepalive, Watched
from actors.server.net.reader import Reader
from actors.server.net.transport import Transport
from actors.server.settings import Settings
from protocol.errors import CloseCode

log = structlog.get_logger()

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: Upgrade\r\n"
    b"sec-websocket-accept: %b\r\n\r\n"
)


def shake_hands(request: bytes) -> tuple[bytes, bytes]:
    """The response that opens a WebSocket, and whatever came after the request."""
    head, early = _END_OF_HEAD.split(request, maxsplit=1)
    wire = WSConnection(ConnectionType.SERVER)
    try:
        wire.receive_data(head + b"\n\r\n")
    except (RemoteProtocolError, UnicodeError) as error:
        reason = f"That is not a WebSocket handshake: {error}"
        raise HttpError(400, reason, headers={"sec-websocket-version": "13"}) from None
    (opening,) = wire.events()
    assert isinstance(opening, Request)
    # Not `wire.send`, which builds a parser: a cycle, left behind by every connection.
    key = dict(opening.extra_headers)[b"sec-websocket-key"]
    return _ACCEPTED % generate_accept_token(key), early


async def serve_websocket(
    transport: Transport,
    early: bytes,
    address: Address | None,
    site: str,
    directory: Directory,
    settings: Settings,
    keepalive: Keepalive,
) -> None:
    limits, client = settings.limits, None
    try:
        async with trio.open_nursery() as nursery:
            outbox = Outbox(
                transport.stream,
                transport.send_now,
                nursery,
                limits.outbox_bytes,
                limits.silence_seconds,
            )
            reader = Reader(transport, early, nursery, outbox, limits.message_bytes)
            connection = Connection(directory, settings, outbox, address, site)
            keepalive.watched.add(client := Watched(connection, reader, outbox))
            await _converse(connection, reader, outbox)
            # The outbox cancels this, once the peer has had time to read our goodbye.
            await trio.sleep_forever()
    except* (ProtocolError, UnicodeError, ConnectionClosed):
        pass  # From the library's task.
    except* trio.Cancelled:
        if client:
            client.outbox.close(CloseCode.TRY_AGAIN, "The server is restarting.")
        raise
    finally:
        if client:
            keepalive.watched.remove(client)
            client.reader.release()
            client.outbox.cut_off()
        await trio.aclose_forcefully(transport.stream)
        if client:
            await client.connection.depart()


async def _converse(connection: Connection, reader: Reader, outbox: Outbox) -> None:
    try:
        with suppress(ConnectionClosed):
            await connection.run(reader)
    except Exception:
        log.exception("a connection failed")
        outbox.close(CloseCode.FAULT, "The server failed on that request.")
    else:
        # The library has sent any close frame that was owed.
        outbox.finish(linger=reader.fallback is not None and reader.fallback.refused_as_too_big)
