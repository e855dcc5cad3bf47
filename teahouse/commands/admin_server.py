"""The server that `teahouse admin` talks to."""

import os
from typing import Annotated
from urllib.parse import urlencode

import orjson
from attrs import frozen
from cyclopts import Parameter

from clients.http import fetch, fetch_json
from clients.sdk import DEFAULT_URL
from protocol.errors import Failure
from protocol.ids import Json


@Parameter(name="*")
@frozen
class Server:
    url: Annotated[str, Parameter(help="The server.", metavar="URL")] = DEFAULT_URL
    admin_token: Annotated[
        str | None, Parameter(env_var="TEAHOUSE_ADMIN_TOKEN", help="The server's admin token.")
    ] = None
    by: Annotated[
        str | None, Parameter(help="Your name, for the server's record. By default, your login.")
    ] = None

    def call(self, method: str, path: str, **details: object) -> Json:
        body = None
        if method == "POST":
            by = self.by or os.environ.get("USER") or os.environ.get("USERNAME")
            path += f"{'&' if '?' in path else '?'}{urlencode({'by': by or 'operator'})}"
            body = orjson.dumps(details) if details else None
        token = self._token()
        reply: Json = fetch_json(self.url, f"/admin/{path}", method=method, token=token, body=body)
        return reply

    def download(self, path: str) -> bytes:
        return fetch(self.url, f"/admin/{path}", token=self._token())

    def _token(self) -> str:
        if not self.admin_token:
            raise Failure("Give the admin token, with --admin-token or TEAHOUSE_ADMIN_TOKEN.")
        return self.admin_token
