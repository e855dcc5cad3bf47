"""A bad record is confined to its table, which can still be read in part, and closed."""

import pytest
import trio

from protocol.view import View
from tests.support.house import ADMIN

pytestmark = pytest.mark.virtual_time

# Steps 1 and 2 open the table and seat its player. Step 3 is the first line.
DAMAGE = {
    "torn step": ("UPDATE steps SET step = substr(step, 1, 30) WHERE number = 6", "step 6", 3),
    "emptied step": ("UPDATE steps SET step = '{}' WHERE number = 6", "step 6", 3),
    "missing steps": ("DELETE FROM steps WHERE number IN (6, 7)", "step 6", 3),
    "missing page": ("DELETE FROM steps WHERE number BETWEEN 6 AND 110", "step 6", 3),
    "first step": ("DELETE FROM steps WHERE number = 1", "step 1", 0),
    "all steps": ("DELETE FROM steps", "step 1", 0),
    "torn setup": ("UPDATE setups SET setup = substr(setup, 1, 30)", "setup", 120),
    "missing setup": ("DELETE FROM setups", "setup", 120),
    "torn seating": ("UPDATE tables SET seating = substr(seating, 1, 30)", "seating", 120),
}


async def long_game(house, turns=200):
    table, ann = await house.seat(1, options={"turns": turns})
    for line in range(120):
        await ann.speak(str(line))
    return table, ann


def lines(view):
    return [int(event["text"]) for event in view.events if event["type"] == "spoke"]


async def replay(house, table):
    document, view = (await house.http(f"/replay/{table}"))[1], View()
    for step in document["steps"]:
        view.take(step)
    return document, view


@pytest.mark.parametrize("kind", DAMAGE)
async def test_a_damaged_game_is_held_shown_as_far_as_it_is_sound_and_closed(house, kind, capsys):
    query, part, sound = DAMAGE[kind]
    table, _ = await long_game(house)
    house.store.change(query)
    await house.restart()

    watcher = await house.watch(table)
    assert lines(watcher.view) == list(range(sound))
    label = "This game is on hold, because its record is damaged. Tell the operator."
    assert watcher.events("table_held")[0]["label"] == label
    assert f"actor='table {table}' damage='{part}'" in capsys.readouterr().out

    assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 200
    await watcher.until(lambda: watcher.view.ended)
    await house.restart()
    document, replayed = await replay(house, table)
    assert (lines(replayed), document["ended"]["reason"]) == (list(range(sound)), "closed")
    assert (await house.watch(table)).view.ended.reason == "closed"


async def test_the_replay_of_a_damaged_game_says_so_and_still_has_its_ending(house):
    table, ann = await long_game(house, turns=120)
    assert "damaged" not in (await replay(house, table))[0]

    house.store.change(DAMAGE["torn step"][0])

    document, replayed = await replay(house, table)
    assert (document["damaged"], lines(replayed)) == (True, [0, 1, 2])
    assert replayed.ended == ann.view.ended


async def test_a_damaged_game_expires_like_any_other(house):
    table, _ = await long_game(house)
    house.store.change(DAMAGE["missing steps"][0])
    house.store.change("UPDATE tables SET changed = changed - ?", 31 * 86400)
    await house.restart()

    await trio.sleep(3700)

    assert (await replay(house, table))[1].ended.reason == "abandoned"


async def test_a_damaged_table_that_was_still_waiting_is_closed(house):
    table, _ = await house.seat(1, seats=2)
    house.store.change(DAMAGE["torn setup"][0])

    await house.restart()

    assert (await house.watch(table)).view.ended.reason == "error"


async def test_a_damaged_listing_is_left_out_and_named(house, capsys):
    torn, ann = await house.seat(1)
    sound, _ = await house.seat(1)
    house.store.change("UPDATE tables SET listing = substr(listing, 1, 30) WHERE id = ?", torn)

    assert [each["table"] for each in (await ann.ask("list"))["tables"]] == [sound]
    assert f"table='{torn}' event=\"a table's listing is damaged\"" in capsys.readouterr().out
    assert (await ann.speak())["answered"] == 1
