"""Small games that show one thing each."""

from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label


def yes_or_no(kind="choose", **fields):
    options = (Option("yes", Label("Yes", "是")), Option("no", Label("No", "否")))
    return Prompt(kind, Label("Well?", "如何？"), options, "no", **fields)


def game_of(rules, id="toy", seats=range(1, 9), **fields):
    return Game(id=id, name=Label(id), seats=seats, rules=rules, **fields)


def asking_first_seat(**prompt_fields):
    """Asks seat 0 the same thing fifty times."""

    async def rules(table):
        for _ in range(50):
            await table.ask(0, yes_or_no(**prompt_fields))
        return Outcome([0], "done")

    return game_of(rules)
