import json
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from actors.testing.arena.rates import rate
from actors.testing.arena.tournament import lineups
from clients.bots.random_bot import random_answer
from protocol.errors import Failure
from teahouse.commands.arena import command
from tests.support.arena import AUCTION, script


@pytest.fixture
def arena(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("auction.py").write_text(AUCTION)

    def run(*bots, game="auction.py", **flags):
        command(game, *bots, json=Path("out.json"), **flags)
        return json.loads(Path("out.json").read_text())

    return run


def test_the_better_bot_wins_and_the_report_says_how(arena, capsys):
    high, low = script("high.py", "return '3'"), script("low.py", "return '1'")

    results = arena(high, low, games=20)

    assert (results["games"], results["seats"]) == (20, 2)
    assert results["win_rate"] == {high: 1, low: 0}
    assert results["reasons"] == {"bid 3": 20}
    assert results["traits"]["parity"]["odd"]["rate"] == 0.5
    assert results["traits_by_bot"][high]["parity"]["odd"]["wins"] == 10
    assert "83.9% to 100.0%" in capsys.readouterr().out


def test_rotation_cancels_the_advantage_of_a_seat(arena):
    bots = [script(f"{name}.py", "return '2'") for name in "abc"]

    results = arena(*bots, games=12)

    assert results["by_seat"]["0"]["rate"] == 1
    assert [results["bots"][bot]["wins"] for bot in bots] == [4, 4, 4]


def test_the_last_bot_fills_the_table_and_a_bot_named_twice_is_pooled(arena):
    results = arena("house", "house", "random", seats=4, games=8)

    assert {bot: r["played"] for bot, r in results["bots"].items()} == {"house": 16, "random": 16}


def test_everyone_has_each_seat_equally_and_neighbours_change():
    played = list(islice(lineups("abcd", 4, "seed"), 80))

    assert set(Counter(pair for lineup in played for pair in enumerate(lineup)).values()) == {20}
    assert {lineup[(lineup.index("a") + 1) % 4] for lineup in played} == set("bcd")


def test_a_seed_repeats_the_games_even_for_a_script_that_uses_random(arena):
    bot = script("dice.py", "return random.choice('123')", before="import random\n")

    first, again, other = (arena(bot, "random", games=30, seed=s)["traits_by_bot"] for s in "aab")

    assert first == again != other


def test_seats_that_share_a_script_share_no_globals(arena):
    lines = ["seen.append(view.seat)", "return '3' if len(seen) == 1 else '1'"]
    bot = script("notes.py", *lines, before="seen = []\n")

    results = arena(bot, games=6)

    assert results["reasons"] == {"bid 3": 6}
    assert results["by_seat"]["0"]["wins"] == 6


def test_a_game_that_goes_on_too_long_is_cut_off(arena):
    results = arena("house", game="relay", options='{"turns": 1000}', moves=20, games=2)

    assert results["reasons"] == {"cut_off": 2}
    assert results["win_rate"] == {"house": 0}


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["bid = 1", "return {}[bid]"], r"bot\.py, line 3: KeyError: 1 \(game 1, seat \d, bid"),
        (["return '9'"], r"bot\.py: illegal answer: option: '9' is not one of"),
        (["return None"], r"bot\.py: TypeError: a bot must return an Answer"),
        (["bid = 1", "while bid: abs(bid)"], r"bot\.py, line 3: Overran: still running after 1 s"),
    ],
)
def test_a_fault_in_a_script_is_reported_against_its_own_code(arena, lines, complaint):
    with pytest.raises(Failure, match=complaint):
        arena(script("bot.py", *lines), think_seconds=1)


@pytest.mark.parametrize("sound", ["bids[seat]", 'view.private["parity"]'])
def test_a_fault_in_the_game_is_reported_against_the_game(arena, sound):
    Path("faulty.py").write_text(AUCTION.replace(sound, "{}[0]"))

    with pytest.raises(Failure, match=r"seed 0-0: KeyError: 0 \(.*faulty\.py, line \d+"):
        arena("random", game="faulty.py")


def test_a_script_too_slow_for_a_live_table_is_told_so(arena, capsys):
    slow = script("slow.py", "time.sleep(0.03)", "return '1'", before="import time\n")

    arena(slow, "random", games=2)

    assert "slow.py: 2 of 2 answers would have missed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("bots", "flags", "complaint"),
    [
        (["hous"], {}, "Did you mean 'house'"),
        (["missing.py"], {}, "missing.py: there is no such file"),
        (["house"] * 3, {"seats": 2}, "3 bots for 2 seats"),
        (["house"], {"options": "[1]"}, "--options: expected a JSON object"),
    ],
)
def test_a_mistaken_command_names_the_cause(arena, bots, flags, complaint):
    with pytest.raises(Failure, match=complaint):
        arena(*bots, **flags)


def test_one_seat_a_game_gives_wilsons_interval():
    found = rate([(1, 1)] * 81 + [(0, 1)] * 182)

    assert (found.low, found.high) == (0.2553, 0.3662)


def test_intervals_cover_the_true_rate_when_team_mates_win_together():
    random = Random(0)
    trials = [rate([(5 * (random.random() < 0.3), 5) for _ in range(60)]) for _ in range(400)]

    assert 0.92 < sum(each.low <= 0.3 <= each.high for each in trials) / 400 < 0.98


@pytest.mark.parametrize("game", ["skirmish", "sanguosha", "ghost"])
def test_the_random_bot_plays_the_same_games_with_frames_and_without(arena, monkeypatch, game):
    def reading_frames(random):
        return lambda _, prompt: random_answer(prompt, random)

    without = arena("random", game=game, games=2)
    monkeypatch.setattr("teahouse.arena.plan.random_bot", reading_frames)
    with_frames = arena("random", game=game, games=2)

    assert {**without, "thinking": None} == {**with_frames, "thinking": None}


def test_a_prompt_that_no_client_could_read_stops_the_random_bot_too(arena):
    Path("auction.py").write_text(AUCTION.replace("seconds=0.02", "optional='yes'"))

    with pytest.raises(Failure, match="No client could read it: optional: expected true or false"):
        arena("random", games=1)
