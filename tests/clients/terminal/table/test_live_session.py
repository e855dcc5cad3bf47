"""What only a real terminal does: the bell, and the guard against a second Enter."""

from contextlib import asynccontextmanager
from io import StringIO

from rich.console import Console
from rich.live import Live
from trio.testing import wait_all_tasks_blocked

from clients.sdk import connect
from clients.sdk.tasks import open_helpers
from clients.terminal.table import presenter
from clients.terminal.table.table_session import TableSession
from clients.terminal.table.transcript import print_transcript
from clients.terminal.ui.form import Form
from clients.terminal.ui.screen import LiveScreen
from protocol.messages.prompts import Answer


@asynccontextmanager
async def relay_for_two(url):
    """Ann is at a terminal, and speaks first. Bo is a program."""
    paper = Console(file=StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
    screen = LiveScreen(paper, "en", Live(console=paper, auto_refresh=False))
    async with connect(url, name="Ann") as ann, connect(url, name="Bo") as bo:
        await ann.join(table := await ann.create("relay", seats=2, options={"turns": 9}))
        await bo.join(table)
        await ann.until(lambda view: view.prompt)
        async with open_helpers() as tasks:
            tasks.start_soon(TableSession(screen, ann, await ann.describe("relay"), "").run)
            yield screen, paper.file, ann, bo


async def go_round(screen, ann, bo, *lines):
    await screen.type("".join(f"{line}\n" for line in (*lines, "hello")))
    await bo.until(lambda view: view.prompt)
    await bo.answer(bo.view.prompt, Answer("speak", {"text": "hi"}))
    await ann.until(lambda view: view.prompt)
    await wait_all_tasks_blocked()


async def test_the_bell_rings_for_a_turn_until_it_is_switched_off(server, monkeypatch):
    monkeypatch.setattr(presenter, "_BELL_AFTER_SECONDS", 0)
    async with relay_for_two(server.url) as (screen, paper, ann, bo):
        await go_round(screen, ann, bo)
        assert paper.getvalue().count("\a") == 2

        await go_round(screen, ann, bo, "/bell")
        assert paper.getvalue().count("\a") == 2


async def test_a_bare_enter_does_not_answer_a_question_that_has_just_come(server, monkeypatch):
    taken, take = [], Form.take
    monkeypatch.setattr(Form, "take", lambda form, line: taken.append(line) or take(form, line))
    monkeypatch.setattr(presenter, "_SETTLE_SECONDS", 60)
    async with relay_for_two(server.url) as (screen, _, ann, bo):
        await go_round(screen, ann, bo, "")

    assert taken == ["hello"]


def test_a_transcript_says_whose_a_secret_line_is(capsys):
    table = {"players": {"0": {"name": "Ann"}}}
    dealt = {"type": "dealt", "label": "Your word is tea.", "seen_by": [0]}
    step = {"type": "update", "at": 0, "events": [dealt], "patch": {"public": {"table": table}}}

    print_transcript({"game": "g", "table": "t", "names": ["Ann"], "seat": "all", "steps": [step]})

    assert "[to Ann] Your word is tea." in capsys.readouterr().out
