"""A game is resumed from its latest checkpoint, and one that is no good is passed over."""

import os

import orjson
import pytest
import trio
from attrs import Factory, define

from actors.table.model.audience import EVERYONE
from actors.table.rules.outcome import Outcome
from protocol.text import Label
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


@define
class Count:
    turn: int = 0
    rolls: dict[int, list[int]] = Factory(dict)


def rolling(turns_run, state_type=Count, save=lambda count: count, turns=80):
    """Notes in `turns_run` each turn that the rules begin, whether in play or in recovery."""

    async def rules(table):
        count = table.resume(state_type) or state_type()
        table.show(lambda: {"turn": count.turn}, lambda seat: {"rolls": count.rolls.get(seat)})
        table.emit({"type": "welcome"}, to=EVERYONE)
        while count.turn < turns:
            await table.checkpoint(lambda: save(count))
            turns_run.append(count.turn)
            await table.ask(0, yes_or_no())
            count.rolls.setdefault(0, []).append(table.random.below(1000))
            count.turn += 1
        return Outcome([0], "done")

    return game_of(rules)


async def say_yes(visitor, times):
    for _ in range(times):
        await visitor.ask("answer", prompt=visitor.view.prompt.id, option="yes")


def records(house, table):
    return [orjson.loads(step) for step in house.store.steps(table, 1, 10_000)]


def damage(house, table, numbers):
    for number in numbers:
        record = records(house, table)[number - 1]
        record["checkpoint"] = record["checkpoint"][:40] + "AAAA" + record["checkpoint"][44:]
        query = "UPDATE steps SET step = ? WHERE table_id = ? AND number = ?"
        house.store.change(query, orjson.dumps(record), table, number)


@pytest.mark.parametrize(("damaged", "first_turn"), [((), 58), ((60,), 46), ((36, 48, 60), 0)])
async def test_a_game_goes_on_from_its_latest_sound_checkpoint(damaged, first_turn):
    turns_run = []
    async with open_house(rolling(turns_run)) as house:
        _, straight = await house.seat(1, "toy", seed=7)
        await say_yes(straight, 80)
        table, ann = await house.seat(1, "toy", seed=7)
        await say_yes(ann, 60)
        damage(house, table, damaged)

        await house.restart()
        turns_run.clear()
        ann = await house.come_back(ann, table)

        assert turns_run == list(range(first_turn, 61))
        assert ann.view.prompt.id == 61
        await say_yes(ann, 20)
        assert (ann.view.private, ann.view.events) == (straight.view.private, straight.view.events)


async def test_a_checkpoint_of_another_shape_is_passed_over():
    @define
    class Renamed:
        turn: int = 0
        rolls: dict[int, list[int]] = Factory(dict)

    turns_run = []
    async with open_house(rolling([], save=lambda count: {"old_name": count.turn})) as house:
        table, ann = await house.seat(1, "toy")
        await say_yes(ann, 30)

        await house.restart(rolling(turns_run, Renamed))

        assert (await house.come_back(ann, table)).view.prompt.id == 31
        assert turns_run == list(range(31))


async def test_a_checkpoint_that_cannot_be_written_does_not_end_the_game(capsys):
    async with open_house(rolling([], save=lambda count: object())) as house:
        _, ann = await house.seat(1, "toy")

        await say_yes(ann, 80)

        assert ann.view.ended.reason == "done"
        assert capsys.readouterr().out.count("a checkpoint cannot be written") == 1


@pytest.mark.parametrize("state_bytes", [10, 3000, 20_000])
async def test_checkpoints_at_most_double_the_journal(state_bytes):
    def padded(count):
        return {"turn": count.turn, "padding": os.urandom(state_bytes).hex()}

    async with open_house(rolling([], save=padded, turns=300)) as house:
        table, ann = await house.seat(1, "toy")
        for _ in range(3):
            await say_yes(ann, 90)
            await house.restart()
            ann = await house.come_back(ann, table)

        whole = plain = 0
        for record in records(house, table):
            whole += len(orjson.dumps(record))
            plain += len(orjson.dumps({k: v for k, v in record.items() if k != "checkpoint"}))
            assert whole <= 2 * plain
        assert whole > plain


async def test_no_frame_or_replay_has_a_checkpoint():
    async with open_house(rolling([], turns=20)) as house:
        table, ann = await house.seat(1, "toy")
        await say_yes(ann, 20)

        (checkpoint,) = (
            each["checkpoint"] for each in records(house, table) if "checkpoint" in each
        )
        replays = [(await house.http(f"/replay/{table}?seat={seat}"))[1] for seat in (0, "all")]
        assert checkpoint[:24] not in str([ann.raw, replays])


async def test_talk_a_timer_and_other_seats_prompts_outlast_a_checkpoint():
    resumed = []

    async def rules(table):
        if not (state := table.resume(dict)):
            state = {"answers": 0}
            await table.talk.open([0], to=[0])
            await table.talk.begin_lap([1, 0])
            await table.talk.end_turn("first")
            table.start_timer("race", 1000)
        resumed.append(state["answers"])
        table.open(1, yes_or_no(seconds=500))
        while state["answers"] < 40:
            await table.checkpoint(state)
            table.open(0, yes_or_no(), on_timer=True)
            await table.next_input()
            state["answers"] += 1
        lines = [line.text for line in await table.talk.record()]
        return Outcome([table.talk.speaker], "done", Label(" ".join(lines)))

    async with open_house(game_of(rules)) as house:
        table, ann, bo = await house.seat(2, "toy")
        await ann.ask("say", text="second")
        await trio.sleep(100)
        await say_yes(ann, 30)

        await house.restart()
        ann, bo = await house.come_back(ann, table), await house.come_back(bo, table)

        assert resumed[-1] > 0
        assert (bo.view.prompt.id, bo.view.prompt.ms_left) == (1, 400_000)
        assert (ann.view.prompt.id, ann.view.timer["ms_left"]) == (31, 900_000)
        assert await bo.refused("say", text="may I?") == "may_not_speak"
        await ann.ask("say", text="third")
        await say_yes(ann, 10)
        assert (ann.view.ended.winners, ann.view.events[-1]["label"]) == (
            (0,),
            "first second third",
        )
