"""How often each address may do the things that cost the server most."""

from collections import Counter
from enum import Enum

import trio

from actors.runtime.limits import Limits
from actors.runtime.rate import Bucket
from actors.server.net.addresses import Address, uncount
from protocol.errors import Code, Refusal
from protocol.ids import TableId
from protocol.text import Label

_SWEEP_SECONDS = 60


class LimitedAction(Enum):
    """The rate of each is the limit named after it, such as `uploads_per_minute`."""

    IDENTITIES = Label("new identities from your address", "创建身份")
    TABLES = Label("new tables from your address", "开桌")
    RELOADS = Label("saved games opened from your address", "读取存档")
    SIGN_INS = Label("sign-ins from your address", "登录")
    LOOKUPS = Label("look-ups from your address", "查询")
    CHANGES = Label("changes from your address", "修改")
    UPLOADS = Label("uploads, or tables with options, from your address", "上传或自选设置建桌")


class AddressLimits:
    """Owns each address's rates and its count of open tables. Past a limit, it raises `Refusal`."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._buckets: dict[tuple[Address, LimitedAction], Bucket] = {}
        self._next_sweep = 0.0
        self._opened_from: dict[TableId, Address] = {}
        self._open_tables: Counter[Address] = Counter()

    def spend(self, address: Address, action: LimitedAction) -> None:
        if trio.current_time() > self._next_sweep:
            self._buckets = {key: each for key, each in self._buckets.items() if not each.full}
            self._next_sweep = trio.current_time() + _SWEEP_SECONDS
        if (address, action) not in self._buckets:
            per_minute = getattr(self._limits, f"{action.name.lower()}_per_minute")
            self._buckets[address, action] = Bucket(per_minute / 60, per_minute)
        self._buckets[address, action].demand(action.value)

    def count_table(self, table: TableId, address: Address) -> None:
        check_open_tables(self._open_tables[address], self._limits)
        self.spend(address, LimitedAction.TABLES)
        self._opened_from[table] = address
        self._open_tables[address] += 1

    def forget_table(self, table: TableId) -> None:
        if address := self._opened_from.pop(table, None):
            uncount(self._open_tables, address)


def check_open_tables(count: int, limits: Limits) -> None:
    if count >= (limit := limits.tables_per_address):
        en = f"Your address has {limit} tables open, which is the limit."
        raise Refusal(Code.LIMIT_REACHED, en, f"你的地址已开了 {limit} 桌，达到上限。")
