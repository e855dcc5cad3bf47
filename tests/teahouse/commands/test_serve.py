"""The daemon as a process: real signals, a real file, real sockets."""

import sqlite3
from contextlib import closing

import orjson
import psutil
import pytest
import trio

from actors.journal.stores.sqlite import SqliteStore
from tests.support.command import teahouse
from tests.support.process import ADMIN_TOKEN, ServerProcess
from tests.support.visitor import Visitor

HOSTILE = "[red]\x1b[2J\nINFO forged"


@pytest.fixture
def own(tmp_path):
    with ServerProcess(tmp_path) as process:
        yield process


@pytest.fixture
async def visit(nursery):
    streams = []

    async def connect(server, name="ann", **hello):
        streams.append(await trio.open_tcp_stream("127.0.0.1", server.port))
        visitor = await Visitor(streams[-1]).open(nursery)
        await visitor.hello(name, **hello)
        return visitor

    yield connect
    for stream in streams:
        await stream.aclose()


async def sit_alone(visitor, **create):
    table = await visitor.create(seats=1, **create)
    await visitor.ask("join", table=table)
    return table


def fails_with(result, words):
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return words in result.stderr


@pytest.mark.parametrize("how", ["kill", "stop"])
async def test_every_acknowledged_answer_outlives_the_process(own, visit, how):
    ann = await visit(own)
    table = await sit_alone(ann)
    for line in "abc":
        await ann.speak(line)

    code = getattr(own, how)()
    await ann.until(lambda: ann.gone)
    own.start()
    back = await visit(own, token=ann.token)
    await back.ask("join", table=table)
    await back.until(lambda: back.view.prompt)

    assert (code, ann.close_code) == ((0, 1012) if how == "stop" else (-9, None))
    assert back.frames[0]["tables"] == [table]
    assert (back.view.events, back.view.prompt.id, back.view.answered) == (ann.view.events, 4, 3)


async def test_neither_the_data_nor_the_log_holds_a_token_and_the_log_holds_no_secret(own, visit):
    ann = await visit(own)
    table = await sit_alone(ann, private=True, seed="jasmine")
    await ann.speak(HOSTILE)
    own.stop()

    stored = b"".join(file.read_bytes() for file in own.data.iterdir())
    log = own.log.read_text()
    assert table.encode() in stored
    assert not any(part.encode() in stored for part in ann.token.split("."))
    assert not any(secret in log for secret in (ann.token, table, "jasmine", ADMIN_TOKEN, "forged"))
    assert [orjson.loads(line)["event"] for line in log.splitlines()] == [
        "table opened",
        "stopping",
    ]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
