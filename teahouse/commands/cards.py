"""`teahouse cards`."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import orjson
from cyclopts import App, Parameter

from protocol.codec.json import dumps
from protocol.errors import Failure
from protocol.games.skirmish.views import Catalog
from protocol.text import Label, Language, printable
from teahouse.registry import skirmish

Lang: TypeAlias = Annotated[Language, Parameter(help="The language to write in.")]

command = App(name="cards", help="Check, read and describe card sets for Skirmish.")


@command.command
def check(file: Path, /, *more: Path, language: Lang = "en") -> None:
    """List every fault in some card sets, and fail if there is one.

    Parameters
    ----------
    file
        A card set, in YAML or JSON.
    more
        More sets. Each may use whatever the shipped sets and those before it define.
    """
    found = 0
    for path, reading in skirmish.read_files((file, *more)):
        found += len(reading.faults)
        for fault in reading.faults:
            print(fault.in_file(path, language))
        if not reading.faults and path in (file, *more):
            cards, decks = (len(reading.data.get(name, ())) for name in ("cards", "decks"))
            en = f"{_counted(cards, 'card')} and {_counted(decks, 'deck')}, with no faults."
            verdict = Label(en, f"{cards} 张牌，{decks} 副套牌，没有问题。")
            print(f"{printable(str(path))}: {verdict.read(language)}")
    if found:
        sys.stdout.flush()
        raise Failure(Label(f"{_counted(found, 'fault')}.", f"共 {found} 处问题。").read(language))


@command.command
def show(*files: Path, language: Lang = "en") -> None:
    """Print the cards of a set as players will read them.

    Parameters
    ----------
    files
        The last is shown. With none, the shipped cards are.
    """
    catalog = skirmish.describe_last(tuple(skirmish.load_stock(files).values()))
    print("\n\n".join(_paragraphs(catalog, language)))


@command.command
def schema(*, language: Lang = "en") -> None:
    """Print the JSON Schema of a card set, for an editor to complete and check files with."""
    data = orjson.loads(dumps(skirmish.set_schema(), language))
    print(orjson.dumps(data, option=orjson.OPT_INDENT_2).decode())


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _paragraphs(catalog: Catalog, language: Language) -> list[str]:
    blocks = []
    for card in catalog.cards.values():
        size = "" if card.toughness is None else f" {card.power}/{card.toughness}"
        head = f"{card.name.read(language)} ({card.cost}) {card.line.read(language)}{size}"
        blocks.append([head, *card.text.read(language).splitlines()])
    for ability in catalog.abilities.values():
        blocks.append([ability.name.read(language), *ability.text.read(language).splitlines()])
    for deck in catalog.decks.values():
        blocks.append([deck.name.read(language), *(f"{n}x {k}" for k, n in deck.cards.items())])
    return ["\n  ".join(map(printable, block)) for block in blocks]
