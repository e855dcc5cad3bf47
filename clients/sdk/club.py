"""`client.club`: accounts, results, ratings, and other players."""

from collections.abc import Awaitable, Callable

from attrs import frozen

from clients.sdk.session import Session
from protocol.club import Person
from protocol.codec.json import structure
from protocol.ids import Json, PlayerId
from protocol.messages import replies, requests


@frozen
class Club:
    """A change that a drop cuts off raises `Disconnected`. A look-up is sent again."""

    _session: Session
    _look_up: Callable[[requests.Lookup], Awaitable[Json]]

    async def claim(self, handle: str, password: str, *, bot: bool = False) -> None:
        """Turn this guest into a member, who keeps their id and their games."""
        reply = await self._session.ask(requests.Claim(handle, password, bot))
        self._session.note_sign_in(structure(reply, replies.SignedIn))

    async def change_password(self, old: str, new: str) -> None:
        """End every other session. `client.token` changes."""
        reply = await self._session.ask(requests.ChangePassword(old, new))
        self._session.note_sign_in(structure(reply, replies.SignedIn))

    async def sign_out(self, *, everywhere: bool = False) -> None:
        """End this session, or all of them. The server then disconnects this client."""
        await self._session.ask(requests.SignOut(everywhere))

    async def profile(self, player: str | None = None) -> replies.Profile:
        """A member's ratings, by id or handle. By default they are this player's."""
        return structure(await self._look_up(requests.Profile(player)), replies.Profile)

    async def history(
        self, player: str | None = None, *, game: str | None = None, before: int | None = None
    ) -> replies.History:
        """A page of finished games, the latest first."""
        reply = await self._look_up(requests.History(player, game, before))
        return structure(reply, replies.History)

    async def leaderboard(
        self, game: str, *, bots: bool = False, skip: int = 0
    ) -> replies.Leaderboard:
        """A page of a game's best members, or of its best bots."""
        reply = await self._look_up(requests.Leaderboard(game, bots, skip))
        return structure(reply, replies.Leaderboard)

    async def mute(self, player: str, muted: bool = True) -> tuple[Person, ...]:
        """Stop or start getting someone's chat. Returns all who are muted."""
        reply = await self._session.ask(requests.Mute(PlayerId(player), muted))
        return structure(reply, replies.Mutes).mutes

    async def report(self, player: str, reason: str = "") -> None:
        """Tell the operator about someone, with their latest lines at this table."""
        await self._session.ask(requests.Report(PlayerId(player), reason))
