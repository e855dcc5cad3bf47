from tests.actors.games.ghost.room import refusal, speaking, voting


def candidates(room):
    return [item.seat for item in room.prompt(room.asked[0]).option("vote").inputs[0].items]


async def test_the_living_are_the_voters_and_the_candidates():
    async with speaking() as room:
        out = room.humans[0]
        await room.eliminate(out)
        assert out not in await room.pass_turns()

        assert room.asked == candidates(room) == [seat for seat in range(9) if seat != out]
        assert await refusal(room.cast({out: room.living[0]})) == "stale_prompt"
        assert await refusal(room.cast({room.living[0]: out})) == "illegal_answer"
        assert await refusal(room.say(out, "boo")) == "may_not_speak"


async def test_a_ballot_is_final_and_none_is_taken_outside_a_vote():
    async with speaking() as room:
        assert await refusal(room.cast({0: 1})) == "illegal_answer"
        assert await refusal(room.cast({1: 0})) == "stale_prompt"
        await room.pass_turns()
        await room.cast({0: 1})

        assert await refusal(room.cast({0: 2})) == "stale_prompt"


async def test_ballots_stay_hidden_until_the_last_and_are_then_shown_to_all():
    async with voting(seats=5) as room:
        before = len(room.frames[None]), len(room.frames[4])
        await room.cast({0: 1, 1: 1, 2: None, 3: 0})
        assert (len(room.frames[None]), len(room.frames[4])) == before
        await room.cast({4: None})

        count = room.last("voted")
        assert (count["ballots"], count["abstained"]) == ({"0": 1, "1": 1, "3": 0}, [2, 4])
        assert count["label"] == (
            "Votes: 2 for Bo (Ann and Bo); 1 for Ann (Di); Cy and Ed abstained."
        )


async def test_one_vote_is_enough():
    async with voting() as room:
        await room.split(6)

        assert room.last("eliminated")["seat"] == 6


async def test_if_everyone_abstains_nobody_is_out():
    async with voting() as room:
        await room.all_vote(None)

        assert (room.public["out"], room.public["round"]) == ({}, 2)


async def test_in_a_pk_the_tied_speak_in_the_rounds_order_and_the_others_choose():
    async with voting(first=5) as room:
        await room.split(2, 7)
        assert (room.public["pk"], room.public["tied"]) == (1, [7, 2])
        assert await room.pass_turns() == [7, 2]
        assert room.asked == [0, 1, 3, 4, 5, 6, 8]
        assert candidates(room) == [2, 7]
        await room.split(2)

        assert room.last("eliminated")["seat"] == 2
        assert "tied" not in room.public


async def test_a_second_pk_is_among_those_still_tied_and_the_other_votes_again():
    async with voting() as room:
        await room.split(1, 2, 3)
        await room.pass_turns()
        await room.split(1, 3, 1, 3, 2)
        assert await room.pass_turns() == [1, 3]
        assert room.asked == [0, 2, 4, 5, 6, 7, 8]
        await room.split(3)

        assert room.last("eliminated")["seat"] == 3


async def test_nobody_is_out_if_the_second_pk_ties():
    async with voting() as room:
        for _ in range(3):
            await room.pass_turns()
            await room.split(1, 2)

        assert (room.public["out"], room.public["round"]) == ({}, 2)
        assert len(room.events(None, "pk_began")) == 2


async def test_nobody_is_out_if_all_a_pks_voters_abstain():
    async with voting() as room:
        await room.split(1, 2)
        await room.vote_out(None)

        assert (room.public["out"], room.public["round"]) == ({}, 2)


async def test_a_pk_that_would_have_no_voters_is_skipped():
    async with voting(seats=5) as room:
        await room.split(0, 1, 2, 3, 4)

        assert room.events(None, "pk_began") == []
        assert (room.public["out"], room.public["round"]) == ({}, 2)
