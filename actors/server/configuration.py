"""Reads the settings. A flag wins over the environment, which wins over the TOML file."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import orjson
from attrs import fields_dict

from actors.runtime.limits import Limits
from actors.server.settings import Settings
from protocol.codec.json import structure
from protocol.encoding import decode_text
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.text import quoted

_PREFIX = "TEAHOUSE_"
_FILE_BYTES = 1 << 20
_PATHS = ("data", "games", "words", "cards", "packages")
_BACKSLASHES = "Put a path that has backslashes in 'single quotes'."


def load_settings(
    flags: Mapping[str, Any], environment: Mapping[str, str], file: Path | None
) -> Settings:
    """Flags that are None were not given."""
    if file is None and (named := environment.get(f"{_PREFIX}CONFIG")):
        file = Path(named)
    given = {name: value for name, value in flags.items() if value is not None}
    layers = [
        *([(str(file), _read_file(file), file.parent)] if file else []),
        ("the environment", _read_environment(environment), Path()),
        ("the flags", given, Path()),
    ]
    merged: Json = {"limits": {}}
    for source, written, base in layers:
        try:
            layer: Json = {name: _settle(name, value, base) for name, value in written.items()}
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


def _settle(name: str, value: object, base: Path) -> object:
    """Make paths count from `base`, and refuse what the settings' types would let through."""
    match value:
        case list() if name in _PATHS:
            return [_settle(name, each, base) for each in value]
        case dict() if name == "limits":
            return {key: _settle(f"limits.{key}", each, base) for key, each in value.items()}
        case float() if not math.isfinite(value):
            raise Invalid("expected a finite number.", path=name)
        case str() if name in _PATHS:
            if not value or min(value) < " ":
                tip = f" {_BACKSLASHES}" if value else ""
                raise Invalid(f"{quoted(value)} is not a path.{tip}", path=name)
            try:
                return str(base / Path(value).expanduser())
            except RuntimeError:
                raise Invalid(f"{quoted(value)} is in no known home folder.", path=name) from None
    return value


def _read_file(file: Path) -> Json:
    try:
        with file.open("rb") as opened:
            data = opened.read(_FILE_BYTES + 1)
        if len(data) > _FILE_BYTES:
            raise Failure(f"{file} is larger than a settings file may be (1 MiB).")
        text = re.sub(r"\r\n?", "\n", decode_text(data))
        found = tomllib.loads(text)
    except OSError as error:
        raise Failure(f"{file} cannot be read: {error.strerror}.") from None
    except Invalid as fault:
        raise Failure(f"{file}: {fault}") from None
    except (ValueError, RecursionError) as error:
        raise Failure(f"{file} is not valid TOML: {error}.{_tip(text, str(error))}") from None
    if isinstance(limits := found.get("limits"), dict):
        for name in limits:
            if name in fields_dict(Settings):
                raise Failure(f"In {file}, {name} must come before the line [limits].")
    return found


def _tip(text: str, complaint: str) -> str:
    """Name what is hard to see. The line is not repeated, since it may hold a secret."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        char = line[int(place[2]) - 1 :][:1]
        if not char.isascii():
            return f" There is a {unicodedata.name(char, 'strange character').lower()} there."
        if "\\" in line:
            return f" {_BACKSLASHES}"
    return ""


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
