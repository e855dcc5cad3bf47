"""Games that block or crash a real server."""

import time
from pathlib import Path

import psutil
import pytest
import trio

from tests.support.process import ServerProcess
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

GAME = Path(__file__).with_name("buggy_game.py")


def serving(folder, stall_seconds=1, *flags):
    limit = f"stall_seconds={stall_seconds}"
    return ServerProcess(folder, "--game", GAME, "--limit", limit, *flags)


def open_tables(server, count=1, bot_seconds=0.1, **options):
    async def create():
        stream = await trio.open_tcp_stream("127.0.0.1", server.port)
        async with stream, trio.open_nursery() as nursery:
            ann = await Visitor(stream).open(nursery)
            await ann.hello()
            fields = {"bots": 1, "bot_seconds": bot_seconds, "options": options}
            tables = [await ann.create("buggy", **fields) for _ in range(count)]
            nursery.cancel_scope.cancel()
        return tables

    return trio.run(create)


def eventually(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def ending(server, table):
    return eventually(lambda: server.http(f"/replay/{table}")[1].get("ended"))["reason"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("buggy"), 1, "--limit", "check_seconds=1") as server:
        yield server


@pytest.mark.parametrize("where", ["rules", "bot", "child"])
@pytest.mark.parametrize("bug", ["looping", "sleeping", "swallowing", "exiting"])
def test_code_that_blocks_or_exits_ends_its_table_and_is_named(shared, where, bug):
    [table] = open_tables(shared, **{where: bug})

    assert ending(shared, table) == "error"
    lines = [line for line in shared.log.read_text().splitlines() if f"table {table}" in line]
    assert any("buggy_game.py" in line and f"in {where}" in line for line in lines)


def test_a_slow_step_is_spared_though_the_same_game_has_hung_elsewhere(shared):
    [hung], [slow] = open_tables(shared, rules="sleeping"), open_tables(shared, rules="slow")

    assert (ending(shared, hung), ending(shared, slow)) == ("error", "done")


def test_a_second_table_that_hangs_on_the_same_line_is_given_less_time(tmp_path):
    with serving(tmp_path) as server:
        for table in open_tables(server, 2, rules="sleeping"):
            ending(server, table)

    assert "held up the server for 1." in (logged := server.log.read_text())
    assert "held up the server for 0." in logged


def test_a_server_that_is_blocked_still_stops(tmp_path):
    with serving(tmp_path, 600) as server:
        open_tables(server, rules="looping")
        used = server.process.cpu_times().user
        eventually(lambda: server.process.cpu_times().user > used + 0.3)

        assert server.stop() == 0


@pytest.mark.parametrize(("bug", "deaths"), [("crashing", 1), ("keeping the GIL", 1), ("dying", 2)])
def test_a_table_that_takes_down_the_process_is_held_until_it_is_released(tmp_path, bug, deaths):
    server = serving(tmp_path, 0.5)
    with server:
        [table] = open_tables(server, bot_seconds=0.5, rules=bug)
        for _ in range(deaths):
            eventually(lambda: has_ended(server.process))
            server.kill()
            server.start()

        [healthy] = open_tables(server, bot_seconds=1)
        assert ending(server, healthy) == "done"
        *_, logged = (line for line in server.log.read_text().splitlines() if "died in" in line)
        assert f"table {table}" in logged
        assert bug == "dying" or "buggy_game.py" in logged
        status, refusal = server.http(
            f"/admin/tables/{table}/kick?seat=0", method="POST", admin=True
        )
        assert (status, "crashed the server" in refusal["message"]) == (503, True)

        action = "release" if bug == "crashing" else "close"
        assert server.http(f"/admin/tables/{table}/{action}", method="POST", admin=True)[0] == 200
        if action == "close":
            assert ending(server, table) == "closed"
        else:
            server.stop()
            server.start()
            eventually(lambda: has_ended(server.process))


@pytest.mark.parametrize(("bug", "status"), [("looping", 400), ("crashing", 400), ("exiting", 500)])
def test_a_check_that_hangs_or_crashes_fails_only_its_request(shared, bug, status):
    assert shared.http("/games/buggy/run", method="POST", body=bug.encode())[0] == status
    assert shared.http("/games/buggy/run", method="POST", body=b"none")[0] == 200


def test_checks_run_in_another_process_which_does_not_outlive_the_server(tmp_path):
    with serving(tmp_path) as server:
        fork = psutil.Process(
            server.http("/games/buggy/run", method="POST", body=b"none")[1]["pid"]
        )
        origin = fork.parent()

        assert server.process not in (fork, origin)
        assert fork.nice() == min(19, server.process.nice() + 10)

    eventually(lambda: has_ended(fork) and has_ended(origin))
