"""Owners, leases and fencing. Each test runs on SQLite and on PostgreSQL."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import pytest
from attrs import evolve

from actors.journal.stores.base import Fenced, Write
from actors.journal.stores.ownership import NodeIdentity, Ownership
from actors.journal.stores.sqlite import SqliteStore
from tests.actors.journal.stores.writes import entry, new_table, node, opening, silence


def load(ownership, table):
    assert ownership.place(new_table(table))
    assert ownership.route(table).url == ownership.me.url
    return ownership.claim(table)


def test_a_live_owner_keeps_its_table(store):
    a = node(store, "a")
    load(a, "t")
    b = node(store, "b")

    assert b.route("t").url == "a"
    assert b.claim("t") is None
    assert b.route("missing") is None


def test_a_late_owner_is_down_and_a_lapsed_one_is_replaced(store):
    a = node(store, "a")
    load(a, "t")
    b = node(store, "b")

    silence(store, "a", 0.6)
    assert (b.route("t").url, b.route("t").up, b.unattended()) == ("a", False, [])

    silence(store, "a", 0.6)
    assert b.unattended() == ["t"]
    assert (b.route("t").url, b.route("t").up) == ("b", True)
    assert (a.lost(["t"]), b.lost(["t"])) == (["t"], [])


def test_the_old_owner_is_fenced_and_the_rest_of_its_batch_is_not(store):
    a = node(store, "a")
    taken, kept = (evolve(opening(t, "running", ["ann"]), epoch=load(a, t)) for t in "tu")
    silence(store, "a", 2)
    node(store, "b").route("t")

    with pytest.raises(Fenced) as fenced:
        store.commit([taken, kept], 1)

    assert fenced.value.refused == [taken]
    assert (store.steps("t", 1, 9), store.steps("u", 1, 9)) == ([], [b"open"])
    assert store.tables_of("ann", 9) == ["u"]


def test_loading_a_table_again_fences_its_own_last_commit(store):
    a = node(store, "a")
    late = Write("t", 1, (b"late",), epoch=load(a, "t"))
    fresh = Write("t", 1, (b"fresh",), epoch=a.claim("t"))

    with pytest.raises(Fenced):
        store.commit([late, fresh], 1)
    assert store.steps("t", 1, 9) == [b"fresh"]


def test_whatever_was_acknowledged_is_what_the_next_owner_reads(connect):
    """A writer races a takeover. The journal may not grow once the new claim has returned."""
    writer, taker = connect(), connect()
    a = node(taker, "a")

    def write(table, epoch):
        with suppress(Fenced):
            for number in count(1):
                writer.commit([Write(table, number, (b"x",), epoch=epoch)], 1)
        return number - 1

    with ThreadPoolExecutor(1) as threads:
        for table in "abcdefghij":
            acknowledged = threads.submit(write, table, load(a, table))
            while not taker.steps(table, 2, 1):
                assert not acknowledged.done()
            a.claim(table)
            assert len(taker.steps(table, 1, 10**6)) == acknowledged.result()


def test_after_an_outage_of_the_store_nobody_takes_anything(store):
    a = node(store, "a")
    load(a, "t")
    b = node(store, "b")
    silence(store, "a", 5)
    silence(store, "b", 5)

    assert b.route("t").url == "a"
    assert b.renew(0)
    assert b.route("t").url == "a"


def test_a_node_that_leaves_is_not_waited_for(store):
    a = node(store, "a")
    load(a, "t")
    a.leave()
    newcomer = Ownership(store, NodeIdentity("b", 600, 100))
    newcomer.join()

    assert newcomer.route("t").url == "b"
    assert not a.renew(0)


def test_one_url_has_one_process(store):
    old = node(store, "a")
    load(old, "t")
    new = Ownership(store, NodeIdentity("a", 600, 100))

    assert not new.join()
    silence(store, "a", 2)
    assert new.join()
    assert (old.renew(1), old.claim("t")) == (False, None)
    assert new.claim("t")


def test_new_tables_go_where_there_is_room_until_there_is_none(store):
    a, _, draining = node(store, "a", 2), node(store, "b", 6), node(store, "c")
    draining.drain(["c"])
    node(store, "d")
    silence(store, "d", 0.6)

    assert [a.place(new_table(table)) for table in "123456789"] == [True] * 8 + [False]
    assert Counter(a.route(table).url for table in "12345678") == {"a": 2, "b": 6}


def test_a_full_node_passes_on_a_table_that_it_would_have_to_load(store):
    a = node(store, "a", 1)
    load(a, "t")
    a.renew(tables=1)

    assert a.route("t").url == "a"
    node(store, "b")
    assert a.route("t").url == "b"


def test_a_draining_node_keeps_its_tables_only_while_nobody_can_take_them(store):
    a = node(store, "a")
    load(a, "t")
    a.drain(["a"])

    assert a.route("t").url == "a"
    node(store, "b")
    assert a.route("t").url == "b"


def test_a_table_is_placed_once_however_many_ask(store):
    a = node(store, "a")
    epoch = load(a, "t")

    assert node(store, "b").place(new_table("t"))
    store.commit([evolve(opening("t"), epoch=epoch)], 1)
    assert a.route("t").url == "a"


def test_an_openers_tables_count_until_people_play_at_them(store):
    a = node(store, "a")
    for table in "tu":
        a.place(new_table(table, "ann's address"))
    store.commit([opening("t", "running", ["ann"])], 1)

    assert [a._store.opened_by(f"{name}'s address") for name in ("ann", "bo")] == [1, 0]


def test_a_crowd_on_several_nodes_fills_tables_exactly(connect):
    rosters = [node(connect(), url) for url in "abc"]

    def arrive(ownership):
        people = [f"{ownership.me.url}{number}" for number in range(8)]
        return [ownership.match("ghost", person, new_table(f"by {person}")) for person in people]

    with ThreadPoolExecutor(3) as threads:
        seated = Counter(table for tables in threads.map(arrive, rosters) for table in tables)

    assert list(seated.values()) == [3] * 8


def test_quick_match_takes_the_fullest_table_that_is_open_to_strangers(store):
    a = node(store, "a")
    for table in ("odd", "relay", "begun", "empty", "busy"):
        a.place(
            new_table(
                table, matchable=table != "odd", game="relay" if table == "relay" else "ghost"
            )
        )
    closed = [
        opening("odd", "waiting", "ab"),
        opening("relay", "waiting", "ab", game="relay"),
        opening("begun", "running", "ab"),
    ]
    store.commit([*closed, opening("empty"), opening("busy", "waiting", "a")], 1)

    assert [a.match("ghost", who) for who in "xxa"] == ["busy"] * 3
    store.commit([Write("busy", 2, (b"sit",), entry("busy", "waiting", "ax"))], 2)
    assert [a.match("ghost", who) for who in "yz123"] == ["busy", *["empty"] * 3, None]


def test_a_new_server_fences_the_last_ones_workers(tmp_path):
    with SqliteStore.reserve(tmp_path):
        survivor = SqliteStore.share(tmp_path)
        worker = node(survivor, "a")
        epoch = load(worker, "t")

    with closing(survivor), closing(SqliteStore.open(tmp_path)):
        with pytest.raises(Fenced):
            survivor.commit([evolve(opening("t"), epoch=epoch)], 1)
        assert (worker.renew(1), worker.claim("t")) == (False, None)
