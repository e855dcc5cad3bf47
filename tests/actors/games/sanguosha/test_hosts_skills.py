"""Skills of sorts that no shipped general has, written as the manual says."""

import pytest

from tests.actors.games.sanguosha.kit import EVERYTHING, A, B, C, D, Who
from tests.actors.games.sanguosha.test_checking import faults, saved
from tests.actors.games.sanguosha.test_mechanisms import hosted
from tests.actors.games.sanguosha.test_packages import served

HILLS = """
id: hills
name: Hills
needs: maneuvering
zones: {id: fields, name: fields}
marks: {id: wrath, name: Wrath, text: T}
rules:
  - id: grudge
    name: Grudge
    text: T
    effects: {when: death, with: {player.general: poet}, do: {lose_hp: 1, of: event.source}}
skills:
  - id: farm
    name: Farm
    text: T
    effects:
      - {activate: play, do: {judge: you}}
      - {when: judged, with: {player: you, reason: farm}, do: {move: event.card, to: fields}}
      - when: end.start
        if: you.fields.size
        limited: true
        do: [{change: max_hp, by: -1}, {grant: you, keyword: raid}]
  - {id: raid, name: Raid, text: T, effects: {convert: you.fields, as: snatch}}
  - id: heir
    name: Heir
    text: T
    effects:
      before: move
      with: {reason: death}
      quiet: true
      do: {edit: to, set: you.hand}
  - id: cups
    name: Cups
    text: T
    effects:
      activate: need
      if: {matches: event, with: {kind: peach, target: you}}
      do: [{turn_over: you}, {supply: analeptic}]
  - id: fury
    name: Fury
    text: T
    effects: {when: turn.start, limited: true, do: {counter: wrath, amount: 2}}
  - id: bleed
    name: Bleed
    text: T
    effects: {activate: play, pay: {hp: 1}, do: {draw: 2}}
  - id: wither
    name: Wither
    text: T
    effects: {activate: play, pay: {max_hp: 1}, do: {draw: 2}}
  - id: incite
    name: Incite
    text: T
    effects:
      activate: play
      do:
        request: slash
        from: {players: others, choose: 1, as: hand_picked}
        at: {players: others, except: hand_picked, choose: 1}
        else: {damage: 1, to: you, source: {players: others, choose: 1}}
generals:
  - {id: farmer, name: Farmer, hp: 4, skills: farm}
  - {id: prince, name: Prince, hp: 3, skills: [heir, fury, incite]}
  - {id: poet, name: Poet, hp: 3, skills: cups}
  - {id: tyrant, name: Tyrant, hp: 2, skills: [bleed, wither]}
"""


@pytest.fixture(scope="module")
def hills(tmp_path_factory):
    game = served(saved(tmp_path_factory.mktemp("hills"), HILLS))
    return lambda *people, **layout: hosted(game, (*EVERYTHING, "hills"), *people, **layout)


def test_the_package_has_no_fault():
    assert faults(HILLS) == []


async def test_hp_that_is_paid_is_lost_so_the_payer_may_be_dying(hills):
    async with hills(Who("tyrant", hp=1), Who(hand="peach")) as t:
        await t.do(A, "bleed")
        assert (t.waiting, t.events("hp_changed")[0]["cause"]) == ((B, "rescue"), "loss")
        await t.do(B, "peach")
        assert (t.hp[A], t.held(A)) == (1, 2)
        await t.do(A, "bleed")
        assert t.seen(A)["dead"]


async def test_hp_follows_its_maximum_down_and_at_0_there_is_no_rescue(hills):
    async with hills(Who("tyrant"), Who(hand="peach")) as t:
        await t.do(A, "wither")
        (told,) = t.events("max_hp_changed")
        assert (told["max_hp"], told["hp"], t.hp[A], t.events("hp_changed")) == (1, 1, 1, [])
        await t.do(A, "wither")
        assert (t.seen(A)["dead"], t.waiting) == (True, (B, "play"))


async def test_version_2_takes_hp_and_its_maximum_as_plain_numbers(hills):
    async with hills(Who("tyrant"), version=2) as t:
        await t.do(A, "wither")
        assert (t.hp[A], t.seen(A)["max_hp"]) == (2, 1)
        await t.do(A, "bleed")
        await t.do(A, "bleed")
        assert (t.hp[A], t.waiting) == (0, (A, "play"))


async def test_a_player_is_chosen_in_a_requests_from_and_at_and_in_a_source(hills):
    async with hills(Who("prince"), Who(), Who(hand="slash")) as t:
        for option, seat in (("incite", None), ("choose", C), ("choose", D)):
            await t.do(A, option, hand_picked=[seat], target=[seat])
        assert t.table.prompt(C).about["at"] == D
        await t.do(C, "pass")
        await t.do(A, "choose", D)
        assert t.events("hp_changed")[0]["source"] == D


async def test_version_2_takes_the_first_player_there(hills):
    async with hills(Who("prince"), Who(hand="slash"), version=2) as t:
        await t.do(A, "incite")
        assert (t.events("hp_changed")[0]["source"], t.waiting) == (B, (A, "play"))


async def test_a_judgement_is_kept_in_a_pile_that_a_skill_gained_later_spends(hills):
    async with hills(Who("farmer"), Who(), seats=2) as t:
        for seat, option in ((A, "farm"), (A, "end"), (B, "end")):
            await t.do(seat, option)
        assert (t.hp[A], t.seen(A)["max_hp"], t.targets(A, "raid")) == (3, 3, [B])


async def test_a_rule_answers_a_generals_death_and_a_skill_takes_the_cards(hills):
    async with hills(Who(hand="slash"), Who("poet", "duel", "crossbow", hp=1), Who("prince")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "pass")
        assert (t.hp[A], t.hand(C)) == (3, "duel crossbow")


async def test_a_skill_supplies_an_analeptic_when_a_peach_is_needed(hills):
    async with hills(Who(hand="slash"), Who("poet", hp=1)) as t:
        await t.do(A, "slash", B)
        await t.do(B, "cups")
        assert (t.hp[B], t.seen(B)["face_down"]) == (1, True)


async def test_a_limited_effect_on_the_first_turn_gives_starting_marks(hills):
    async with hills(Who(), Who("prince")) as t:
        assert t.seen(B)["counts"] == {"wrath": 2}
        await t.do(A, "end")
        assert t.seen(B)["counts"] == {"wrath": 2}
