import gc
import weakref

import pytest
import trio

from actors.cards.model.elements import Face
from actors.runtime import garbage
from actors.table.rules.outcome import Outcome
from tests.support.games import game_of, yes_or_no
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def blocks(nursery, monkeypatch):
    """The size of memory, as the collector will see it. Python's own collections are off."""
    size = [1000]
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: size[0])
    gc.disable()
    nursery.start_soon(garbage.collect_garbage)
    await trio.sleep(0.025)
    yield size
    gc.unfreeze()
    gc.enable()


async def test_a_steady_stream_of_young_cycles_is_collected_as_it_comes(blocks):
    for _ in range(30):
        cycles = [weakref.ref(Cycle()) for _ in range(500)]
        await trio.sleep(0.05)

        assert not any(cycle() for cycle in cycles)


@pytest.mark.parametrize("begun_by", ["the tick", "Python", "a finished game"])
async def test_no_pass_goes_through_a_pile_of_young_objects(blocks, nursery, begun_by):
    finished, sizes = garbage.finished_games(), []
    nursery.start_soon(garbage.collect_games, finished)
    old = [[] for _ in range(100_000)]
    gc.freeze()

    def note(phase, _):
        if phase == "start":
            sizes.append(len(gc.get_objects()))

    thresholds = gc.get_threshold()
    gc.set_threshold(garbage._AUTOMATIC_THRESHOLD)
    gc.callbacks.append(note)
    try:
        if begun_by == "a finished game":
            finished.offer([{"cards": []}])
            await trio.sleep(0.04)
        # Each takes the place of one that is freed, so Python's count of young objects stays low.
        for place in range(len(old)):
            old[place] = []
        if begun_by == "Python":
            gc.enable()
            old += [[] for _ in range(garbage._AUTOMATIC_THRESHOLD + 100)]
        await trio.sleep(1)
    finally:
        gc.callbacks.remove(note)
        gc.set_threshold(*thresholds)

    assert 0 < max(sizes) < 50_000


async def test_an_old_cycle_waits_until_memory_has_doubled(blocks):
    cycle = Cycle()
    await trio.sleep(1)
    cycle = weakref.ref(cycle)

    blocks[0] = 1900
    await trio.sleep(11)
    assert cycle()

    blocks[0] = 2100
    await trio.sleep(11)
    assert not cycle()


async def test_memory_that_comes_with_new_tasks_brings_no_full_pass(blocks, nursery):
    cycle = Cycle()
    await trio.sleep(1)
    cycle = weakref.ref(cycle)

    for _ in range(200):
        nursery.start_soon(trio.sleep_forever)
    blocks[0] = 10_000
    await trio.sleep(21)
    assert cycle()

    # One more task explains only its own share.
    nursery.start_soon(trio.sleep_forever)
    blocks[0] = 21_000
    await trio.sleep(11)
    assert not cycle()


async def test_a_finished_table_leaves_little_for_the_collector():
    async def noisy(table):
        await table.ask(0, yes_or_no())
        for number in range(2000):
            table.emit({"type": "noise", "number": number}, to=0)
        return Outcome([0], "done")

    async with open_house(game_of(noisy)) as house:
        _, ann = await house.seat(1, "toy", seats=2, bots=1)
        gc.collect()
        gc.disable()
        try:
            await ann.until(lambda: ann.view.ended)
            await ann.drop()
            await trio.sleep(100)

            assert gc.collect() < 300
        finally:
            gc.enable()


@pytest.fixture
async def collecting(blocks, nursery):
    """Call it with a house, to have its finished games collected as a server's are."""
    finished = garbage.finished_games()
    nursery.start_soon(garbage.collect_games, finished)
    return lambda house: setattr(house.daemon.directory.guard, "on_finished", finished.offer)


@pytest.mark.parametrize("ending", ["returning", "raising", "being closed", "being suspended"])
async def test_a_game_and_its_bot_give_back_their_cycles_with_no_full_pass(collecting, ending):
    held = []

    def remember():
        held.append(weakref.ref(cycle := Cycle()))
        return cycle

    async def play(table, state):
        await table.ask(1, yes_or_no())
        await table.ask(0, yes_or_no(seconds=1000))
        assert ending != "raising", state

    async def rules(table):
        outer = remember()
        await play(table, remember() if ending == "raising" else outer)
        return Outcome([0], "done")

    def bot(_):
        memory = remember()
        return lambda *_: memory and "yes"

    async with open_house(game_of(rules, bot=bot)) as house:
        collecting(house)
        table, ann = await house.seat(1, "toy", seats=2, bots=1)
        await ann.until(lambda: ann.view.prompt)
        await trio.sleep(1)
        if ending == "being closed":
            await house.http(f"/admin/tables/{table}/close", "POST", ADMIN)
        elif ending != "being suspended":
            await ann.ask("answer", prompt=1, option="yes")
        await ann.drop()
        await trio.sleep(33 if ending == "being suspended" else 2)

        assert len(held) >= 2
        assert not any(each() for each in held)


async def test_what_a_game_shares_is_unharmed_and_is_collected_once_it_is_let_go(blocks, nursery):
    finished = garbage.finished_games()
    nursery.start_soon(garbage.collect_games, finished)
    shared = Cycle()
    await trio.sleep(1)

    finished.offer([{"cards": shared, "gone": weakref.proxy(set())}])
    await trio.sleep(1)
    assert shared.itself is shared

    shared = weakref.ref(shared)
    await trio.sleep(31)
    assert not shared()


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats"), [("skirmish", 2), ("sanguosha", 3)])
async def test_a_card_game_leaves_no_card_behind(collecting, game, seats):
    def cards():
        gc.unfreeze()
        return sum(type(each) is Face for each in gc.get_objects())

    async with open_house(game) as house:
        collecting(house)
        ann, before = await house.visit(), cards()
        for seed in range(4):
            table = await ann.create(game, seats=seats, bots=seats, seed=seed, bot_seconds=0)
            await ann.ask("watch", table=table)
            await ann.until(lambda: ann.view.ended)
        await ann.drop()
        await trio.sleep(40)

        assert cards() == before
