import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import TEAHOUSE, clean_environment

ROOT = Path(__file__).parents[2]
SCRIPT = str(Path(sys.executable).with_name("teahouse"))
OURS = ("protocol", "actors", "clients", "loadtest")


def run(command, folder, *search):
    return subprocess.run(
        command,
        cwd=folder,
        env=clean_environment(PYTHONPATH=os.pathsep.join(map(str, (*search, ROOT)))),
        capture_output=True,
        text=True,
        # A job in the background inherits a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def plant(folder, *names, text="raise SystemExit('the wrong module')"):
    for name in names:
        (folder / f"{name}.py").write_text(text)


@pytest.mark.slow
def test_the_command_and_its_children_ignore_modules_in_the_working_directory(tmp_path):
    plant(tmp_path, *OURS, "random", "rich")
    one_turn = '{"turns": 1}'

    result = run([*TEAHOUSE, "check", "relay", "--games", "1", "--options", one_turn], tmp_path)

    assert (result.returncode, result.stderr) == (0, "")


def test_the_command_gets_its_own_packages_whatever_is_on_the_path(tmp_path):
    plant(tmp_path, *OURS)

    result = run([SCRIPT, "freecell", "deal", "1"], tmp_path, tmp_path)

    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("imports", ["teahouse, clients", "clients, teahouse.cards"])
def test_a_program_is_told_which_of_its_files_is_in_the_way(tmp_path, imports):
    plant(tmp_path, "clients", text="")
    plant(tmp_path, "my_bot", text=f"import {imports}")

    result = run([sys.executable, "my_bot.py"], tmp_path)

    assert result.stderr.splitlines()[-1] == (
        f"ImportError: {tmp_path / 'clients.py'} hides Teahouse's own package `clients`. Rename it."
    )


@pytest.mark.parametrize("command", [TEAHOUSE, [SCRIPT]])
def test_ctrl_c_is_quiet_while_the_command_is_still_being_imported(tmp_path, command):
    plant(tmp_path, "trio", text="import signal; signal.raise_signal(signal.SIGINT)")

    result = run([*command, "--version"], tmp_path, tmp_path)

    assert (result.returncode, result.stderr) == (130, "")


def test_ctrl_c_lets_a_running_command_clean_up(tmp_path):
    text = "import signal\ntry: signal.raise_signal(signal.SIGINT)\nfinally: print('tidied')"
    plant(tmp_path, "game", text=text)

    result = run([*TEAHOUSE, "schema", "game.py"], tmp_path)

    assert (result.returncode, result.stdout, result.stderr) == (130, "tidied\n", "")
