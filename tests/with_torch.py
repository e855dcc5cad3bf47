"""The tests that need PyTorch and a real model. Only `.ci/language` runs them."""

import runpy
from pathlib import Path

import pytest

from protocol.errors import Failure
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.clients.bots.ghost.measure import MODEL, measure, win_rates

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ghost():
    return load_game("ghost", Content(embeddings=MODEL))


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("language", ["en", "zh"])
async def test_a_bot_finds_who_talks_of_something_else(ghost, language, listed):
    _, after_a_round, guessed = await measure(ghost, language, "held out", listed, trials=100)

    assert after_a_round >= 0.7
    assert guessed >= 0.15


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_each_side_wins_a_fair_share(ghost, language):
    humans, ghosts = await win_rates(ghost, language, seats=9, games=50)

    assert 0.25 <= humans <= 0.75
    assert 0.25 <= ghosts <= 0.75


def test_a_folder_that_holds_no_model_is_refused_in_one_line(tmp_path):
    with pytest.raises(Failure, match=r"^--embeddings: cannot load .*\Z"):
        load_game("ghost", Content(embeddings=str(tmp_path)))


def test_the_training_example_runs(capsys):
    example = runpy.run_path(str(Path(__file__).parents[1] / "docs/examples/train_skirmish.py"))
    example["main"](games=8, test_games=2)

    assert "of 2 new games" in capsys.readouterr().out
