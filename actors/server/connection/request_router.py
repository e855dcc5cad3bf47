"""Where each of a client's requests is answered, or forwarded to their table."""

from contextlib import suppress
from functools import partial
from typing import assert_never

from attrs import define

from actors.runtime.mailbox import ActorGone
from actors.runtime.outbox import Outbox
from actors.runtime.shares import current_meter
from actors.runtime.ws_frames import text_frame
from actors.server.club.entrance import enter
from actors.server.club.presence import Depart, Visit
from actors.server.club.requests import ClubRequests, Quoted
from actors.server.club.service import Club
from actors.server.lobby.directory import Directory, Elsewhere
from actors.server.lobby.identity import same_secret
from actors.server.lobby.messages import TableMailbox
from actors.server.net.addresses import Address
from actors.server.settings import Settings
from actors.table.messages import (
    AnnounceRematch,
    Detach,
    Enter,
    Flush,
    Peer,
    PlanRematch,
    Quote,
    Requested,
)
from protocol.codec.json import dumps
from protocol.codec.layout import view_layouts
from protocol.codec.schema import json_schema
from protocol.errors import Code, Refusal, not_at_table, unavailable
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages import replies, requests
from protocol.messages.replies import GameInfo, SeatRange
from protocol.messages.requests import PROTOCOL, Ref
from protocol.text import Language, read_language

_MATCH_TRIES = 5
_SNAPSHOT_SECONDS = 0.0005
_SECONDS_PER_BYTE = 2e-8


@define(eq=False)
class RequestRouter:
    """Owns who one client is, and which table they are at."""

    _directory: Directory
    _settings: Settings
    _club: Club
    _outbox: Outbox
    _address: Address | None
    _site: str
    """The scheme, host and port by which the client came."""
    peer: Peer | None = None
    _visit: Visit | None = None
    _language: Language = "en"
    _table: tuple[TableId, TableMailbox] | None = None
    _entering: TableMailbox | None = None

    async def handle(self, request: requests.Request) -> None:
        """Raises `Refusal` or `Invalid`, which the connection sends back as an error."""
        directory, ref = self._directory, request.ref
        if isinstance(request, requests.Ping):
            return self.send(replies.Pong(ref=ref))
        if isinstance(request, requests.Hello):
            return await self._hello(request)
        if (peer := self.peer) is None:
            raise Refusal(Code.BAD_MESSAGE, "type: say hello first.", "type：请先发送 hello。")
        if isinstance(request, requests.ForwardedRequest):
            return await self._forward(Requested(peer, request))
        if isinstance(request, requests.SeatingRequest):
            await self._forward(Requested(peer, request))
            # The client's next request may depend on this one, so its reply must come first.
            return await self._await_replies()
        if isinstance(request, requests.ClubRequest):
            assert self._visit is not None
            return await ClubRequests(self._club, self._visit, self._address, self._quote).serve(
                request
            )
        match request:
            case requests.Describe(game):
                self._describe(game, ref)
            case requests.List(only, mine):
                own = await directory.tables_of(peer.player) if mine else None
                self.send(replies.Tables(await directory.listed(only), own, ref=ref))
            case requests.Create():
                table = await directory.create(request, peer.player, self._address)
                self.send(replies.Created(table, ref=ref))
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

    def send(self, reply: replies.Reply) -> None:
        self._outbox.offer(text_frame(dumps(reply, self._language)))

    async def depart(self) -> None:
        """Tell the table that this connection has gone."""
        if self._visit:
            self._club.presence.offer(Depart(self._visit))
        await self._detach(self._table and self._table[1])
        await self._detach(self._entering)

    async def _hello(self, hello: requests.Hello) -> None:
        if self.peer is not None:
            raise Refusal(
                Code.BAD_MESSAGE, "type: you have said hello.", "type：已经发送过 hello。"
            )
        self._language = read_language(hello.language)
        if hello.protocol != PROTOCOL:
            en = f"protocol: this server speaks {PROTOCOL}."
            raise Refusal(Code.BAD_PROTOCOL, en, f"protocol：本服务器使用协议 {PROTOCOL}。")
        if self._settings.key and not same_secret(hello.key, self._settings.key):
            raise Refusal(Code.BAD_KEY, "key: missing or wrong.", "key：缺少口令或口令有误。")
        club, directory = self._club, self._directory
        entered = await enter(club, hello, self._address, self._outbox, self._language)
        self._visit, self.peer = entered.visit, entered.visit.peer
        unlisted = tuple(game.id for game in directory.games.values() if not game.listed)
        server = tuple(directory.games), entered.tables, unlisted, self._settings.invite_url
        member = entered.admission.member
        self.send(
            replies.Welcome(
                *(entered.token, *server, self.peer.player, self.peer.name),
                account=member.account if member else None,
                has_password=member.password is not None if member else None,
                mutes=entered.admission.mutes or None,
                ref=hello.ref,
            )
        )

    async def _quote(self, player: PlayerId) -> Quoted | None:
        with suppress(ActorGone):
            if self._table and self.peer:
                table, mailbox = self._table
                if found := await mailbox.ask(partial(Quote, self.peer, player)):
                    return table, found[0], found[1]
        return None

    def _describe(self, name: str, ref: Ref) -> None:
        game = self._directory.game(name)
        fewest, most = game.seats[0], game.seats[-1]
        seats = SeatRange(fewest, most, game.default_seats or fewest)
        module = f"/games/{game.id}.js" if game.web_module else game.bundled_module
        rules, options = game.how_to_play, json_schema(game.options)
        # A game with a page of its own has large views, which no client draws from their types.
        drawn = None if game.bundled_module else view_layouts(game.public_view, game.private_view)
        offered = {"concede": game.may_concede, "leave": not game.leaving_concedes}
        exits = tuple(request for request, is_offered in offered.items() if is_offered)
        about = (game.summary, module, game.tips or None, drawn, exits)
        self.send(GameInfo(name, game.name, seats, rules, options, *about, ref=ref))

    async def _enter(
        self, peer: Peer, table: TableId, ref: Ref, *, seat: Seat | None = None, watch: bool = False
    ) -> None:
        def found(mailbox: TableMailbox) -> None:
            self._entering = mailbox

        # The old table's replies must go out first, since the outbox drops them after the move.
        await self._await_replies()
        try:
            size = await self._directory.ask(
                table, self._address, partial(Enter, peer, watch, seat, ref), found
            )
        except Elsewhere as elsewhere:
            site = self._site if elsewhere.url.startswith("/") else ""
            return self.send(replies.Redirect(site + elsewhere.url, table, ref=ref))
        assert self._entering is not None
        # The table's opener pays for the snapshot, so a visitor who did not could spend everyone's.
        if meter := current_meter():
            meter.charge(_SNAPSHOT_SECONDS + size * _SECONDS_PER_BYTE)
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
        plan = await self._directory.ask(old, self._address, partial(PlanRematch, peer))
        table = await self._directory.rematch(old, plan, peer.player, self._address)
        self.send(replies.Created(table, ref=ref))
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
        """Wait until the client's table has answered every request that it was sent."""
        if self._table:
            with suppress(ActorGone):
                await self._table[1].ask(Flush)

    async def _detach(self, table: TableMailbox | None) -> None:
        if table and self.peer:
            with suppress(ActorGone):
                await table.send(Detach(self.peer))
