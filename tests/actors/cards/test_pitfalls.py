"""What other engines got wrong."""

import pytest
import trio

from actors.cards.model.elements import Event
from actors.cards.model.limits import MAX_NUMBER, MAX_TOKENS
from actors.games.skirmish.engine import SkirmishEngine
from tests.actors.cards.bench import ann_draws, at_upkeep, bench, main_phase, relics, upkeep


async def test_a_trigger_is_matched_when_its_timing_is_raised():
    cards = relics(
        Late=at_upkeep("[{draw: 1}, {create: Newt}, {change: life, by: -10}]"),
        Hale="{when: draw, if: {compare: you.life, at_least: 20}, do: {change: life, by: 1}}",
    )
    async with bench(upkeep, cards, {"field": "Late Hale", "library": "a"}) as t:
        assert t.trace() == "Late, Hale"


async def test_those_who_die_together_see_each_other_die():
    cards = """
    cards:
      - {id: Storm, name: Storm, type: relic,
         effects: {when: upkeep.start, do: {damage: 9, to: {cards: field, of: everyone}}}}
      - {id: Mourner, name: Mourner, type: creature, power: 2, toughness: 1,
         effects: [{when: die, do: {change: life, by: event.card.power}},
                   {modify: power, of: {cards: field}, add: 1}]}
    """
    async with bench(upkeep, cards, {"field": "Storm Mourner Mourner"}) as t:
        assert t.trace("die") == "Storm, +die, +die, Mourner, Mourner, Mourner, Mourner, -die, -die"
        assert t.life[0] == 20 + 4 * 4


async def test_a_card_that_changes_zone_is_a_new_object():
    cards = relics(
        Blink=at_upkeep(
            "[{bind: old, to: {cards: field, with: {kind: Ox}}}, {counter: +1/+1, to: old},"
            " {move: old, to: hand, as: held}, {move: held, to: field}, {damage: 9, to: old}]"
        )
    )
    async with bench(upkeep, cards, {"field": "Blink Ox"}) as t:
        assert t.size("Ox") == (2, 4)
        assert t.card("Ox").numbers["damage"] == 0


async def test_each_run_of_an_effect_keeps_its_own_event():
    cards = relics(
        Jab=at_upkeep("[{damage: 1, to: enemies}, {damage: 5, to: enemies}]"),
        Echo="{when: damage, do: {change: life, by: event.amount}}",
    )
    async with bench(upkeep, cards, {"field": "Jab Echo"}) as t:
        assert t.trace("changes") == "Jab, Echo, Ann life 21, Echo, Ann life 26"


async def test_a_modifier_is_computed_when_it_is_read():
    cards = relics(Aura="{modify: power, of: {cards: field}, add: you.hand.size}")
    async with bench(main_phase, cards, {"field": "Aura Ox", "hand": "a b"}) as t:
        assert t.size("Ox") == (4, 4)
        await t.choose(0, option="a")
        assert t.size("Ox") == (3, 4)


async def test_the_view_of_a_card_follows_all_that_bears_on_it():
    cards = relics(
        Wind="{modify: power, of: {cards: field, with: {keywords: flying}}, add: 10}",
        Lift="{activate: main, do: {grant: {cards: field}, keyword: flying}}",
        Feed="{activate: main, do: {counter: +1/+1, to: {cards: field, with: {kind: Ox}}}}",
        Up="{activate: main, do: {grant: {cards: field}, effects: {modify: power, add: you.mana}}}",
        Tax="{activate: main, do: {change: mana, by: -5}}",
        Calm="{activate: main, do: {discard: {cards: field, with: {kind: Wind}}}}",
    )
    async with bench(main_phase, cards, {"field": "Ox Wind Lift Feed Calm Up Tax"}) as t:
        shown = []
        for option in ("Lift", "Feed", "Feed", "Calm", "Up", "Tax"):
            await t.choose(0, option=option)
            ox = t.table.view(1).public["sides"]["0"]["field"][0]
            shown.append(ox["power"])
        assert shown == [12, 13, 14, 4, 14, 9]


