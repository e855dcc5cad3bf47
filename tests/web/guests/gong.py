"""A game that brings its own module, which breaks on the second stroke."""

from pathlib import Path

from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

STRIKE = Prompt("strike", Label("Strike the gong"), (Option("strike", Label("Strike")),), "strike")


async def rules(table):
    view = {"strokes": 0}
    table.show(lambda: view)
    while view["strokes"] < 3:
        await table.ask(0, STRIKE)
        view["strokes"] += 1
    return Outcome([0], "rung")


GAME = Game(
    id="gong",
    name=Label("Gong"),
    seats=range(1, 2),
    rules=rules,
    web_module=Path(__file__).with_suffix(".js"),
)
