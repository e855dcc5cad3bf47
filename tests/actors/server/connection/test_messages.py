import pytest
import trio

from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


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
