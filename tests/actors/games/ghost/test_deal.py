import orjson
import pytest

from actors.table.core.creation import set_up
from actors.testing.scenario import scenario
from protocol.errors import Refusal
from protocol.messages.requests import Create
from tests.actors.games.ghost.room import GHOST, Room, dealt, speaking


@pytest.mark.parametrize(
    ("seats", "civilians", "idiots", "ghosts"),
    [
        (5, 3, 1, 1),
        (6, 3, 1, 2),
        (7, 3, 2, 2),
        (8, 4, 2, 2),
        (9, 4, 2, 3),
        (10, 5, 2, 3),
        (11, 5, 3, 3),
        (12, 6, 3, 3),
    ],
)
async def test_roles_are_dealt_by_the_number_of_players(seats, civilians, idiots, ghosts):
    async with dealt(seats) as room:
        assert [len(room.civilians), len(room.idiots), len(room.ghosts)] == [
            civilians,
            idiots,
            ghosts,
        ]
        assert room.public["counts"] == {"civilians": civilians, "idiots": idiots, "ghosts": ghosts}


def test_a_table_has_nine_seats_unless_told_five_to_twelve():
    assert set_up(GHOST, Create("ghost")).seats == 9
    for seats in (4, 13):
        with pytest.raises(Refusal, match="5 to 12"):
            set_up(GHOST, Create("ghost", seats))


async def test_either_word_may_be_the_civilians_and_anyone_a_ghost():
    words, ghosts = set(), set()
    for seed in range(30):
        async with dealt(5, seed=seed) as room:
            words.add(room.word)
            ghosts.update(room.ghosts)

    assert words == {"coffee", "tea"}
    assert ghosts == {0, 1, 2, 3, 4}


async def test_a_civilians_view_and_an_idiots_differ_only_in_the_word():
    async with speaking() as room:
        civilian, idiot = room.view(room.civilians[0]), room.view(room.idiots[0])

        assert civilian.private == {"word": room.word}
        assert idiot.private == {"word": room.other_word}
        assert civilian.public == idiot.public
        assert str(civilian.events).replace(room.word, room.other_word) == str(idiot.events)


async def test_ghosts_know_each_other_and_the_length_but_no_word():
    async with speaking() as room:
        for ghost in room.ghosts:
            assert room.view(ghost).private == {
                "ghosts": room.ghosts,
                "word_length": len(room.word),
            }
        for viewer in (*room.ghosts, None):
            received = b"".join(room.frames[viewer])
            assert b"coffee" not in received
            assert b"tea" not in received
        assert room.view(None).private == {}


async def test_a_chinese_word_is_measured_in_characters():
    async with scenario(GHOST, options={"language": "zh"}) as table:
        room = Room(table)

        assert room.public["language"] == "zh"
        assert room.view(room.ghosts[0]).private["word_length"] == len(room.word) == 2


async def test_returning_restores_exactly_what_each_may_see():
    async with dealt() as room:
        await room.say(room.ghosts[0], "psst")
        await room.all_vote(3)
        await room.eliminate(room.humans[0], room.ghosts[0])

        for viewer in (*room.seats, None):
            joined, followed = (
                orjson.loads(room.snapshot(viewer)),
                room.view(viewer),
            )
            assert joined["view"] == {"public": followed.public, "private": followed.private}
            assert joined["events"] == followed.events


async def test_an_absent_player_keeps_his_role_and_his_time_until_a_bot_stands_in():
    async with speaking(first=2) as room:
        private = dict(room.view(2).private)
        room.absent.add(2)
        await room.wait(59.9)
        assert room.asked == [2]
        await room.wait(0.1)

        assert room.last("stood_in")["seat"] == 2
        assert room.view(2).private == private
