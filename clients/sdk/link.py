"""One WebSocket, from its handshake to its end.

However it ends, the block that opened it gets one `Disconnected`. trio-websocket raises some
errors in its own reader task, so each link has its own nursery and they are caught outside it.
Its handshake, pings and close can wait for ever, so each has a deadline here.
"""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NoReturn
from urllib.parse import quote, urlsplit

import h11
import orjson
import trio
from trio_websocket import (
    ConnectionClosed,
    ConnectionRejected,
    WebSocketConnection,
    wrap_client_stream,
)
from wsproto.utilities import ProtocolError

from clients.sdk.errors import Disconnected
from clients.sdk.tasks import open_helpers
from protocol.errors import ungroup
from protocol.ids import Json
from protocol.text import printable

MAX_FRAME_CHARACTERS = 256 * 2**20
_LEAST_HANDSHAKE_SECONDS = 5
_CLOSE_SECONDS = 1
_ABNORMAL = 1006


class Link:
    """Owns one open WebSocket: its reads, its writes and its heartbeat."""

    def __init__(self, socket: WebSocketConnection, heartbeat: float) -> None:
        self._socket = socket
        self._heartbeat = heartbeat
        self._heard = False
        self._cut = trio.Event()
        self._closing = trio.CancelScope()

    async def send(self, text: str) -> None:
        """Never raises: if the frame cannot be written, the link ends."""
        # A cancelled write could leave half a frame.
        with trio.move_on_after(self._heartbeat, shield=True):
            with suppress(ConnectionClosed, ProtocolError):
                await self._socket.send_message(text)
            return
        self.cut()

    def cut(self) -> None:
        """End with no closing handshake, as a failing network would."""
        self._cut.set()

    async def close(self) -> None:
        self._closing.relative_deadline = _CLOSE_SECONDS
        with self._closing, suppress(ProtocolError):
            await self._socket.aclose()

    async def _read(self, deliver: Callable[[Json], None]) -> NoReturn:
        while True:
            message = await self._socket.get_message()
            self._heard = True
            try:
                frame = orjson.loads(message)
            except orjson.JSONDecodeError:
                frame = None
            if not isinstance(frame, dict) or "type" not in frame:
                raise Disconnected("it does not speak Teahouse's protocol")
            deliver(frame)

    async def _keep_alive(self) -> NoReturn:
        while True:
            self._heard = False
            with trio.move_on_after(self._heartbeat):
                await self._cut.wait()
                raise Disconnected("the connection was cut")
            if not self._heard:
                with trio.move_on_after(self._heartbeat) as waiting:
                    await self._socket.ping()
                if waiting.cancelled_caught and not self._heard:
                    raise Disconnected("it has stopped answering")


@asynccontextmanager
async def open_link(
    url: str, deliver: Callable[[Json], None], heartbeat: float
) -> AsyncIterator[Link]:
    """Connect, and pass each frame to `deliver` until the block or the connection ends."""
    parts = urlsplit(url)
    secure, host = parts.scheme == "wss", parts.hostname or ""
    target = quote(parts.path + (f"?{parts.query}" if parts.query else ""), safe="/?&=%:+,;@")
    stream: Any = None
    limit = max(heartbeat, _LEAST_HANDSHAKE_SECONDS)
    try:
        async with open_helpers() as helpers:
            with trio.fail_after(limit):
                if secure:
                    port = parts.port or 443
                    stream = await trio.open_ssl_over_tcp_stream(host, port, https_compatible=True)
                else:
                    stream = await trio.open_tcp_stream(host, parts.port or 80)
                socket = await _shake_hands(helpers, stream, parts.netloc, target)
            link = Link(socket, heartbeat)
            helpers.start_soon(link._read, deliver)
            helpers.start_soon(link._keep_alive)
            try:
                yield link
            finally:
                # The library's reader is ending, so `close` would wait in vain for a reply.
                link._closing.cancel()
    except ConnectionClosed as closed:
        if closed.reason is None or (code := closed.reason.code) == _ABNORMAL:
            raise Disconnected("the connection was lost") from None
        why = f": {printable(closed.reason.reason)}" if closed.reason.reason else ""
        raise Disconnected(f"it closed the connection with code {code}{why}", code) from None
    except ConnectionRejected as rejected:
        raise Disconnected(f"it answered HTTP {rejected.status_code}") from None
    except trio.TooSlowError:
        raise Disconnected(f"it did not answer within {limit:g} seconds") from None
    except (ProtocolError, h11.ProtocolError, UnicodeError):
        raise Disconnected("it does not speak WebSocket") from None
    except (OSError, trio.BrokenResourceError) as error:
        raise Disconnected(_system_reason(error)) from None
    finally:
        if stream is not None:
            await trio.aclose_forcefully(stream)


async def _shake_hands(
    nursery: trio.Nursery, stream: Any, host: str, target: str
) -> WebSocketConnection:
    if isinstance(stream, trio.SSLStream):
        await stream.do_handshake()
    watched: Any = _Handshaking(stream)
    socket = await wrap_client_stream(
        nursery,
        watched,
        host,
        target,
        message_queue_size=16,
        max_message_size=MAX_FRAME_CHARACTERS,
        receive_buffer_size=2**16,
    )
    watched.finish()
    return socket


class _Handshaking:
    """A stream that raises if it ends during the handshake, which the library would wait out."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self.receive_some: Callable[[int | None], Any] = self._receive
        self.send_all = stream.send_all
        self.aclose: Callable[[], Any] = self._give_up

    def finish(self) -> None:
        self.receive_some, self.aclose = self._stream.receive_some, self._stream.aclose

    async def _receive(self, max_bytes: int | None) -> bytes | bytearray:
        with suppress(trio.BrokenResourceError):
            if data := await self._stream.receive_some(max_bytes):
                return data
        raise Disconnected("the connection was lost")

    async def _give_up(self) -> NoReturn:
        raise Disconnected("it does not speak WebSocket")


def _system_reason(error: BaseException) -> str:
    """Why a connection failed. Trio wraps the system's own error, which says what happened."""
    while cause := (error := ungroup(error)[0]).__cause__:
        error = cause
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(getattr(error, "strerror", None) or error)
