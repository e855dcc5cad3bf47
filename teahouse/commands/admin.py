"""`teahouse admin`."""

from typing import Annotated, TypeAlias
from urllib.parse import quote

import orjson
from cyclopts import App, Parameter
from rich.console import Console
from rich.table import Table
from rich.text import Text

from clients.sdk.urls import table_id
from protocol.ids import Json
from protocol.text import printable
from teahouse.commands import club_admin
from teahouse.commands.admin_server import Server
from teahouse.commands.arguments import Output, write_output

Named: TypeAlias = Annotated[str, Parameter(help="The table's id, or its link.")]
Number: TypeAlias = Annotated[int, Parameter(help="The seat's number, counting from 0.")]

command = App(
    name="admin", help="Look after tables, players and results, on a server with an admin token."
)


command.update(club_admin.commands)


@command.command
def tables(*, server: Server = Server(), json: Output = None) -> None:
    """List the tables that are in memory, private ones too.

    Parameters
    ----------
    json
        Write the server's whole status to this file instead; - is standard output.
    """
    status = server.call("GET", "status")
    if json:
        return write_output(json, orjson.dumps(status, option=orjson.OPT_APPEND_NEWLINE))
    listing = Table(box=None, pad_edge=False)
    listing.add_column("Table", no_wrap=True)
    for heading in ("Game", "Status", "Watchers", "Seats"):
        listing.add_column(heading)
    for table in status["tables"]:
        seats = Text(", ".join(map(_player, table["players"])))
        state = "held" if table.get("held") else table["status"]
        listing.add_row(table["table"], table["game"], state, str(table["watchers"]), seats)
    Console().print(listing)
    held = [table for table in status["tables"] if table.get("held")]
    for table in held:
        print(printable(f"{table['table']} is held, because {table['held']}."))
    if held:
        print("`teahouse preflight` also lists the held tables that nobody is at.")
    draining = ", draining" if status["draining"] else ""
    print(f"{len(status['tables'])} tables, {status['connections']} connections{draining}")


@command.command
def close(table: Named, /, *, server: Server = Server()) -> None:
    """End a table's game with no winner. Its replay is kept."""
    server.call("POST", f"tables/{quote(table_id(table), safe='')}/close")
    print("Closed.")


@command.command
def release(table: Named, /, *, server: Server = Server()) -> None:
    """Let a table that is held for crashing the server run its rules again."""
    server.call("POST", f"tables/{quote(table_id(table), safe='')}/release")
    print("Released.")


@command.command
def kick(table: Named, seat: Number, /, *, server: Server = Server()) -> None:
    """Take a seat away from its player. In a running game a bot gets it."""
    server.call("POST", f"tables/{quote(table_id(table), safe='')}/kick?seat={seat}")
    print("Kicked.")


@command.command
def drain(*, server: Server = Server()) -> None:
    """Open no more tables, and fail the health check, until the server is restarted."""
    server.call("POST", "drain")
    print("Draining.")


def _player(player: Json) -> str:
    note = " (bot)" if player["bot"] else "" if player["connected"] else " (away)"
    return f"{player['seat']} {printable(player['name'])}{note}"
