"""Passes sockets between the workers on one machine.

All workers accept from the one port. One that gets a request meant for another passes it the
socket, with the bytes read so far. The supervisor keeps the handoff sockets open, so whatever is
passed to a worker that is restarting waits there for it.
"""

import errno
import os
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import quote, urlencode

import h11
import trio
from attrs import frozen

from actors.server.net.http import HttpError, HttpRequest, Response

HANDOFF_BUFFER_BYTES = 1 << 20
_HEAD_BYTES = 64 * 1024
_PASS_SECONDS = 5
_ANSWER_SECONDS = 3
_FULL = (errno.EAGAIN, errno.ENOBUFS, errno.ETOOMANYREFS)


@frozen
class Handoff:
    """One worker's handoff sockets: the one it reads, and one that leads to each worker."""

    worker: int
    restarted: bool
    incoming: socket.socket
    outgoing: tuple[socket.socket, ...]

    @property
    def workers(self) -> int:
        return len(self.outgoing)

    def meant_for(self, query: Mapping[str, str]) -> int | None:
        """The worker that a URL names. An unknown number may predate a restart, and is ignored."""
        numbers = {str(number): number for number in range(self.workers)}
        return numbers.get(query.get("worker", ""))

    async def pass_socket(self, worker: int, descriptor: int, head: bytes) -> None:
        if len(head) > _HEAD_BYTES:
            raise HttpError(413, "That request is too long.")
        with trio.move_on_after(_PASS_SECONDS):
            while True:
                try:
                    socket.send_fds(self.outgoing[worker], [head], [descriptor])
                    return
                except OSError as error:
                    if error.errno not in _FULL:
                        raise
                await trio.sleep(0.05)
        raise _down(worker)

    async def take_sockets(self, serve: Callable[[socket.socket, str, bytes], None]) -> None:
        while True:
            await trio.lowlevel.wait_readable(self.incoming)
            with suppress(OSError):
                for _ in range(64):
                    head, descriptors, *_ = socket.recv_fds(self.incoming, _HEAD_BYTES, 1)
                    for descriptor in descriptors:
                        os.set_inheritable(descriptor, False)
                        passed = socket.socket(fileno=descriptor)
                        try:
                            peer = _peer(passed)
                        except OSError:
                            passed.close()
                        else:
                            serve(passed, peer, head)

    async def ask(self, worker: int, request: HttpRequest) -> Response:
        """Put an operator's request to one worker, as a client on loopback."""
        client = h11.Connection(h11.CLIENT)
        headers = [("host", "localhost"), ("connection", "close")]
        if token := request.headers.get("authorization"):
            headers.append(("authorization", token))
        query = urlencode({**request.query, "worker": worker})
        head = client.send(
            h11.Request(
                method=request.method,
                target=f"{quote(request.path)}?{query}",
                headers=[(name.encode(), value.encode("latin-1")) for name, value in headers],
            )
        )
        ours, theirs = trio.socket.socketpair()
        with ours, trio.move_on_after(_ANSWER_SECONDS), suppress(OSError, h11.ProtocolError):
            with theirs:
                await self.pass_socket(worker, theirs.fileno(), head)
            return await _read_response(client, ours)
        raise _down(worker)


async def _read_response(client: h11.Connection, source: trio.socket.SocketType) -> Response:
    status, kind, body = 0, b"", bytearray()
    while not isinstance(event := client.next_event(), h11.EndOfMessage):
        if isinstance(event, h11.Response):
            status, kind = event.status_code, dict(event.headers).get(b"content-type", b"")
        elif isinstance(event, h11.Data):
            body += event.data
        else:
            client.receive_data(await source.recv(_HEAD_BYTES))
    return Response(status, bytes(body), kind.decode())


def _peer(passed: socket.socket) -> str:
    return "127.0.0.1" if passed.family == socket.AF_UNIX else str(passed.getpeername()[0])


def _down(worker: int) -> HttpError:
    return HttpError(503, f"Worker {worker} is not answering.", "unavailable")
