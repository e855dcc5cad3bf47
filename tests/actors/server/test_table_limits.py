import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from actors.table.model.audience import EVERYONE
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


async def chatting(table):
    await table.talk.open(EVERYONE, to=EVERYONE)
    await table.ask(0, yes_or_no(seconds=None))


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


async def test_nobody_can_have_a_long_game_shown_to_them_over_and_over():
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
