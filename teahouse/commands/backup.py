"""`teahouse backup`."""

from contextlib import closing
from pathlib import Path

from actors.journal.stores.sqlite import SqliteStore
from actors.server.configuration import load_settings
from protocol.errors import Failure
from teahouse.commands.arguments import File, Folder


def command(folder: Path, /, *, data: Folder = None, config: File = None) -> None:
    """Copy the saved games. It is safe while the server runs.

    To go back to the copy, use `teahouse restore`.

    Parameters
    ----------
    folder
        A new data folder to make.
    data
        The server's data folder: your user's unless given.
    config
        The server's settings file.
    """
    settings = load_settings({"data": data}, config)
    if settings.store and not data:
        raise Failure("These settings use PostgreSQL; back it up with pg_dump.")
    with closing(SqliteStore.open_to_read(settings.folder)) as store:
        store.back_up(folder)
    print(f"Backed up to {folder}")
