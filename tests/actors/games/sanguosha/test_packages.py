"""Other people's packages."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from actors.games.sanguosha.library import Library
from actors.games.sanguosha.shipped import EXPANSIONS, STANDARD, data_of
from actors.testing.scenario import scenario
from actors.testing.table import offline_table
from protocol.errors import Failure
from protocol.text import Label
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.sanguosha.kit import A, B, Who, match, standard
from tests.actors.games.sanguosha.soak import random_game

EXAMPLE = Path(__file__).parents[4] / "docs/examples/red_cliffs.yaml"
ALL = {"packages": [*STANDARD, "red_cliffs"]}


def served(*paths):
    return load_game("sanguosha", Content(packages=paths))


def edited(folder, old, new):
    shutil.copy(EXAMPLE.with_suffix(".py"), folder)
    text = EXAMPLE.read_text(encoding="utf-8")
    assert old in text
    (folder / "mine.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return folder / "mine.yaml"


@pytest.fixture(scope="module")
def game():
    return served(EXAMPLE)


@pytest.fixture(scope="module")
def pool(game):
    options = game.prepare(game.options(packages=ALL["packages"]), None)
    return game.prepare.args[0].pool(options.packages, options.sources)


def test_the_standard_packages_are_all_data():
    pool = standard()
    assert (len(pool.kinds), len(pool.generals), len(pool.skills)) == (32, 25, 40)
    assert all(
        each.name.zh and each.text.zh for each in (*pool.kinds.values(), *pool.skills.values())
    )


async def test_the_examples_card_works(pool):
    people = Who(hand="straw_boats"), Who(hand="slash"), Who(hand="peach")
    async with match(*people, pool=pool, top="duel") as t:
        await t.do(A, "straw_boats")
        await t.do(B, "slash")
        assert t.hand(A) == "duel"


async def test_the_examples_general_calls_its_own_operation(pool):
    async with match(Who("lu_su", "slash"), Who(hand="peach dodge"), pool=pool) as t:
        await t.do(A, "parley", B)
        assert (t.hand(A), t.hand(B), t.hp[A]) == ("peach dodge", "slash", 2)


async def test_a_package_is_in_only_where_it_is_chosen(game):
    await random_game(1, Counter(), game)
    await random_game(1, Counter(), game, cards=110, options=ALL)


async def test_too_few_generals_are_made_up_with_soldiers(game):
    async with scenario(game, seats=3, options={"packages": ["red_cliffs"]}) as t:
        generals = sorted(each["general"] for each in t.view(None).public["seats"].values())
        assert generals == ["lu_su", "soldier", "soldier"]


async def test_editing_a_package_does_not_reach_a_table_that_has_it(game, tmp_path):
    async with scenario(game, seats=2, options={"packages": ["red_cliffs"]}) as before:
        setup = before.referee.setup
    async with offline_table(served(edited(tmp_path, "hp: 3", "hp: 9")), setup) as after:
        await after.seat_everyone()
        assert after.frames == before.frames


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "[parley]",
            "[parly]",
            r":36: Lu Su: .*skills\[0\]: there is no skill 'parly'. Did you mean 'parley'",
        ),
        (
            "request: slash",
            "request: slahs",
            r":16: Straw Boats: .*request: there is no card 'slahs'",
        ),
        ("♥6", "♥16", r":19: deck.straw_boats\[0\]: '♥16' is not a suit and rank"),
        ("id: lu_su", "id: lu_bu", r"generals\[0\].id: the id 'lu_bu' is taken"),
        ("id: red_cliffs", "id: core", "id: the id 'core' is taken"),
        (
            "swap_hands",
            "swap_hand",
            r"do\[1\]: this is not an operation. Did you mean 'swap_hands'",
        ),
        ("activate: play", "activate: main", "Parley: .*activate: there is no window 'main'"),
        ("you.hand.size}}", "yuo.hand.size}}", "there is no name 'yuo'. Did you mean 'you'"),
        (
            "operations: red_cliffs.py",
            "needs: [magic]\noperations: red_cliffs.py",
            "no package 'magic'",
        ),
        ("operations: red_cliffs.py", "operations: gone.py", "gone.py: there is no such file"),
    ],
)
def test_a_fault_names_its_file_and_place(tmp_path, old, new, complaint):
    with pytest.raises(Failure, match=complaint) as failure:
        served(edited(tmp_path, old, new))
    assert str(tmp_path) in str(failure.value)


def test_a_package_reads_the_same_however_it_was_saved(tmp_path):
    path = edited(tmp_path, "[♥6, ♣9]", "[Heart 6, ♣️ 9]")
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    game = served(path)
    options = game.prepare(game.options(packages=("red_cliffs",)), None)
    deck = game.prepare.args[0].pool(options.packages, options.sources).deck
    assert list(deck)[-2:] == ["straw_boats-h6", "straw_boats-c9"]


def test_each_choice_of_packages_shares_the_expansions_as_they_were_parsed():
    library = Library(lambda _: ())
    one, other = (library.pool(choice, ()) for choice in (("wind",), ("tricks", "wind", "fire")))

    assert one.skills["leiji"] is other.skills["leiji"]


def test_each_shipped_package_is_offered_by_the_name_in_its_file():
    names = {key: Label(**data_of(key)["name"]) for key in (*STANDARD, *EXPANSIONS)}

    assert Library(lambda _: ()).offered == names
