"""A client that speaks raw frames over any stream, and does nothing by itself but answer pings."""

import itertools

import orjson
import trio
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState

from protocol.view import View


class Visitor:
    def __init__(self, stream, *, answers_pings=True):
        self.stream = stream
        self.view = View()
        self.frames = []
        self.raw = []
        self.status = None
        self.close_code = None
        self.gone = False
        self.token = None
        self.answers_pings = answers_pings
        self.reading = trio.CancelScope()
        self.wire = WSConnection(ConnectionType.CLIENT)
        self._refs = itertools.count(1)
        self._changed = trio.Event()
        self._turn = trio.StrictFIFOLock()

    async def open(self, nursery, headers=(), host="tea.test", target="/ws"):
        self.nursery = nursery
        request = events.Request(host, target, extra_headers=list(headers))
        await self.write(self.wire.send(request))
        nursery.start_soon(self._read)
        await self.until(lambda: self.status or self.gone)
        return self

    async def hello(self, name="ann", **fields):
        reply = await self.ask("hello", **{"protocol": 1, "name": name, **fields})
        self.token = reply.get("token")
        return reply

    async def write(self, data):
        async with self._turn:
            await self.stream.send_all(data)

    async def send_text(self, text):
        await self.write(self.wire.send(events.Message(text)))

    async def send(self, kind, /, **fields):
        await self.send_text(orjson.dumps({"type": kind, **fields}).decode())

    async def ask(self, kind, /, **fields):
        """Send a request, and return its direct reply."""
        ref, start = next(self._refs), len(self.frames)
        await self.send(kind, ref=ref, **fields)

        def reply():
            return next((frame for frame in self.frames[start:] if frame.get("ref") == ref), None)

        await self.until(lambda: reply() or self.gone)
        assert reply(), f"closed with {self.close_code} before {kind} was answered"
        return reply()

    async def refused(self, kind, /, **fields):
        """The code that a request is refused with."""
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def create(self, game="relay", **fields):
        reply = await self.ask("create", game=game, **fields)
        assert reply["type"] == "created", reply
        return reply["table"]

    async def speak(self, text="hi"):
        """Answer relay's prompt, once it has come."""
        await self.until(lambda: self.view.prompt)
        return await self.ask(
            "answer", prompt=self.view.prompt.id, option="speak", inputs={"text": text}
        )

    async def until(self, test):
        while not test():
            await self._changed.wait()

    async def drop(self):
        self.reading.cancel()
        await trio.aclose_forcefully(self.stream)

    def events(self, *types):
        return [event for event in self.view.events if event["type"] in types]

    @property
    def table(self):
        return self.view.public["table"]

    async def _read(self):
        parts = []
        with self.reading:
            try:
                async for data in self.stream:
                    if self.wire.state is not ConnectionState.CLOSED:
                        self.wire.receive_data(data)
                    for event in self.wire.events():
                        await self._take(event, parts)
                    self._notify()
            except (trio.BrokenResourceError, trio.ClosedResourceError):
                pass
            self.gone = True
            self._notify()

    async def _take(self, event, parts):
        match event:
            case events.AcceptConnection():
                self.status = 101
            case events.RejectConnection(status_code=status):
                self.status = status
            case events.Ping() if self.answers_pings:
                await self.write(self.wire.send(event.response()))
            case events.CloseConnection(code=code):
                self.close_code = code
            case events.TextMessage(data=data, message_finished=finished):
                parts.append(data)
                if finished:
                    self.raw.append("".join(parts))
                    self.frames.append(orjson.loads(self.raw[-1]))
                    if self.frames[-1]["type"] in ("joined", "update"):
                        self.view.take(orjson.loads(self.raw[-1]))
                    parts.clear()

    def _notify(self):
        self._changed.set()
        self._changed = trio.Event()
