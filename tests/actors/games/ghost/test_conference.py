import pytest

from tests.actors.games.ghost.room import dealt, refusal


async def test_only_ghosts_talk_and_only_ghosts_hear():
    async with dealt() as room:
        first, second, third = room.ghosts
        for ghost, text in ((third, "one"), (first, "two"), (third, "three")):
            await room.say(ghost, text)

        assert [said["text"] for said in room.events(second, "said")] == ["one", "two", "three"]
        assert await refusal(room.say(room.humans[0], "hello")) == "may_not_speak"
        assert await refusal(room.cast({room.humans[0]: 1})) == "stale_prompt"


async def test_others_get_no_frame_for_talk_ballots_or_re_votes():
    async with dealt() as room:
        others = (*room.humans, None)
        before = [len(room.frames[viewer]) for viewer in others]
        await room.say(room.ghosts[0], "psst")
        await room.split(0, 1)
        await room.all_vote(None)
        await room.cast({room.ghosts[0]: 4})

        assert [len(room.frames[viewer]) for viewer in others] == before
        assert room.public["phase"] == "ghosts"
        assert room.view(None).timer["ms_left"] == 120_000


async def test_any_player_can_be_chosen_and_a_ghost_may_name_himself():
    async with dealt() as room:
        ghost = room.ghosts[0]
        candidates = room.prompt(ghost).option("vote").inputs[0].items
        assert [item.seat for item in candidates] == list(range(9))
        await room.split(ghost)

        assert room.last("first_speaker")["seat"] == ghost


async def test_the_top_candidate_wins_without_unanimity():
    async with dealt() as room:
        await room.split(7, 2, 7)

        assert room.asked == [7]


async def test_ghosts_see_the_ballots_only_once_all_are_cast():
    async with dealt() as room:
        first, second, third = room.ghosts
        before = len(room.frames[third])
        await room.cast({first: 0, second: 1})
        assert len(room.frames[third]) == before
        assert await refusal(room.cast({first: 1})) == "stale_prompt"
        await room.cast({third: None})

        count = room.last("ghosts_voted", first)
        assert count["ballots"] == {str(first): 0, str(second): 1}
        assert (count["abstained"], count["again"]) == ([third], True)


@pytest.mark.parametrize("ballots", [(0, 1), ()], ids=["tie", "all abstain"])
async def test_with_no_leader_they_vote_afresh_on_the_same_timer(ballots):
    async with dealt() as room:
        await room.wait(50)
        await room.split(*ballots)
        assert room.asked == room.ghosts
        assert room.prompt(room.ghosts[0]).ms_left == 70_000
        await room.split(5)

        assert room.asked == [5]


async def test_the_fifth_tie_is_broken_at_random_among_those_tied():
    chosen = set()
    for seed in range(12):
        async with dealt(seed=seed) as room:
            for _ in range(4):
                await room.split(0, 1)
            assert room.public["phase"] == "ghosts"
            await room.split(3, 6)
            chosen.add(room.last("first_speaker")["seat"])

    assert chosen == {3, 6}


async def test_five_empty_votes_choose_someone():
    async with dealt() as room:
        for _ in range(5):
            await room.all_vote(None)

        assert room.asked == [room.last("first_speaker")["seat"]]


@pytest.mark.parametrize(
    ("ballots", "possible"), [([4], {4}), ([1, 4], {1, 4}), ([], set(range(9)))]
)
async def test_on_expiry_the_current_ballots_count_and_chance_does_the_rest(ballots, possible):
    chosen = set()
    for seed in range(len(possible) * 6):
        async with dealt(seed=seed) as room:
            await room.split(7, 8)
            await room.cast(dict(zip(room.ghosts, ballots, strict=False)))
            await room.wait(119.9)
            assert room.public["phase"] == "ghosts"
            await room.wait(0.1)
            chosen.add(room.last("first_speaker")["seat"])

    assert chosen == possible


async def test_the_record_is_erased_before_the_announcement_and_talk_closes_for_good():
    async with dealt() as room:
        ghost = room.ghosts[0]
        await room.say(ghost, "psst")
        await room.split(0, 1)
        await room.all_vote(2)

        told = [event["type"] for event in room.events(ghost)]
        assert told[2:] == ["ghosts_confer", "record_cleared", "first_speaker", "lap_began"]
        rejoined = room.snapshot(ghost)
        assert b"psst" not in rejoined
        assert b"ballots" not in rejoined
        assert await refusal(room.say(ghost, "still there?")) == "may_not_speak"


async def test_no_stand_in_shows_that_an_absent_player_was_asked():
    async with dealt() as room:
        room.absent.update(room.ghosts)
        await room.wait(120)

        assert room.events(None, "stood_in") == []


async def test_with_no_time_limit_the_ghosts_take_as_long_as_they_like():
    async with dealt(deadlines={"first_speaker": None}) as room:
        await room.wait(3600)
        await room.split(0, 1)
        await room.all_vote(2)

        assert room.asked == [2]
