"""The operator's routes, under `/admin`."""

from functools import partial

from actors.club import sanctions
from actors.server.club.service import Club
from actors.server.lobby.identity import same_secret
from actors.server.metrics import Metrics
from actors.server.net.http import HttpError, HttpRequest, Response
from actors.server.settings import Settings
from actors.server.web import club_admin
from actors.table.messages import Kick, Report, log_name
from protocol.codec.json import dumps
from protocol.ids import Json, TableId

_DONE = Response(200, b'{"done":true}')


def check_token(request: HttpRequest, settings: Settings) -> None:
    if settings.admin_token is None:
        raise HttpError(403, "This server was started without an admin token.")
    if not same_secret(request.bearer, settings.admin_token):
        challenge = {"www-authenticate": 'Bearer realm="teahouse"'}
        raise HttpError(401, "The admin token is missing or wrong.", headers=challenge)


async def respond(request: HttpRequest, path: list[str], club: Club, metrics: Metrics) -> Response:
    directory = club.directory
    match request.method, path:
        case "GET", ["status"]:
            status = await directory.status()
            tables = [_describe(report) for report in status.reports]
            return Response(
                200, dumps({**metrics.summary(), "draining": status.draining, "tables": tables})
            )
        case "POST", ["drain"]:
            await directory.drain()
        case "POST", ["tables", table, "close"]:
            await directory.close(TableId(table))
        case "POST", ["tables", table, "release"]:
            await directory.release(TableId(table))
        case "POST", ["tables", table, "kick"]:
            seat = request.query.get("seat", "")
            if not (seat.isdecimal() and len(seat) < 4):
                raise HttpError(400, "seat: expected a seat's number.")
            await directory.ask(TableId(table), None, partial(Kick, int(seat)))
        case _:
            return await club_admin.respond(request, path, club)
    if len(path) > 1:
        action = f"kick seat {request.query['seat']}" if path[-1] == "kick" else path[-1]
        by = request.query.get("by", "")[:100] or club_admin.Details().by
        await club.write(sanctions.record, by, action, log_name(TableId(path[1])), "")
    return _DONE


def _describe(report: Report) -> Json:
    players = [
        {
            "seat": seat,
            "name": each.name,
            "bot": each.player is None,
            "connected": each.player in report.present,
        }
        for seat, each in enumerate(report.seating.occupants)
        if each
    ]
    return {
        "table": report.table,
        "game": report.setup.request.game,
        "status": report.seating.status,
        "private": report.setup.request.private,
        "seats": len(report.seating.occupants),
        "players": players,
        "ids": {str(seat): player for player, seat in report.seating.people.items()},
        "watchers": report.watchers,
        "version": report.setup.version,
        "held": report.held,
    }
