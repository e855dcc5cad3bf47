"""`--demo`: keeps a table of house bots playing each game, for anyone to watch."""

from contextlib import suppress

import trio

from actors.server.lobby.directory import Directory
from protocol.errors import Refusal
from protocol.messages.requests import Create

_LOOK_SECONDS = 5


async def keep_demo_tables(directory: Directory) -> None:
    while True:
        # Give saved tables of bots time to load, so that none is opened twice.
        await trio.sleep(0.5)
        reports = (await directory.status()).reports
        playing = {
            report.setup.request.game
            for report in reports
            if report.setup.creator is None and report.seating.status == "running"
        }
        for game in directory.games.values():
            if game.listed and game.id not in playing:
                seats = game.default_seats or game.seats[0]
                with suppress(Refusal):
                    await directory.create(Create(game.id, seats, bots=seats), None, None)
        await trio.sleep(_LOOK_SECONDS)
