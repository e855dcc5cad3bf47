"""A seat as text. It is made from the view and the prompt alone, so it can hold no other secret.

What changes least comes first, so that an endpoint can reuse its work on the last request.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from clients.llm import phrases
from protocol.codec.json import dumps
from protocol.ids import Json, Seat
from protocol.messages.events import RecordCleared, Said, Spoke
from protocol.messages.prompts import Field, Number, Pick, Prompt, Text
from protocol.text import Label, Language, printable
from protocol.view import View

CONTEXT_CHARS = 16_000
LEAST_CONTEXT_CHARS = 2_000

_CATALOG = "catalog"
_EFFECTS = ("effects", "play")
_LONGEST_LOG_LINE = 400
_LONGEST_ABOUT = 1_000
_HEADINGS_CHARS = 160
_SHORTEST_CUT_LINE = 60


def seat_as_text(
    view: View,
    prompt: Prompt | None,
    *,
    rules: str = "",
    language: Language = "en",
    limit: int = CONTEXT_CHARS,
) -> str:
    """The rules, the log, the view and the legal moves, in at most `limit` characters.

    `language` is for the headings. The labels are in whichever language the view came in.
    """
    if limit < LEAST_CONTEXT_CHARS:
        raise ValueError(f"limit must be at least {LEAST_CONTEXT_CHARS}, not {limit}")
    public = {key: value for key, value in view.public.items() if key != "table"}
    moves = list(_moves(prompt, language)) if prompt else []
    ending = (phrases.ANSWER if prompt else phrases.REMARK).read(language)
    room = _Room(limit - len(ending) - _HEADINGS_CHARS, language)
    # Each part may have a share of what those before it have left, and the log has the rest.
    asked = room.take(moves, 1 / 2)
    players = room.take([_players(view, language)], 1 / 2)
    private = room.take(_fields(view.private, language), 1 / 3)
    shown = room.take(_fields(public, language), 1 / 2)
    told = room.take([re.sub("^#", "##", line) for line in rules.splitlines() if line], 1 / 2)
    reference = room.take(_reference(view, prompt, language), 2 / 3)
    log = room.take(_log(view, language)[::-1], 1)[::-1]
    sections = {
        phrases.RULES: told,
        phrases.PLAYERS: players,
        phrases.LOG: log,
        phrases.REFERENCE: reference,
        phrases.PUBLIC: shown,
        phrases.PRIVATE: private,
        phrases.QUESTION: asked,
    }
    parts = ("\n".join([f"# {k.read(language)}", *lines]) for k, lines in sections.items() if lines)
    return "\n\n".join([*parts, ending])


class _Room:
    """Owns the count of characters that are left."""

    def __init__(self, chars: int, language: Language) -> None:
        self._chars = chars
        self._left_out = phrases.LEFT_OUT.read(language)

    def take(self, lines: Sequence[str], share: float) -> list[str]:
        """The first lines that fit, and a note of how many do not."""
        allowed, taken = int(self._chars * share), list(lines)
        if _size(taken) > allowed:
            allowed -= _size([self._left_out.format(count=len(lines))])
            taken = []
            for line in lines:
                if len(line) >= allowed < _SHORTEST_CUT_LINE:
                    break
                taken.append(_cut(line, allowed - 1))
                allowed -= len(taken[-1]) + 1
            if allowed >= 0 and len(taken) < len(lines):
                taken.append(self._left_out.format(count=len(lines) - len(taken)))
        self._chars -= _size(taken)
        return taken


def _size(lines: Iterable[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _cut(line: str, chars: int) -> str:
    return line if len(line) <= chars else line[: chars - 1] + "…"


def _json(value: object, language: Language = "en") -> str:
    """On one line, so that nobody's text can pass for a heading or a line of the log."""
    return printable(dumps(_in_one_language(value, language)).decode())


def _in_one_language(value: object, language: Language) -> object:
    if isinstance(value, Mapping):
        if value.keys() == {"en", "zh"}:
            return value[language] or value["en"]
        return {key: _in_one_language(each, language) for key, each in value.items()}
    if isinstance(value, list):
        return [_in_one_language(each, language) for each in value]
    return value


def _fields(fields: Json, language: Language) -> list[str]:
    """The shortest first, so that one huge field cannot crowd out the others."""
    lines = (f"{printable(key)}: {_json(value, language)}" for key, value in fields.items())
    return sorted(lines, key=lambda line: (len(line), line))


