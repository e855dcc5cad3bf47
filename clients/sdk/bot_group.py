"""Runs several bots, each on its own connection, and prints how their games go."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

import trio
from attrs import frozen

from clients.sdk.client import Client, connect
from clients.sdk.tasks import open_helpers
from protocol.errors import Failure
from protocol.messages.events import UNFINISHED_REASONS, Ended
from protocol.text import printable

Player: TypeAlias = Callable[[Client], Awaitable[Ended]]
"""Plays one game, at the table where the client sits."""


@frozen
class BotGroup:
    """With a `table`, later games are rematches. Without one, each is a quick match."""

    make: Callable[[], Player]
    url: str
    game: str
    table: str | None
    count: int
    games: int
    name: str
    key: str | None
    password: str | None = None
    language: str | None = None

    async def run(self) -> None:
        """Returns when every bot has played its games. The first failure stops them all."""
        async with open_helpers(wait=True) as nursery:
            for number in range(1, self.count + 1):
                name = self.name if self.count == 1 else f"{self.name} {number}"
                await nursery.start(self._run_one, name)

    async def _run_one(self, name: str, task_status: trio.TaskStatus[None]) -> None:
        play = self.make()
        async with connect(
            self.url, name=name, key=self.key, password=self.password, language=self.language
        ) as client:
            for played in range(self.games):
                if self.table is None:
                    await client.match(self.game)
                else:
                    await client.join(await client.rematch() if played else self.table)
                table = client.view.public["table"]
                if table["game"] != self.game:
                    if table["status"] == "waiting":
                        await client.leave()
                    raise Failure(f"Table {self.table} plays {table['game']}, not {self.game}.")
                print(printable(f"{name} {_arrival(client)}"), flush=True)
                if played:
                    play = self.make()
                else:
                    task_status.started()
                ended = await play(client)
                print(printable(f"{name} {_result(client, ended)} ({ended.reason})."), flush=True)


def _arrival(client: Client) -> str:
    table = client.view.public["table"]
    free = table["seats"] - len(table["players"])
    waiting = f", waiting for {free} more" if free else ""
    return f"sits in seat {client.view.seat} at table {client.table}{waiting}."


def _result(client: Client, ended: Ended) -> str:
    if ended.reason in UNFINISHED_REASONS:
        return "could not finish"
    if client.view.seat in ended.winners:
        return "won"
    return "lost" if ended.winners else "did not win"
