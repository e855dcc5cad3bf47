"""The parts of the card language that the scenarios do not reach."""

import pytest

from actors.cards.language.parts.base import Operation
from actors.cards.language.yaml import parse_yaml
from protocol.errors import Invalid
from tests.actors.cards.bench import VOCABULARY, at_upkeep, bench, main_phase, relics, upkeep


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("{count: [you.hand, enemies]}", 3),
        ("{sum: [you.field.cards.toughness, 1]}", 5),
        ("{difference: [9, 2, {max: [1, 3]}]}", 4),
        ("{divide: {min: [7, 9]}, by: 2}", 3),
        ("{divide: 7, by: nothing}", 0),
        ("{history: upkeep.start, with: {player: you}}", 1),
        ("{query: toughness, of: {cards: field}}", 4),
        ("you.hand.limit", 7),
    ],
)
async def test_values(value, expected):
    cards = relics(Probe=at_upkeep(f"{{change: life, by: {value}}}"))
    async with bench(upkeep, cards, {"field": "Probe Ox", "hand": "a b"}) as t:
        assert t.life[0] == 20 + expected


async def test_a_grant_remembers_its_values_and_ends_when_it_says():
    grant = "{grant: {cards: field}, until: phase, effects: {modify: power, add: held}}"
    activate = (
        f"{{activate: main, pay: {{mana: 6}}, do: [{{bind: held, to: you.hand.size}}, {grant}]}}"
    )
    async with bench(main_phase, relics(Horn=activate), {"field": "Horn Ox", "hand": "a b"}) as t:
        await t.choose(0, option="Horn")
        await t.choose(0, option="a")
        assert t.size("Ox") == (4, 4)
        assert [option.label.en for option in t.table.prompt(0).options] == ["b", "Done"]
        await t.choose(0, option="pass")
        assert t.size("Ox") == (2, 4)


async def test_a_face_down_card_is_picked_blind():
    cards = relics(Thief=at_upkeep("{discard: {cards: hand, of: enemies, choose: 1}}"))
    async with bench(upkeep, cards, {"field": "Thief"}, {"hand": "a b c"}) as t:
        (form,) = t.table.prompt(0).options[0].inputs
        assert [(item.id, item.card) for item in form.items] == [("p1.hand#1", None)]
        await t.table.answer(0, "choose", target=["p1.hand#1"])
        assert len(t.cards(1, "graveyard").split()) == 1


async def test_what_an_effect_leaves_in_a_temporary_zone_goes_back():
    cards = relics(Peek=at_upkeep("{move: {cards: library, top: 2}, to: viewing}"))
    async with bench(upkeep, cards, {"field": "Peek", "library": "a b c"}) as t:
        assert (t.cards(0, "library"), t.cards(0, "viewing")) == ("a b c", "")


async def test_an_edit_cannot_change_the_sort_of_a_field():
    cards = relics(
        Jab=at_upkeep("{damage: 3, to: enemies}"),
        Vandal="{before: damage, do: [{edit: target, set: 5}, {edit: target, set: you.hand}]}",
    )
    async with bench(upkeep, cards, {"field": "Jab Vandal"}) as t:
        assert t.life == [20, 17]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{damge: 1, to: you}", "not an operation. Did you mean 'damage'"),
        ("{damage: 1}", "to: this is required"),
        ("{draw: 100000}", "draw: must be within"),
        ("{discard: {cards: hand, wehre: true}}", "discard.wehre: there is no such name"),
    ],
)
def test_a_fault_in_data_names_its_place(text, complaint):
    with pytest.raises(Invalid, match=complaint):
        VOCABULARY.read(parse_yaml(text), Operation)
