"""Saves the public names, and a store with a finished and an unfinished game of each kind.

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
from tests.saved.surface import surface
from tests.support.process import ServerProcess, teahouse

TABLES = {
    "ghost": {"seats": 5},
    "sanguosha": {"seats": 3},
    "skirmish": {"seats": 2},
    "freecell": {"seats": 1},
    "relay": {"seats": 2},
}
MOVES_BEFORE_STOPPING = {"ghost": 2, "relay": 3}


async def play(server, game, finish):
    create = {**TABLES[game.id], "bots": TABLES[game.id]["seats"] - 1, "turn_seconds": 600}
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
            "game": game.id,
            "table": table,
            "token": client.token,
            "events": view.events,
            "view": {"public": view.public, "private": view.private},
            "prompt": view.prompt and view.prompt.id,
            "answered": view.answered,
        }


def main(name):
    games = load_games()
    with tempfile.TemporaryDirectory() as scratch, ServerProcess(Path(scratch)) as server:
        seen = [
            trio.run(play, server, games[game], finish)
            for finish in (True, False)
            for game in TABLES
        ]
        assert teahouse("backup", Path(scratch, "copy"), "--data", server.data).returncode == 0
        store = Path(scratch, "copy", "teahouse.sqlite").read_bytes()
    names = "\n".join(surface()).encode()
    for kind, data in (("sqlite", store), ("seen.json", orjson.dumps(seen)), ("surface", names)):
        Path(__file__).with_name(f"{name}.{kind}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main(sys.argv[1])
