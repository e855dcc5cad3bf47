"""The server's HTTP side: replays and metrics."""

from collections.abc import Sequence
from http.client import HTTPException
from itertools import cycle
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import orjson
import trio
from prometheus_client.parser import text_string_to_metric_families

from clients.sdk.session import Backoff
from clients.sdk.urls import http_url
from protocol.errors import Failure
from protocol.ids import Json, Seat

_TRY_AGAIN = (409, 429, 502, 503, 504)


class Unanswered(Failure):
    """No reply, or one that says to come back later."""


async def fetch_replay(urls: Sequence[str], table: str, seat: Seat | None, patience: float) -> Json:
    """From whichever node answers."""
    path = f"/replay/{table}" if seat is None else f"/replay/{table}?seat={seat}"
    backoff, nodes = Backoff(patience), cycle(urls)
    while True:
        try:
            replay: Json = orjson.loads(await _get(http_url(next(nodes)) + path, None, 30))
            return replay
        except Unanswered as failure:
            await backoff.wait(failure)


async def fetch_metrics(
    url: str, token: str | None = None, seconds: float = 10
) -> dict[str, float]:
    """Each metric by name, summed over its labels."""
    text = (await _get(f"{http_url(url)}/metrics", token, seconds)).decode(errors="replace")
    totals: dict[str, float] = {}
    try:
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                totals[sample.name] = totals.get(sample.name, 0) + sample.value
    except ValueError:
        raise Failure(f"{http_url(url)}/metrics is not in Prometheus's format.") from None
    return totals


async def _get(url: str, token: str | None, seconds: float) -> bytes:
    def get() -> bytes:
        request = Request(url, headers={"Authorization": f"Bearer {token}"} if token else {})
        try:
            # The sockets go direct, so this must not take a proxy from the environment.
            with build_opener(ProxyHandler({})).open(request, timeout=seconds) as response:
                return bytes(response.read())
        except HTTPError as error:
            error.close()
            kind = Unanswered if error.code in _TRY_AGAIN else Failure
            raise kind(f"{url} answered HTTP {error.code}.") from None
        except (OSError, HTTPException) as error:
            raise Unanswered(f"{url} did not answer: {error}.") from None

    return await trio.to_thread.run_sync(get, abandon_on_cancel=True)
