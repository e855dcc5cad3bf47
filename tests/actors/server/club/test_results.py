import csv
import io
import lzma
from pathlib import Path

import orjson
import pytest
import trio

from actors.journal.stores.copying import copy_to_postgres
from actors.journal.stores.formats import migration
from actors.journal.stores.opening import open_postgres
from actors.journal.stores.sqlite import FILE_NAME, SqliteStore
from tests.actors.server.club.members import DUEL, admin, duel, finish, id_of, look, member, sit
from tests.support.house import open_house

SAVED = Path(__file__).parents[3] / "saved"


async def tables(visitor, **fields):
    return [each["table"] for each in (await visitor.ask("history", **fields))["results"]]


async def test_the_feed_gives_each_game_that_began_once_and_in_order(open_club):
    async with open_club() as house:
        ann, bo = await house.visit("ann"), await house.visit("bo")
        played = [await duel(ann, bo) for _ in range(3)]
        await ann.ask("rematch")
        await admin(house, f"tables/{await ann.create('duel')}/close")

        first = await look(house, "results?limit=2")
        second = await look(house, f"results?after={first['next']}")

        assert [each["table"] for each in first["results"] + second["results"]] == played
        assert await look(house, "results?after=3") == {"results": [], "next": second["next"]}
        assert first["results"][0]["seats"] == [
            {"player": id_of(ann), "name": "ann", "won": True, "score": 3},
            {"player": id_of(bo), "name": "bo", "won": False},
        ]


@pytest.mark.virtual_time
@pytest.mark.parametrize("took_effect", [False, True])
@pytest.mark.parametrize("crashes", [False, True])
async def test_a_result_stands_or_falls_with_its_last_step(took_effect, crashes):
    async with open_house(DUEL) as house:
        ann, bo = await house.visit("ann"), await house.visit("bo")
        table = await sit(ann, bo)
        await ann.until(lambda: ann.view.prompt)
        house.store.fault, house.store.after = "no disk", took_effect
        await ann.send("answer", prompt=ann.view.prompt.id, option="yes")
        await trio.sleep(3)
        house.store.fault = None
        if crashes:
            await house.restart()
        await trio.sleep(1)

        found = (await look(house, "results"))["results"]
        is_over = (await house.http(f"/replay/{table}"))[0] == 200
        assert len(found) == is_over == (took_effect or not crashes)


async def test_a_history_is_paged_and_shows_private_tables_only_to_their_players(open_club):
    async with open_club(limits={"message_burst": 1000}) as house:
        ann, bo, stranger = (
            await member(house, "ann"),
            await house.visit("bo"),
            await house.visit("cy"),
        )
        public = [await duel(ann, bo) for _ in range(21)]
        secret = await duel(ann, bo, private=True)

        page = await stranger.ask("history", player="ann")
        rest = await stranger.ask("history", player=id_of(ann), before=page["next"])

        assert [each["table"] for each in page["results"] + rest["results"]] == public[::-1]
        assert "next" not in rest
        assert (await tables(ann))[0] == (await tables(bo, game="duel"))[0] == secret
        assert await tables(ann, game="relay") == await tables(stranger) == []
        assert await stranger.refused("history", player=id_of(bo)) == "no_such_player"


async def test_a_result_outlives_its_replay(open_club):
    async with open_club() as house:
        ann = await house.visit("ann")
        await duel(ann, await house.visit("bo"))
        assert (await ann.ask("history"))["results"][0]["replay"] is True
        house.store.prune(1e12, 10)
        assert (await ann.ask("history"))["results"][0]["replay"] is False


async def test_names_stay_text_in_the_spreadsheet():
    async with open_house(DUEL) as house:
        await duel(await house.visit('=1+1,"x"'), await house.visit("张三"))
        text = (await look(house, "results.csv")).decode("utf-8-sig")
    rows = [(row["name"], row["won"], row["score"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [('\'=1+1,"x"', "1", "3"), ("张三", "0", "")]


async def test_a_reserved_seat_is_for_its_player_alone(open_club):
    async with open_club() as house:
        host, ann, bo, cy = [await house.visit(name) for name in ("host", "ann", "bo", "cy")]
        table = await host.create("duel", reserved=[None, id_of(ann), id_of(bo)])

        assert (await house.visit(token=bo.token)).frames[0]["tables"] == [table]
        assert (await cy.ask("list"))["tables"][0]["reserved"] == 2
        assert (await ann.ask("list", mine=True))["mine"] == [table]
        assert (await cy.ask("list", mine=True))["mine"] == []
        assert await cy.refused("join", table=table, seat=1) == "seat_taken"
        assert await ann.refused("join", table=table, seat=0) == "seat_taken"
        assert (await cy.ask("join", table=table))["seat"] == 0
        assert await host.refused("join", table=table) == "seat_taken"
        assert (await bo.ask("join", table=table))["seat"] == 2
        assert bo.table["reserved"] == [1]
        assert await cy.refused("start", bots=True) == "not_creator"
        await house.restart()
        assert (await house.come_back(ann, table)).view.seat == 1


async def test_seats_that_cannot_be_reserved_are_refused(house):
    ann = await house.visit()
    me = id_of(ann)
    for reserved, bots in (([me, me], 0), (["ann"], 0), ([None, None, me], 0), ([None, me], 1)):
        fields = {"game": "relay", "seats": 2, "bots": bots, "reserved": reserved}
        assert await ann.refused("create", **fields) == "bad_options"


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_the_finished_games_of_release_0_1_are_in_the_history(kind, tmp_path, request):
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress((SAVED / "0.1.sqlite.xz").read_bytes()))
    seen = orjson.loads(lzma.decompress((SAVED / "0.1.seen.json.xz").read_bytes()))
    finished = [each for each in seen if each["events"][-1]["type"] == "ended"]
    if kind == "postgres":
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(migration, "ADDITIONS", ())
            copy_to_postgres(tmp_path, url := request.getfixturevalue("database"))
    store = open_postgres(url) if kind == "postgres" else SqliteStore.open(tmp_path)

    async with open_house(store=store) as house:
        for game in finished:
            ann = await house.visit(token=game["token"])
            (result,) = (await ann.ask("history", game=game["game"]))["results"]
            ended = game["events"][-1]
            assert (result["table"], result["reason"]) == (game["table"], ended["reason"])
            assert [at for at, seat in enumerate(result["seats"]) if seat["won"]] == ended[
                "winners"
            ]
            assert result["seats"][0]["player"] == id_of(ann)
        await house.restart()
        assert len((await look(house, "results"))["results"]) == len(finished) == 5


async def test_older_codes_game_still_credits_someone_who_moved_and_left(tmp_path):
    async with open_house(DUEL, store=SqliteStore.open(tmp_path)) as house:
        ann, bo, cy = [await house.visit(name) for name in ("ann", "bo", "cy")]
        table = await ann.create("duel", seats=4)
        for person, seat in ((ann, 1), (cy, 0), (bo, 2), (bo, 3)):
            await person.ask("join", table=table, seat=seat)
        await cy.ask("leave")
        await ann.ask("start")
        await bo.ask("leave")
        await finish(ann)
        (written,) = (await look(house, "results"))["results"]
        seating = house.store.table(table).seating.replace(b'"former"', b'"unknown"')
        house.store.change("UPDATE tables SET seating = ?", seating)
        for name in ("results", "histories", "marks"):
            house.store.change(f"DELETE FROM {name}")
        await house.restart()

        (found,) = (await look(house, "results"))["results"]
        assert found["seats"] == written["seats"]
        assert [seat["player"] for seat in found["seats"]] == [id_of(ann), id_of(bo)]
