"""What one opener may take of the loop, the disk and memory. Work here is a jump of the clock."""

from contextlib import closing

import pytest
import trio

from actors.journal.stores.sqlite import SqliteStore
from actors.runtime.shares import MEGABYTE
from actors.server.daemon import open_daemon
from actors.server.settings import Settings
from actors.table.history.record import Record
from actors.table.rules.outcome import Outcome
from protocol.errors import Refusal
from tests.support.games import game_of, yes_or_no
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time

GREEDY, STRANGER = "203.0.113.5", "203.0.113.6"


def work(seconds):
    trio.lowlevel.current_clock().jump(seconds)


def costly(steps, moves=1000):
    """Each step takes 20 ms, and notes the name of the table's seed."""

    async def rules(table):
        for _ in range(moves):
            await table.ask(0, yes_or_no(seconds=1000))
            work(0.02)
            steps.append(table._context.setup.seed)
        return Outcome([0], "done")

    return game_of(rules)


def writing(size):
    async def rules(table):
        while True:
            answer = await table.ask(0, yes_or_no())
            table.emit({"type": "x", "x": "x" * size * (answer.option == "yes")}, to=())

    return game_of(rules)


async def sit(house, peer, **create):
    visitor = await house.visit(peer=peer)
    table = await visitor.create("toy", seats=1, **create)
    await visitor.ask("join", table=table)
    return table, visitor


async def play(visitor, moves, option="yes", pause=0):
    for _ in range(moves):
        await visitor.until(lambda: visitor.view.prompt or visitor.view.ended)
        if not visitor.view.ended:
            await visitor.ask("answer", prompt=visitor.view.prompt.id, option=option)
            await trio.sleep(pause)


def reason(visitor):
    return visitor.view.ended and visitor.events("ended")[0]["reason"]


async def open_bots(house, peer, count, **create):
    visitor = await house.visit(peer=peer)
    fields = {"seats": 1, "bots": 1, "bot_seconds": 0, **create}
    return [await visitor.create("toy", **fields) for _ in range(count)]


async def test_an_address_gets_its_share_of_the_loop_and_a_stranger_does_not_wait(nursery):
    steps = []
    async with open_house(costly(steps)) as house:
        greedy = [(await sit(house, GREEDY))[1] for _ in range(5)]
        _, stranger = await sit(house, STRANGER, seed=1)
        async with trio.open_nursery() as playing:
            for each in greedy:
                playing.start_soon(play, each, 1000)
            await trio.sleep(2)
            steps.clear()
            await trio.sleep(8)
            assert 0.12 < len(steps) * 0.02 / 8 < 0.18

            with trio.fail_after(0.3):
                await play(stranger, 3)
            playing.cancel_scope.cancel()


async def test_unattended_tables_share_a_tenth_by_opener_and_play_to_their_end():
    steps = []
    async with open_house(costly(steps, moves=20)) as house:
        tables = await open_bots(house, GREEDY, 9) + await open_bots(house, STRANGER, 1, seed=1)
        await trio.sleep(2)
        steps.clear()
        await trio.sleep(5)
        assert 0.08 < len(steps) * 0.02 / 5 < 0.12
        assert steps.count("1") > len(steps) / 3

        with trio.fail_after(0.15):
            await house.watch(tables[0])
        await trio.sleep(40)
        for table in tables:
            assert (await house.http(f"/replay/{table}"))[1]["ended"]["reason"] == "done"


async def test_the_limit_on_tables_outlives_a_restart():
    async with open_house(costly([]), limits={"tables_per_address": 2}) as house:
        await open_bots(house, GREEDY, 2)
        await house.restart()

        greedy = await house.visit(peer=GREEDY)
        assert await greedy.refused("create", game="toy") == "limit_reached"
        assert await greedy.refused("match", game="toy") == "limit_reached"
        await open_bots(house, STRANGER, 1)


async def test_a_days_bytes_end_the_heavy_table_only_and_outlive_a_restart():
    async with open_house(writing(MEGABYTE), limits={"megabytes_per_day": 5}) as house:
        (_, heavy), (_, light) = await sit(house, GREEDY), await sit(house, GREEDY)
        await play(heavy, 9, pause=3)
        await play(light, 2, "no")
        assert (reason(heavy), reason(light)) == ("too_long", None)

        await house.restart()
        assert (
            await (await house.visit(peer=GREEDY)).refused("create", game="toy") == "limit_reached"
        )
        await sit(house, STRANGER)


async def test_many_light_tables_end_at_twice_the_budget():
    async with open_house(writing(200_000), limits={"megabytes_per_day": 0.5}) as house:
        players = [(await sit(house, GREEDY))[1] for _ in range(7)]
        for each in players:
            await play(each, 1, pause=3)

        assert [reason(each) for each in players] == [None] * 6 + ["too_long"]


