"""The server's HTTP side: replays and metrics."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle

import orjson
import trio
from prometheus_client.parser import text_string_to_metric_families

from clients.http import Unanswered, fetch
from clients.sdk.session import Backoff
from clients.sdk.urls import http_url
from protocol.errors import Failure
from protocol.ids import Json, Seat


async def fetch_replay(urls: Sequence[str], table: str, seat: Seat | None, patience: float) -> Json:
    """From whichever node answers."""
    path = f"/replay/{table}" if seat is None else f"/replay/{table}?seat={seat}"
    backoff, nodes = Backoff(patience), cycle(urls)
    while True:
        try:
            replay: Json = orjson.loads(await _get(next(nodes), path, None, 30))
            return replay
        except Unanswered as failure:
            await backoff.wait(failure)


async def fetch_metrics(
    url: str, token: str | None = None, seconds: float = 10
) -> dict[str, float]:
    """Each metric by name, summed over its labels."""
    text = (await _get(url, "/metrics", token, seconds)).decode(errors="replace")
    totals: dict[str, float] = {}
    try:
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                totals[sample.name] = totals.get(sample.name, 0) + sample.value
    except ValueError:
        raise Failure(f"{http_url(url)}/metrics is not in Prometheus's format.") from None
    return totals


async def _get(url: str, path: str, token: str | None, seconds: float) -> bytes:
    get = partial(fetch, url, path, token=token, seconds=seconds)
    return await trio.to_thread.run_sync(get, abandon_on_cancel=True)
