import pytest

from teahouse.registry import load_game
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time


async def test_whoever_leaves_a_race_is_out_of_it_and_the_rest_race_on():
    async with open_house(load_game("freecell")) as house:
        ann, bo, cy = [await house.visit(name) for name in ("ann", "bo", "cy")]
        table = await ann.create("freecell", seats=3, options={"deal": 1})
        for racer in (ann, bo, cy):
            await racer.ask("join", table=table)

        await ann.ask("leave")
        await bo.until(lambda: bo.view.public["progress"]["0"].get("conceded"))
        assert bo.table["status"] == "running"

        await cy.ask("leave")
        await bo.until(lambda: bo.events("ended"))
        assert bo.events("ended")[0]["winners"] == [1]
