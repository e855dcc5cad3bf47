"""How long a model takes at a live table does not show whether it had a choice."""

import pytest
import trio
from attrs import evolve

from clients.llm.live import LivePlayer
from clients.llm.models import Reply
from protocol.messages.prompts import Answer, Option, Prompt
from protocol.text import Label
from protocol.view import View

PASS = Option("pass", Label("Pass"))
CHOICE = Prompt("respond", Label("Dodge?"), [Option("dodge", Label("Dodge")), PASS], "pass")
NO_CHOICE = evolve(CHOICE, options=[PASS], optional=True)
VIEW = View(0, {"table": {"players": {"0": {"name": "Ann"}}}})


class SlowModel:
    async def ask(self, question, usage, deadline):
        await trio.sleep(5)
        return Reply('{"move": {"option": "pass"}}')


class StillTable:
    async def until(self, condition):
        await trio.sleep_forever()


@pytest.fixture
def player():
    return LivePlayer(StillTable(), SlowModel(), "", "en")


async def seconds_to_pass(player, prompt):
    began = trio.current_time()
    assert await player(VIEW, prompt) == Answer("pass")
    return trio.current_time() - began


async def test_a_forced_pass_takes_about_as_long_as_a_chosen_one(player, autojump_clock):
    assert await seconds_to_pass(player, CHOICE) == 5
    times = [await seconds_to_pass(player, NO_CHOICE) for _ in range(30)]
    assert 4 <= min(times) < max(times) <= 6


async def test_even_the_first_forced_pass_is_not_instant(player, autojump_clock):
    assert await seconds_to_pass(player, NO_CHOICE) >= 0.8


async def test_the_wait_ends_before_the_window_does(player, autojump_clock):
    await seconds_to_pass(player, CHOICE)
    assert await seconds_to_pass(player, evolve(NO_CHOICE, ms_left=2000)) == 1.5


async def test_a_forced_move_outside_a_response_window_does_not_wait(player, autojump_clock):
    assert await seconds_to_pass(player, evolve(NO_CHOICE, optional=False)) == 0
