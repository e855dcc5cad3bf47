"""How a WebSocket opens, is read and ends, however the client cuts its frames."""

import gc
from random import Random

import orjson
import pytest
import trio
from trio.testing import memory_stream_pair, wait_all_tasks_blocked
from wsproto import events
from wsproto.frame_protocol import FrameProtocol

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


@pytest.mark.parametrize("goodbye", [True, False])
async def test_messages_sent_just_before_the_end_are_all_served(house, goodbye):
    _, ann, bo = await house.seat(2)
    answer = {"type": "answer", "prompt": 1, "option": "speak", "inputs": {"text": "last words"}}
    messages = [ping(1), orjson.dumps(answer).decode(), '{"type":"leave"}']
    frames = [*map(events.Message, messages), *[events.CloseConnection(1000)] * goodbye]

    await ann.write(b"".join(map(ann.wire.send, frames)))
    await ann.stream.send_eof()
    await trio.sleep(0.1)

    assert [event["text"] for event in bo.events("spoke")] == ["last words"]
    assert bo.table["players"]["0"]["left"]


async def test_a_bug_in_serving_a_request_closes_only_that_connection(house, monkeypatch):
    ann, bo = await house.visit(), await house.visit()
    monkeypatch.setattr("actors.server.connection.request_router.json_schema", None)

    await ann.send("describe", game="relay")
    await ann.until(lambda: ann.gone)

    assert ann.close_code == 1011
    assert (await bo.ask("ping"))["type"] == "pong"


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


@pytest.mark.parametrize(
    ("right", "wrong"), [(b"13", b"8"), (b"-key", b"-lock"), (b"tea.test", b"t\xe9a")]
)
async def test_a_bad_handshake_is_told_what_it_needs(house, right, wrong):
    stream = house.dial()

    await stream.send_all(HANDSHAKE.replace(right, wrong))

    reply = await all_that_comes(stream)
    assert reply.startswith(b"HTTP/1.1 400")
    assert b"sec-websocket-version: 13" in reply
    assert b"That is not a WebSocket handshake" in reply


ENDINGS = {
    "goodbye": b"\x88\x82\0\0\0\0\x03\xe9",
    "hang up": None,
    "silence": b"",
    "half a frame": b"\x81\x85\0\0\0\0ab",
    "not UTF-8": b"\x81\x82\0\0\0\0\xff\xfe",
    "too big": b"\x81\xff" + (70_000).to_bytes(8) + b"\0\0\0\0" + b"x" * 70_000,
}


def parsers():
    return sum(type(each) is FrameProtocol for each in gc.get_objects())


@pytest.mark.parametrize("ending", ENDINGS)
async def test_a_connection_leaves_nothing_for_the_collector(house, ending):
    """The server collects old cycles only rarely, so each would stay for a long time."""
    hello = b'{"type":"hello","protocol":1,"name":"ann"}'
    streams = []  # Trio's memory streams are cycles themselves, so keep them alive.

    async def come_and_go():
        streams.append(memory_stream_pair())
        stream = house.dial(streams=streams[-1])
        await stream.send_all(HANDSHAKE + bytes((0x81, 0x80 | len(hello), 0, 0, 0, 0)) + hello)
        assert b'"welcome"' in await all_that_comes(stream)
        await (stream.aclose() if ENDINGS[ending] is None else stream.send_all(ENDINGS[ending]))
        await trio.sleep(35)

    await come_and_go()
    gc.collect()
    gc.disable()
    before = parsers()
    try:
        for _ in range(10):
            await come_and_go()

        # `collect` does not count a cycle that runs through a generator, as a parser's does.
        assert parsers() == before
        assert (gc.collect(), len(house.daemon.listener.keepalive)) == (0, 0)
    finally:
        gc.enable()
