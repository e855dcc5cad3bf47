"""Posts each result to the host's webhook until it is accepted. No table waits for this."""

import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx
import structlog
import trio
from standardwebhooks.webhooks import Webhook

from actors.club import deliveries
from actors.club.deliveries import Delivery
from actors.server.club.service import Club
from protocol.codec.json import dumps
from protocol.errors import Refusal

log = structlog.get_logger()

_LOOK_SECONDS = 0.5


async def deliver_results(club: Club, url: str, secret: str, since: float) -> None:
    seconds, signer, begun = club.settings.limits.webhook_seconds, Webhook(secret), False
    async with httpx.AsyncClient(timeout=None, trust_env=False) as client:

        async def attempt(delivery: Delivery, accepted: dict[Delivery, bool]) -> None:
            fault: str | None = f"no answer in {seconds:g} seconds"
            with trio.move_on_after(seconds):
                fault = await _post(client, url, signer, delivery)
            accepted[delivery] = fault is None
            if fault:
                log.warning(
                    "a webhook failed", result=delivery.number, tries=delivery.tries, cause=fault
                )

        while True:
            accepted: dict[Delivery, bool] = {}
            with suppress(Refusal):
                if not begun:
                    await club.write(deliveries.begin, since)
                    begun = True
                if await club.read(deliveries.has_work, time.time()):
                    taken = await club.write(deliveries.take, time.time(), 2 * seconds)
                    async with trio.open_nursery() as nursery:
                        for delivery in taken:
                            nursery.start_soon(attempt, delivery, accepted)
                    await club.write(deliveries.settle, time.time(), accepted)
            if not any(accepted.values()):
                await trio.sleep(_LOOK_SECONDS)


async def _post(
    client: httpx.AsyncClient, url: str, signer: Webhook, delivery: Delivery
) -> str | None:
    """Why it was not accepted, if it was not. The URL may hold a secret, so it is never named."""
    body, now = dumps(delivery.result), datetime.now(UTC)
    name = f"result_{delivery.result.table}"
    headers = {
        "content-type": "application/json",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(name, now, body.decode()),
    }
    try:
        # The reply's body is not read, so it may be as long as it likes.
        async with client.stream("POST", url, content=body, headers=headers) as response:
            return None if response.is_success else f"HTTP {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return type(error).__name__