async def test_near_the_floor_the_heaviest_table_ends_and_the_others_go_on():
    async with open_house(writing(MEGABYTE)) as house:
        (_, heavy), (_, light) = await sit(house, GREEDY), await sit(house, GREEDY)
        await play(heavy, 5)
        house.store.free = 205 * MEGABYTE
        await play(light, 2, pause=3)
        await play(heavy, 1, "no")

        assert (reason(heavy), reason(light)) == ("too_long", None)
        await sit(house, STRANGER)


async def test_closing_a_table_while_the_disk_is_full_is_refused_at_once():
    async with open_house() as house:
        table, ann = await house.seat(1)
        house.store.fault = "disk full"
        await ann.send("answer", prompt=1, option="speak", inputs={"text": "hi"})
        await trio.sleep(1)

        assert (await house.http(f"/admin/tables/{table}/close", "POST", ADMIN))[0] == 503


async def test_an_address_may_keep_only_so_much_loaded():
    async with open_house(writing(100_000), limits={"loaded_megabytes": 0.05}) as house:
        (first, ann), (second, bo) = await sit(house, STRANGER), await sit(house, STRANGER)
        await play(ann, 1)
        await play(bo, 1)
        await house.restart()
        one, other = await house.visit(peer=GREEDY), await house.visit(peer=GREEDY)

        assert (await one.ask("watch", table=first))["type"] == "joined"
        assert await other.refused("watch", table=second) == "rate_limited"
        await one.drop()
        await trio.sleep(2)
        assert (await other.ask("watch", table=second))["type"] == "joined"


async def test_loading_is_paid_for_by_whoever_asks(monkeypatch):

    take = Record.take
    monkeypatch.setattr(Record, "take", lambda *given: (work(0.2), take(*given)))
    async with open_house(costly([]), limits={"address_share": 0.25}) as house:
        tables = [(await sit(house, STRANGER))[0] for _ in range(6)]
        await house.restart()
        greedy, began = await house.visit(peer=GREEDY), trio.current_time()
        for table in tables[1:]:
            await greedy.ask("watch", table=table)
        assert trio.current_time() - began > 3

        stranger = await house.visit(peer="203.0.113.7")
        with trio.fail_after(0.7):
            await stranger.ask("watch", table=tables[0])


async def test_a_flood_of_uploads_is_rationed_and_holds_up_no_other_check(monkeypatch, nursery):
    async def slowly(call):
        await trio.sleep(3 if len(getattr(call.args[-1], "body", "")) > 3000 else 0)
        return call()

    async def upload(peer):
        answer = await house.http("/games/toy/echo", "POST", body=b"x" * 4000, peer=peer)
        statuses.append(answer[0])

    statuses = []
    game = game_of(costly([]).rules, tools={"echo": len})
    async with open_house("ghost", game) as house:
        monkeypatch.setattr(house.daemon.directory.checker, "_run", slowly)
        async with trio.open_nursery() as uploading:
            for _ in range(8):
                uploading.start_soon(upload, GREEDY)
            await trio.sleep(1)
            with trio.fail_after(0.1):
                await (await house.visit(peer=STRANGER)).create("ghost", options={"language": "en"})
            with trio.fail_after(3.1):
                await upload(STRANGER)
        await upload(GREEDY)

    assert statuses == [200] * 9 + [429]


async def test_visitors_pay_for_their_snapshots_of_other_peoples_tables():
    async with open_house(limits={"address_share": 0.001}) as house:
        table, _ = await house.seat(1)
        greedy, began = await house.visit(peer=GREEDY), trio.current_time()
        for _ in range(200):
            await greedy.ask("watch", table=table)

        assert trio.current_time() - began > 20


async def test_one_address_cannot_take_every_place_for_loading():
    async with open_house(limits={"reloads": 2, "connections_per_address": 1}) as house:
        tables = [(await house.seat(1))[0] for _ in range(3)]
        await house.restart()
        directory = house.daemon.directory
        directory.meter(GREEDY).charge(10)

        await directory.find(tables[0], GREEDY)
        with pytest.raises(Refusal, match="busy loading"):
            await directory.find(tables[1], GREEDY)
        await directory.find(tables[2], STRANGER)


async def test_a_commit_does_not_wait_for_a_thread_that_pages_are_using(tmp_path):
    with closing(SqliteStore.open(tmp_path)) as store:
        async with open_daemon(Settings(), {}, store, tmp_path) as daemon:
            trio.to_thread.current_default_thread_limiter().total_tokens = 1
            async with trio.to_thread.current_default_thread_limiter():
                assert await daemon.directory.journal.change(lambda _: "done") == "done"
