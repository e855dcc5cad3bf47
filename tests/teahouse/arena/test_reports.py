"""Ratings, the page, and the replay of a recorded game."""

import json
import re
import urllib.request
from pathlib import Path
from random import Random

import pytest

from actors.testing.arena.rates import head_to_head
from actors.testing.arena.results import Result, SeatResult
from tests.support.arena import AUCTION, script
from tests.support.command import teahouse
from tests.support.forking import fork_teahouse
from tests.support.process import clean_environment

RECORD = Path("games.jsonl")


def test_bots_are_ranked_by_strength(arena):
    low, high = script("low.py", "return '1'"), script("high.py", "return '3'")

    results = arena("auction.py", low, "random", high, games=60)

    ratings = results["ratings"]
    assert list(ratings) == [high, "random", low]
    assert ratings[high]["low"] > 1500 > ratings[low]["high"]
    assert results["head_to_head"][high][low]["rate"] == 1
    assert results["head_to_head"][low][high]["rate"] == 0


def test_one_seat_against_three_of_an_equal_bot_is_level_head_to_head():
    def game(winner):
        return Result("", 1, [SeatResult("ab"[seat > 0], seat == winner) for seat in range(4)])

    random = Random(0)
    level = head_to_head([game(random.randrange(4)) for _ in range(400)], "ab")["a"]["b"]

    assert 0.4 < level.low < 0.5 < level.high < 0.6


@pytest.mark.parametrize(("language", "word"), [("en", "Rating"), ("zh", "等级分")])
def test_the_page_stands_alone_and_keeps_names_as_text(arena, language, word):
    bot = script("<img src=x>.py", "return '2'")

    arena("auction.py", bot, "random", games=4, html=Path("out.html"), language=language)

    page = Path("out.html").read_text("utf-8")
    assert (page.count("<svg"), word in page, "&lt;img src=x&gt;.py" in page) == (4, True, True)
    assert not re.search("<img|<script|<link|https?:", page)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "Give --game, with the file that defines 'auction'"),
        ([7], "games.jsonl has no game 7"),
        (["--game", "changed.py"], "Game 1 does not go as it was recorded"),
    ],
)
def test_a_game_that_cannot_be_watched_says_why(arena, words, complaint):
    arena(
        "auction.py",
        script("high.py", "return '3'"),
        script("low.py", "return '1'"),
        games=1,
        record=RECORD,
    )
    Path("changed.py").write_text(AUCTION.replace("max(", "min("))

    assert complaint in teahouse("watch", RECORD, *words).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "moves"), [("ghost", 5000), ("sanguosha", 5000), ("skirmish", 5000), ("freecell", 9)]
)
def test_a_recorded_game_is_served_as_a_replay(arena, tmp_path, game, moves):
    arena(game, "house", "random", games=2, moves=moves, record=RECORD)
    line = json.loads(RECORD.read_text("utf-8").splitlines()[1])

    words = ["watch", str(RECORD.absolute()), "2"]
    process, output = fork_teahouse(words, clean_environment(), tmp_path / "log")
    with output:
        try:
            link = output.readline().decode().split()[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(link.replace("/#/", "/")) as response:
                replay = json.load(response)
        finally:
            process.terminate()
            process.join()

    assert replay["ended"]["winners"] == [n for n, seat in enumerate(line["seats"]) if seat["won"]]
    assert replay["ended"]["reason"] == line["reason"].replace("cut_off", "too_long")
    assert replay["names"][0] == "Ann·random"
