"""An accepted socket, as the rest of the server sees it."""

from collections.abc import Awaitable, Callable
from socket import socket as Socket
from typing import Self

import trio
from attrs import frozen
from trio.lowlevel import wait_readable


@frozen
class Transport:
    """`send_now` writes what fits without waiting, where that is possible.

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
