"""`teahouse bot`, and the examples in the manual."""

import os
import re
import shutil
import sys
from pathlib import Path

import playwright
import trio

from clients.sdk import connect, run_bot
from protocol.messages.prompts import Answer
from tests.support.command import teahouse
from tests.support.process import TEAHOUSE, ServerProcess

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLES = DOCS / "examples"


async def run(*command):
    done = await trio.run_process(
        list(map(str, command)), capture_stdout=True, capture_stderr=True, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def bot(*words):
    done = teahouse("bot", *words)
    return done.returncode, done.stdout, done.stderr


async def table_of(url, game, **settings):
    async with connect(url) as client:
        return await client.create(game, bot_seconds=0, **settings)


def node():
    """Playwright brings its own, for a machine that has none."""
    bundled = Path(playwright.__file__).parent / "driver"
    return shutil.which("node", path=os.pathsep.join([str(bundled), os.environ["PATH"]]))


def test_house_bots_find_each_other_by_quick_match(tmp_path):
    # On the shared server, quick match would find the tables of other tests.
    with ServerProcess(tmp_path) as own:
        status, output, errors = bot("ghost", "--count", 9, "--url", own.url)

    assert (status, errors) == (0, "")
    assert len(set(re.findall(r"at table (\w+)", output))) == 1
    assert len(re.findall(r"^bot \d (won|lost|did not win) ", output, re.MULTILINE)) == 9


async def test_the_first_bot_plays_a_game_and_its_rematch_by_invitation_link(url):
    link = f"http://localhost/#/table/{await table_of(url, 'ghost', seats=5, bots=4)}"
    flags = ("--script", EXAMPLES / "first_bot.py", "--games", 2, "--table", link, "--url", url)

    status, output, errors = await run(*TEAHOUSE, "bot", "ghost", *flags)

    assert (status, errors) == (0, "")
    assert len(re.findall(r"first_bot (won|lost|did not win)", output)) == 2


async def test_a_broken_script_is_one_line_that_points_into_it(url, tmp_path):
    script = tmp_path / "broken.py"
    script.write_text("def answer(view, prompt):\n    return 1 / 0\n")
    flags = ("--script", script, "--table", await table_of(url, "relay", seats=1), "--url", url)

    status, _, errors = bot("relay", *flags)

    assert status == 1
    assert errors == f"teahouse: {script}, line 2: ZeroDivisionError: division by zero\n"


async def test_one_blocking_call_plays_a_game(url):
    table = await table_of(url, "relay", seats=1)

    def play():
        return run_bot(lambda view, prompt: Answer("speak", {"text": "hi"}), url=url, table=table)

    assert (await trio.to_thread.run_sync(play)).winners == (0,)


async def test_the_hosting_example_plays_a_game(url):
    status, output, errors = await run(sys.executable, EXAMPLES / "hosting_bot.py", url)

    assert (status, errors) == (0, "")
    assert "Winners: [" in output


async def test_the_javascript_example_plays_a_game(url):
    table = await table_of(url, "ghost", seats=5, bots=4)
    script = EXAMPLES / "random_bot.mjs"

    status, output, _ = await run(node(), "--experimental-websocket", script, url, "ghost", table)

    assert status == 0
    assert output.endswith(("I won.\n", "I did not win.\n"))


def test_the_manual_shows_the_examples_as_they_are():
    manual = (DOCS / "bots.md").read_text(encoding="utf-8")

    assert re.findall(r"```python\n(.*?)```", manual, re.DOTALL) == [
        (EXAMPLES / name).read_text(encoding="utf-8") for name in ("first_bot.py", "hosting_bot.py")
    ]
