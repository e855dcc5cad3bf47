"""Requests that a table takes together, before anyone has been shown the first of them."""

from contextlib import asynccontextmanager

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from actors.table.rules.outcome import Outcome
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


@asynccontextmanager
async def one_batch(house):
    """The first request to make a step holds the table up, and the rest queue behind it."""

    async def send(visitor, kind, **fields):
        await visitor.send(kind, **fields)
        await wait_all_tasks_blocked()

    house.store.fault = "the disk is slow"
    yield send
    house.store.fault = None
    await trio.sleep(1)


async def dealing_secrets(table):
    table.show(dict, lambda seat: {"secret": f"for {table.names[seat]}"})
    await table.ask_all(dict.fromkeys(table.seats, yes_or_no()))
    return Outcome([], "done")


async def test_leaving_takes_the_seat_from_a_newer_connection_too():
    async with open_house(game_of(dealing_secrets)) as house:
        table, ann, bo = await house.seat(2, "toy", seats=3)
        twin = await house.visit("twin", token=ann.token)

        async with one_batch(house) as send:
            await send(bo, "join", table=table, seat=2)
            await send(twin, "join", table=table)
            await send(ann, "leave")
        for name in ("cy", "di"):
            await (await house.visit(name)).ask("join", table=table)
        await wait_all_tasks_blocked()

        assert bo.view.private == {"secret": "for p1"}
        assert "for cy" not in "".join(twin.raw)
        assert twin.frames[-1]["type"] == "left"


async def test_a_player_who_is_back_as_his_time_runs_out_gets_no_stand_in(monkeypatch):
    async def rules(table):
        await table.talk.open(table.seats, to=table.seats)
        table.start_timer("round", 0.1)
        await table.ask(0, yes_or_no())
        await table.ask(0, yes_or_no())

    async with open_house(game_of(rules)) as house:
        table, ann, bo = await house.seat(2, "toy")
        await ann.drop()
        ann = await house.visit(token=ann.token)

        # A commit as short as this is charged to the timer.
        monkeypatch.setattr("actors.journal.actor.RETRY_SECONDS", 0.2)
        house.store.fault = "the disk is slow"
        await bo.send("say", text="Where is she?")
        await wait_all_tasks_blocked()
        await ann.send("join", table=table)
        house.store.fault = None
        await bo.until(lambda: bo.view.timer["kind"] != "round")

        assert bo.events("stood_in") == []


async def test_an_answer_is_acknowledged_before_its_player_moves_to_another_table(house):
    _, ann, bo = await house.seat(2)
    await ann.speak()
    other, _ = await house.seat(1, seats=2)

    async with one_batch(house) as send:
        await send(bo, "answer", prompt=1, option="speak", inputs={"text": "bye"}, ref="new")
        await send(bo, "answer", prompt=1, option="speak", inputs={"text": "bye"}, ref="again")
        await send(bo, "watch", table=other, ref="moved")

    assert [frame.get("ref") for frame in bo.frames[-3:]] == ["new", "again", "moved"]
    assert bo.view.answered is None


@pytest.mark.parametrize("change", ["unseat", "start", "newer connection"])
async def test_a_change_to_his_old_seat_does_not_disturb_a_player_at_his_new_table(house, change):
    old, ann, bo = await house.seat(2, seats=3)
    await bo.ask("join", table=old, seat=2)
    new, _ = await house.seat(1, seats=3)
    twin = await house.visit("twin", token=bo.token)

    async with one_batch(house) as send:
        await send(bo, "join", table=new)
        if change == "unseat":
            await send(ann, "unseat", seat=2)
        elif change == "start":
            await send(ann, "start")
        else:
            await send(twin, "join", table=old, seat=1)

    assert (bo.frames[-1]["type"], bo.frames[-1].get("table")) == ("joined", new)
    assert bo.close_code is None


async def test_a_snapshot_between_two_steps_has_the_prompt_that_the_first_left_open(house):
    table, ann, bo = await house.seat(2)
    twin = await house.visit("twin", token=ann.token)

    async with one_batch(house) as send:
        await send(ann, "answer", prompt=1, option="speak", inputs={"text": "one"})
        await send(twin, "join", table=table)
        await send(bo, "answer", prompt=1, option="speak", inputs={"text": "two"})

    joined, update = twin.frames[1:]
    assert (joined["prompt"], update["prompt"]["id"]) == (None, 2)
