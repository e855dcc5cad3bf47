from actors.testing.scenario import scenario
from clients.terminal.games import game_view_for
from teahouse.registry import load_game
from tests.actors.games.ghost.room import dealt
from tests.clients.terminal.screens import seen


async def test_in_one_room_a_ghosts_board_is_a_humans_until_he_asks_for_his_secret():
    hooks = game_view_for("ghost")
    async with dealt(in_person=True) as room:
        ghost, human = room.view(room.ghosts[0]), room.view(room.humans[0])

        assert seen(hooks.draw(ghost, "en")) == seen(hooks.draw(human, "en"))
        assert "You are a ghost" in hooks.secret(ghost, "en")
        assert human.private["word"] in hooks.secret(human, "en")


async def test_a_graveyard_ability_is_shown_with_its_text_and_cost():
    effect = {"activate": "main", "in": "graveyard", "pay": {"life": 2}, "do": {"draw": 1}}
    cards = {"cards": {"name": "Echo", "type": "spell", "effects": effect}}
    async with scenario(
        load_game("skirmish"), options={"cards": cards, "trial": ["echo"]}
    ) as table:
        await table.answer(1, "kiln_fire")
        while echoes := [c for c in table.view(0).private["hand"] if c["kind"] == "echo"]:
            await table.answer(0, echoes[0]["id"])

        assert "Pay 2 life" in seen(game_view_for("skirmish").draw(table.view(0), "en"))
