"""Checks the Teahouse that is installed for this Python: it is whole, and serves every game.

Run it from an empty folder. Arguments are passed on to `teahouse serve`.
"""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import trio

import teahouse

REPOSITORY = Path(__file__).resolve().parents[1]
SITE = Path(teahouse.__file__).resolve().parents[1]
PACKAGES = ("protocol", "actors", "clients", "loadtest", "teahouse")


def check_files() -> None:
    assert SITE != REPOSITORY, "This Python imports the checkout, not an installed copy."
    for package in PACKAGES:
        for file in filter(Path.is_file, (REPOSITORY / package).rglob("*")):
            if "__pycache__" not in file.parts:
                assert (SITE / file.relative_to(REPOSITORY)).read_bytes() == file.read_bytes(), file


def check_pages(url: str) -> None:
    web, opener = REPOSITORY / "clients/web", build_opener(ProxyHandler({}))
    for file in filter(Path.is_file, web.rglob("*")):
        with opener.open(f"{url}/static/{file.relative_to(web)}") as served:
            assert served.read() == file.read_bytes(), file


async def play_every_game(url: str) -> None:
    for game in ("ghost", "sanguosha", "skirmish", "freecell", "relay"):
        with trio.fail_after(300):
            async with teahouse.connect(url, name="wheel") as client:
                await client.join(await client.create(game))
                if client.view.public["table"]["status"] == "waiting":
                    await client.start(bots=True)
                await client.answer(await client.next_prompt(), await client.hint())


def main() -> None:
    check_files()
    program = Path(sys.executable).with_name("teahouse")
    command = [program, "serve", "--port=0", "--data=data", "--bot-pace=0", *sys.argv[1:]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())
            assert url, "The server did not start."
            check_pages(url[0])
            trio.run(play_every_game, url[0])
        finally:
            server.terminate()
            server.communicate()
    assert server.returncode == 0, f"The server exited with {server.returncode}."
    print(f"The installed Teahouse serves every game, on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
