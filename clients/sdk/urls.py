"""Reads a server's address or a table's link, however it was written."""

from urllib.parse import unquote, urlsplit

from protocol.errors import Failure
from protocol.ids import TableId
from protocol.text import quoted

DEFAULT_PORT = 8765
DEFAULT_URL = f"ws://127.0.0.1:{DEFAULT_PORT}/ws"

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


def socket_url(address: str) -> str:
    """The WebSocket URL for `host`, `host:port`, a page's URL or a complete `ws://` one."""
    text = address.strip()
    bare = "://" not in text
    try:
        parts = urlsplit(f"ws://{text}" if bare else text)
        port = parts.port
        usable = parts.scheme in _SCHEMES and bool(parts.hostname) and " " not in text
        (parts.hostname or "").encode("idna")
    except ValueError:
        usable = False
    if not usable:
        raise Failure(f"{quoted(address, 80)} is not a server's address, such as {DEFAULT_URL}.")
    host = f"{parts.netloc}:{DEFAULT_PORT}" if bare and port is None else parts.netloc
    path = parts.path.rstrip("/")
    if not path or (parts.scheme.startswith("http") and not path.endswith("/ws")):
        path += "/ws"
    return f"{_SCHEMES[parts.scheme]}://{host}{path}{'?' if parts.query else ''}{parts.query}"


def http_url(address: str) -> str:
    """Where the same server's pages are, with no slash at the end."""
    parts = urlsplit(socket_url(address))
    return f"{parts.scheme.replace('ws', 'http')}://{parts.netloc}{parts.path.removesuffix('/ws')}"


def table_id(text: str) -> TableId:
    """From the id itself, or from a link to the table or to its replay."""
    return TableId(unquote(text.strip().partition("?")[0].rstrip("/").rpartition("/")[2]))
