"""`teahouse store`."""

from cyclopts import App

from actors.journal.stores.copying import copy_to_postgres
from actors.server.configuration import load_settings
from protocol.errors import Failure
from teahouse.commands.arguments import File, Folder, Url

command = App(name="store", help="Copy saved games into PostgreSQL.")


@command.command
def copy(*, data: Folder = None, store: Url = None, config: File = None) -> None:
    """Copy a stopped server's games and identities into an empty PostgreSQL database.

    Parameters
    ----------
    data
        The data folder to copy from: your user's unless given.
    store
        The postgresql:// URL to copy to. It can also come from TEAHOUSE_STORE.
    config
        The server's settings file.
    """
    settings = load_settings({"data": data, "store": store}, config)
    if settings.store is None:
        raise Failure("Say where to copy to, with --store postgresql://... or TEAHOUSE_STORE.")
    copied = copy_to_postgres(settings.folder, settings.store)
    print(f"Copied {copied.tables:,} tables and {copied.steps:,} steps to {copied.to}.")
