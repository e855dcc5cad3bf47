"""Relay, the smallest game: a line goes round the table. It is what benchmarks play."""

from typing import Annotated

from attrs import frozen

from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from protocol.codec.marks import About, Limit
from protocol.games.relay.views import RelayView
from protocol.messages.prompts import Option, Prompt, Text
from protocol.text import Label

_SPEAK = Prompt(
    "speak",
    Label("Your line", "轮到你发言"),
    (Option("speak", Label("Speak", "发言"), (Text("text"),)),),
    default="speak",
)


@frozen
class Options:
    turns: Annotated[int, Limit(1, 100_000), About(Label("Lines in all", "总句数"))] = 18


async def rules(table: Table[Options]) -> Outcome:
    talk = table.talk
    table.show(lambda: RelayView(talk.speaker))
    for _ in range(table.options.turns):
        if talk.speaker is None:
            await talk.begin_lap(table.seats)
        assert talk.speaker is not None
        answer = await table.ask(talk.speaker, _SPEAK)
        await talk.end_turn(answer.text("text"))
    table.show(RelayView)
    return Outcome(table.seats, "finished", Label("That was the last line.", "最后一句说完了。"))


RELAY = Game(
    id="relay",
    name=Label("Relay", "接龙"),
    seats=range(1, 33),
    default_seats=9,
    rules=rules,
    how_to_play=Label(
        "From the first seat round the table, each says one line. Everyone wins.",
        "从第一个座位起，每人依次说一句话。人人都是赢家。",
    ),
    options=Options,
    public_view=RelayView,
    bot_seconds=0.2,
    listed=False,
)
