"""`teahouse loadtest`, whole, at a small size."""

import json
import os
import re
import subprocess

import psutil
import pytest

from tests.support.process import TEAHOUSE

pytestmark = pytest.mark.slow

BROKEN_GAME = """
from attrs import evolve
from actors.games.relay.game import RELAY

async def rules(table):
    raise RuntimeError("a bug")

GAME = evolve(RELAY, id="broken", rules=rules)
"""

# The libraries are imported first, since they know that this is not Windows. So does the server.
LIKE_WINDOWS = """
import os, selectors, signal, sys, types
import multiprocessing.popen_spawn_posix, multiprocessing.resource_tracker, psutil, trio

if "serve" not in sys.orig_argv:
    sys.modules["resource"] = None
    sys.modules["signal"] = types.ModuleType("signal")
    vars(sys.modules["signal"]).update({k: v for k, v in vars(signal).items() if k != "SIGKILL"})
    selectors.DefaultSelector = selectors.SelectSelector
    for name in ("killpg", "sched_getaffinity", "sched_setaffinity"):
        vars(os).pop(name, None)
    open("simulated", "w").close()
"""


@pytest.fixture
def url(server):
    return server.url


@pytest.fixture
def loadtest(tmp_path):
    def run(flags):
        command = [
            *TEAHOUSE,
            "loadtest",
            "--json",
            "out.json",
            "--html",
            "out.html",
            "--head-start",
            "5",
            *flags.split(),
        ]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
        assert "Traceback" not in done.stderr
        report = tmp_path / "out.json"
        return done, json.loads(report.read_text()) if report.exists() else None

    return run


def test_tables_are_held_and_every_game_is_finished_and_reported(loadtest, tmp_path):
    done, report = loadtest(
        "--game relay --tables 3 --seats 3 --watchers 1 --seconds 2 --think-ms 20 --processes 2"
    )

    assert done.returncode == 0, done.stdout
    assert (report["ok"], report["tables"], report["errors"]) == (True, 3, 0)
    assert report["finished"] >= 3
    assert report["actions"] == 18 * report["finished"]
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99"]
    assert report["last_seat_ms"]["samples"] == report["latency_ms"]["samples"]
    assert report["generator"]["processes"] == 2
    assert report["server"]["peak_memory_mb"] > 10
    assert report["server"]["filesystem"]
    page = (tmp_path / "out.html").read_text()
    assert page.count("<svg") == 6
    assert not re.search("<script|src=|href=|url\\(", page)


def test_no_answer_is_lost_or_doubled_through_kills_and_drops(loadtest):
    done, report = loadtest(
        "--chaos --kills 2 --drop-rate 0.3 --tables 2 --seats 5 --seconds 2 --think-ms 100"
    )

    assert done.returncode == 0, done.stdout
    assert len(report["chaos"]["kills_at"]) == 2
    assert report["chaos"]["drops"] > 0
    assert report["verified"] == {
        **{"games": report["finished"], "answers": report["actions"]},
        **{"lost": 0, "doubled": 0},
    }


@pytest.mark.parametrize("flags", ["", "--chaos --kills 1"])
def test_a_run_needs_nothing_that_windows_lacks(loadtest, tmp_path, monkeypatch, flags):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    done, report = loadtest(f"--game relay --tables 1 --seats 2 --seconds 1 --think-ms 20 {flags}")

    assert (tmp_path / "simulated").exists()
    assert done.returncode == 0, done.stderr
    assert report["finished"] > 0


def test_a_running_server_fails_a_p99_that_it_cannot_meet(loadtest, url):
    done, report = loadtest(
        f"--url {url} --url {url} --game relay --tables 1 --seats 2 --seconds 2 --think-ms 20 "
        "--max-p99-ms 0.001 --verify"
    )

    assert done.returncode == 1
    assert done.stderr.endswith("over the limit of 0.001.\n")
    assert report["verified"]["games"] == report["finished"]


def test_a_game_that_breaks_is_unfinished(loadtest, tmp_path):
    (tmp_path / "broken.py").write_text(BROKEN_GAME)

    done, report = loadtest("--game broken.py --tables 1 --seats 1 --seconds 0.5")

    assert done.returncode == 1
    assert report["finished"] == 0 < report["unfinished"] == report["errors_by_code"]["unfinished"]


def test_a_search_that_holds_nothing_says_so(loadtest, url):
    done, report = loadtest(
        f"--url {url} --find-capacity --game relay --tables 4 --seats 2 --seconds 1 --think-ms 20 "
        "--max-p99-ms 0.001"
    )

    assert "even 1 table could not be held" in done.stderr
    assert [stage["tables"] for stage in report["capacity"]["stages"]] == [4, 1]
    assert report["mean_tables"] <= 1
    assert report["errors"] == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (
            '--url {url} --game relay --tables 1 --options {{"turns":0}}',
            "turns: must be at least 1",
        ),
        ("--url {url} --chaos --kills 1", "need a server of our own"),
        ("--server-cores 4096", "--server-cores "),
        ("--server-args --nonsense", "The server exited with status 1: teahouse: "),
    ],
)
def test_a_run_that_cannot_begin_names_the_cause(loadtest, url, flags, cause):
    done, report = loadtest(flags.format(url=url))

    assert (done.returncode, report) == (1, None)
    assert cause in done.stderr.splitlines()[-1]


def test_a_run_that_is_told_to_stop_takes_its_server_with_it():
    command = [*TEAHOUSE, "loadtest", "--game", "relay", "--tables", "1", "--seats", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        run.stderr.readline()
        (server,) = [c for c in psutil.Process(run.pid).children() if "serve" in c.cmdline()]
        run.terminate()

        assert run.stderr.read().endswith("Stopped by SIGTERM.\n")
        assert not server.is_running()
