"""Each of trio-websocket's traps, over a real socket. The server must still work after it."""

import socket
from contextlib import suppress

import pytest
import trio
from wsproto import events

from tests.support.process import ServerProcess
from tests.support.visitor import Visitor

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: %b\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: %b\r\n%b\r\n"
)
PING = b"\x89\x80\0\0\0\0"


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    limits = "outbox_bytes=100000", "message_burst=100000", "message_bytes=4096"
    flags = [f"--limit={limit}" for limit in limits]
    with ServerProcess(tmp_path_factory.mktemp("target"), *flags) as process:
        yield process


@pytest.fixture
async def dial(target, nursery):
    """Afterwards a game can still be played, and nothing was logged as the server's fault."""
    streams = []

    async def connect(*, handshake=True):
        streams.append(await trio.open_tcp_stream("127.0.0.1", target.port))
        if not handshake:
            return streams[-1]
        visitor = await Visitor(streams[-1]).open(nursery)
        await visitor.hello()
        return visitor

    yield connect
    ann = await connect()
    await ann.ask("join", table=await ann.create(seats=1))
    assert (await ann.speak())["answered"] == 1
    assert "Traceback" not in target.log.read_text()
    for stream in streams:
        await stream.aclose()


async def read_to_end(stream):
    data = b""
    try:
        async for chunk in stream:
            data += chunk
    except trio.BrokenResourceError:
        pass
    return data


@pytest.mark.parametrize(
    "request_bytes",
    [
        UPGRADE % (b"t\xe9a", b"13", b""),
        UPGRADE % (b"tea", b"13", b"Sec-WebSocket-Protocol: \xff\r\n"),
        UPGRADE % (b"tea", b"13", b"Sec-WebSocket-Extensions: \xff\r\n"),
        UPGRADE % (b"tea", b"7", b""),
        UPGRADE % (b"tea", b"13", b"Content-Length: 2\r\n") + b"hi",
        UPGRADE % (b"tea", b"13", b"") + b"\xff" * 50,
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
        b"GET / HTTP/1.1\r\nHost: tea\r\nCookie: " + b"x" * 50_000,
        b"GET \xff HTTP/1.1\r\n\r\n",
    ],
    ids=[
        "host",
        "subprotocol",
        "extensions",
        "version",
        "body",
        "garbage",
        "tls",
        "huge head",
        "target",
    ],
)
async def test_a_broken_handshake_ends_only_its_own_connection(dial, request_bytes):
    stream = await dial(handshake=False)

    await stream.send_all(request_bytes)
    with suppress(trio.BrokenResourceError):
        await stream.send_eof()

    reply = await read_to_end(stream)
    assert b"welcome" not in reply
    assert not reply.startswith(b"HTTP/1.1 5")


async def test_plain_http_at_the_socket_gets_a_reason(dial, target):
    status, body = target.http("/ws")
    assert (status, body["message"]) == (426, "This address is for WebSocket.")


async def test_a_ping_just_after_our_close_frame_is_harmless(dial):
    old = await dial()
    table = await old.create(seats=2)
    await old.ask("join", table=table)
    newer = await Visitor(await dial(handshake=False)).open(old.nursery)
    await newer.hello(token=old.token)

    await newer.ask("join", table=table)
    await old.until(lambda: old.close_code)
    await old.write(PING)

    await old.until(lambda: old.gone)
    assert old.close_code == 4001


async def test_a_ping_behind_an_oversized_message_is_harmless(dial):
    ann = await dial()

    await ann.write(ann.wire.send(events.Message("x" * 4100)) + PING)

    await ann.until(lambda: ann.gone)
    assert ann.close_code == 1009


@pytest.mark.parametrize("frame", [PING, b"\x00\x80\0\0\0\0"], ids=["pings", "empty fragments"])
async def test_an_endless_stream_that_is_never_a_message_is_cut_off(dial, frame):
    ann = await dial()
    await ann.write(ann.wire.send(events.Message("{", message_finished=False)))

    await ann.write(frame * 8000)

    await ann.until(lambda: ann.gone)
    assert ann.close_code in (1008, None)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        pytest.param(b"\x81\x82\0\0\0\0\xff\xfe", 1007, id="not UTF-8"),
        pytest.param(b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007, id="a reason that is not UTF-8"),
        pytest.param(b"\x81\x02{}", 1002, id="unmasked"),
        pytest.param(b"\xc1\x82\0\0\0\0{}", 1002, id="reserved bit"),
        pytest.param(b"\x83\x80\0\0\0\0", 1002, id="reserved opcode"),
        pytest.param(b"\x80\x80\0\0\0\0", 1002, id="nothing to continue"),
        pytest.param(b"\x09\x80\0\0\0\0", 1002, id="fragmented ping"),
    ],
)
async def test_a_bad_frame_closes_the_connection_with_its_code(dial, frame, code):
    ann = await dial()

    await ann.write(frame)

    await ann.until(lambda: ann.close_code or ann.gone)
    assert ann.close_code == code
    await ann.stream.send_eof()
    await ann.until(lambda: ann.gone)
    assert ann.frames[-1]["type"] == "welcome"


async def test_a_clients_own_protocol_error_is_echoed_once(dial):
    stream = await dial(handshake=False)

    await stream.send_all(UPGRADE % (b"tea", b"13", b"") + b"\x88\x82\0\0\0\0\x03\xea")

    assert (await read_to_end(stream)).endswith(b"\r\n\r\n\x88\x02\x03\xea")


async def test_a_client_that_never_reads_is_cut_off_and_holds_up_nobody(dial, target):
    ann, deaf = await dial(), await dial()
    table = await ann.create(seats=1, options={"turns": 1000})
    await ann.ask("join", table=table)
    for _ in range(200):
        await ann.speak("x" * 200)
    deaf.stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.reading.cancel()

    async def ask_for_snapshots():
        for _ in range(5000):
            await deaf.send("watch", table=table)
            await ann.ask("ping")

    with pytest.raises(trio.BrokenResourceError):
        await ask_for_snapshots()

    assert (await ann.speak())["answered"] == 201
