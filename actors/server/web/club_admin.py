"""The operator's routes for results, players and moderation, under `/admin`."""

import csv
import io
import secrets
import time
from collections.abc import AsyncGenerator, Iterable
from datetime import UTC, datetime
from typing import Annotated, Any, TypeAlias
from urllib.parse import quote

from attrs import frozen

from actors.club import accounts, deliveries, erasure, handles, ratings, reports, results, sanctions
from actors.club.accounts import Member
from actors.club.rows import DAY, LAST
from actors.club.sanctions import Sanction
from actors.journal.stores.formats.addition import Execute
from actors.server.club import personal_data, proofs
from actors.server.club.service import Club
from actors.server.configuration import read_value
from actors.server.net.addresses import read_address
from actors.server.net.http import HttpError, HttpRequest, Response
from protocol.club import Result
from protocol.codec.json import dumps, parse, structure
from protocol.codec.marks import Limit
from protocol.errors import Invalid
from protocol.ids import Json

_PAGE = 100
_CSV_COLUMNS = (
    *("number", "ended", "table", "game", "reason", "private", "rated", "ms"),
    *("seat", "player", "subject", "name", "won", "left", "score", "side"),
)
_NOT_TEXT = ("days", "addresses", "bot", "closed", "after", "before", "offset", "limit")

Number: TypeAlias = Annotated[int, Limit(0, LAST)]


@frozen
class Details:
    """What a request says, in its query or as a JSON body. `by` is the operator's own name."""

    by: Annotated[str, Limit(1, 100)] = "operator"
    reason: Annotated[str, Limit(max=500)] = ""
    days: Annotated[float | None, Limit(0.00001, 36500)] = None
    addresses: bool = False
    handle: str = ""
    bot: bool = False
    search: Annotated[str, Limit(max=200)] = ""
    closed: bool = False
    after: Number = 0
    before: Number = LAST
    offset: Number = 0
    limit: Annotated[int, Limit(1, 500)] = _PAGE

    @property
    def until(self) -> float | None:
        return None if self.days is None else time.time() + self.days * DAY


def _read_details(request: HttpRequest) -> Details:
    query = {k: read_value(v) if k in _NOT_TEXT else v for k, v in request.query.items()}
    body = parse(request.body) if request.body else {}
    if not isinstance(body, dict):
        raise Invalid("The body must be a JSON object.", "请求体必须是 JSON 对象。")
    given = {key: value for key, value in (query | body).items() if value is not None}
    # A misspelt `days` would make a ban last for good, so an unknown name is refused.
    for routing in ("worker", "language", "prefix"):
        given.pop(routing, None)
    return structure(given, Details, exact=True)


async def respond(request: HttpRequest, path: list[str], club: Club) -> Response:
    details = _read_details(request)
    match request.method, path:
        case "GET", ["results.csv"]:
            await club.catch_up()
            return Response(200, _spreadsheet(club, details.after), "text/csv; charset=utf-8")
        case "GET", ["players", who, "export"]:
            return Response(200, personal_data.export(club, await club.read(accounts.require, who)))
        case "GET", _:
            return Response(200, dumps(await _look_up(club, path, details)))
        case "POST", [_, *_]:
            reply = await club.write(_act, club, path, details, _page_url(request, club))
            await club.spread_changes()
            await club.catch_up()
            return Response(200, dumps({"done": True, **reply}))
    raise _nothing_here()


async def _look_up(club: Club, path: list[str], details: Details) -> Json:
    before, limit = details.before, details.limit
    match path:
        case ["results"]:
            await club.catch_up()
            found = await club.read(results.feed, details.after, limit)
            return {"results": found, "next": str(found[-1].number if found else details.after)}
        case ["webhook"]:
            return {"waiting": await club.read(deliveries.waiting)}
        case ["players"]:
            members = await club.read(accounts.search, details.search, limit, details.offset)
            return {"players": [_describe(member) for member in members]}
        case ["sanctions"]:
            return {"sanctions": await club.read(sanctions.listed)}
        case ["reports"]:
            return {"reports": await club.read(reports.listed, details.closed, before, limit)}
        case ["actions"]:
            return {"actions": await club.read(sanctions.actions, before, limit)}
    raise _nothing_here()


