"""What someone is told of a table before they sit down."""

from collections.abc import Container, Iterator
from typing import Any, get_args

from actors.table.rules.game import Game
from protocol.codec.marks import About, wire_fields
from protocol.messages.requests import Create
from protocol.text import Label


def settings_of(game: Game[Any], request: Create, asked: Any, prepared: Any) -> Iterator[Label]:
    """`asked` and `prepared` are the options before and after the game's `prepare`."""
    if game.settings:
        yield from game.settings(asked, prepared)
    else:
        yield from _changed(game, request.options, asked)
    if seconds := request.turn_seconds:
        time = _duration(seconds)
        yield Label(f"{time.en} for a turn", f"每步限时 {time.zh}")
    if seconds := request.response_seconds:
        time = _duration(seconds)
        yield Label(f"{time.en} for a response", f"响应限时 {time.zh}")
    if request.deadlines:
        yield Label("The host has set special time limits", "房主另设了时限")
    if request.hints:
        yield Label("Anyone may ask for hints", "所有人都可以使用提示")


def _changed(game: Game[Any], given: Container[str], asked: Any) -> Iterator[Label]:
    """Only the titles, since an option's value may be a secret."""
    for name, field in wire_fields(game.options).items():
        if name in given and getattr(asked, field.name) != field.default:
            marks = (mark.title for mark in get_args(field.type) if isinstance(mark, About))
            title = next(marks, Label(name.replace("_", " ").capitalize()))
            yield Label(f"Set by the host: {title.en}", f"房主已设置：{title.read('zh')}")


def _duration(seconds: float) -> Label:
    if seconds < 120 or seconds % 60:
        return Label(f"{seconds:g} s", f"{seconds:g} 秒")
    return Label(f"{seconds / 60:g} minutes", f"{seconds / 60:g} 分钟")
