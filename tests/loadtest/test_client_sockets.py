"""The generator's cheap link reads whatever a real server may write."""

import socket

import orjson
import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from wsproto import ConnectionType, WSConnection, events

from loadtest.generator.client_sockets import ClientSocket


def converse(sent, piece=2**16, reply=events.AcceptConnection()):
    """Returns the frames delivered, the events written back, and how the link ended."""

    async def run():
        frames, server = [], WSConnection(ConnectionType.SERVER)
        ours, theirs = socket.socketpair()
        with ours, theirs:
            link = ClientSocket(ours, frames.append, trio.CancelScope())
            with trio.move_on_after(0):
                await link.shake_hands("here", "/ws")
            server.receive_data(theirs.recv(4096))
            list(server.events())
            data = b"".join(map(server.send, [reply, *sent]))
            for start in range(0, len(data), piece):
                theirs.sendall(data[start : start + piece])
                link.read()
            ours.close()
            if back := theirs.recv(4096):
                server.receive_data(back)
        return frames, list(server.events()) if back else [], link.ended

    return trio.run(run)


@given(st.lists(st.sampled_from([2, 125, 126, 65_535, 65_536]), max_size=3), st.data())
def test_frames_of_every_length_arrive_however_the_bytes_are_split(sizes, data):
    texts = ['"' + "x" * (size - 2) + '"' for size in sizes]
    piece = data.draw(st.integers(1 + sum(sizes) // 300, 30_000))

    frames, _, ended = converse(map(events.TextMessage, texts), piece)

    assert (frames, ended) == (list(map(orjson.loads, texts)), None)


def test_a_ping_between_fragments_is_answered():
    sent = [
        events.TextMessage('["茶', message_finished=False),
        events.Ping(b"hm"),
        events.TextMessage('馆"]'),
    ]

    assert converse(sent) == ([["茶馆"]], [events.Pong(b"hm")], None)


@pytest.mark.parametrize(
    ("reply", "sent", "why"),
    [
        (events.RejectConnection(503), [], "it answered HTTP 503"),
        (events.AcceptConnection(), [events.CloseConnection(1012, "Back soon")], "1012: Back soon"),
        (events.AcceptConnection(), [events.TextMessage("<html>")], "does not speak"),
    ],
)
def test_a_line_that_ends_says_why(reply, sent, why):
    assert why in str(converse(sent, reply=reply)[2])
