"""Listening for sockets, and the form in which the rest of the server gets each one."""

import errno
import socket
from collections.abc import Awaitable, Callable
from typing import Self

import psutil
import structlog
import trio
from attrs import frozen
from trio.lowlevel import wait_readable

from protocol.errors import Failure

log = structlog.get_logger()

_OUT_OF_DESCRIPTORS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)


@frozen
class Transport:
    """An accepted socket. `send_now` writes what fits without waiting, if the stream can do that.

    `head` is what another worker has already read from it.
    """

    stream: trio.abc.Stream
    peer: str
    send_now: Callable[[bytes], int] | None = None
    head: bytes = b""
    receive: Callable[[int], Awaitable[bytes]] | None = None

    @classmethod
    def over(cls, accepted: socket.socket, peer: str, head: bytes) -> Self:
        async def receive(max_bytes: int) -> bytes:
            # Trio's stream tries to read before it waits, which nearly always wastes a call here.
            while True:
                await wait_readable(accepted)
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


def lan_address() -> str | None:
    """This machine's likeliest address on a home or office network."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    ranked = sorted(found, key=lambda pair: (pair[0], not pair[1].startswith("192.168.")))
    return ranked[0][1] if ranked else None


def every_interface() -> str:
    """The host to listen on for both IPv4 and IPv6, or for IPv4 on a system that cannot do both."""
    return "::" if socket.has_dualstack_ipv6() else "0.0.0.0"


def bind(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        family = socket.AF_INET if host == "localhost" else family
        listening = socket.create_server(
            (host, port) if family == socket.AF_INET else address[:2],
            family=family,
            backlog=4096,
            dualstack_ipv6=address[0] == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {port} on {host} is in use. Choose another with --port.") from None
        raise Failure(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listening.setblocking(False)
    return listening


async def accept(listening: socket.socket, serve: Callable[[socket.socket, str], None]) -> None:
    # These are plain sockets, since the outbox needs a `send` that is not a coroutine.
    while True:
        await wait_readable(listening)
        try:
            for _ in range(64):
                accepted, peer = listening.accept()
                serve(accepted, peer[0])
        except OSError as error:
            if error.errno in _OUT_OF_DESCRIPTORS:
                log.error("cannot accept a connection", cause=error.strerror)
                await trio.sleep(0.1)
