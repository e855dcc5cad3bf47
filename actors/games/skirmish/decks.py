"""Deck lists as people write them: `3x Quill Newt`, `Quill Newt x3`, or `quill_newt: 3`."""

import re
from collections.abc import Iterator
from functools import partial

from actors.cards.checking.checker import Checker
from actors.cards.checking.names import KnownNames, slug
from actors.cards.language.yaml import Document
from actors.games.skirmish.cards import DECK_SIZE
from protocol.text import Label, fold, quoted

_LONGEST = 100
_LONGEST_LIST = 20_000
_LINES = (
    re.compile(r"(?P<count>[0-9]{1,3})(?: ?[x×*] | ?[×*]|x(?=[^ -~])| )(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: x| ?[×*:]|(?<=[^ -~])x) ?(?P<count>[0-9]{1,3})"),
    re.compile(r"(?P<count>[0-9]{1,3}) ?[x张張,;] ?(?P<name>.+)"),
    re.compile(r"(?P<name>.+?) ?[ ,;=(-] ?x?(?P<count>[0-9]{1,3}) ?[x张張)]?"),
    re.compile(r"(?P<name>.+?)(?P<count>[0-9]{1,3})[张張]"),
)
_BULLET = re.compile(r"[-*•·] ")
_HEADING = re.compile(
    r"(sep=.?|-{3}|```.*|(deck|main ?deck|total|creatures?|spells?|relics?|terrains?"
    r"|套牌|合计|生物|法术|宝物|地形)[\W\d]*"
    r"|((name|card|id|count|copies|qty|quantity|名称|卡牌|数量|张数)\W*){2,3})"
)
_BEGINS_A_SET = re.compile(
    r"""\A\s*(```\w*\s*)?[{\[]|^[\s"'-]*(cards|decks|keywords|counters|rules|subtypes|type|\$schema)"""
    r"""["']?\s*[:：]""",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_A_LINE = Label("expected a line such as `3x Quill Newt`.", "应为“3x 羽笔蝾螈”这样的一行。")


def as_deck(text: str, names: KnownNames) -> Document | None:
    """A set with one deck, if the text is a bare list of cards and not itself a set."""
    if len(text) > _LONGEST_LIST or _BEGINS_A_SET.search(text):
        return None
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if _names_a_card(line, names)}
    if lines and _is_title(min(lines), text.splitlines(), names):
        del lines[min(lines)]
    counted = (names.find("cards", line) or _readings(line) for line in lines.values())
    if 2 * sum(map(bool, counted)) <= len(lines):
        return None
    places = dict.fromkeys(("decks", "decks[0]", "decks[0].cards"), 0)
    places |= {f"decks[0].cards[{index}]": number for index, number in enumerate(lines)}
    return Document({"decks": [{"name": "Deck", "cards": [*lines.values()]}]}, places)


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
        for line in data.splitlines():
            if _names_a_card(line, names):
                yield where, *_split(line.strip(), names)
    else:
        yield where, "", None


def _is_title(number: int, lines: list[str], names: KnownNames) -> bool:
    """Whether a line has neither a card nor a count, and a blank one sets it apart."""
    line, below = lines[number - 1], "".join(lines[number : number + 1])
    return not (_bare(below) or _readings(line) or names.find("cards", _bare(line)))


def _names_a_card(line: str, names: KnownNames) -> bool:
    """False for a blank line, a comment, a heading such as `Spells (12)`, or a table's header."""
    bare = _bare(line)
    if not bare or bare.startswith(("#", "//")):
        return False
    return not _HEADING.fullmatch(bare) or bool(names.find("cards", _split(line, names)[0]))


def _split(line: str, names: KnownNames) -> tuple[str, str]:
    """The name and the count. The whole line is tried first, as a name may begin with a number."""
    if names.find("cards", line):
        return line, "1"
    readings = [*_readings(line), (_bare(line), "1")]
    return next((each for each in readings if names.find("cards", each[0])), readings[0])


def _readings(line: str) -> list[tuple[str, str]]:
    found = (pattern.fullmatch(_bare(line)) for pattern in _LINES)
    return [(each["name"].strip(), each["count"]) for each in found if each]


def _bare(line: str) -> str:
    """Without a bullet, a note, or a spreadsheet's quotes, empty cells and `.0`."""
    plain = " ".join(fold(line[:_LONGEST]).replace('"', "").split()).partition(" #")[0]
    plain = re.sub(r"(?<=[0-9])\.0\b", "", plain)
    return plain[2:].strip(",; ") if _BULLET.match(plain) else plain.strip(",; \x1a")
