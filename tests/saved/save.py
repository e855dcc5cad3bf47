"""Saves the public names, and a store with a club and each kind of game, finished and not.

    python -m tests.saved.save NAME

Run it for each release. Every later version must open what it writes, so never save over one
that has been released.
"""

import lzma
import sys
import tempfile
from pathlib import Path
from random import Random

import orjson
import trio

from clients.sdk import connect
from protocol.view import consult
from teahouse.registry import load_games
from tests.saved.club import read_club, start_club
from tests.saved.surface import surface
from tests.support.process import ServerProcess, teahouse

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PACKAGE = """
id: envoys
name: {en: Envoys, zh: 使节}
cards:
  - {id: gift, name: Gift, text: Draw a card., type: trick, subtypes: instant, intent: help,
     targets: {players: others}, resolve: {draw: 1}}
deck: {gift: [♥6, ♣9]}
"""
PACKAGES = ["tricks", "equipment", "ex", "generals", "maneuvering", "wind", "fire", "envoys"]
CARD_SET = {"cards": (EXAMPLES / "tea_set.yaml").read_text("utf-8"), "decks": ["newt_pond"]}

# Each name begins with its game's id.
TABLES = {
    "ghost": {"seats": 5},
    "ghost with its own words": {"seats": 5, "options": {"pairs": [["绿茶", "红茶"]]}},
    "sanguosha": {"seats": 3},
    "sanguosha with every package": {"seats": 5, "options": {"packages": PACKAGES}},
    "skirmish": {"seats": 2},
    "skirmish with a card set": {"seats": 2, "options": CARD_SET},
    "freecell": {"seats": 1},
    "relay": {"seats": 2},
}
MOVES_BEFORE_STOPPING = {"ghost": 2, "relay": 3}


async def play(server, games, kind, finish):
    game = games[kind.split()[0]]
    # No prompt may run out before the store is copied.
    times = {"turn_seconds": 600, "response_seconds": 600}
    create = {**TABLES[kind], "bots": TABLES[kind]["seats"] - 1, **times}
    async with connect(server.url, name="Ann 茶") as client:
        table = await client.create(game.id, seed=f"{game.id} {finish}", bot_seconds=0, **create)
        await client.join(table)
        bot = game.bot(Random(1))
        if finish:
            await client.play(bot)
        else:
            for _ in range(MOVES_BEFORE_STOPPING.get(game.id, 12)):
                prompt = await client.next_prompt()
                await client.answer(prompt, await consult(bot, client.view, prompt))
            assert await client.next_prompt(), f"{game.id} ended too soon"
            # Any bots that were asked at the same time have answered by then.
            await trio.sleep(0.5)
        view = client.view
        return {
            "game": kind,
            "table": table,
            "token": client.token,
            "events": view.events,
            "view": {"public": view.public, "private": view.private},
            "prompt": view.prompt and view.prompt.id,
            "answered": view.answered,
        }


def main(name):
    games = load_games()
    with tempfile.TemporaryDirectory() as scratch:
        package, copy = Path(scratch, "envoys.yaml"), Path(scratch, "copy")
        package.write_text(PACKAGE, "utf-8")
        with ServerProcess(Path(scratch), "--package", package) as server:
            token = trio.run(start_club, server)
            seen = [
                trio.run(play, server, games, kind, finish)
                for finish in (True, False)
                for kind in TABLES
            ]
            club = {"token": token, "pages": read_club(server)}
            assert teahouse("backup", copy, "--data", server.data).returncode == 0
        files = {
            "sqlite": (copy / "teahouse.sqlite").read_bytes(),
            "seen.json": orjson.dumps(seen),
            "club.json": orjson.dumps(club),
            "surface": "\n".join(surface()).encode(),
        }
    for kind, data in files.items():
        with Path(__file__).with_name(f"{name}.{kind}.xz").open("xb") as file:
            file.write(lzma.compress(data))


if __name__ == "__main__":
    main(sys.argv[1])
