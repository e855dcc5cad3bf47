import pytest

from actors.games.freecell.game import FREECELL
from actors.table.model.inputs import Timeout
from actors.testing.scenario import move, scenario
from protocol.errors import Refusal
from tests.protocol.games.freecell.samples import NEARLY_WON


def race(seats, deadlines=None, **options):
    return scenario(FREECELL, seats=seats, options=options, deadlines=deadlines)


async def test_everyone_gets_the_same_deal_and_nobody_waits():
    async with race(8) as table:
        boards = [table.view(seat).private["play"]["board"] for seat in table.seats]
        assert all(board == boards[0] for board in boards)

        await table.play(move(5, "t0-c0-1"), move(5, "t1-c1-1"), then=table.seats)
        assert [table.prompt(seat).id for seat in table.seats] == [1, 1, 1, 1, 1, 3, 1, 1]


async def test_others_see_cards_go_home_and_nothing_else():
    async with race(2, deal=2) as table:
        seen = {viewer: len(table.frames[viewer]) for viewer in (1, None)}
        for option in ("t7-c0-1", "undo", "t2-c0-1", "restart", "t1-c0-1"):
            await table.answer(0, option)

        for viewer, count in seen.items():
            assert table.frames[viewer][count:] == [
                b'{"type":"update","patch":{"public":{"progress":{"0":{"home":2}}}}}'
            ]


async def test_the_first_to_finish_wins():
    async with race(3, board=NEARLY_WON) as table:
        await table.play(move(1, "t0-c0-1"))

        assert (table.ended.winners, table.ended.reason) == ((1,), "solved")


async def test_at_the_time_limit_most_cards_home_wins_and_a_tie_is_shared():
    async with race(3, deal=2, minutes=2) as table:
        await table.answer(0, "t1-c0-1")
        await table.answer(2, "t1-c3-1")
        await table.wait(119.9)
        assert not table.ended
        await table.wait(0.1)

        assert (table.ended.winners, table.ended.reason) == ((0, 2), "time_up")
        assert table.view(0).private["play"]["moves"] == 1


async def test_a_move_does_not_renew_the_time_limit():
    async with race(2, deadlines={"race": 10}) as table:
        await table.wait(4)
        await table.answer(0, "restart")

        assert table.prompt(0).ms_left == 6000


async def test_a_stand_in_with_no_answer_takes_nothing_back():
    async with race(2, deal=1) as table:
        await table.answer(0, "t0-c0-1")
        await table.apply(Timeout(0, table.prompt(0).id))

        assert table.view(0).private["play"]["moves"] == 1
        assert table.asked == [0, 1]


async def test_a_race_cannot_be_paused():
    async with race(2) as table:
        with pytest.raises(Refusal):
            await table.answer(0, "pause")


async def test_whoever_concedes_cannot_win_however_far_ahead():
    async with race(3, deal=2) as table:
        await table.answer(0, "t1-c0-1")
        await table.concede(0)
        assert table.asked == [1, 2]
        assert table.view(1).public["progress"]["0"] == {"home": 2, "conceded": True}

        await table.wait(15 * 60)
        assert table.ended.winners == (1, 2)


async def test_the_last_one_left_wins():
    async with race(3) as table:
        await table.concede(2)
        await table.concede(0)

        assert (table.ended.winners, table.ended.reason) == ((1,), "conceded")
