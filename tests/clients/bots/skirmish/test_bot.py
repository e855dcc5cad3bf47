"""The house bot, on cards that it has never seen."""

from random import Random

from actors.table.core.creation import set_up
from actors.testing.arena.play import Entrant, GameLimits, play_game
from actors.testing.scenario import scenario
from clients.bots.random_bot import random_bot
from clients.bots.skirmish.battle import plan_blocks
from clients.bots.skirmish.board import Element
from protocol.messages.requests import Create
from tests.actors.games.skirmish.tables import GAME

ANYONE = {"players": "everyone", "choose": 1}


async def first_turn(card):
    """The table after the bot has had its first turn with three of this card in its deck."""
    cards = {"cards": {"name": "New", "cost": 0, **card}}
    async with scenario(GAME, options={"cards": cards, "trial": ["new"]}) as table:
        await table.answer(1, "kiln_fire")
        bot = GAME.bot(Random(0))
        while table.asked == [0]:
            await table.submit(0, bot(table.view(0), table.prompt(0)))
        return [side["life"] for side in table.view(0).public["sides"].values()]


def spell(*operations, **play):
    return {"type": "spell", "play": {"do": list(operations), **play}}


def creature(power, toughness):
    entry = {"type": "creature", "power": power, "toughness": toughness}
    return Element(0, "field", {}, entry)


async def test_it_aims_harm_at_its_enemy_and_help_at_itself():
    assert await first_turn(spell({"damage": 5, "to": "target"}, targets=ANYONE)) == [20, 15]
    assert await first_turn(spell({"change": "life", "by": 5, "of": ANYONE})) == [25, 20]


async def test_it_keeps_a_card_that_would_only_hurt_it():
    assert await first_turn(spell({"damage": 5, "to": "you"})) == [20, 20]


async def test_it_takes_the_better_branch():
    branches = [{"label": str(by), "do": {"change": "life", "by": by}} for by in (-3, 6, 1)]
    assert await first_turn(spell({"option": branches})) == [26, 20]


async def test_it_does_not_use_a_free_ability_for_ever():
    fountain = {"activate": "main", "do": {"change": "life", "by": 1}}
    mine, _ = await first_turn({"type": "relic", "effects": fountain})
    assert 20 < mine <= 45


def test_it_throws_a_creature_away_only_to_stay_alive():
    giant, cub = creature(4, 6), creature(2, 2)
    assert plan_blocks([giant], [cub], life=20) == {}
    assert plan_blocks([giant], [cub], life=4) == {giant: cub}


async def test_it_beats_the_random_bot():
    house, wins = Entrant("house", GAME.bot), 0
    for seed in range(20):
        lineup = [house, Entrant("random", random_bot)][:: 1 if seed % 2 else -1]
        result = await play_game(
            GAME, set_up(GAME, Create("skirmish", seed=seed)), lineup, GameLimits()
        )
        wins += result.seats[lineup.index(house)].won
    assert wins >= 17
