"""Which process runs which table, when several share a store. Its methods block.

Safety rests on epochs alone. A table's epoch rises whenever it is loaded or changes hands, and the
store refuses a commit that names an older one. Leases only decide when a table may be taken
over, so a wrong guess about who is alive costs a reconnection, and never a move.
"""

import secrets
import time
from collections.abc import Sequence

from attrs import Factory, frozen

from actors.journal.stores.base import PROMISE_SECONDS, Write
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import (
    TABLE_COLUMNS,
    SqlStore,
    in_batches,
    placeholders,
    read_listing,
    table_row,
)
from protocol.ids import PlayerId, TableId

_MATCH_CANDIDATES = 500
_FORGET_SECONDS = 7 * 86400
# Keeping a new table on this node saves its creator a redirect, which is worth some imbalance.
_STAY_WITHIN = 1.1


@frozen
class NodeIdentity:
    """Who this process is. `url` stays the same across restarts, and `run` does not."""

    url: str
    lease: float
    capacity: int
    run: str = Factory(lambda: secrets.token_hex(8))


@frozen
class NodeStatus:
    """`silent` is the seconds since a node renewed its lease, and `steady` since it was late."""

    url: str
    lease: float
    silent: float
    steady: float
    draining: bool
    tables: int
    capacity: int

    @property
    def up(self) -> bool:
        return self.silent < self.lease / 2

    @property
    def settled(self) -> bool:
        """Whether it has been up long enough to take over tables.

        After an outage of the store every lease has lapsed, and the others need time to renew.
        """
        return self.up and self.steady > self.lease / 2

    @property
    def room(self) -> int:
        return max(0, self.capacity - self.tables) if self.up and not self.draining else 0


@frozen
class NewTable:
    """A table to be placed on a node. `opener` is a hash of the address that asked for it."""

    write: Write
    opener: str | None = None
    here: bool = False
    matchable: bool = True


