import pytest
import trio
from trio.testing import lockstep_stream_pair

from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


@pytest.mark.parametrize("text", ["x" * 65_536, "茶" * 22_000], ids=["ascii", "wide"])
async def test_a_message_over_64_kib_closes_the_connection(house, text):
    ann = await house.visit()
    assert (await ann.ask("ping", padding="茶" * 21_000))["type"] == "pong"

    await ann.send("ping", padding=text)
    await ann.until(lambda: ann.gone)

    assert ann.close_code == 1009


async def test_a_handshake_and_a_hello_must_come_in_time(house):
    slow, mute = house.dial(), await house.connect()
    await slow.send_all(b"GET /ws HTTP/1.1\r\n")
    began = trio.current_time()

    assert await slow.receive_some() == b""
    await mute.until(lambda: mute.close_code)

    assert (int(trio.current_time() - began), mute.close_code) == (10, 1008)


@pytest.mark.parametrize("idle", [0, 3, 11, 100])
async def test_a_silent_client_is_noticed_within_thirty_seconds(house, idle):
    alive, silent = await house.visit(), await house.visit()
    await trio.sleep(idle)
    await silent.ask("ping")
    silent.answers_pings, began = False, trio.current_time()

    await silent.until(lambda: silent.gone)

    assert trio.current_time() - began <= 30
    await trio.sleep(300)
    assert not alive.gone


async def test_each_of_many_silent_clients_is_noticed_in_time(house, monkeypatch):
    monkeypatch.setattr("actors.server.net.keepalive._AT_ONCE", 3)
    clients = [await house.visit() for _ in range(10)]
    for client in clients[::2]:
        client.answers_pings = False

    await trio.sleep(30)

    assert [client.gone for client in clients] == [True, False] * 5
    assert len(house.daemon.listener.keepalive) == 5


async def test_a_client_that_stops_reading_is_cut_off_and_can_come_back():
    async with open_house(limits={"outbox_bytes": 2000}) as house:
        table, ann = await house.seat(1, seats=2, deadlines={"speak": None}, options={"turns": 999})
        bo = await house.connect(streams=lockstep_stream_pair())
        await bo.hello("bo")
        await bo.ask("join", table=table)
        bo.reading.cancel()

        for prompt in range(1, 40):
            await ann.speak("x" * 200)
            try:
                await bo.send("answer", prompt=prompt, option="speak", inputs={"text": "y" * 200})
            except trio.BrokenResourceError:
                break

        assert 2 < prompt < 10
        bo = await house.come_back(bo, table)
        assert bo.events("spoke") == ann.events("spoke")
        assert len(bo.raw[-1]) > 2000
