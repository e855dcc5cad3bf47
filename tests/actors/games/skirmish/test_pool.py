import pytest

from actors.games.skirmish import pool
from actors.games.skirmish.cards import VOCABULARY
from actors.table.rules.table import Table
from teahouse import scenario
from teahouse.registry import load_game


@pytest.mark.parametrize(("owner", "work"), [(type(VOCABULARY), "read"), (pool, "card_text")])
async def test_a_table_lets_others_run_while_it_reads_and_words_a_large_set(
    monkeypatch, owner, work
):
    names = [f"Newt {work} {number}" for number in range(300)]
    play = {"do": [{"change": "life", "by": 1}, {"change": "mana", "by": 1}]}
    cards = [{"name": name, "type": "spell", "play": play} for name in names]
    decks = [{"name": f"Pond {deck}", "cards": names[deck::10]} for deck in range(10)]
    done_in_each_slice, breathe, real = [0], Table.breathe, getattr(owner, work)

    def counted(*arguments):
        done_in_each_slice[-1] += 1
        return real(*arguments)

    async def next_slice(table):
        done_in_each_slice.append(0)
        await breathe(table)

    game = load_game("skirmish")
    monkeypatch.setattr(Table, "breathe", next_slice)
    monkeypatch.setattr(owner, work, counted)
    async with scenario(game, options={"cards": {"cards": cards, "decks": decks}}) as table:
        assert len(table.view(0).prompt.about["added"]["cards"]) == 300

    # The first also has the checking of the options, which a server does elsewhere.
    assert sum(done_in_each_slice[1:]) > 200
    assert max(done_in_each_slice[1:]) < 80
