"""What bots make of people's talk with no model."""

from random import Random

import pytest

from actors.games.ghost.library import built_in_pairs
from actors.testing.scenario import scenario
from clients.bots.ghost import phrases
from clients.bots.ghost.nonsense import is_evasion, is_gibberish
from clients.bots.ghost.talk import listen
from protocol.games.ghost.words import is_chinese
from protocol.text import fold
from tests.actors.games.ghost.room import GHOST, speaking
from tests.clients.bots.ghost.measure import read_clues, votes_for_the_stranger
from tests.clients.bots.ghost.test_bot import answers


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["asdkjh qwkejh", "sdfsdf", "???", "qwerty", "aaaaaa"]),
        ("en", ["I don't know", "Hmm, hard to say", "no comment", "Same here", "It’s a thing"]),
        ("zh", ["龘靐齉爩", "sdfsdf", "。。。", "不好说", "哈哈哈", "我也不知道", "跟楼上一样"]),
    ],
)
async def test_a_bot_mostly_votes_for_whoever_says_nothing(language, lines):
    random, clues = Random(0), read_clues(language, "tuning")
    votes = [await votes_for_the_stranger(GHOST, w, clues[w], lines, 2, random) for w in clues]

    assert sum(votes) >= 0.75 * len(votes)


def test_no_real_clue_is_taken_for_nonsense():
    listed = [clue for pair in built_in_pairs() for clue in (*pair.words, *pair.shared)]
    apart = [clue for each in ("en", "zh") for clues in read_clues(each).values() for clue in clues]
    terse = ["rhythm", "KFC", "007", "🍕", "zzz", "汪汪汪", "身體很強壯", "crème brûlée", "кошка"]
    clues = map(fold, (*listed, *apart, *terse))

    assert [clue for clue in clues if is_evasion(clue) or is_gibberish(clue)] == []


@pytest.mark.parametrize(
    ("line", "kind", "clues"),
    [
        ("Bo, is it big?", "question", []),
        ("It is warm. What do you think, Bo?", "question", ["it is warm"]),
        ("@Bo who do you suspect?", "who", []),
        ("Bo, you are lying", "accusation", []),
        ("Sweet. Bo!", "accusation", ["sweet"]),
        ("I trust Bo", "praise", []),
        ("Bo，你怀疑谁？", "who", []),
        ("很甜。Bo你觉得呢", "question", ["很甜"]),
    ],
)
async def test_a_bot_that_is_named_answers_that_person_once(line, kind, clues):
    async with speaking() as room:
        await room.answer(0, "speak", text=line)
        heard, replies = listen(room.view(1)), answers(room, 1, 5)
        await room.submit(1, replies[0])
        after = listen(room.view(0))
        await room.skip_to(1)

        assert [remark.kind for remark in heard.unanswered] == [kind]
        assert [clue.text for clue in heard.clues] == clues
        assert bool(heard.opinions) == (kind in ("accusation", "praise"))
        fitting = phrases.lines(
            phrases.REPLY.get(kind, phrases.REPLY["question"]), "en", name="Ann"
        )
        assert all(reply.inputs["text"].startswith(tuple(fitting)) for reply in replies)
        assert kind == "who" or after.unanswered == []
        assert listen(room.view(1)).unanswered == []


async def test_a_plea_is_not_taken_for_a_clue():
    async with speaking() as room:
        await room.answer(0, "speak", text="I am not the ghost, trust me. It is warm")

        assert [clue.text for clue in listen(room.view(1)).clues] == ["it is warm"]


@pytest.mark.parametrize(("language", "clue"), [("en", "tasty snack"), ("zh", "好吃的零食")])
async def test_a_ghost_bluffs_in_the_tables_language(language, clue):
    pair = ["甲乙", "丙丁"] if language == "zh" else ["xyzzy", "plugh"]
    async with scenario(GHOST, seats=5, options={"pairs": [pair]}) as table:
        (ghost,) = table.asked
        await table.answer(ghost, "vote", candidate=[(ghost + 1) % 5])
        while table.asked != [ghost]:
            await table.answer(table.asked[0], "speak", text=clue)
        bluffs = {answer.inputs["text"] for answer in answers(table, ghost, 100)}

        assert len(bluffs) > 10
        assert {is_chinese(bluff) for bluff in bluffs} == {language == "zh"}
