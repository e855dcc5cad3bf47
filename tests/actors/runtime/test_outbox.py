import socket
from random import Random

import pytest
import trio
from wsproto.frame_protocol import FrameProtocol

from actors.runtime.outbox import Outbox
from actors.runtime.ws_frames import PING_FRAME, text_frame


@pytest.fixture
def sockets():
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with ours, theirs:
        yield ours, theirs


def outbox_on(ours, nursery, limit_bytes, stall_seconds=60):
    stream = trio.SocketStream(trio.socket.from_stdlib_socket(ours))
    return Outbox(stream, ours.send, nursery, limit_bytes, stall_seconds)


async def test_frames_stay_whole_and_in_order_however_the_socket_fills(sockets):
    ours, theirs = sockets
    random = Random(1)
    texts = ["x" * random.choice([0, 125, 126, 3000, 65_535, 65_536]) for _ in range(60)]
    reader, decoder, received = (
        trio.socket.from_stdlib_socket(theirs),
        FrameProtocol(True, []),
        [""],
    )

    async with trio.open_nursery() as nursery:
        outbox = outbox_on(ours, nursery, 1 << 30)
        waiting = list(texts)
        while len(received) <= len(texts):
            if waiting:
                outbox.offer(PING_FRAME)
                outbox.offer(text_frame(waiting.pop(0).encode()))
            decoder.receive_bytes(await reader.recv(random.randrange(1, 50_000)))
            for frame in decoder.received_frames():
                if isinstance(frame.payload, str):
                    received[-1] += frame.payload
                    received += [""] * frame.message_finished

    assert received[:-1] == texts


async def test_a_backlog_past_the_limit_cuts_the_peer_off_but_one_big_frame_does_not(sockets):
    async with trio.open_nursery() as nursery:
        outbox = outbox_on(sockets[0], nursery, 1000)
        outbox.offer(b"x" * 1_000_000)
        outbox.offer(b"x" * 1000)
        assert not outbox.closed
        outbox.offer(b"x")

    assert outbox.closed
    assert nursery.cancel_scope.cancel_called


async def test_a_write_that_makes_no_progress_cuts_the_peer_off(sockets, autojump_clock):
    async with trio.open_nursery() as nursery:
        outbox = outbox_on(sockets[0], nursery, 1000, stall_seconds=20)
        outbox.offer(b"x" * 1_000_000)

    assert (outbox.closed, trio.current_time()) == (True, 20)


async def test_offering_to_a_dead_socket_does_not_raise(sockets):
    sockets[1].close()
    async with trio.open_nursery() as nursery:
        outbox = outbox_on(sockets[0], nursery, 1000)
        outbox.offer(b"hello")

    assert outbox.closed
