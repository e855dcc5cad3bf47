"""A worker's HTTP side. The operator's routes cover every worker, or with `?worker=N` that one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import orjson
import trio
from attrs import frozen
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families

from actors.server.cluster.handoff import Handoff
from actors.server.cluster.node import urls
from actors.server.lobby.directory import Elsewhere
from actors.server.net.addresses import Address
from actors.server.net.http import HttpError, HttpRequest, Response
from actors.server.web import admin
from actors.server.web.routes import Routes
from protocol.codec.json import dumps
from protocol.ids import Json

_TIMES = ("loop_lag_ms", "commit_ms", "step_ms")


@frozen
class WorkerRoutes(Routes):
    handoff: Handoff

    async def hand_off(self, request: HttpRequest, stream: trio.abc.Stream) -> bool:
        worker = self.handoff.meant_for(request.query)
        if worker is None or worker == self.handoff.worker:
            return False
        assert isinstance(stream, trio.SocketStream)
        await self.handoff.pass_socket(
            worker, stream.socket.fileno(), request.raw + request.trailing
        )
        return True

    async def _route(self, request: HttpRequest, address: Address | None) -> Response:
        route = request.method, request.path
        covers_all = self.handoff.meant_for(request.query) is None
        match route if covers_all else None:
            case "GET", "/healthz":
                return _health(await self._ask_all(request), self.handoff.workers)
            case "GET", "/metrics":
                if address is not None:
                    admin.check_token(request, self.settings)
                scrapes = _Scrapes(await self._ask_all(request), self.handoff.workers)
                return Response(200, generate_latest(scrapes), CONTENT_TYPE_LATEST)
            case "GET", "/admin/status":
                admin.check_token(request, self.settings)
                return _status(await self._ask_all(request), self.handoff.workers)
        try:
            response = await super()._route(request, address)
        except Elsewhere as elsewhere:
            worker = self.handoff.meant_for(dict(parse_qsl(urlsplit(elsewhere.url).query)))
            if worker is None or elsewhere.url not in urls(self.settings):
                raise
            return await self.handoff.ask(worker, request)
        if covers_all and route == ("POST", "/admin/drain"):
            # The others would learn of it from the store, but only in a second.
            await self._ask_all(request)
        return response

    async def _ask_all(self, request: HttpRequest) -> dict[int, bytes]:
        """Put the request to every worker, and return the bodies from those that answer."""
        bodies = {}

        async def ask(worker: int) -> None:
            with suppress(HttpError):
                body = (await self.handoff.ask(worker, request)).body
                assert isinstance(body, bytes)
                bodies[worker] = body

        async with trio.open_nursery() as nursery:
            for worker in range(self.handoff.workers):
                nursery.start_soon(ask, worker)
        return dict(sorted(bodies.items()))


def _reports(bodies: Mapping[int, bytes], expected: str) -> dict[int, Json]:
    """A worker that is at its limit on connections answers with an error instead."""
    parsed = {worker: orjson.loads(body) for worker, body in bodies.items()}
    return {worker: report for worker, report in parsed.items() if expected in report}


def _health(bodies: Mapping[int, bytes], workers: int) -> Response:
    reports = list(_reports(bodies, "status").values())
    silent = {"status": "failing", "cause": "no worker answers"}
    worst = max(reports, key=lambda each: (each["status"] != "ok", len(each)), default=silent)
    report = {**worst, "tables": sum(each.get("tables", 0) for each in reports)}
    if len(reports) < workers:
        report["warning"] = f"only {len(reports)} of {workers} workers answer"
    return Response(200 if worst["status"] == "ok" else 503, dumps(report))


def _status(bodies: Mapping[int, bytes], workers: int) -> Response:
    reports = _reports(bodies, "tables")
    status = {
        "connections": sum(each["connections"] for each in reports.values()),
        **{name: max((each[name] for each in reports.values()), default=0) for name in _TIMES},
        "draining": any(each["draining"] for each in reports.values()),
        "workers": [{"worker": worker, "up": worker in reports} for worker in range(workers)],
        "tables": [
            {**table, "worker": worker}
            for worker, each in reports.items()
            for table in each["tables"]
        ],
    }
    return Response(200, dumps(status))


@frozen
class _Scrapes:
    """Every worker's metrics, labelled by worker. A sum of counters would fall at a restart."""

    bodies: Mapping[int, bytes]
    workers: int

    def collect(self) -> Iterable[Metric]:
        up = GaugeMetricFamily("teahouse_worker_up", "1 if it answered.", labels=["worker"])
        families: dict[str, Metric] = {up.name: up}
        for worker in range(self.workers):
            body = self.bodies.get(worker, b"")
            scraped = body.decode() if body.startswith(b"#") else ""
            up.add_metric([str(worker)], bool(scraped))
            for each in text_string_to_metric_families(scraped):
                family = families.setdefault(
                    each.name, Metric(each.name, each.documentation, each.type)
                )
                for name, labels, value, *_ in each.samples:
                    family.add_sample(name, {**labels, "worker": str(worker)}, value)
        return families.values()
