"""A conversation with a server that outlives any one connection.

One task keeps a link open: after a drop it says hello with the token and returns to the table.
Requests wait until it has, so none is ever sent from the wrong place. Frames are applied to the
view in the order of their arrival, before whoever asked is woken.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from itertools import count, cycle
from math import inf
from random import uniform
from typing import Any

import trio
from attrs import Factory, define, evolve, frozen

from clients.sdk.errors import Disconnected, Refused
from clients.sdk.link import Link, open_link
from protocol.codec.json import dumps, structure, unstructure
from protocol.errors import CloseCode, Code, Failure
from protocol.ids import Json, TableId
from protocol.messages import requests
from protocol.messages.events import TableHeld
from protocol.messages.replies import SignedIn, Welcome
from protocol.text import printable, read_language
from protocol.view import View

RETRYABLE_CODES = (Code.UNAVAILABLE, Code.RATE_LIMITED)
_QUIET_RETRY_SECONDS = 3
_CHAT_LINES = 200


class CutOff(Disconnected):
    """The link dropped before the reply, so the request may or may not have been applied."""


class Backoff:
    """Growing pauses, jittered so that a server's clients do not all return at once."""

    def __init__(self, patience: float) -> None:
        self._deadline = trio.current_time() + patience
        self._seconds = 0.1

    async def wait(self, error: Failure, retry_ms: int | None = None) -> None:
        """Pause before another try, or raise `error` if patience has run out."""
        if trio.current_time() >= self._deadline:
            raise error
        self._seconds = min(self._seconds * 2, 4)
        await trio.sleep(
            uniform(1, 1.25) * retry_ms / 1000 if retry_ms else uniform(0.25, 1) * self._seconds
        )


@define(eq=False)
class _Pending:
    done: trio.Event = Factory(trio.Event)
    reply: Json | Disconnected | None = None


@frozen(eq=False)
class _Waiter:
    ready: Callable[[], object]
    woken: trio.Event = Factory(trio.Event)


