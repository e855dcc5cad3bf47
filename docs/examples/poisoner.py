"""The Poisoner: one guest is poisoning the tea. Vote them out while there are guests left."""

from collections.abc import Callable
from dataclasses import dataclass

from teahouse import EVERYONE, Dice, Game, Label, Option, Outcome, Pick, Prompt, Seat, Table, Text

SPEAK = Prompt(
    kind="speak",
    label=Label("Whom do you suspect, and why?"),
    options=(Option("speak", Label("Speak"), (Text("text"),)), Option("pass", Label("Pass"))),
    default="pass",
)


@dataclass
class Party:
    guests: list[Seat]
    poisoner: Seat
    days: int = 0

    def role(self, seat: Seat) -> str:
        return "poisoner" if seat == self.poisoner else "guest"

    def vary(self, viewer: Seat | None, dice: Dice) -> Callable[[], bool] | None:
        """For `teahouse check`: make someone else the poisoner, unless the viewer would know."""
        if viewer == self.poisoner:
            return None
        self.poisoner = dice.choice([s for s in self.guests if s not in (viewer, self.poisoner)])
        return lambda: True  # Nothing rightly shows who it is until the game ends.


async def rules(table: Table) -> Outcome:
    party = table.resume(Party) or Party(list(table.seats), table.random.choice(table.seats))
    table.secrets(party.vary)
    table.show(
        public=lambda: {"guests": party.guests, "speaker": table.talk.speaker},
        private=lambda seat: {"role": party.role(seat)},
    )
    while party.days < 5:
        await table.checkpoint(party)
        party.days += 1
        for phase in (day, night):
            await phase(table, party)
            name = table.names[party.poisoner]
            if party.poisoner not in party.guests:
                others = [seat for seat in table.seats if seat != party.poisoner]
                return Outcome(others, "caught", Label(f"{name} was the poisoner. The guests win."))
            if len(party.guests) <= 2:
                return Outcome([party.poisoner], "escaped", Label(f"{name}, the poisoner, wins."))
    return Outcome([], "draw", Label("After five days, the tea runs out."))


async def day(table: Table, party: Party) -> None:
    await table.talk.begin_lap(party.guests)
    while (speaker := table.talk.speaker) is not None:
        answer = await table.ask(speaker, SPEAK)
        await table.talk.end_turn(answer.text("text") if answer.option == "speak" else None)
    await table.talk.open(party.guests, to=EVERYONE)
    tally = await table.votes.hold(party.guests, party.guests, Label("Who is the poisoner?"))
    await table.talk.close()
    remove(table, party, tally.winner, "voted out")


async def night(table: Table, party: Party) -> None:
    cups = Pick("victim", tuple(table.item(s) for s in party.guests if s != party.poisoner))
    options = (Option("poison", Label("Poison"), (cups,)), Option("wait", Label("Wait")))
    prompt = Prompt("poison", Label("Whose cup?"), options, "wait", seconds=20, secret=True)
    answer = await table.ask(party.poisoner, prompt)
    victim = int(answer.pick("victim")) if answer.option == "poison" else None
    remove(table, party, victim, "poisoned")


def remove(table: Table, party: Party, seat: Seat | None, how: str) -> None:
    if seat is not None:
        party.guests.remove(seat)
    label = Label(f"{'Nobody' if seat is None else table.names[seat]} is {how}.")
    table.emit({"type": "removed", "seat": seat, "how": how}, to=EVERYONE, label=label)


GAME = Game(
    id="poisoner",
    name=Label("The Poisoner"),
    how_to_play=Label("Each day, talk and vote someone out. Each night, the poisoner strikes."),
    seats=range(4, 9),
    default_seats=5,
    rules=rules,
    traits=lambda view: {"role": [view.private["role"]]},
)
