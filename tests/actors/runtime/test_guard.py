"""A game that exits, or waits for something foreign, ends its own table and no other."""

import sys

import pytest
import trio
from structlog.testing import capture_logs

from actors.runtime.fairness import FairQueue
from actors.table.rules.outcome import Outcome
from teahouse import slow_work
from tests.support.games import asking_first_seat, game_of, yes_or_no
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time


async def exiting(table):
    sys.exit(3)


async def interrupting(table):
    raise KeyboardInterrupt


async def sleeping(table):
    await trio.sleep_forever()


async def polling(table):
    while True:  # noqa: ASYNC110 - the bug under test
        await trio.sleep(0.01)


async def cancelling_its_own_prompt(table):
    with trio.move_on_after(0.1):
        await table.ask(0, yes_or_no())
    await trio.sleep_forever()


async def shielded(table):
    with trio.CancelScope(shield=True):
        await trio.sleep(60)


def after_one_answer(bug):
    async def rules(table):
        await table.ask(0, yes_or_no())
        await bug(table)
        return Outcome([0], "done")

    return game_of(rules)


async def agree(visitor):
    await visitor.until(lambda: visitor.view.prompt)
    return await visitor.ask("answer", prompt=visitor.view.prompt.id, option="yes")


@pytest.mark.parametrize(
    "bug", [exiting, interrupting, sleeping, polling, cancelling_its_own_prompt, shielded]
)
async def test_the_table_ends_within_seconds_and_the_log_has_its_id_and_stack(bug, capsys):
    async with open_house(after_one_answer(bug)) as house:
        table, ann = await house.seat(1, "toy")
        _, bo = await house.seat(1)

        with trio.fail_after(6):
            await agree(ann)
            await trio.sleep(1)
            if bug is cancelling_its_own_prompt:
                await agree(ann)
            await ann.until(lambda: ann.view.ended)
            assert (await house.watch(table)).events("ended")[0]["reason"] == "error"

        assert (await bo.speak())["type"] == "update"
    logged = capsys.readouterr().out
    assert f"table {table}" in logged
    assert f"in {bug.__name__}" in logged


async def test_a_slow_step_that_keeps_calling_the_engine_is_left_alone():
    async def thinking(table):
        for _ in range(1000):
            await table.breathe()

    async with open_house(after_one_answer(thinking)) as house:
        _, ann = await house.seat(1, "toy")
        began = trio.current_time()
        await agree(ann)

        assert trio.current_time() - began > 15
        assert ann.events("ended")[0]["reason"] == "done"


async def test_an_operator_can_close_a_table_in_the_middle_of_an_endless_step():
    async def endless(table):
        while True:
            await table.breathe()

    async with open_house(after_one_answer(endless)) as house:
        table, ann = await house.seat(1, "toy")
        await ann.send("answer", prompt=ann.view.prompt.id, option="yes")
        await trio.sleep(10)

        with trio.fail_after(1):
            assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 200
            await ann.until(lambda: ann.view.ended)


async def test_rules_that_hang_on_their_way_back_leave_the_table_held_and_closable():
    async with open_house(asking_first_seat()) as house:
        table, ann = await house.seat(1, "toy")
        await house.restart(game_of(sleeping))

        ann = await house.come_back(ann, table)
        with trio.fail_after(5):
            await ann.until(lambda: ann.table.get("held"))
            assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 200


@pytest.mark.parametrize("hint", [False, True])
async def test_a_house_bot_that_exits_ends_its_table(hint):
    game = game_of(asking_first_seat().rules, bot=lambda _: lambda *_: sys.exit())
    async with open_house(game) as house:
        if hint:
            _, viewer = await house.seat(1, "toy")
            assert await viewer.refused("hint") == "no_hint"
        else:
            viewer = await house.watch(await (await house.visit()).create("toy", seats=1, bots=1))

        await viewer.until(lambda: viewer.view.ended)
        assert viewer.events("ended")[0]["reason"] == "error"


@pytest.mark.parametrize("hint", [False, True])
@pytest.mark.parametrize("bug", [sleeping, polling, shielded])
async def test_a_house_bot_that_waits_for_something_foreign_ends_its_table(bug, hint, capsys):
    game = game_of(asking_first_seat().rules, bot=lambda _: lambda *_: bug(None))
    async with open_house(game) as house:
        _, bo = await house.seat(1)
        if hint:
            table, viewer = await house.seat(1, "toy")
            await viewer.send("hint")
        else:
            table = await (await house.visit()).create("toy", seats=1, bots=1, bot_seconds=0.1)
            viewer = await house.watch(table)

        await trio.sleep(2.9)
        assert not viewer.view.ended
        await trio.sleep(2)
        assert viewer.view.ended.reason == "error"
        assert (await bo.speak())["type"] == "update"
    logged = capsys.readouterr().out
    assert f"table {table}/player 0" in logged
    assert f"in {bug.__name__}" in logged


async def test_house_bots_may_wait_long_for_their_turn_at_something_shared():
    queue = FairQueue()

    async def think(view, prompt):
        async with queue.turn():
            await trio.sleep(10)
        return "yes"

    async def rules(table):
        answers = await table.ask_all(dict.fromkeys(table.seats, yes_or_no(seconds=60)))
        return Outcome([0], " ".join(answer.option for answer in answers.values()))

    async with open_house(game_of(rules, bot=lambda _: think)) as house:
        watcher = await house.watch(await (await house.visit()).create("toy", seats=2, bots=2))
        await trio.sleep(25)

        assert watcher.view.ended.reason == "yes yes"


async def test_slow_work_that_outlasts_the_deadline_is_named_and_the_game_goes_on():
    async def think(view, prompt):
        with slow_work():
            await trio.sleep_forever()

    game = game_of(asking_first_seat().rules, bot=lambda _: think)
    async with open_house(game) as house:
        with capture_logs() as logged:
            table = await (await house.visit()).create("toy", seats=1, bots=1, turn_seconds=10)
            await trio.sleep(25)

    late = [each["actor"] for each in logged if each["event"] == "a house bot never answered"]
    assert late == [f"table {table}/player 0"] * 2


async def test_planning_a_rematch_cannot_end_the_server():
    async def over_at_once(table):
        return Outcome((), "finished")

    async with open_house(game_of(over_at_once, rematch=lambda _: sys.exit())) as house:
        ann = await house.visit()
        await ann.send("match", game="toy")
        await ann.send("start", bots=True)
        await ann.until(lambda: ann.events("ended"))
        await ann.send("rematch")
        await ann.until(lambda: ann.close_code == 1011)

        await house.seat(1)


async def test_preparing_a_table_cannot_end_the_server():
    async with open_house(game_of(exiting, prepare=lambda *_: sys.exit())) as house:
        for request in ("create", "match"):
            ann = await house.visit()
            await ann.send(request, game="toy")
            await ann.until(lambda ann=ann: ann.close_code == 1011)

        await house.seat(1)
