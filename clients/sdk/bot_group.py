"""Runs several bots, each on its own connection, and reports how their games go."""

from collections.abc import Callable
from random import Random

import trio
from attrs import frozen

from clients.sdk.client import Client, connect
from clients.sdk.tasks import open_helpers
from protocol.errors import Failure
from protocol.messages.events import UNFINISHED_REASONS, Ended
from protocol.text import printable
from protocol.view import BotMaker


@frozen
class BotGroup:
    """With a `table`, later games are rematches. Without one, each is a quick match."""

    url: str
    game: str
    table: str | None = None
    count: int = 1
    games: int = 1
    name: str = "bot"
    key: str | None = None


async def run_bot_group(group: BotGroup, make: BotMaker, report: Callable[[str], None]) -> None:
    """Returns when every bot has played its games. The first failure stops them all."""
    async with open_helpers(wait=True) as nursery:
        for number in range(1, group.count + 1):
            name = group.name if group.count == 1 else f"{group.name} {number}"
            await nursery.start(_run_one, group, name, make, report)


async def _run_one(
    group: BotGroup,
    name: str,
    make: BotMaker,
    report: Callable[[str], None],
    task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED,
) -> None:
    bot = make(Random())
    async with connect(group.url, name=name, key=group.key) as client:
        for played in range(group.games):
            if group.table is None:
                await client.match(group.game)
            else:
                await client.join(await client.rematch() if played else group.table)
            table = client.view.public["table"]
            if table["game"] != group.game:
                if table["status"] == "waiting":
                    await client.leave()
                raise Failure(f"Table {group.table} plays {table['game']}, not {group.game}.")
            report(printable(f"{name} {_arrival(client)}"))
            if played:
                bot = make(Random())
            else:
                task_status.started()
            ended = await client.play(bot)
            report(printable(f"{name} {_result(client, ended)} ({ended.reason})."))


def _arrival(client: Client) -> str:
    table = client.view.public["table"]
    free = table["seats"] - len(table["players"])
    waiting = f", waiting for {free} more" if free else ""
    return f"sits in seat {client.view.seat} at table {client.table}{waiting}."


def _result(client: Client, ended: Ended) -> str:
    if ended.reason in UNFINISHED_REASONS:
        return "could not finish"
    return (
        "won" if client.view.seat in ended.winners else "lost" if ended.winners else "did not win"
    )
