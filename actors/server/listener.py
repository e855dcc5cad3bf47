"""Gives each socket a task of its own, in which no failure can reach another socket."""

import re
import socket
from collections import Counter
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import structlog
import trio

from actors.runtime.fairness import act_for
from actors.runtime.rate import Bucket
from actors.runtime.shares import metered, pace
from actors.server.connection.actor import run_connection
from actors.server.net.addresses import Address, AddressResolver, uncount
from actors.server.net.http import HttpError, HttpRequest, HttpSession
from actors.server.net.keepalive import Keepalive
from actors.server.net.sockets import Transport
from actors.server.net.websocket import Upgrade
from actors.server.web.routes import Routes

log = structlog.get_logger()

# About what it takes to accept, read and queue a request, much of it before we know whose it is.
_REQUEST_SECONDS = 0.001
_SIXTEEN_BYTES_IN_BASE64 = re.compile(r"[A-Za-z0-9+/]{22}==")


class Listener:
    """Owns the counts of open sockets. It passes HTTP to the routes, and `/ws` to a connection."""

    def __init__(self, routes: Routes, nursery: trio.Nursery) -> None:
        self._routes = routes
        self._nursery = nursery
        self._settings = routes.settings
        self._limits = routes.settings.limits
        self._addresses = AddressResolver(routes.settings.proxies)
        self._sockets = 0
        self._by_address: Counter[Address] = Counter()
        self.keepalive = Keepalive(self._limits.silence_seconds)

    def adopt(self, accepted: socket.socket, peer: str, head: bytes = b"") -> None:
        """Start serving a socket. `head` is what another worker has already read from it."""
        self._nursery.start_soon(self._serve_socket, accepted, peer, head, name="connection")

    async def serve(self, transport: Transport) -> None:
        """Serve one client to the end. Raises nothing but cancellation."""
        try:
            with ExitStack() as held:
                try:
                    await self._admit(transport, held)
                except HttpError as error:
                    with trio.move_on_after(1):
                        session = HttpSession(transport.stream, body_bytes=0, stall_seconds=1)
                        await session.respond(error.response)
                        # Closing with the request unread would reset the socket and lose the reply.
                        await transport.stream.receive_some()
        except (trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError):
            pass
        except Exception:
            log.exception("a connection failed")
        finally:
            await trio.aclose_forcefully(transport.stream)

    async def _serve_socket(self, accepted: socket.socket, peer: str, head: bytes) -> None:
        with accepted, suppress(OSError):
            await self.serve(Transport.over(accepted, peer, head))

    async def _admit(self, transport: Transport, held: ExitStack) -> None:
        direct = self._addresses.before_headers(transport.peer)
        if self._sockets >= self._limits.connections or not self._count(direct, held):
            headers = {"retry-after": "5", "connection": "close"}
            raise HttpError(503, "Too many connections.", "limit_reached", headers)
        self._sockets += 1
        held.callback(self._uncount_socket)
        if upgrade := await self._serve_http(transport, direct is not None, held):
            with self._routes.metrics.connections.track_inprogress():
                serving = run_connection(upgrade, self._routes.club, self.keepalive)
                await (serving if upgrade.address is None else metered(serving))

    async def _serve_http(
        self, transport: Transport, is_counted: bool, held: ExitStack
    ) -> Upgrade | None:
        """Answer requests until one asks for a WebSocket."""
        limits, stream = self._limits, transport.stream
        # An upload becomes a message's options, and in UTF-16 it may be twice as long.
        body_bytes = 2 * limits.message_bytes
        session = HttpSession(stream, body_bytes, limits.silence_seconds, transport.head)
        rate = Bucket(limits.messages_per_second, limits.message_burst)
        directory = self._routes.directory
        while True:
            try:
                with trio.fail_after(limits.handshake_seconds):
                    request = await session.receive()
                if request is None or await self._routes.hand_off(request, stream):
                    return None
                address = self._addresses.resolve(transport.peer, request.headers)
                act_for(meter := directory.meter(address))
                meter.charge(_REQUEST_SECONDS)
                # A proxy may reuse one socket for many clients, so each request counts by itself.
                with ExitStack() as counted:
                    if not is_counted and not self._count(address, counted):
                        reason = "Too many connections from your address."
                        raise HttpError(429, reason, "limit_reached")
                    await pace()
                    if request.path == "/ws":
                        await self._check_upgrade(request)
                        # A count that was made here lasts as long as the WebSocket.
                        if not is_counted and address is not None:
                            held.enter_context(counted.pop_all())
                        site = f"{'wss' if request.secure else 'ws'}://{request.host}"
                        site += request.prefix(self._settings.invite_url)
                        return Upgrade(transport, request.raw, request.trailing, address, site)
                    await trio.sleep(rate.take())
                    await metered(self._respond(session, request, address))
            except HttpError as error:
                await session.respond(error.response)

    async def _respond(
        self, session: HttpSession, request: HttpRequest, address: Address | None
    ) -> None:
        await session.respond(await self._routes.respond(request, address))

    async def _check_upgrade(self, request: HttpRequest) -> None:
        headers = request.headers
        if request.method != "GET" or headers.get("upgrade", "").lower() != "websocket":
            wanted = {"upgrade": "websocket", "connection": "upgrade"}
            raise HttpError(426, "This address is for WebSocket.", headers=wanted)
        # wsproto checks only that there is a key.
        key = headers.get("sec-websocket-key")
        if key is not None and not _SIXTEEN_BYTES_IN_BASE64.fullmatch(key):
            raise HttpError(400, "Sec-WebSocket-Key: expected 16 bytes in base64.")
        directory = self._routes.directory
        if await directory.has_lost_store():
            raise HttpError(503, "This node cannot reach the store. Try another.", "unavailable")
        origin, allowed = headers.get("origin"), self._settings.origins
        # Only browsers send an Origin. A page from another site may connect only if it is listed.
        if origin is not None and origin not in allowed and "*" not in allowed:
            with suppress(ValueError):
                if urlsplit(origin).netloc.lower() == headers.get("host", "").lower():
                    return
            if origin.replace("http", "ws", 1).lower() in await directory.sites():
                return
            raise HttpError(403, "That Origin is not allowed. See the `origins` setting.")

    def _count(self, address: Address | None, until: ExitStack) -> bool:
        """Count a connection from this address until the stack closes. False if it has too many."""
        if address is not None:
            if self._by_address[address] >= self._limits.connections_per_address:
                return False
            self._by_address[address] += 1
            until.callback(uncount, self._by_address, address)
        return True

    def _uncount_socket(self) -> None:
        self._sockets -= 1
