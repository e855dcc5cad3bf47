"""Nodes on one PostgreSQL, as real processes."""

import signal
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

import pytest
import trio

from actors.runtime.supervision import owned_tasks
from loadtest.benchmarks.database import open_database
from tests.actors.server.cluster.people import (
    LEASE,
    eventually,
    http,
    lines,
    open_people,
    tables_on,
)
from tests.support.postgres import NodeProcess, need_postgres
from tests.support.process import ServerProcess, teahouse


@pytest.fixture
def start(tmp_path):
    """Starts a node. No log may hold a traceback, or the database's password."""
    nodes = {}
    with ExitStack() as running:

        def start(store, *flags):
            node = running.enter_context(NodeProcess(tmp_path, store, *flags))
            nodes[node] = urlsplit(store).password or "no password"
            return node

        yield start
    for node, password in nodes.items():
        assert "Traceback" not in node.log.read_text()
        assert password not in node.log.read_text()


async def test_two_nodes_are_one_service_and_draining_hands_tables_over(start, database):
    a, b = start(database, "--bot-pace", 0), start(database)
    async with open_people() as people:
        table, ann, bo = await people.game_at(a.url)
        await ann.speak("at a")

        afar = await people.dial(b.url, [("origin", a.http_url)])
        assert (await afar.hello(token=ann.token))["tables"] == [table]
        assert (await afar.ask("watch", table=table))["url"] == a.url
        assert (await people.dial(b.url, [("origin", "http://127.0.0.1:1")])).status == 403
        status, body = await http(b, f"/admin/tables/{table}/close", method="POST", admin=True)
        assert status == 307
        assert body["message"].endswith(f"{a.http_url}/admin/tables/{table}/close")

        await http(a, "/admin/drain", method="POST", admin=True)
        await bo.until(lambda: bo.close_code == 1012)
        bo = await people.join(a.url, table, bo.token)
        await bo.speak("at b")
        late = await (await people.visit(a.url)).create()

        assert (bo.url, lines(bo)) == (b.url, ["at a", "at b"])
        await eventually(partial(tables_on, b), lambda tables: late in tables)
        assert await tables_on(a) == {}
        assert (await http(a, "/healthz")) == (503, {"status": "draining", "tables": 0})


async def test_a_frozen_node_loses_its_tables_and_acknowledges_nothing_after(start, database):
    a = start(database, *LEASE)
    async with open_people() as people:
        table, ann, bo = await people.game_at(a.url)
        quiet_table, waiting, _ = await people.game_at(a.url)
        bots = await (await people.visit(a.url)).create(seats=2, bots=2, options={"turns": 9999})
        await ann.speak("one")
        await bo.until(lambda: bo.view.prompt)
        prompt = bo.view.prompt.id
        b = start(database, *LEASE)

        a.process.send_signal(signal.SIGSTOP)
        await bo.send("answer", prompt=prompt, option="speak", inputs={"text": "stale"})
        # Nobody asks for the bots' table, and it is taken over all the same.
        await eventually(partial(tables_on, b), lambda tables: bots in tables)
        moved = await people.join(b.url, table, bo.token)
        await people.join(b.url, quiet_table, waiting.token)
        await moved.speak("two")
        a.process.send_signal(signal.SIGCONT)

        for visitor in (ann, bo, waiting):
            await visitor.until(lambda visitor=visitor: visitor.close_code == 1012)
        assert (bo.view.answered, lines(ann), lines(bo)) == (None, ["one"], ["one"])
        ann = await people.join(a.url, table, ann.token)
        assert (ann.url, lines(ann)) == (b.url, ["one", "two"])

        b.kill()
        asker = await people.visit(a.url, ann.token)

        async def rejoin():
            reply = await asker.ask("join", table=table)
            return reply.get("code", reply["type"])

        assert await eventually(rejoin, lambda r: r not in ("redirect", "unavailable")) == "joined"
        await asker.speak("three")
        assert lines(asker) == ["one", "two", "three"]


async def test_a_crash_of_the_database_pauses_play_and_loses_nothing(start):
    need_postgres(own=True)
    with open_database() as database:
        a = start(database.url, "--lease-seconds", 600)
        async with open_people() as people:
            _, ann, bo = await people.game_at(a.url)
            await ann.speak("before")
            await bo.until(lambda: bo.view.prompt)
            stranger = await people.visit(a.url)

            database.crash()
            await bo.send("answer", prompt=1, option="speak", inputs={"text": "during"})
            await eventually(partial(http, a, "/healthz"), lambda reply: reply[0] == 503)
            assert (bo.view.answered, lines(ann)) == (None, ["before"])
            assert await stranger.refused("list") == "unavailable"
            assert (await (await people.dial(a.url)).hello())["code"] == "unavailable"

            await trio.to_thread.run_sync(database.start)
            await ann.speak("after")
            assert lines(ann) == ["before", "during", "after"]


async def test_a_node_that_is_cut_off_sends_its_players_away(start, database):
    real, cable = urlsplit(database), trio.CancelScope()

    async def carry(source, sink):
        async for data in source:
            await sink.send_all(data)

    async def relay(near):
        with suppress(trio.BrokenResourceError, ExceptionGroup):
            far = await trio.open_tcp_stream(real.hostname, real.port)
            async with far, owned_tasks() as both:
                both.start_soon(carry, far, near)
                await carry(near, far)

    async def run_cable(task_status):
        with cable:
            await trio.serve_tcp(relay, 0, host="127.0.0.1", task_status=task_status)

    async with owned_tasks() as nursery, open_people() as people:
        (listener,) = await nursery.start(run_cable)
        through = database.replace(f":{real.port}/", f":{listener.socket.getsockname()[1]}/")
        a = await trio.to_thread.run_sync(start, through, *LEASE)
        table, ann, bo = await people.game_at(a.url)
        await ann.speak("one")
        b = await trio.to_thread.run_sync(start, database, *LEASE)

        cable.cancel()
        await eventually(partial(http, a, "/healthz"), lambda _: "renewed" in a.log.read_text())
        await bo.send("answer", prompt=1, option="speak", inputs={"text": "unsaved"})
        await bo.until(lambda: bo.close_code == 1012)

        assert bo.view.answered is None
        assert (await people.dial(a.url)).status == 503
        assert lines(await people.join(b.url, table, bo.token)) == ["one"]


async def test_a_copied_store_goes_on_with_its_games_and_tokens(start, database, tmp_path):
    async with open_people() as people:
        with ServerProcess(tmp_path) as alone:
            table, ann, bo = await people.game_at(alone.url, turns=2)
            await ann.speak("embedded")

        copied = teahouse("store", "copy", "--data", alone.data, TEAHOUSE_STORE=database)
        assert copied.stdout.startswith("Copied 1 tables and 4 steps to postgresql://127.0.0.1")

        bo = await people.join(start(database, "--workers", 2).url, table, bo.token)
        await bo.speak("shared")

    replay = teahouse("replay", table, "--store", database).stdout
    assert replay.index("embedded") < replay.index("shared")


def test_two_nodes_cannot_advertise_one_url(start, database):
    a = start(database, *LEASE)

    twin = teahouse("serve", "--port", 0, "--store", database, "--advertise", a.url, *LEASE)

    assert twin.returncode == 1
    assert twin.stderr.endswith(f"advertises {a.url}. Give each node a URL of its own.\n")
    assert a.http("/healthz")[0] == 200
