"""Servers for clients to meet: a scripted one, and a wire to the real one that can be cut."""

import json
from contextlib import asynccontextmanager, suppress
from functools import partial
from urllib.parse import urlsplit

import trio
from trio_websocket import ConnectionClosed, serve_websocket

from clients.sdk.tasks import open_helpers


def joined(table="t", prompt=None, events=()):
    view = {"public": {}, "private": {}}
    return {
        **{"type": "joined", "table": table, "seat": 0, "view": view, "events": events},
        **{"prompt": prompt, "timer": None, "answered": None},
    }


class Scripted:
    """Greets anyone. Each other request gets the next reply: a message, or a close code."""

    def __init__(self, replies):
        self.replies = list(replies)
        self.heard = []
        self.url = None

    @property
    def asked(self):
        return [request["type"] for request in self.heard]

    async def handle(self, request):
        socket = await request.accept()
        with suppress(ConnectionClosed):
            while True:
                self.heard.append(message := json.loads(await socket.get_message()))
                welcome = {"type": "welcome", "token": "secret", "games": [], "tables": []}
                reply = welcome if message["type"] == "hello" else self.replies.pop(0)
                if isinstance(reply, int):
                    await socket.aclose(reply)
                else:
                    await socket.send_message(json.dumps({**reply, "ref": message["ref"]}))


@asynccontextmanager
async def scripted(*replies):
    server = Scripted(replies)
    async with open_helpers() as helpers:
        listening = await helpers.start(serve_websocket, server.handle, "127.0.0.1", 0, None)
        server.url = f"ws://127.0.0.1:{listening.port}/ws"
        yield server


@asynccontextmanager
async def listening(handle):
    async with open_helpers() as helpers:
        listeners = await helpers.start(partial(trio.serve_tcp, handle, 0, host="127.0.0.1"))
        yield f"127.0.0.1:{listeners[0].socket.getsockname()[1]}"


class Wire:
    """Passes bytes on, except that it can lose the next ones `up` or `down` and hang up."""

    def __init__(self, url):
        self.cut_next = None
        self.frozen = set()
        self.connections = []
        self._port = urlsplit(url).port

    async def handle(self, client):
        self.connections.append(client)
        server = await trio.open_tcp_stream("127.0.0.1", self._port)
        async with server, trio.open_nursery() as both:
            both.start_soon(self._copy, client, server, "up", both.cancel_scope)
            both.start_soon(self._copy, server, client, "down", both.cancel_scope)

    async def _copy(self, source, target, direction, scope):
        with suppress(trio.BrokenResourceError):
            async for data in source:
                if self.cut_next == direction:
                    self.cut_next = None
                    break
                if not {source, target} & self.frozen:
                    await target.send_all(data)
        scope.cancel()
