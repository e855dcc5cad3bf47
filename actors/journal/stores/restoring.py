"""Puts a backup in place of a data folder's database, and keeps the database that was there.

SQLite replays whatever write-ahead log lies beside a file, even another database's, so the old
log must go with the old file. Nothing is removed until both it and the backup have been copied
and synced, so a restore that is cut short loses nothing.
"""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from actors.journal.stores.base import StoreError
from actors.journal.stores.sqlite import FILE_NAME, LOCK_NAME, SqliteStore, locked
from protocol.errors import Failure

_LOGS = tuple(FILE_NAME + suffix for suffix in ("-wal", "-shm", "-journal"))


def restore(backup: Path, folder: Path) -> Path | None:
    """Returns the data folder in which the replaced games are kept, if there were any."""
    if backup.resolve() == folder.resolve():
        raise Failure("The backup and the data folder are the same folder.")
    with closing(SqliteStore.open_to_read(backup)) as source:
        _check_sound(source, backup)
        with locked(folder), TemporaryDirectory(prefix="restoring-", dir=folder) as scratch:
            source.back_up(Path(scratch))
            kept = _keep_copy(folder)
            for name in _LOGS:
                (folder / name).unlink(missing_ok=True)
            _sync_folder(folder)
            Path(scratch, FILE_NAME).replace(folder / FILE_NAME)
            _sync_folder(folder)
            _give_to_owner(folder, FILE_NAME, LOCK_NAME)
            return kept


def _check_sound(source: SqliteStore, backup: Path) -> None:
    try:
        [(verdict,)] = source.read("PRAGMA integrity_check(1)")
    except StoreError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Failure(f"The backup in {backup} is damaged, so nothing was changed: {verdict}")


def _keep_copy(folder: Path) -> Path | None:
    """Copy the files as they are, since the database may be too damaged to open."""
    names = [name for name in (FILE_NAME, *_LOGS) if (folder / name).exists()]
    if not names:
        return None
    kept = Path(mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M%S-"), dir=folder))
    try:
        for name in names:
            shutil.copy(folder / name, kept)
            with (kept / name).open("r+b") as copy:
                os.fsync(copy.fileno())
    except OSError as error:
        shutil.rmtree(kept)
        raise Failure(f"The old data cannot be kept, so nothing was changed: {error}") from None
    _sync_folder(kept)
    _sync_folder(folder)
    return kept


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder.
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _give_to_owner(folder: Path, *names: str) -> None:
    """Root may restore for a service's user, who could not open root's files."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = folder.stat()
        for name in names:
            if (folder / name).exists():
                os.chown(folder / name, owner.st_uid, owner.st_gid, follow_symlinks=False)
