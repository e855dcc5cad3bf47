"""What each of a player's requests about accounts, results and other players means."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias, assert_never

from attrs import evolve, frozen

from actors.club import accounts, erasure, handles, ratings, reports, results
from actors.club.accounts import Member
from actors.club.rows import LAST
from actors.server.club.entrance import check_guess, credentials, hashed
from actors.server.club.presence import Visit
from actors.server.club.revocations import refresh
from actors.server.club.service import Club
from actors.server.lobby.address_limits import LimitedAction
from actors.server.net.addresses import Address
from protocol.club import Account, Person
from protocol.errors import Invalid
from protocol.ids import PlayerId, TableId
from protocol.messages import replies, requests

HISTORY_PAGE = 20
LEADERBOARD_PAGE = 50

Quoted: TypeAlias = tuple[TableId, Person, tuple[str, ...]]


@frozen
class ClubRequests:
    """Answers one connection's requests. A refusal is raised, and changes nothing."""

    _club: Club
    _visit: Visit
    _address: Address | None
    _quote: Callable[[PlayerId], Awaitable[Quoted | None]]
    """Asks the connection's table who someone is, and what they said."""

    async def serve(self, request: requests.ClubRequest) -> None:
        club, peer = self._club, self._visit.peer
        is_lookup = isinstance(request, requests.Lookup)
        action = LimitedAction.LOOKUPS if is_lookup else LimitedAction.CHANGES
        await club.directory.rate_limit(self._address, action)
        if is_lookup:
            await club.catch_up()
        peer.send(evolve(await self._answer(request), ref=request.ref))
        if not is_lookup:
            # This may close the connection, so the reply has gone first.
            await club.spread_changes()

    async def _answer(self, request: requests.ClubRequest) -> replies.Reply:
        club, me = self._club, self._visit.peer.player
        match request:
            case requests.Claim():
                return await self._claim(request)
            case requests.ChangePassword(old, new):
                return await self._change_password(old, new)
            case requests.SignOut(everywhere):
                await self._member()
                given = self._visit.credentials
                await club.write(
                    accounts.sign_out, me, None if everywhere or not given else given.token
                )
            case requests.Erase(password):
                member = await self._member()
                if member.password is not None:
                    await check_guess(club, member, member.handle, password or "", self._address)
                await club.write(erasure.erase_account, me)
            case requests.Profile(who):
                member = await club.read(accounts.require, who or me)
                found = tuple(await club.read(ratings.rankings, member.player))
                return replies.Profile(
                    member.player, member.handle, member.account, member.since, found
                )
            case requests.History():
                return await self._history(request)
            case requests.Leaderboard(game, bots, skip):
                timed = club.directory.game(game).timed_reason is not None
                pool: Account = "bot" if bots else "member"
                rows = await club.read(ratings.leaderboard, game, pool, skip, LEADERBOARD_PAGE + 1)
                more = skip + LEADERBOARD_PAGE if len(rows) > LEADERBOARD_PAGE else None
                return replies.Leaderboard(game, timed, tuple(rows[:LEADERBOARD_PAGE]), more)
            case requests.Mute(player, muted):
                if muted:
                    await club.write(reports.mute, me, (await self._other(player))[1])
                else:
                    await club.write(reports.unmute, me, player)
                return replies.Mutes(await club.read(reports.mutes, me))
            case requests.Report(player, reason):
                table, person, lines = await self._other(player)
                reporter = Person(me, self._visit.peer.shown_name)
                await club.write(
                    reports.file, reports.Report(reporter, person, reason, table, lines)
                )
            case _:
                assert_never(request)
        return replies.Done()

    async def _claim(self, request: requests.Claim) -> replies.Reply:
        club, peer = self._club, self._visit.peer
        if peer.standing.account:
            raise accounts.already_a_member()
        handle = handles.check_handle(request.handle, club.settings.limits.name_chars)
        await club.directory.rate_limit(self._address, LimitedAction.SIGN_INS)
        password = await hashed(club, request.password, "password")
        account: Account = "bot" if request.bot else "member"
        await club.write(accounts.claim, peer.player, handle, account, password)
        await refresh(club, self._visit)
        return replies.SignedIn(handle, account)

    async def _change_password(self, old: str, new: str) -> replies.Reply:
        """This connection gets a new token too, since a thief may have a copy of its old one."""
        club, visit, member = self._club, self._visit, await self._member()
        await check_guess(club, member, member.handle, old, self._address)
        password, token = await hashed(club, new, "new"), club.directory.signer.new_session()
        fresh = credentials(club, token, self._address)
        current, visit.credentials = visit.credentials, None
        try:
            await club.write(accounts.change_password, member, password, fresh.token)
            current = fresh
        finally:
            visit.credentials = current
        return replies.SignedIn(member.handle, member.account, token)

    async def _history(self, request: requests.History) -> replies.Reply:
        club, me = self._club, self._visit.peer.player
        player = me
        if request.player not in (None, me):
            player = (await club.read(accounts.require, request.player or "")).player
        before, game = request.before or LAST, request.game
        found = await club.read(
            results.history, player, game, before, HISTORY_PAGE + 1, own=player == me
        )
        more = found[HISTORY_PAGE - 1].number if len(found) > HISTORY_PAGE else None
        return replies.History(tuple(found[:HISTORY_PAGE]), more)

    async def _member(self) -> Member:
        if member := await self._club.read(accounts.member, self._visit.peer.player):
            return member
        raise accounts.only_a_guest()

    async def _other(self, player: PlayerId) -> tuple[TableId | None, Person, tuple[str, ...]]:
        """Someone at this connection's table, or else any member."""
        if player == self._visit.peer.player:
            raise Invalid("that is you.", "这是你自己。", "player")
        if quoted := await self._quote(player):
            return quoted
        member = await self._club.read(accounts.require, player)
        return None, Person(member.player, member.handle), ()
