from random import Random

import orjson
import pytest

from actors.table.model import inputs
from actors.testing.scenario import scenario
from clients.bots.random_bot import random_answer
from clients.terminal.games import game_view_for
from clients.terminal.table.drawing import draw_any
from clients.terminal.table.log import Log, log_line
from clients.terminal.ui.form import Form
from protocol.errors import Refusal
from protocol.view import View
from teahouse.registry import game_ids, load_game
from tests.clients.terminal.screens import seen


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("language", ["en", "zh"])
async def test_every_game_can_be_drawn_and_asked_from_start_to_end(game, language):
    random, draw = Random(1), game_view_for(game).draw or draw_any
    async with scenario(load_game(game), language=language) as table:

        def check_pictures():
            for viewer in (0, None):
                assert seen(draw(table.view(viewer), language)).strip()
                if explain := game_view_for(game).explain:
                    seen(explain(table.view(viewer), language))
            assert "Ann" in seen(draw_any(table.view(0), language))

        for move in range(120):
            for seat in table.asked[:1]:
                asked = table.prompt(seat)
                if move % 12 == 0:
                    check_pictures()
                    assert seen(Form(asked, language).question()).strip()
                try:
                    await table.submit(seat, random_answer(asked, random))
                except Refusal:
                    await table.wait(60)
        for seat in table.seats:
            if not table.ended:
                await table.concede(seat)
        check_pictures()


async def test_ghosts_picture_shows_each_seat_its_own_secret_and_a_watcher_none():
    async with scenario(load_game("ghost"), seats=5) as table:
        pictures = {v: seen(game_view_for("ghost").draw(table.view(v), "en")) for v in table.frames}

        for viewer, board in pictures.items():
            private = table.view(viewer).private
            assert ("You are a ghost" in board) == ("ghosts" in private)
            assert (f"Your word:  {private.get('word')}" in board) == ("word" in private)


async def test_skirmish_names_and_explains_the_cards_in_ones_own_hand():
    async with scenario(load_game("skirmish"), seats=2) as table:
        for seat in table.seats:
            await table.answer(seat, table.prompt(seat).default)
        view, game_view = table.view(0), game_view_for("skirmish")
        (catalog,) = table.events(0, "catalog")
        names = {catalog["cards"][card["kind"]]["name"]["zh"] for card in view.private["hand"]}

        assert names
        for shown in (seen(game_view.draw(view, "zh")), seen(game_view.explain(view, "zh"))):
            assert {name for name in names if name not in shown} == set()


async def test_a_rejoin_logs_only_what_was_missed_even_if_a_line_is_repeated():
    async with scenario(load_game("relay"), seats=1) as table:
        log, view = Log(), table.view(None)
        await table.answer(0, "speak", text="again")
        assert len(log.news(table.view(None))) == 2

        await table.answer(0, "speak", text="again")
        view.take(orjson.loads(table.snapshot(None)))

        assert [str(log_line(event, view)) for event in log.news(view)] == ["Ann: again"]
        assert log.news(view) == []


async def test_a_players_words_cannot_drive_the_terminal():
    async with scenario(load_game("relay"), seats=1) as table:
        await table.answer(0, "speak", text="\x1b[2J[bold]:tea:\u202e\n")
        view = table.view(None)

        assert seen(log_line(view.events[-1], view)) == "Ann: \\x1b[2J[bold]:tea:\\u202e\\n\n"


async def test_one_who_concedes_is_told_from_one_who_only_leaves_without_reading_the_log():
    async with scenario(load_game("sanguosha"), seats=5) as table:
        await table.concede(1)
        await table.apply(inputs.Leave(2))
        stayed, joined = table.view(0), View()
        joined.take(orjson.loads(table.snapshot(0)))

    for view in (stayed, joined):
        view.events.clear()
        board = seen(draw_any(view, "en"))
        assert f"{view.name(1)} (conceded)" in board
        assert f"{view.name(2)} (left)" in board


async def test_a_concession_is_not_carried_to_the_next_table():
    view = View(conceded=frozenset([1]))
    async with scenario(load_game("sanguosha"), seats=5) as table:
        view.take(orjson.loads(table.snapshot(0)))

    assert "conceded" not in seen(draw_any(view, "en"))
