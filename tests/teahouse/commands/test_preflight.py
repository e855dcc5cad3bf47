import sqlite3
from contextlib import closing

import orjson
import pytest

from actors.journal.stores.base import StoreError
from actors.journal.stores.opening import open_postgres, open_store
from actors.journal.stores.sqlite import FILE_NAME
from actors.table.rules.step_builder import Budget
from actors.testing.preflight import Preflight
from teahouse.registry import load_game
from tests.support import process
from tests.support.command import teahouse
from tests.support.releases import EDITED, FIRST, Host, release


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as running:
        yield running


def findings(result):
    return {each["table"]: each for each in orjson.loads(result.stdout)["tables"]}


def line_of(text, statement):
    return [each.strip() for each in text.splitlines()].index(statement) + 1


def execute(host, *statement):
    with closing(sqlite3.connect(host.data / FILE_NAME)) as db, db:
        return db.execute(*statement).fetchall()


async def test_a_table_that_would_be_held_is_described_and_nothing_is_written(host):
    table = await host.leave_game("one", "two", name="[red]NAME")
    await host.leave_game("one")
    await host.leave_game("two", "two", "two", "two")
    host.kill()
    # No client may give such a name, but a store can hold anything.
    forged = "UPDATE tables SET seating = CAST(replace(seating, 'NAME', ?) AS BLOB)"
    execute(host, forged, [r"\u001b[2J\nforged"])
    before = [execute(host, f"SELECT * FROM {name}") for name in ("tables", "steps")]

    result = host.preflight(EDITED)

    assert result.stdout.splitlines()[:3] == [
        f"{table}  count  version 1  running",
        r"  Players: [red]\x1b[2J\nforged",
        "  Would be held at step 4: the rules no longer allow a recorded move.",
    ]
    assert "A change of rules that leaves them valid passes" in result.stdout
    assert result.stdout.endswith(": 2, of which 1 would resume, 1 would be held.\n")
    assert (result.returncode, result.stderr) == (1, "teahouse: 1 of 2 would not resume.\n")
    assert [execute(host, f"SELECT * FROM {name}") for name in ("tables", "steps")] == before


@pytest.mark.parametrize("failure", ["KeyError", "SystemExit"])
async def test_failing_rules_are_given_by_their_line_without_their_message(host, failure):
    table = await host.leave_game("one")
    statement = f'print("noise"); raise {failure}("the secret word")'
    text = release(first=statement)

    result = host.preflight(text, "--json", "-")

    code = f"{failure} ({host.file}, line {line_of(text, statement)})"
    fault = {"reason": "the rules now fail", "step": 2, "code": code}
    assert findings(result)[table]["fault"] == fault
    assert "secret word" not in result.stdout + result.stderr


async def test_waiting_and_running_tables_whose_game_is_missing_are_named(host):
    tables = {await host.leave_game(seats=2): "waiting", await host.leave_game("one"): "running"}
    assert host.preflight(EDITED).returncode == 0

    found = findings(teahouse("preflight", "--data", host.data, "--json", "-"))

    assert {table: each["status"] for table, each in found.items()} == tables
    assert {each["fault"]["reason"] for each in found.values()} == {"its game is not served"}


async def test_the_settings_come_from_the_file_and_the_environment(host, tmp_path):
    await host.leave_game("two")
    config = tmp_path / "teahouse.toml"
    config.write_text('data = "data"\ngames = ["count.py"]')
    variables = {"TEAHOUSE_DATA": str(host.data), "TEAHOUSE_GAMES": str(host.file)}
    for result in (teahouse("preflight", "--config", config), teahouse("preflight", **variables)):
        assert result.stdout.endswith(": 1, of which 1 would resume.\n")


def test_a_folder_with_no_data_is_no_pass(tmp_path):
    result = teahouse("preflight", "--data", tmp_path / "typo")
    assert (result.returncode, result.stdout) == (1, "")
    assert "There is no Teahouse data" in result.stderr


