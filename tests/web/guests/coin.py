"""The first seat says who wins, and everyone may talk meanwhile."""

from teahouse import EVERYONE, Game, Label, Option, Outcome, Prompt

CALL = Prompt(
    "call", Label("Who wins?"), (Option("me", Label("I do")), Option("you", Label("You do")))
)


async def rules(table):
    await table.talk.open(table.seats, to=EVERYONE)
    answer = await table.ask(0, CALL)
    return Outcome([0 if answer.option == "me" else 1], "called")


GAME = Game(id="coin", name=Label("Coin", "猜硬币"), seats=range(2, 4), rules=rules)
