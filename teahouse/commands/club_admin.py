"""The commands of `teahouse admin` that concern results, players and moderation."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, TypeAlias
from urllib.parse import quote, urlencode

import orjson
from cyclopts import App, Parameter
from rich.console import Console
from rich.table import Table
from rich.text import Text

from protocol.errors import Failure
from protocol.ids import Json
from protocol.text import printable
from teahouse.commands.admin_server import Server
from teahouse.commands.arguments import Output, write_output

Who: TypeAlias = Annotated[str, Parameter(help="The player's id, or a member's handle.")]
Reason: TypeAlias = Annotated[str, Parameter(help="Why. A banned player is shown it.")]
Days: TypeAlias = Annotated[float | None, Parameter(help="How long. By default it is for good.")]
Switch: TypeAlias = Annotated[bool, Parameter(negative=())]

_PAGE = 500

commands = App()


@commands.command
def results(*, server: Server = Server(), csv: Output = None, after: int = 0) -> None:
    """Print each finished game as a line of JSON, in order of ending.

    Parameters
    ----------
    csv
        Write a row for each seat to this file instead; - is standard output.
    after
        Begin after the result with this number.
    """
    if csv:
        return write_output(csv, server.download(f"results.csv?after={after}"))
    while (page := server.call("GET", f"results?after={after}"))["results"]:
        for result in page["results"]:
            print(printable(orjson.dumps(result).decode()))
        after = page["next"]


@commands.command
def rerate(*, server: Server = Server()) -> None:
    """Work out every rating and best time again, from the results."""
    server.call("POST", "ratings/rebuild")
    print("The server is working through the results. Leaderboards fill up as it goes.")


@commands.command
def players(search: str = "", /, *, server: Server = Server()) -> None:
    """List the members whose handles begin with SEARCH."""
    route = f"players?{urlencode({'search': search, 'limit': _PAGE})}"
    found: list[Json] = []
    while page := server.call("GET", f"{route}&offset={len(found)}")["players"]:
        found += page
    rows = [
        (p["player"], p["handle"], p["account"], p["subject"], _when(p["since"])) for p in found
    ]
    _print_table(("Player", "Handle", "Account", "Subject", "Since"), rows)


@commands.command
def invite(handle: str, /, *, bot: Switch = False, server: Server = Server()) -> None:
    """Make an account, and print the link at which its owner chooses a password.

    Parameters
    ----------
    bot
        Mark it as a bot's.
    """
    print(server.call("POST", "players", handle=handle, bot=bot)["link"])


@commands.command
def reset(player: Who, /, *, server: Server = Server()) -> None:
    """Print a link at which a member chooses a new password. It works once, within three days."""
    print(_post(server, player, "reset")["link"])


@commands.command
def sign_out(player: Who, /, *, server: Server = Server()) -> None:
    """End all of a member's sessions."""
    _post(server, player, "sign-out")
    print("Signed out.")


@commands.command
def ban(
    player: Who,
    /,
    *,
    days: Days = None,
    reason: Reason = "",
    addresses: Switch = False,
    server: Server = Server(),
) -> None:
    """Disconnect a player, and keep them out.

    Parameters
    ----------
    addresses
        Also keep guests out at each address that the player comes from. It needs --days.
    """
    _post(server, player, "ban", days=days, reason=reason, addresses=addresses)
    print("Banned.")


@commands.command
def unban(player: Who, /, *, server: Server = Server()) -> None:
    """Lift a player's ban, and the bans on addresses that came of it."""
    _post(server, player, "unban")
    print("Unbanned.")


@commands.command
def ban_address(
    address: str, /, *, days: float, reason: Reason = "", server: Server = Server()
) -> None:
    """Keep guests out at an IP address, for some days. Members there can still sign in."""
    server.call("POST", f"addresses/{quote(address, safe='')}/ban", days=days, reason=reason)
    print("Banned.")


@commands.command
def unban_address(address: str, /, *, server: Server = Server()) -> None:
    """Lift the ban on an address. Give the address, or its name in `teahouse admin sanctions`."""
    server.call("POST", f"addresses/{quote(address, safe='')}/unban")
    print("Unbanned.")


@commands.command
def mute(
    player: Who, /, *, days: Days = None, reason: Reason = "", server: Server = Server()
) -> None:
    """Stop a player's free talk at every table. They can still play."""
    _post(server, player, "mute", days=days, reason=reason)
    print("Muted.")


@commands.command
def unmute(player: Who, /, *, server: Server = Server()) -> None:
    """Let a player talk again."""
    _post(server, player, "unmute")
    print("Unmuted.")


@commands.command
def sanctions(*, server: Server = Server()) -> None:
    """List the bans and mutes that are in force."""
    rows = [
        (each["subject"], each["handle"], each["kind"], _when(each["until"]), each["reason"])
        for each in server.call("GET", "sanctions")["sanctions"]
    ]
    _print_table(("Who", "Handle", "Kind", "Until", "Reason"), rows)


@commands.command
def reports(*, closed: Switch = False, server: Server = Server()) -> None:
    """Show the open reports, latest first, with the lines in question.

    Parameters
    ----------
    closed
        Show those that have been closed instead.
    """
    route = f"reports?closed={closed}&limit={_PAGE}"
    found = page = server.call("GET", route)["reports"]
    while len(page) == _PAGE:
        page = server.call("GET", f"{route}&before={page[-1]['number']}")["reports"]
        found = found + page
    for report in found:
        player, reporter = (
            f"{p['name']} ({p['player']})" for p in (report["player"], report["reporter"])
        )
        print(printable(f"{report['number']}  {_when(report['at'])}  {player}"))
        print(printable(f"  Reported by {reporter}: {report['reason'] or 'no reason given'}"))
        for line in report["lines"]:
            print(printable(f"  > {line}"))
    print(f"{'Closed' if closed else 'Open'} reports: {len(found)}")


@commands.command
def close_report(number: int, /, *, server: Server = Server()) -> None:
    """Mark a report as dealt with."""
    server.call("POST", f"reports/{number}/close")
    print("Closed.")


@commands.command
def log(*, server: Server = Server()) -> None:
    """Show the latest things that operators have done."""
    rows = [
        (
            each["subject"],
            each["handle"],
            _when(each["at"]),
            each["by"],
            each["action"],
            each["reason"],
        )
        for each in server.call("GET", f"actions?limit={_PAGE}")["actions"]
    ]
    _print_table(("To", "Handle", "When", "By", "Action", "Reason"), rows)


@commands.command
def export(player: Who, /, *, json: Output = None, server: Server = Server()) -> None:
    """Print all that is kept about a member.

    Parameters
    ----------
    json
        Write it to this file instead.
    """
    write_output(json or Path("-"), server.download(f"players/{quote(player, safe='')}/export"))


@commands.command
def erase(player: Who, /, *, yes: Switch = False, server: Server = Server()) -> None:
    """Erase a player's account, name and talk. It cannot be undone.

    Parameters
    ----------
    yes
        Go ahead.
    """
    if not yes:
        raise Failure("Erasing cannot be undone. Add --yes to go ahead.")
    _post(server, player, "erase")
    print("Erased.")


def _post(server: Server, player: str, action: str, **details: object) -> Json:
    return server.call("POST", f"players/{quote(player, safe='')}/{action}", **details)


def _when(seconds: float | None) -> str:
    return "for good" if seconds is None else f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def _print_table(headings: tuple[str, ...], rows: Sequence[tuple[str | None, ...]]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        # An id is there to be copied, so the first column is never cut.
        table.add_column(heading, no_wrap=heading == headings[0], overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell or "")) for cell in row))
    Console().print(table)
