import threading

import pytest
import trio

from actors.runtime.fairness import Claimant, FairQueue, act_for
from protocol.errors import Code, Refusal

pytestmark = pytest.mark.virtual_time


async def starts(queue, *jobs):
    """When each job's turn began. A job is its claimant, when it comes, and how long it lasts."""
    began = {}

    async def work(number, claimant, comes, seconds):
        act_for(claimant)
        await trio.sleep(comes + number / 1e6)
        async with queue.turn():
            began[number] = round(trio.current_time() - zero, 1)
            await trio.sleep(seconds)

    zero = trio.current_time()
    async with trio.open_nursery() as nursery:
        for number, job in enumerate(jobs):
            nursery.start_soon(work, number, *job)
    return [began[number] for number in range(len(jobs))]


async def test_a_stranger_goes_ahead_of_a_long_line_from_one_opener():
    line = [(Claimant("greedy"), 0, 1) for _ in range(10)]
    assert (await starts(FairQueue(), *line, (Claimant("stranger"), 0.5, 1)))[-1] == 1


async def test_turns_go_by_cost_and_not_by_count():
    heavy, light = [(Claimant("heavy"), 0, 3)] * 2, [(Claimant("light"), 0, 0.5)] * 4
    assert await starts(FairQueue(), *heavy, *light) == [0, 5, 3, 3.5, 4, 4.5]


async def test_one_openers_tables_take_turns():
    first, second = Claimant("ann"), Claimant("ann")
    assert await starts(FairQueue(), *[(first, 0, 1)] * 3, (second, 0, 1)) == [0, 2, 3, 1]


async def test_people_go_first_but_bots_are_not_starved():
    people = [(Claimant("ann"), 0, 1)] * 6
    bots = (Claimant("bo", attended=False), 0.1, 1)
    assert await starts(FairQueue(), *people, bots) == [0, 1, 2, 4, 5, 6, 3]


@pytest.mark.parametrize("attended", [True, False])
async def test_the_last_slot_is_kept_for_a_newcomer(attended):
    line = [(Claimant("greedy", attended), 0, 10) for _ in range(3)]
    assert await starts(FairQueue(2), *line, (Claimant("stranger"), 1, 1)) == [0, 10, 20, 1]


async def test_an_opener_past_the_budget_is_told_how_long_to_wait():
    queue = FairQueue(seconds_per_minute=5)
    await starts(queue, (Claimant("greedy"), 0, 10), (Claimant(None), 0, 10))
    with pytest.raises(Refusal) as refused:
        await queue.turn(Claimant("greedy")).__aenter__()
    assert refused.value.code is Code.RATE_LIMITED

    wait = refused.value.retry_ms / 1000
    jobs = (Claimant("stranger"), 0, 0), (Claimant(None), 0, 0), (Claimant("greedy"), wait, 0)
    assert await starts(queue, *jobs) == [0, 0, round(wait, 1)]


async def test_a_cancelled_turn_is_given_back_whether_or_not_it_had_begun():
    queue = FairQueue()
    with trio.move_on_after(1):
        await starts(queue, *[(Claimant("ann"), 0, 5)] * 3)
    assert await starts(queue, (Claimant("bo"), 0, 1)) == [0]


async def test_work_can_be_done_in_a_thread():
    assert await FairQueue().in_thread(threading.get_ident) != threading.get_ident()
