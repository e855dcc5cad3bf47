import pytest

from actors.games.relay.game import RELAY
from actors.testing.scenario import move, scenario


async def test_a_script_that_foresees_every_prompt_passes():
    async with scenario(RELAY, seats=2, options={"turns": 2}) as table:
        await table.play(move(0, "speak", text="a"), move(1, "speak", text="b"))

        assert table.ended.reason == "finished"


async def test_an_unscripted_prompt_fails():
    async with scenario(RELAY, seats=2) as table:
        with pytest.raises(AssertionError, match=r"unscripted: .*seat 1 has speak"):
            await table.play(move(0, "speak", text="a"))


async def test_a_prompt_that_was_foreseen_but_never_comes_fails():
    async with scenario(RELAY, seats=2, options={"turns": 1}) as table:
        with pytest.raises(AssertionError, match=r"expected to ask \[1\], but nobody"):
            await table.play(move(0, "speak", text="a"), then=[1])


async def test_an_answer_that_is_left_over_fails():
    async with scenario(RELAY, seats=2, options={"turns": 1}) as table:
        with pytest.raises(AssertionError, match=r"answer 2 \(speak, seat 1\) is unused"):
            await table.play(move(0, "speak", text="a"), move(1, "speak", text="b"))


async def test_an_answer_out_of_turn_fails():
    async with scenario(RELAY, seats=2) as table:
        with pytest.raises(AssertionError, match="is unused: seat 0 has speak"):
            await table.play(move(1, "speak", text="a"))


async def test_an_answer_that_does_not_fit_fails_with_the_cause():
    async with scenario(RELAY, seats=2) as table:
        with pytest.raises(AssertionError, match="'shout' is not one of this prompt's options"):
            await table.play(move(0, "shout"))


async def test_the_prompt_of_a_seat_that_is_not_asked_fails():
    async with scenario(RELAY, seats=2) as table:
        with pytest.raises(AssertionError, match="seat 1 is not being asked"):
            table.prompt(1)
