from functools import partial

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from actors.table.model.audience import EVERYONE
from actors.table.rules.outcome import Outcome
from protocol.text import Label
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house, task_names

pytestmark = pytest.mark.virtual_time


def without_times(joined):
    kept = {key: value for key, value in joined.items() if key not in ("ref", "clock_ms", "timer")}
    return kept | {"prompt": joined["prompt"] and {**joined["prompt"], "ms_left": None}}


@pytest.mark.parametrize("seconds", [0, 130, 400])
async def test_a_restart_brings_back_seats_tokens_views_and_prompts(house, seconds):
    table, *people = await house.seat(5, "ghost", seed=seconds)
    await trio.sleep(seconds)
    for person in people:
        await person.ask("reclaim")
    before = [without_times(await person.ask("join", table=table)) for person in people]

    await house.restart()

    returned = [await house.come_back(person, table) for person in people]
    assert [without_times(person.frames[1]) for person in returned] == before
    assert {person.close_code for person in people} == {1012}


async def test_a_waiting_table_comes_back_too(house):
    table, ann = await house.seat(1, seats=3, bots=1)

    await house.restart()
    ann, bo = await house.come_back(ann, table), await house.visit("bo")

    assert (await bo.ask("match", game="relay"))["table"] == table
    assert (await ann.speak())["answered"] == 1


async def test_deadlines_wait_for_players_to_return(house):
    table, _, bo = await house.seat(2, turn_seconds=10)
    await house.restart()
    await trio.sleep(3600)

    bo = await house.come_back(bo, table)
    await trio.sleep(39)
    assert bo.events("spoke") == []
    await trio.sleep(2)
    assert len(bo.events("spoke")) == 1


async def test_deadlines_run_as_soon_as_everyone_is_back(house):
    table, ann = await house.seat(1, turn_seconds=10)
    await house.restart()

    ann = await house.come_back(ann, table)
    await trio.sleep(11)

    assert len(ann.events("spoke")) == 1


async def test_running_tables_load_on_demand_and_bots_alone_play_on(house):
    attended, _ = await house.seat(1)
    bots = await (await house.visit()).create(seats=2, bots=2)

    await house.restart()
    await wait_all_tasks_blocked()

    assert f"table {bots}" in task_names()
    assert f"table {attended}" not in task_names()
    await trio.sleep(60)
    assert (await house.http(f"/replay/{bots}"))[1]["ended"]["reason"] == "finished"


@pytest.mark.parametrize("turns", [1, 9])
async def test_an_answer_cut_off_before_its_acknowledgement_applies_once(house, turns):
    table, ann = await house.seat(1, options={"turns": turns})
    answer = {"prompt": 1, "option": "speak", "inputs": {"text": "once"}}
    house.store.fault, house.store.after = "the reply was lost", True
    await ann.send("answer", **answer)
    await trio.sleep(2)
    assert ann.view.answered is None

    house.store.fault = None
    await house.restart()
    ann = await house.come_back(ann, table)

    assert ann.view.answered == (await ann.ask("answer", **answer))["answered"] == 1
    assert len(ann.events("spoke")) == 1


@pytest.mark.parametrize("takes_effect", [False, True])
async def test_while_the_store_fails_nothing_is_seen_and_no_deadline_runs(house, takes_effect):
    table, ann, bo = await house.seat(2, turn_seconds=10)
    house.store.fault, house.store.after = "database or disk is full", takes_effect
    heard = len(ann.frames), len(bo.frames)

    await ann.send("answer", prompt=1, option="speak", inputs={"text": "held"})
    await bo.send("answer", prompt=7, option="speak")
    await trio.sleep(300)

    assert (len(ann.frames), len(bo.frames)) == heard
    status, health, _ = await house.http("/healthz")
    assert (status, health["cause"]) == (503, "the store: database or disk is full")
    assert await (await house.visit()).refused("create", game="relay") == "unavailable"

    house.store.fault = None
    await trio.sleep(9)
    assert ann.view.answered == 1
    assert [frame["type"] for frame in bo.frames[heard[1] :]] == ["update", "error"]
    assert (await bo.speak())["answered"] == 1
    assert (await house.http("/healthz"))[0] == 200
    await house.restart()
    assert [event["text"] for event in (await house.watch(table)).events("spoke")] == ["held", "hi"]


