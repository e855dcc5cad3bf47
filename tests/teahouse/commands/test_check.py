from pathlib import Path

import pytest

from actors.testing.check.report import Check
from protocol.errors import Failure
from teahouse.checks import check_game
from teahouse.commands.check import command
from teahouse.registry import game_ids

BRIEFLY = {
    "ghost": {
        "games": 4,
        "options": [
            {"in_person": way, "language": each} for way in (False, True) for each in ("en", "zh")
        ],
    },
    "freecell": {"games": 2, "moves": 40},
    "sanguosha": {"games": 1, "seats": 3, "moves": 2000},
    "skirmish": {"games": 1, "moves": 400},
}

LEAKY = """
from tests.actors.testing.broken_games import game, leaks_by_view
GAME = game(leaks_by_view)
"""


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.slow
def test_every_game_passes_a_brief_check(game):
    report = check_game(game, **BRIEFLY.get(game, {"games": 2}))

    untested = [check for check, each in report.verdicts.items() if each.status != "passed"]
    assert untested == ([Check.SECRETS] if game == "relay" else []), str(report)


def test_the_command_prints_each_verdict_and_fails_with_one_line(tmp_path, capsys):
    file = Path(tmp_path, "leaky.py")
    file.write_text(LEAKY)

    with pytest.raises(Failure, match=r"^sample fails: secrets$"):
        command(str(file), games=2)

    printed = capsys.readouterr().out
    assert "ok   The same inputs give the same output under any PYTHONHASHSEED" in printed
    assert "FAIL Changing a secret" in printed
