import pytest
import trio

from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time

FAR, OTHER = "203.0.113.5", "203.0.113.6"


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
        (("127.0.0.1",), "127.0.0.1", [f"{FAR}:1", f"{OTHER}:1", f"{FAR}:2"], [101, 101, 429]),
        (("127.0.0.1",), "127.0.0.1", ["[2001:db8::1]:1", "[::2]", "2001:db8::1"], [101, 101, 429]),
    ],
    ids=["no proxy", "proxy", "forged hop", "one /64", "not the proxy", "port", "IPv6 port"],
)
async def test_a_forwarded_address_is_believed_only_from_a_proxy(
    proxies, peer, forwarded, statuses
):
    async with open_house(limits={"connections_per_address": 1}, proxies=proxies) as house:
        visitors = [
            await house.connect(peer, [(b"x-forwarded-for", each.encode())]) for each in forwarded
        ]

        assert [visitor.status for visitor in visitors] == statuses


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
