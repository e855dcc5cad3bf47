"""A stranger's package can use all that the expansions do, and one from 0.1 keeps its ids."""

from collections import Counter
from contextlib import asynccontextmanager

import pytest

from actors.testing.scenario import scenario
from actors.testing.table import offline_table
from tests.actors.games.resuming import play_resuming
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME, STANDARD, A, B, C, Who, match
from tests.actors.games.sanguosha.soak import random_game
from tests.actors.games.sanguosha.test_checking import faults, saved
from tests.actors.games.sanguosha.test_packages import served

FROST = """
id: frost
name: Frost
needs: maneuvering
natures: {id: ice, name: ice}
zones:
  - {id: cellar, name: cellar, seen_by: owner}
  - {id: glacier, name: glacier, shared: true}
marks:
  - {id: chill, name: Chill, text: T,
     effects: {modify: hand_limit, add: {product: [-1, counter.amount]}}}
rules:
  - id: frostbite
    name: Frostbite
    text: T
    effects:
      when: damage
      with: {nature: ice}
      if: {compare: glacier.size, below: 9}
      do: [{counter: chill, to: you, amount: 2}, {move: {cards: draw_pile, top: 1}, to: glacier}]
cards:
  - {id: ice_slash, name: Ice Slash, text: T, type: basic, counts_as: slash, nature: ice}
  - {id: broth, name: Broth, text: T, type: basic, rescues: anyone, resolve: {heal: 2, to: target}}
deck: {ice_slash: [♠7, ♠8], broth: ♥2}
skills:
  - id: store
    name: Store
    text: T
    effects:
      - {activate: play, limited: true, do: {move: you.hand, to: cellar}}
      - {activate: play, if: you.cellar.size, do: [{recast: you.cellar}, {turn_over: you}]}
generals: {id: hermit, name: Hermit, hp: 3, skills: store}
"""
OLD = """
id: fire
name: Old fire
cards:
  - id: analeptic
    name: Old wine
    text: T
    type: basic
    targets: {among: you}
    resolve: {counter: chained, to: you}
  - id: iron
    name: Iron
    text: T
    type: trick
    subtypes: instant
    targets: {players: others, choose: 1}
    resolve: {damage: 1, to: target}
    effects: {activate: play, in: hand, do: [{discard: self}, {draw: 1}]}
deck: {analeptic: [♥2], iron: [♠J]}
skills:
  - {id: kuanggu, name: Old skill, text: T,
     effects: {when: damage, with: {source: you}, do: {draw: 1}}}
generals:
  - {id: wei_yan, name: Old Wei Yan, hp: 5, skills: kuanggu}
"""
BOTH = (*EVERYTHING, "teahouse_fire")


@pytest.fixture(scope="module")
def frost(tmp_path_factory):
    return served(saved(tmp_path_factory.mktemp("frost"), FROST))


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return served(saved(tmp_path_factory.mktemp("old"), OLD))


@asynccontextmanager
async def hosted(game, packages, *people, **layout):
    options = game.prepare(game.options(packages=packages), None)
    pool = game.prepare.args[0].pool(options.packages, options.sources)
    async with match(*people, pool=pool, **layout) as t:
        yield t


async def test_a_new_kind_of_slash_has_its_nature_rule_mark_and_zone(frost):
    people = Who(hand="ice_slash slash"), Who(marks="chained"), Who(marks="chained")
    async with hosted(frost, (*STANDARD, "frost"), *people) as t:
        await t.do(A, "ice_slash", B)
        assert (t.hp, t.options(A, "slash")) == ([4, 3, 3, 4], [])
        assert (t.seen(C)["marks"], t.seen(C)["counts"]) == (["chill"], {"chill": 2})
        assert t.game.query("hand_limit", t.game.players[C]) == 1
        assert t.table.view(None).public["piles"]["glacier"]["size"] == 2
        (catalog,) = t.events("catalog")
        assert catalog["skills"]["chill"]["sort"] == "mark"
        assert {"ice", "cellar"} <= {*catalog["natures"], *catalog["piles"]}


async def test_a_kind_takes_its_limit_and_effect_through_its_models_model(tmp_path):
    text = """
id: blaze
name: Blaze
needs: maneuvering
cards:
  - {id: blue_slash, name: B, text: T, type: basic, counts_as: [hot_slash, slash]}
  - {id: hot_slash, name: H, text: T, type: basic, counts_as: [fire_slash, slash]}
deck: {blue_slash: ♠7, hot_slash: ♠8}
"""
    attacker = Who(hand="blue_slash hot_slash slash")
    async with hosted(served(saved(tmp_path, text)), ("blaze",), attacker) as t:
        await t.do(A, "blue_slash", B)
        assert (t.hp[B], [option.id for option in t.options(A)]) == (3, ["end"])


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("{compare: event.card.kind, is: {word: slash}}", True),
        ("{compare: {word: fire_slash}, is: event.card.kind}", True),
        ("{compare: event.card.kind, is_not: {word: slash}}", False),
        ("{compare: event.card.kind, is: {word: thunder_slash}}", False),
        ("{compare: event.card.own_kind, is: {word: slash}}", False),
        ("{compare: you.hand.cards.kind, is: {word: slash}}", False),
    ],
)
async def test_compare_takes_a_card_for_what_it_counts_as(tmp_path, condition, holds):
    effect = f"{{when: use, if: {condition}, do: {{draw: 1}}}}"
    rule = f"{{id: r, name: R, text: T, effects: {effect}}}"
    text = f"{{id: x, name: X, needs: maneuvering, rules: {rule}}}"
    attacker = Who(hand="fire_slash slash dodge")
    async with hosted(served(saved(tmp_path, text)), ("maneuvering", "x"), attacker) as t:
        await t.do(A, "fire_slash", B)
        assert t.held(A) == 2 + holds


