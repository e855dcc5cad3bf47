"""`--workers`, as real processes on one port."""

import os
import signal
import time
from collections import Counter
from functools import partial

import orjson
import psutil
import pytest
import trio

from clients.sdk import connect
from loadtest.routes import fetch_metrics
from tests.actors.server.cluster.people import eventually, http, lines, open_people, tables_on
from tests.support.process import ServerProcess, teahouse

# No lease lapses here, so tables move only when a test means them to.
FLAGS = "--workers", 2, "--lease-seconds", 600


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("workers"), *FLAGS) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def at(server, worker):
    return f"{server.url}?worker={worker}"


def pid_of(server, worker):
    entries = map(orjson.loads, server.log.read_text().splitlines())
    return [each["pid"] for each in entries if "pid" in each and each["worker"] == worker][-1]


def have_ended(processes):
    def is_over(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    deadline = time.monotonic() + 30
    while not all(map(is_over, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return all(map(is_over, processes))


async def test_a_redirect_names_the_host_and_scheme_that_the_client_used(shared):
    async with open_people() as people:
        table, *_ = await people.game_at(at(shared, 1))
        named = at(shared, 0).replace("127.0.0.1", "tea.test")
        stranger = await people.visit(named, headers=[("x-forwarded-proto", "https")])

        reply = await stranger.ask("watch", table=table)

        assert (reply["type"], reply["table"]) == ("redirect", table)
        assert reply["url"] == f"wss://tea.test:{shared.port}/ws?worker=1"
        assert table in [each["table"] for each in (await stranger.ask("list"))["tables"]]
        assert await stranger.refused("join", table="missing") == "no_such_table"


async def test_a_redirect_keeps_the_path_that_a_proxy_took_off(shared):
    async with open_people() as people:
        table, *_ = await people.game_at(at(shared, 1))
        stranger = await people.visit(at(shared, 0), headers=[("x-forwarded-prefix", "/tea")])

        reply = await stranger.ask("watch", table=table)

        assert reply["url"] == f"ws://127.0.0.1:{shared.port}/tea/ws?worker=1"


@pytest.mark.parametrize("worker", ["2", "-1", "x", ""])
async def test_a_worker_that_does_not_exist_means_any(shared, worker):
    async with open_people() as people:
        assert (await people.visit(at(shared, worker))).token


async def test_quick_match_brings_people_on_different_workers_together(shared):
    tables = Counter()
    async with connect(shared.url) as eccentric:
        await eccentric.create("relay", seats=2, bots=1, turn_seconds=1)

    async def arrive(number):
        async with connect(at(shared, number % 2)) as client:
            await client.match("relay")
            await client.until(lambda view: view.public["table"]["status"] == "running")
            tables[client.table] += 1

    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            for number in range(18):
                nursery.start_soon(arrive, number)

    assert list(tables.values()) == [9, 9]


async def test_a_rematch_is_one_table_and_the_replay_is_on_every_worker(shared):
    async with open_people() as people:
        table, ann, bo = await people.game_at(at(shared, 0), turns=1)
        await ann.speak("all")

        (again,) = {(await each.ask("rematch"))["table"] for each in (ann, bo)}
        ann, bo = [await people.join(shared.url, again, each.token) for each in (ann, bo)]

        assert bo.table["status"] == "running"
        first, second = [await http(shared, f"/replay/{table}?worker={n}") for n in (0, 1)]
        assert first == second
        assert first[1]["ended"]["reason"] == "finished"


async def test_the_operator_sees_and_reaches_every_worker(shared):
    async with open_people() as people:
        games = [await people.game_at(at(shared, worker)) for worker in (0, 1)]

        seen = await tables_on(shared)
        assert [seen[table]["worker"] for table, *_ in games] == [0, 1]
        metrics = await fetch_metrics(shared.url)
        assert metrics["teahouse_worker_up"] == 2
        assert metrics["teahouse_connections"] >= 4
        assert (await http(shared, "/admin/status"))[0] == 401
        assert (await http(shared, "/metrics", headers={"x-forwarded-for": "10.0.0.9"}))[0] == 401

        for table, ann, _ in games:
            close = f"/admin/tables/{table}/close?worker=0"
            assert (await http(shared, close, method="POST", admin=True))[0] == 200
            await ann.until(lambda ann=ann: ann.view.ended)


async def test_an_address_has_one_allowance_of_tables_over_all_workers(tmp_path):
    with ServerProcess(tmp_path, *FLAGS, "--limit", "tables_per_address=3") as server:
        async with open_people() as people:
            afar = [("x-forwarded-for", "10.0.0.9")]
            visitors = [await people.visit(at(server, n), headers=afar) for n in (0, 1)]
            for visitor in (*visitors, visitors[0]):
                await visitor.create()
            assert await visitors[1].refused("create", game="relay") == "limit_reached"

            # Draining reaches them all, and with nobody to hand over to, games go on.
            _, ann, _ = await people.game_at(at(server, 1))
            await http(server, "/admin/drain?worker=0", method="POST", admin=True)
            assert await ann.refused("create", game="relay") == "unavailable"
            assert (await http(server, "/healthz"))[1]["status"] == "draining"
            assert (await ann.speak())["answered"]


async def test_a_worker_that_dies_comes_back_with_its_tables(shared):
    async with open_people() as people:
        table, ann, bo = await people.game_at(at(shared, 1))
        _, bystander, _ = await people.game_at(at(shared, 0))
        await ann.speak("before")

        os.kill(pid_of(shared, 1), signal.SIGKILL)
        await bo.until(lambda: bo.gone)
        bo = await people.join(shared.url, table, bo.token)
        await bo.speak("after")

        assert (lines(bo), bo.url) == (["before", "after"], at(shared, 1))
        assert (await bystander.speak())["answered"]
        _, health = await eventually(
            partial(http, shared, "/healthz"), lambda r: "warning" not in r[1]
        )
        assert health["status"] == "ok"


def test_a_second_server_on_the_same_data_is_refused(shared):
    second = teahouse("serve", "--port", 0, "--data", shared.data, "--workers", 2)

    assert second.returncode == 1
    assert "Another Teahouse server" in second.stderr


async def test_workers_end_with_their_supervisor_and_any_number_may_follow(tmp_path):
    with ServerProcess(tmp_path, *FLAGS) as server:
        async with open_people() as people:
            table, ann, bo = await people.game_at(at(server, 1))
            await ann.speak("one")
            workers = psutil.Process(server.process.pid).children()
            server.kill()
            assert len(workers) == 2
            assert have_ended(workers)

            server.flags = ["--workers", "3"]
            bo = await people.join(server.start().url, table, bo.token)
            await bo.speak("two")
            workers = psutil.Process(server.process.pid).children()
            assert await trio.to_thread.run_sync(server.stop) == 0
            await bo.until(lambda: bo.gone)
            assert bo.close_code == 1012
            assert have_ended(workers)

            server.flags = []
            ann = await people.join(server.start().url, table, ann.token)
            await ann.speak("three")
            assert lines(ann) == ["one", "two", "three"]
    assert "Traceback" not in server.log.read_text()