async def test_a_modifier_that_reads_its_own_query_does_not_loop():
    cards = relics(Mirror="{modify: power, of: {cards: field}, add: it.power}")
    async with bench(upkeep, cards, {"field": "Mirror Mirror Ox"}) as t:
        assert t.size("Ox") == (6, 4)


async def test_a_replacement_applies_once_to_an_event_and_to_what_replaces_it():
    cards = relics(Twice="{before: draw, do: [{cancel: event}, {draw: 2}]}")
    async with bench(ann_draws, cards, {"field": "Twice Twice", "library": "a b c d e"}) as t:
        assert t.cards(0, "hand") == "a b c d"


async def test_redirected_damage_meets_its_new_targets_replacements():
    cards = relics(
        Jab=at_upkeep("{damage: 3, to: enemies}"),
        Ward="{before: damage, with: {target: you}, do: {edit: amount, add: -1}}",
        Mirror="{before: damage, with: {target: you}, do: {edit: target, set: enemies}}",
    )
    async with bench(upkeep, cards, {"field": "Jab Ward"}, {"field": "Mirror"}) as t:
        assert t.life == [18, 20]


async def test_a_converted_card_takes_the_same_path_as_a_real_one():
    cards = relics(Mould="{convert: {cards: hand, with: {kind: a}}, as: Ox}")
    traces = []
    for hand, option in (("Ox", "Ox"), ("a", "Mould: a as Ox")):
        async with bench(main_phase, cards, {"field": "Mould", "hand": hand}) as t:
            await t.choose(0, option=option)
            traces.append([(e.what, e.state, e.name) for e in t.entries if e.what == "timing"])
            assert t.size("Ox") == (2, 4)
            assert t.game.players[0].numbers["mana"] == 7
    assert traces[0] == traces[1]


async def test_triggers_go_by_priority_then_rules_then_seat_then_age():
    listens = "{when: upkeep.start, do: []}"
    eager = "{when: upkeep.start, priority: 1, do: []}"
    cards = relics(Old=listens, Young=listens, Bos=listens, Cys=listens, Eager=eager)

    async def bos_upkeep(game):
        game.state.active = game.players[1]
        await upkeep(game)

    sides = {"field": "Old Young Eager"}, {"field": "Bos"}, {"field": "Cys"}
    async with bench(bos_upkeep, cards, *sides, rules=["sudden_death"]) as t:
        assert t.trace() == "Eager, Sudden Death, Bos, Cys, Old, Young"


class Strict(SkirmishEngine):
    owners_order_ties = rechecks = True


async def test_an_owner_may_order_their_ties_and_eligibility_is_then_rechecked():
    cards = relics(Bare="{when: upkeep.start, if: {not: you.hand.size}, do: {draw: 1}}")
    ann = {"field": "Bare Kettle", "library": "a b"}
    async with bench(upkeep, cards, ann, engine=Strict) as t:
        await t.choose(0, option="Kettle")
        assert t.trace("Bare") == "Kettle, Bare completed unrun"


async def test_a_player_may_go_out_in_the_middle_of_their_own_effect():
    cards = relics(Greed=at_upkeep("[{draw: 2}, {create: Ox}, {change: life, of: others, by: -1}]"))
    async with bench(upkeep, cards, {"field": "Greed Rooster", "library": "a"}, {}, {}) as t:
        assert t.trace() == "Greed"
        assert t.life == [20, 19, 19]
        assert t.cards(0, "field") == t.cards(0, "hand") == ""


PICKY = relics(Picky=at_upkeep("{damage: 1, to: {cards: field, of: enemies, choose: 1}}"))


async def test_a_concession_takes_its_cards_out_of_an_open_prompt():
    async with bench(upkeep, PICKY, {"field": "Picky"}, {"field": "x"}, {"field": "y z"}) as t:
        await t.table.concede(1)
        (form,) = t.table.prompt(0).options[0].inputs
        assert [item.label.en for item in form.items] == ["y", "z"]


