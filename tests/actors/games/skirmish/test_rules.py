"""The rules of Skirmish, one sentence at a time."""

import pytest

from actors.games.skirmish.rules import combat, turn
from actors.testing.scenario import scenario
from protocol.errors import Refusal
from tests.actors.cards.bench import bench, main_phase
from tests.actors.games.skirmish.tables import GAME

CARDS = """
cards:
  - {id: Cub, name: Cub, type: creature, cost: 1, power: 2, toughness: 2}
  - {id: Hare, name: Hare, type: creature, power: 2, toughness: 1, keywords: swift}
  - {id: Kite, name: Kite, type: creature, power: 2, toughness: 2, keywords: flying}
  - {id: Dog, name: Dog, type: creature, power: 2, toughness: 2, keywords: watchful}
  - {id: Leech, name: Leech, type: creature, power: 3, toughness: 3, keywords: draining}
  - {id: Giant, name: Giant, type: creature, cost: 11, power: 20, toughness: 20}
  - {id: Hill, name: Hill, type: terrain, effects: {modify: power, of: {cards: field}, add: 1}}
  - {id: Bog, name: Bog, type: terrain}
  - {id: Zap, name: Zap, type: spell,
     play: {targets: {cards: field, of: enemies, choose: 1}, do: {damage: 2, to: target}}}
  - {id: Quake, name: Quake, type: spell, play: {do: {damage: 20, to: everyone}}}
  - {id: Rage, name: Rage, type: spell,
     play: {do: {grant: {cards: field}, effects: {modify: power, add: 3}, until: turn}}}
"""


async def battle(game):
    await combat.battle(game, game.players[0])


async def main_and_battle(game):
    await main_phase(game)
    await battle(game)


async def two_turns(game):
    for player in game.players[:2]:
        await game.flow.take_turn(player, turn.phases(game))


def table(script, *sides, **settings):
    return bench(script, CARDS, *sides, trace=False, **settings)


def offered(t, seat=0):
    return [option.label.en for option in t.table.prompt(seat).options]


async def begin(table):
    for seat in table.asked:
        await table.answer(seat, "bamboo_grove")


async def pass_until_turn(table, number):
    while not table.ended and table.view(None).public["turn"] < number:
        await table.submit(table.asked[0], table.prompt(table.asked[0]).default_answer())


def side(table, seat, *keys):
    return tuple(table.view(None).public["sides"][str(seat)][key] for key in keys)


async def test_each_starts_with_20_life_and_five_cards_and_the_first_turn_has_no_draw():
    async with scenario(GAME) as table:
        await begin(table)
        assert side(table, 0, "life", "hand", "library", "mana") == (20, 5, 25, 1)
        await pass_until_turn(table, 2)
        assert side(table, 1, "life", "hand", "library", "mana") == (20, 6, 24, 1)


async def test_mana_grows_to_ten_hands_shrink_to_seven_and_an_empty_library_loses():
    async with scenario(GAME) as table:
        await begin(table)
        await pass_until_turn(table, 25)
        assert side(table, 1, "mana", "max_mana", "hand") == (10, 10, 7)
        await pass_until_turn(table, 99)
        assert table.view(None).public["turn"] == 52
        assert table.ended.winners == (0,)
        assert table.events(None, "went_out")[0]["reason"] == "library"


async def test_teams_sit_alternately_and_win_together():
    async with scenario(GAME, seats=4, options={"teams": True}) as table:
        await begin(table)
        assert [side(table, seat, "group") for seat in range(4)] == [(0,), (1,), (0,), (1,)]
        for seat in (0, 1):
            await table.concede(seat)
        assert table.ended is None
        await table.concede(3)
        assert table.ended.winners == (0, 2)


async def test_a_card_costs_its_mana_and_one_that_is_too_dear_is_not_offered():
    async with table(main_phase, {"hand": "Cub Giant"}) as t:
        assert offered(t) == ["Cub", "Done"]
        await t.choose(0, option="Cub")
        assert (t.cards(0, "field"), t.game.players[0].numbers["mana"]) == ("Cub", 9)


async def test_the_field_holds_seven():
    async with table(main_phase, {"field": "a b c d e x y", "hand": "Cub Rooster Bog"}) as t:
        assert offered(t) == ["Bog", "Done"]


async def test_a_spell_needs_a_target_kills_at_once_and_goes_to_the_graveyard():
    async with table(main_phase, {"hand": "Zap Zap"}, {"field": "Cub"}) as t:
        await t.choose(0, "Cub", option="Zap")
        assert (t.cards(0, "graveyard"), t.cards(1, "graveyard")) == ("Zap", "Cub")
        assert offered(t) == ["Done"]


