"""`teahouse store`."""

import os
from pathlib import Path

from cyclopts import App

from actors.journal.copying import copy_to_postgres
from actors.server.settings import load_settings
from protocol.errors import Failure

command = App(name="store", help="Move saved games between stores.")


@command.command
def copy(*, data: str | None = None, store: str | None = None, config: Path | None = None) -> None:
    """Copy a stopped server's games and identities into an empty PostgreSQL database.

    Parameters
    ----------
    data
        The folder to copy from: your user's data folder unless given.
    store
        The postgresql:// URL to copy to. It can also come from TEAHOUSE_STORE.
    config
        The server's TOML file of settings.
    """
    settings = load_settings({"data": data, "store": store}, os.environ, config)
    if settings.store is None:
        raise Failure("Say where to copy to, with --store postgresql://... or TEAHOUSE_STORE.")
    copied = copy_to_postgres(settings.folder, settings.store)
    print(f"Copied {copied.tables:,} tables and {copied.steps:,} steps to {copied.to}.")
