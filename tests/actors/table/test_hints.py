import pytest
import trio

from actors.table.rules.outcome import Outcome
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


def slow_bot(_):
    async def think(view, prompt):
        await trio.sleep(2)
        return "yes"

    return think


async def test_every_hint_gets_a_reply_though_the_game_ends_first():
    async def rules(table):
        await table.ask(0, yes_or_no())
        return Outcome([0], "done")

    async with open_house(game_of(rules, bot=slow_bot)) as house:
        _, ann = await house.seat(1, "toy")

        for ref in ("under way", "waiting"):
            await ann.send("hint", ref=ref)
        await trio.sleep(1)
        await ann.ask("answer", prompt=1, option="yes")
        await trio.sleep(10)

        assert [(frame["ref"], frame["code"]) for frame in ann.frames if "code" in frame] == [
            ("under way", "no_hint"),
            ("waiting", "no_hint"),
        ]


async def test_a_pile_of_hints_does_not_free_a_player_from_his_next_deadline():
    async def rules(table):
        await table.ask(0, yes_or_no(seconds=None))
        await table.ask(0, yes_or_no(seconds=60))
        return Outcome([1], "done")

    async with open_house(game_of(rules, bot=slow_bot)) as house:
        _, ann, bo = await house.seat(2, "toy", hints=True)

        for _ in range(20):
            await ann.send("hint")
            await trio.sleep(0.01)
        await ann.ask("answer", prompt=1, option="yes")
        await trio.sleep(61)

        assert bo.view.ended
