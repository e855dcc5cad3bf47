"""A long log is read in pages, between which other tables run."""

import pytest
import trio

from actors.table.delivery.view_state import PAGE_EVENTS
from actors.table.model.steps import Event
from actors.table.rules.outcome import Outcome
from protocol.view import View
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time

EVENTS = 5 * PAGE_EVENTS
# Seat 0 sees nothing of the first pages, nor of every third event in the rest.
SEEN = [number for number in range(2 * PAGE_EVENTS, EVENTS) if number % 3]


async def noisy(table):
    for number in range(EVENTS):
        hidden = number < 2 * PAGE_EVENTS or number % 3 == 0
        table.emit({"type": "noise", "number": number, "text": "la" * 100}, to=int(hidden))
    await table.ask(0, yes_or_no(seconds=1000))
    return Outcome([0], "done")


def numbers(events):
    return [event["number"] for event in events if event["type"] == "noise"]


def bot(_):
    return lambda view, _: "yes" if numbers(view.events) == SEEN else "no"


@pytest.fixture
def moments(monkeypatch):
    """Call it with a method, for a list that gains the time of each call."""

    def follow(owner, name):
        times, method = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a: times.append(trio.current_time()) or method(*a))
        return times

    return follow


async def test_whoever_joins_gets_the_whole_log_a_page_at_a_time(moments):
    async with open_house(game_of(noisy)) as house:
        table, ann, _ = await house.seat(2, "toy")
        await ann.until(lambda: ann.view.prompt)
        read_at = moments(Event, "read")
        # The log has been read in English already.
        again = await house.visit(token=ann.token, language="zh")
        await again.ask("join", table=table)

        assert numbers(again.view.events) == SEEN
        assert len(read_at) > EVENTS
        assert max(map(read_at.count, set(read_at))) <= PAGE_EVENTS + 10


async def test_a_hints_bot_reads_the_whole_log_with_rests_between(moments):
    async with open_house(game_of(noisy, bot=bot)) as house:
        _, ann, _ = await house.seat(2, "toy", hints=True)
        await ann.until(lambda: ann.view.prompt)
        taken_at = moments(View, "take")

        assert (await ann.ask("hint"))["option"] == "yes"
        assert len(set(taken_at)) >= 3


async def test_a_watcher_of_a_long_game_does_not_wait_with_the_unattended_tables():
    async with open_house(game_of(noisy, bot=bot)) as house:
        ann = await house.visit()
        table = await ann.create("toy", seats=2, bots=2, bot_seconds=60)
        await trio.sleep(1)
        house.daemon.directory.accounts.unattended.spent += 1

        with trio.fail_after(1):
            assert (await ann.ask("watch", table=table))["type"] == "joined"
