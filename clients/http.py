"""The server's plain HTTP routes. These calls block."""

from functools import cache
from ssl import create_default_context
from typing import Any

import httpx
import orjson

from clients.sdk.urls import http_url
from protocol.errors import Failure

_TRY_AGAIN = (409, 429, 502, 503, 504)
# Loading the system's certificates is slow, and the load test fetches a replay for every table.
_tls_context = cache(create_default_context)


class Unanswered(Failure):
    """No reply, or one that says to come back later."""


def fetch(
    url: str,
    path: str,
    *,
    method: str = "GET",
    token: str | None = None,
    body: bytes | None = None,
    seconds: float = 60,
) -> bytes:
    base = http_url(url)

    def send(target: str | httpx.URL) -> httpx.Response:
        return httpx.request(
            method,
            target,
            headers={b"authorization": f"Bearer {token}".encode("latin-1")} if token else None,
            content=body,
            timeout=seconds,
            follow_redirects=True,
            verify=_tls_context(),
            # The WebSocket takes no proxy from the environment, so this must not either.
            trust_env=False,
        )

    try:
        response = send(base + path)
        if token and _sent_to_another_node(response):
            response = send(response.url)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise Unanswered(f"Cannot reach a server at {base}: {error}.") from None
    if response.is_success:
        return response.content
    kind = Unanswered if response.status_code in _TRY_AGAIN else Failure
    try:
        raise kind(str(response.json()["message"]))
    except (ValueError, KeyError, TypeError):
        raise kind(f"{base}{path} answered HTTP {response.status_code}.") from None


def _sent_to_another_node(response: httpx.Response) -> bool:
    """httpx drops the token at a redirect. A cluster's nodes share it, but never outside TLS."""
    if response.status_code != 401 or len(response.history) != 1:
        return False
    (redirect,) = response.history
    as_secure = response.url.scheme in ("https", redirect.url.scheme)
    return as_secure and redirect.status_code == 307 and b'"elsewhere"' in redirect.content


def fetch_json(
    url: str, path: str, *, method: str = "GET", token: str | None = None, body: bytes | None = None
) -> Any:
    try:
        return orjson.loads(fetch(url, path, method=method, token=token, body=body))
    except orjson.JSONDecodeError:
        raise Failure(f"{http_url(url)} did not answer as a Teahouse server would.") from None
