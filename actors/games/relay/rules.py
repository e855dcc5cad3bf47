"""Each seat in turn says one line."""

from actors.games.relay.options import Options
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from protocol.games.relay.views import RelayView
from protocol.messages.prompts import Option, Prompt, Text
from protocol.text import Label

_SPEAK = Prompt(
    "speak",
    Label("Your line", "轮到你发言"),
    (Option("speak", Label("Speak", "发言"), (Text("text"),)),),
    default="speak",
)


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
