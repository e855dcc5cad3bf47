"""The server's settings. A flag wins over the environment, which wins over the TOML file."""

import codecs
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

import orjson
from attrs import field, fields_dict, frozen
from platformdirs import user_data_path

from actors.runtime.limits import Limits
from protocol.codec import structure
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.wire import Limit

DEFAULT_PORT = 8765
_PREFIX = "TEAHOUSE_"
_FILE_BYTES = 1 << 20
_PATHS = ("data", "games", "words", "cards", "packages")
_SOCKET_URL = re.compile(r"wss?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?/[\w.~/%?&=-]*", re.ASCII)


@frozen
class Settings:
    host: str = "127.0.0.1"
    port: Annotated[int, Limit(0, 65535)] = DEFAULT_PORT
    data: str | None = None
    workers: Annotated[int, Limit(1, 64)] = 1
    store: str | None = field(default=None, repr=False)
    advertise: str | None = field(default=None)
    lease_seconds: Annotated[float, Limit(1, 600)] = 6
    lan: bool = False
    demo: bool = False
    invite_url: str | None = None
    key: str | None = field(default=None, repr=False)
    admin_token: Annotated[str | None, Limit(min=8)] = field(default=None, repr=False)
    origins: tuple[str, ...] = ()
    proxies: tuple[str, ...] = field(default=())
    retention_days: Annotated[float | None, Limit(min=0)] = None
    bot_pace: Annotated[float, Limit(0, 100)] = 1
    log_format: Literal["auto", "text", "json"] = "auto"
    games: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    limits: Limits = Limits()

    @proxies.validator
    def _check_proxies(self, _: object, proxies: tuple[str, ...]) -> None:
        for proxy in proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise Invalid(
                    f"{proxy!r} is not an address or a network.", path="proxies"
                ) from None

    @advertise.validator
    def _check_advertise(self, _: object, url: str | None) -> None:
        if url is not None and not _SOCKET_URL.fullmatch(url):
            raise Invalid(
                "expected this server's own WebSocket URL, such as ws://10.0.0.5:8765/ws.",
                path="advertise",
            )

    @property
    def folder(self) -> Path:
        # Looked up only if need be: a system service may have no home.
        try:
            if self.data is None:
                return user_data_path("teahouse", appauthor=False)
            return Path(self.data).expanduser()
        except RuntimeError:
            raise Failure("There is no home folder. Give a full path with --data.") from None


def load_settings(
    flags: Mapping[str, Any], environment: Mapping[str, str], file: Path | None
) -> Settings:
    """Flags that are None were not given."""
    if file is None and (named := environment.get(f"{_PREFIX}CONFIG")):
        file = Path(named)
    layers = [
        (str(file), _read_file(file) if file else {}),
        ("the environment", _read_environment(environment)),
        ("the flags", {name: value for name, value in flags.items() if value is not None}),
    ]
    merged: Json = {"limits": {}}
    for source, layer in layers:
        try:
            structure(layer, Settings, exact=True)
        except Invalid as fault:
            raise Failure(f"In {source}, {fault}") from None
        merged |= {**layer, "limits": {**merged["limits"], **layer.get("limits", {})}}
    return structure(merged, Settings)


def read_value(text: str) -> object:
    """A number or a truth value, as a flag or a variable spells it."""
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    try:
        return orjson.loads(text.replace("_", ""))
    except orjson.JSONDecodeError:
        return words.get(text.strip().lower(), text)


def _read_file(file: Path) -> Json:
    try:
        with file.open("rb") as opened:
            data = opened.read(_FILE_BYTES + 1)
        if len(data) > _FILE_BYTES:
            raise Failure(f"{file} is larger than a settings file may be (1 MiB).")
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if wide else "utf-8-sig")
        found = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except OSError as error:
        raise Failure(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Failure(f"{file} is not UTF-8; save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure(f"{file} is not valid TOML: {error}.") from None
    return {
        name: _beside(file, value) if name in _PATHS else value for name, value in found.items()
    }


def _beside(file: Path, value: object) -> object:
    """Paths in a file count from that file."""
    if isinstance(value, list):
        return [_beside(file, each) for each in value]
    return str(file.parent / Path(value).expanduser()) if isinstance(value, str) else value


def _read_environment(environment: Mapping[str, str]) -> Json:
    settings = {
        f"{_PREFIX}{name.upper()}": name for name in fields_dict(Settings) if name != "limits"
    }
    limits = {f"{_PREFIX}LIMITS_{name.upper()}": name for name in fields_dict(Limits)}
    found: Json = {"limits": {}}
    for variable, text in environment.items():
        if not variable.startswith(_PREFIX) or not text:
            continue
        if variable in limits:
            found["limits"][limits[variable]] = read_value(text)
        elif variable in settings:
            found[settings[variable]] = _read_setting(settings[variable], text)
        elif variable.startswith(f"{_PREFIX}LIMITS_") or _is_typo(variable, settings):
            (meant,) = get_close_matches(variable, [*settings, *limits], n=1, cutoff=0)
            raise Failure(f"In the environment, {variable} is not a setting. Did you mean {meant}?")
    return found


def _is_typo(variable: str, known: Mapping[str, str]) -> bool:
    """Other tools may have variables of their own under the prefix."""
    name = variable.removeprefix(_PREFIX).lower()
    return bool(get_close_matches(name, known.values(), cutoff=0.75))


def _read_setting(name: str, text: str) -> object:
    default = getattr(Settings(), name)
    if isinstance(default, tuple):
        return [part.strip() for part in text.split(",") if part.strip()]
    if isinstance(default, bool):
        return {"1": True, "0": False}.get(text, read_value(text))
    return (
        read_value(text) if isinstance(default, int | float) or name == "retention_days" else text
    )
