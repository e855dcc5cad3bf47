"""The author's loop: `teahouse new`, and `teahouse serve --reload`."""

import socket
import subprocess
import sys
import tomllib

import pytest
import trio

from teahouse import connect
from tests.support.command import teahouse
from tests.support.process import TEAHOUSE, clean_environment


@pytest.mark.parametrize(
    ("folder", "complaint"),
    [
        ("五子棋", "cannot be a game's id. Give --id"),
        ("class", "cannot be a game's id"),
        ("random", "already called random"),
        ("Ghost", "already called ghost"),
    ],
)
def test_a_name_that_could_not_be_imported_is_refused(tmp_path, folder, complaint):
    result = teahouse("new", tmp_path / folder)

    assert complaint in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_written_over(tmp_path):
    (tmp_path / "README.md").write_text("Mine")

    assert "is not empty" in teahouse("new", tmp_path, "--id", "mine").stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.slow
def test_a_new_games_tests_pass_at_once(tmp_path):
    assert teahouse("new", tmp_path / "My-Game").returncode == 0

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path / "My-Game",
        capture_output=True,
        text=True,
    )

    assert "3 passed" in done.stdout, done.stdout


def installed(folder):
    """The environment in which a new game is installed, by its own entry point."""
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["teahouse.games"].items()
    info = folder / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[teahouse.games]\n{name} = {target}\n")
    return clean_environment(PYTHONPATH=str(folder))


@pytest.mark.slow
def test_an_edit_reaches_a_game_in_progress_and_a_broken_one_is_outlived(tmp_path):
    teahouse("new", tmp_path / "noughts")
    rules = tmp_path / "noughts" / "noughts" / "rules.py"
    source = rules.read_text("utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*TEAHOUSE, "serve", "--reload", f"--port={port}", f"--data={tmp_path / 'data'}"]

    def read_until(words):
        assert any(words in line for line in server.stdout), f"It never said {words!r}."

    async def question(token=None, table=None):
        async with connect(f"ws://127.0.0.1:{port}/ws", name="Ann", token=token) as client:
            table = table or await client.create("noughts", bots=1)
            await client.join(table)
            return (await client.next_prompt()).label.en, client.token, table

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=installed(tmp_path / "noughts"), **pipes) as server:
        try:
            read_until("Ctrl-C stops it")
            label, *seat = trio.run(question)
            assert label == "Mark a cell."

            rules.write_text(source + "oops(", "utf-8")
            read_until("SyntaxError")
            read_until("at your next edit")
            rules.write_text(source.replace("Mark a cell.", "Pick a cell."), "utf-8")
            read_until("Ctrl-C stops it")

            assert trio.run(question, *seat)[0] == "Pick a cell."
        finally:
            server.terminate()
    assert server.returncode == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_reloading_needs_something_to_watch():
    assert "nothing to watch" in teahouse("serve", "--reload").stderr
