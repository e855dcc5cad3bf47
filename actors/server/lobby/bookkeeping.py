"""Keeps the budgets of disk space: each opener's, which is in the store, and the disk's own."""

import time
from collections import Counter
from collections.abc import Mapping
from functools import partial

import trio

from actors.journal.actor import Journal
from actors.journal.stores.base import Store
from actors.runtime.limits import Limits
from actors.runtime.shares import MEGABYTE, ORDINARY_BYTES, Accounts
from actors.server.lobby.address_limits import check_open_tables
from protocol.errors import Code, Refusal

_DAY = 86400
_EVERY_SECONDS = 2


async def keep_books(accounts: Accounts, journal: Journal) -> None:
    limits = accounts.limits
    while True:
        await accounts.written.wait()
        accounts.written = trio.Event()
        accounts.table_bytes = _table_bytes(limits, (await journal.health()).free_bytes)
        await trio.sleep(_EVERY_SECONDS)
        written, accounts.unsaved = accounts.unsaved, Counter()
        try:
            totals = await journal.change(partial(_spend, limits, written)) if written else {}
        except Refusal:
            accounts.unsaved += written
        else:
            for opener, total in totals.items():
                accounts.of(opener).written = total


async def check_opener(opener: str, accounts: Accounts, journal: Journal) -> None:
    """Refuse an opener who may not have another table."""
    limits = accounts.limits

    def look_up(store: Store) -> tuple[int, float]:
        return store.opened_by(opener), store.spent(opener, _per_second(limits), time.time())

    tables, written = await journal.read(look_up)
    accounts.of(opener).written = written
    check_open_tables(tables, limits)
    if written >= limits.megabytes_per_day * MEGABYTE:
        en = f"Your address's tables have saved {limits.megabytes_per_day:g} MB, a day's limit."
        zh = f"你的地址所开的牌桌已保存 {limits.megabytes_per_day:g} MB，达到每日上限。"
        raise Refusal(Code.LIMIT_REACHED, en, zh)


def _table_bytes(limits: Limits, free_bytes: int | None) -> int:
    """No table may be longer than half the room above the floor, so the heaviest end first."""
    if free_bytes is None:
        return limits.table_bytes
    room = free_bytes - limits.free_megabytes * MEGABYTE
    return min(limits.table_bytes, max(ORDINARY_BYTES, room // 2))


def _spend(limits: Limits, written: Mapping[str, int], store: Store) -> dict[str, float]:
    return store.spend(written, _per_second(limits), time.time())


def _per_second(limits: Limits) -> float:
    return limits.megabytes_per_day * MEGABYTE / _DAY
