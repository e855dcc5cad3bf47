"""The twenty conformance scenarios, with their exact traces.

`+t` is a timing being checked and stacked, `-t` its completion, `[t]` a placeholder, and a name
the start of that effect.
"""

from functools import partial

import pytest

from actors.cards.mechanics.flow import Phase
from actors.cards.model.elements import Face
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.rules import combat, turn
from protocol.errors import Refusal
from tests.actors.cards.bench import ann_draws, bench, main_phase, upkeep

CARDS = """
cards:
  - id: Errand
    name: Errand
    type: spell
    play:
      do:
        - {move: {cards: library, top: 4}, to: viewing}
        - {move: {cards: viewing, choose: 1}, to: hand}
        - {move: you.viewing, to: library, at: bottom}
  - {id: Hog, name: Hog, type: creature, power: 2, toughness: 4,
     effects: {when: damage, with: {target: self}, do: {counter: +1/+1}}}
  - {id: Eavesdropper, name: Eavesdropper, type: relic, effects: {when: strike, do: {draw: 1}}}
  - {id: Almanac, name: Almanac, type: relic,
     effects: {when: upkeep.start, targets: {cards: deck, top: 4}, do: {reveal: target}}}
  - id: Squall
    name: Squall
    type: relic
    effects:
      when: upkeep.start
      targets: {cards: field, of: enemies, with: {subtype: beast}, at_most: 2}
      do: {damage: 1, to: target}
  - id: Stall
    name: Stall
    type: relic
    effects:
      when: upkeep.start
      targets: {cards: hand, at_least: 2}
      do: [{discard: target}, {draw: {count: target}}]
  - id: Thimble
    name: Thimble
    type: relic
    effects:
      when: upkeep.start
      targets: {cards: field, with: {type: creature}, choose: 1}
      do: {counter: +1/+1, to: target}
  - id: Whistle
    name: Whistle
    type: relic
    effects: {when: upkeep.start, do: [{create: Newt}, {create: Kettle}, {draw: 1}]}
  - id: Gong
    name: Gong
    type: relic
    effects:
      when: upkeep.start
      do: [{change: life, of: enemies, by: -1}, {change: life, of: group, by: 1}]
  - id: Usher
    name: Usher
    type: relic
    effects:
      when: upkeep.start
      targets:
        - {effects: queued, choose: 1, as: effect}
        - {zones: library, of: everyone, choose: 1, as: library}
        - {players: everyone, choose: 1, as: victim}
      do: [{cancel: effect}, {shuffle: library}, {change: life, of: victim, by: -1}]
counters:
  - {id: mildew, name: mildew,
     effects: {when: upkeep.start, with: {player: self}, do: {change: life, by: -1}}}
rules:
  - {id: rule, name: rule, effects: {when: summon, do: {draw: 1}}}
"""


def table(script, *sides, **settings):
    return bench(script, CARDS, *sides, **settings)


async def test_e1_a_draw_sets_off_its_trigger():
    async with table(ann_draws, {"field": "Newt", "library": "a"}) as t:
        assert t.trace("moves", "draw", "counter") == (
            "a library-to-hand, +draw, Newt, +counter, -counter, -draw"
        )
        assert t.size("Newt") == (2, 2)


async def test_e2_only_the_newt_in_play_grows_and_only_for_its_owner():
    async def bo_then_ann(game):
        for player in reversed(game.players):
            async with game.frames.open():
                await game.draw(player, 1)

    ann = {"field": "Newt", "hand": "Newt", "library": "a"}
    async with table(bo_then_ann, ann, {"library": "b"}) as t:
        assert t.trace("draw()") == "+draw(Bo), -draw(Bo), +draw(Ann), Newt, -draw(Ann)"
        private, public = t.table.view(0).private, t.table.view(0).public
        assert public["sides"]["0"]["field"][0]["power"] == 2
        assert private["hand"][0]["power"] == 1


async def test_e3_viewing_is_not_drawing():
    ann = {"field": "Newt", "hand": "Errand", "library": "a b c d e"}
    async with table(main_phase, ann) as t:
        await t.choose(0, option="Errand")
        t.entries[:] = t.entries[[e.state for e in t.entries].index("library-to-viewing") :]
        assert t.table.view(1).public["sides"]["0"]["viewing"] == 4
        await t.choose(0, "c")
        viewed = ", ".join(f"{card} library-to-viewing" for card in "abcd")
        returned = ", ".join(f"{card} viewing-to-library" for card in "abd")
        assert t.trace("moves", "asks", "draw") == (
            f"{viewed}, ask Ann, (c), c viewing-to-hand, {returned}, "
            "Errand resolving-to-graveyard, ask Ann"
        )
        assert t.cards(0, "library") == "e a b d"
        for letter in "abcde":
            assert f'"{letter}"'.encode() not in b"".join(t.table.frames[1])
        assert t.trace("moves", viewer=1).count("a card") == 8