async def test_damaged_records_are_named_and_the_rest_are_tried(host):
    damages = [
        "UPDATE steps SET step = x'7bff' WHERE table_id = ? AND number = 3",
        "UPDATE steps SET step = '{}' WHERE table_id = ? AND number = 3",
        "DELETE FROM steps WHERE table_id = ? AND number = 3",
        "DELETE FROM steps WHERE table_id = ?",
        "UPDATE setups SET setup = '[]' WHERE table_id = ?",
        "DELETE FROM setups WHERE table_id = ?",
    ]
    damaged = [await host.leave_game("one", "one") for _ in damages]
    held = await host.leave_game("two")
    host.kill()
    for damage, table in zip(damages, damaged, strict=True):
        execute(host, damage, [table])

    found = findings(host.preflight(EDITED, "--json", "-"))

    verdicts = {table: each["verdict"] for table, each in found.items()}
    assert verdicts == {held: "held", **dict.fromkeys(damaged, "damaged")}
    assert found[damaged[0]]["fault"]["step"] == 3


async def test_a_checkpoint_that_would_be_passed_over_is_a_warning(tmp_path):
    saving = {"turn": "await table.checkpoint(state)", "turns": 100}
    first = release(start="table.resume(Count) or Count([])", **saving)
    with Host(tmp_path, text=first) as host:
        table = await host.leave_game(*["one"] * 90)
        assert table not in host.preflight(first).stdout
        result = host.preflight(first.replace("moves", "plays"))
    assert result.returncode == 0
    assert f"{table}  count" in result.stdout
    assert "is passed over: the rules now fail" in result.stdout
    assert result.stdout.endswith("1 would resume (1 more slowly).\n")


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["while True: pass", "await trio.sleep_forever()"])
async def test_rules_that_hang_are_stopped_and_then_given_up_on(host, hang):
    for _ in range(4):
        await host.leave_game("one")
    host.file.write_text(text := release(first=hang))

    # Only a process's main thread can be interrupted.
    flags = "--data", host.data, *host.sources, "--table-seconds", 0.3, "--json", "-"
    result = process.teahouse("preflight", *flags)

    found = list(findings(result).values())
    assert [each["verdict"] for each in found] == ["hangs", "hangs", "hangs", "untried"]
    assert (result.returncode, found[0]["fault"]["step"]) == (1, 2)
    if "while" in hang:
        assert found[0]["fault"]["code"].endswith(f"line {line_of(text, hang)})")


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_game_that_ends_between_two_queries_is_left_out(host, deleted):
    table = await host.leave_game("two")
    host.file.write_text(EDITED)
    with closing(open_store(host.data)) as store:
        preflight = Preflight(store, {"count": load_game(str(host.file))}, Budget(), 60)
        assert (await preflight.examine(table, "count")).verdict == "held"
        read_table = store.table

        def read_then_end(table):
            saved = read_table(table)
            assert host.admin("close", table).returncode == 0
            if deleted:
                execute(host, "DELETE FROM steps")
                execute(host, "DELETE FROM tables")
            return saved

        store.table = read_then_end
        assert await preflight.examine(table, "count") is None


def test_postgres_is_opened_with_no_lock_and_no_way_to_write(database, tmp_path):
    with closing(open_postgres(database)) as server, server.transaction("schema") as execute:
        execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        with closing(open_store(tmp_path, database)) as store:
            assert store.unfinished() == []
            with pytest.raises(StoreError, match="read-only"):
                store.change("DELETE FROM steps")


async def test_an_edit_that_changes_what_was_shown_is_a_warning_and_a_new_field_is_not(host):
    table = await host.leave_game("one", "two")
    rescored = FIRST.replace("append(answer.option)", "append(answer.option.upper())")

    result = host.preflight(rescored)

    assert result.returncode == 0
    assert "Would resume, but with other values in public.moves." in result.stdout
    assert table not in host.preflight(FIRST.replace('{"moves":', '{"new": 1, "moves":')).stdout
