"""The server's plain HTTP routes. These calls block."""

from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import orjson

from clients.sdk.urls import http_url
from protocol.errors import Failure

_TRY_AGAIN = (409, 429, 502, 503, 504)


class Unanswered(Failure):
    """No reply, or one that says to come back later."""


def fetch(
    url: str, path: str, *, method: str = "GET", token: str | None = None, seconds: float = 60
) -> bytes:
    base = http_url(url)
    headers = {"authorization": f"Bearer {token}"} if token else {}
    try:
        # The sockets go direct, so this must not take a proxy from the environment.
        opener = build_opener(ProxyHandler({}))
        with opener.open(
            Request(base + path, headers=headers, method=method), timeout=seconds
        ) as response:
            return bytes(response.read())
    except HTTPError as error:
        with error:
            kind = Unanswered if error.code in _TRY_AGAIN else Failure
            raise kind(_complaint(error) or f"{base}{path} answered HTTP {error.code}.") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise Unanswered(
            f"Cannot reach a server at {base}: {getattr(cause, 'strerror', None) or cause}."
        ) from None


def fetch_json(url: str, path: str, *, method: str = "GET", token: str | None = None) -> Any:
    try:
        return orjson.loads(fetch(url, path, method=method, token=token))
    except orjson.JSONDecodeError:
        raise Failure(f"{http_url(url)} did not answer as a Teahouse server would.") from None


def _complaint(response: HTTPError) -> str | None:
    try:
        return str(orjson.loads(response.read())["message"])
    except (ValueError, KeyError, TypeError, OSError, HTTPException):
        return None
