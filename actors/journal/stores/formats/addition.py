"""One feature's share of the store."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from attrs import Factory, frozen


class Execute(Protocol):
    """Runs one statement, with `?` for each value, and returns its rows."""

    def __call__(self, query: str, /, *values: object) -> list[Any]: ...


@frozen
class Addition:
    """New tables and indexes. It changes nothing that older code uses, so that code still runs."""

    name: str
    """A store notes the names that it has been given, so a released addition never changes."""
    schema: str
    """Statements with `;` between them, in SQL that both stores read. `BLOB` stands for bytes."""
    copied: Mapping[str, str] = Factory(dict)
    """The columns of each table that `teahouse store copy` carries over."""
    pruned: tuple[str, ...] = ()
    """The tables whose rows are deleted with their game, by the column `table_id`."""
    backfill: Callable[[Execute], bool] | None = None
    """Makes a few of the rows that older code left unwritten, and says whether more may remain.

    Each call is a transaction between commits, so it must be quick. It must find its own work,
    since it is called again after a crash, and every hour in case older code shares the store.
    """
