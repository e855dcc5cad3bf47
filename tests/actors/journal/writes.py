from actors.journal.stores.base import Entry, Write
from actors.journal.stores.ownership import Member, Placing, Roster
from protocol.messages.replies import Listing


def entry(table, status="waiting", players=(), *, game="ghost", private=False, seats=3, **listed):
    listing = Listing(table, game, status, seats, seats - len(players), **listed)
    return Entry(listing, private, status == "waiting", tuple(players), status.encode())


def opening(table, *about, **more):
    return Write(table, 1, (b"open",), entry(table, *about, **more), b"setup")


def placing(table, opener=None, matchable=True, **about):
    return Placing(
        Write(table, 1, (), entry(table, **about), b"setup"), opener, matchable=matchable
    )


def node(store, url, capacity=100):
    """One that has been up for a long time. Its lease is long too, so only `silence` ends it."""
    roster = Roster(store, Member(url, 600, capacity))
    assert roster.join()
    store.change("UPDATE nodes SET steady_since = steady_since - 9999 WHERE url = ?", url)
    return roster


def silence(store, url, leases):
    store.change("UPDATE nodes SET seen = seen - lease * ? WHERE url = ?", float(leases), url)
