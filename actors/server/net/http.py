"""Just enough HTTP/1.1, on h11, for pages and WebSocket to share a port."""

import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from email.utils import formatdate
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote, urlsplit

import h11
import trio
from attrs import Factory, frozen

from protocol.codec.json import dumps

_HEAD_BYTES = 16 * 1024
_CHUNK_BYTES = 64 * 1024
_PLAIN_HOST = re.compile(r"[\w.:\[\]-]{1,200}", re.ASCII)
_PLAIN_PREFIX = re.compile(r"(/[\w.~%@+-]{1,100}){0,8}", re.ASCII)


@frozen
class HttpRequest:
    """`raw` is the request as it came, and `trailing` is whatever was read after it."""

    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: bytes
    raw: bytes
    trailing: bytes

    @property
    def host(self) -> str:
        """The host that the client named, if it is safe to repeat in a response."""
        host = self.headers.get("host", "")
        return host if _PLAIN_HOST.fullmatch(host) else "localhost"

    @property
    def bearer(self) -> str | None:
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return token.lstrip(" ") if scheme.lower() == "bearer" else None

    def prefix(self, public_url: str | None) -> str:
        """The path, such as `/tea`, that a proxy took off the front of this request's.

        The proxy or the page may say. Otherwise it is that of `public_url`, if on the same host.
        """
        public = urlsplit(public_url or "")
        known = public.path if public.netloc.lower() == self.host.lower() else ""
        prefix = self.headers.get("x-forwarded-prefix", self.query.get("prefix", known)).rstrip("/")
        return prefix if _PLAIN_PREFIX.fullmatch(prefix) else ""

    @property
    def secure(self) -> bool:
        """Whether the client used TLS to reach the proxy in front of this server."""
        headers = self.headers
        from_secure_page = headers.get("origin") == f"https://{self.host}"
        return from_secure_page or headers.get("x-forwarded-proto") == "https"


@frozen
class Response:
    status: int
    body: bytes | AsyncGenerator[bytes, None] = b""
    content_type: str = "application/json"
    headers: Mapping[str, str] = Factory(dict)


class HttpError(Exception):
    def __init__(
        self, status: int, message: str, code: str | None = None, headers: Mapping[str, str] = {}
    ) -> None:
        super().__init__(message)
        code = code or HTTPStatus(status).name.lower()
        self.response = Response(status, dumps({"code": code, "message": message}), headers=headers)


class HttpSession:
    """Owns the HTTP state of one socket, and caps the size of each request."""

    def __init__(
        self, stream: trio.abc.Stream, body_bytes: int, stall_seconds: float, head: bytes = b""
    ) -> None:
        self._stream = stream
        self._body_bytes = body_bytes
        self._stall_seconds = stall_seconds
        self._h11 = h11.Connection(h11.SERVER, max_incomplete_event_size=_HEAD_BYTES)
        self._method = b""
        if head:
            self._h11.receive_data(head)

    async def receive(self) -> HttpRequest | None:
        """The next request, or None if there will be none."""
        if self._h11.our_state is not h11.IDLE:
            if (self._h11.our_state, self._h11.their_state) != (h11.DONE, h11.DONE):
                return None
            self._h11.start_next_cycle()
        raw, body, head = bytearray(self._h11.trailing_data[0]), bytearray(), None
        while True:
            try:
                event = self._h11.next_event()
            except h11.RemoteProtocolError as error:
                raise HttpError(
                    error.error_status_hint, "That is not a valid HTTP request."
                ) from None
            if event is h11.NEED_DATA:
                if self._h11.they_are_waiting_for_100_continue:
                    await self._send(h11.InformationalResponse(status_code=100, headers=[]))
                data = await self._stream.receive_some(_HEAD_BYTES)
                raw += data
                self._h11.receive_data(bytes(data))
            elif isinstance(event, h11.Request):
                head, self._method = event, event.method
            elif isinstance(event, h11.Data):
                body += event.data
            elif isinstance(event, h11.EndOfMessage) and head:
                return _request(head, bytes(body), bytes(raw), self._h11.trailing_data[0])
            else:
                return None
            if len(body) > self._body_bytes or len(raw) > 2 * self._body_bytes + _HEAD_BYTES:
                raise HttpError(413, f"A request's body may have {self._body_bytes} bytes.")

    async def respond(self, response: Response) -> None:
        body = response.body
        about_body = {"content-type": response.content_type}
        if isinstance(body, bytes):
            about_body["content-length"] = str(len(body))
        headers = {
            "date": formatdate(usegmt=True),
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            "cache-control": "no-store",
            # A cache would take a 304's length for that of the file that it holds.
            **({} if response.status == HTTPStatus.NOT_MODIFIED else about_body),
            **response.headers,
        }
        reason = HTTPStatus(response.status).phrase
        await self._send(
            h11.Response(status_code=response.status, headers=list(headers.items()), reason=reason)
        )
        if isinstance(body, bytes):
            await self._send_body(body)
        else:
            async with aclosing(body):
                async for part in body:
                    await self._send_body(part)
        await self._send(h11.EndOfMessage())

    async def _send_body(self, data: bytes) -> None:
        if self._method != b"HEAD":
            for start in range(0, len(data), _CHUNK_BYTES):
                await self._send(h11.Data(data[start : start + _CHUNK_BYTES]))

    async def _send(self, event: h11.Event) -> None:
        if data := self._h11.send(event):
            with trio.fail_after(self._stall_seconds):
                await self._stream.send_all(data)


def _request(head: h11.Request, body: bytes, read: bytes, trailing: bytes) -> HttpRequest:
    path, _, query = head.target.decode("latin-1").partition("?")
    headers: dict[str, str] = {}
    for raw_name, raw_value in head.headers:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    # HEAD is routed as GET, and the session leaves out the response's body.
    method = "GET" if head.method == b"HEAD" else head.method.decode("latin-1")
    raw = read.removesuffix(trailing)
    return HttpRequest(method, unquote(path), dict(parse_qsl(query)), headers, body, raw, trailing)
