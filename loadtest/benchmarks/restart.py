"""What a restart costs: the CPU to reload a game, and how long players wait after a `kill -9`.

Run it as `python -m loadtest.benchmarks.restart`, on a machine that is doing nothing else.
"""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from statistics import median

import trio
from attrs import Factory, define
from cyclopts import App

from clients.bots.random_bot import random_answer
from clients.sdk import Client
from clients.sdk.session import Session
from clients.sdk.tasks import open_helpers
from loadtest.generator.client_sockets import ClientSockets
from loadtest.run.machine import raise_descriptor_limit
from loadtest.run.server import OwnServer, open_own_server
from protocol.messages.requests import PROTOCOL, Hello

app = App(name="restart", help=__doc__)

_LONG_GAMES = {"sanguosha": (8, 400), "skirmish": (4, 200), "freecell": (1, 1000)}
"""Each game's seats, and the moves after which it is stopped."""
_PLAYING_AT_ONCE = 20
_HOUR = 3600
# Games wait for one another, and no deadline may move them on meanwhile.
_WINDOWS = dict.fromkeys(("respond", "rescue", "nullify"), _HOUR)


@define(eq=False)
class _Players:
    """Owns the connections to one server, and the games that they have left unfinished."""

    server: OwnServer
    _sockets: ClientSockets
    _helpers: trio.Nursery
    games: list[list[Client]] = Factory(list)
    moves: int = 0
    """All that were made, including those of games that ended too soon to be kept."""
    _sessions: dict[Client, Session] = Factory(dict)
    _seeds: "count[int]" = Factory(count)

    async def connect(self, token: str | None = None) -> Client:
        session = Session([self.server.url], Hello(PROTOCOL, "seat", token), 120, _HOUR)
        session.open_link = self._sockets.open_link
        self._helpers.start_soon(session.run, True)
        await session.connected()
        self._sessions[client := Client(session)] = session
        return client

    async def disconnect(self, clients: list[Client]) -> None:
        for client in clients:
            await self._sessions.pop(client).close()

    async def all_connected(self) -> None:
        for session in self._sessions.values():
            await session.connected()

    async def play(self, game: str, tables: int) -> None:
        """Play at random, until this many more games are still going after their moves."""
        turns = trio.CapacityLimiter(_PLAYING_AT_ONCE)

        async def fill_one() -> None:
            async with turns:
                while (clients := await self._play_one(game))[0].view.ended:
                    await self.disconnect(clients)
                self.games.append(clients)

        async with trio.open_nursery() as nursery:
            for _ in range(tables):
                nursery.start_soon(fill_one)

    async def cpu_seconds(self) -> float:
        """The server's, since the last call."""
        usage = await self.server.usage()
        assert usage is not None
        return usage.cpu_seconds

    async def _play_one(self, game: str) -> list[Client]:
        (seats, left), seed = _LONG_GAMES[game], next(self._seeds)
        clients, random = [await self.connect() for _ in range(seats)], Random(seed)
        table = await clients[0].create(
            game, seats=seats, seed=seed, turn_seconds=_HOUR, deadlines=_WINDOWS
        )

        async def take_seat(client: Client) -> None:
            nonlocal left
            await client.join(table)
            while (prompt := await client.next_prompt()) and left > 0:
                left, self.moves = left - 1, self.moves + 1
                await client.answer(prompt, random_answer(prompt, random))
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            for client in clients:
                nursery.start_soon(take_seat, client)
        # Once this is answered, the first seat has been told of everything before it.
        await clients[0].reclaim()
        return clients


@asynccontextmanager
async def _open_players() -> AsyncIterator[_Players]:
    raise_descriptor_limit()
    # Otherwise the collector walks every player's history, and the players seem slow to return.
    gc.disable()
    async with open_own_server() as server, open_helpers() as helpers:
        helpers.start_soon((sockets := ClientSockets()).run)
        yield _Players(server, sockets, helpers)


@app.command
async def reload(*, tables: int = 40) -> None:
    """The server's CPU to reload a long game and show it to a player, over its CPU to play it."""
    for game, (_, moves) in _LONG_GAMES.items():
        async with _open_players() as players:
            # The first game that a process plays or loads also pays for reading the cards.
            await players.play(game, 1)
            await players.cpu_seconds()
            players.moves = 0
            await players.play(game, tables)
            played = await players.cpu_seconds() * moves / players.moves
            asked = [next(c for c in clients if c.view.prompt) for clients in players.games]
            for clients in players.games:
                await players.disconnect(clients)
            await players.server.kill()
            await players.server.start()
            for before in asked:
                client = await players.connect(before.token)
                await client.join(str(before.table))
                await client.next_prompt()
                if before is asked[0]:
                    await players.cpu_seconds()
            reloaded = await players.cpu_seconds() / tables
        print(
            f"{game:10} {moves:5} moves  {played * 1000:5.0f} ms to play  "
            f"{reloaded * 1000:5.1f} ms to reload  {reloaded / played:5.3f} x"
        )


@app.command
async def kill(*, game: str = "sanguosha", tables: int = 200) -> None:
    """The time from a `kill -9` until every table has acknowledged an answer again."""
    waits = []

    async def answer_again(clients: list[Client]) -> None:
        client = next(each for each in clients if each.view.prompt)
        prompt = client.view.prompt
        assert prompt is not None
        await client.answer(prompt, random_answer(prompt, Random(0)))
        waits.append(trio.current_time() - killed)

    async with _open_players() as players:
        await players.play(game, tables)
        print(f"{tables} tables are {_LONG_GAMES[game][1]} moves in.", file=sys.stderr)
        killed = trio.current_time()
        await players.server.kill()
        async with trio.open_nursery() as nursery:
            for clients in players.games:
                nursery.start_soon(answer_again, clients)
            await players.server.start()
            listening = trio.current_time() - killed
            await players.cpu_seconds()
        await players.all_connected()
        seated, cpu = trio.current_time() - killed, await players.cpu_seconds()
    print(f"The server listened after {listening:.1f} s, and then used {cpu:.1f} s of CPU.")
    half, last = median(waits), max(waits)
    print(f"Half the tables had answered after {half:.1f} s, and all after {last:.1f} s.")
    print(f"Every player was back after {seated:.1f} s.")


if __name__ == "__main__":
    app(backend="trio")
