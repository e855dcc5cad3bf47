"""`scenario` and `check` find a game by its id, and play its author's files."""

from pathlib import Path

import pytest

from protocol.errors import Failure
from teahouse import Label, Outcome, check_game, playing_cards, scenario
from tests.support.games import game_of, yes_or_no

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


async def dealing(table):
    roles = table.random.shuffled([Label("Cook"), Label("Guest"), Label("Guest")])
    deck = [card.id for card in table.random.shuffled(playing_cards())]
    first = table.random.choice(table.seats)
    table.show(lambda: {"roles": [*map(str, roles)], "deck": deck, "first": first})
    await table.ask(0, yes_or_no())
    return Outcome([], "done")


async def test_each_stack_tops_the_first_shuffle_that_has_it_and_the_rest_is_as_seeded():
    async with scenario(game_of(dealing), seats=8) as table:
        seeded = table.view(None).public["deck"]
    stack = [[7], ["AS", "10H"], ["Guest", "Guest"]]
    async with scenario(game_of(dealing), seats=8, stack=stack) as table:
        shown = table.view(None).public

    assert (shown["roles"], shown["first"]) == (["Guest", "Guest", "Cook"], 7)
    assert shown["deck"] == ["AS", "10H", *(card for card in seeded if card not in ("AS", "10H"))]


@pytest.mark.parametrize(
    ("stack", "error"), [([["AS", "AS"]], AssertionError), (["AS", "KS"], TypeError)]
)
async def test_a_stack_that_cannot_be_dealt_fails_the_test(stack, error):
    with pytest.raises(error, match="stack"):
        async with scenario(game_of(dealing), stack=stack):
            pass


async def test_a_game_is_found_by_its_id_or_its_file():
    async with scenario("relay", seats=2) as table:
        assert table.prompt(0).kind == "speak"
    async with scenario(EXAMPLES / "poisoner.py") as table:
        assert table.view(None).public["table"]["game"] == "poisoner"


async def test_a_package_is_played_without_being_named_again():
    async with scenario("sanguosha", packages=[EXAMPLES / "red_cliffs.yaml"]) as table:
        assert table.referee.setup.request.options["packages"][-1] == "red_cliffs"


async def test_a_card_set_is_played():
    async with scenario("skirmish", cards=[EXAMPLES / "tea_set.yaml"]) as table:
        assert "Tea Newt" in str(table.referee.setup.options)


def test_a_file_that_the_game_would_not_read_is_refused():
    with pytest.raises(Failure, match="goes only with the game id skirmish"):
        check_game("relay", cards=[EXAMPLES / "tea_set.yaml"])


@pytest.mark.slow
def test_the_other_processes_of_a_check_get_the_package_too():
    report = check_game("sanguosha", games=1, moves=60, packages=[EXAMPLES / "red_cliffs.yaml"])

    assert report.verdicts["hash_seed"].status == "passed"


@pytest.mark.parametrize(
    ("seats", "teams", "sides"),
    [(3, False, ["first", "second", "third"]), (4, True, ["first", "second"] * 2)],
)
async def test_skirmishs_sides_are_places_in_the_order_of_turns(seats, teams, sides):
    async with scenario("skirmish", seats=seats, options={"teams": teams}) as table:
        for seat in table.seats:
            if not table.ended:
                await table.concede(seat)

        assert table.ended.sides == dict(enumerate(sides))