async def test_play_pauses_while_the_file_cannot_grow_and_goes_on_when_it_can(own, visit):
    ann = await visit(own)
    table = await sit_alone(ann)
    process = psutil.Process(own.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    size = (own.data / "teahouse.sqlite-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size, unlimited[1]))

    await ann.send("answer", prompt=1, option="speak", inputs={"text": "held"})
    while (health := own.http("/healthz"))[0] == 200:  # noqa: ASYNC110
        await trio.sleep(0.05)
    assert health[1]["cause"].startswith("the store: ")
    assert ann.view.answered is None

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    await ann.until(lambda: ann.view.answered)
    own.kill()
    back = await visit(own.start(), token=ann.token)
    assert (await back.ask("join", table=table))["answered"] == 1


def test_a_second_server_is_refused_the_data_and_the_port(server, tmp_path):
    assert fails_with(
        teahouse("serve", "--port", 0, "--data", server.data), "Another Teahouse server"
    )
    assert fails_with(
        teahouse("serve", "--port", server.port, "--data", tmp_path / "other"), "is in use"
    )


def test_data_that_is_newer_or_damaged_is_refused_and_left_alone(tmp_path):
    SqliteStore.open(tmp_path).close()
    file = tmp_path / "teahouse.sqlite"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()

    assert fails_with(teahouse("serve", "--port", 0, "--data", tmp_path), "has format 99")
    assert file.read_bytes() == before
    file.write_bytes(b"not a database" * 100)
    assert fails_with(teahouse("serve", "--port", 0, "--data", tmp_path), "cannot be opened")


async def test_a_backup_made_while_serving_can_be_served(server, visit, tmp_path):
    ann = await visit(server)
    table = await sit_alone(ann)
    await ann.speak("before")
    copy = ServerProcess(tmp_path / "copy")

    assert teahouse("backup", copy.data, "--data", server.data).returncode == 0
    await ann.speak("after")

    assert fails_with(teahouse("backup", copy.data, "--data", server.data), "already holds")
    with copy:
        back = await visit(copy, token=ann.token)
        await back.ask("join", table=table)
        assert [event["text"] for event in back.events("spoke")] == ["before"]


async def test_replay_prints_a_finished_game_as_text_and_exports_it(server, visit):
    ann = await visit(server, "[bold]ann")
    table = await sit_alone(ann, options={"turns": 1})
    assert fails_with(teahouse("replay", table, "--data", server.data), "not over yet")
    await ann.speak(HOSTILE)

    link, elsewhere = f"{server.http_url}/#/table/{table}", "postgresql:///not-this-one"
    printed = teahouse("replay", link, "--data", server.data, TEAHOUSE_STORE=elsewhere).stdout
    exported = teahouse("replay", table, "--url", server.url, "--seat", 0, "--json", "-").stdout

    assert "[bold]ann: [red]\\x1b[2J\\nINFO forged\n" in printed
    assert orjson.loads(exported) == server.http(f"/replay/{table}?seat=0")[1]


async def test_the_admin_commands_list_kick_close_and_drain(own, visit):
    ann = await visit(own, "[b]ann")
    table = await ann.create(seats=3)
    await ann.ask("join", table=table)

    def admin(*words, token=ADMIN_TOKEN):
        return teahouse("admin", *words, "--url", own.url, TEAHOUSE_ADMIN_TOKEN=token)

    assert fails_with(admin("tables", token="a wrong guess"), "missing or wrong")
    assert admin("tables").stdout.splitlines()[1].split() == [
        table,
        "relay",
        "waiting",
        "0",
        "0",
        "[b]ann",
    ]
    assert [
        admin(*words).returncode for words in (("kick", table, 0), ("close", table), ("drain",))
    ] == [0] * 3
    await ann.until(lambda: ann.frames[-1]["type"] == "left")
    assert own.http(f"/replay/{table}")[1]["ended"]["reason"] == "closed"
    assert own.http("/healthz")[1]["status"] == "draining"


async def test_the_demo_keeps_a_table_of_bots_at_each_game(tmp_path, visit):
    with ServerProcess(tmp_path, "--demo") as demo:
        ann = await visit(demo)
        wanted = set(ann.frames[0]["games"]) - {"relay"}
        while {table["game"] for table in (await ann.ask("list"))["tables"]} != wanted:  # noqa: ASYNC110
            await trio.sleep(0.2)

        tables = (await ann.ask("list", game="ghost"))["tables"]
        await ann.ask("watch", table=tables[0]["table"])
        assert all(player["bot"] for player in ann.table["players"].values())


STUBBORN = """
import trio
from teahouse import Game, Label, Option, Prompt

async def rules(table):
    with trio.CancelScope(shield=True):
        await table.ask(0, Prompt("wait", Label("Wait"), (Option("go", Label("Go")),), "go"))

GAME = Game(id="stubborn", name=Label("Stubborn"), seats=range(1, 2), rules=rules)
"""


async def test_sigterm_ends_the_server_even_if_some_task_will_not(tmp_path, visit):
    (tmp_path / "stubborn.py").write_text(STUBBORN)
    with ServerProcess(tmp_path, "--game", tmp_path / "stubborn.py") as own:
        await sit_alone(await visit(own), game="stubborn")

        assert own.stop() == 0