async def test_terrain_affects_everybody_until_it_is_replaced():
    async with table(main_phase, {"field": "Cub", "hand": "Hill Bog"}, {"field": "Ox"}) as t:
        await t.choose(0, option="Hill")
        assert (t.size("Cub"), t.size("Ox")) == ((3, 2), (3, 4))
        await t.choose(0, option="Bog")
        assert (t.size("Ox"), t.cards(0, "graveyard")) == ((2, 4), "Hill")


async def test_only_a_swift_creature_attacks_in_the_turn_that_it_came():
    async with table(main_and_battle, {"hand": "Cub Hare"}) as t:
        for option in ("Cub", "Hare", "Done"):
            await t.choose(0, option=option)
        field = t.table.view(1).public["sides"]["0"]["field"]
        assert [card.get("fresh") for card in field] == [True, None]
        with pytest.raises(Refusal):
            await t.choose(0, "Cub", "Bo")
        await t.choose(0, "Hare", "Bo")
        assert t.life == [20, 18]


async def test_attackers_tire_unless_they_are_watchful():
    async with table(battle, {"field": "Cub Dog"}) as t:
        await t.choose(0, "Cub", "Dog", "Bo")
        assert [t.card(name).numbers["ready"] for name in ("Cub", "Dog")] == [0, 1]


async def test_a_tired_creature_cannot_block():
    async def bo_is_tired(game):
        game.players[1].zones["field"].cards[0].numbers["ready"] = 0
        await battle(game)

    async with table(bo_is_tired, {"field": "Cub"}, {"field": "Ox"}) as t:
        await t.choose(0, "Cub", "Bo")
        assert t.life == [20, 18]


async def test_a_creature_blocks_once_and_a_blocked_pair_die_together():
    async with table(battle, {"field": "Cub Leech"}, {"field": "Dog"}) as t:
        await t.choose(0, "Cub", "Leech", "Bo")
        await t.choose(1, "Dog", option="Block Cub")
        assert (t.cards(0, "graveyard"), t.cards(1, "graveyard")) == ("Cub", "Dog")
        assert t.life == [23, 17]


async def test_only_flyers_block_a_flyer():
    async with table(battle, {"field": "Kite"}, {"field": "Ox Kite"}) as t:
        await t.choose(0, "Kite", "Bo")
        (blockers,) = t.table.prompt(1).options[0].inputs
        assert [item.label.en for item in blockers.items] == ["Kite"]


async def test_damage_heals_and_this_turn_ends_at_dusk():
    ann, bo = {"field": "Cub", "hand": "Zap Rage"}, {"field": "Ox", "library": "a"}
    async with table(two_turns, ann, bo) as t:
        await t.choose(0, "Ox", option="Zap")
        await t.choose(0, option="Rage")
        assert (t.card("Ox").numbers["damage"], t.size("Cub")) == (2, (5, 2))
        for option in ("Done", "Hold back"):
            await t.choose(0, option=option)
        assert (t.card("Ox").numbers["damage"], t.size("Cub")) == (0, (2, 2))


async def test_one_who_is_out_leaves_with_their_cards_and_the_rest_play_on():
    async with table(battle, {"field": "Giant"}, {"field": "Rooster", "hand": "a"}, {}) as t:
        await t.choose(0, "Giant", "Bo")
        assert [player.alive for player in t.game.players] == [True, False, True]
        assert (t.cards(1, "field"), t.cards(1, "hand"), t.table.ended.reason) == ("", "", "done")


async def test_allies_cannot_be_attacked():
    async with table(battle, {"field": "Cub"}, groups=[0, 1, 0, 1]) as t:
        _, defenders = t.table.prompt(0).options[0].inputs
        assert [item.label.en for item in defenders.items] == ["Bo", "Di"]


async def test_it_is_a_draw_if_nobody_is_left():
    async with table(main_phase, {"hand": "Quake"}) as t:
        await t.choose(0, option="Quake")
        assert (t.table.ended.winners, t.table.ended.reason) == ((), "draw")


async def test_the_special_rules_apply_to_a_summoning_and_an_upkeep():
    rules = ["summoners_draw", "Head Start", "SUDDEN_DEATH"]
    async with scenario(GAME, options={"rules": rules, "trial": ["mud_ox"]}) as table:
        await begin(table)
        await table.answer(0, table.view(0).private["hand"][0]["id"])
        life, hand, (ox,) = side(table, 0, "life", "hand", "field")
        assert (life, hand, ox["power"], ox["toughness"]) == (19, 5, 3, 5)
        await pass_until_turn(table, 2)
        assert side(table, 1, "life") == (19,)
