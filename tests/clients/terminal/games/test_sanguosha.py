import pytest

from clients.terminal.games import game_view_for
from tests.actors.games.sanguosha.kit import A, Who, battle
from tests.clients.terminal.screens import seen

GAME_VIEW = game_view_for("sanguosha")


def words(drawing):
    return " ".join(seen(drawing).split())


async def test_marks_piles_and_idle_skills_are_shown_and_explained():
    people = (
        Who("cao_ren", "fire_slash"),
        Who("zhou_tai", marks="chained", scars="slash-s7"),
        Who("wei_yan", marks="chanyuan", hp=1),
    )
    async with battle(*people) as match:
        await match.do(A, "end")
        await match.do(A, "yes")
        view = match.table.view(A)

    board = words(GAME_VIEW.draw(view, "en"))
    for shown in ("face down", "Chained", "scars 1 [Slash ♠7]", "Kuanggu off"):
        assert shown in board
    assert "创 1" in words(GAME_VIEW.draw(view, "zh"))
    texts = words(GAME_VIEW.explain(view, "en"))
    assert "Chained Fire or thunder damage" in texts
    assert "Fire Slash (fire)" in texts


def test_battle_is_our_expansions_even_where_a_host_has_taken_an_id():
    offered = ["core", "maneuvering", "wind", "teahouse_fire", "fire"]
    schema = {"properties": {"packages": {"default": ["core"], "items": {"enum": offered}}}}

    _, expanded = GAME_VIEW.presets(schema).values()

    assert expanded == {"packages": ["core", "maneuvering", "wind", "teahouse_fire"]}


@pytest.mark.parametrize("name", ["Merry Panda", "Merry Panda of the Western Hills"])
async def test_long_names_push_none_of_a_seats_state_out_of_80_columns(name):
    people = (
        Who("yan_liang_wen_chou"),
        Who("zhou_tai", marks="chained", scars="slash-s7 slash-s8"),
        Who("sun_shangxiang", marks="chanyuan", hp=1),
    )
    async with battle(*people) as match:
        view = match.table.view(A)
    view.public["table"]["players"]["1"].update(name=name, stand_in=True)

    board = words(GAME_VIEW.draw(view, "en"))

    scarred = (
        "Zhou Tai ♥ 4/4 hand 0 dist 1 Chained, scars 2 [Slash ♠7, Slash ♠8], (bot standing in)"
    )
    for shown in ("Merry Panda", "Yan Liang & Wen Chou ♥ 4/4", scarred, "Chanyuan, Jieyin off"):
        assert shown in board
