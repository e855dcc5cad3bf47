"""The log: each event that a person should read, once, however often the client rejoins."""

from collections import Counter

from rich.text import Text

from clients.terminal.ui.text import plain, seat_name
from protocol.codec.json import dumps
from protocol.ids import Json
from protocol.messages.events import Ended, RecordCleared, Said, Spoke, Started, TableHeld
from protocol.text import Label, Language
from protocol.view import View

_LONGEST_UNLABELLED = 160
_STYLES = {Started.type: "bold", Ended.type: "bold yellow", TableHeld.type: "bold red"}


class Log:
    """Remembers which events have been shown."""

    def __init__(self) -> None:
        self._events: list[Json] = []
        self._count = 0

    def news(self, view: View) -> list[Json]:
        """The events that have come since the last call."""
        if view.events is self._events:
            fresh = view.events[self._count :]
        else:
            # A rejoin or a cleared record has replaced the list, and events have no ids.
            known = Counter(dumps(event, sort=True) for event in self._events[: self._count])
            fresh = []
            for event in view.events:
                key = dumps(event, sort=True)
                known[key] -= 1
                fresh += [event] if known[key] < 0 else []
        self._events, self._count = view.events, len(view.events)
        return fresh


def chat_line(said: Json, language: Language) -> Text:
    watching = Label(f"{said['name']} (watching)", f"{said['name']}（旁观）").read(language)
    name = plain(said["name"], "bold") if "seat" in said else plain(watching, "dim")
    return Text.assemble(name, ": ", plain(said["text"], "italic"))


def log_line(event: Json, view: View, *, labelled_only: bool = False) -> Text | None:
    """With `labelled_only`, an event that has no label is not meant to be read."""
    kind = event["type"]
    if kind in (Said.type, Spoke.type):
        style = "italic" if kind == Said.type else ""
        return Text.assemble(
            seat_name(view, event["seat"]), ": ", plain(event["text"] or "…", style)
        )
    if kind == Ended.type and (scores := event.get("scores")):
        ranked = sorted(scores.items(), key=lambda entry: -entry[1])
        table = ", ".join(f"{view.name(int(seat))} {score}" for seat, score in ranked)
        return plain(f"{event.get('label', '')}  {table}", _STYLES[kind])
    if label := event.get("label"):
        return plain(label, _STYLES.get(kind, ""))
    if labelled_only or kind == RecordCleared.type:
        return None
    fields = (f"{key} {dumps(value).decode()}" for key, value in event.items() if key != "type")
    line = plain(f"{kind}: {', '.join(fields)}".removesuffix(": "), "dim")
    line.truncate(_LONGEST_UNLABELLED, overflow="ellipsis")
    return line
