from actors.journal.stores.base import Entry, Write
from actors.journal.stores.ownership import NewTable, NodeIdentity, Ownership
from protocol.messages.replies import Listing


def entry(table, status="waiting", players=(), *, game="ghost", private=False, seats=3, **listed):
    listing = Listing(table, game, status, seats, seats - len(players), **listed)
    return Entry(listing, private, status == "waiting", tuple(players), status.encode())


def opening(table, *about, **more):
    return Write(table, 1, (b"open",), entry(table, *about, **more), b"setup")


def new_table(table, opener=None, matchable=True, **about):
    return NewTable(
        Write(table, 1, (), entry(table, **about), b"setup"), opener, matchable=matchable
    )


def node(store, url, capacity=100):
    """One that has been up for a long time. Its lease is long too, so only `silence` ends it."""
    ownership = Ownership(store, NodeIdentity(url, 600, capacity))
    assert ownership.join()
    store.change("UPDATE nodes SET steady_since = steady_since - 9999 WHERE url = ?", url)
    return ownership


def silence(store, url, leases):
    store.change("UPDATE nodes SET seen = seen - lease * ? WHERE url = ?", float(leases), url)
