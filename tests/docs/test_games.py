"""The manual for game authors says what its example does, and the example works."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from teahouse.registry import game_ids, load_game

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = DOCS / "examples" / "poisoner.py"
ITS_TESTS = DOCS / "examples" / "test_poisoner.py"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_tutorial_is_short_and_needs_nothing_else_of_the_project():
    source = TUTORIAL.read_text("utf-8")
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]

    assert len(source.splitlines()) < 100
    packages = {node.module.partition(".")[0] for node in imports}
    assert packages - sys.stdlib_module_names == {"teahouse"}


@pytest.mark.parametrize("page", ["games.md", "board.md", "testing.md"])
def test_the_code_in_the_manual_is_the_examples_own(page):
    quoted = blocks(page, "python")
    examples = "".join(file.read_text("utf-8") for file in TUTORIAL.parent.glob("*.py"))

    assert quoted
    assert [block for block in quoted if block not in examples] == []


@pytest.mark.slow
def test_the_tutorials_own_tests_pass_outside_the_project_and_no_check_is_vacuous(tmp_path):
    call = "check_game(GAME, games=6)"
    stricter = f"assert {{each.status for each in {call}.verdicts.values()}} == {{'passed'}}"
    tests = ITS_TESTS.read_text("utf-8")
    assert call in tests
    (tmp_path / ITS_TESTS.name).write_text(tests.replace(call, stricter), "utf-8")
    (tmp_path / TUTORIAL.name).write_bytes(TUTORIAL.read_bytes())

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-o", "trio_mode=true"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert "3 passed" in done.stdout, done.stdout


def test_the_entry_point_in_the_manual_installs_the_game(tmp_path, monkeypatch):
    (table,) = blocks("games.md", "toml")
    group, line = re.fullmatch(r'\[project.entry-points."(.*)"\]\n(.*)\n', table).groups()
    info = tmp_path / "poisoner-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: poisoner\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[{group}]\n" + line.replace('"', ""))
    (tmp_path / "poisoner.py").write_bytes(TUTORIAL.read_bytes())
    monkeypatch.syspath_prepend(tmp_path)

    assert "poisoner" in game_ids()
    assert load_game("poisoner").name.en == "The Poisoner"
