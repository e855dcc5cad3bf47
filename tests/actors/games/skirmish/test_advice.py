"""What a designer is warned of, and lists and texts as people type them."""

import orjson
import pytest

from actors.cards.language.yaml import parse_yaml
from actors.games.skirmish.library import Library
from actors.games.skirmish.loader import read_set
from actors.testing.scenario import scenario
from protocol.codec.json import dumps
from tests.actors.cards.bench import ann_draws, bench
from tests.actors.games.skirmish.tables import CORE, GAME, STARTER

TEN = STARTER["cards"][:10]


def tool(name, text):
    return orjson.loads(dumps(GAME.tools[name](text.encode())))


def warnings(card):
    checked = tool("check", f"cards: {{name: Odd, {card}}}")
    assert checked["faults"] == []
    return [f"{each['path']}: {each['message']['en']}" for each in checked["warnings"]]


def test_the_shipped_cards_draw_no_warning():
    assert Library().load([]) == []
    assert read_set(STARTER, [CORE]).warnings == []


@pytest.mark.parametrize(
    ("selector", "is_blind"),
    [
        ("cards: library, top: 4, choose: 1", True),
        ("cards: library, with: {type: spell}, at_most: 1", True),
        ("cards: hand, of: enemies, choose: 1", True),
        ("cards: hand, of: enemies, by: enemies, choose: 1", False),
        ("cards: library, random: 1", False),
        ("cards: viewing, choose: 1", False),
    ],
)
def test_a_blind_pick_is_warned_of(selector, is_blind):
    found = warnings(f"type: spell, play: {{do: {{move: {{{selector}}}, to: hand}}}}")
    assert [w.startswith("cards[0].play.do[0].move:") and "blind" in w for w in found] == (
        [True] * is_blind
    )


@pytest.mark.parametrize(
    "effect",
    [
        "when: cast, with: {card: self}",
        "when: summon, with: {card: self}",
        "when: attacks, with: {card.type: spell}",
        "when: discard, with: {card: self}, in: hand",
        "when: upkeep.start, in: terrain",
    ],
)
def test_an_effect_that_cannot_fire_is_warned_of(effect):
    (warning,) = warnings(f"type: relic, effects: {{{effect}, do: {{draw: 1}}}}")
    assert warning.startswith("cards[0].effects[0].when: this never happens")


async def draws_and_discards(game):
    await ann_draws(game)
    await game.discard([*game.players[0].zones["hand"].cards])


@pytest.mark.parametrize("zone", ["field", "hand", "library", "graveyard"])
@pytest.mark.parametrize("timing", ["draw", "discard"])
async def test_the_warning_agrees_with_the_engine(timing, zone):
    effect = f"when: {timing}, in: {zone}, with: {{card: self}}, do: {{change: life, by: 1}}"
    card = f"type: relic, effects: {{{effect}}}"
    cards = f"cards: [{{id: Odd, name: Odd, {card}}}]"
    async with bench(draws_and_discards, cards, {"library": "Odd"}) as t:
        # A card can also be discarded from the field, which this script does not do.
        can_fire = t.life[0] > 20 or (timing, zone) == ("discard", "field")
    assert bool(warnings(card)) != can_fire


def test_the_editor_warns_of_a_name_that_replaces_a_stock_card():
    (warning,) = tool("check", "cards: {name: Scald, type: relic}")["warnings"]
    assert warning["path"] == "cards[0].name"
    assert "replaces the server's 'Scald'" in warning["message"]["en"]


async def test_the_deck_prompt_has_the_tables_own_cards_and_decks():
    deck = {"name": "Mine", "cards": {card["id"]: 3 for card in TEN}}
    own = {"cards": {"name": "Scald", "type": "relic", "cost": 9}, "decks": deck}
    async with scenario(GAME, options={"cards": own}) as table:
        added = orjson.loads(dumps(table.prompt(0).about))["added"]
    assert [(name, card["cost"]) for name, card in added["cards"].items()] == [("scald", 9)]
    assert added["decks"]["mine"]["cards"] == deck["cards"]


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("", "{id}: 3"),
        ("Deck\nCreatures (30)\n", "3x{en}"),
        ("# Mine\n", "- 3 x {en}  # good"),
        ("", "{en} (3)"),
        ("My best deck,\n,\n", "{en},3.0"),
        ("", "{en} 3"),
        ("Name,Count\n", '"{en}","3",,'),
        ("sep=;\nQty;Card\n", "3;{en}"),
        ("", "{en}\t3"),
        ("生物：\n", "3张{zh}"),
        ("", "{zh}3张"),
        ("", "{zh}：3"),
        ("", "{en}\n{en}\n\n{en}"),
    ],
)
def test_a_list_as_people_type_it_is_imported_as_a_deck(head, line):
    lines = (line.format(id=card["id"], **card["name"]) for card in TEN)
    read = tool("import", head + "\r\n".join(lines))

    assert (read["is_list"], read["faults"]) == (True, [])
    assert read["set"]["decks"][0]["cards"] == {card["id"]: 3 for card in TEN}


def test_json_may_have_comments_and_whole_numbers_with_a_point():
    text = '// Mine\n{"cards": {"name": "Sip", "type": "spell", "play": {"do": {"draw": 2.0}}}}'
    read = tool("import", text)
    assert (read["faults"], read["set"]["cards"][0]["play"]) == ([], {"do": [{"draw": 2}]})


def test_a_fault_in_a_list_has_its_line():
    fault, _total = tool("import", "3x Mud Ox\n\n3x Scalld\n")["faults"]
    assert fault["line"] == 3
    assert "Did you mean 'scald'" in fault["message"]["en"]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("{name: Rock, Paper, Paper, cost: 1}", "Rock, Paper, Paper"),
        ("{name: {en: Once a turn, draw a card., zh: 摸牌}}", "Once a turn, draw a card."),
        ("{name: 10,000 Arrows}", "10,000 Arrows"),
        ("{name: Wait,\n  what}", "Wait, what"),
        ("{name: 007, cost: }", "007"),
        ("name: 1.50", "1.50"),
        ("name: True", "True"),
        ("name: Null", "Null"),
    ],
)
def test_a_text_is_kept_as_it_was_typed(written, name):
    read = parse_yaml(written)["name"]
    assert (read["en"] if isinstance(read, dict) else read) == name


@pytest.mark.parametrize(
    ("card", "warning"),
    [
        ("{name: Ox, type: relic, subtypes: beast, spirit}", "this is ignored"),
        ('{name: "Ox", the Great, type: relic}', "this is ignored"),
        ("\n  name: Agent #1\n  type: relic", "is a comment"),
        ("\n  name: Ox\n  type: relic\n  subtypes: beast, spirit", "read as one subtype"),
    ],
)
def test_what_yaml_would_drop_is_warned_of_with_its_line(card, warning):
    (found,) = read_set(f"cards: {card}", [CORE]).warnings
    assert warning in found.message.en
    assert found.line
