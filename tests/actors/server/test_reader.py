"""However a client cuts its frames, its messages are read whole and in order."""

from random import Random

import orjson
import pytest
from trio.testing import wait_all_tasks_blocked
from wsproto import events
from wsproto.frame_protocol import FrameProtocol

from tests.support.house import task_names

pytestmark = pytest.mark.virtual_time

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nhost: tea.test\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
)


def ping(ref):
    return orjson.dumps({"type": "ping", "ref": ref}).decode()


async def all_that_comes(stream):
    await wait_all_tasks_blocked()
    return bytes(await stream.receive_some())


@pytest.mark.parametrize("seed", range(12))
async def test_whole_fragmented_and_torn_frames_keep_their_order(house, seed):
    random, ann, data = Random(seed), await house.visit(), b""
    refs = [f"茶{number}" * random.choice([1, 40]) for number in range(12)]
    for ref in refs:
        text = ping(ref)
        if random.random() < 0.1:
            data += ann.wire.send(events.Message(text[:9], message_finished=False))
            text = text[9:]
        if random.random() < 0.2:
            data += ann.wire.send(events.Ping())
        data += ann.wire.send(events.Message(text))

    while data:
        cut = random.choice([1, 50, len(data)])
        await ann.write(data[:cut])
        await wait_all_tasks_blocked()
        data = data[cut:]

    assert [frame["ref"] for frame in ann.frames[1:]] == refs


async def test_the_library_starts_only_for_a_client_who_needs_it(house):
    def readers():
        return sum("_reader_task" in name for name in task_names())

    ann = await house.visit()
    await ann.ask("list")
    assert readers() == 0

    await ann.write(ann.wire.send(events.Message('{"type"', message_finished=False)))
    await ann.send_text(':"ping"}')
    await ann.until(lambda: ann.frames[-1]["type"] == "pong")
    assert readers() == 1


@pytest.mark.parametrize("fragmented", [False, True])
async def test_pings_and_goodbyes_are_answered_while_a_request_waits(house, fragmented):
    frames, stream = FrameProtocol(client=True, extensions=[]), house.dial()
    hello = '{"type":"hello","protocol":1,"name":"ann"}'
    await stream.send_all(HANDSHAKE + frames.send_data(hello, fin=not fragmented))
    if fragmented:
        await stream.send_all(frames.send_data(""))
    assert b'"welcome"' in await all_that_comes(stream)
    house.store.fault = "disk full"

    await stream.send_all(frames.send_data('{"type":"create","game":"relay"}') + frames.ping(b"hi"))
    assert await all_that_comes(stream) == b"\x8a\x02hi"

    await stream.send_all(frames.close(1000))
    assert await all_that_comes(stream) == b"\x88\x02\x03\xe8"


async def test_a_message_that_comes_with_the_handshake_is_read(house):
    stream = house.dial()

    await stream.send_all(HANDSHAKE + FrameProtocol(True, []).send_data(ping("early")))

    reply = await all_that_comes(stream)
    assert b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in reply  # The example in RFC 6455.
    assert reply.endswith(b'"early"}')


async def test_another_version_is_told_ours(house):
    stream = house.dial()

    await stream.send_all(HANDSHAKE.replace(b"13", b"8"))

    reply = await all_that_comes(stream)
    assert reply.startswith(b"HTTP/1.1 400")
    assert b"sec-websocket-version: 13" in reply


@pytest.mark.parametrize("goodbye", [True, False])
async def test_an_ordinary_connection_builds_no_parser(house, monkeypatch, goodbye):
    """Each is a cycle, which would stay until the next full collection."""
    frames, stream, built = FrameProtocol(client=True, extensions=[]), house.dial(), []
    monkeypatch.setattr("wsproto.connection.FrameProtocol", lambda *a, **k: built.append(a))

    await stream.send_all(HANDSHAKE + frames.send_data(ping(1)))
    assert b'"pong"' in await all_that_comes(stream)
    await (stream.send_all(frames.close(1001)) if goodbye else stream.aclose())
    await wait_all_tasks_blocked()

    assert (built, house.daemon.listener.keepalive.watched) == ([], set())
