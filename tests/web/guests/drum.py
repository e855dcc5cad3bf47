"""Prompts that look alike, one straight after another."""

from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

HANDS = (Option("left", Label("Left")), Option("right", Label("Right")))


async def rules(table):
    beats = []
    table.show(lambda: {"beats": " ".join(beats)})
    while len(beats) < 3:
        answer = await table.ask(0, Prompt("beat", Label("Beat the drum"), HANDS, "left", 600))
        beats.append(answer.option)
    return Outcome([0], "drummed")


GAME = Game(id="drum", name=Label("Drum"), seats=range(1, 2), rules=rules)