async def test_e4_the_upkeep_waits_for_all_that_its_start_caused():
    async with table(upkeep, {"field": "Kettle Newt", "library": "a"}) as t:
        assert t.trace("upkeep.start", "upkeep.end", "draw", "counter", "bodies") == (
            "+upkeep.start, Kettle, +draw, Newt, +counter, -counter, -draw, -upkeep.start, "
            "upkeep body, +upkeep.end, -upkeep.end"
        )


async def test_e5_new_groups_wait():
    async with table(upkeep, {"field": "Kettle Rooster Newt", "library": "a"}) as t:
        assert t.trace("upkeep.start", "draw", "life", "Kettle") == (
            "+upkeep.start, Kettle, +draw, Kettle completed, Rooster, +life, Newt, -life, -draw, "
            "-upkeep.start"
        )


async def test_e6_awaited_timings_nest():
    class Awaiting(SkirmishEngine):
        awaits = True

    ann = {"field": "Kettle Rooster Newt", "library": "a"}
    async with table(upkeep, ann, engine=Awaiting) as t:
        assert t.trace("upkeep.start", "draw", "life", "Kettle") == (
            "+upkeep.start, Kettle, +draw, Newt, -draw, Kettle completed, Rooster, +life, -life, "
            "-upkeep.start"
        )


async def test_e7_phases_run_by_their_numbers_and_only_manual_ones_ask():
    async def two_turns(game):
        main = Phase("main", 2, partial(turn.main, game), manual=True)
        for player in game.players:
            await game.flow.take_turn(player, [main, Phase("upkeep", 1), Phase("dusk", 3)])

    async with table(two_turns) as t:
        await t.choose(0, option="pass")
        codes = [f"{p}.{s}()" for p in ("upkeep", "main", "dusk") for s in ("start", "end")]
        raised = [each for each in t.trace(*codes, "bodies", "asks").split(", ") if each[0] != "-"]
        assert ", ".join(raised[:12]) == (
            "+upkeep.start(Ann), upkeep body, +upkeep.end(Ann), "
            "+main.start(Ann), main body, ask Ann, (), +main.end(Ann), "
            "+dusk.start(Ann), dusk body, +dusk.end(Ann), +upkeep.start(Bo)"
        )


async def test_e8_placeholders_keep_triggers_out_of_a_battle_step():
    async def fight(game):
        await combat.battle(game, game.players[0])

    async with table(fight, {"field": "Ox Eavesdropper"}, {"field": "Hog"}) as t:
        await t.choose(0, "Ox", "Bo", option="attack")
        await t.choose(1, "Hog")
        assert t.trace("[strike]", "[aftermath]", "hits", "damage()") == (
            "+[strike], Hog takes 2, Ox takes 2, +damage(Hog), +damage(Ox), Hog, -damage(Ox), "
            "-damage(Hog), -[strike], +[aftermath], -[aftermath]"
        )
        assert t.card("Ox").numbers["damage"] == 2


async def test_e9_effects_pass_through_their_states_as_a_group():
    async with table(upkeep, {"field": "Kettle Rooster", "library": "a"}) as t:
        assert t.trace("states") == (
            "Kettle new, Rooster new, Kettle queued, Rooster queued, Kettle in-progress, "
            "Kettle completed, Rooster in-progress, Rooster completed"
        )


async def test_e10_several_automatic_targets_ask_nobody():
    async def with_a_shared_deck(game):
        deck = game.state.add_zone("deck", None, 0)
        for name in "abcde":
            game.mover.put(Face(game.catalog.kinds[name]), deck)
        await upkeep(game)

    async with table(with_a_shared_deck, {"field": "Almanac"}) as t:
        assert t.trace("unstarted", "searches", "asks", "reveals", "Almanac") == (
            "Almanac, unstarted, looking, found(a b c d), reveal a, reveal b, reveal c, reveal d, "
            "Almanac completed"
        )
        assert t.trace("searches", viewer=0) == "Almanac, looking, found()"


async def test_e11_at_most():
    async with table(upkeep, {"field": "Squall"}, {"field": "x y z w"}) as t:
        for rejected in ("xyz", "w"):
            with pytest.raises(Refusal):
                await t.choose(0, *rejected)
        await t.choose(0, "x", "z")
        assert t.trace("searches", "asks", "hits", "Squall") == (
            "Squall, looking, ask Ann, (x z), found(x z), x takes 1, z takes 1, Squall completed"
        )
    async with table(upkeep, {"field": "Squall"}, {"field": "w"}) as t:
        assert t.trace("searches", "asks", "Squall") == "Squall, looking, found(), Squall completed"


async def test_e12_at_least():
    async with table(upkeep, {"field": "Stall", "hand": "a b c", "library": "d e"}) as t:
        with pytest.raises(Refusal):
            await t.choose(0, "a")
        await t.choose(0, "a", "b")
        assert t.trace("searches", "asks", "moves", "draw", "Stall") == (
            "Stall, looking, ask Ann, (a b), found(a b), a hand-to-graveyard, b hand-to-graveyard, "
            "d library-to-hand, +draw, e library-to-hand, +draw, Stall completed, -draw, -draw"
        )


