from poisoner import GAME

from teahouse import check_game, move, scenario


def test_it_passes_the_checks():
    check_game(GAME, games=6)


async def test_the_guests_win_by_voting_out_the_poisoner():
    async with scenario(GAME, seats=4) as table:
        (poisoner,) = (s for s in table.seats if table.view(s).private["role"] == "poisoner")

        await table.play(*(move(seat, "pass") for seat in table.seats), then=table.seats)
        await table.play(*(move(seat, "vote", candidate=[poisoner]) for seat in table.seats))

        assert table.ended.reason == "caught"
        assert poisoner not in table.ended.winners


async def test_a_silent_speaker_passes_after_a_minute():
    async with scenario(GAME) as table:
        await table.wait(60)

        assert table.asked == [1]
