"""What only a database across a network can get wrong, and moving into one."""

from contextlib import closing
from unittest.mock import ANY

import pytest

from actors.journal.stores.base import Saved, StoreError, Write
from actors.journal.stores.copying import copy_to_postgres
from actors.journal.stores.opening import open_postgres, open_store
from actors.journal.stores.sqlite import SqliteStore
from loadtest.benchmarks.database import free_port
from protocol.errors import Failure
from tests.actors.journal.stores.writes import entry, new_table, node, opening
from tests.support.postgres import need_postgres, run_sql


@pytest.fixture
def store(database):
    with closing(open_postgres(database)) as opened:
        yield opened


@pytest.fixture
def saved(tmp_path):
    with closing(SqliteStore.open(tmp_path)) as embedded:
        games = [opening("t", "running", ["ann"]), opening("u", private=True)]
        embedded.commit([*games, Write("t", 2, (b"\\\t\n\x00\xff",))], 1.5)
        return embedded.key


def test_a_commit_that_lands_late_does_not_undo_a_newer_one(store):
    late = opening("t", "waiting", ["ann"])
    store.commit([late], 1)
    store.commit([Write("t", 2, (b"start",), entry("t", "running", ["bo"]))], 2)

    store.commit([late], 1)

    assert store.table("t") == Saved(b"setup", b"running", ANY, False)
    assert (store.tables_of("ann", 9), store.tables_of("bo", 9)) == ([], ["t"])


def test_a_node_frozen_in_a_transaction_holds_nobody_up_for_long(store):
    other = node(store, "b")

    def freeze_while_another_matches():
        with store.transaction("match ghost") as execute:
            execute("DELETE FROM nodes")
            assert other.match("ghost", "ann", new_table("t")) == "t"

    with pytest.raises(StoreError):
        freeze_while_another_matches()
    assert list(other.nodes()) == ["b"]


def test_connections_that_the_database_has_dropped_are_replaced_unnoticed(store, database):
    run_sql(
        database,
        """SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'teahouse'""",
    )

    store.commit([opening("t")], 1)

    assert store.steps("t", 1, 9) == [b"open"]


def test_commits_are_synced_even_where_the_database_would_not(database):
    run_sql(database, f"ALTER DATABASE {database.rpartition('/')[2]} SET synchronous_commit = off")

    with closing(open_postgres(database)) as store:
        assert store.read("SHOW synchronous_commit") == [("on",)]


def test_a_newer_format_is_refused(store, database):
    store.change("UPDATE meta SET value = '3' WHERE name = 'format'")

    with pytest.raises(Failure, match=r"has format 3.*Upgrade"):
        open_postgres(database)


def test_reading_makes_no_store_and_a_strangers_schema_is_left_alone(database, tmp_path):
    with pytest.raises(Failure, match="no Teahouse data"):
        open_store(tmp_path, database)

    run_sql(database, "CREATE SCHEMA teahouse; CREATE TABLE teahouse.orders (tea TEXT)")
    with pytest.raises(Failure, match="some other program's"):
        open_postgres(database)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hunter2@127.0.0.1:PORT/tea",
        "postgresql://ann@127.0.0.1:PORT/tea?password=hunter2",
        "postgresql://ann:hunter2%zz@127.0.0.1:PORT/tea",
        "postgresql://ann:x@hunter2@127.0.0.1:PORT/tea",
        "postgresql://ann:hunter2/x@127.0.0.1:PORT/tea",
        "postgresql://ann:hunter2@[127.0.0.1:PORT/tea",
        "postgresql://127.0.0.1:hunter2/tea",
        "mysql://ann:hunter2@127.0.0.1:PORT/tea",
    ],
)
def test_no_error_repeats_the_password(url):
    need_postgres()
    with pytest.raises(Failure) as failure:
        open_postgres(url.replace("PORT", str(free_port())))

    assert "hunter2" not in str(failure.value)
    assert "\n" not in str(failure.value)


def test_a_copy_has_every_game_and_the_key(saved, tmp_path, database):
    copied = copy_to_postgres(tmp_path, database)

    assert (copied.tables, copied.steps) == (2, 3)
    with closing(open_postgres(database)) as store:
        assert store.key == saved
        assert store.steps("t", 1, 9) == [b"open", b"\\\t\n\x00\xff"]
        assert store.table("t") == Saved(b"setup", b"running", ANY, False)
        assert [each.table for each in store.listed(None, 9)] == store.tables_of("ann", 9) == ["t"]
        assert node(store, "a").unattended() == ["u"]


def test_a_copy_is_refused_while_either_store_is_in_use(saved, tmp_path, store, database):
    with pytest.raises(Failure, match="no Teahouse data"):
        copy_to_postgres(tmp_path / "mistyped", database)
    with closing(SqliteStore.open(tmp_path)), pytest.raises(Failure, match="Another Teahouse"):
        copy_to_postgres(tmp_path, database)
    node(store, "a")
    with pytest.raises(Failure, match="A server is running"):
        copy_to_postgres(tmp_path, database)
    store.commit([opening("theirs")], 1)
    with pytest.raises(Failure, match="already holds games"):
        copy_to_postgres(tmp_path, database)

    assert store.read("SELECT id FROM tables") == [("theirs",)]
    assert store.read("SELECT value FROM meta WHERE name = 'key'") == [(store.key,)]
