import sys

import pytest

from clients.scripts import load_bot, load_script
from protocol.errors import Failure

SCRIPT = 'def answer(view, prompt):\n    return "茶"\n'


@pytest.fixture(autouse=True)
def _forget_neighbours(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("tea_plan", None)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        f"# coding: gbk\n{SCRIPT}".encode("gbk"),
    ],
    ids=["bom", "utf-16", "declared"],
)
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, data):
    (file := tmp_path / "BOT.PY").write_bytes(data)

    assert load_bot(file)(None, None) == "茶"


def test_an_edit_is_seen_at_once(tmp_path):
    assert load_script(write(tmp_path / "bot.py", "n = 1"), "n") == 1
    assert load_script(write(tmp_path / "bot.py", "n = 2"), "n") == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\ndef answer(:", r"bot\.py, line 2: SyntaxError"),
        ("import sys\nsys.exit(3)", r"bot\.py, line 2: SystemExit: 3"),
        ("import tea_plan", r"tea_plan\.py, line 3: ZeroDivisionError"),
        ("answer = 5", "`answer` must be a function"),
        ("reply = print", "does not define `answer`"),
    ],
)
def test_a_fault_is_placed_in_the_script_or_its_neighbour(tmp_path, text, complaint):
    write(tmp_path / "tea_plan.py", "\n\n1 / 0")

    with pytest.raises(Failure, match=complaint):
        load_bot(write(tmp_path / "bot.py", text))


def test_one_version_of_a_bot_never_gets_anothers_neighbour(tmp_path):
    for version in ("v1", "v2"):
        write(tmp_path / version / "tea_plan.py", f"name = {version!r}")
        write(tmp_path / version / "bot.py", "from tea_plan import name")

    assert load_script(tmp_path / "v1" / "bot.py", "name") == "v1"
    with pytest.raises(Failure, match="cannot both be imported"):
        load_script(tmp_path / "v2" / "bot.py", "name")
