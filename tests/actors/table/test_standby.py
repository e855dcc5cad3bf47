"""A loaded game whose rules are not running: before they are wanted, as they catch up, or held."""

import pytest
import trio
from attrs import evolve

from actors.table.model.audience import EVERYONE
from actors.table.rules.outcome import Outcome
from protocol.messages.prompts import Option
from protocol.text import Label
from tests.support.games import game_of, yes_or_no
from tests.support.house import ADMIN, open_house, task_names

pytestmark = pytest.mark.virtual_time


def counting(*, prompt=yes_or_no(), seat=0, delay=0, starts=None, **fields):
    async def rules(table):
        if starts is not None:
            starts.append(table.version)
        for _ in range(delay * 50):
            await table.breathe()
        count = 0
        table.show(lambda: {"count": count})
        while count < 3:
            await table.ask(seat, prompt)
            count += 1
            table.emit({"type": "counted"}, to=EVERYONE)
        return Outcome([0], "done")

    return game_of(rules, **fields)


async def one_move_in(house, **create):
    table, ann, bo = await house.seat(2, "toy", **create)
    await ann.ask("answer", prompt=1, option="yes")
    return table, ann, bo


async def test_watching_a_suspended_game_runs_no_rules():
    starts = []
    async with open_house(counting()) as house:
        table, _, _ = await one_move_in(house)
        await house.restart(counting(starts=starts))

        watcher = await house.watch(table)
        await trio.sleep(100)

        assert (watcher.view.public["count"], starts) == (1, [])


async def test_a_player_has_the_view_before_slow_rules_are_back_and_loses_no_time():
    async with open_house(counting()) as house:
        table, ann, bo = await one_move_in(house)
        await house.restart(counting(delay=100))
        began = trio.current_time()

        ann, bo = await house.come_back(ann, table), await house.come_back(bo, table)

        assert trio.current_time() - began < 0.3
        assert (ann.view.public["count"], ann.view.answered, ann.view.prompt) == (1, 1, None)
        await ann.until(lambda: ann.view.prompt)
        assert (ann.view.prompt.id, ann.view.prompt.ms_left) == (2, 60_000)
        await bo.until(lambda: bo.view.timer)
        assert bo.frames[-1].keys() == {"type", "timer"}


async def test_an_answer_that_is_sent_before_the_rules_are_back_waits_for_them():
    async with open_house(counting()) as house:
        table, ann, bo = await one_move_in(house)
        await house.restart(counting(delay=10))
        ann = await house.come_back(ann, table)

        await ann.send("answer", prompt=2, option="yes")
        await trio.sleep(1)
        bo = await house.come_back(bo, table)
        assert bo.view.public["count"] == 1
        await ann.drop()

        await bo.until(lambda: bo.view.public["count"] == 2)


async def test_a_player_who_comes_before_the_rules_are_back_takes_the_seat_from_its_stand_in():
    async with open_house(counting(prompt=yes_or_no(seconds=10))) as house:
        table, ann, _ = await house.seat(2, "toy", bot_seconds=4)
        await ann.drop()
        await trio.sleep(10.5)
        await house.restart(counting(prompt=yes_or_no(seconds=10), delay=5))

        ann = await house.come_back(ann, table)
        assert ann.table["players"]["0"]["stand_in"]
        await trio.sleep(14)

        assert (ann.view.prompt.id, len(ann.events("reclaimed"))) == (2, 1)


async def test_a_table_can_be_closed_while_its_rules_are_catching_up():
    async with open_house(counting()) as house:
        table, ann, _ = await one_move_in(house)
        await house.restart(counting(delay=1000))
        ann = await house.come_back(ann, table)
        await ann.send("answer", prompt=2, option="yes", ref="late")

        await house.http(f"/admin/tables/{table}/close", "POST", ADMIN)
        await trio.sleep(1)

        assert (ann.view.ended.reason, ann.frames[-1]["ref"]) == ("closed", "late")
        assert not any(name.endswith(("rules", "recovery")) for name in task_names())


