"""A game that the client has never heard of, with every kind of option and input."""

from typing import Annotated, Literal

from attrs import frozen

from actors.table.model.audience import EVERYONE
from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from protocol.codec.marks import About, Limit
from protocol.messages.prompts import Item, Option, Pick, Prompt, Text
from protocol.text import Label


@frozen
class Options:
    leaves: Annotated[int, Limit(1, 3), About(Label("Leaves in a blend"))] = 2
    water: Literal["spring", "well"] = "spring"
    iced: bool = False
    extras: tuple[Literal["honey", "lemon"], ...] = ()
    motto: str = ""
    prices: dict[str, int] | None = None


async def rules(table):
    options, blends = table.options, {}
    table.show(
        lambda: {"blends": blends, "house_rules": options},
        lambda seat: {"secret_spice": f"spice {seat}"},
    )
    await table.talk.open(EVERYONE, to=EVERYONE)
    leaves = tuple(Item(leaf, Label(leaf.title())) for leaf in ("green", "black", "white"))
    form = (Pick("leaves", leaves, options.leaves, options.leaves, True), Text("name", max=12))
    choices = (Option("blend", Label("Blend"), form), Option("skip", Label("Skip")))
    for seat in table.seats:
        answer = await table.ask(seat, Prompt("blend", Label("Make a blend"), choices, "skip"))
        if answer.option == "blend":
            blends[str(seat)] = f"{answer.text('name')}: {', '.join(answer.inputs['leaves'])}"
    tally = await table.votes.hold([0], table.seats, Label("Whose is best?"))
    return Outcome(tally.leaders, "tasted")


GAME = Game(
    id="blend",
    name=Label("Blend"),
    seats=range(2, 5),
    rules=rules,
    options=Options,
    tips={"blend": Label("Pick the leaves in order, and name the blend.", "按顺序选茶叶。")},
)
