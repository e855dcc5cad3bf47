"""Cheap links for the SDK's sessions: one task reads every socket of a generator.

The SDK's own link costs two task switches for each frame, which would make the generator as busy
as the server. Here wsproto's events go straight to the session. There is no TLS and no heartbeat.
"""

import selectors
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from math import inf
from typing import NoReturn
from urllib.parse import urlsplit

import orjson
import trio
from attrs import Factory, define
from wsproto import ConnectionType, WSConnection, events
from wsproto.utilities import ProtocolError

from clients.sdk import Disconnected
from protocol.ids import Json
from protocol.text import printable

_HANDSHAKE_SECONDS = 15
_READ_BYTES = 2**16


class ClientSockets:
    """Owns the selector that watches all of a generator's sockets."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        # On Windows a selector has no descriptor to wait on, so the SDK's links must do.
        self.usable = hasattr(self._selector, "fileno")

    async def run(self) -> NoReturn:
        with self._selector:
            while True:
                await trio.lowlevel.wait_readable(self._selector)
                for key, _ in self._selector.select(0):
                    key.data.read()

    @asynccontextmanager
    async def open_link(
        self, url: str, deliver: Callable[[Json], None], _heartbeat: float
    ) -> AsyncIterator["ClientSocket"]:
        """Like the SDK's `open_link`: however the link ends, the block gets one `Disconnected`."""
        parts = urlsplit(url)
        with trio.CancelScope(relative_deadline=_HANDSHAKE_SECONDS) as alive:
            link = None
            with await _dial(parts.hostname or "", parts.port or 80) as raw:
                link = ClientSocket(raw, deliver, alive)
                self._selector.register(raw, selectors.EVENT_READ, link)
                try:
                    await link.shake_hands(parts.netloc, f"{parts.path}?{parts.query}".rstrip("?"))
                    alive.deadline = inf
                    yield link
                finally:
                    # On the way out, `run` may have closed the selector first.
                    if self._selector.get_map():
                        self._selector.unregister(raw)
        late = Disconnected(f"it did not answer within {_HANDSHAKE_SECONDS} seconds")
        raise (link and link.ended) or late


@define(eq=False)
class ClientSocket:
    """Owns one connection's WebSocket state. It cancels `alive` when the connection ends."""

    _socket: socket.socket
    _deliver: Callable[[Json], None]
    _alive: trio.CancelScope
    ended: Disconnected | None = None
    _protocol: WSConnection = Factory(lambda: WSConnection(ConnectionType.CLIENT))
    _accepted: trio.Event = Factory(trio.Event)
    _fragments: list[str] = Factory(list)

    async def shake_hands(self, host: str, target: str) -> None:
        self._write(events.Request(host, target))
        await self._accepted.wait()

    async def send(self, text: str) -> None:
        self._write(events.TextMessage(text))

    def cut(self) -> None:
        self._end("the connection was cut")

    async def close(self) -> None:
        self._write(events.CloseConnection(1000))
        self._end("the connection was closed")

    def read(self) -> None:
        try:
            data = self._socket.recv(_READ_BYTES)
            if not data:
                self._end("the connection was lost")
            elif not self.ended:
                self._protocol.receive_data(data)
                for event in self._protocol.events():
                    self._handle(event)
        except BlockingIOError:
            pass
        except OSError:
            self._end("the connection was lost")
        except (ProtocolError, orjson.JSONDecodeError):
            self._end("it does not speak Teahouse's protocol")

    def _handle(self, event: events.Event) -> None:
        match event:
            case events.TextMessage() if not self.ended:
                self._fragments.append(event.data)
                if event.message_finished:
                    text, self._fragments = "".join(self._fragments), []
                    self._deliver(orjson.loads(text))
            case events.AcceptConnection():
                self._accepted.set()
            case events.RejectConnection(status_code=status):
                self._end(f"it answered HTTP {status}")
            case events.Ping():
                self._write(event.response())
            case events.CloseConnection(code=code, reason=reason):
                why = f": {printable(reason)}" if reason else ""
                self._end(f"it closed the connection with code {code:d}{why}", code)

    def _write(self, event: events.Event) -> None:
        """A seat sends little, so a full buffer means that the server has stopped reading."""
        if not self.ended:
            try:
                self._socket.sendall(self._protocol.send(event))
            except OSError:
                self._end("the connection was lost")

    def _end(self, why: str, code: int | None = None) -> None:
        self.ended = self.ended or Disconnected(why, code)
        self._alive.cancel()


async def _dial(host: str, port: int) -> socket.socket:
    try:
        stream = await trio.open_tcp_stream(host, port)
    except OSError as error:
        raise Disconnected(str(error.__cause__ or error)) from None
    raw = socket.socket(fileno=stream.socket.detach())
    raw.setblocking(False)
    return raw
