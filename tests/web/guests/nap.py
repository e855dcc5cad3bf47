"""The first seat sleeps through two turns, and then the second may take for ever."""

from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label


async def rules(table):
    for seat, seconds in ((0, 0.05), (0, 0.05), (1, None)):
        wake = (Option("wake", Label("Wake")),)
        await table.ask(seat, Prompt("wake", Label("Wake up"), wake, "wake", seconds))
    return Outcome([1], "woken")


GAME = Game(id="nap", name=Label("Nap"), seats=range(2, 3), rules=rules)
