from random import Random

import pytest

from clients.bots.random_bot import random_bot
from teahouse import Label, Option, Prompt, Text, View

SPEAK = Prompt("speak", Label("Speak"), [Option("speak", Label("Speak"), [Text("text")])])


@pytest.mark.parametrize(
    ("name", "lines", "is_english"),
    [
        ("Ann", [], True),
        ("小安", [], False),
        ("Ann", [(0, "我是预言家"), (1, "hmm"), (0, "666")], False),
        ("小安", [(0, "I am the seer"), (1, "不好说")], True),
    ],
)
def test_it_speaks_the_language_of_the_people_at_its_table(name, lines, is_english):
    players = {"0": {"name": name}, "1": {"name": "Jasmine", "bot": True}}
    events = [{"type": "spoke", "seat": seat, "text": text} for seat, text in lines]
    view = View(1, {"table": {"players": players}}, events=events)

    assert random_bot(Random(0))(view, SPEAK).inputs["text"].isascii() == is_english
