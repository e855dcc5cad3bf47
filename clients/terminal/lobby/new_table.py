"""The form for a new table. A game's options come from their JSON Schema."""

import re
from contextlib import suppress
from typing import Any

from attrs import define

from clients.sdk import Client, Refused
from clients.terminal.games import game_view_for
from clients.terminal.ui.questions import Back, ask_for, ask_text, choose
from clients.terminal.ui.screen import Screen
from clients.terminal.ui.text import sentence
from protocol.codec.json import dumps, parse
from protocol.errors import Invalid
from protocol.ids import Json, TableId
from protocol.messages.prompts import Item, Pick
from protocol.messages.replies import GameInfo
from protocol.text import Label, fold

_YES, _NO = Label("yes", "是"), Label("no", "否")


@define
class _Setting:
    """A line of the form. With no `value`, the game's default applies."""

    title: Label
    schema: Json
    value: Any = None

    @property
    def current(self) -> Any:
        return self.schema.get("default") if self.value is None else self.value

    def name_of(self, choice: object) -> str:
        return str(self.schema.get("x-titles", {}).get(choice, choice))

    def line(self) -> Label:
        value = self.current
        if isinstance(value, bool):
            shown = _YES if value else _NO
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            names = [self.name_of(each) for each in value] or ["–"]
            shown = Label(", ".join(names), "、".join(names))
        elif value is None:
            shown = Label("–")
        else:
            shown = Label((value if isinstance(value, str) else dumps(value).decode())[:40])
        return Label(f"{self.title.en}: {shown.en}", f"{self.title.read('zh')}：{shown.read('zh')}")


async def new_table(
    screen: Screen, client: Client, game: GameInfo, seats: int | None, options: Json, *, alone: bool
) -> TableId:
    """Ask for the settings, and create the table. Bots fill it if the person is `alone`."""
    low, high = game.seats.min, game.seats.max
    size = {"type": "integer", "minimum": low, "maximum": high, "default": game.seats.default}
    table = {"seats": _Setting(Label("Seats", "座位数"), size, seats)} if low < high else {}
    if not alone:
        table["bots"] = _Setting(Label("Bots", "机器人数"), {"type": "integer", "default": 0})
        table["private"] = _Setting(Label("Private", "私密"), {"type": "boolean", "default": False})
    table["turn_seconds"] = _Setting(Label("Seconds a turn", "每步秒数"), {"type": "number"})
    response = Label("Seconds a response", "响应秒数")
    own = {
        name: _Setting(Label(schema.get("title", name)), schema, options.get(name))
        for name, schema in game.options.get("properties", {}).items()
        if name not in game_view_for(game.id).hidden_options
    }
    last = {"response_seconds": _Setting(response, {"type": "number"})}
    settings = table | {f"options.{name}": setting for name, setting in own.items()} | last
    go = Label("Start", "开始") if alone else Label("Create the table", "创建牌桌")
    named = game_view_for(game.id).presets(game.options).items()
    presets = {name.en.lower(): (name, values) for name, values in named}
    while True:
        entries = {key: _preset_line(*preset, own) for key, preset in presets.items()}
        entries |= {key: setting.line() for key, setting in settings.items()}
        key = await choose(screen, game.name, {"go": go, **entries, "back": Label("Back", "返回")})
        if key == "back":
            raise Back
        if key in presets:
            for name, value in presets[key][1].items():
                own[name].value = value
            continue
        if key != "go":
            with suppress(Back):
                settings[key].value = await _edit(screen, settings[key])
            continue
        request = _given(table | last)
        if alone:
            request |= against_bots(game, request.get("seats"))
        try:
            return await client.create(game.id, options=options | _given(own), **request)
        except Refused as refusal:
            screen.log_fault(_titled(refusal, settings, screen))


def against_bots(game: GameInfo, seats: int | None) -> Json:
    """The settings of a table for one person."""
    seats = seats or game.seats.default
    return {"seats": seats, "bots": seats - 1, "private": True, "patient": True}


def _preset_line(name: Label, values: Json, own: dict[str, _Setting]) -> Label:
    mark = "●" if all(own[key].current == value for key, value in values.items()) else "○"
    return Label(f"{mark} {name.en}", f"{mark} {name.read('zh')}")


def _titled(refusal: Refused, settings: dict[str, _Setting], screen: Screen) -> str:
    """A refusal names a field as the protocol does, and a person knows it by its title."""
    field = re.match(r"(options\.)?[a-z_]*", str(refusal))
    setting = settings.get(field[0]) if field else None
    title = setting.title.read(screen.language) + screen.words(": ", "：") if setting else ""
    return title + sentence(refusal)


def _given(settings: dict[str, _Setting]) -> Json:
    return {name: setting.value for name, setting in settings.items() if setting.value is not None}


async def _edit(screen: Screen, setting: _Setting) -> Any:
    """Ask for a setting's new value. The server checks it when the table is created."""
    schema = setting.schema
    low, high = schema.get("minimum"), schema.get("maximum")
    span = "" if None in (low, high) else f"({low}–{high})"
    parts = setting.title.read(screen.language), span, schema.get("description")
    title = " ".join(filter(None, parts))
    if schema.get("type") == "boolean":
        return not setting.current
    if choices := schema.get("enum"):
        entries = {f"#{n}": Label(str(choice)) for n, choice in enumerate(choices)}
        return choices[int((await choose(screen, Label(title), entries))[1:])]
    if isinstance(schema.get("items"), dict) and (choices := schema["items"].get("enum")):
        items = tuple(Item(str(n), Label(setting.name_of(each))) for n, each in enumerate(choices))
        answer = await ask_for(screen, Label(title), Pick("picked", items, 0, len(items)))
        return [choices[int(n)] for n in answer.picks("picked")]
    is_number, again = schema.get("type") in ("integer", "number"), ""
    while text := await ask_text(screen, Label(title + again), schema.get("maxLength", 4000)):
        if schema.get("type") == "string":
            return text
        try:
            return parse(fold(text) if is_number else text)
        except Invalid:
            if schema.get("items") == {"type": "string"}:
                return text.replace(",", " ").split()
        kind = Label("a number", "数字") if is_number else Label("JSON", " JSON")
        again = screen.words(f"  That is not {kind.en}.", f"  请输入{kind.zh}。")
    return None
