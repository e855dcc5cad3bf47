"""A machine that pauses or starves the process does not make honest code look hung."""

import os
import signal
import subprocess
import sys
import time

import pytest

from actors.runtime import stopwatch


@pytest.mark.parametrize(
    ("wall", "cpu", "queued", "counted"),
    [
        pytest.param(0.1, 0.1, 0, 0.1, id="computing"),
        pytest.param(0.1, 0, 0, 0.1, id="asleep"),
        pytest.param(0.1, 0.02, 0.08, 0.02, id="starved"),
        pytest.param(60, 0.03, 0, 0.03, id="paused"),
        pytest.param(2, 2, 0, 2, id="in C code"),
        pytest.param(1, 0, 0, 0.005, id="asleep while the ticks are late"),
    ],
)
def test_only_the_codes_own_time_counts(monkeypatch, wall, cpu, queued, counted):
    readings = [(7, 5, 3), (7 + wall, 5 + cpu, 3 + queued)]
    monkeypatch.setattr(stopwatch, "_read_clocks", iter(readings).__next__)
    watch = stopwatch.Stopwatch(0.1)
    watch.tick()

    assert watch.seconds == pytest.approx(counted)


HONEST_STEP = """
import pathlib, sys, time, trio
from actors.runtime.guard import Watch
from actors.runtime.limits import Limits
from actors.runtime.shares import Accounts
from actors.server.watchdog import open_watchdog
from actors.testing.watchdog import watchdog

def step():
    print(flush=True)
    until = time.process_time() + 0.3
    while time.process_time() < until:
        pass

async def check():
    with watchdog(0.8):
        step()

async def server():
    with open_watchdog(pathlib.Path(sys.argv[2]), 0.8) as dog:
        with Watch(dog.guard, Accounts(Limits()).meter(None), "table", "game"):
            step()

trio.run(globals()[sys.argv[1]])
"""


def pause(process):
    for _ in range(10):
        time.sleep(0.02)
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.2)
        process.send_signal(signal.SIGCONT)


def starve(process):
    core = {min(os.sched_getaffinity(0))}
    os.sched_setaffinity(process.pid, core)
    os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    hog = f"import os, time\nos.sched_setaffinity(0, {core})\nuntil = time.time() + 2\n"
    subprocess.run([sys.executable, "-c", hog + "while time.time() < until: pass"], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("trouble", [pause, starve] if sys.platform == "linux" else [pause])
@pytest.mark.parametrize("guard", ["server", "check"])
def test_an_honest_step_is_spared(tmp_path, guard, trouble):
    command = [sys.executable, "-c", HONEST_STEP, guard, tmp_path / "note"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        trouble(process)

    assert process.returncode == 0
