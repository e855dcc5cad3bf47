"""A game with no drawing of its own is drawn from its views' types, and played by number."""

from pathlib import Path
from typing import TypedDict

import orjson
import pytest

from clients.terminal.table.drawing import draw_any
from clients.terminal.table.log import log_line
from clients.terminal.ui.form import Form
from protocol.codec.json import dumps
from protocol.codec.layout import view_layouts
from teahouse import Grid, Invalid, Label, Outcome, Piece, scenario
from teahouse.registry import load_game
from tests.clients.terminal.screens import seen
from tests.support.games import game_of

DOU_DIZHU = load_game(str(Path(__file__).parents[4] / "docs" / "examples" / "dou_dizhu.py"))


def board(game, view, language="en"):
    layouts = orjson.loads(dumps(view_layouts(game.public_view, game.private_view), language))
    return [" ".join(line.split()) for line in seen(draw_any(view, language, layouts)).splitlines()]


async def test_fields_have_titles_and_show_names_cards_and_clocks():
    async with scenario(DOU_DIZHU, stack=[["JOKER", "2S", "2H"], [0]]) as table:
        await table.wait(5)
        await table.answer(0, "bid", points=3)
        lines = board(DOU_DIZHU, table.view(0), "zh")

    assert lines[:6] == [
        "座位 1 Ann 2 Bo 3 Cy",
        "剩余时间 Ann 1:35 Bo 1:30 Cy 1:30",
        "轮到 Ann",
        "地主 Ann",
        "剩余 Ann: 20, Bo: 17, Cy: 17",
        "倍数 3",
    ]
    assert lines[7].startswith("手牌 大王 ♠2 ♥2")


async def test_a_number_and_a_set_are_typed_and_what_does_not_fit_is_refused():
    async with scenario(DOU_DIZHU, stack=[["7S", "7H", "KS"], [0]]) as table:
        form = Form(table.prompt(0), "en")
        with pytest.raises(Invalid, match="from 1 to 3"):
            form.take("1 4")
        await table.submit(0, form.take("1 3"))
        form = Form(table.prompt(0), "en")
        place = {item.id: at for at, item in enumerate(form.prompt.options[0].inputs[0].items, 1)}
        with pytest.raises(Invalid, match="do not go together"):
            form.take(f"{place['7S']} {place['KS']}")
        await table.submit(0, form.take(f"{place['7H']} {place['7S']}"))

        assert table.view(1).public["held"]["0"] == 18


class Cloth(TypedDict):
    cloth: Grid


async def test_a_grid_has_its_letters_and_numbers_and_the_ending_its_scores():
    async def rules(table):
        table.show(lambda: Cloth(cloth=Grid(3, 2, {"c2": Piece(Label("X"), 1)})))
        return Outcome([1], "done", scores={0: -1.5, 1: 12})

    game = game_of(rules, public_view=Cloth)
    async with scenario(game, seats=2) as table:
        view = table.view(None)

    assert board(game, view)[1:] == ["cloth a b c", "1 · · ·", "2 · · X"]
    assert str(log_line(view.events[-1], view)) == "Bo wins.  Bo 12, Ann -1.5"
