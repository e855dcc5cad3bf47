"""A seat's committed prompt and its deadline are its player actor's, whatever its bot is doing."""

import pytest
import trio

from actors.table.rules.outcome import Outcome
from teahouse import slow_work
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


def thinking_for(seconds):
    async def think(view, prompt):
        with slow_work():
            await trio.sleep(seconds)
        return "yes"

    return lambda _: think


async def twice(table):
    answers = [await table.ask(0, yes_or_no(seconds=30)) for _ in range(2)]
    return Outcome([0], " ".join(answer.option for answer in answers))


async def test_a_snapshot_has_the_time_left_and_does_not_wait_for_a_thinking_bot():
    async with open_house(game_of(twice, bot=thinking_for(20))) as house:
        table, ann = await house.seat(1, "toy")
        await ann.send("hint")
        await trio.sleep(4)
        began = trio.current_time()

        again = await house.come_back(ann, table)

        assert trio.current_time() == began
        assert (again.view.prompt.id, again.view.prompt.ms_left) == (1, 26_000)


async def test_a_bot_that_thinks_past_the_deadline_costs_one_prompt_and_not_two():
    async with open_house(game_of(twice, bot=thinking_for(100))) as house:
        table = await (await house.visit()).create("toy", seats=1, bots=1)
        watcher = await house.watch(table)

        await trio.sleep(59)
        assert watcher.view.ended is None
        await trio.sleep(2)
        assert watcher.view.ended.reason == "no no"


async def test_a_watcher_who_comes_and_goes_does_not_put_off_a_bot():
    async with open_house(game_of(twice, bot=thinking_for(0))) as house:
        table = await (await house.visit()).create("toy", seats=1, bots=1, bot_seconds=4)

        for _ in range(6):
            await trio.sleep(2)
            watcher = await house.watch(table)
            await watcher.drop()

        assert watcher.view.ended.reason == "yes yes"


async def test_a_stand_in_has_until_the_end_of_a_timer_that_was_restarted():
    async def rules(table):
        table.start_timer("round", 5)
        table.open(0, yes_or_no(), on_timer=True)
        table.open(1, yes_or_no(seconds=None))
        await table.next_input()
        table.start_timer("round", 100)
        return Outcome([0], (await table.next_input()).option)

    async with open_house(game_of(rules, bot=thinking_for(10))) as house:
        _, ann, bo = await house.seat(2, "toy")
        await bo.ask("answer", prompt=1, option="yes")
        await trio.sleep(20)

        await ann.ask("leave")
        await bo.until(lambda: bo.view.ended)

        assert bo.view.ended.reason == "yes"


async def test_a_player_who_was_not_being_asked_when_the_clock_stopped_keeps_its_deadline():
    async def in_turn(table):
        answers = [await table.ask(seat, yes_or_no(seconds=30)) for seat in table.seats]
        return Outcome([0], " ".join(answer.option for answer in answers))

    async with open_house(game_of(in_turn)) as house:
        table, ann, bo = await house.seat(2, "toy")
        await house.restart()
        await trio.sleep(500)
        ann, bo = await house.come_back(ann, table), await house.come_back(bo, table)
        await ann.until(lambda: ann.view.prompt)
        await ann.send("answer", prompt=1, option="yes")

        await trio.sleep(29)
        assert bo.view.ended is None
        await trio.sleep(2)
        assert bo.view.ended.reason == "yes no"
