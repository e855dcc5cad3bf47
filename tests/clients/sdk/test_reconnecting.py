import pytest
import trio

from clients.sdk import Disconnected, Refused, Removed, connect
from protocol.messages.prompts import Answer
from tests.clients.sdk.servers import Wire, joined, listening, scripted

LINE = Answer("speak", {"text": "only once"})
BUSY = {"type": "error", "code": "unavailable", "message": "Not now.", "retry_ms": 1}


def redirect(server):
    return {"type": "redirect", "url": server.url, "table": "t"}


@pytest.mark.parametrize("lost", ["up", "down"])
@pytest.mark.parametrize("turns", [1, 3])
async def test_an_answer_cut_off_in_either_direction_applies_once(url, lost, turns):
    wire = Wire(url)
    async with listening(wire.handle) as address, connect(address) as client:
        await client.join(await client.create("relay", seats=1, options={"turns": turns}))
        prompt = await client.next_prompt()
        wire.cut_next = lost

        await client.answer(prompt, LINE)

        assert len(wire.connections) == 2
        assert [e["text"] for e in client.view.events if e["type"] == "spoke"] == ["only once"]


async def test_a_silent_server_is_noticed_and_left(url):
    wire = Wire(url)
    async with listening(wire.handle) as address, connect(address, heartbeat=0.3) as client:
        token = client.token
        wire.frozen.update(wire.connections)

        await client.ping()

        assert len(wire.connections) > 1
        assert client.token == token


async def test_a_newer_connection_keeps_the_seat(url):
    async with connect(url) as old, connect(url, token=old.token) as new:
        await old.join(table := await old.create("relay", seats=2))
        await new.join(table)

        with pytest.raises(Disconnected, match="newer connection") as lost:
            await old.next_prompt()

        assert lost.value.code == 4001
        await new.leave()


async def test_a_request_that_is_too_big_is_not_sent_again(url):
    async with connect(url) as client:
        with pytest.raises(Disconnected, match="too big"):
            await client.describe("x" * 70_000)

        assert (await client.describe("relay")).id == "relay"


async def test_after_try_again_the_client_returns_with_its_token_to_its_table():
    replies = (joined(), 1012, joined(), {"type": "pong"})
    async with scripted(*replies) as server, connect(server.url) as client:
        await client.join("t")
        await client.ping()

    assert server.asked == ["hello", "join", "ping", "hello", "join", "ping"]
    assert server.heard[3]["token"] == "secret"


async def test_a_line_of_talk_is_never_sent_twice():
    async with scripted(1012) as server, connect(server.url) as client:
        with pytest.raises(Disconnected, match="before the server replied"):
            await client.say("hello")


async def test_a_table_that_went_away_meanwhile_is_left():
    gone = {"type": "error", "code": "no_such_table", "message": "Gone."}
    async with scripted(joined(), gone) as server, connect(server.url) as client:
        await client.join("t")
        client.drop()

        with pytest.raises(Removed, match="no_such_table"):
            await client.next_prompt()


async def test_a_redirect_is_followed_and_a_drop_starts_again_from_the_first_url():
    async with (
        scripted(joined(), 1012, joined(), {"type": "pong"}) as owner,
        scripted(redirect(owner), redirect(owner)) as front,
        connect(front.url) as client,
    ):
        await client.match("relay")
        await client.ping()

    assert front.asked == ["hello", "match", "hello", "join"]
    assert owner.asked == ["hello", "join", "ping", "hello", "join", "ping"]
    assert owner.heard[0]["token"] == "secret"


async def test_a_busy_server_is_asked_again_until_patience_runs_out():
    async with scripted(BUSY, BUSY, {"type": "pong"}, BUSY) as server:
        async with connect(server.url) as patient:
            await patient.ping()
        async with connect(server.url, patience=0) as hasty:
            with pytest.raises(Refused, match="Not now"):
                await hasty.ping()

    assert server.asked.count("ping") == 4


async def test_a_frame_of_many_megabytes_arrives():
    events = [{"type": "said", "text": "茶" * 1000}] * 1500
    async with scripted(joined(events=events)) as server, connect(server.url) as client:
        await client.join("t")

        assert client.view.events == events


async def test_a_dead_node_is_passed_over_for_the_next():
    async with (
        listening(trio.aclose_forcefully) as dead,
        scripted({"type": "pong"}) as alive,
        connect([dead, alive.url]) as client,
    ):
        await client.ping()

    assert alive.asked == ["hello", "ping"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"", "the connection was lost"),
        (b"SSH-2.0-OpenSSH\r\n\r\n", "it does not speak WebSocket"),
        (b"HTTP/1.1 404 Not Found\r\nContent-Length: 2\r\n\r\nno", "it answered HTTP 404"),
    ],
)
async def test_something_that_is_not_a_server_is_one_clear_line(reply, cause):
    async def handle(stream):
        await stream.receive_some()
        await stream.send_all(reply)

    async with listening(handle) as address:
        with pytest.raises(Disconnected) as failure:
            async with connect(address):
                pass

    assert str(failure.value) == f"Cannot reach ws://{address}/ws: {cause}."


async def test_a_closed_port_is_one_clear_line():
    with trio.socket.socket() as reserved:
        await reserved.bind(("127.0.0.1", 0))
        with pytest.raises(Disconnected, match=r"^Cannot reach ws://\S+: connection refused\.$"):
            async with connect(f"127.0.0.1:{reserved.getsockname()[1]}"):
                pass
