"""Opens whichever store the settings name."""

from pathlib import Path
from typing import TYPE_CHECKING

from actors.journal.stores.sql import SqlStore
from actors.journal.stores.sqlite import SqliteStore
from protocol.errors import Failure

if TYPE_CHECKING:
    from actors.journal.stores.postgres import PostgresStore


def open_store(folder: Path, url: str | None = None) -> SqlStore:
    """Open the database at `url`, or else the folder, for reading. Servers may be running."""
    return SqliteStore.open_to_read(folder) if url is None else open_postgres(url, read_only=True)


def open_postgres(url: str, *, read_only: bool = False) -> "PostgresStore":
    try:
        from actors.journal.stores.postgres import PostgresStore
    except ImportError:
        raise Failure(
            "A PostgreSQL store needs the extra `postgres`. "
            "In Teahouse's folder: pip install '.[postgres]'"
        ) from None
    return PostgresStore.open(url, read_only=read_only)
