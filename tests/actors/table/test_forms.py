"""Numbers, sets, scores and sides."""

from random import Random

import orjson
import pytest

from actors.table.rules.table import RulesFailed
from clients.bots.random_bot import random_answer
from protocol.codec.json import dumps, structure
from protocol.errors import Refusal
from teahouse import Ended, Item, Label, Number, Option, Outcome, Pick, Prompt, scenario
from tests.support.games import game_of

HAND = [Item(card, Label(card), group=card[0]) for card in ("7S", "7H", "7C", "8S", "9S")]
BET = Number("chips", 10, 20_000, 5)
PLAY = Pick("cards", HAND, sets=(("7S", "7H"), ("7S", "8S", "9S")))


def prompt_for(form):
    return Prompt("turn", Label("Well?"), [Option("go", Label("Go"), [form])], "go")


def test_a_number_and_sets_travel_as_the_protocol_says():
    assert orjson.loads(dumps(BET)) == {
        "kind": "number",
        "name": "chips",
        "min": 10,
        "max": 20_000,
        "step": 5,
    }
    sent = orjson.loads(dumps(PLAY))
    assert (sent["sets"], sent["min"], sent["max"]) == ([["7S", "7H"], ["7S", "8S", "9S"]], 1, 3)
    for form in BET, PLAY:
        prompt = prompt_for(form)
        (read,) = structure(orjson.loads(dumps(prompt, "en")), Prompt).options[0].inputs
        assert read == form


@pytest.mark.parametrize("chips", [5, 11, 20_005, "10", 10.0, True, ["10"], None])
def test_a_number_that_does_not_fit_is_refused(chips):
    with pytest.raises(Refusal, match=r"inputs\.chips: expected"):
        prompt_for(BET).fit("go", {"chips": chips})


@pytest.mark.parametrize(
    ("cards", "fits"),
    [("7H 7S", True), ("7C 7H", True), ("9S 7C 8S", True), ("7S", False), ("7S 8S", False)],
)
def test_a_set_fits_in_any_order_and_with_any_item_of_a_group(cards, fits):
    if fits:
        assert prompt_for(PLAY).fit("go", {"cards": cards.split()})["cards"] == (*cards.split(),)
    else:
        with pytest.raises(Refusal, match="do not make one of the sets"):
            prompt_for(PLAY).fit("go", {"cards": cards.split()})


def test_the_defaults_are_the_least_number_and_the_first_set():
    assert prompt_for(BET).default_answer().inputs == {"chips": 10}
    assert prompt_for(PLAY).default_answer().inputs == {"cards": ["7S", "7H"]}


@pytest.mark.parametrize("form", [BET, PLAY])
def test_the_random_bot_gives_varied_answers_that_fit(form):
    prompt, random = prompt_for(form), Random(0)
    answers = [random_answer(prompt, random) for _ in range(30)]
    assert len({str(prompt.fit(each.option, each.inputs)) for each in answers}) > 1


@pytest.mark.parametrize("bounds", [(5, 1), (1, 5, 0), (0.5, 2), (0, 2**53)])
def test_a_number_that_cannot_be_answered_is_the_authors_fault(bounds):
    with pytest.raises(ValueError, match="number"):
        Number("chips", *bounds)


@pytest.mark.parametrize(
    ("language", "ending"),
    [
        ("en", "Bo wins. Peasants: Ann and Cy. Landlord: Bo."),
        ("zh", "Bo 获胜。农民：Ann、Cy。地主：Bo。"),
    ],
)
async def test_sides_with_labels_are_told_at_the_ending(language, ending):
    landlord, peasants = Label("landlord", "地主"), Label("peasants", "农民")

    async def rules(table):
        return Outcome([1], "won", sides={2: peasants, 1: landlord, 0: peasants})

    async with scenario(game_of(rules, seats=range(3, 4)), language=language) as table:
        assert table.events(None)[-1]["label"] == ending
        assert table.ended.sides == {0: "peasants", 1: "landlord", 2: "peasants"}


async def test_scores_and_sides_reach_everyone_by_seat():
    async def rules(table):
        chips = (await table.ask(0, prompt_for(BET))).number("chips")
        return Outcome([0], "won", scores={0: chips, 1: -0.5}, sides={0: "bank", 1: "punter"})

    async with scenario(game_of(rules), seats=2) as table:
        await table.answer(0, "go", chips=25)

        assert table.events(None, "ended")[0]["scores"] == {"0": 25, "1": -0.5}
        assert table.view(1).ended == Ended((0,), "won", {0: 25, 1: -0.5}, {0: "bank", 1: "punter"})


@pytest.mark.parametrize(
    "fields",
    [{"scores": {2: 1}}, {"scores": {0: float("nan")}}, {"scores": [1, 2]}, {"sides": {0: 1}}],
)
async def test_scores_and_sides_that_could_not_be_stored_are_the_authors_fault(fields):
    async def rules(table):
        return Outcome([0], "won", **fields)

    with pytest.raises(RulesFailed, match=r"score|side"):
        async with scenario(game_of(rules), seats=2):
            pass