class Session:
    """Owns a client's current link, its view, and the requests that await a reply."""

    def __init__(
        self, urls: Sequence[str], hello: requests.Hello, patience: float, heartbeat: float
    ) -> None:
        self._urls = cycle(urls)
        self._untried = len(urls) - 1
        self.url = next(self._urls)
        self.patience = patience
        self.view = View()
        self.welcome: Welcome | None = None
        self.table: TableId | None = None
        self.chat: list[Json] = []
        self.table_zero = 0.0
        """When the table's clock read zero, in Trio's time, by the latest `joined`."""
        self.left_because: str | None = None
        self.link: Link | None = None
        """Set only while requests may be sent."""
        self.changes = 0
        self.listeners: list[Callable[[Json], None]] = []
        self.warn: Callable[[str], object] = lambda _: None
        """Hears why a request is taking long."""
        self.open_link: Callable[..., AbstractAsyncContextManager[Any]] = open_link
        """The load test replaces it with a function that opens a cheaper link."""
        self._hello = hello
        self._heartbeat = heartbeat
        self._redirect_url: str | None = None
        self._closing = False
        self._failure: Failure | None = None
        self._refs = count(1)
        self._pending: dict[object, _Pending] = {}
        self._waiters: list[_Waiter] = []

    @property
    def held_because(self) -> str | None:
        """The server's notice, while the game at this table is on hold."""
        view = self.view
        if self.table is None or view.ended or not view.public.get("table", {}).get("held"):
            return None
        notices = (each for each in reversed(view.events) if each["type"] == TableHeld.type)
        return str(next(notices)["label"])

    async def run(self, wait: bool) -> None:
        """Stay connected. A failure that ends this is raised in whoever next waits or asks."""
        try:
            await self._stay_connected(Backoff(self.patience if wait else 0))
        except Failure as failure:
            self._failure = failure
        finally:
            self._failure = self._failure or Disconnected("This client has been closed.")
            self._lose_link(self._failure)

    async def until(self, ready: Callable[[], object]) -> None:
        """Wait for a condition. It is tested after each frame, so even a brief one is seen."""
        if ready():
            return
        if self._failure is None:
            waiter = _Waiter(ready)
            self._waiters.append(waiter)
            try:
                await waiter.woken.wait()
            finally:
                self._waiters.remove(waiter)
        if self._failure is not None and not ready():
            raise self._failure

    async def connected(self) -> Link:
        while self.link is None:
            await self.until(lambda: self.link)
        return self.link

    async def ask(self, request: requests.Request, link: Link | None = None) -> Json:
        """Send a request and return its reply. Raises `CutOff` if the link drops in between."""
        backoff, warn_at = None, inf
        while (reply := await self._exchange(request, link))["type"] == "error":
            refusal = Refused(reply)
            if refusal.code not in RETRYABLE_CODES:
                raise refusal
            if self.held_because and isinstance(request, requests.TableRequest):
                # A hold lasts until the server is restarted, so there is no use in trying again.
                raise refusal
            if backoff is None:
                backoff = Backoff(self.patience)
                warn_at = trio.current_time() + _QUIET_RETRY_SECONDS
            elif trio.current_time() >= warn_at:
                warn_at = inf
                self.warn(printable(str(refusal)))
            await backoff.wait(refusal, refusal.retry_ms)
        return reply

    def note_sign_in(self, reply: SignedIn) -> None:
        assert self.welcome is not None
        token = reply.token or self.welcome.token
        self.welcome = evolve(self.welcome, token=token, name=reply.name, account=reply.account)
        self._hello = evolve(self._hello, token=token)

    def follow(self, redirect: Json) -> None:
        """Leave the present table and link for the process that a `redirect` names."""
        self._redirect_url, self.table = redirect["url"], None
        self.cut()

    def set_language(self, language: str) -> None:
        """Only a new connection can say hello again."""
        if read_language(language) != read_language(self._hello.language):
            self._hello = evolve(self._hello, language=language)
            self.cut()

    def cut(self) -> None:
        if self.link is not None:
            self.link.cut()
            self.link = None

    async def close(self) -> None:
        link, self._closing = self.link, True
        if link is not None:
            await link.close()

    async def _stay_connected(self, backoff: Backoff) -> None:
        while True:
            url, self._redirect_url = self._redirect_url or self.url, None
            resumed = False
            try:
                async with self.open_link(url, self._take, self._heartbeat) as link:
                    if resumed := await self._resume(link):
                        self.link = link
                        self._announce({"type": "connected"})
                        await trio.sleep_forever()
                # Processes that disagree about a table's owner must not make us spin.
                await backoff.wait(Disconnected(f"{self.url} keeps redirecting."), retry_ms=50)
            except Disconnected as drop:
                if self._closing:
                    return
                if drop.code == CloseCode.SUPERSEDED:
                    raise Disconnected(
                        "A newer connection has taken the seat.", drop.code
                    ) from None
                self._lose_link(drop)
                if resumed:
                    backoff = Backoff(self.patience)
                if self._redirect_url is None:
                    self._announce({"type": "disconnected", "reason": str(drop)})
                    self.url = next(self._urls)
                    if self.welcome is None and self._untried:
                        self._untried -= 1
                        continue
                    await backoff.wait(Disconnected(f"Cannot reach {url}: {drop}.", drop.code))

    async def _resume(self, link: Link) -> bool:
        """Say hello and return to the table. False means that the table is elsewhere."""
        self.welcome = structure(await self.ask(self._hello, link), Welcome)
        token = self.welcome.token
        self._hello = evolve(self._hello, token=token, password=None, assertion=None)
        if self.table is None:
            return True
        back = requests.Watch(self.table) if self.view.seat is None else requests.Join(self.table)
        try:
            reply = await self.ask(back, link)
        except Refused as refusal:
            if refusal.code in RETRYABLE_CODES:
                raise
            self._take({"type": "left", "reason": refusal.code})
            return True
        if reply["type"] == "redirect":
            self._redirect_url = reply["url"]
        return self._redirect_url is None

    async def _exchange(self, request: requests.Request, link: Link | None) -> Json:
        link = link or await self.connected()
        ref = next(self._refs)
        pending = self._pending[ref] = _Pending()
        try:
            await link.send(dumps({**unstructure(request), "ref": ref}).decode())
            await pending.done.wait()
        finally:
            del self._pending[ref]
        if isinstance(pending.reply, Disconnected):
            raise pending.reply
        assert pending.reply is not None
        return pending.reply

    def _take(self, frame: Json) -> None:
        match frame["type"]:
            case "update":
                self.view.take(frame)
                if "chat" in frame:
                    self.chat = [*self.chat, *frame["chat"]][-_CHAT_LINES:]
            case "joined":
                self.chat = []
                self.view.take(frame)
                self.table, self.left_because = frame["table"], None
                self.table_zero = trio.current_time() - frame.get("clock_ms", 0) / 1000
            case "left":
                self.table, self.left_because = None, frame.get("reason")
                self.view.prompt = self.view.timer = None
        pending = self._pending.get(frame.get("ref"))
        if pending is None and frame["type"] == "error" and "ref" not in frame:
            # The server could not read far enough to find the ref, and it replies in order.
            pending = next((each for each in self._pending.values() if not each.reply), None)
        if pending is not None and pending.reply is None:
            pending.reply = frame
            pending.done.set()
        self._announce(frame)

    def _announce(self, frame: Json) -> None:
        self.changes += 1
        for listener in self.listeners:
            listener(frame)
        for waiter in self._waiters:
            if waiter.ready():
                waiter.woken.set()

    def _lose_link(self, cause: Failure) -> None:
        self.link = None
        too_big = isinstance(cause, Disconnected) and cause.code == CloseCode.TOO_BIG
        for pending in self._pending.values():
            if pending.reply is None:
                pending.reply = (
                    Disconnected("The request is too big for the server.", CloseCode.TOO_BIG)
                    if too_big
                    else CutOff("The connection dropped before the server replied.")
                )
                pending.done.set()
        if self._failure is not None:
            for waiter in self._waiters:
                waiter.woken.set()
