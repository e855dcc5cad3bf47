import pytest

from tests.actors.games.ghost.room import dealt, refusal


async def test_everyone_gets_the_same_ballot_and_nobody_can_type():
    async with dealt(in_person=True) as room:
        assert all(room.prompt(seat) == room.prompt(0) for seat in room.seats)
        assert all(room.events(seat) == room.events(None) for seat in room.seats)
        assert await refusal(room.say(room.ghosts[0], "psst")) == "may_not_speak"


async def test_the_phase_runs_its_full_length_and_only_the_ghosts_taps_count():
    async with dealt(in_person=True) as room:
        await room.cast(dict.fromkeys(room.ghosts, 4) | dict.fromkeys(room.humans, 5))
        await room.wait(29.9)
        assert (room.public["phase"], room.asked) == ("ghosts", [])
        await room.wait(0.1)

        assert room.asked == [4]


async def test_a_tap_looks_the_same_on_a_ghosts_phone_and_a_humans():
    async with dealt(in_person=True) as room:
        ghost, human = room.ghosts[0], room.humans[0]
        await room.cast({ghost: 1, human: 1})

        assert room.frames[ghost][-1] == room.frames[human][-1]


async def test_a_tie_is_settled_by_chance_with_no_second_ballot():
    chosen = set()
    for seed in range(12):
        async with dealt(in_person=True, seed=seed) as room:
            await room.cast(dict(zip(room.ghosts, (2, 6, None), strict=True)))
            assert room.asked == room.humans
            await room.wait(30)
            chosen.update(room.asked)

    assert chosen == {2, 6}


async def test_with_no_time_limit_the_phase_waits_for_the_humans_too():
    async with dealt(in_person=True, deadlines={"first_speaker": None}) as room:
        await room.cast(dict.fromkeys(room.ghosts, 4))
        assert room.public["phase"] == "ghosts"
        await room.all_vote(0)

        assert room.asked == [4]


async def test_someone_conceding_does_not_cut_the_phase_short():
    async with dealt(in_person=True) as room:
        await room.all_vote(4)
        await room.concede(0)

        assert room.public["phase"] == "ghosts"


async def test_a_clue_is_spoken_aloud_and_ended_with_done():
    async with dealt(in_person=True) as room:
        await room.all_vote(0)
        await room.wait(30)
        await room.answer(0, "done")
        await room.answer(1, "speak", text="typed for want of a voice")
        await room.wait(60)

        turns = room.events(None, "spoke_aloud", "spoke", "passed")
        assert [(turn["seat"], turn["type"]) for turn in turns] == [
            (0, "spoke_aloud"),
            (1, "spoke"),
            (2, "passed"),
        ]


@pytest.mark.parametrize("side", ["humans", "ghosts"])
async def test_last_words_are_spoken_aloud_but_a_guess_is_typed(side):
    async with dealt(in_person=True) as room:
        await room.wait(30)
        while room.public["phase"] == "speaking":
            await room.answer(room.asked[0], "done")
        loser = getattr(room, side)[0]
        await room.all_vote(loser)
        if side == "ghosts":
            await room.answer(loser, "guess", text="cocoa")
        await room.answer(loser, "done")

        assert room.public["round"] == 2
