"""How the model is shared and called, with a stand-in that counts a text's words."""

import threading
from functools import partial
from random import Random
from zlib import crc32

import numpy as np
import pytest
import trio
import trio.testing
from attrs import evolve

from actors.games.ghost.library import built_in_pairs
from actors.runtime.fairness import Claimant, FairQueue, act_for
from clients.bots.ghost.bot import ghost_bot
from clients.bots.ghost.embeddings import Embeddings
from clients.bots.ghost.lexicon import Lexicon, keywords
from clients.bots.ghost.meanings import Meanings
from protocol.errors import Failure
from protocol.view import consult
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.ghost.room import GHOST, dealt, speaking
from tests.clients.bots.ghost.measure import guesses_the_word

LEXICON = Lexicon(built_in_pairs())


def count_words(texts):
    rows = np.full((len(texts), 512), 1e-3, np.float32)
    for row, text in zip(rows, texts, strict=True):
        row[[crc32(word.encode()) % 512 for word in keywords(text)]] = 1
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.fixture(scope="module")
def game():
    meanings = Meanings(LEXICON, count_words, FairQueue().turn)
    return evolve(GHOST, bot=partial(ghost_bot, LEXICON, consider=meanings.consider))


async def test_each_line_is_encoded_once_and_outside_the_event_loop():
    encoded, threads, lines = [], set(), [f"line {n}" for n in range(10)]

    def encode(texts):
        encoded.extend(texts)
        threads.add(threading.current_thread())
        return count_words(texts)

    embeddings = Embeddings(encode, FairQueue().turn)
    async with trio.open_nursery() as nursery:
        for _ in range(8):
            nursery.start_soon(embeddings.of, lines)

    assert np.array_equal(await embeddings.of(lines[::-1]), count_words(lines[::-1]))
    assert encoded == lines
    assert threading.current_thread() not in threads


async def test_a_table_that_talks_a_lot_does_not_keep_another_waiting():
    encoded, is_busy, may_go_on = [], threading.Event(), threading.Event()

    def encode(texts):
        is_busy.set()
        may_go_on.wait()
        encoded.extend(texts)
        return count_words(texts)

    async def ask(table, lines):
        act_for(table)
        await embeddings.of(lines)

    embeddings, talkative = Embeddings(encode, FairQueue().turn), Claimant()
    async with trio.open_nursery() as nursery:
        for bot in range(11):
            nursery.start_soon(ask, talkative, [f"{bot} {n}" for n in range(40)])
        await trio.to_thread.run_sync(is_busy.wait)
        nursery.start_soon(ask, Claimant(), ["quiet"])
        await trio.testing.wait_all_tasks_blocked()
        may_go_on.set()

    assert encoded.index("quiet") == 4


@pytest.mark.virtual_time
async def test_a_bot_that_cannot_get_the_model_in_time_plays_by_keywords():
    async def never(*_):
        await trio.sleep_forever()

    async with speaking() as room:
        view, prompt = room.view(0), room.prompt(0)
        stuck = ghost_bot(LEXICON, Random(0), never)
        began = trio.current_time()

        assert await stuck(view, prompt) == ghost_bot(LEXICON, Random(0))(view, prompt)
        assert trio.current_time() - began < prompt.ms_left / 1000


@pytest.mark.parametrize("in_person", [False, True])
@pytest.mark.parametrize("pair", [("coffee", "tea"), ("letter", "{0}"), ("的我", "不是")])
async def test_bots_with_a_model_finish_a_game(game, pair, in_person):
    async with dealt(5, pair, in_person) as room:
        bots = [game.bot(Random(seat)) for seat in room.seats]
        while not room.ended:
            if not room.asked:
                await room.wait(30)
            seat = room.asked[0]
            await room.submit(seat, await consult(bots[seat], room.view(seat), room.prompt(seat)))

        assert len(room.events(None, "spoke")) >= 5


async def test_a_ghost_can_guess_a_word_that_is_in_no_list(game):
    clues = [f"{each} kangarooing" for each in ("one", "two", "six", "ten", "big", "old")]

    assert await guesses_the_word(game, "kangaroo", clues, Random(0))
    assert not await guesses_the_word(GHOST, "kangaroo", clues, Random(0))


def test_without_the_library_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setattr("teahouse.registry.ghost.find_spec", lambda _: None)

    with pytest.raises(Failure, match=r"pip install '\.\[language\]'"):
        load_game("ghost", Content(embeddings="any"))
