import pytest
import trio

from protocol.view import View
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time

GHOST = {"seed": 1, "turn_seconds": 1}


def fold(replay):
    view = View()
    for step in replay["steps"]:
        view.take(step)
    return view


async def test_a_running_game_has_no_replay(house):
    table, *_ = await house.seat(5, "ghost", **GHOST)

    for query in ("", "?seat=0", "?seat=all"):
        status, body, _ = await house.http(f"/replay/{table}{query}")
        assert (status, body["code"]) == (409, "not_finished")


async def test_a_replay_is_what_that_seat_saw_even_when_the_rules_are_gone(house):
    table, *people = await house.seat(5, "ghost", **GHOST)
    watcher = await house.watch(table)
    await watcher.until(lambda: watcher.view.ended)
    await trio.sleep(1)
    del house.games["ghost"]
    await house.restart()

    for viewer, query in [*((p, f"?seat={p.view.seat}") for p in people), (watcher, "")]:
        replayed = fold((await house.http(f"/replay/{table}{query}"))[1])
        assert replayed.events == viewer.view.events
        assert (replayed.public, replayed.private) == (viewer.view.public, viewer.view.private)


async def test_only_the_replay_still_shows_what_was_erased(house):
    table, *people = await house.seat(5, "ghost", **GHOST)
    ghost = next(person for person in people if "ghosts" in person.view.private)
    await ghost.ask("say", text="boo")
    await ghost.until(lambda: ghost.view.ended)

    everything = (await house.http(f"/replay/{table}?seat=all&language=zh"))[1]

    events = [event for step in everything["steps"] for event in step.get("events", ())]
    said = {"type": "said", "seat": ghost.view.seat, "text": "boo", "erasable": True}
    said["label"] = f"{ghost.view.name(ghost.view.seat)}: boo"
    assert {**said, "seen_by": [ghost.view.seat]} in events
    assert "seen_by" not in events[0]
    assert events[0]["label"] == "游戏开始。"
    assert everything["seed"] == "1"
    assert "boo" not in (await house.come_back(ghost, table)).raw[-1]
    assert b"boo" not in str((await house.http(f"/replay/{table}"))[1]).encode()


@pytest.mark.parametrize(("query", "status"), [("?seat=1", 400), ("?seat=-1", 400), ("x", 404)])
async def test_a_bad_request_for_a_replay_is_refused(house, query, status):
    table, ann = await house.seat(1, options={"turns": 1})
    await ann.speak()

    assert (await house.http(f"/replay/{table}{query}"))[0] == status


@pytest.mark.parametrize(("days", "status"), [(None, 200), (1, 200), (0, 404)])
async def test_retention_deletes_only_old_finished_games_and_only_if_asked(days, status):
    async with open_house(retention_days=days) as house:
        finished, ann = await house.seat(1, options={"turns": 1})
        running, bo = await house.seat(1, deadlines={"speak": None})
        await ann.speak()

        await house.restart()
        await trio.sleep(1)

        assert (await house.http(f"/replay/{finished}"))[0] == status
        assert (await house.come_back(bo, running)).view.prompt.id == 1
