import os
import subprocess
from pathlib import Path

import pytest

from tests.support import process
from tests.support.command import teahouse
from tests.support.process import TEAHOUSE, clean_environment

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["serve", "--prot", "1"], "Unknown option: --prot. Did you mean --port?"),
        (["arena", "gost", "house"], "There is no game 'gost'. Did you mean 'ghost'?"),
        (["freecell", "verify", "missing.txt"], "missing.txt: No such file or directory."),
    ],
)
def test_a_failed_command_says_why_in_one_line(words, complaint):
    result = teahouse(*words)
    assert (result.returncode, result.stderr) == (1, f"teahouse: {complaint}\n")


def test_a_commands_help_is_its_whole_docstring():
    assert "TEAHOUSE_PORT" in teahouse("serve", "--help").stdout


def test_a_closed_pipe_is_no_cause_for_complaint():
    reader, writer = os.pipe()
    os.close(reader)

    with os.fdopen(writer, "wb") as pipe:
        result = subprocess.run(
            [*TEAHOUSE, "freecell", "deal", "1"],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=clean_environment(PYTHONUNBUFFERED=""),
        )

    assert (result.returncode, result.stderr) == (1, b"")


def test_chinese_does_not_break_a_terminal_that_has_none(tmp_path):
    cards = tmp_path / "set.yaml"
    cards.write_text(
        "cards: [{id: tea, name: 茶, type: creature, cost: 1, power: 1, toughness: 1}]", "utf-8"
    )

    result = process.teahouse("cards", "show", cards, PYTHONIOENCODING="ascii")

    assert (result.returncode, result.stderr) == (0, "")
    assert "\\u8336" in result.stdout


def test_the_readmes_bot_is_the_example_that_the_tests_run():
    assert (ROOT / "docs/examples/first_bot.py").read_text() in (ROOT / "README.md").read_text(
        "utf-8"
    )
