"""The connection actor: parses one client's requests, keeps his limits, and routes them."""

from contextlib import suppress
from functools import partial
from typing import assert_never

import structlog
import trio

from actors.runtime.mailbox import ActorGone
from actors.runtime.outbox import Outbox
from actors.runtime.rate import Bucket
from actors.runtime.ws_frames import text_frame
from actors.server.connection.describe import describe
from actors.server.lobby.actor import LimitedAction, TableMailbox, unavailable
from actors.server.lobby.directory import Directory, Elsewhere
from actors.server.lobby.identity import same_secret
from actors.server.net.addresses import Address
from actors.server.net.reader import Reader
from actors.server.settings import Settings
from actors.table.messages import (
    AnnounceRematch,
    Detach,
    Enter,
    Flush,
    Peer,
    PlanRematch,
    Requested,
)
from actors.table.request_handler import not_at_table
from protocol.codec.json import dumps, parse
from protocol.errors import CloseCode, Code, Invalid, Refusal
from protocol.ids import Seat, TableId
from protocol.messages import replies, requests
from protocol.messages.requests import PROTOCOL, Ref, read_request
from protocol.text import Label, Language, printable, read_language

log = structlog.get_logger()

_MATCH_TRIES = 5
# A message takes longer to read the longer it is, so this much counts as one more.
_MESSAGE_CHARS = 2048