def _act(execute: Execute, club: Club, path: list[str], details: Details, page: str) -> Json:
    """Do what an operator asks, and record it in the same transaction."""
    reply: Json = {}
    until, action = details.until, path[-1]
    match path:
        case ["players"]:
            handle = handles.check_handle(details.handle, club.settings.limits.name_chars)
            subject: str = accounts.invite(execute, handle, "bot" if details.bot else "member")
            action, reply = "invite", _reset_link(execute, subject, page)
        case ["players", who, "reset"]:
            reply = _reset_link(execute, who, page)
            subject = reply["player"]
        case ["players", who, "sign-out"]:
            subject = player = accounts.require(execute, who).player
            accounts.sign_out(execute, player)
        case ["players", who, "erase"]:
            subject = player = accounts.find(execute, who)
            erasure.erase_account(execute, player)
        case ["players", who, "ban" | "mute" | "unban" | "unmute"]:
            subject = accounts.find(execute, who)
            _sanction(execute, subject, action, details, details.addresses)
        case ["addresses", address, "ban" | "unban"]:
            subject = _address_subject(club, address)
            _sanction(execute, subject, action, details, True)
        case ["reports", number, "close"] if number.isdecimal() and len(number) < 16:
            subject, action = reports.close(execute, int(number)) or "", f"close report {number}"
            if not subject:
                raise HttpError(404, "There is no such report.")
        case ["ratings", "rebuild"]:
            subject, action = "", "rebuild ratings"
            ratings.start_again(execute)
        case _:
            raise _nothing_here()
    sanctions.record(execute, details.by, action, subject, details.reason, until)
    return reply


def _sanction(
    execute: Execute, subject: str, action: str, details: Details, by_address: bool
) -> None:
    kind: sanctions.Kind = "ban" if action.endswith("ban") else "mute"
    if action != kind:
        return sanctions.lift(execute, subject, kind)
    if by_address and (details.days is None or kind == "mute"):
        en = "only a ban can go by address, and it must have an end, since addresses change hands."
        raise Invalid(en, "只有封禁可以按地址执行，且必须有期限。", "days")
    spreads = details.addresses and not subject.startswith(sanctions.address_subject(""))
    sanctions.impose(execute, Sanction(subject, kind, details.until, details.reason, spreads))


def _address_subject(club: Club, given: str) -> str:
    """An address is not stored, so a list of bans shows its hash, which is accepted too."""
    if address := read_address(given):
        return sanctions.address_subject(club.directory.signer.hash_address(address))
    if given.startswith(sanctions.address_subject("")) and len(given) < 64:
        return given
    raise Invalid("expected an IPv4 or IPv6 address.", "应为 IPv4 或 IPv6 地址。", "address")


def _reset_link(execute: Execute, who: str, page: str) -> Json:
    member, secret = accounts.require(execute, who), secrets.token_urlsafe(24)
    accounts.issue_reset(execute, member.player, proofs.digest(secret))
    link = f"{page}/#/reset/{secret}/{quote(member.handle, safe='')}"
    return {"player": member.player, "handle": member.handle, "reset": secret, "link": link}


def _page_url(request: HttpRequest, club: Club) -> str:
    scheme = "https" if request.secure else "http"
    return club.settings.invite_url or f"{scheme}://{request.host}{request.prefix(None)}"


def _describe(member: Member) -> Json:
    about = {"account": member.account, "subject": member.subject, "since": member.since}
    return {"player": member.player, "handle": member.handle, **about}


async def _spreadsheet(club: Club, after: int) -> AsyncGenerator[bytes, None]:
    # Without the byte order mark, Excel misreads Chinese names.
    yield "\ufeff".encode() + _csv([_CSV_COLUMNS])
    while page := await club.read(results.feed, after, _PAGE):
        yield _csv(row for result in page for row in _rows(result))
        after = page[-1].number or LAST


def _rows(result: Result) -> Iterable[tuple[object, ...]]:
    ended = datetime.fromtimestamp(result.ended or 0, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    game = result.number, ended, result.table, result.game, result.reason, result.private
    for number, seat in enumerate(result.seats):
        who = number, seat.player, seat.subject, seat.name
        yield *game, result.rated, result.ms, *who, seat.won, bool(seat.left), seat.score, seat.side


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: Any) -> object:
    """A spreadsheet would run a name such as =1+1, unless it has an apostrophe before it."""
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{value}"
    return int(value) if isinstance(value, bool) else value


def _nothing_here() -> HttpError:
    return HttpError(404, "There is nothing here.")
