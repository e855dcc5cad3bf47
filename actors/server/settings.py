"""The server's settings, and what each may be."""

import re
from collections.abc import Iterable
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen
from platformdirs import user_data_path

from actors.runtime.limits import Limits
from protocol.codec.marks import Limit
from protocol.errors import Failure, Invalid
from protocol.text import quoted

DEFAULT_PORT = 8765

LogFormat: TypeAlias = Literal["auto", "text", "json"]

_HOST = re.compile(r"([\w-]{1,63}(\.|$))+|[\da-fA-F]*:[\da-fA-F]*:[\w:.%-]{0,50}", re.ASCII)
_PLACE = r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?"
_SOCKET_URL = re.compile(rf"wss?://{_PLACE}/[\w.~/%?&=-]*", re.ASCII)
_PAGE_URL = re.compile(rf"https?://{_PLACE}(/[^\s?#]*)?", re.IGNORECASE)
_WEBHOOK_URL = re.compile(rf"https?://([^\s/@]+@)?{_PLACE}([/?][^\s#]*)?", re.IGNORECASE)
_WEBHOOK_SECRET = re.compile(r"(?:whsec_)?([A-Za-z0-9+/]{32,})={0,2}")
_ORIGIN = re.compile(rf"\*|null|[a-z][a-z\d+.-]*://{_PLACE}", re.ASCII)


def _without_final_slash(url: str | None) -> str | None:
    return url and url.rstrip("/")


def _as_browsers_send_them(origins: Iterable[str]) -> tuple[str, ...]:
    tidy = (origin.lower().rstrip("/") for origin in origins)
    return tuple(each.removesuffix(":443" if each.startswith("https") else ":80") for each in tidy)


@frozen
class Settings:
    host: str = field(default="127.0.0.1")
    port: Annotated[int, Limit(0, 65535)] = DEFAULT_PORT
    data: str | None = None
    workers: Annotated[int, Limit(1, 64)] = 1
    store: str | None = field(default=None, repr=False)
    advertise: str | None = field(default=None)
    lease_seconds: Annotated[float, Limit(1, 600)] = 6
    lan: bool = False
    demo: bool = False
    invite_url: str | None = field(default=None, converter=_without_final_slash)
    # An empty key, as from a shell variable that was never set, would leave the server open.
    key: Annotated[str | None, Limit(min=1)] = field(default=None, repr=False)
    admin_token: Annotated[str | None, Limit(min=8)] = field(default=None, repr=False)
    members_only: bool = False
    site_secret: Annotated[str | None, Limit(min=32)] = field(default=None, repr=False)
    webhook: str | None = field(default=None, repr=False)
    webhook_secret: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = field(default=(), converter=_as_browsers_send_them)
    proxies: tuple[str, ...] = field(default=())
    retention_days: Annotated[float | None, Limit(min=0)] = None
    bot_pace: Annotated[float, Limit(0, 100)] = 1
    log_format: LogFormat = "auto"
    games: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    embeddings: str | None = None
    limits: Limits = Limits()

    @host.validator
    def _check_host(self, _: object, host: str) -> None:
        if not _HOST.fullmatch(host):
            raise Invalid("expected a name or an address alone, with no port.", path="host")

    @advertise.validator
    def _check_advertise(self, _: object, url: str | None) -> None:
        if url is not None and not _SOCKET_URL.fullmatch(url):
            raise Invalid(
                "expected this server's own WebSocket URL, such as ws://10.0.0.5:8765/ws.",
                path="advertise",
            )

    @invite_url.validator
    def _check_invite_url(self, _: object, url: str | None) -> None:
        if url is not None and not _PAGE_URL.fullmatch(url):
            raise Invalid("expected a URL such as https://tea.example.org.", path="invite_url")

    @admin_token.validator
    def _check_admin_token(self, _: object, token: str | None) -> None:
        if token and not (token.isascii() and token.isprintable() and token == token.strip()):
            raise Invalid(
                "it goes in an HTTP header, so use plain ASCII with no space at either end.",
                path="admin_token",
            )

    @webhook.validator
    def _check_webhook(self, _: object, url: str | None) -> None:
        if url is not None and not _WEBHOOK_URL.fullmatch(url):
            raise Invalid("expected a URL such as https://example.org/results.", path="webhook")

    @webhook_secret.validator
    def _check_webhook_secret(self, _: object, secret: str | None) -> None:
        found = _WEBHOOK_SECRET.fullmatch(secret or "")
        if secret is not None and not (found and len(found[1]) % 4 != 1):
            en = (
                "expected whsec_ and 24 or more bytes in base64, as from `openssl rand -base64 32`."
            )
            raise Invalid(en, path="webhook_secret")

    @origins.validator
    def _check_origins(self, _: object, origins: tuple[str, ...]) -> None:
        for origin in origins:
            if not _ORIGIN.fullmatch(origin):
                raise Invalid(
                    f"{quoted(origin)} is not a site such as https://example.org, or *.",
                    path="origins",
                )

    @proxies.validator
    def _check_proxies(self, _: object, proxies: tuple[str, ...]) -> None:
        for proxy in proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise Invalid(
                    f"{quoted(proxy)} is not an address or a network.", path="proxies"
                ) from None

    @property
    def folder(self) -> Path:
        if self.data is not None:
            return Path(self.data)
        # The default is looked up only here, since a system service may have no home folder.
        try:
            return user_data_path("teahouse", appauthor=False)
        except RuntimeError:
            raise Failure("There is no home folder. Give a full path with --data.") from None
