"""`teahouse cards`, and the editor's tools on a real server."""

import orjson
import pytest

from teahouse.registry import skirmish
from teahouse.registry.content import Content
from tests.support.command import teahouse

NEWT = "cards: {name: {en: Newt, zh: 蝾螈}, type: spell, cost: 1, play: {do: {draw: 2}}}"


def test_check_reports_on_every_file_and_fails_if_any_has_a_fault(tmp_path):
    good, bad, broken = (tmp_path / name for name in ("good.yaml", "bad.yaml", "broken.yaml"))
    good.write_bytes(NEWT.encode("utf-16"))
    bad.write_text("cards:\n- {name: Imp, type: spell, play: {do: {use: Nwet}}}")
    broken.write_text("cards: [")
    result = teahouse("cards", "check", good, bad, broken)
    first, second, third = result.stdout.splitlines()
    assert first == f"{good}: 1 card and 0 decks, with no faults."
    assert second == (
        f"{bad}:2: Imp: cards[0].play.do[0].use: there is no card 'Nwet'. Did you mean 'newt'?"
    )
    assert third.startswith(f"{broken}: Line 1: a comma, a value or a closing bracket")
    assert (result.returncode, "2 faults." in result.stderr) == (1, True)


def test_a_warning_fails_the_check_but_the_set_is_served_and_may_be_sent(tmp_path, capsys):
    (file := tmp_path / "set.yaml").write_text(text := NEWT.replace("2}", "you.hand}"))
    result = teahouse("cards", "check", file)
    assert (result.returncode, "Write 'you.hand.size'." in result.stdout) == (1, True)
    game = skirmish.load(Content(cards=(file,)))
    assert capsys.readouterr().err == f"Warning: {result.stdout}"
    *_, served, sent = game.prepare(game.options(cards=text), None).cards
    assert served == sent
    assert orjson.loads(sent)["cards"][0]["play"]["do"] == [{"draw": "you.hand"}]


def test_show_says_that_it_is_not_for_a_package(tmp_path):
    (file := tmp_path / "mine.yaml").write_text("id: mine\nname: Mine")
    result = teahouse("cards", "show", file)
    assert (result.returncode, "only for Skirmish sets" in result.stderr) == (1, True)


def test_a_missing_file_is_one_line(tmp_path):
    result = teahouse("cards", "check", tmp_path / "none.yaml")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "none.yaml cannot be read" in result.stderr


def test_show_and_schema_speak_chinese(tmp_path):
    (file := tmp_path / "set.yaml").write_text(NEWT)
    assert (
        teahouse("cards", "show", file, "--language", "zh").stdout
        == "蝾螈 (1) 法术\n  抽两张牌。\n"
    )
    assert (
        orjson.loads(teahouse("cards", "schema", "--language", "zh").stdout)["title"] == "牌组文件"
    )


def test_a_server_imports_checks_and_exports_a_set(server):
    def tool(name, body):
        return server.http(f"/games/skirmish/{name}", method="POST", body=body)

    _, imported = tool("import", NEWT.upper().encode("utf-16"))
    _, exported = tool("export", orjson.dumps(imported["set"]))
    _, checked = tool("check", exported["text"].encode())
    assert checked["cards"]["newt"]["text"] == {"en": "Draw two cards.", "zh": "抽两张牌。"}
    assert tool("import", b"[]")[0] == 400


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("cards: []", [], "0 cards and 0 decks"),
        ("name: Mine\ncards: {name: Imp, type: spell}", [], "there is no section 'name'"),
        ("id: mine\nname: Mine", [], "0 cards, 0 skills and 0 generals"),
        ("cards: {id: a, name: A, text: A, type: basic}", [], "id: this is required"),
        ("title: Mine", [], "Cannot tell whether this is a Skirmish set"),
        ("- 3x Quill Newt", [], "Cannot tell whether this is a Skirmish set"),
        ("# Nothing yet.", [], "This file is empty."),
        ("card: []", ["--game", "skirmish"], "Did you mean 'cards'?"),
        ("[]", ["--game", "sanguosha"], "A package is an object"),
    ],
)
def test_check_tells_a_set_from_a_package_or_says_that_it_cannot(tmp_path, text, flags, said):
    (file := tmp_path / "mine.yaml").write_text(text)
    assert said in teahouse("cards", "check", file, *flags).stdout
