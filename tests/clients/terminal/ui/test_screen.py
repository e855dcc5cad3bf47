import os

import pytest
from rich.live import Live
from rich.text import Text

from clients.terminal.ui.keyboard import LineEditor
from clients.terminal.ui.screen import LiveScreen, Pane, Screen
from tests.clients.terminal.screens import console, seen


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("tex\x7fa\n", ["tea"]),
        ("喝水\x7f茶\n", ["喝茶"]),
        ("green coffee \x17tea\n", ["green tea"]),
        ("coffee\x15tea\n", ["tea"]),
        ("t\x1b[De\x1b[1;5Ca\x07\n", ["tea"]),
        ("tea\n\x1b[A\n", ["tea", "tea"]),
        ("te\x04a\n", ["tea"]),
    ],
)
def test_keys_edit_the_line(keys, lines):
    assert list(LineEditor().press(keys)) == lines


def test_control_d_on_an_empty_line_ends_the_input():
    with pytest.raises(EOFError):
        list(LineEditor().press("\x04"))


async def test_a_file_of_answers_reads_the_same_however_it_was_saved(tmp_path):
    file = tmp_path / "answers.txt"
    file.write_bytes("\ufeff1\r\n茶\r\nlast".encode())
    screen, descriptor = Screen(console(), "en"), os.open(file, os.O_RDONLY)

    await screen.listen(descriptor)
    os.close(descriptor)

    assert [await screen.line() for _ in range(3)] == ["1", "茶", "last"]
    with pytest.raises(EOFError):
        await screen.line()


def live_screen(height):
    paper = console(height=height)
    region = Live(console=paper, auto_refresh=False)
    return LiveScreen(paper, "en", region), region


async def test_in_a_short_window_the_question_and_the_typed_line_stay_in_sight():
    screen, region = live_screen(height=8)

    await screen.type("half a cl")
    screen.show(Pane(1, Text("\n".join("abcdefghij")), Text("Why?\n1 So"), lambda: Text("0:09 ")))

    assert seen(region.renderable).splitlines() == [
        *"abc",
        "… /view shows the rest",
        "Why?",
        "1 So",
        "0:09 > half a cl",
    ]


@pytest.mark.parametrize(("typed", "kept"), [("2", ""), ("/say hel", "/say hel")])
async def test_a_half_typed_answer_never_goes_to_the_next_question(typed, kept):
    screen, _ = live_screen(height=24)
    await screen.type(typed)

    screen.drop_answer()
    await screen.type("\n")

    assert await screen.line() == kept
