"""The browser client's files, and the links that invite to a table."""

import re
from collections.abc import Sequence
from pathlib import Path

from actors.server.net.http import HttpError, HttpRequest, Response
from actors.server.settings import Settings

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
_PLAIN_PATH = re.compile(r"[\w-][\w.-]{0,100}(/[\w-][\w.-]{0,100}){0,8}", re.ASCII)


def static_file(
    request: HttpRequest, root: Path, name: str, nodes: Sequence[str], framers: Sequence[str]
) -> Response:
    # No part may begin with a dot, so none leads out of the root.
    if not _PLAIN_PATH.fullmatch(name):
        raise HttpError(404, "There is no such file.")
    return send_file(request, root / name, nodes, framers)


def send_file(
    request: HttpRequest, path: Path, nodes: Sequence[str], framers: Sequence[str] = ()
) -> Response:
    """`nodes` are the other sites to which a page may be redirected. `framers` may embed it.

    The files are small and cached by the system, so a thread would cost the tables more.
    """
    try:
        content_type, stat = _TYPES[path.suffix], path.stat()
        tag = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
        headers = {
            "etag": tag,
            "cache-control": "no-cache",
            "content-security-policy": _policy(request, nodes, framers),
        }
        cached = request.headers.get("if-none-match", "").split(",")
        if any(each.strip().removeprefix("W/") in (tag, "*") for each in cached):
            return Response(304, b"", content_type, headers)
        return Response(200, path.read_bytes(), content_type, headers)
    except (KeyError, OSError):
        raise HttpError(404, "There is no such file.") from None


def invitation_link(request: HttpRequest, table: str, settings: Settings) -> str:
    if not re.fullmatch(r"[a-z0-9]{1,64}", table):
        raise HttpError(404, "That is not a table's id.")
    scheme = "https" if request.secure else "http"
    base = settings.invite_url or f"{scheme}://{request.host}{request.prefix(None)}"
    return f"{base}/#/table/{table}"


def _policy(request: HttpRequest, nodes: Sequence[str], framers: Sequence[str]) -> str:
    # Some browsers do not take 'self' to cover WebSocket.
    sockets = " ".join((f"ws://{request.host}", f"wss://{request.host}", *nodes))
    ancestors = " ".join(each for each in framers if each != "null") or "'none'"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self' {sockets}; manifest-src 'self'; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}"
    )
