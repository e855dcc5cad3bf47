"""`teahouse cards`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import orjson
from cyclopts import App, Parameter

from actors.cards.checking.faults import Fault
from actors.cards.checking.library import read_document
from actors.cards.checking.names import as_list, objects_in, slug
from protocol.codec.json import dumps
from protocol.codec.marks import wire_fields
from protocol.errors import Failure, Invalid
from protocol.games.skirmish.views import Catalog
from protocol.ids import Json
from protocol.text import Label, Language, printable
from teahouse.registry import sanguosha, skirmish

Lang: TypeAlias = Annotated[Language, Parameter(help="The language to write in.")]
CardGame: TypeAlias = Literal["skirmish", "sanguosha"]

_COUNTED = {
    "cards": Label("card", "张牌"),
    "decks": Label("deck", "副套牌"),
    "skills": Label("skill", "个技能"),
    "generals": Label("general", "名武将"),
}

command = App(name="cards", help="Check Skirmish card sets and Sanguosha packages, and show sets.")


@command.command
def check(file: Path, /, *more: Path, game: CardGame | None = None, language: Lang = "en") -> None:
    """List every fault in some card sets or packages, and fail if there is one.

    Parameters
    ----------
    file
        A Skirmish set or a Sanguosha package, in YAML or JSON. A package's Python file is run.
    more
        More files. Each may use whatever the shipped ones and those before it define.
    game
        The game that the files are for. By default each file's content tells.
    """
    sets, packages = skirmish.Library(), sanguosha.Library(sanguosha.load_operations)
    found = 0
    for path in (file, *more):
        faults: Sequence[Fault]
        try:
            document = read_document(path)
            if (game or _game_of(document.data)) == "skirmish":
                faults = sets.add(document, path)
                verdict = _verdict(sets.sets[-1], "cards", "decks")
            else:
                faults = packages.add(document, path)
                if document.data in sanguosha.shipped_data().values():
                    # A shipped package does not clash with itself.
                    faults = [fault for fault in faults if fault.path != "id"]
                verdict = _verdict(document.data, "cards", "skills", "generals")
        except Invalid as error:
            faults = [Fault(error.path, error.cause)]
        found += len(faults)
        for fault in faults:
            print(fault.in_file(path, language))
        if not faults:
            print(f"{printable(str(path))}: {verdict.read(language)}")
    if found:
        sys.stdout.flush()
        raise Failure(Label(f"{_counted(found, 'fault')}.", f"共 {found} 处问题。").read(language))


@command.command
def show(*files: Path, language: Lang = "en") -> None:
    """Print the cards of a Skirmish set as players will read them.

    Parameters
    ----------
    files
        The last is shown. With none, the shipped cards are.
    """
    for path in files:
        # The library says what is wrong with a file that is neither a set nor a package.
        with suppress(Invalid):
            if _game_of(read_document(path).data) == "sanguosha":
                name = printable(str(path))
                en = f"{name} is a Sanguosha package, and `show` is only for Skirmish sets."
                zh = f"{name} 是三国杀的扩展包，而 show 只用于遭遇战的牌组文件。"
                raise Failure(Label(en, zh).read(language))
    library = skirmish.Library()
    library.load(files)
    catalog = skirmish.describe_last(tuple(library.texts.values()))
    print("\n\n".join(_paragraphs(catalog, language)))


@command.command
def schema(
    *, game: CardGame = "skirmish", package: tuple[Path, ...] = (), language: Lang = "en"
) -> None:
    """Print the JSON Schema of a card set or a package, for an editor to check files with.

    Parameters
    ----------
    game
        The game that the files are for.
    package
        A Sanguosha package whose own operations the schema should know. Implies --game sanguosha.
    """
    if game == "sanguosha" or package:
        library = sanguosha.Library(sanguosha.load_operations)
        library.load(package)
        described = library.schema()
    else:
        described = skirmish.set_schema()
    data = orjson.loads(dumps(described, language))
    print(orjson.dumps(data, option=orjson.OPT_INDENT_2).decode())


def _game_of(data: object) -> CardGame:
    """The game that knows more of a file's keys and card types."""
    if data is None:
        raise Invalid("This file is empty.", "文件为空。")
    keys = [slug(key) for key in data] if isinstance(data, dict) else [""]
    types = [
        slug(str(v)) for each in objects_in(data) for key, v in each.items() if slug(key) == "type"
    ]
    as_set = {*skirmish.SECTIONS, "$schema", *skirmish.TERMS.names["types"]}
    as_package = {*wire_fields(sanguosha.Package), *sanguosha.TERMS.names["types"]}
    # A card's type counts double, since a stray key is the likelier mistake.
    lead = sum((word in as_set) - (word in as_package) for word in keys + 2 * types)
    if lead < 0:
        return "sanguosha"
    # A package needs an id, so a file that has only `cards` is a set.
    if lead > 0 or as_set.issuperset(keys):
        return "skirmish"
    raise Invalid(
        "Cannot tell whether this is a Skirmish set, which has `cards` or `decks`, or a Sanguosha"
        " package, which has an `id` and a `name`. Say which with --game.",
        "无法判断这是遭遇战的牌组文件（含 cards 或 decks）还是三国杀的扩展包（含 id 和 name），"
        "请用 --game 指明。",
    )


def _verdict(data: Json, *sections: str) -> Label:
    counts = [(len(as_list(data.get(name, []))), _COUNTED[name]) for name in sections]
    *most, last = [_counted(number, noun.en) for number, noun in counts]
    zh = "，".join(f"{number} {noun.zh}" for number, noun in counts)
    return Label(f"{', '.join(most)} and {last}, with no faults.", f"{zh}，没有问题。")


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