class Ownership:
    """Owns this process's dealings with the shared record of nodes, owners and held seats."""

    def __init__(self, store: SqlStore, me: NodeIdentity) -> None:
        self.me = me
        self._store = store
        self._now = store.clock

    def join(self, *, restarted: bool = False) -> bool:
        """False if another process holds this URL's lease, unless that one is known to be dead."""
        me, now = self.me, self._now
        self._store.change(f"DELETE FROM nodes WHERE seen < {now} - ?", _FORGET_SECONDS)
        query = f"""INSERT INTO nodes VALUES (?, ?, ?, {now}, {now}, false, 0, ?)
            ON CONFLICT (url) DO UPDATE SET run = excluded.run, lease = excluded.lease,
                seen = excluded.seen, steady_since = excluded.seen, tables = 0,
                capacity = excluded.capacity, draining = nodes.draining AND ?
            WHERE ? OR nodes.run = excluded.run OR nodes.seen + nodes.lease < excluded.seen
            RETURNING url"""
        values = me.url, me.run, me.lease, me.capacity, restarted, restarted
        return bool(self._store.change(query, *values))

    def renew(self, tables: int) -> bool:
        """False if another process has taken this one's place."""
        now = self._now
        query = f"""UPDATE nodes SET tables = ?, seen = {now},
                steady_since = CASE WHEN {now} - seen < lease / 2 THEN steady_since ELSE {now} END
            WHERE url = ? AND run = ? RETURNING url"""
        return bool(self._store.change(query, tables, self.me.url, self.me.run))

    def leave(self) -> None:
        """End the lease now, so that nobody need wait for it."""
        query = f"""UPDATE nodes SET run = '', lease = 0, seen = {self._now} - 1
            WHERE url = ? AND run = ?"""
        self._store.change(query, self.me.url, self.me.run)

    def drain(self, urls: Sequence[str]) -> None:
        self._store.change(
            f"UPDATE nodes SET draining = true WHERE url IN {placeholders(urls)}", *urls
        )

    def nodes(self) -> dict[str, NodeStatus]:
        return self._nodes(self._store.read)

    def route(self, table: TableId) -> NodeStatus | None:
        """The table's owner, who is chosen now if it needs one. None if there is no such table."""
        query = "SELECT node, epoch FROM tables LEFT JOIN owners ON table_id = id WHERE id = ?"
        while found := self._store.read(query, table):
            (url, epoch), nodes = found[0], self.nodes()
            owner = nodes.get(url)
            next_owner = self._next_owner(owner, nodes)
            if next_owner is owner or self._give(table, next_owner, epoch):
                return next_owner
        return None

    def claim(self, table: TableId) -> int | None:
        """A new epoch, under which to load a table. None unless it is this process's."""
        query = f"""UPDATE owners SET epoch = epoch + 1, since = {self._now}
            WHERE table_id = ? AND node = (SELECT url FROM nodes WHERE url = ? AND run = ?)
            RETURNING epoch"""
        rows = self._store.change(query, table, self.me.url, self.me.run)
        return next((epoch for (epoch,) in rows), None)

    def lost(self, tables: Sequence[TableId]) -> list[TableId]:
        """Those of these tables that another process now owns."""
        lost = []
        for some in in_batches(tables):
            query = f"""SELECT table_id FROM owners
                WHERE node != ? AND table_id IN {placeholders(some)}"""
            lost += [table for (table,) in self._store.read(query, self.me.url, *some)]
        return lost

    def unattended(self) -> list[TableId]:
        """Tables that run with nobody connected, and are ours or need a new owner."""
        query = f"""SELECT id FROM tables LEFT JOIN owners ON table_id = id
            LEFT JOIN nodes ON url = node WHERE unattended
            AND (url IS NULL OR url = ? OR seen + lease < {self._now}
                OR (draining AND NOT (SELECT draining FROM nodes WHERE url = ?)))"""
        return [table for (table,) in self._store.read(query, self.me.url, self.me.url)]

    def place(self, new: NewTable) -> bool:
        """Give a new table to a node with room, if any has. One that exists is left as it is."""
        with self._store.transaction() as execute:
            return self._place(execute, new)

    def match(self, game: str, player: PlayerId, new: NewTable | None = None) -> TableId | None:
        """Promise the player a seat at the fullest table with room, or else at `new`."""
        with self._store.transaction(f"match {game}") as execute:
            table = self._table_with_room(execute, game, player)
            if table is None and new and self._place(execute, new):
                table = new.write.table
            if table is not None:
                query = f"""INSERT INTO promises VALUES (?, ?, ?, {self._now} + ?)
                    ON CONFLICT DO NOTHING"""
                execute(query, table, player, game, PROMISE_SECONDS)
            return table

    def _nodes(self, execute: Execute) -> dict[str, NodeStatus]:
        # A node's own count dates from its last renewal, so add the tables given to it since.
        query = f"""SELECT url, lease, {self._now} - seen, {self._now} - steady_since, draining,
            tables + (SELECT count(*) FROM owners WHERE node = url AND epoch = 0)
                + (SELECT count(*) FROM owners WHERE node = url AND since > seen AND epoch > 0),
            capacity FROM nodes ORDER BY url"""
        return {row[0]: NodeStatus(*row) for row in execute(query)}

    def _next_owner(self, owner: NodeStatus | None, nodes: dict[str, NodeStatus]) -> NodeStatus:
        me = self._find_me(nodes)
        if owner is None or not owner.lease or (owner.silent > owner.lease and me.settled):
            return self._least_loaded(nodes) or me
        if owner.draining or (owner is me and me.up and not me.room):
            return self._least_loaded(nodes) or owner
        return owner

    def _find_me(self, nodes: dict[str, NodeStatus]) -> NodeStatus:
        me = self.me
        return nodes.get(me.url) or NodeStatus(me.url, me.lease, me.lease, 0, False, 0, me.capacity)

    def _least_loaded(self, nodes: dict[str, NodeStatus]) -> NodeStatus | None:
        def fullness(node: NodeStatus) -> tuple[float, bool]:
            is_me = node.url == self.me.url
            return node.tables / node.capacity / (_STAY_WITHIN if is_me else 1), not is_me

        return min((node for node in nodes.values() if node.room), key=fullness, default=None)

    def _give(self, table: TableId, next_owner: NodeStatus, epoch: int | None) -> bool:
        """False if another process has given the table away first."""
        query = f"""INSERT INTO owners VALUES (?, ?, 1, {self._now}, NULL)
            ON CONFLICT (table_id) DO UPDATE
            SET node = excluded.node, epoch = owners.epoch + 1, since = excluded.since
            WHERE owners.epoch = ? RETURNING epoch"""
        return bool(self._store.change(query, table, next_owner.url, epoch))

    def _place(self, execute: Execute, new: NewTable) -> bool:
        nodes, table = self._nodes(execute), new.write.table
        node = self._find_me(nodes) if new.here else self._least_loaded(nodes)
        if node is None or not node.room:
            return False
        row = table_row(new.write, time.time())
        query = f"""INSERT INTO tables ({TABLE_COLUMNS}) VALUES {placeholders(row)}
            ON CONFLICT DO NOTHING RETURNING id"""
        if execute(query, *row):
            execute("INSERT INTO setups VALUES (?, ?)", table, new.write.setup)
            query = f"INSERT INTO owners VALUES (?, ?, 0, {self._now}, ?)"
            execute(query, table, node.url, new.opener)
            if new.matchable:
                execute("INSERT INTO matchable VALUES (?)", table)
        return True

    def _table_with_room(self, execute: Execute, game: str, player: PlayerId) -> TableId | None:
        sat = "SELECT 1 FROM seats WHERE table_id = promises.table_id AND player = promises.player"
        query = f"DELETE FROM promises WHERE game = ? AND (expires < {self._now} OR EXISTS ({sat}))"
        execute(query, game)
        # One statement, so that someone who is just sitting down is counted exactly once.
        query = f"""SELECT id, listing, EXISTS (SELECT 1 FROM seats WHERE table_id = id),
                (SELECT count(*) FROM promises WHERE table_id = id AND NOT EXISTS ({sat})),
                EXISTS (SELECT 1 FROM seats WHERE table_id = id AND player = ?)
                OR EXISTS (SELECT 1 FROM promises WHERE table_id = id AND player = ?)
            FROM tables WHERE status != 'finished' AND NOT private AND status = 'waiting'
            AND game = ? AND EXISTS (SELECT 1 FROM matchable WHERE table_id = id)
            ORDER BY changed DESC LIMIT ?"""
        rows, ranked = execute(query, player, player, game, _MATCH_CANDIDATES), []
        for table, saved, has_people, coming, is_theirs in rows:
            if (listing := read_listing(table, saved)) is None:
                continue
            if is_theirs:
                return listing.table
            if listing.free > coming:
                ranked.append((not has_people, listing.free - coming, listing.table))
        return min(ranked)[2] if ranked else None
