"""An author's ordinary mistakes fail `teahouse check`, in words that name the cause."""

import re
from typing import Annotated, TypedDict

import pytest

from actors.testing.check.report import Check
from teahouse import About, Grid, Label, Option, Outcome, Pick, Piece, Prompt, playing_cards
from tests.actors.testing.broken_games import DONE, GO, game
from tests.actors.testing.test_check import faults


def asking(*inputs):
    return Prompt("go", Label("Go?"), [Option("go", Label("Go"), inputs)])


async def misnames_an_input(table):
    (await table.ask(0, asking(table.pick_seat("who", [1])))).pick("whom")


async def offers_one_option(table):
    async with table.interruptible(GO.options[0]):
        await table.ask(0, GO)


async def shows_a_view(table):
    table.show({"pot": 0})


async def names_one_winner(table):
    return Outcome(0, "done")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (misnames_an_input, r"no input 'whom': it has \['who'\]"),
        (offers_one_option, "takes {seat: option}"),
        (shows_a_view, "takes functions"),
        (names_one_winner, "a list of seats"),
        (lambda t: t.ask(0, asking(Pick("cards", playing_cards()))), r"`card.item\(\)`"),
        (lambda t: t.ask(0, asking(Pick("seat", [0, 1]))), "0 where an Item belongs"),
        (lambda t: t.ask_secretly(0, GO), "takes {seat: prompt}"),
        (lambda t: t.votes.hold([0], [1], Label("Who?"), weights={"0": 2}), "'0' is not one"),
    ],
)
def test_a_call_of_the_wrong_shape_says_what_it_takes(rules, words):
    assert re.search(words, faults(game(rules))[Check.RULES])


@pytest.mark.parametrize("call", ["ask_secretly", "ask_all", "close"])
def test_a_forgotten_await_is_found_at_its_line(call):
    async def rules(table):
        {
            "ask_secretly": lambda: table.ask_secretly({0: GO}, 5),
            "ask_all": lambda: table.ask_all({0: GO}),
            "close": table.talk.close,
        }[call]()
        await table.ask(0, GO)
        return DONE

    found = faults(game(rules))[Check.RULES]

    assert re.search(rf"`{call}` needs `await` \(.*test_mistakes.py, line \d+\)", found)


def showing(hint, *values):
    async def rules(table):
        for value in values:
            table.show(lambda value=value: {"field": value})
            await table.ask(0, GO)
        return DONE

    return game(rules, public_view=TypedDict("Public", {"field": hint}))


@pytest.mark.parametrize("cell", ["a0", "a4", "a10", "d1", "A1"])
def test_a_piece_that_is_off_its_grid_is_found(cell):
    pieces = [("b2",), ("b2", "a1"), ("b2", "a1", cell)]
    grids = [Grid(3, 3, dict.fromkeys(cells, Piece(Label("X")))) for cells in pieces]

    found = faults(showing(Grid, *grids))[Check.SCHEMAS]

    assert f"a piece is on '{cell}', but the cells are a1 to c3" in found


@pytest.mark.parametrize(
    ("draw", "hint", "value"),
    [("by_seat", list[int], [5, 5]), ("turn", str, "Ann"), ("out", bool, True), ("talk", int, 1)],
)
def test_a_field_that_cannot_be_drawn_as_declared_is_found(draw, hint, value):
    sample = showing(Annotated[hint, About(Label("Field"), draw=draw)], value)

    assert f"draw='{draw}' needs" in faults(sample)[Check.SCHEMAS]