async def test_a_private_pile_shows_others_only_its_size(frost):
    async with hosted(frost, (*STANDARD, "frost"), Who("hermit", "duel-s peach-h3")) as t:
        await t.do(A, "store")
        assert (t.seen(A)["piles"], t.seen(A)["spent"]) == ({"cellar": {"size": 2}}, ["store"])
        assert t.table.view(A).private["piles"] == {"cellar": ["duel-s1", "peach-h3"]}
        assert "duel-s1" not in str(t.table.events(B, "cards_moved"))
        await t.do(A, "store")
        assert (t.held(A), t.discards, t.seen(A)["face_down"]) == (2, "duel peach", True)
        assert "piles" not in t.table.view(A).private


async def test_a_card_may_rescue_anyone(frost):
    async with hosted(frost, ("frost",), Who(hand="slash broth"), Who(hp=1)) as t:
        await t.do(A, "slash", B)
        await t.do(A, "broth")
        assert t.hp[B] == 2


async def test_checkpoints_carry_all_of_it(frost):
    tally = await play_resuming(frost, 3, 3, {"packages": ["frost", "maneuvering"]}, moves=150)
    assert tally["resumes"] > 5


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("counts_as: slash", "counts_as: slsh", "there is no card 'slsh'. Did you mean 'slash'?"),
        ("slash, nature: ice", "slash, nature: ise", "there is no nature 'ise'"),
        ("with: {nature: ice}", "with: {nature: fier}", "Did you mean 'fire'?"),
        ("to: glacier", "to: glazier", "there is no zone 'glazier'"),
        ("to: glacier", "to: scars", "It is in the package 'wind': add that to `needs`."),
        ("id: glacier", "id: hand", "the id 'hand' is taken"),
        ("id: broth", "id: analeptic", "the id 'analeptic' is taken"),
        ("you.cellar.size", "you.cellar", "this is a zone, not the number of cards in it"),
        ("counter: chill", "counter: chil", "Did you mean 'chill'?"),
        ("chill, to: you,", "chill,", "a rule has no `self` to put a counter on"),
        ("turn_over: you", "turn_over: you.hand", "this needs players, but finds zones"),
    ],
)
def test_the_new_names_are_checked(old, new, complaint):
    assert faults(FROST) == []
    assert any(complaint in fault.message.en for fault in faults(FROST.replace(old, new)))


def test_a_package_from_before_the_expansions_may_have_their_ids():
    assert faults(OLD) == []


@pytest.mark.parametrize("packages", [(*STANDARD, "fire"), BOTH])
async def test_it_plays_as_it_did_with_or_without_them(old, packages):
    people = Who("wei_yan", "analeptic slash", hp=2), Who()
    async with hosted(old, packages, *people) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        assert (t.hp[:2], t.held(A), t.bearing("chained")) == ([2, 3], 1, [A])


async def test_ours_are_still_whole_beside_it(old):
    people = Who("teahouse_wei_yan", "teahouse_analeptic fire_slash", hp=1), Who("pang_tong")
    async with hosted(old, BOTH, *people, Who(marks="chained"), Who(marks="teahouse_chained")) as t:
        await t.do(A, "teahouse_analeptic")
        await t.do(A, "fire_slash", 3)
        assert (t.hp, t.bearing("teahouse_chained")) == ([3, 3, 4, 2], [])
    await random_game(0, Counter(), old, cards=162, options={"packages": BOTH})


async def test_a_package_that_builds_on_ours_keeps_meaning_ours_beside_it(tmp_path):
    text = """
id: smith
name: Smith
needs: maneuvering
skills: {id: forge, name: F, text: T,
         effects: {activate: play, do: [{counter: chained, to: others}, {use: analeptic}]}}
generals: {id: smith, name: S, hp: 3, skills: forge}
"""
    (tmp_path / "old").mkdir()
    game = served(saved(tmp_path / "old", OLD), saved(tmp_path, text))
    async with hosted(game, ("maneuvering", "fire", "smith"), Who("smith", "fire_slash")) as t:
        await t.do(A, "forge")
        await t.do(A, "fire_slash", B)
        assert t.hp == [3, 2, 2, 2]


async def test_a_zone_is_given_up_too(tmp_path):
    game = served(saved(tmp_path, "{id: mine, name: M, zones: {id: scars, name: S, shared: true}}"))
    async with hosted(game, ("wind", "mine"), Who(hand="slash"), Who("zhou_tai", hp=1)) as t:
        await t.do(A, "slash", B)
        assert (t.hp[B], [*t.seen(B)["piles"]]) == (1, ["teahouse_scars"])


async def test_its_saved_table_opens_on_a_server_that_lacks_it(old):
    async with scenario(old, seats=2, options={"packages": BOTH}) as before:
        setup = before.referee.setup
    async with offline_table(GAME, setup) as after:
        await after.seat_everyone()
        assert after.frames == before.frames


@pytest.mark.parametrize(("version", "ids"), [(1, ["iron-s11"]), (2, ["iron-s11", "iron-s11+"])])
async def test_a_hand_cards_own_effect_is_offered_beside_its_use(old, version, ids):
    async with hosted(old, ("fire",), Who(hand="iron"), version=version) as t:
        assert [option.id for option in t.options(A, "iron")] == ids
        await t.do(A, ids[-1])
        assert (t.hp, t.discards, t.held(A)) == ([4] * 4, "iron", 1)
