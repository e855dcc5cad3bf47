import pytest

from tests.actors.games.ghost.room import dealt, refusal, speaking, voting


@pytest.mark.parametrize(
    ("role", "side"), [("civilians", "human"), ("idiots", "human"), ("ghosts", "ghost")]
)
async def test_an_elimination_tells_the_side_and_never_the_role(role, side):
    async with voting() as room:
        loser = getattr(room, role)[0]
        await room.all_vote(loser)

        told = room.last("eliminated")
        assert told["side"] == room.public["out"][str(loser)] == side
        assert "civilian" not in str(told)
        assert "idiot" not in str(told)


@pytest.mark.parametrize("spelling", [str, str.upper, " {}\u3000".format])
async def test_a_ghost_who_guesses_the_civilians_word_wins_for_all_ghosts(spelling):
    async with voting() as room:
        await room.all_vote(room.ghosts[0])
        await room.answer(room.ghosts[0], "guess", text=spelling(room.word))

        assert room.last("guessed")["right"]
        assert (room.ended.reason, list(room.ended.winners)) == ("word_guessed", room.ghosts)


async def test_even_the_last_ghost_gets_his_guess_and_in_any_width():
    async with voting(seats=5) as room:
        await room.all_vote(room.ghosts[0])
        wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.word)
        await room.answer(room.ghosts[0], "guess", text=wide)

        assert room.ended.reason == "word_guessed"


async def test_the_idiots_word_is_simply_wrong_and_there_is_no_second_guess():
    async with voting() as room:
        ghost = room.ghosts[0]
        await room.all_vote(ghost)
        await room.answer(ghost, "guess", text=room.other_word)

        guess = room.last("guessed")
        assert (guess["text"], guess["right"]) == (room.other_word, False)
        assert room.prompt(ghost).kind == "last_words"
        assert await refusal(room.answer(ghost, "guess", text=room.word)) == "illegal_answer"


async def test_nobody_else_guesses_and_no_ghost_before_his_time():
    async with speaking() as room:
        first, second, _ = room.ghosts
        await room.skip_to(first)
        assert await refusal(room.answer(first, "guess", text=room.word)) == "illegal_answer"
        await room.vote_out(first)

        assert await refusal(room.answer(second, "guess", text=room.word)) == "stale_prompt"


async def test_humans_win_when_no_ghost_lives_and_the_eliminated_share_it():
    async with speaking(seats=7) as room:
        await room.eliminate(room.idiots[0], *room.ghosts)

        assert (room.ended.reason, list(room.ended.winners)) == ("ghosts_caught", room.humans)


async def test_ghosts_win_when_they_equal_the_humans_with_no_last_words():
    async with speaking() as room:
        await room.eliminate(room.ghosts[0], *room.humans[:3])
        assert room.ended is None
        await room.vote_out(room.humans[3])

        assert (room.ended.reason, list(room.ended.winners)) == ("humans_outnumbered", room.ghosts)


async def test_last_words_are_one_public_turn_before_the_next_round():
    async with voting() as room:
        loser = room.humans[0]
        await room.all_vote(loser)
        assert (room.public["phase"], room.asked) == ("last_words", [loser])
        await room.answer(loser, "speak", text="You fools")

        assert room.last("spoke")["text"] == "You fools"
        assert room.public["round"] == 2


async def test_the_eliminated_learn_nothing_that_a_watcher_does_not():
    async with speaking() as room:
        human, ghost = room.humans[0], room.ghosts[0]
        await room.eliminate(human, ghost)
        before = {viewer: len(room.frames[viewer]) for viewer in (human, ghost, None)}
        await room.eliminate(room.ghosts[1])

        later = [room.frames[viewer][count:] for viewer, count in before.items()]
        assert later[0] == later[1] == later[2]
        assert room.view(human).private.keys() == {"word"}


async def test_three_rounds_in_a_row_without_an_elimination_are_a_draw():
    async with speaking() as room:
        await room.eliminate(None, None, room.humans[0], None, None)
        assert room.ended is None
        await room.eliminate(None)

        assert (room.ended.reason, room.ended.winners) == ("draw", ())


@pytest.mark.parametrize("ending", ["draw", "ghosts_caught", "humans_outnumbered"])
async def test_an_ending_reveals_everything_and_stops_everything(ending):
    async with speaking(seats=5) as room:
        losers = {"draw": [None] * 3, "ghosts_caught": room.ghosts}.get(ending, room.humans[:3])
        await room.eliminate(*losers)

        revealed = room.public["revealed"]
        assert room.ended.reason == ending
        assert (revealed["civilian_word"], revealed["idiot_word"]) == (room.word, room.other_word)
        assert revealed["roles"] == {
            str(seat): role
            for role in ("civilian", "idiot", "ghost")
            for seat in getattr(room, f"{role}s")
        }
        assert room.last("revealed")["roles"] == revealed["roles"]
        assert (room.asked, room.next_deadline(), room.view(None).timer) == ([], None, None)
        assert await refusal(room.say(0, "again")) == "may_not_speak"


DEFAULTS = {"first_speaker": 120, "speak": 60, "vote": 45, "guess": 45, "last_words": 30}
CHOSEN = {"first_speaker": 11, "speak": 12, "vote": 13, "guess": 14, "last_words": 15}


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [
        ({}, DEFAULTS),
        ({"deadlines": CHOSEN}, CHOSEN),
        ({"turn_seconds": 7}, dict.fromkeys(DEFAULTS, 7)),
    ],
)
async def test_each_phase_runs_out_at_its_time(settings, seconds):
    async with dealt(**settings) as room:

        async def run_out(kind):
            waiting = room.prompt(seat := room.asked[0])
            await room.wait(seconds[kind] - 0.001)
            assert (waiting.kind, room.prompt(seat).id) == (kind, waiting.id)
            await room.wait(0.001)

        ghost, rival = room.ghosts[:2]
        await run_out("first_speaker")
        await run_out("speak")
        assert room.last("passed")["seat"] == room.last("first_speaker")["seat"]

        await room.pass_turns()
        await room.cast({0: ghost, 1: rival})
        await run_out("vote")
        assert room.last("voted")["abstained"] == list(range(2, 9))

        await run_out("speak")
        await run_out("speak")
        await room.cast({room.humans[0]: ghost})
        await run_out("vote")

        await run_out("guess")
        assert not room.last("guessed")["right"]
        await run_out("last_words")
        assert (room.last("passed")["seat"], room.public["round"]) == (ghost, 2)
