"""The cards that ship: that they use the whole engine, and that the odd ones do as they say."""

from functools import partial

import orjson

from actors.cards.language.parts.base import Ref, walk
from actors.cards.language.parts.effects import EFFECTS, Modifier
from actors.cards.language.parts.operations import Create, Move, PutCounter
from actors.cards.language.parts.selectors import SELECTORS, Refined
from actors.games.skirmish.cards import catalog_of
from actors.games.skirmish.rules import combat, turn
from tests.actors.cards import bench
from tests.actors.games.skirmish.tables import STARTER

TEXT = orjson.dumps(STARTER).decode()
SET = bench.card_set(TEXT)
IN_DECKS = [card for card in SET.cards if any(card.id in deck.cards for deck in SET.decks)]
PARTS = [part for card in IN_DECKS for part in walk(card)]


def table(script, *sides):
    return bench.bench(script, TEXT, *sides, trace=False)


def parts(cls):
    return [part for part in PARTS if isinstance(part, cls)]


async def upkeeps(*seats, game):
    for seat in seats:
        game.state.active = game.players[seat]
        await game.flow.run_phase(turn.phases(game)[0])


def test_four_decks_hold_at_least_48_cards_with_names_in_both_languages():
    assert (len(SET.decks), len(IN_DECKS) >= 48) == (4, True)
    named = (*SET.cards, *SET.decks, *SET.counters, *SET.subtypes)
    assert all(each.name.en.isascii() and not each.name.zh.isascii() for each in named)
    assert len({card.name.zh for card in SET.cards}) == len(SET.cards)


def test_every_card_is_in_a_deck_or_is_made_by_one():
    tokens = {part.create for part in parts(Create)}
    assert tokens == {card.id for card in SET.cards if card not in IN_DECKS} != set()


def test_they_use_every_type_kind_of_effect_and_kind_of_target():
    assert {card.type for card in IN_DECKS} == {"creature", "spell", "relic", "terrain"}
    assert {type(part) for part in PARTS} >= {*EFFECTS, *SELECTORS}
    for way in ("choose", "at_most", "at_least", "top", "random"):
        assert any(getattr(part, way) for part in parts(Refined)), way


def test_they_use_counters_with_effects_auras_and_the_viewing_zone():
    assert any(catalog_of([SET]).ability(part.counter).effects for part in parts(PutCounter))
    assert any(not isinstance(part.of, Ref) for part in parts(Modifier))
    assert any(part.to == "viewing" for part in parts(Move))


async def test_the_brazier_burns_any_card_as_a_scald():
    async with table(bench.main_phase, {"field": "charcoal_brazier", "hand": "mud_ox"}) as t:
        await t.choose(0, "Bo", option="Charcoal Brazier: Mud Ox as Scald")
        assert (t.life, t.cards(0, "graveyard")) == ([20, 17], "mud_ox")


async def test_a_dry_season_helps_spells_only():
    ann = {"terrain": "dry_season", "field": "bellows_apprentice", "hand": "scald"}
    async with table(bench.main_phase, ann) as t:
        await t.choose(0, "Bo", option="Scald")
        assert t.life == [20, 20 - 4 - 1]


async def test_glaze_stops_one_hit():
    ann = {"hand": "porcelain_tiger"}

    async def hit_twice(game):
        await bench.main_phase(game)
        for _ in range(2):
            await game.damage([game.hit(game.state.creatures(game.players[0])[0], 2, None)])

    async with table(hit_twice, ann) as t:
        for option in ("Porcelain Tiger", "Done"):
            await t.choose(0, option=option)
        assert t.card("porcelain_tiger").numbers["damage"] == 2


async def test_mildew_wears_off():
    async def curse(game):
        await bench.main_phase(game)
        await upkeeps(1, 0, 1, 1, game=game)

    async with table(curse, {"hand": "damp_letter"}) as t:
        await t.choose(0, "Bo", option="Damp Letter")
        await t.choose(0, option="Done")
        assert t.life == [20, 16]


async def test_the_monk_hushes_an_enemys_upkeep_but_not_his_own():
    ann, bo = {"field": "hushing_monk tin_rooster"}, {"field": "tin_rooster"}
    async with table(lambda game: upkeeps(0, 1, game=game), ann, bo) as t:
        assert t.life == [21, 20]


async def test_the_lingering_guest_comes_back_at_a_price():
    async with table(bench.main_phase, {"graveyard": "lingering_guest"}) as t:
        await t.choose(0, option="Lingering Guest")
        assert (t.cards(0, "hand"), t.life) == ("lingering_guest", [19, 20])


async def test_the_toll_ghost_asks_even_one_who_cannot_pay():
    async with table(bench.main_phase, {"hand": "toll_ghost"}, {"hand": "scald"}) as t:
        await t.choose(0, option="Toll Ghost")
        await t.choose(1, option="Pass")
        assert t.life == [20, 18]


async def test_the_panda_wakes_only_when_a_card_is_played():
    async def fight(game, first):
        await first(game)
        await combat.battle(game, game.players[0])

    ann = {"field": "sleepy_panda", "hand": "wisp"}
    for options, life in ((["Done"], 20), (["Wisp", "Done", "Attack"], 15)):
        async with table(partial(fight, first=bench.main_phase), ann) as t:
            for option in options:
                await t.choose(0, *["Sleepy Panda", "Bo"] * (option == "Attack"), option=option)
            assert (t.life[1], t.table.ended.reason) == (life, "done")
