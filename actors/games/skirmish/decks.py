"""Deck lists as people write them: `3x Quill Newt`, `Quill Newt x3`, or `quill_newt: 3`."""

import re
from collections.abc import Iterator
from functools import partial

from actors.cards.checking.checker import Checker
from actors.cards.checking.names import KnownNames, slug
from actors.games.skirmish.cards import DECK_SIZE
from protocol.text import Label, fold, quoted

_LONGEST = 100
_LINES = (
    re.compile(r"(?P<count>[0-9]{1,3})(?: ?[x×*] | ?[×*]|x(?=[^ -~])| )(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: x| ?[×*:]|(?<=[^ -~])x) ?(?P<count>[0-9]{1,3})"),
)
_NOT_A_LINE = Label("expected a line such as `3x Quill Newt`.", "应为“3x 羽笔蝾螈”这样的一行。")


def read_deck_list(checker: Checker, data: object, path: str) -> dict[str, int]:
    """The number of copies of each card. A card that is listed twice adds up."""
    names, complain = checker.names, checker.complain
    copies: dict[str, int] = {}
    for where, name, count in _entries(data, path, names):
        if not re.fullmatch(r"[0-9]{1,3}", str(count)):
            complain(where, _NOT_A_LINE)
            continue
        if (card := names.find("cards", name)) is None:
            complain(where, partial(names.complaint, "cards", name))
        if int(str(count)):
            card = card or slug(name)
            copies[card] = copies.get(card, 0) + int(str(count))
    if (total := sum(copies.values())) != DECK_SIZE:
        en = f"a deck has {DECK_SIZE} cards, not {total}."
        complain(path, Label(en, f"套牌须为 {DECK_SIZE} 张，现有 {total} 张。"))
    return copies


def _entries(data: object, where: str, names: KnownNames) -> Iterator[tuple[str, str, object]]:
    if isinstance(data, dict):
        for name, count in data.items():
            yield f"{where}.{quoted(name, 60)[1:-1]}", name, count
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from _entries(item, f"{where}[{index}]", names)
    elif isinstance(data, str):
        for line in filter(None, map(str.strip, data.splitlines())):
            if not line.startswith(("#", "//")):
                yield where, *_split(line, names)
    else:
        yield where, "", None


def _split(line: str, names: KnownNames) -> tuple[str, str]:
    """The name and the count. The whole line is tried first, as a name may begin with a number."""
    if not names.find("cards", line):
        for pattern in _LINES:
            if found := pattern.fullmatch(" ".join(fold(line[:_LONGEST]).split())):
                return found["name"].strip(), found["count"]
    return line, "1"
