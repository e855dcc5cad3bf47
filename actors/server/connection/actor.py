"""The connection actor: reads one client's messages, keeps their limits, and reports errors."""

import trio
from attrs import frozen

from actors.runtime.limits import Limits
from actors.runtime.rate import Bucket
from actors.runtime.shares import Meter, current_meter
from actors.server.club.service import Club
from actors.server.connection.request_router import RequestRouter
from actors.server.lobby.directory import Directory
from actors.server.net.keepalive import Keepalive
from actors.server.net.websocket import Upgrade, WebSocket, open_websocket
from protocol.codec.json import parse
from protocol.errors import CloseCode, Code, Invalid, Refusal
from protocol.messages.replies import Error
from protocol.messages.requests import Answer, Ref, read_request
from protocol.text import Label

# A longer message takes longer to parse, so each run of this many characters counts as one more.
_MESSAGE_CHARS = 2048
# About what a message costs outside this task: in the library's reader, and in the scheduler.
_READING_SECONDS = 0.0001


async def run_connection(upgrade: Upgrade, club: Club, keepalive: Keepalive) -> None:
    directory, settings = club.directory, club.settings
    router, limits = None, settings.limits
    try:
        async with open_websocket(upgrade, limits, keepalive) as websocket:
            outbox = websocket.outbox
            router = RequestRouter(directory, settings, club, outbox, upgrade.address, upgrade.site)
            rate = Bucket(limits.messages_per_second, limits.message_burst)
            await _Connection(websocket, router, directory, limits, rate, current_meter()).run()
    finally:
        if router:
            await router.depart()


@frozen
class _Connection:
    """Owns one client's rate of messages, and their deadline for saying hello."""

    _websocket: WebSocket
    _router: RequestRouter
    _directory: Directory
    _limits: Limits
    _rate: Bucket
    _meter: Meter | None

    async def run(self) -> None:
        with trio.move_on_after(self._limits.handshake_seconds):
            while self._router.peer is None:
                await self._serve_next()
        if self._router.peer is None:
            self._websocket.outbox.close(CloseCode.POLICY, "No hello came in time.")
        while True:
            await self._serve_next()

    async def _serve_next(self) -> None:
        text, ref = await self._websocket.message(), None
        if (meter := self._meter) and meter.account:
            meter.charge(_READING_SECONDS)
            if meter.overdrawn:
                await meter.wait()
        if self._websocket.outbox.closed:
            # A client that was banned or signed out could otherwise act while its socket lingers.
            return
        cost = 1 + len(text) // _MESSAGE_CHARS
        wait = self._rate.take(cost)
        try:
            if isinstance(text, bytes):
                raise Invalid("Send JSON in text frames, not binary ones.", "请用文本帧发送 JSON。")
            message = parse(text, self._limits.nesting)
            ref = _ref(message)
            request = read_request(message)
            if wait and isinstance(request, Answer):
                # An answer is delayed and never refused, since playing fast is no fault.
                while wait:
                    await trio.sleep(wait)
                    wait = self._rate.take(cost)
            elif wait:
                self._rate.demand(Label("messages", "消息"), cost)
            await self._router.handle(request)
        except Invalid as fault:
            self._router.send(Error(Code.BAD_MESSAGE, fault.label, ref=ref))
        except Refusal as refusal:
            error = Error(refusal.code, refusal.label, retry_ms=refusal.retry_ms, ref=ref)
            self._router.send(error)
            if refusal.code is Code.UNAVAILABLE and await self._directory.has_lost_store():
                self._websocket.outbox.close(CloseCode.TRY_AGAIN, "Try another node.")
        if wait:
            # Refusing costs time too, so a flood of messages is read slowly.
            await trio.sleep(0.25 * cost / self._limits.messages_per_second)


def _ref(message: object) -> Ref:
    """The `ref` of a message that has not been checked yet, so that an error can repeat it."""
    ref = message.get("ref") if isinstance(message, dict) else None
    return ref if type(ref) in (int, float) or (isinstance(ref, str) and len(ref) <= 200) else None
