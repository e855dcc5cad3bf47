import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.support.games import asking_first_seat
from tests.support.house import open_house, task_names

pytestmark = pytest.mark.virtual_time


def stood_in(visitor, seat=0):
    return visitor.table["players"][str(seat)].get("stand_in", False)


async def test_a_bot_stands_in_once_a_disconnected_player_misses_a_prompt(house):
    table, ann, bo = await house.seat(2, turn_seconds=10)

    await ann.drop()
    await trio.sleep(9)
    assert not stood_in(bo)
    await trio.sleep(2)
    assert stood_in(bo)
    await bo.speak()
    await trio.sleep(1)
    assert bo.events("spoke")[-1]["text"].startswith("it is something")

    ann = await house.come_back(ann, table)
    await bo.speak()
    await trio.sleep(5)
    assert not stood_in(bo)
    assert (await ann.speak())["answered"] == 3
    assert [event["type"] for event in bo.events("stood_in", "reclaimed")] == [
        "stood_in",
        "reclaimed",
    ]


async def test_a_connected_player_must_miss_two_in_a_row():
    async with open_house(asking_first_seat(seconds=10)) as house:
        _, ann, bo = await house.seat(2, "toy", bot_seconds=4)

        await trio.sleep(11)
        await ann.ask("answer", prompt=2, option="yes")
        await trio.sleep(11)
        assert not stood_in(bo)
        await trio.sleep(10)
        assert stood_in(bo)

        await ann.ask("reclaim")
        assert not stood_in(ann)
        await trio.sleep(11)
        assert not stood_in(bo)


async def test_answering_takes_the_seat_back_too():
    async with open_house(asking_first_seat(seconds=10)) as house:
        _, ann, _ = await house.seat(2, "toy", bot_seconds=4)
        await trio.sleep(21)
        assert stood_in(ann)

        await ann.ask("answer", prompt=ann.view.prompt.id, option="yes")

        assert not stood_in(ann)


@pytest.mark.parametrize("kind", [{"optional": True}, {"secret": True}])
async def test_windows_and_secret_prompts_never_bring_a_stand_in(kind):
    async with open_house(asking_first_seat(seconds=10, **kind)) as house:
        _, ann, bo = await house.seat(2, "toy")

        await ann.drop()
        await bo.until(lambda: bo.view.ended)

        assert bo.events("stood_in") == []


async def test_a_last_answer_is_acknowledged_again_after_a_stand_in(house):
    table, ann, bo = await house.seat(2, turn_seconds=5)
    await ann.speak("mine")
    await ann.drop()
    for _ in range(3):
        await bo.speak()

    ann = await house.come_back(ann, table)

    assert ann.view.answered == 1
    assert (await ann.ask("answer", prompt=1, option="speak", inputs={"text": "mine"}))[
        "answered"
    ] == 1
    assert [event["text"] for event in ann.events("spoke")].count("mine") == 1


async def test_leaving_is_final_and_hands_the_seat_to_a_bot(house):
    table, ann, bo = await house.seat(2)

    await ann.ask("leave")
    await bo.until(lambda: bo.view.prompt)

    assert bo.table["players"]["0"] == {"name": "p0", "bot": True, "left": True}
    assert (
        await ann.refused("join", table=table)
        == await ann.refused("join", table=table, seat=0)
        == "seat_taken"
    )
    assert (await (await house.connect()).hello(token=ann.token))["tables"] == []


async def test_a_game_that_everyone_has_left_is_over(house):
    table, ann = await house.seat(1, seats=3, bots=2)
    watcher = await house.watch(table)

    await ann.ask("concede")
    await wait_all_tasks_blocked()

    assert watcher.view.ended.reason == "abandoned"


async def test_a_newer_connection_takes_the_seat(house):
    table, ann = await house.seat(1)

    newer = await house.come_back(ann, table)
    await ann.until(lambda: ann.gone)

    assert ann.close_code == 4001
    assert (await newer.speak())["answered"] == 1


async def test_a_table_whose_people_have_gone_leaves_memory_until_one_returns(house):
    table, ann = await house.seat(1, seats=2, bots=1, turn_seconds=100)
    await ann.speak()
    await ann.until(lambda: ann.view.prompt)

    await ann.drop()
    await trio.sleep(32)
    assert not any(table in name for name in task_names())

    watcher = await house.watch(table)
    await trio.sleep(1000)
    assert len(watcher.events("spoke")) == 2

    ann = await house.come_back(ann, table)
    assert ann.view.prompt.id == 2
    await trio.sleep(101)
    assert len(watcher.events("spoke")) == 4


async def test_bots_alone_are_paced_whatever_their_creator_asks(house):
    ann = await house.visit()
    table = await ann.create(seats=2, bots=2, bot_seconds=0, options={"turns": 10_000})
    watcher = await house.watch(table)

    await trio.sleep(10)

    assert 80 <= len(watcher.events("spoke")) <= 120
