"""Every name that a program may have been written against, one on each line."""

import inspect
from importlib import import_module
from pathlib import Path
from typing import get_args

import attrs
import trio
from cyclopts import App

from actors.runtime.limits import Limits
from actors.server.settings import Settings
from clients.sdk.club import Club
from protocol.codec.marks import wire_fields
from protocol.errors import CloseCode, Code
from protocol.messages.replies import Reply
from protocol.messages.requests import Request
from teahouse.cli import _COMMANDS
from teahouse.commands.schema import all_schemas
from teahouse.registry import game_ids
from tests.saved.routes import served

_MODULES = {"teahouse": "", "teahouse.cards": "cards.", "teahouse.pettingzoo": "pettingzoo."}


def surface():
    http = trio.run(served, Path(__file__))
    return sorted({*_exports(), *_messages(), *_games(), *_commands(), *_settings(), *http})


def _exports():
    exports = {"Client.club": Club}
    for path, prefix in _MODULES.items():
        module = import_module(path)
        exports |= {prefix + name: getattr(module, name) for name in module.__all__}
    for name, value in exports.items():
        yield from _with_parameters(f"export {name}", value)
        if inspect.isclass(value) and value.__module__ != "builtins":
            for member, found in vars(value).items():
                if not member.startswith("_"):
                    yield from _with_parameters(f"export {name}.{member}", found)


def _with_parameters(line, value):
    yield line
    if inspect.isfunction(value):
        names = inspect.signature(value).parameters.keys() - {"self"}
        yield from (f"{line}({name})" for name in names)


def _messages():
    for side, union in (("request", Request), ("reply", Reply)):
        for cls in get_args(union):
            yield f"{side} {cls.type}"
            yield from (f"{side} {cls.type}.{key}" for key in wire_fields(cls))
    yield from (f"error {code.value}" for code in Code)
    yield from (f"close {code}" for name, code in vars(CloseCode).items() if name.isupper())


def _games():
    for game, schemas in all_schemas(game_ids())["games"].items():
        events = {f"event {tag}": schema for tag, schema in schemas.pop("events").items()}
        for part, schema in (schemas | events).items():
            yield from (f"game {game} {part}.{key}" for key in schema.get("properties", ()))


def _commands():
    for name in _COMMANDS:
        yield from _flags(name, import_module(f"teahouse.commands.{name}").command)


def _flags(words, command):
    app = command if isinstance(command, App) else App(default_command=command)
    yield f"command {words}"
    if app.default_command:
        for argument in app.assemble_argument_collection():
            flags = (name for name in argument.names if name.startswith("--"))
            yield from (f"command {words} {flag}" for flag in flags)
    for word in app:
        if not word.startswith("-"):
            yield from _flags(f"{words} {word}", app[word])


def _settings():
    yield from (f"setting {key}" for key in wire_fields(Settings))
    yield from (f"limit {field.name}" for field in attrs.fields(Limits))
