"""Tables with a designer's cards: the catalog, trials, the trace, and what the journal keeps."""

import pytest

from actors.games.skirmish.pool import parsed, pool_of, shared_pool
from actors.table.core.creation import set_up
from actors.table.rules.table import Table
from actors.testing.scenario import scenario
from actors.testing.table import offline_table
from protocol.errors import Failure, Refusal
from protocol.messages.requests import Create
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.skirmish.tables import GAME

TITAN = "cards: {name: Tea Titan, type: creature, cost: 8, power: 9, toughness: 9}"


def refusal(**options):
    with pytest.raises(Refusal) as refused:
        set_up(GAME, Create("skirmish", options=options))
    return refused.value.label.en


async def test_the_catalog_has_the_picked_decks_with_their_tokens_and_no_more():
    async with scenario(GAME) as table:
        assert table.prompt(0).about["decks"]["bamboo_grove"].startswith("Sturdy beasts")
        for seat in (0, 1):
            await table.answer(seat, "kiln_fire")
        (catalog,) = table.events(None, "catalog")
        assert catalog["cards"].keys() == {*catalog["decks"]["kiln_fire"]["cards"], "spark"}
        assert catalog["abilities"].keys() == {"swift", "flying", "steam", "hand_limit"}
        assert catalog["cards"]["spark"]["line"] == {"en": "Creature · Imp", "zh": "生物 · 小妖"}


@pytest.mark.parametrize(
    "cards", [TITAN, [TITAN], {"cards": {"name": "Tea Titan", "type": "relic"}}]
)
async def test_a_card_on_trial_can_be_played_at_once_and_everyone_is_told(cards):
    options = {"cards": cards, "trial": ["TEA TITAN"], "trial_seat": 0}
    async with scenario(GAME, options=options) as table:
        assert table.view(1).public["trial"] == {"type": "trial", "seat": 0, "cards": ["tea_titan"]}
        assert table.asked == [1]
        await table.answer(1, "kiln_fire")
        assert table.prompt(0).options[0].label.en == "Tea Titan"
        deck = table.events(1, "catalog")[0]["decks"]["(trial)"]["cards"]
        assert (sum(deck.values()), max(deck.values()), deck["tea_titan"]) == (30, 3, 3)


async def test_a_set_may_replace_a_shipped_card_at_its_own_table_only():
    stronger = "cards: {id: mud_ox, type: creature, power: 9, toughness: 9}"
    for cards, power in ((stronger, 9), ("", 2)):
        async with scenario(GAME, options={"cards": cards, "trial": ["mud_ox"]}) as table:
            await table.answer(1, "kiln_fire")
            assert table.view(0).private["hand"][0]["power"] == power


def test_bad_options_name_their_cause():
    assert refusal(cards=TITAN.replace("cost", "cots")) == (
        "options.cards: Tea Titan: cards[0].cots: there is no key 'cots'. Did you mean 'cost'?"
    )
    assert "Did you mean 'head_start'?" in refusal(rules=["head strat"])
    assert "Did you mean 'mud_ox'?" in refusal(trial=["mad ox"])
    assert "Did you mean 'kiln_fire'?" in refusal(decks=["kiln"])
    assert "at most 4 sets" in refusal(cards=[TITAN] * 5)
    long = f"&c {{name: c, type: spell, play: {{do: [{'{create: paper_crane},' * 200}]}}}}"
    copies = "".join(f", {{<<: *c, name: c{number}}}" for number in range(30))
    assert "over 128 KiB" in refusal(cards=f"cards: [{long}{copies}]")
    assert "is an object" in refusal(cards="just words")


async def test_a_table_keeps_its_hosts_set_when_the_file_changes(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(TITAN)
    request = Create("skirmish", options={"trial": ["Tea Titan"], "decks": ["kiln_fire"]})
    setup = set_up(load_game("skirmish", Content(cards=(file,))), request)
    file.write_text(TITAN.replace("power: 9", "power: 1"))
    parsed.cache_clear()
    async with offline_table(load_game("skirmish", Content(cards=(file,))), setup) as table:
        await table.seat_everyone()
        await table.submit(1, table.view(1).prompt.default_answer())
        assert table.view(0).private["hand"][0]["power"] == 9


def test_a_server_will_not_start_on_a_faulty_set(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(TITAN.replace("creature", "creture"))
    with pytest.raises(Failure, match=r"mine.yaml:1: Tea Titan: cards\[0\].type: .* 'creature'"):
        load_game("skirmish", Content(cards=(file,)))


def test_tables_share_their_parsed_sets_and_the_cache_is_bounded():
    one, other = (tuple(set_up(GAME, Create("skirmish")).options["cards"]) for _ in range(2))
    assert pool_of(one) is pool_of(other)
    for cost in range(20):
        set_up(
            GAME,
            Create("skirmish", options={"cards": TITAN.replace("8", str(cost)), "trial": ["wisp"]}),
        )
    assert parsed.cache_info().currsize == shared_pool.cache_info().currsize == 16


async def test_the_trace_says_why_a_card_did_not_fire_and_hides_the_hand():
    async with scenario(GAME, options={"trial": ["tin_rooster"], "trace": True}) as table:
        await table.answer(1, "kiln_fire")
        await table.answer(0, table.view(0).private["hand"][0]["id"])
        await table.answer(0, "pass")
        mine, his = ([e["label"] for e in table.events(seat, "traced")] for seat in (0, 1))
        assert (
            "Tin Rooster does not fire on upkeep.start: the event does not match its `with`" in mine
        )
        drawn = table.view(1).private["hand"][-1]["kind"].replace("_", " ")
        assert f"{drawn}: library → hand" in map(str.lower, his)
        assert "A card: library → hand" in mine
        assert not any(drawn in line.lower() for line in mine)


async def test_the_arena_learns_a_seats_deck_and_cards():
    async with scenario(GAME) as table:
        for seat in (0, 1):
            await table.answer(seat, "cloud_post")
        hand = [card["kind"] for card in table.view(1).private["hand"]]
        assert GAME.traits(table.view(1)) == {"deck": ["cloud_post"], "card drawn": hand}


async def test_other_tables_run_while_a_long_trace_is_written(monkeypatch):
    noise = {"repeat": 300, "do": {"change": "life", "by": 1}}
    gong = {"name": "Gong", "type": "spell", "play": {"do": noise}}
    options = {"cards": {"cards": gong}, "trial": ["gong"], "trace": True}
    slices, emit, breathe = [0], Table.emit, Table.breathe

    def counted(*arguments, **keywords):
        slices[-1] += 1
        emit(*arguments, **keywords)

    async def next_slice(table):
        slices.append(0)
        await breathe(table)

    monkeypatch.setattr(Table, "emit", counted)
    monkeypatch.setattr(Table, "breathe", next_slice)
    async with scenario(GAME, options=options) as table:
        await table.answer(1, "kiln_fire")
        slices[:] = [0]
        await table.answer(0, table.view(0).private["hand"][0]["id"])

    assert sum(slices) > 1500
    assert max(slices) < 150
