from pathlib import Path

import pytest

from tests.support.process import teahouse

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["serve", "--prot", "1"], "Unknown option: --prot. Did you mean --port?"),
        (["arena", "gost", "house"], "There is no game 'gost'. Did you mean 'ghost'?"),
    ],
)
def test_a_failed_command_says_why_in_one_line(words, complaint):
    result = teahouse(*words)
    assert (result.returncode, result.stderr) == (1, f"teahouse: {complaint}\n")


def test_chinese_does_not_break_a_terminal_that_has_none(tmp_path):
    cards = tmp_path / "set.yaml"
    cards.write_text(
        "cards: [{id: tea, name: 茶, type: creature, cost: 1, power: 1, toughness: 1}]", "utf-8"
    )

    result = teahouse("cards", "show", cards, PYTHONIOENCODING="ascii")

    assert (result.returncode, result.stderr) == (0, "")
    assert "\\u8336" in result.stdout


def test_the_readmes_bot_is_the_example_that_the_tests_run():
    assert (ROOT / "docs/examples/first_bot.py").read_text() in (ROOT / "README.md").read_text(
        "utf-8"
    )