async def test_e13_a_failed_search_does_nothing():
    async with table(upkeep, {"field": "Stall Rooster", "hand": "a"}) as t:
        assert t.trace("upkeep.start", "searches", "asks", "moves", "Stall") == (
            "+upkeep.start, Stall, looking, failed, Stall completed, Rooster, -upkeep.start"
        )


async def test_e14_nothing_advances_while_a_player_chooses():
    mentioned = ("upkeep.start", "searches", "asks", "counters", "Thimble")
    async with table(upkeep, {"field": "Thimble Rooster x y"}) as t:
        with pytest.raises(Refusal):
            await t.table.answer(1, "choose", target=[t.card("y").id])
        assert t.trace(*mentioned) == "+upkeep.start, Thimble, looking, ask Ann"
        await t.choose(0, "y")
        assert t.trace(*mentioned) == (
            "+upkeep.start, Thimble, looking, ask Ann, (y), found(y), +1 +1/+1 on y, "
            "Thimble completed, Rooster, -upkeep.start"
        )


@pytest.mark.parametrize("seat", [0, 1])
async def test_e15_a_rule_needs_no_card_and_serves_everyone(seat):
    async def summon(game):
        game.state.active = game.players[seat]
        await main_phase(game)

    side = {"field": "Newt", "hand": "Ox", "library": "a"}
    async with table(summon, side, side, rules=["rule"]) as t:
        await t.choose(seat, option="Ox")
        assert t.trace("summon", "draw") == "+summon, rule, +draw, Newt, -draw, -summon"
        assert t.cards(seat, "hand") == "a"


async def test_e16_tokens_listen_from_the_moment_that_they_are_made():
    async with table(upkeep, {"field": "Whistle", "library": "a"}) as t:
        assert t.trace("upkeep.start", "draw", "registrations", "Whistle") == (
            "+upkeep.start, Whistle, Newt registered, Kettle registered, +draw, Whistle completed, "
            "Newt, +1/+1 registered, +1/+1 registered, -draw, -upkeep.start"
        )

    async def two_upkeeps(game):
        await upkeep(game)
        await upkeep(game)

    async with table(two_upkeeps, {"field": "Whistle", "library": "a b c"}) as t:
        assert t.trace().count("Kettle") == 1


async def test_e17_a_counter_carries_its_effect_until_it_is_removed():
    async def place_then_remove(game):
        game.state.active = game.players[1]
        for amount in (1, -1):
            await game.counters.add(game.state.active, game.catalog.ability("mildew"), amount)
            await upkeep(game)

    async with table(place_then_remove) as t:
        assert t.trace("counters", "registrations", "upkeep.start()", "changes") == (
            "+1 mildew on Bo, mildew registered, +upkeep.start(Bo), mildew, Bo life 19, "
            "-upkeep.start(Bo), -1 mildew on Bo, +upkeep.start(Bo), -upkeep.start(Bo)"
        )


async def test_e18_a_hard_limit_refuses_and_a_soft_one_waits_for_dusk():
    async def summon_draw_dusk(game):
        zones = game.players[0].zones
        zones["field"].limit, zones["hand"].limit = 2, 3
        await main_phase(game)
        async with game.frames.open():
            await ann_draws(game)
        await game.flow.run_phase(turn.phases(game)[4])

    async with table(summon_draw_dusk, {"field": "x y", "hand": "a b Ox", "library": "d"}) as t:
        with pytest.raises(Refusal):
            await t.table.answer(0, t.card("Ox").id)
        await t.choose(0, option="pass")
        await t.choose(0, "a")
        assert t.trace("summon", "draw", "dusk.start", "asks", "moves") == (
            "ask Ann, (), d library-to-hand, +draw, -draw, +dusk.start, Hand limit, ask Ann, (a), "
            "a hand-to-graveyard, -dusk.start"
        )
        assert t.game.players[0].numbers["mana"] == 10


@pytest.mark.parametrize(
    ("groups", "changes"),
    [
        ([0, 1, 0, 1], "Bo life 19, Di life 19, Ann life 21, Cy life 21"),
        ([0, 1, 2, 3], "Bo life 19, Cy life 19, Di life 19, Ann life 21"),
    ],
)
async def test_e19_groups_say_who_is_an_enemy(groups, changes):
    async with table(upkeep, {"field": "Gong"}, groups=groups) as t:
        assert t.trace("changes") == f"Gong, {changes}"


async def test_e20_anything_is_a_target():
    async with table(upkeep, {"field": "Usher Kettle Rooster", "library": "a"}) as t:
        for name in ("Kettle", "Bo's library", "Bo"):
            await t.choose(0, name)
        mentioned = ("upkeep.start", "asks", "searches", "shuffles", "changes", "Kettle", "Usher")
        assert t.trace(*mentioned) == (
            "+upkeep.start, Usher, looking, ask Ann, (Kettle), ask Ann, (Bo's library), "
            "ask Ann, (Bo), found(Kettle Bo's library Bo), Kettle completed unrun, "
            "shuffle Bo's library, Bo life 19, Usher completed, Rooster, Ann life 21, -upkeep.start"
        )
        assert t.cards(0, "hand") == ""