async def test_another_seats_deadline_freezes_while_the_store_fails():
    async def rules(table):
        answers = await table.ask_all(dict.fromkeys(table.seats, yes_or_no(seconds=10)))
        return Outcome([seat for seat, answer in answers.items() if answer.timed_out], "done")

    async with open_house(game_of(rules)) as house:
        _, ann, bo = await house.seat(2, "toy")
        await trio.sleep(4)
        house.store.fault = "down"
        await ann.send("answer", prompt=1, option="yes")
        await trio.sleep(100)

        house.store.fault = None
        await trio.sleep(5.5)
        assert bo.view.prompt is not None
        await trio.sleep(1.5)
        assert bo.view.ended.winners == (1,)


async def test_a_table_that_cannot_save_keeps_those_in_line_bounded_and_loses_none(house):
    _, ann, bo = await house.seat(2)
    house.store.fault = "down"
    await ann.send("answer", prompt=1, option="speak", inputs={"text": "held"})
    await wait_all_tasks_blocked()
    for _ in range(150):
        await bo.send("reclaim")
    await trio.sleep(60)
    assert (await house.daemon.directory.status()).deepest_mailbox == 64

    house.store.fault = None
    await trio.sleep(1)

    assert sum(frame == {"type": "update"} for frame in bo.frames) == 150


def counting(*, label="Counted", view=lambda count: {"count": count}, prompt=yes_or_no(), seat=0):
    async def rules(table):
        count = 0
        table.show(lambda: view(count))
        while count < 3:
            await table.ask(seat, prompt)
            count += 1
            table.emit({"type": "counted"}, to=EVERYONE, label=Label(label))
        return Outcome([0], "done")

    return game_of(rules)


async def test_a_new_label_or_view_field_breaks_no_saved_game():
    async with open_house(counting()) as house:
        table, ann, _ = await house.seat(2, "toy")
        await ann.ask("answer", prompt=1, option="yes")

        await house.restart(
            counting(label="Tallied", view=lambda count: {"tally": count, "new": 1})
        )
        ann = await house.come_back(ann, table)
        await ann.ask("answer", prompt=2, option="yes")

        assert [event["label"] for event in ann.events("counted")] == ["Counted", "Tallied"]
        assert {k: v for k, v in ann.view.public.items() if k != "table"} == {"tally": 2, "new": 1}
        await house.restart()
        assert (await house.come_back(ann, table)).view.public == ann.view.public


async def test_a_game_that_is_not_served_waits_until_it_is():
    async with open_house(counting()) as house:
        table, ann, _ = await house.seat(2, "toy")
        toy = house.games.pop("toy")

        await house.restart()
        assert (
            await (await house.visit(token=ann.token)).refused("join", table=table) == "unavailable"
        )

        await house.restart(toy)
        assert (await house.come_back(ann, table)).view.prompt.id == 1


async def test_only_a_few_tables_run_their_old_steps_at_once():
    running, most = set(), [0]

    async def rules(table):
        running.add(table)
        most[0] = max(most[0], len(running))
        for _ in range(50):
            await table.talk.close()
        running.remove(table)
        await table.ask(0, yes_or_no())

    async with open_house(game_of(rules)) as house:
        seated = [await house.seat(1, "toy") for _ in range(30)]
        await house.restart()
        people = {table: await house.visit(token=ann.token) for table, ann in seated}

        async with trio.open_nursery() as nursery:
            for table, ann in people.items():
                nursery.start_soon(partial(ann.ask, "join", table=table))

        assert {ann.view.prompt.id for ann in people.values()} == {1}
        assert most == [8]
