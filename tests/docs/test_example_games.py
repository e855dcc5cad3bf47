"""Werewolf and Dou Dizhu: short, written to the public API alone, and true to their rules."""

import ast
import sys
from pathlib import Path

import pytest

from teahouse import CheckFailed, Refusal, check_game, move, scenario

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
WEREWOLF, DOU_DIZHU = EXAMPLES / "werewolf.py", EXAMPLES / "dou_dizhu.py"
ROLES = ["Werewolf"] * 3 + ["Seer", "Witch", "Hunter"]
SEER, WITCH, HUNTER = 3, 4, 5


@pytest.mark.parametrize(("file", "lines"), [(WEREWOLF, 200), (DOU_DIZHU, 150)])
def test_it_is_short_and_imports_only_teahouse(file, lines):
    source = file.read_text("utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}

    assert len(source.splitlines()) < lines
    assert {m for m in modules if m.partition(".")[0] not in sys.stdlib_module_names} == {
        "teahouse"
    }


@pytest.mark.slow
@pytest.mark.parametrize("file", [WEREWOLF, DOU_DIZHU])
def test_it_passes_every_check_and_none_vacuously(file):
    assert {each.status for each in check_game(file, games=4).verdicts.values()} == {"passed"}


@pytest.mark.slow
def test_a_night_that_is_shorter_without_the_witch_is_caught(tmp_path):
    source = WEREWOLF.read_text("utf-8")
    for fixed, leaky in (
        ("ask_secretly(dict.fromkeys(", "ask_all(dict.fromkeys("),
        ("brew), 15)", "brew))"),
        ("[*brews, PASS])", "[*brews, PASS], secret=True)"),
    ):
        assert fixed in source
        source = source.replace(fixed, leaky)
    (tmp_path / "leaky.py").write_text(source, "utf-8")

    with pytest.raises(CheckFailed, match="length depends on a secret"):
        check_game(tmp_path / "leaky.py", games=12)


async def night(table, victim, witch=None):
    await table.answer(next(s for s in table.asked if s < 3), "vote", candidate=[victim])
    await table.wait(25)
    if witch:
        await table.submit(WITCH, witch.answer)
    await table.wait(15)


async def elect(table, sheriff):
    for seat in table.seats:
        await table.answer(seat, "run" if seat == sheriff else "pass")
    await table.answer(sheriff, "pass")


async def lap(table):
    while (speaker := table.view(None).public.get("speaker")) is not None:
        await table.answer(speaker, "pass")


def dead(table):
    return table.view(None).public["dead"]


async def test_only_wolves_hear_the_pack_and_only_the_seer_learns_a_side():
    async with scenario(WEREWOLF, stack=[ROLES]) as table:
        await table.say(0, "Take Gus")
        with pytest.raises(Refusal):
            await table.say(SEER, "Hello?")
        await table.answer(SEER, "look", target=[1])
        await night(table, 6, move(WITCH, "cure"))
        await elect(table, 8)

        assert [seat for seat in (*table.seats, None) if table.events(seat, "said")] == [0, 1, 2]
        assert table.view(SEER).private["known"] == {"1": {"en": "Werewolf", "zh": "狼人"}}
        assert table.view(6).private["known"] == {}
        assert dead(table) == []


@pytest.mark.parametrize(
    ("victim", "witch", "shoots"),
    [(HUNTER, None, True), (6, move(WITCH, "poison", target=[HUNTER]), False)],
)
async def test_the_hunter_shoots_after_his_last_words_unless_poisoned(victim, witch, shoots):
    async with scenario(WEREWOLF, stack=[ROLES]) as table:
        await night(table, victim, witch)
        await elect(table, 8)
        await table.answer(HUNTER, "speak", text="Avenge me")
        await lap(table)

        assert table.asked == ([HUNTER] if shoots else [])
        if shoots:
            await table.answer(HUNTER, "shoot", target=[0])
            await table.wait(10)
            assert dead(table) == [HUNTER, 0]


async def test_the_sheriff_speaks_last_breaks_a_tie_and_hands_on_the_badge():
    async with scenario(WEREWOLF, stack=[ROLES]) as table:
        await night(table, 6, move(WITCH, "cure"))
        await elect(table, 7)
        assert table.view(None).public["speaker"] == 8
        await lap(table)
        await table.answer(7, "vote", candidate=[7])
        await table.answer(0, "vote", candidate=[8])
        await table.wait(45)
        await lap(table)
        await table.answer(7, "appoint", target=[SEER])

        assert (dead(table), table.view(None).public["sheriff"]) == ([7], SEER)


async def test_a_wolf_who_self_destructs_ends_the_day_and_the_last_one_ends_the_game():
    async with scenario(WEREWOLF, stack=[ROLES]) as table:
        await table.wait(40)
        await elect(table, 8)
        for wolf in 1, 2:
            await table.answer(wolf, "explode")
            await lap(table)
            await table.wait(10)
            assert table.events(None)[-1]["type"] == "night"
            await table.wait(40)
        await table.answer(0, "explode")

        assert table.ended.winners == (3, 4, 5, 6, 7, 8)
        assert table.ended.sides[0] == "wolves"
        assert "Wolves: Ann, Bo and Cy. Village: Di," in table.events(6)[-1]["label"]
        assert (
            table.events(6, "ran")[0]["label"] == f"Running for sheriff: {table.view(6).name(8)}."
        )
        assert len(table.view(6).private["known"]) == 9


def cards(ranks, suits="SHCD"):
    """Ids for some ranks, with T for ten, and j and * for the jokers."""
    names = {"j": "joker", "*": "JOKER"}
    return [
        names.get(rank) or rank.replace("T", "10") + suits[ranks[:at].count(rank)]
        for at, rank in enumerate(ranks)
    ]


def dealt(hand, next_hand=""):
    """Seat 0 bids first. Its hand is filled up with whatever is left."""
    return scenario(DOU_DIZHU, stack=[cards(hand) + cards(next_hand, "DCHS"), [0]])


LEGAL = "3 33 333 3334 33344 34567 TJQKA 334455 333444 33344457 33344455 3334445566 3333 333345 j*"
ILLEGAL = "34 3456 JQKA2 3344 33345 AAA222 33334 3334445 3333j*"


@pytest.mark.parametrize("ranks", [*LEGAL.split(), "33334455", *ILLEGAL.split()])
async def test_every_combination_can_be_led_and_nothing_else(ranks):
    async with dealt(ranks) as table:
        await table.answer(0, "bid", points=3)

        assert table.prompt(0).options[0].inputs[0].is_set(cards(ranks)) != (
            ranks in ILLEGAL.split()
        )


async def test_a_play_is_beaten_by_a_higher_one_of_its_shape_or_by_a_bomb():
    async with dealt("5556789TJQKA789TJ", "3333444666AAA22j*") as table:
        await table.answer(0, "bid", points=3)
        await table.answer(0, "play", cards=cards("5557"))
        pick = table.prompt(1).options[0].inputs[0]

        beats = [
            it
            for it in ("6664", "3333", "j*", "4446", "666", "66644")
            if pick.is_set(cards(it, "DCHS"))
        ]
        assert beats == ["6664", "3333", "j*"]


async def test_a_bomb_and_a_spring_each_double_the_scores():
    async with dealt("3456789TJQKA2222j") as table:
        await table.play(move(0, "bid", points=2), move(1, "pass"), move(2, "pass"), then=[0])
        await table.answer(0, "play", cards=cards("2222"))
        while not table.ended:
            (seat,) = table.asked
            await table.submit(seat, table.prompt(seat).default_answer())

        assert table.ended.scores == {0: 16, 1: -8, 2: -8}
        assert table.ended.sides == {0: "landlord", 1: "peasants", 2: "peasants"}
