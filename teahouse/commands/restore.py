"""`teahouse restore`."""

from pathlib import Path

from actors.journal.stores.restoring import restore
from actors.server.configuration import load_settings
from protocol.errors import Failure
from teahouse.commands.arguments import File, Folder


def command(backup: Path, /, *, data: Folder = None, config: File = None) -> None:
    """Put a backup in place of a stopped server's saved games, which are kept aside.

    Parameters
    ----------
    backup
        A folder that `teahouse backup` made. It is not changed.
    data
        The server's data folder: your user's unless given.
    config
        The server's settings file.
    """
    settings = load_settings({"data": data}, config)
    if settings.store and not data:
        raise Failure("These settings use PostgreSQL; restore it with pg_restore.")
    kept = restore(backup, settings.folder)
    print(f"Restored {backup} to {settings.folder}")
    if kept:
        print(f"The games that were there are kept in {kept}")
