import pytest
from attrs import evolve

from actors.testing.scenario import scenario
from tests.actors.games.ghost.room import GHOST, Room, dealt, speaking
from tests.support.house import open_house


async def verdict(room, guess):
    await room.vote_out(room.ghosts[0])
    await room.answer(room.ghosts[0], "guess", text=guess)
    return room.last("guessed")["right"]


@pytest.mark.parametrize(
    "written", ["{}.", " “{}”! ", "'{}'?", "「{}」。", "({})…", "{} 👻", "{}~", "{}❤️"]
)
@pytest.mark.parametrize("pair", [("oven", "stove"), ("烤箱", "火炉")])
async def test_punctuation_quotes_and_spacing_round_a_guess_do_not_count(pair, written):
    async with speaking(seats=5, pair=pair) as room:
        assert await verdict(room, written.format(room.word.title()))


@pytest.mark.parametrize(("gap", "right"), [("", True), ("-", True), ("  ", True), ("s ", False)])
async def test_a_guess_need_not_divide_the_word_as_the_list_does(gap, right):
    async with speaking(seats=5, pair=("ice cream", "apple pie")) as room:
        assert await verdict(room, room.word.replace(" ", gap)) is right


async def test_the_idiots_word_is_wrong_even_if_only_its_signs_differ():
    async with speaking(seats=5, pair=("C++", "C#")) as room:
        assert not await verdict(room, room.other_word)


async def test_the_length_of_a_word_counts_its_letters():
    async with dealt(seats=5, pair=("ice cream", "ping-pong")) as room:
        assert room.view(room.ghosts[0]).private["word_length"] == 8
        assert "length is 8" in room.last("dealt", room.ghosts[0])["label"]


async def test_version_1_counts_and_judges_as_it_did():
    options = {"pairs": [["ice cream", "ping-pong"]]}
    async with scenario(evolve(GHOST, version=1), seats=5, options=options) as table:
        room = Room(table)
        await room.all_vote(0)
        assert room.view(room.ghosts[0]).private["word_length"] == 9
        assert not await verdict(room, f"{room.word}.")


async def first_prompts(room):
    labels = {}
    for seat in room.seats:
        labels[seat] = room.prompt(seat).label
        await room.answer(seat, room.prompt(seat).default)
    return {seat: str(label) for seat, label in labels.items()}


async def test_a_ghost_is_told_to_bluff_and_a_human_to_describe():
    async with speaking() as room:
        labels = await first_prompts(room)
        assert [seat for seat in labels if "bluff" in labels[seat]] == room.ghosts
        assert [seat for seat in labels if "Describe" in labels[seat]] == room.humans


async def test_in_one_room_everyone_is_told_both():
    async with speaking(in_person=True, deadlines={"first_speaker": None}) as room:
        (label,) = set((await first_prompts(room)).values())
        assert "Describe" in label
        assert "bluff" in label


@pytest.mark.virtual_time
async def test_rematches_repeat_no_pair_until_the_list_is_used_up():
    pairs, played = [[f"cat{n}", f"dog{n}"] for n in range(4)], []
    async with open_house(GHOST) as house:
        ann = await house.visit()
        options = {"pairs": pairs}
        table = await ann.create("ghost", seats=5, bots=4, turn_seconds=1, options=options)
        for _ in range(8):
            await ann.ask("join", table=table)
            await ann.until(lambda: ann.events("revealed"))
            played.append(ann.events("revealed")[0]["civilian_word"][-1])
            table = (await ann.ask("rematch"))["table"]

    assert sorted(played[:4]) == sorted(played[4:]) == list("0123")
    assert played[3] != played[4]
