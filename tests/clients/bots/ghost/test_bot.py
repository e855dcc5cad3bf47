from collections import Counter
from random import Random

import pytest

from actors.games.ghost.library import built_in_pairs
from actors.testing.scenario import scenario
from clients.bots.ghost.lexicon import Lexicon
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.suspicion import suspicions
from clients.bots.ghost.talk import Heard, Opinion, listen
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.ghost.room import GHOST, dealt, speaking


def answers(room, seat, count=20, game=GHOST):
    """What several bots would each do in a seat, all of them seated just now."""
    return [game.bot(Random(n))(room.view(seat), room.prompt(seat)) for n in range(count)]


def favourite(votes):
    return int(Counter(vote.inputs["candidate"][0] for vote in votes).most_common(1)[0][0])


async def play_out(table, seed, game=GHOST):
    """A refused line or answer raises."""
    bots = [game.bot(Random(f"{seed} {seat}")) for seat in table.seats]
    while not table.ended:
        if not table.asked:
            await table.wait(30)
        seat = table.asked[0]
        answer = bots[seat](table.view(seat), table.prompt(seat))
        if answer.say:
            await table.say(seat, answer.say)
        await table.submit(seat, answer)


async def say_round(room, lines):
    for seat in room.seats:
        await room.answer(seat, "speak", text=lines.get(seat, "Quaint"))
    await room.pass_turns()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.slow
async def test_among_house_bots_each_side_wins_a_fair_share(language):
    endings = Counter()
    for seed in range(48):
        options = {"language": language}
        async with scenario(GHOST, seats=5 + seed % 8, seed=seed, options=options) as table:
            await play_out(table, seed)
            endings[table.ended.reason] += 1

    assert 12 <= endings["ghosts_caught"] <= 36
    assert 12 <= endings["word_guessed"] + endings["humans_outnumbered"] <= 36


@pytest.mark.parametrize("in_person", [False, True])
@pytest.mark.parametrize(
    "pair", [("it", "mine"), ("Ann", "Bo"), ("letter", "{0}"), ("的我", "不是")]
)
async def test_bots_finish_with_unknown_words_that_ban_their_own_phrases(pair, in_person):
    async with dealt(7, pair, in_person) as room:
        await play_out(room, 0)

        assert len(room.events(None, "spoke")) >= 7


async def test_a_humans_clue_comes_from_the_hosts_file(tmp_path):
    (tmp_path / "own.csv").write_text("gin,rum,Goes with tonic,Pirates love rum|For pirates\n")
    game = load_game("ghost", Content(words=(tmp_path / "own.csv",)))
    async with speaking(pair=("gin", "rum")) as room:
        holder = next(s for s in room.humans if room.view(s).private["word"] == "rum")
        await room.skip_to(holder)

        assert {a.inputs["text"] for a in answers(room, holder, game=game)} == {"For pirates."}


@pytest.mark.parametrize(
    ("pair", "fitting", "stray"),
    [
        (("coffee", "tea"), "a hot drink for the morning", "big furry paws and a tail"),
        (("咖啡", "奶茶"), "下午喝了会睡不着", "毛茸茸的宠物"),
    ],
)
async def test_a_persons_own_words_are_weighed(pair, fitting, stray):
    async with speaking(seats=5, pair=pair) as room:
        judge, friend, suspect, _ = room.humans
        await say_round(room, {friend: fitting, suspect: stray})
        votes = answers(room, judge, 100)

        assert favourite(votes) == suspect
        assert sum(vote.inputs["candidate"] == [str(friend)] for vote in votes) < 15


async def test_repeating_a_good_clue_earns_no_trust():
    async with speaking(seats=5) as room:
        judge, first, copier, _ = room.humans
        await say_round(room, dict.fromkeys((first, copier), "It keeps you awake"))

        assert favourite(answers(room, judge, 100)) == copier


@pytest.mark.parametrize(
    ("line", "accuses"),
    [
        ("It is warm, and BO is bluffing", True),
        ("I don't trust Bo", True),
        ("I trust Bo", False),
        ("Bo is not a ghost", False),
        ("我觉得Bo是鬼", True),
        ("Bo不是鬼", False),
        ("Bo 应该没问题", False),
    ],
)
async def test_naming_a_player_is_heard_as_an_opinion(line, accuses):
    async with speaking() as room:
        await room.answer(0, "speak", text=line)
        await room.answer(1, "speak", text="A bowl of it")

        assert listen(room.view(2)).opinions == [Opinion(0, 1, accuses)]


async def test_a_ghost_guesses_from_the_clues_but_not_always():
    async with speaking(seats=5) as room:
        clues = ["I drink it hot every morning", "Some take it with milk", "It keeps you awake"]
        await say_round(room, dict(zip(room.humans, clues, strict=False)))
        await room.all_vote(room.ghosts[0])
        guesses = [guess.inputs["text"] for guess in answers(room, room.ghosts[0], 60)]

        assert 6 < guesses.count(room.word) < 54
        assert {len(guess) for guess in guesses} == {len(room.word)}


async def test_a_ghost_does_not_repeat_a_wrong_guess():
    async with speaking() as room:
        first, second, _ = room.ghosts
        await room.eliminate(room.humans[0])
        await room.vote_out(first)
        (tried,) = answers(room, first, 1)
        await room.submit(first, tried)
        await room.answer(first, "pass")
        await room.vote_out(second)

        assert answers(room, second, 1) != [tried]


async def test_a_ghost_proposes_a_starter_and_goes_along_with_a_person():
    async with dealt() as room:
        person, bot, _ = room.ghosts
        (proposal,) = answers(room, bot, 1)
        assert room.view(bot).name(favourite([proposal])) in proposal.say
        await room.say(person, "how about hal?")
        assert favourite(answers(room, bot)) == 7
        await room.cast({person: 2, bot: 7, room.ghosts[2]: None})

        assert favourite(answers(room, bot)) == 2


async def test_in_a_room_a_bot_types_its_clue_and_does_not_judge_what_it_could_not_hear():
    async with dealt(in_person=True) as room:
        assert {answer.say for seat in room.seats for answer in answers(room, seat, 2)} == {None}
        await room.wait(30)
        assert {answer.option for answer in answers(room, room.asked[0])} == {"speak"}
        while room.public["phase"] == "speaking":
            await room.answer(room.asked[0], "done")

        assert {vote.option for seat in room.seats for vote in answers(room, seat)} == {"abstain"}


@pytest.mark.parametrize(
    ("pair", "lines"),
    [(("sun", "moon"), ("yellow", "it is hot")), (("老虎", "狮子"), ("很凶", "有条纹"))],
)
async def test_a_short_honest_clue_that_the_bot_does_not_know_is_not_held_against_anyone(
    pair, lines
):
    async with speaking(seats=5, pair=pair) as room:
        judge, first, second, _ = room.humans
        await say_round(room, {first: lines[0], second: lines[1]})
        view = room.view(judge)
        heard, mind = listen(view), Personality(Lexicon(built_in_pairs()), salt=0)

        assert suspicions(mind, view, heard) == suspicions(mind, view, Heard([], []))