class Connection:
    def __init__(
        self,
        directory: Directory,
        settings: Settings,
        outbox: Outbox,
        address: Address | None,
        site: str,
    ) -> None:
        """`site` is the scheme, host and port by which the client came."""
        self.peer: Peer | None = None
        self._directory = directory
        self._settings = settings
        self._limits = limits = settings.limits
        self._outbox = outbox
        self._address = address
        self._site = site
        self._language: Language = "en"
        self._rate = Bucket(limits.messages_per_second, limits.message_burst)
        self._table: tuple[TableId, TableMailbox] | None = None
        self._entering: TableMailbox | None = None

    async def run(self, reader: Reader) -> None:
        while True:
            text, ref = await reader.message(), None
            cost = 1 + len(text) // _MESSAGE_CHARS
            wait = self._rate.take(cost)
            try:
                message = self._parse(text)
                ref = _ref(message)
                request = read_request(message)
                if wait and isinstance(request, requests.Answer):
                    # Late, but never refused: a fast player has done nothing wrong.
                    while wait:
                        await trio.sleep(wait)
                        wait = self._rate.take(cost)
                elif wait:
                    self._rate.demand(Label("messages", "消息"), cost)
                if isinstance(request, requests.Move):
                    await self._forward(Requested(self._greeted(), request))
                else:
                    async with reader.attended():
                        await self._serve(request)
            except Invalid as fault:
                self._send(replies.Error(Code.BAD_MESSAGE, fault.label, ref=ref))
            except Refusal as refusal:
                self._send(
                    replies.Error(refusal.code, refusal.label, retry_ms=refusal.retry_ms, ref=ref)
                )
                if refusal.code is Code.UNAVAILABLE and await self._directory.has_lost_store():
                    self._outbox.close(CloseCode.TRY_AGAIN, "Try another node.")
            if wait:
                # Refusals cost something too, so a flood of them is read slowly.
                await trio.sleep(0.25 * cost / self._limits.messages_per_second)

    async def depart(self) -> None:
        """Tell the table that this connection has gone."""
        await self._detach(self._table and self._table[1])
        await self._detach(self._entering)

    def _parse(self, text: str | bytes) -> object:
        if isinstance(text, bytes):
            raise Invalid("Send JSON in text frames, not binary ones.", "请用文本帧发送 JSON。")
        return parse(text, self._limits.nesting)

    def _greeted(self) -> Peer:
        if self.peer is None:
            raise Refusal(Code.BAD_MESSAGE, "type: say hello first.", "type：请先发送 hello。")
        return self.peer

    async def _serve(self, request: requests.Errand) -> None:
        directory, ref = self._directory, request.ref
        if isinstance(request, requests.Ping):
            return self._send(replies.Pong(ref=ref))
        if isinstance(request, requests.Hello):
            return await self._hello(request)
        peer = self._greeted()
        match request:
            case requests.Start() | requests.Unseat() | requests.Leave() | requests.Concede():
                await self._forward(Requested(peer, request))
                # What he sends next may depend on this, so its reply must come first.
                await self._await_replies()
            case requests.Describe(game):
                self._send(describe(directory.game(game), ref))
            case requests.List(only):
                self._send(replies.Tables(await directory.listed(only), ref=ref))
            case requests.Create():
                table = await directory.create(request, peer.player, self._address)
                self._send(replies.Created(table, ref=ref))
            case requests.Join(table, seat):
                await self._enter(peer, table, ref, seat=seat)
            case requests.Watch(table):
                await self._enter(peer, table, ref, watch=True)
            case requests.Match(game):
                await self._match(peer, game, ref)
            case requests.Rematch():
                await self._rematch(peer, ref)
            case _:
                assert_never(request)

    async def _hello(self, hello: requests.Hello) -> None:
        if self.peer is not None:
            raise Refusal(
                Code.BAD_MESSAGE, "type: you have said hello.", "type：已经发送过 hello。"
            )
        self._language = read_language(hello.language)
        if hello.protocol != PROTOCOL:
            en, zh = (
                f"protocol: this server speaks {PROTOCOL}.",
                f"protocol：本服务器使用协议 {PROTOCOL}。",
            )
            raise Refusal(Code.BAD_PROTOCOL, en, zh)
        if self._settings.key and not same_secret(hello.key, self._settings.key):
            raise Refusal(Code.BAD_KEY, "key: missing or wrong.", "key：缺少口令或口令有误。")
        name, directory = _check_name(hello.name, self._limits.name_chars), self._directory
        if hello.token is None:
            await directory.rate_limit(self._address, LimitedAction.IDENTITIES)
        token = directory.signer.new_token() if hello.token is None else hello.token
        player = directory.signer.player(token)
        tables = []
        if hello.token is not None:
            tables = await directory.journal.read(
                lambda store: store.tables_of(player, self._limits.listed_tables)
            )
        self.peer = Peer(self._outbox, player, name, self._language)
        unlisted = tuple(game.id for game in directory.games.values() if not game.listed)
        self._send(
            replies.Welcome(
                token,
                tuple(directory.games),
                tuple(tables),
                unlisted,
                self._settings.invite_url,
                ref=hello.ref,
            )
        )

    async def _enter(
        self, peer: Peer, table: TableId, ref: Ref, *, seat: Seat | None = None, watch: bool = False
    ) -> None:
        def found(mailbox: TableMailbox) -> None:
            self._entering = mailbox

        # Once he follows another table, they would be dropped, or be taken for that table's.
        await self._await_replies()
        try:
            await self._directory.ask(
                table, self._address, partial(Enter, peer, watch, seat, ref), found
            )
        except Elsewhere as elsewhere:
            site = self._site if elsewhere.url.startswith("/") else ""
            return self._send(replies.Redirect(site + elsewhere.url, table, ref=ref))
        assert self._entering is not None
        if self._table and self._table[1] is not self._entering:
            await self._detach(self._table[1])
        self._table, self._entering = (table, self._entering), None

    async def _match(self, peer: Peer, game: str, ref: Ref) -> None:
        for _ in range(_MATCH_TRIES):
            table = await self._directory.match(game, peer.player, self._address)
            try:
                return await self._enter(peer, table, ref)
            except Refusal as refusal:
                if refusal.code is not Code.SEAT_TAKEN:
                    raise
        raise unavailable("match: every table filled up first.", "match：牌桌都被坐满了。")

    async def _rematch(self, peer: Peer, ref: Ref) -> None:
        if self._table is None:
            raise not_at_table()
        old = self._table[0]
        request = await self._directory.ask(old, self._address, partial(PlanRematch, peer))
        table = await self._directory.rematch(old, request, peer.player, self._address)
        self._send(replies.Created(table, ref=ref))
        with suppress(ActorGone):
            await self._table[1].send(AnnounceRematch(table))

    async def _forward(self, message: Requested) -> None:
        try:
            if self._table is None:
                raise ActorGone
            await self._table[1].send(message)
        except ActorGone:
            raise not_at_table() from None

    async def _await_replies(self) -> None:
        """Wait until his table has answered all that he has sent it."""
        if self._table:
            with suppress(ActorGone):
                await self._table[1].ask(Flush)

    async def _detach(self, table: TableMailbox | None) -> None:
        if table and self.peer:
            with suppress(ActorGone):
                await table.send(Detach(self.peer))

    def _send(self, reply: replies.Reply) -> None:
        self._outbox.offer(text_frame(dumps(reply, self._language)))


def _ref(message: object) -> Ref:
    """The `ref` of a message that may yet prove bad."""
    ref = message.get("ref") if isinstance(message, dict) else None
    return ref if type(ref) in (int, float) or (isinstance(ref, str) and len(ref) <= 200) else None


def _check_name(given: str, limit: int) -> str:
    name = " ".join(given.split()) if printable(given) == given else None
    if name is None:
        raise Invalid("control characters are not allowed.", "不能包含控制字符。", "name")
    if not any(char.isprintable() for char in name) or len(name) > limit:
        raise Invalid(f"expected 1 to {limit} characters.", f"应为 1 至 {limit} 个字。", "name")
    return name
