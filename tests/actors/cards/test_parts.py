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


@pytest.mark.parametrize(("theirs", "life"), [("a", 23), ("Ox", 19)])
async def test_a_contest_is_won_only_by_the_higher_number(theirs, life):
    contest = (
        "{contest: enemies, using: cost, then: {change: life, by: 3}, else: {change: life, by: -1}}"
    )
    sides = {"field": "Duel", "hand": "Ox b"}, {"hand": f"{theirs} c"}
    async with bench(upkeep, relics(Duel=at_upkeep(contest)), *sides) as t:
        await t.choose(1, theirs)
        await t.choose(0, "Ox")
        assert (t.life[0], t.cards(0, "graveyard"), t.cards(1, "hand")) == (life, "Ox", "c")


async def test_a_poll_names_the_first_in_turn_order_who_says_yes():
    poll = "[{poll: others, label: Dare, as: first}, {damage: 2, to: first}]"
    async with bench(upkeep, relics(Dare=at_upkeep(poll)), {"field": "Dare"}, {}, {}, {}) as t:
        for seat, option in ((3, "yes"), (2, "yes"), (1, "no")):
            await t.choose(seat, option=option)
        assert t.life == [20, 20, 18, 20]


async def test_damage_carries_its_facts_and_a_kind_counts_as_another():
    cards = f"""cards:
      - {{id: Torch, name: Torch, type: relic, counts_as: Kettle,
         effects: {at_upkeep("{damage: 1, to: enemies, facts: {heat: 4}}")}}}
      - {{id: Oil, name: Oil, type: relic,
         effects: {{before: damage, with: {{source.kind: Kettle}},
                   do: {{edit: amount, add: event.heat}}}}}}
    """
    async with bench(upkeep, cards, {"field": "Torch Oil"}) as t:
        assert t.life == [20, 15]


@pytest.mark.parametrize(
    ("fill", "told"),
    [("you.life", "20"), ("you.hand.cards", "Ox"), ("enemies.hand.cards", "a card")],
)
async def test_an_option_fills_in_its_label_but_names_no_hidden_card(fill, told):
    ask = f"{{label: 'See {{}} {{0.x}}', fill: {fill}, option: [{{label: A}}, {{label: B}}]}}"
    sides = {"field": "Ask", "hand": "Ox"}, {"hand": "a"}
    async with bench(upkeep, relics(Ask=at_upkeep(ask)), *sides) as t:
        assert t.table.prompt(0).label.en == f"See {told} {{0.x}}"
