"""Clients for real processes. A `Visitor` follows no redirect, so a test sees each hop."""

from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import trio

from actors.runtime.supervision import owned_tasks
from tests.support.visitor import Visitor

LEASE = "--lease-seconds", 3


class People:
    def __init__(self, nursery, streams):
        self._nursery, self._streams = nursery, streams

    async def dial(self, url, headers=()):
        parts = urlsplit(url)
        stream = await self._streams.enter_async_context(
            await trio.open_tcp_stream("127.0.0.1", parts.port)
        )
        target = parts._replace(scheme="", netloc="").geturl()
        return await Visitor(stream).open(self._nursery, headers, parts.netloc, target)

    async def visit(self, url, token=None, headers=()):
        visitor = await self.dial(url, headers)
        await eventually(partial(visitor.hello, token=token), lambda reply: "token" in reply)
        visitor.url = url
        return visitor

    async def join(self, url, table, token=None):
        """Go wherever the table is, waiting for it if need be."""
        visitor = await self.visit(url, token)
        while (reply := await visitor.ask("join", table=table))["type"] != "joined":
            if reply["type"] == "redirect":
                visitor = await self.visit(reply["url"], visitor.token)
            else:
                assert reply["code"] == "unavailable", reply
                await trio.sleep(0.1)
        return visitor

    async def game_at(self, url, turns=50):
        """A running relay on that very process: its id, and its two players."""
        host = await self.visit(url)
        while True:
            table = await host.create(seats=2, options={"turns": turns})
            if (await host.ask("join", table=table))["type"] == "joined":
                return table, host, await self.join(url, table)


@asynccontextmanager
async def open_people():
    async with AsyncExitStack() as streams, owned_tasks() as nursery:
        with trio.fail_after(100):
            yield People(nursery, streams)


async def eventually(look, is_right=bool):
    while not is_right(found := await look()):  # noqa: ASYNC110
        await trio.sleep(0.1)
    return found


async def http(server, path, **manner):
    return await trio.to_thread.run_sync(partial(server.http, path, **manner))


async def tables_on(server):
    _, status = await http(server, "/admin/status", admin=True)
    return {each["table"]: each for each in status["tables"]}


def lines(visitor):
    return [event["text"] for event in visitor.events("spoke")]
