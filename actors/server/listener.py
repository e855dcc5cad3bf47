"""Accepts sockets, and gives each a task in which nothing that goes wrong can reach another."""

import errno
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import structlog
import trio

from actors.runtime.rate import Bucket
from actors.server.net.addresses import Address, AddressResolver
from actors.server.net.http import HttpError, HttpRequest, HttpSession
from actors.server.net.keepalive import Keepalive
from actors.server.net.transport import Transport
from actors.server.net.websocket import serve_websocket, shake_hands
from actors.server.web.routes import Routes
from protocol.errors import Failure

log = structlog.get_logger()

_FULL = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\ncontent-length: %d\r\n\r\n%b"
_TOO_MANY = b'{"code":"limit_reached","message":"Too many connections."}'
_OUT_OF_DESCRIPTORS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)


def bind(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        family = socket.AF_INET if host == "localhost" else family
        listening = socket.create_server(
            (host, port) if family == socket.AF_INET else address[:2], family=family, backlog=4096
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {port} on {host} is in use. Choose another with --port.") from None
        raise Failure(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listening.setblocking(False)
    return listening


class Listener:
    def __init__(self, routes: Routes) -> None:
        self.keepalive = Keepalive(routes.settings.limits)
        self._routes = routes
        self._settings = routes.settings
        self._limits = routes.settings.limits
        self._addresses = AddressResolver(routes.settings.proxies)
        self._sockets = 0
        self._by_address: Counter[Address] = Counter()

    async def accept(self, listening: socket.socket, nursery: trio.Nursery) -> None:
        # Plain sockets, since the outbox needs a `send` that is not a coroutine.
        while True:
            await trio.lowlevel.wait_readable(listening)
            try:
                for _ in range(64):
                    accepted, peer = listening.accept()
                    self.adopt(nursery, accepted, peer[0])
            except OSError as error:
                if error.errno in _OUT_OF_DESCRIPTORS:
                    log.error("cannot accept a connection", cause=error.strerror)
                    await trio.sleep(0.1)

    def adopt(
        self, nursery: trio.Nursery, accepted: socket.socket, peer: str, head: bytes = b""
    ) -> None:
        nursery.start_soon(self._serve_socket, accepted, peer, head, name="connection")

    async def serve(self, transport: Transport) -> None:
        """Serve one client to the end. Raises nothing but cancellation."""
        try:
            with ExitStack() as held:
                early = self._addresses.before_headers(transport.peer)
                if self._sockets >= self._limits.connections or self._is_full(early):
                    with trio.move_on_after(1):
                        await transport.stream.send_all(_FULL % (len(_TOO_MANY), _TOO_MANY))
                        # Closing with his request unread would reset the socket, and lose ours.
                        await transport.stream.receive_some()
                    return
                held.enter_context(self._counted(early, sockets=1))
                if upgrade := await self._serve_http(transport, early, held):
                    with self._routes.metrics.connected():
                        await serve_websocket(
                            transport,
                            *upgrade,
                            self._routes.directory,
                            self._settings,
                            self.keepalive,
                        )
        except (trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError):
            pass
        except Exception:
            log.exception("a connection failed")
        finally:
            await trio.aclose_forcefully(transport.stream)

    async def _serve_socket(self, accepted: socket.socket, peer: str, head: bytes) -> None:
        with accepted, suppress(OSError):
            await self.serve(Transport.over(accepted, peer, head))

    async def _serve_http(
        self, transport: Transport, early: Address | None, held: ExitStack
    ) -> tuple[bytes, Address | None, str] | None:
        """Answer requests until one opens a WebSocket. Return its first bytes and provenance."""
        limits = self._limits
        session = HttpSession(
            transport.stream, self._routes.body_bytes, limits.silence_seconds, transport.head
        )
        rate = Bucket(limits.messages_per_second, limits.message_burst)
        while True:
            try:
                with trio.fail_after(limits.handshake_seconds):
                    request = await session.receive()
                if request is None or await self._routes.hand_off(request, transport.stream):
                    return None
                address = self._addresses.resolve(transport.peer, request.headers)
                with ExitStack() as counted:
                    if early is None:
                        if self._is_full(address):
                            raise HttpError(
                                429, "Too many connections from your address.", "limit_reached"
                            )
                        counted.enter_context(self._counted(address))
                    if request.path == "/ws":
                        await self._check_upgrade(request)
                        response, unread = shake_hands(request.raw)
                        with trio.fail_after(limits.handshake_seconds):
                            await transport.stream.send_all(response)
                        held.enter_context(counted.pop_all())
                        scheme = "wss" if request.secure else "ws"
                        return unread, address, f"{scheme}://{request.host}"
                    await trio.sleep(rate.take())
                    await session.respond(await self._routes.respond(request, address))
            except HttpError as error:
                await session.respond(error.response)

    async def _check_upgrade(self, request: HttpRequest) -> None:
        headers = request.headers
        if request.method != "GET" or headers.get("upgrade", "").lower() != "websocket":
            raise HttpError(426, "This address is for WebSocket.")
        directory = self._routes.directory
        if await directory.has_lost_store():
            raise HttpError(503, "This node cannot reach the store. Try another.", "unavailable")
        origin, allowed = headers.get("origin"), self._settings.origins
        # Only browsers send one, and a page from elsewhere has no business here.
        if origin is not None and origin not in allowed and "*" not in allowed:
            with suppress(ValueError):
                if urlsplit(origin).netloc.lower() == headers.get("host", "").lower():
                    return
            if origin.replace("http", "ws", 1).lower() in await directory.sites():
                return
            raise HttpError(403, "That Origin is not allowed. See the `origins` setting.")

    def _is_full(self, address: Address | None) -> bool:
        return (
            address is not None
            and self._by_address[address] >= self._limits.connections_per_address
        )

    @contextmanager
    def _counted(self, address: Address | None, sockets: int = 0) -> Iterator[None]:
        self._sockets += sockets
        if address:
            self._by_address[address] += 1
        try:
            yield
        finally:
            self._sockets -= sockets
            if address:
                self._by_address[address] -= 1
                if not self._by_address[address]:
                    del self._by_address[address]
