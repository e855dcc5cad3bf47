import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


async def test_a_game_starts_when_its_last_seat_fills(house):
    ann, bo = await house.visit("ann"), await house.visit("bo")
    table = await ann.create(seats=2)

    waiting = await ann.ask("join", table=table, seat=1)
    assert (waiting["seat"], waiting["events"], waiting["prompt"]) == (1, [], None)
    started = await bo.ask("join", table=table)
    await wait_all_tasks_blocked()

    assert (started["seat"], started["prompt"]["id"], started["prompt"]["ms_left"]) == (
        0,
        1,
        60_000,
    )
    assert ann.view.events == bo.view.events == [{"type": "started", "label": "The game begins."}]
    assert ann.table["players"] == {"0": {"name": "bo"}, "1": {"name": "ann"}}


async def test_the_list_has_public_tables_that_are_not_over(house):
    ann = await house.visit()
    waiting = await ann.create("ghost", bots=2)
    hidden = await ann.create("ghost", private=True)
    running, _ = await house.seat(1, seed=4)
    _, done = await house.seat(1, options={"turns": 1})
    await done.speak()

    listed = (await ann.ask("list"))["tables"]

    summary = [
        (t["table"], t["game"], t["status"], t["seats"], t["free"], t["seeded"]) for t in listed
    ]
    assert summary == [
        (waiting, "ghost", "waiting", 9, 7, False),
        (running, "relay", "running", 1, 0, True),
    ]
    assert [t["table"] for t in (await ann.ask("list", game="relay"))["tables"]] == [running]
    assert len(hidden) == 32
    assert (await ann.ask("join", table=hidden))["seat"] == 0


async def test_of_twenty_claims_on_one_seat_one_wins(house):
    claimants = [await house.visit(f"p{number}") for number in range(20)]
    table = await claimants[0].create(seats=3)

    for claimant in claimants:
        await claimant.send("join", table=table, seat=1)
    await wait_all_tasks_blocked()

    replies = sorted(claimant.frames[-1].get("code", "joined") for claimant in claimants)
    assert replies == ["joined"] + ["seat_taken"] * 19


async def test_two_people_with_one_name_can_be_told_apart(house):
    ann, twin = await house.visit("ann"), await house.visit("ＡＮＮ")
    table = await ann.create(seats=3)
    await ann.ask("join", table=table)
    await twin.ask("join", table=table)

    assert [twin.view.name(0), twin.view.name(1)] == ["ann", "ＡＮＮ (2)"]


async def test_before_the_start_a_player_may_change_seats_or_leave(house):
    table, ann, bo = await house.seat(2, seats=4)

    assert (await bo.ask("join", table=table, seat=3))["seat"] == 3
    assert (await ann.ask("leave"))["type"] == "left"
    await wait_all_tasks_blocked()

    assert bo.table["players"] == {"3": {"name": "p1"}}
    assert bo.table["host"] == 3
    assert await ann.refused("start") == "not_at_table"


async def test_a_table_that_its_host_left_empty_belongs_to_the_next_to_come(house):
    ann, bo = await house.visit("ann"), await house.visit("bo")
    table = (await ann.ask("match", game="ghost"))["table"]
    await ann.ask("leave")

    assert (await bo.ask("match", game="ghost"))["table"] == table
    await bo.ask("start", bots=True)

    assert bo.table["status"] == "running"


async def test_starting_with_those_present_closes_up_the_seats(house):
    table, ann = await house.seat(1, seats=9)
    bo = await house.visit("bo")
    await bo.ask("join", table=table, seat=7)

    assert await bo.refused("start") == "not_creator"
    await ann.ask("start")
    await ann.speak()

    assert (await bo.speak("moved up"))["answered"] == 1
    assert (bo.view.seat, bo.table["seats"]) == (1, 2)
    assert await ann.refused("start") == "already_started"


async def test_too_few_cannot_start_but_bots_can_fill_the_table(house):
    _, ann, _ = await house.seat(2, "ghost", seats=6)

    assert await ann.refused("start") == "too_few_players"
    await ann.ask("start", bots=True)

    assert ann.table["status"] == "running"
    assert [seat for seat, player in ann.table["players"].items() if player.get("bot")] == list(
        "2345"
    )


async def test_the_creator_can_free_a_seat(house):
    _, ann, bo = await house.seat(2, seats=4, bots=1)

    await ann.ask("unseat", seat=1)
    await ann.ask("unseat", seat=3)
    await wait_all_tasks_blocked()

    assert bo.frames[-1] == {"type": "left", "reason": "unseated"}
    assert list(ann.table["players"]) == ["0"]
    assert (
        await ann.refused("unseat", seat=2)
        == await ann.refused("unseat", seat=-1)
        == "no_such_seat"
    )


async def test_a_crowd_that_matches_at_once_fills_whole_tables(house):
    crowd = [await house.visit(f"p{number}") for number in range(45)]

    for visitor in crowd:
        await visitor.send("match", game="ghost")
    await wait_all_tasks_blocked()

    assert {visitor.table["status"] for visitor in crowd} == {"running"}
    assert len((await crowd[0].ask("list"))["tables"]) == 5


