"""One bet, on one cell."""

from typing import Annotated, TypedDict

from teahouse import About, Game, Grid, Label, Number, Option, Outcome, Piece, Prompt


class Public(TypedDict):
    cloth: Grid
    note: Annotated[str, About(Label("Note"), draw="hidden")]


async def rules(table):
    pieces = {}
    table.show(lambda: Public(cloth=Grid(3, 2, pieces), note="for bots"))
    bet = Option("bet", Label("Bet"), [Number("chips", 10, 20_000, 5)])
    chips = (await table.ask(0, Prompt("bet", Label("How much?"), [bet]))).number("chips")
    cells = [Option(cell, Label(cell), cell=cell) for cell in ("a1", "c2")]
    where = Prompt("place", Label("Where?"), [*cells, Option("keep", Label("Keep it"))])
    pieces[(await table.ask(0, where)).option] = Piece(Label(str(chips)), 0)
    return Outcome([0], "placed")


GAME = Game(id="wager", name=Label("Wager"), seats=range(1, 2), rules=rules, public_view=Public)
