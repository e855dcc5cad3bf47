"""Who is told what, before a game and between two."""

import pytest
import trio
from attrs import frozen

from actors.table.rules.outcome import Outcome
from tests.support.games import asking_first_seat, game_of, yes_or_no
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time


async def returning(house, visitor, name="someone"):
    return await house.visit(name, token=visitor.token)


async def test_someone_who_is_unseated_offline_is_told_and_stays_out(house):
    table, ann, bo = await house.seat(2, seats=3)
    await bo.drop()
    await ann.ask("unseat", seat=1)
    await house.restart()

    bo = await returning(house, bo)
    assert await bo.refused("join", table=table) == "unseated"
    assert await bo.refused("watch", table=table) == "unseated"
    await house.come_back(ann, table)
    assert (await bo.ask("match", game="relay"))["table"] != table


async def test_a_kick_is_logged_as_one_and_told_to_the_player(house):
    table, ann, bo = await house.seat(2)
    await bo.drop()
    await house.http(f"/admin/tables/{table}/kick?seat=1", "POST", ADMIN)
    await trio.sleep(1)

    assert ann.events("departed")[0]["label"] == "The operator has removed p1."
    reply = await (await returning(house, bo)).ask("join", table=table)
    assert (reply["code"], reply["message"]) == (
        "kicked",
        "The operator has removed you from this table.",
    )


async def test_an_absent_host_shows_and_another_may_start_but_not_unseat(house):
    _, ann, bo = await house.seat(2, seats=3)
    await ann.drop()
    await trio.sleep(4)
    assert await bo.refused("start", bots=True) == "not_creator"

    await trio.sleep(2)
    assert bo.table["players"]["0"] == {"name": "p0", "away": True}
    assert await bo.refused("unseat", seat=0) == "not_creator"
    await bo.ask("start", bots=True)
    assert (bo.table["status"], bo.table["players"]["0"]) == ("running", {"name": "p0"})


async def test_a_seat_follows_its_players_return_and_name_until_the_game_starts(house):
    table, ann, bo = await house.seat(2, seats=3)
    await ann.drop()
    await trio.sleep(6)

    ann = await returning(house, ann, "Ann")
    await ann.ask("join", table=table)
    await trio.sleep(1)
    assert bo.table["players"]["0"] == {"name": "Ann"}
    assert await bo.refused("start", bots=True) == "not_creator"

    await ann.ask("start", bots=True)
    await house.restart()
    assert (await house.come_back(ann, table)).table["players"]["0"] == {"name": "Ann"}


async def test_twins_are_numbered_and_blank_names_refused(house):
    table, ann = await house.seat(1, seats=3)
    twin = await house.visit("\u0440O\u200b")
    await twin.ask("join", table=table)

    assert twin.table["players"]["1"]["name"] == "\u0440O\u200b (2)"
    assert ann.table["players"]["0"]["name"] == "p0"
    assert (await (await house.connect()).hello("\u3164"))["code"] == "bad_message"


async def test_a_rematch_awaits_the_last_games_people():
    async def rules(table):
        return Outcome([0], "done")

    async with open_house(game_of(rules)) as house:
        _, ann, bo, _ = await house.seat(3, "toy")
        table = (await bo.ask("rematch"))["table"]
        await bo.ask("join", table=table)
        assert bo.table["awaited"] == ["p0", "p2"]

        await ann.ask("join", table=table)
        assert ann.table["awaited"] == ["p2"]


@pytest.mark.parametrize(
    ("people", "create", "start", "ms_left"),
    [
        (1, {"bots": 1, "patient": True}, None, None),
        (1, {}, {"patient": True}, None),
        (1, {"bots": 1}, None, 10_000),
        (1, {"bots": 1, "patient": True, "turn_seconds": 30}, None, 30_000),
        (2, {"patient": True}, None, 10_000),
    ],
)
async def test_a_patient_game_waits_for_a_person_who_is_alone(people, create, start, ms_left):
    async with open_house(asking_first_seat(seconds=10)) as house:
        table, ann, *_ = await house.seat(people, "toy", seats=2, **create)
        if start:
            await ann.ask("start", bots=True, **start)
        await house.restart()

        ann = await house.come_back(ann, table)
        assert (await ann.ask("join", table=table))["prompt"]["ms_left"] == ms_left


@pytest.mark.parametrize("game", ["ghost", "sanguosha", "skirmish"])
async def test_no_game_plays_on_while_its_one_person_reads_the_rules(game):
    seats = {"ghost": 6, "sanguosha": 3, "skirmish": 2}[game]
    async with open_house(game) as house:
        table, ann = await house.seat(1, game, seats=seats, bots=seats - 1, patient=True)
        await trio.sleep(600)

        assert ann.events("stood_in", "ended") == []
        assert (await ann.ask("join", table=table))["prompt"]["id"] == 1


async def test_a_table_may_set_the_time_for_a_response():
    async with open_house(asking_first_seat(seconds=6, optional=True)) as house:
        table, ann, _ = await house.seat(2, "toy", turn_seconds=300, response_seconds=60)

        assert (await ann.ask("join", table=table))["prompt"]["ms_left"] == 60_000


async def test_a_tables_settings_show_before_anyone_sits_but_its_secrets_do_not():
    @frozen
    class Options:
        secret_word: str = "tea"
        rounds: int = 3

    async with open_house("ghost", game_of(lambda t: t.ask(0, yes_or_no()), options=Options)) as h:

        async def settings(game, **create):
            table, _ = await h.seat(1, game, seats=6, **create)
            return [label["en"] for label in (await h.watch(table)).table["settings"]]

        options = {"in_person": True, "pairs": [["苹果", "梨子"]]}
        assert await settings("ghost", options=options, turn_seconds=300) == [
            "The words are Chinese",
            "Everyone is in one room, and speaks aloud",
            "The host wrote the words, and so knows them",
            "5 minutes for a turn",
        ]
        options = {"secret_word": "oolong", "rounds": 3}
        assert await settings("toy", options=options) == ["Set by the host: Secret word"]


async def test_a_game_with_no_concession_offers_none_and_logs_none():
    async with open_house("ghost", "freecell") as house:
        _, ann, bo = await house.seat(2, "ghost", seats=5, bots=3)
        await ann.ask("concede")
        await trio.sleep(1)

        assert bo.events("departed")[0]["label"] == "p0 has left."
        assert (await bo.ask("describe", game="ghost"))["exits"] == ["leave"]
        assert (await bo.ask("describe", game="freecell"))["exits"] == ["concede"]