def _who(view: View, seat: Seat, language: Language) -> str:
    you = phrases.YOU.read(language) if seat == view.seat else ""
    return f"{phrases.SEAT.read(language).format(seat=seat)} {_json(view.name(seat))}{you}"


def _players(view: View, language: Language) -> str:
    seats = sorted(map(int, view.public["table"]["players"]))
    return ", ".join(_who(view, seat, language) for seat in seats)


def _log(view: View, language: Language) -> list[str]:
    # A game that words some events of a type has left the others unworded as not worth reading.
    unread = {_CATALOG, RecordCleared.type}
    unread.update(event["type"] for event in view.events if "label" in event)
    lines = []
    for event in view.events:
        if event["type"] in (Said.type, Spoke.type):
            lines.append(f"[talk] {_who(view, event['seat'], language)}: {_json(event['text'])}")
        elif label := event.get("label"):
            lines.append(f"- {printable(str(label))}")
        elif event["type"] not in unread:
            lines.append(f"- {_json(event, language)}")
    return [_cut(line, _LONGEST_LOG_LINE) for line in lines]


def _reference(view: View, prompt: Prompt | None, language: Language) -> list[str]:
    """The entries of the game's `catalog` event that the seat can see, and those that they name."""
    entries: dict[str, list[Json]] = {}
    for event in view.events:
        for section in event.values() if event["type"] == _CATALOG else ():
            for key, entry in section.items() if isinstance(section, dict) else ():
                if isinstance(entry, dict):
                    entries.setdefault(key, []).append(entry)
    lines, seen = [], set()

    def named_in(value: object) -> list[str]:
        return [key for key in re.findall(r'"([^"]*)"', dumps(value).decode()) if key in entries]

    def look_up(value: object) -> None:
        for key in named_in(value):
            if key not in seen:
                seen.add(key)
                for entry in entries[key]:
                    # One with no name, such as a single printed card, only leads to its kind.
                    if "name" in entry:
                        lines.append(f"{printable(key)}: {_json(_as_printed(entry), language)}")
                    # A card leads to all that it makes, but a deck not to all that it holds.
                    is_card = "text" in entry
                    look_up([v for v in entry.values() if is_card or not isinstance(v, dict)])

    if entries:
        # What names the most, such as a discard pile, is the first to be left out.
        public = (value for key, value in view.public.items() if key != "table")
        look_up([prompt, view.private, *sorted(public, key=lambda each: len(named_in(each)))])
    return lines


def _as_printed(entry: Json) -> Json:
    """A card's text says what its effects say, in far less room."""
    return {k: v for k, v in entry.items() if k not in _EFFECTS or "text" not in entry}


def _moves(prompt: Prompt, language: Language) -> Iterator[str]:
    yield _read(prompt.label, language)
    # The default comes first, so that it is never among the lines that are left out.
    for option in sorted(prompt.options, key=lambda each: each.id != prompt.default):
        yield f"- option {_json(option.id)}: {_read(option.label, language)}"
        for form in option.inputs:
            label = f" ({_read(form.label, language)})" if form.label else ""
            yield f"  - input {_json(form.name)}{label}: {_wanted(form, language)}"
            if isinstance(form, Pick) and form.sets:
                yield f"    {phrases.SETS.read(language)}: {' '.join(map(_json, form.sets))}"
    if prompt.about:
        yield _cut(f"about: {_json(prompt.about, language)}", _LONGEST_ABOUT)


def _wanted(form: Field, language: Language) -> str:
    bounds = {"min": form.min, "max": form.max}
    if isinstance(form, Text):
        return phrases.TEXT.read(language).format(**bounds)
    if isinstance(form, Number):
        step = phrases.STEP.read(language).format(step=form.step) if form.step > 1 else ""
        return phrases.NUMBER.read(language).format(**bounds) + step
    span = form.min if form.min == form.max else phrases.SPAN.read(language).format(**bounds)
    order = phrases.ORDERED.read(language) if form.ordered else ""
    items = "; ".join(f"{_json(item.id)} {_read(item.label, language)}" for item in form.items)
    return f"{phrases.PICK.read(language).format(span=span)}{order}: {items}"


def _read(label: Label, language: Language) -> str:
    return printable(label.read(language))
