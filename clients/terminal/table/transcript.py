"""A replay as lines of text."""

from rich.console import Console
from rich.text import Text

from clients.terminal.table.log import log_line
from clients.terminal.ui.text import plain
from protocol.codec.json import dumps
from protocol.ids import Json
from protocol.view import View


def print_transcript(replay: Json) -> None:
    console, view = Console(highlight=False, soft_wrap=True), View()
    names = ", ".join(f"{seat} {name}" for seat, name in enumerate(replay["names"]) if name)
    console.print(plain(f"{replay['game']}, table {replay['table']}: {names}", "bold"))
    began = None
    for step in replay["steps"]:
        view.take(step)
        lines = [_line(event, view) for event in step.get("events", ())]
        if not lines:
            continue
        if began is None:
            began = step["at"]
            lines += _dealt(replay["seat"], view)
        minutes, seconds = divmod((step["at"] - began) // 1000, 60)
        for line in filter(None, lines):
            console.print(Text.assemble((f"{minutes:3}:{seconds:02}  ", "dim"), line))


def _line(event: Json, view: View) -> Text | None:
    """A secret line says who saw it, since it may only say "you"."""
    line = log_line({key: each for key, each in event.items() if key != "seen_by"}, view)
    if line is None or "seen_by" not in event:
        return line
    return plain(f"[to {', '.join(map(view.name, event['seen_by']))}] ", "dim") + line


def _dealt(seat: int | str | None, view: View) -> list[Text | None]:
    """What each seat was told in private at the start, which no event need repeat."""
    secrets = view.private if seat == "all" else {} if seat is None else {seat: view.private}
    return [
        plain(f"{view.name(int(each))} knows {dumps(private).decode()}", "dim")
        for each, private in secrets.items()
        if private
    ]
