import lzma
import re
from random import Random

import orjson
import pytest
import trio

from actors.journal.stores.sqlite import FILE_NAME, SqliteStore
from protocol.view import View
from tests.actors.server.club.members import (
    DUEL,
    PASSWORD,
    admin,
    closed,
    duel,
    finish,
    id_of,
    look,
    member,
    refusal,
    sit,
)
from tests.saved.test_saved_stores import HERE as SAVED
from tests.saved.test_saved_stores import play_to_the_end
from tests.support.house import open_house


def all_stored(house):
    names = house.store.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = (row for (name,) in names for row in house.store.read(f"SELECT * FROM {name}"))
    cells = (cell for row in rows for cell in row)
    return " ".join(c.decode(errors="replace") if type(c) is bytes else str(c) for c in cells)


async def until_erased(house):
    while house.store.read("SELECT 1 FROM erasures"):  # noqa: ASYNC110
        await trio.sleep(0.05)


async def test_a_member_exports_their_own_data_and_nobody_elses(open_club):
    async with open_club() as house:
        ann, bo = await member(house, "ann"), await member(house, "bo")
        table = await sit(ann, bo, rated=True, private=True)
        await ann.ask("say", text="mine")
        await bo.ask("say", text="not mine")
        await finish(ann)

        status, data, _ = await house.http(
            "/export", headers={"authorization": f"Bearer {ann.token}"}
        )

        assert (status, data["handle"], len(data["rankings"])) == (200, "ann", 1)
        assert [(each["table"], each["talk"]) for each in data["results"]] == [(table, ["mine"])]
        assert "argon2" not in str(data)
        assert (await look(house, "players/ann/export"))["results"] == data["results"]
        guest = {"authorization": f"Bearer {(await house.visit('cy')).token}"}
        assert [(await house.http("/export", headers=h))[0] for h in (None, guest)] == [401, 403]


async def test_erasing_takes_a_members_name_and_talk_and_leaves_the_games(open_club):
    async with open_club() as house:
        zed, bo = await member(house, "Zedekiah"), await member(house, "bo")
        table = await sit(zed, bo, rated=True)
        await zed.ask("say", text="my address is 5 Elm St")
        await bo.ask("say", text="hello Zedekiah")
        await finish(zed)
        await bo.ask("report", player=id_of(zed))
        rating = (await bo.ask("profile"))["rankings"][0]["rating"]

        assert await zed.refused("erase", password="not mine") == "bad_sign_in"
        await zed.ask("erase", password=PASSWORD)

        assert await closed(zed) == 4002
        assert await refusal(house, token=zed.token) == "bad_token"
        assert await refusal(house, "Zedekiah", password=PASSWORD) == "bad_sign_in"
        await until_erased(house)
        assert await closed(bo) == 1012
        bo = await house.come_back(bo, table)
        await admin(house, "ratings/rebuild")
        replay = (await house.http(f"/replay/{table}?seat=all"))[1]
        board = (await bo.ask("leaderboard", game="duel"))["rankings"]
        shown = [bo.frames, replay, await bo.ask("history"), await look(house, "results.csv")]
        assert not any(trace in str(shown) for trace in ("Zedekiah", "Elm"))
        assert (await look(house, "reports"))["reports"] == []
        assert [event["text"] for event in bo.events("said")] == ["[erased]", "hello [erased]"]
        assert (replay["names"], replay["ended"]["winners"]) == (["[erased]", "bo"], [0])
        assert [(each["rank"], each["name"], each["rating"]) for each in board] == [
            (1, "bo", rating)
        ]
        assert id_of(await member(house, "Zedekiah")) != id_of(zed)


