"""The whole server inside a test: memory streams, a store in memory, and no threads.

So it can run on Trio's virtual clock. `restart` is a crash: nothing is given time to finish.
"""

from contextlib import asynccontextmanager, closing
from functools import cache
from importlib.resources import files
from pathlib import Path

import h11
import orjson
import trio
from trio.testing import memory_stream_pair, wait_all_tasks_blocked

from actors.journal.stores.base import StoreError
from actors.journal.stores.sqlite import SqliteStore
from actors.runtime.limits import Limits
from actors.runtime.supervision import owned_tasks
from actors.server.daemon import open_daemon
from actors.server.net.sockets import Transport
from actors.server.settings import Settings
from teahouse.registry import load_game
from tests.support.visitor import Visitor

ADMIN = {"authorization": "Bearer open sesame"}

_shipped = cache(load_game)


class FaultyStore:
    """Fails on demand. With `after`, a commit takes effect and then reports failure."""

    def __init__(self, store):
        self._store = store
        self.fault = None
        self.after = False
        self.free = None

    def commit(self, writes, now):
        if self.fault and not self.after:
            raise StoreError(self.fault)
        result = self._store.commit(writes, now)
        if self.fault:
            raise StoreError(self.fault)
        return result

    def free_bytes(self):
        return self.free

    def __getattr__(self, name):
        return getattr(self._store, name)


class House:
    def __init__(self, nursery, games, settings, store):
        self.games = {game.id: game for game in games}
        self.settings = settings
        self.store = FaultyStore(store)
        self.daemon = None
        self._nursery = nursery

    async def start(self):
        self._stopped = trio.Event()
        self.daemon = await self._nursery.start(self._run)

    async def restart(self, *games):
        """Crash, and come back with new versions of some games."""
        self.daemon.nursery.cancel_scope.cancel()
        await self._stopped.wait()
        self.games |= {game.id: game for game in games}
        await self.start()

    def dial(self, peer="127.0.0.1", streams=None):
        ours, theirs = streams or memory_stream_pair()

        def send_now(data):
            try:
                ours.receive_stream.put_data(data)
            except trio.ClosedResourceError:
                raise BrokenPipeError from None
            return len(data)

        transport = Transport(theirs, peer, None if streams else send_now)
        self.daemon.nursery.start_soon(self.daemon.listener.serve, transport, name="connection")
        return ours

    async def connect(self, peer="127.0.0.1", headers=(), streams=None, **manners):
        return await Visitor(self.dial(peer, streams), **manners).open(self._nursery, headers)

    async def visit(self, name="ann", peer="127.0.0.1", **hello):
        visitor = await self.connect(peer)
        assert (await visitor.hello(name, **hello))["type"] == "welcome"
        return visitor

    async def come_back(self, visitor, table):
        again = await self.visit("someone", token=visitor.token)
        assert (reply := await again.ask("join", table=table))["type"] == "joined", reply
        return again

    async def seat(self, people, game="relay", **create):
        """A table with that many people in its first seats. The first created it."""
        visitors = [await self.visit(f"p{number}") for number in range(people)]
        table = await visitors[0].create(game, **{"seats": people, **create})
        for visitor in visitors:
            assert (await visitor.ask("join", table=table))["type"] == "joined"
        await wait_all_tasks_blocked()
        return table, *visitors

    async def watch(self, table):
        watcher = await self.visit("watcher")
        assert (await watcher.ask("watch", table=table))["type"] == "joined"
        return watcher

    async def http(self, target, method="GET", headers=None, body=b"", peer="127.0.0.1"):
        """The status, the body (parsed, if it is JSON) and the headers."""
        client = h11.Connection(h11.CLIENT)
        fields = {"host": "tea.test", "content-length": str(len(body)), **(headers or {})}
        request = h11.Request(method=method, target=target, headers=list(fields.items()))
        async with self.dial(peer) as stream:
            await stream.send_all(client.send(request) + client.send(h11.Data(body)))
            data = b""
            while not isinstance(event := client.next_event(), h11.EndOfMessage):
                if event is h11.NEED_DATA:
                    client.receive_data(await stream.receive_some())
                elif isinstance(event, h11.Response):
                    response = event
                else:
                    data += event.data
        found = {name.decode(): value.decode() for name, value in response.headers}
        is_json = data and found.get("content-type") == "application/json"
        return response.status_code, orjson.loads(data) if is_json else data, found

    async def _run(self, task_status):
        web = Path(str(files("clients"))) / "web"
        async with open_daemon(self.settings, dict(self.games), self.store, web, _inline) as daemon:
            task_status.started(daemon)
            await trio.sleep_forever()
        self._stopped.set()


@asynccontextmanager
async def open_house(*games, limits=None, store=None, **settings):
    """Serves relay, and any other games, given by id or as they are."""
    served = [_shipped(game) if isinstance(game, str) else game for game in ("relay", *games)]
    chosen = Settings(limits=Limits(**(limits or {})), admin_token="open sesame", **settings)
    # On a virtual clock, a test that waits in vain would otherwise spin for ever.
    with closing(store or SqliteStore.in_memory()) as opened, trio.fail_after(10_000):
        async with owned_tasks() as nursery:
            house = House(nursery, served, chosen, opened)
            await house.start()
            yield house


def task_names():
    def walk(task):
        yield task.name
        for nursery in task.child_nurseries:
            for child in nursery.child_tasks:
                yield from walk(child)

    return sorted(walk(trio.lowlevel.current_root_task()))


async def _inline(call):
    await trio.lowlevel.checkpoint()
    return call()
