"""A game of one move, and scripts to play it."""

from pathlib import Path

# Each names a number in secret, and the highest wins. Seat 0 wins ties.
AUCTION = """
from teahouse import Game, Outcome
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

BID = Prompt("bid", Label("Bid"), tuple(Option(n, Label(n)) for n in "123"), "1", seconds=0.02)

async def rules(table):
    table.show(dict, lambda seat: {"parity": ["even", "odd"][seat % 2]})
    bids = await table.ask_all(dict.fromkeys(table.seats, BID))
    best = max(table.seats, key=lambda seat: bids[seat].option)
    return Outcome([best], f"bid {bids[best].option}")

GAME = Game(
    id="auction", name=Label("Auction"), seats=range(2, 5), default_seats=3, rules=rules,
    traits=lambda view: {"parity": [view.private["parity"]]},
)
"""


def script(name, *lines, before=""):
    body = "".join(f"    {line}\n" for line in lines)
    Path(name).write_text(f"{before}def answer(view, prompt):\n{body}")
    return name
