"""Reads the settings. A flag wins over the environment, which wins over the TOML file."""

import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_origin

import orjson
from attrs import asdict, fields_dict
from cyclopts import App, CycloptsError, Parameter
from cyclopts.config import Dict, Env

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


def load_settings(flags: Mapping[str, Any], file: Path | None) -> Settings:
    """Flags that are None were not given."""
    if file is None and (named := os.environ.get(f"{_PREFIX}CONFIG")):
        file = Path(named)
    _refuse_misspelt_variables()
    given = {name: value for name, value in flags.items() if value is not None}
    sources: list[Dict | Env] = [_source("the flags", given, Path())]
    sources.append(Env(_PREFIX, source="the environment"))
    if file:
        sources.append(_source(str(file), _read_file(file), file.parent))
    reading = Parameter(negative=(), env_var_split=_split_variable)
    app = App(default_command=_collect, config=sources, default_parameter=reading)
    try:
        _, found, _ = app.parse_args([], print_error=False, exit_on_error=False)
        return structure(_clean(asdict(_collect(**found.kwargs)), Path()), Settings)
    except CycloptsError as error:
        raise Failure(str(error)) from None
    except Invalid as fault:
        # The other sources have been checked already.
        raise Failure(f"In the environment, {fault}") from None


def read_value(text: str) -> object:
    """A number or a truth value, as a flag or a variable spells it."""
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    try:
        return orjson.loads(text.replace("_", ""))
    except orjson.JSONDecodeError:
        return words.get(text.strip().lower(), text)


def _collect(*, settings: Annotated[Settings, Parameter(name="*")] = Settings()) -> Settings:
    return settings


def _source(name: str, written: Json, base: Path) -> Dict:
    """Check the values first, since cyclopts would coerce a wrong type and knows no ranges."""
    try:
        values = _clean(written, base)
        structure(values, Settings, exact=True)
    except Invalid as fault:
        raise Failure(f"In {name}, {fault}") from None
    return Dict(values, source=name)


def _clean(value: Any, base: Path, name: str = "") -> Any:
    """Make paths count from `base`, and refuse what the settings' types would let through."""
    match value:
        case list() | tuple():
            return [_clean(each, base, name) for each in value]
        case dict():
            prefix = name and f"{name}."
            return {key: _clean(each, base, prefix + key) for key, each in value.items()}
        case float() if not math.isfinite(value):
            raise Invalid("expected a finite number.", path=name)
        case str() if name == "embeddings" and value and os.path.isdir(base / value):  # noqa: PTH112
            return str(base / value)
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
    """Name a character that is hard to see. The line is not quoted, as it may hold a secret."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        char = line[int(place[2]) - 1 :][:1]
        if not char.isascii():
            return f" There is a {unicodedata.name(char, 'strange character').lower()} there."
        if "\\" in line:
            return f" {_BACKSLASHES}"
    return ""


def _split_variable(kind: Any, text: str) -> list[str]:
    """An empty variable counts as unset, and a list has commas between its items."""
    if get_origin(kind) is tuple:
        return [part.strip() for part in text.split(",") if part.strip()]
    if kind is int and isinstance(read_value(text), float):
        raise Invalid(f"{quoted(text)} is not a whole number.")
    return [str(read_value(text)) if kind is bool else text] if text else []


def _refuse_misspelt_variables() -> None:
    """Other tools may have variables under our prefix, so only a near miss is refused."""
    names = [name.upper() for name in fields_dict(Settings) if name != "limits"]
    known = [*names, *(f"LIMITS_{name.upper()}" for name in fields_dict(Limits))]
    for variable, text in os.environ.items():
        name = variable.removeprefix(_PREFIX)
        if not text or name == variable or name in known:
            continue
        if name.startswith("LIMITS") or get_close_matches(name.upper(), names, cutoff=0.75):
            meant = _PREFIX + get_close_matches(name.upper(), known, n=1, cutoff=0)[0]
            raise Failure(f"In the environment, {variable} is not a setting. Did you mean {meant}?")
