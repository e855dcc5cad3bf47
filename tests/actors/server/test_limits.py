import pytest
import trio
from trio.testing import lockstep_stream_pair, wait_all_tasks_blocked

from actors.table.model.audience import EVERYONE
from tests.support.games import game_of, yes_or_no
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time

FAR, OTHER = "203.0.113.5", "203.0.113.6"


async def chatting(table):
    await table.talk.open(EVERYONE, to=EVERYONE)
    await table.ask(0, yes_or_no(seconds=None))


@pytest.mark.parametrize("text", ["x" * 65_536, "茶" * 22_000], ids=["ascii", "wide"])
async def test_a_message_over_64_kib_closes_the_connection(house, text):
    ann = await house.visit()
    assert (await ann.ask("ping", padding="茶" * 21_000))["type"] == "pong"

    await ann.send("ping", padding=text)
    await ann.until(lambda: ann.gone)

    assert ann.close_code == 1009


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{", "This is not JSON"),
        ('{"type":"ping","a":' + "[" * 40 + "]" * 40 + "}", "Nested more than 32 deep."),
        ("[" * 30_000 + "]" * 30_000, "This is not JSON"),
        ('{"type":"say","text":"\\ud800"}', "This is not JSON"),
        (b"{}", "Send JSON in text frames"),
    ],
    ids=["broken", "deep", "deeper", "surrogate", "binary"],
)
async def test_an_unreadable_message_is_refused_and_the_connection_stays(house, text, complaint):
    ann = await house.visit()

    await ann.send_text(text)
    await ann.ask("ping")

    assert ann.frames[-2]["code"] == "bad_message"
    assert ann.frames[-2]["message"].startswith(complaint)


async def test_a_flood_is_refused_with_a_time_to_wait():
    async with open_house(limits={"messages_per_second": 1, "message_burst": 5}) as house:
        ann = await house.visit()

        replies = [await ann.ask("ping") for _ in range(5)]

        assert [reply["type"] for reply in replies] == ["pong"] * 4 + ["error"]
        assert (replies[-1]["code"], replies[-1]["retry_ms"]) == ("rate_limited", 1000)
        await trio.sleep(1)
        assert (await ann.ask("ping"))["type"] == "pong"


async def test_a_large_message_counts_as_many(house):
    ann = await house.visit()

    replies = [await ann.ask("ping", padding="x" * 60_000) for _ in range(20)]

    assert [reply["type"] for reply in replies[:5]] == ["pong"] * 5
    assert "rate_limited" in [reply.get("code") for reply in replies]


async def test_a_fast_answer_is_delayed_but_never_refused():
    async with open_house(limits={"messages_per_second": 1, "message_burst": 3}) as house:
        _, ann = await house.seat(1)
        began = trio.current_time()

        assert [(await ann.speak())["answered"] for _ in range(10)] == list(range(1, 11))
        assert trio.current_time() - began == pytest.approx(10, abs=0.5)


async def test_talk_is_limited_in_length_rate_and_amount():
    async with open_house(game_of(chatting), limits={"talk_burst": 2, "talk_lines": 3}) as house:
        table, ann = await house.seat(1, "toy")

        assert (
            await ann.refused("say", text="x" * 201)
            == await ann.refused("say", text=" ")
            == "bad_message"
        )
        await ann.ask("say", text="one")
        await ann.ask("say", text="two")
        assert await ann.refused("say", text="three") == "rate_limited"
        await trio.sleep(1)
        await ann.ask("say", text="three")
        await house.restart()
        assert (
            await (await house.come_back(ann, table)).refused("say", text="four") == "limit_reached"
        )


@pytest.mark.parametrize("limit", [{"table_inputs": 10}, {"table_bytes": 3000}])
async def test_a_table_ends_at_its_cap_with_its_history_kept(limit):
    async with open_house(limits=limit) as house:
        table, ann = await house.seat(1, options={"turns": 1000})

        while not ann.view.ended:
            await ann.speak()
            await wait_all_tasks_blocked()

        assert ann.view.ended.reason == "too_long"
        assert 5 < len((await house.watch(table)).events("spoke")) < 20


async def test_nobody_can_have_a_long_game_shown_to_him_over_and_over():
    async with open_house(limits={"snapshot_events_per_second": 1}) as house:
        table, ann = await house.seat(1, options={"turns": 100})
        for _ in range(20):
            await ann.speak()
        watcher = await house.visit()

        watching = [await watcher.ask("watch", table=table) for _ in range(3)]
        assert [reply.get("code") for reply in watching] == [None, None, "rate_limited"]

        assert (await ann.ask("join", table=table))["type"] == "joined"
        assert (await ann.ask("hint"))["type"] == "hint"
        assert await ann.refused("hint") == await ann.refused("join", table=table) == "rate_limited"
        assert (await ann.speak())["answered"] == 21

        await trio.sleep(watching[-1]["retry_ms"] / 1000 + 0.001)
        assert (await watcher.ask("watch", table=table))["type"] == "joined"