ONLY_NO = evolve(yes_or_no(), options=(Option("no", Label("No")),))
DIVERGENT = counting(seat=1, version=2)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        (DIVERGENT, "ask someone else"),
        (counting(prompt=ONLY_NO, version=2), "no longer allow a recorded move"),
        (counting(seat=7, version=2), "now fail"),
        (counting(version=1), "began with version 2 of the rules, and version 1 is installed"),
    ],
)
async def test_a_game_that_cannot_be_resumed_is_held_until_its_rules_return(changed, cause):
    async with open_house(counting(version=2)) as house:
        table, ann, _ = await one_move_in(house)
        journal = house.store.steps(table, 1, 100)

        await house.restart(changed)
        ann = await house.come_back(ann, table)

        assert [event["type"] for event in ann.view.events] == ["started", "counted", "table_held"]
        assert (ann.table["held"], ann.view.prompt, ann.view.public["count"]) == (True, None, 1)
        assert cause in ann.view.events[-1]["label"]
        for request in ({"kind": "answer", "prompt": 2, "option": "yes"}, {"kind": "leave"}):
            refusal = await ann.ask(request.pop("kind"), **request)
            assert (refusal["code"], cause in refusal["message"]) == ("unavailable", True)
        assert cause in (await house.http("/admin/status", headers=ADMIN))[1]["tables"][0]["held"]
        await trio.sleep(1000)
        assert house.store.steps(table, 1, 100) == journal

        await house.restart(counting(version=2))
        ann = await house.come_back(ann, table)
        for prompt in (2, 3):
            await ann.ask("answer", prompt=prompt, option="yes")
        assert (ann.view.ended.reason, ann.events("table_held")) == ("done", [])


@pytest.mark.parametrize("served", [True, False])
async def test_an_operator_can_close_a_held_table(served):
    async with open_house(counting()) as house:
        table, ann, _ = await one_move_in(house)
        await house.restart(DIVERGENT)
        if served:
            await house.come_back(ann, table)
        else:
            del house.games["toy"]
            await house.restart()

        assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 200

        ann = await house.come_back(ann, table)
        assert (ann.view.ended.reason, "held" in ann.table) == ("closed", False)
        assert (await house.http(f"/replay/{table}"))[1]["ended"]["reason"] == "closed"


@pytest.mark.parametrize("people", [0, 1])
async def test_a_held_table_leaves_memory_and_expires_like_any_other(people):
    async with open_house(counting(prompt=yes_or_no(seconds=None))) as house:
        ann = await house.visit()
        table = await ann.create("toy", seats=2, bots=2 - people, bot_seconds=60)
        await ann.ask("join" if people else "watch", table=table)
        await house.restart(DIVERGENT)
        house.store.change("UPDATE tables SET changed = changed - ?", 31 * 86400)

        await trio.sleep(10)
        assert not any(table in name for name in task_names())
        await trio.sleep(2 * 3600)

        assert (await house.http(f"/replay/{table}"))[1]["ended"]["reason"] == "abandoned"


async def test_a_table_keeps_the_version_that_it_began_with():
    starts = []
    async with open_house(counting()) as house:
        old, ann, _ = await one_move_in(house)

        await house.restart(counting(version=2, starts=starts))
        ann = await house.come_back(ann, old)
        _, newcomer = await house.seat(1, "toy")

        assert starts == [1, 2]
        assert (ann.table.get("version"), newcomer.table["version"]) == (None, 2)


async def test_an_older_release_plays_old_tables_and_those_that_were_still_waiting():
    async with open_house(counting()) as house:
        running, ann, _ = await one_move_in(house)
        waiting, cy = await house.seat(1, "toy", seats=2)

        await house.restart(evolve(DIVERGENT, older=(counting(),)))
        ann, cy = await house.come_back(ann, running), await house.come_back(cy, waiting)
        await cy.ask("start", bots=True)
        _, first, second = await house.seat(2, "toy")

        assert (ann.view.prompt.id, cy.view.prompt.id) == (2, 1)
        assert (first.view.prompt, second.view.prompt.id) == (None, 1)


@pytest.mark.parametrize("closed", [False, True])
async def test_a_waiting_table_whose_version_is_missing_is_kept_until_it_is_closed(closed):
    async with open_house(counting(version=2)) as house:
        table, ann = await house.seat(1, "toy", seats=2)
        await house.restart(counting())
        bo = await house.visit()

        assert "on hold" in (await bo.ask("join", table=table))["message"]
        assert (await bo.ask("match", game="toy"))["table"] != table
        await trio.sleep(5000)
        if closed:
            assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 200

        await house.restart(counting(version=2))
        ann = await house.come_back(ann, table)
        assert (ann.view.seat, ann.table["status"]) == (0, "finished" if closed else "waiting")