async def test_the_player_who_is_choosing_may_concede():
    async with bench(upkeep, PICKY, {"field": "Picky"}, {"field": "x"}, {"field": "y"}) as t:
        await t.table.concede(0)
        assert t.table.ended.reason == "done"


async def test_the_game_may_end_in_the_middle_of_a_choice():
    async with bench(upkeep, PICKY, {"field": "Picky"}, {"field": "x y"}) as t:
        await t.table.concede(1)
        assert t.table.ended.winners == (0,)


@pytest.mark.parametrize("trace", [True, False])
@pytest.mark.parametrize(
    "effects",
    [
        "[{when: upkeep.start, do: {counter: tick}}, {when: counter, do: [{counter: tick},"
        " {counter: tick, amount: -1}]}]",
        at_upkeep("{repeat: 9999, do: {repeat: 9999, do: []}}"),
        "[{when: upkeep.start, do: {change: life, by: 1}}, {when: mana, do: {change: life, by: 1}},"
        " {before: life, do: {if: true, then: {change: mana, by: 1}}}]",
        at_upkeep("{repeat: 9999, do: {grant: everyone, effects: {when: x, do: []}}}"),
    ],
    ids=["triggers", "repeats", "frames", "grants"],
)
async def test_a_loop_ends_in_a_draw_that_names_it(effects, trace):
    async with bench(upkeep, relics(Spinner=effects), {"field": "Spinner"}, trace=trace) as t:
        assert (t.table.ended.winners, t.table.ended.reason) == ((), "loop")
        assert "Spinner" in t.table.events(0, "ended")[0]["label"]


async def test_a_spell_that_uses_itself_is_a_loop_too():
    cards = "cards: {id: Again, name: Again, type: spell, play: {do: {use: Again}}}"
    async with bench(main_phase, cards, {"hand": "Again"}) as t:
        await t.choose(0, option="Again")
        assert t.table.ended.reason == "loop"


async def test_numbers_and_tokens_are_bounded():
    cards = relics(
        Glut=at_upkeep(
            "[{repeat: 40, do: {change: life, by: {product: [you.life, you.life]}}},"
            " {create: Ox, amount: 9999, to: graveyard}]"
        )
    )
    async with bench(upkeep, cards, {"field": "Glut"}) as t:
        assert t.life[0] == MAX_NUMBER
        assert len(t.game.players[0].zones["graveyard"].cards) == MAX_TOKENS


async def test_a_long_effect_lets_other_tables_run():
    turns = 0

    async def other_table():
        nonlocal turns
        while True:
            await trio.lowlevel.checkpoint()
            turns += 1

    cards = relics(Slow=at_upkeep("{repeat: 9000, do: []}"))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(other_table)
        async with bench(upkeep, cards, {"field": "Slow"}):
            nursery.cancel_scope.cancel()
    assert turns > 80


async def test_a_callback_runs_after_all_that_its_timing_caused():
    seen = []

    async def script(game):
        async def then():
            seen.append(game.players[0].numbers["life"])

        event = Event("upkeep.start", player=game.players[0])
        event.then = then
        await game.frames.post(event)
        seen.append("carried on")

    async with bench(script, "{}", {"field": "Rooster"}):
        assert seen == ["carried on", 21]


async def test_a_player_is_asked_even_if_their_hand_holds_nothing_that_fits():
    cards = relics(Sift=at_upkeep("{discard: {cards: hand, with: {subtype: bird}, choose: 1}}"))
    frames = []
    for hand in ("a w", "a b"):
        async with bench(upkeep, cards, {"field": "Sift", "hand": hand}, trace=False) as t:
            assert t.table.asked == [0]
            frames.append(t.table.frames[1])
    assert frames[0] == frames[1]


async def test_the_trace_says_why_a_card_did_not_fire_only_to_those_who_may_know():
    cards = relics(Birder="{when: draw, with: {card.subtype: bird}, do: []}")
    async with bench(ann_draws, cards, {"field": "Birder", "library": "a"}) as t:
        assert t.trace("misses", viewer=0) == "Birder missed: with"
        assert t.trace("misses", viewer=1) == ""