async def test_quick_match_skips_tables_that_a_stranger_would_not_expect(house):
    ann, bo = await house.visit("ann"), await house.visit("bo")
    odd = {"private": True, "seed": 1, "turn_seconds": 1, "hints": True, "bot_seconds": 60}
    odd |= {"deadlines": {"vote": None}, "options": {"in_person": True}}
    for name, value in odd.items():
        await ann.create("ghost", seats=5, bots=3, **{name: value})
    usual = {"language": "en", "in_person": False, "pairs": None}
    ordinary = await ann.create("ghost", seats=6, bots=1, options=usual)

    assert (await bo.ask("match", game="ghost"))["table"] == ordinary
    assert (await bo.ask("match", game="ghost"))["seat"] == 0


async def test_all_who_ask_for_a_rematch_get_one_table_like_the_last(house):
    old, ann, bo = await house.seat(
        2, seats=3, bots=1, seed=1, turn_seconds=7, options={"turns": 2}
    )
    assert await ann.refused("rematch") == "not_finished"
    await ann.speak()
    await bo.speak()

    new = (await ann.ask("rematch"))["table"]
    await wait_all_tasks_blocked()
    assert bo.table["rematch"] == new != old
    await house.restart()
    bo = await house.come_back(bo, old)
    assert (await bo.ask("rematch"))["table"] == new

    await bo.ask("join", table=new)
    joined = await (await house.visit(token=ann.token)).ask("join", table=new)
    assert joined["timer"]["ms_total"] == 7000
    assert (bo.table["seeded"], bo.table["players"]["2"]["bot"]) == (False, True)


async def test_a_connection_hears_only_the_table_it_joined_last(house):
    first, ann, bo = await house.seat(2)
    second = await bo.create(seats=3)
    await bo.ask("join", table=second)
    heard = len(bo.frames)

    await ann.speak()
    assert await bo.refused("join", table="nowhere") == "no_such_table"

    assert [frame["type"] for frame in bo.frames[heard:]] == ["error"]
    again = await house.connect()
    assert set((await again.hello(token=bo.token))["tables"]) == {first, second}


async def test_a_watcher_sees_the_game_and_cannot_act(house):
    table, ann = await house.seat(1)
    watcher = await house.watch(table)

    await ann.speak("hello")
    await wait_all_tasks_blocked()

    assert watcher.events("spoke") == [
        {"type": "spoke", "seat": 0, "text": "hello", "label": "p0: hello"}
    ]
    assert not any("prompt" in frame for frame in watcher.frames if frame["type"] == "update")
    assert await watcher.refused("answer", prompt=2, option="speak") == "not_seated"
    assert await watcher.refused("join", table=table) == "seat_taken"
    assert (await watcher.ask("leave"))["type"] == "left"


@pytest.mark.parametrize(
    ("fields", "code", "message"),
    [
        ({"game": "gost"}, "unknown_game", "game: there is no 'gost'. Did you mean 'ghost'?"),
        ({"seats": 4}, "bad_options", "seats: this game takes 5 to 12, not 4."),
        ({"seats": 5, "bots": 6}, "bad_options", "bots: there are only 5 seats."),
        (
            {"options": {"language": "fr"}},
            "bad_options",
            "options.language: expected one of en, zh.",
        ),
        (
            {"options": {"inperson": True}},
            "bad_options",
            "options.inperson: there is no such name. Did you mean 'in_person'?",
        ),
        ({"seats": "9"}, "bad_message", "seats: expected a whole number."),
    ],
)
async def test_a_bad_create_names_its_cause_and_opens_nothing(house, fields, code, message):
    ann = await house.visit()

    reply = await ann.ask("create", **{"game": "ghost", **fields})

    assert (reply["code"], reply["message"]) == (code, message)
    assert (await ann.ask("list"))["tables"] == []


async def test_describe_and_errors_come_in_the_players_language(house):
    mei = await house.visit("梅", language="zh-CN")

    described = await mei.ask("describe", game="relay")

    assert (described["name"], described["seats"]) == ("接龙", {"min": 1, "max": 32, "default": 9})
    assert described["options"]["properties"]["turns"]["maximum"] == 100_000
    assert "没有牌桌" in (await mei.ask("join", table="x"))["message"]


async def test_hello_is_checked_and_can_be_tried_again():
    async with open_house(key="jasmine") as house:
        visitor = await house.connect()
        assert await visitor.refused("list") == "bad_message"
        assert (await visitor.hello(protocol=2))["code"] == "bad_protocol"
        assert (await visitor.hello(key="oolong"))["code"] == "bad_key"
        assert (await visitor.hello(key="jasmine", token="made.up"))["code"] == "bad_token"
        for name in ("", "  ", "x" * 33, "a\nb", "\x1b[2J", "\u202eevil", "\u200b"):
            assert (await visitor.hello(name, key="jasmine"))["message"].startswith("name: ")

        assert (await visitor.hello(key="jasmine"))["games"] == ["relay"]


async def test_absent_seats_and_then_the_waiting_table_expire(house):
    table, ann, bo = await house.seat(2, seats=3)

    await bo.drop()
    await trio.sleep(299)
    assert list(ann.table["players"]) == ["0", "1"]
    await trio.sleep(2)
    assert list(ann.table["players"]) == ["0"]

    await ann.drop()
    await house.restart()
    cy = await house.visit()
    await trio.sleep(899)
    assert [each["free"] for each in (await cy.ask("list"))["tables"]] == [3]
    await trio.sleep(2)
    assert (await cy.ask("list"))["tables"] == []
    assert (await house.watch(table)).view.ended.reason == "expired"
