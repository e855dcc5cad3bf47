"""Relay, the smallest game: a line goes round the table. It is what benchmarks play."""

from actors.games.relay.options import Options
from actors.games.relay.rules import rules
from actors.table.rules.game import Game
from protocol.games.relay.views import RelayView
from protocol.text import Label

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
