import pytest

from protocol.errors import Refusal
from protocol.games.ghost.words import gives_away
from tests.actors.games.ghost.room import refusal, speaking, voting


async def test_round_one_goes_twice_round_the_table_from_the_ghosts_choice():
    async with speaking(first=3, seats=5) as room:
        assert await room.pass_turns() == [3, 4, 0, 1, 2] * 2
        assert room.public["phase"] == "vote"


async def test_a_later_round_has_one_lap_from_the_next_after_the_one_eliminated():
    async with speaking(seats=12) as room:
        await room.eliminate(11)
        assert await room.pass_turns() == list(range(11))
        await room.eliminate(6, 5)

        assert await room.pass_turns() == [7, 8, 9, 10, 0, 1, 2, 3, 4]


async def test_with_nobody_eliminated_the_next_living_player_after_the_starter_starts():
    async with speaking(seats=12) as room:
        await room.eliminate(4, 2)
        assert room.asked == [3]
        await room.vote_out(None)

        assert await room.pass_turns() == [5, 6, 7, 8, 9, 10, 11, 0, 1, 3]


async def test_a_turn_is_one_public_message_or_a_pass():
    async with speaking() as room:
        await room.answer(0, "speak", text="x" * 200)
        await room.answer(1, "pass")

        assert (room.last("spoke")["seat"], room.last("spoke")["text"]) == (0, "x" * 200)
        assert room.last("passed")["seat"] == 1
        assert room.public["speaker"] == 2


@pytest.mark.parametrize("text", ["", "x" * 201])
async def test_a_message_has_one_to_two_hundred_characters(text):
    async with speaking() as room:
        assert await refusal(room.answer(0, "speak", text=text)) == "illegal_answer"


async def test_nobody_speaks_out_of_turn_or_during_a_vote():
    async with speaking() as room:
        assert await refusal(room.answer(1, "speak", text="me first")) == "stale_prompt"
        assert await refusal(room.say(1, "me first")) == "may_not_speak"
        await room.pass_turns()

        assert await refusal(room.answer(0, "speak", text="wait")) == "illegal_answer"
        assert await refusal(room.say(0, "wait")) == "may_not_speak"


async def test_a_human_who_says_his_word_is_refused_unseen_and_retries_in_the_time_left():
    async with speaking() as room:
        civilian = room.civilians[0]
        await room.skip_to(civilian)
        await room.wait(40)
        before = [len(frames) for frames in room.frames.values()]
        with pytest.raises(Refusal, match="your own word"):
            await room.answer(civilian, "speak", text=f"I like {room.word}")

        assert [len(frames) for frames in room.frames.values()] == before
        assert room.due(civilian) - room.now == 20_000
        await room.answer(civilian, "speak", text="I like it")
        assert room.last("spoke")["text"] == "I like it"


@pytest.mark.parametrize("pair", [("coffee", "tea"), ("牛奶", "豆浆")])
async def test_a_message_is_checked_only_against_the_speakers_own_word(pair):
    async with speaking(pair=pair) as room:
        for seat in room.seats:
            own = room.view(seat).private.get("word")
            if own:
                assert await refusal(room.answer(seat, "speak", text=own)) == "illegal_answer"
            await room.answer(seat, "speak", text=" ".join(w for w in pair if w != own))

        assert len(room.events(None, "spoke")) == 9


async def test_a_ghosts_message_is_never_a_guess():
    async with speaking() as room:
        await room.skip_to(room.ghosts[0])
        await room.answer(room.ghosts[0], "speak", text=room.word)

        assert room.ended is None
        assert room.events(None, "guessed") == []


async def test_the_ban_holds_in_a_pk_and_in_last_words():
    async with voting() as room:
        first, second = room.civilians[:2]
        await room.split(first, second)
        assert await refusal(room.answer(first, "speak", text=room.word)) == "illegal_answer"
        await room.vote_out(first)

        assert await refusal(room.answer(first, "speak", text=room.word)) == "illegal_answer"


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("tea", "TEA!"),
        ("tea", "ｔｅａ"),
        ("tea", "two teas"),
        ("box", "some boxes"),
        ("tea", "the tea's hot"),
        ("tea", "iced-tea"),
        ("tea", "_tea_"),
        ("tea", "我喜欢tea啊"),
        ("tea", "steam and tea"),
        ("Straße", "STRASSE"),
        ("café", "cafe\u0301"),
        ("ice cream", "ice  creams"),
        ("ice cream", "ice-cream"),
        ("c++", "I write C++ daily"),
        ("牛奶", "奶奶爱喝"),
        ("牛奶", "吹⽜"),
        ("T恤", "体恤"),
    ],
)
def test_these_lines_give_the_word_away(word, line):
    assert gives_away(line, word)


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("tea", "a steady team"),
        ("tea", "teaspoon"),
        ("tea", "tease"),
        ("cafe", "café"),
        ("ice cream", "ice and cream"),
        ("a.b", "axb"),
        ("牛奶", "白色的饮料"),
        ("T恤", "it is cotton"),
    ],
)
def test_these_lines_do_not(word, line):
    assert not gives_away(line, word)
