import pytest
import trio
from attrs import evolve

from actors.runtime.limits import Limits
from protocol.view import View
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time

AN_HOUR_AND_MORE = 3700


def age(house, days):
    """The store keeps the real time, which the virtual clock does not move."""
    house.store.change("UPDATE tables SET changed = changed - ?", days * 86400)


async def listed(house):
    return [each["table"] for each in (await (await house.visit()).ask("list"))["tables"]]


async def suspended_game(house, game="relay"):
    table, ann = await house.seat(1, game, deadlines={"speak": None})
    await ann.drop()
    await trio.sleep(200)
    return table, ann


async def test_a_suspended_game_leaves_the_list_until_its_player_is_back(house):
    table, ann = await suspended_game(house)
    assert await listed(house) == [table]

    age(house, 29)
    await trio.sleep(AN_HOUR_AND_MORE)
    assert await listed(house) == []

    ann = await house.come_back(ann, table)
    await trio.sleep(61)
    assert (await listed(house), ann.view.prompt.id) == ([table], 1)


@pytest.mark.parametrize("served", [True, False])
async def test_a_game_that_nobody_comes_back_to_ends_and_is_then_deleted(served):
    async with open_house("ghost", retention_days=1) as house:
        table, ann = await house.seat(1, "ghost", seats=5, bots=4, turn_seconds=600)
        await ann.until(lambda: ann.view.prompt)
        if not served:
            del house.games["ghost"]
        await house.restart()

        age(house, 31)
        await trio.sleep(AN_HOUR_AND_MORE)

        replayed = View()
        for step in (await house.http(f"/replay/{table}?seat=0"))[1]["steps"]:
            replayed.take(step)
        assert replayed.events[:-1] == ann.view.events
        assert (replayed.ended.reason, replayed.prompt) == ("abandoned", None)
        assert replayed.public["table"] == ann.table | {"status": "finished"}
        back = await house.come_back(ann, table)
        assert (back.frames[0]["tables"], back.view.ended.reason) == ([], "abandoned")

        age(house, 2)
        await trio.sleep(AN_HOUR_AND_MORE)
        assert (await house.http(f"/replay/{table}"))[0] == 404


@pytest.mark.parametrize("visit_at", [0, 3590])
async def test_even_a_short_visit_keeps_a_game(house, visit_at):
    table, ann = await suspended_game(house)
    age(house, 31)
    await house.restart()

    await trio.sleep(visit_at)
    await (await house.come_back(ann, table)).drop()
    await trio.sleep(AN_HOUR_AND_MORE - visit_at)

    assert (await house.come_back(ann, table)).view.ended is None


async def test_a_table_whose_game_is_not_served_is_not_listed(house):
    ann = await house.visit()
    await ann.create("ghost")
    relay = await ann.create("relay")

    del house.games["ghost"]
    await house.restart()

    assert await listed(house) == [relay]


async def test_tables_that_people_wait_for_are_loaded_before_the_rest():
    loaded = []

    async def slow_to_load(table):
        await trio.sleep(2)
        loaded.append(table.names[0])
        while True:
            await table.ask(0, yes_or_no(seconds=None))

    async with open_house(game_of(slow_to_load), limits={"reloads": 1}) as house:
        wanted, ann = await house.seat(1, "toy", seats=2, bots=1)
        for _ in range(20):
            await ann.create("toy", seats=2, bots=2, bot_seconds=60)
        await house.restart()
        loaded.clear()
        await trio.sleep(0.5)

        ann = await house.come_back(ann, wanted)
        await ann.until(lambda: ann.view.prompt)
        # Only the two that had begun before the player came are ahead.
        assert loaded.index("p0") == 2

        await trio.sleep(30)
        assert len(loaded) == 21


async def test_a_table_that_found_no_room_at_first_is_loaded_later():
    async with open_house() as house:
        ann = await house.visit()
        tables = [await ann.create() for _ in range(2)]
        house.settings = evolve(house.settings, limits=Limits(tables=1))
        await house.restart()

        await trio.sleep(2 * 920)

        assert [(await house.http(f"/replay/{table}"))[0] for table in tables] == [200, 200]