async def test_watchers_and_tables_are_capped():
    async with open_house(limits={"watchers": 1, "tables": 2}) as house:
        table, ann = await house.seat(1)
        watcher = await house.watch(table)
        bo = await house.visit()
        await bo.create()

        assert await bo.refused("watch", table=table) == "limit_reached"
        assert (await watcher.ask("watch", table=table))["type"] == "joined"
        assert await bo.refused("create", game="relay") == "unavailable"
        assert (await ann.speak())["answered"] == 1


async def test_no_table_is_opened_below_the_floor_of_free_space(house):
    _, ann = await house.seat(1)
    house.store.free = 100 << 20

    for request in ("create", "match"):
        assert (await ann.ask(request, game="ghost"))[
            "message"
        ] == "The server is short of disk space."
    assert (await ann.speak())["answered"] == 1
    assert "disk space" in (await house.http("/healthz"))[1]["warning"]


async def test_connections_are_capped_in_all_and_for_each_address():
    async with open_house(limits={"connections": 5, "connections_per_address": 1}) as house:
        far = await house.visit(peer=FAR)

        assert (await house.connect(FAR)).status == 503
        await trio.sleep(2)
        assert [(await house.connect(peer)).status for peer in (OTHER, *["127.0.0.1"] * 4)] == [
            101
        ] * 4 + [503]
        await far.drop()
        await trio.sleep(2)
        assert (await house.connect(FAR)).status == 101


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "statuses"),
    [
        ((), "127.0.0.1", [FAR, OTHER], [101, 429]),
        (("127.0.0.1",), "127.0.0.1", [FAR, OTHER, FAR], [101, 101, 429]),
        (("127.0.0.1",), "127.0.0.1", [FAR, f"{OTHER}, {FAR}"], [101, 429]),
        (("127.0.0.1",), "127.0.0.1", ["2001:db8::1", "2001:db8::2"], [101, 429]),
        (("127.0.0.1",), FAR, [OTHER, "127.0.0.1"], [101, 503]),
    ],
    ids=["no proxy", "proxy", "forged hop", "one /64", "not the proxy"],
)
async def test_a_forwarded_address_is_believed_only_from_a_proxy(
    proxies, peer, forwarded, statuses
):
    async with open_house(limits={"connections_per_address": 1}, proxies=proxies) as house:
        visitors = [
            await house.connect(peer, [(b"x-forwarded-for", each.encode())]) for each in forwarded
        ]

        assert [visitor.status for visitor in visitors] == statuses


async def test_an_address_gets_only_so_many_identities_tables_and_reloads():
    limits = {"identities_per_minute": 1, "tables_per_address": 2, "reloads_per_minute": 1}
    async with open_house(limits=limits) as house:
        saved = [(await house.seat(1))[0] for _ in range(3)]
        await house.restart()
        ann = await house.visit(peer=FAR)

        assert (await (await house.connect(FAR)).hello())["code"] == "rate_limited"
        await house.visit(peer=FAR, token=ann.token)
        first, _ = await ann.create(), await ann.create()
        assert await ann.refused("create", game="relay") == "limit_reached"
        await house.http(f"/admin/tables/{first}/close", "POST", ADMIN)
        await ann.create()
        assert (await ann.ask("watch", table=saved[0]))["type"] == "joined"
        assert await ann.refused("watch", table=saved[1]) == "rate_limited"
        await house.watch(saved[1])
        await house.watch(saved[2])


async def test_options_that_need_checking_count_as_an_upload_even_if_they_are_bad():
    async with open_house("ghost", limits={"uploads_per_minute": 1}) as house:
        ann = await house.visit(peer=FAR)

        codes = [await ann.refused("create", game="ghost", options={"pairs": 1}) for _ in range(2)]

        assert codes == ["bad_options", "rate_limited"]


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
    assert len(house.daemon.listener.keepalive.watched) == 5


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


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://tea.test", 101),
        ("https://friend.test", 101),
        ("http://evil.test", 403),
        ("null", 403),
        ("http://[", 403),
    ],
)
async def test_pages_from_elsewhere_cannot_connect(origin, status):
    async with open_house(origins=("https://friend.test",)) as house:
        assert (await house.connect(headers=[(b"origin", origin.encode())])).status == status
