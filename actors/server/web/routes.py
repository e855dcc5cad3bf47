"""What the server answers over plain HTTP."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import structlog
import trio
from attrs import frozen
from prometheus_client import CONTENT_TYPE_LATEST

from actors.server.club import personal_data
from actors.server.club.entrance import member_with
from actors.server.club.service import Club
from actors.server.lobby.address_limits import LimitedAction
from actors.server.lobby.directory import Directory, Elsewhere
from actors.server.metrics import Metrics
from actors.server.net.addresses import Address
from actors.server.net.http import HttpError, HttpRequest, Response
from actors.server.settings import Settings
from actors.server.web import admin, static
from actors.table.history.replay import Replay
from protocol.codec.json import dumps
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import TableId
from protocol.text import read_language

log = structlog.get_logger()

_STATUS = {
    Code.NO_SUCH_TABLE: 404,
    Code.UNKNOWN_GAME: 404,
    Code.NO_SUCH_PLAYER: 404,
    Code.BAD_TOKEN: 401,
    Code.BANNED: 403,
    Code.MEMBERS_ONLY: 403,
    Code.HANDLE_TAKEN: 409,
    Code.NOT_FINISHED: 409,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}


@frozen
class Routes:
    """Answers every HTTP request but the upgrade. A new route goes in `_route`."""

    settings: Settings
    directory: Directory
    metrics: Metrics
    web_root: Path
    club: Club

    async def hand_off(self, request: HttpRequest, stream: trio.abc.Stream) -> bool:
        """Pass the socket to another worker if the request is meant for it, and say if it was."""
        return False

    async def respond(self, request: HttpRequest, address: Address | None) -> Response:
        language = read_language(request.query.get("language"))
        try:
            return await self._route(request, address)
        except Elsewhere as elsewhere:
            return _redirect(request, elsewhere.url)
        except Refusal as refusal:
            status = _STATUS.get(refusal.code, 400)
            raise HttpError(status, refusal.label.read(language), refusal.code) from None
        except Invalid as fault:
            raise HttpError(400, fault.label.read(language), Code.BAD_OPTIONS) from None
        except HttpError:
            raise
        except Exception:
            log.exception("a request failed")
            raise HttpError(500, "The server failed on that request.") from None

    async def _route(self, request: HttpRequest, address: Address | None) -> Response:
        settings = self.settings
        match request.method, request.path.split("/")[1:]:
            case "GET", [""]:
                return await self._static_file(request, "index.html")
            case "GET", ["static", *parts]:
                return await self._static_file(request, "/".join(parts))
            case "GET", ["qr", name] if name.endswith(".svg"):
                link = static.invitation_link(request, name.removesuffix(".svg"), settings)
                return Response(200, await self.directory.checker.draw_code(link), "image/svg+xml")
            case "GET", ["games", name] if name.endswith(".js"):
                if module := self.directory.game(name.removesuffix(".js")).web_module:
                    return static.send_file(request, module, ())
            case "POST", ["games", game, name]:
                if name in self.directory.game(game).tools:
                    await self.directory.rate_limit(address, LimitedAction.UPLOADS)
                    answer = await self.directory.checker.use_tool(game, name, request.body)
                    return Response(200, answer)
            case "GET", ["replay", table]:
                return await self._replay(request, TableId(table), address)
            case "GET", ["export"]:
                await self.directory.rate_limit(address, LimitedAction.CHANGES)
                member = await member_with(self.club, request.bearer or "", address)
                return Response(200, personal_data.export(self.club, member))
            case "GET", ["healthz"]:
                return await self._health()
            case "GET", ["metrics"]:
                if address is not None:
                    admin.check_token(request, settings)
                scraped = self.metrics.scrape(await self.directory.status(), self.directory)
                return Response(200, scraped, CONTENT_TYPE_LATEST)
            case _, ["admin", *parts]:
                admin.check_token(request, settings)
                return await admin.respond(request, parts, self.club, self.metrics)
        raise HttpError(404, "There is nothing here.")

    async def _static_file(self, request: HttpRequest, name: str) -> Response:
        sites = await self.directory.sites() if name.endswith(".html") else []
        return static.static_file(request, self.web_root, name, sites, self.settings.origins)

    async def _health(self) -> Response:
        health, status = await self.directory.journal.health(), await self.directory.status()
        store_lost = await self.directory.has_lost_store()
        if fault := health.fault or (store_lost and "it cannot be reached"):
            return Response(503, dumps({"status": "failing", "cause": f"the store: {fault}"}))
        if status.draining:
            return Response(503, dumps({"status": "draining", "tables": status.tables}))
        report = {"status": "ok", "tables": status.tables}
        if self.directory.short_of_space(health):
            report["warning"] = "disk space is low, so no new table can be opened"
        return Response(200, dumps(report))

    async def _replay(
        self, request: HttpRequest, table: TableId, address: Address | None
    ) -> Response:
        journal, query = self.directory.journal, request.query
        await self.directory.rate_limit(address, LimitedAction.RELOADS)
        saved = await journal.read(lambda store: store.table(table))
        replay = Replay(table, saved, query.get("seat"), read_language(query.get("language")))

        async def parts() -> AsyncGenerator[bytes, None]:
            yield replay.opening()
            async with aclosing(journal.steps(table)) as recorded:
                async for page in recorded:
                    yield replay.page(page)
            yield replay.closing()

        return Response(200, parts())


def _redirect(request: HttpRequest, node: str) -> Response:
    """Send the client to the same path at the node that has this WebSocket URL."""
    parts = urlsplit(node)
    path = parts.path.removesuffix("/ws") + quote(request.path)
    query = "&".join(filter(None, (urlencode(request.query), parts.query)))
    url = parts._replace(scheme=parts.scheme.replace("ws", "http"), path=path, query=query).geturl()
    body = {"code": "elsewhere", "message": f"Another node runs that table: ask {url}"}
    return Response(307, dumps(body), headers={"location": url})
