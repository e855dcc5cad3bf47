"""The record, and runs that are cut short."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from protocol.errors import Failure
from tests.support.arena import AUCTION, script
from tests.support.process import TEAHOUSE

RECORD = Path("games.jsonl")


def numbers():
    return [json.loads(line)["number"] for line in RECORD.read_text("utf-8").splitlines()]


@pytest.fixture
def dice(arena):
    return script("dice.py", "return random.choice('123')", before="import random\n")


def test_a_run_plays_only_the_games_that_its_record_lacks(arena, dice):
    whole = arena("auction.py", dice, "random", games=9)
    arena("auction.py", dice, "random", games=6, record=RECORD)
    lines = RECORD.read_bytes().splitlines(keepends=True)
    RECORD.write_bytes(b"".join([lines[4], lines[0], lines[2], lines[5][:-20]]))

    assert arena("auction.py", dice, "random", games=9, record=RECORD) == whole
    assert numbers() == [5, 1, 3, 2, 4, 6, 7, 8, 9]
    assert arena("auction.py", dice, "random", games=2, record=RECORD)["games"] == 2
    assert len(numbers()) == 9


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_record_that_an_editor_has_saved_resumes(arena, encoding, newline):
    arena("auction.py", "random", games=2, seed="茶", record=RECORD)
    backwards = reversed(RECORD.read_text("utf-8").splitlines())
    RECORD.write_text("\n".join(backwards), encoding, newline=newline)

    arena("auction.py", "random", games=3, seed="茶", record=RECORD)

    assert numbers() == [2, 1, 3]


def test_a_record_of_another_run_is_refused_and_left_as_it_is(arena, dice):
    arena("auction.py", dice, games=2, record=RECORD)
    before = RECORD.read_bytes()

    with pytest.raises(Failure, match=r"another run: it has seed '0', not '"):
        arena("auction.py", dice, seed="1", record=RECORD)
    script(dice, "return '3'")
    with pytest.raises(Failure, match=r"the file 'dice\.py' is not the same"):
        arena("auction.py", dice, record=RECORD)
    assert RECORD.read_bytes() == before


@pytest.mark.parametrize("text", ["My notes", "[1]\n", '{"number": 1}\n{"number":'])
def test_a_file_that_is_no_record_is_refused_and_left_as_it_is(arena, text):
    RECORD.write_text(text)

    with pytest.raises(Failure, match=r"games\.jsonl, line 1, is no game of an arena"):
        arena("auction.py", record=RECORD)
    assert RECORD.read_text() == text


def test_the_results_cannot_be_written_over_the_record(arena):
    with pytest.raises(Failure, match="--json and --record cannot be the same file"):
        arena("auction.py", record=Path("out.json"))


def test_an_illegal_answer_stops_the_run_but_keeps_its_results_or_is_counted(arena):
    bot = script("bot.py", "return '9' if view.seat else '3'")

    with pytest.raises(Failure, match=r"illegal answer.*--count-illegal.*game 2"):
        arena("auction.py", bot, "random", games=4, record=RECORD)
    kept = json.loads(Path("out.json").read_text())
    counted = arena("auction.py", bot, "random", games=2, record=RECORD, count_illegal=True)

    assert (kept["games"], kept["planned"]) == (1, 4)
    assert (counted["illegal"], counted["bots"][bot]["wins"]) == ({bot: 1, "random": 0}, 1)


def start(*words, **pipes):
    command = [*TEAHOUSE, "arena", *map(str, words), "--json", "out.json"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, **pipes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "parallel"), [(signal.SIGKILL, 2), (signal.SIGINT, 2), (signal.SIGINT, 1)]
)
def test_a_run_that_is_ended_halfway_resumes_to_the_same_result(arena, how, parallel):
    pause = "while Path('hold').exists() and Path('games.jsonl').read_bytes().count(10) > 4:"
    lines = pause, "    time.sleep(0.01)", "return random_answer(prompt, random)"
    imports = "import random, time\nfrom pathlib import Path\nfrom teahouse import random_answer\n"
    bots = "auction.py", script("bot.py", *lines, before=imports), "random"
    Path("auction.py").write_text(AUCTION.replace("seconds=0.02", "seconds=600"))
    whole = arena(*bots, games=12)
    Path("out.json").unlink()
    Path("hold").touch()
    RECORD.touch()

    flags = "--games", 12, "--record", RECORD, "--parallel", parallel
    with start(*bots, *flags, stdout=subprocess.PIPE) as run:
        while RECORD.read_bytes().count(b"\n") < 5 and run.poll() is None:
            time.sleep(0.02)
        time.sleep(0.2)
        workers = psutil.Process(run.pid).children()
        # Ctrl-C reaches the whole group, and a kill only its leader.
        (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
        # The workers share these pipes, so this also waits for each of them to end.
        output, errors = run.communicate(timeout=60)

    assert (errors, bool(workers)) == (b"", parallel > 1)
    assert 5 <= len(numbers()) < 12
    if how == signal.SIGINT:
        assert run.returncode == 130
        assert json.loads(Path("out.json").read_text())["games"] == len(numbers())
        assert b"/12 games" in output
    Path("hold").unlink()
    assert arena(*bots, games=12, record=RECORD) == whole
    assert sorted(numbers()) == list(range(1, 13))


@pytest.mark.slow
def test_a_closed_pipe_loses_no_results(arena):
    with start("auction.py", "--games", 3, "--html", "out.html", stdout=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.stderr.read() == b""

    assert json.loads(Path("out.json").read_text())["games"] == 3
    assert Path("out.html").read_text("utf-8").endswith("</html>\n")
