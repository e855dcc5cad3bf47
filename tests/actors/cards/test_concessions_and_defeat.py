import pytest

from actors.games.skirmish.engine import SkirmishEngine
from actors.testing.scenario import scenario
from teahouse.registry import load_game
from tests.actors.cards.bench import at_upkeep, bench, main_phase, relics, upkeep

THREE = ({"hand": "a"}, {"field": "x"}, {"field": "y"})


async def test_a_prompt_that_a_concession_does_not_change_keeps_its_id_and_its_countdown():
    async with bench(main_phase, "{}", *THREE) as t:
        asked, timer = t.table.referee.asked[0], t.table.referee.timer
        await t.table.concede(1)

        assert t.table.referee.asked[0] is asked
        assert t.table.referee.timer is timer
        await t.choose(0, option="pass")
        assert t.table.ended.reason == "done"


async def test_a_table_of_version_1_is_asked_again_as_its_record_says():
    async with bench(main_phase, "{}", *THREE, version=1) as t:
        before = t.table.prompt(0).id
        await t.table.concede(1)
        assert t.table.prompt(0).id == before + 1


async def test_a_question_that_the_concession_raises_comes_before_the_open_one():
    cards = relics(Vulture="{when: out, optional: true, do: {change: life, by: 1}}")
    async with bench(main_phase, cards, {"hand": "a"}, {}, {"field": "Vulture"}) as t:
        await t.table.concede(1)
        assert t.table.asked == [2]
        await t.choose(2, option="yes")
        assert (t.table.asked, t.table.prompt(0).kind) == ([0], "main")


async def test_a_deck_that_was_picked_before_a_concession_stays_picked():
    async with scenario(load_game("skirmish"), seats=3) as table:
        await table.answer(0, "kiln_fire")
        before = table.prompt(2).id
        await table.concede(1)

        assert (table.asked, table.prompt(2).id) == ([2], before)
        await table.answer(2, "kiln_fire")
        assert table.view(0).public["sides"]["0"]["deck"] == "kiln_fire"


class Awaiting(SkirmishEngine):
    awaits = True


DRAIN = "{change: life, by: -1}"


@pytest.mark.parametrize("engine", [SkirmishEngine, Awaiting])
async def test_a_chain_that_drains_a_player_ends_when_he_has_no_life_left(engine):
    cards = relics(
        Start=at_upkeep(DRAIN),
        Tick="{when: life, do: {counter: tick}}",
        Tock=f"{{when: counter, do: {DRAIN}}}",
    )
    async with bench(upkeep, cards, {"field": "Start Tick Tock"}, engine=engine) as t:
        assert (t.table.ended.reason, t.table.ended.winners) == ("victory", (1,))
        assert t.life == [0, 20]
