"""What the journal needs of a store. Each test runs on SQLite and on PostgreSQL."""

from unittest.mock import ANY

import pytest

from actors.journal.stores.base import Saved, StoreError, Write
from tests.actors.journal.stores.writes import entry, opening


def listed(store, game=None, limit=10):
    return [listing.table for listing in store.listed(game, limit)]


def test_a_commit_is_there_for_every_other_process(connect):
    first = connect()
    first.commit([opening("t"), Write("t", 2, (b"\x00\xff", "茶".encode(), b""))], 1)

    second = connect()

    assert second.table("t") == Saved(b"setup", b"waiting", ANY, False)
    assert second.steps("t", 1, 10) == [b"open", b"\x00\xff", "茶".encode(), b""]
    assert second.key == first.key
    assert len(second.key) == 32


def test_steps_come_in_order_and_in_pages(store):
    steps = tuple(b"%d" % number for number in range(1, 1001))
    store.commit([Write("t", 1, steps, entry("t"), b"setup"), opening("other")], 1)

    assert store.steps("t", 1, 2000) == list(steps)
    assert store.steps("t", 9, 3) == [b"9", b"10", b"11"]
    assert store.steps("t", 1001, 3) == []


def test_committing_twice_is_harmless(store):
    batch = [opening("t", "running", ["ann", "bo"]), opening("u")]
    store.commit(batch, 1)
    store.commit(batch, 1)

    assert store.steps("t", 1, 10) == [b"open"]
    assert store.tables_of("ann", 10) == ["t"]
    assert listed(store) == ["u", "t"]


def test_a_transaction_that_fails_leaves_nothing(store):
    store.commit([opening("t")], 1)

    def fail_halfway():
        with store.transaction() as execute:
            execute("DELETE FROM steps")
            execute("SELECT * FROM nowhere")

    with pytest.raises(StoreError, match="nowhere"):
        fail_halfway()
    assert store.steps("t", 1, 10) == [b"open"]


@pytest.mark.parametrize("odd", ["", "t\x00", "t' OR '1'='1", "%s ? %", "茶" * 9000])
def test_an_odd_id_is_just_no_table(store, odd):
    store.commit([opening("t")], 1)

    assert store.table(odd) is None
    assert store.steps(odd, 1, 10) == []


def test_lists_show_public_tables_waiting_first_and_then_the_newest(store):
    store.commit([opening("old"), opening("secret", private=True)], 1)
    store.commit([opening("new", names=("安",)), opening("over", "finished")], 2)
    store.commit([opening("playing", "running", game="relay")], 3)

    assert listed(store) == ["new", "old", "playing"]
    assert listed(store, "relay") == ["playing"]
    assert store.listed(None, 1) == [entry("new", names=("安",)).listing]
    assert sorted(store.unattended()) == ["new", "old", "secret"]


def test_seats_follow_the_latest_entry(store):
    store.commit([opening("t", "waiting", ["ann", "bo"])], 1)
    store.commit([opening("u", "waiting", ["bo"])], 2)
    store.commit([Write("t", 2, (b"swap",), entry("t", "running", ["bo", "cy"]))], 3)

    assert [store.tables_of(who, 10) for who in ("ann", "bo", "cy")] == [[], ["t", "u"], ["t"]]
    assert store.table("t") == Saved(b"setup", b"running", ANY, False)
    assert store.unattended() == ["u"]

    store.commit([Write("t", 3, (b"end",), entry("t", "finished"))], 4)

    assert store.tables_of("bo", 10) == ["u"]


def test_a_game_that_nobody_touches_leaves_the_list_and_can_be_found(store):
    played, left = (opening(table, "running", ["ann"]) for table in ("played", "left"))
    store.commit([played, left, opening("waiting"), opening("over", "finished")], 1)

    store.touch([*map(str, range(600)), "played", "over"], 9000)

    assert [each.table for each in store.listed(None, 9, since=5000)] == ["waiting", "played"]
    assert sorted(store.untouched(5000)) == ["left", "waiting"]
    assert store.prune(5000, limit=9) == 1


def test_pruning_takes_only_games_that_finished_long_enough_ago(store):
    store.commit([opening("a", "finished"), opening("b", "finished"), opening("c", "running")], 1)
    store.commit([opening("d", "finished")], 9)

    assert [store.prune(5, limit=1) for _ in range(3)] == [1, 1, 0]
    assert [table for table in "abcd" if store.table(table)] == ["c", "d"]
    assert [table for table in "abcd" if store.steps(table, 1, 1)] == ["c", "d"]