@pytest.mark.virtual_time
async def test_nothing_is_left_in_tables_that_they_left_were_awaited_at_or_still_play_at():
    async with open_house(DUEL) as house:
        zed, bo, cy = (
            await member(house, "Zedekiah"),
            await house.visit("bo"),
            await house.visit("cy"),
        )
        await duel(zed, bo)
        await bo.ask("rematch")
        visited = await sit(cy, zed, seats=3)
        await zed.ask("leave")
        await admin(house, f"tables/{visited}/close")
        await sit(cy, zed, seats=2)
        await zed.ask("say", text="5 Elm St")

        await admin(house, "players/Zedekiah/erase")

        await cy.until(lambda: cy.table["players"]["1"].get("left"))
        await finish(cy)
        await trio.sleep(1000)
        assert not any(trace in all_stored(house).lower() for trace in ("zedekiah", "elm st"))
        assert house.store.read("SELECT * FROM erasures") == []


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("game", "seats", "name"),
    [
        ("ghost", 5, "Zedekiah"),
        ("ghost", 5, "vote"),
        pytest.param("skirmish", 2, "张三丰", marks=pytest.mark.slow),
        pytest.param("sanguosha", 3, "Zedekiah", marks=pytest.mark.slow),
    ],
)
async def test_a_real_games_replay_is_the_same_but_for_the_name_and_the_words(game, seats, name):
    async def replayed():
        view = View()
        for step in (await house.http(f"/replay/{table}?seat=0"))[1]["steps"]:
            view.take(step)
        return view

    def wordless(value):
        if isinstance(value, dict):
            return {
                k: wordless(v) for k, v in value.items() if k not in ("label", "text", "players")
            }
        return [wordless(each) for each in value] if isinstance(value, list) else value

    async with open_house(game, limits={"message_burst": 100_000}, bot_pace=0) as house:
        zed = await member(house, name)
        table = await sit(zed, game=game, seats=seats, bots=seats - 1, seed=1)
        await play_to_the_end(zed, house.games[game].bot(Random(1)))
        before = await replayed()

        await zed.ask("erase", password=PASSWORD)
        await trio.sleep(5)

        after = await replayed()
        assert wordless([after.public, after.events]) == wordless([before.public, before.events])
        assert after.name(0) == "[erased]"
        assert name == "vote" or name not in all_stored(house)
        assert {e["text"] for e in after.events if e["type"] == "spoke" and e["seat"] == 0} <= {
            "[erased]"
        }


@pytest.mark.virtual_time
async def test_a_damaged_record_does_not_stop_the_erasing_of_others():
    async with open_house(DUEL) as house:
        zed, bo = await member(house, "Zedekiah"), await house.visit("bo")
        damaged, _ = await duel(zed, bo), await duel(zed, bo)
        await bo.drop()
        house.store.change("UPDATE tables SET seating = '[]', listing = '{' WHERE id = ?", damaged)
        house.store.change("UPDATE steps SET step = '7' WHERE number = 1 AND table_id = ?", damaged)

        await zed.ask("erase", password=PASSWORD)
        await trio.sleep(5)

        assert "Zedekiah" not in all_stored(house)


@pytest.mark.virtual_time
async def test_erasing_twice_spares_whoever_moved_into_their_first_seat():
    async with open_house(DUEL) as house:
        ann, zed, bo = [await member(house, name) for name in ("ann", "Zedekiah", "bo")]
        table = await ann.create("duel", seats=4)
        for person, seat in ((ann, 0), (zed, 2), (bo, 3)):
            await person.ask("join", table=table, seat=seat)
        await ann.ask("start")
        await zed.ask("say", text="from seat 1")
        await bo.ask("say", text="from seat 2")
        await finish(ann)

        for _ in range(2):
            house.store.change("INSERT INTO erasures VALUES (?, ?)", table, id_of(zed))
            await trio.sleep(100)

        said = (await house.watch(table)).events("said")
        assert [event["text"] for event in said] == ["[erased]", "from seat 2"]


@pytest.mark.slow
async def test_a_guest_of_release_0_1_can_be_erased_from_its_games(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress((SAVED / "0.1.sqlite.xz").read_bytes()))
    seen = orjson.loads(lzma.decompress((SAVED / "0.1.seen.json.xz").read_bytes()))
    async with open_house(store=SqliteStore.open(tmp_path)) as house:
        for game in (each for each in seen if each["events"][-1]["type"] == "ended"):
            route = f"/replay/{game['table']}?seat=all"
            before = (await house.http(route))[1]
            await admin(house, f"players/{id_of(await house.visit(token=game['token']))}/erase")
            await until_erased(house)

            after, name = (await house.http(route))[1], rf"\b{before['names'][0]}\b"
            assert re.search(name, str(before["steps"]))
            assert not re.search(name, str(after))
            assert (len(after["steps"]), after["ended"]) == (len(before["steps"]), before["ended"])
