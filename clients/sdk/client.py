"""The client: a method for each request, and a view that keeps itself current."""

import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import trio

from clients.sdk.bot_runner import BotRunner
from clients.sdk.club import Club
from clients.sdk.errors import Refused, Removed
from clients.sdk.session import Backoff, CutOff, Session
from clients.sdk.tasks import open_helpers
from clients.sdk.urls import DEFAULT_URL, socket_url
from protocol.codec.json import structure
from protocol.errors import Code, Failure
from protocol.ids import Json, PlayerId, Seat, TableId
from protocol.messages import requests
from protocol.messages.events import Ended
from protocol.messages.prompts import Answer, Prompt
from protocol.messages.replies import GameInfo, Listing, Tables, Welcome
from protocol.text import printable
from protocol.view import Bot, View

_TRIES_AT_A_TEXT = 3
_log_warning = logging.getLogger("teahouse").warning


class Client:
    """One player's requests and `view`.

    `connect` makes it. Any request may raise `Refused` or `Disconnected`.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen = 0
        self.view: View = session.view

    @property
    def club(self) -> Club:
        """Accounts, results, ratings, and other players."""
        return Club(self._session, self._ask)

    @property
    def welcome(self) -> Welcome:
        """The server's latest `welcome`."""
        assert self._session.welcome is not None
        return self._session.welcome

    @property
    def token(self) -> str:
        """The player's secret identity. Pass it to `connect` to come back as the same player."""
        return self.welcome.token

    @property
    def chat(self) -> Sequence[Json]:
        """The talk at this table that is no part of its game."""
        return self._session.chat

    @property
    def table(self) -> TableId | None:
        """The table that this client is at, if any."""
        return self._session.table

    @property
    def clock_ms(self) -> int:
        """An estimate of the table's own time, which games with a running clock count in."""
        return round((trio.current_time() - self._session.table_zero) * 1000)

    @property
    def left_because(self) -> str | None:
        """Why the client is no longer at its table, if it did not ask to leave."""
        return self._session.left_because

    @property
    def held_because(self) -> str | None:
        """The server's notice, while the game is on hold. Requests at the table are refused."""
        return self._session.held_because

    @property
    def connected(self) -> bool:
        """False while the connection is being made again."""
        return self._session.link is not None

    async def changed(self) -> None:
        """Wait until anything has happened since this last returned."""
        await trio.lowlevel.checkpoint()
        await self._session.until(lambda: self._session.changes != self._seen)
        self._seen = self._session.changes

    async def until(self, ready: Callable[[View], object]) -> None:
        """Wait until `ready(view)` is true. It is tested after every frame."""
        await self._session.until(lambda: ready(self.view))

    async def next_prompt(self) -> Prompt | None:
        """Wait for an open prompt, even through a hold. None means that the game has ended."""
        view, session = self.view, self._session
        while not view.ended:
            if self.table is None:
                raise Removed(self.left_because)
            if view.prompt:
                return view.prompt
            if self.held_because:
                await self._wait_out_hold(session.warn)
            else:
                await session.until(
                    lambda: view.prompt or view.ended or self.table is None or self.held_because
                )
        return None

    async def describe(self, game: str) -> GameInfo:
        """A game's name, seats, rules and options."""
        return structure(await self._ask(requests.Describe(game)), GameInfo)

    async def list(self, game: str | None = None) -> tuple[Listing, ...]:
        """The public tables, of one game or of all."""
        return structure(await self._ask(requests.List(game)), Tables).tables

    async def create(
        self,
        game: str,
        *,
        seats: int | None = None,
        bots: int = 0,
        private: bool = False,
        turn_seconds: float | None = None,
        deadlines: Mapping[str, float | None] | None = None,
        seed: int | str | None = None,
        options: Mapping[str, Any] | None = None,
        hints: bool | None = None,
        bot_seconds: float | None = None,
        response_seconds: float | None = None,
        patient: bool | None = None,
        rated: bool = False,
        reserved: Sequence[str | None] = (),
    ) -> TableId:
        """Make a table. The creator must still join it."""
        request = requests.Create(
            *(game, seats, bots, private, turn_seconds, deadlines or {}, seed, options or {}),
            *(hints, bot_seconds),
            response_seconds=response_seconds,
            patient=patient,
            rated=rated,
            reserved=tuple(None if each is None else PlayerId(each) for each in reserved),
        )
        return TableId((await self._ask(request))["table"])

    async def join(self, table: str, seat: Seat | None = None) -> None:
        """Take a seat, or return to one's own."""
        await self._enter(requests.Join(TableId(table), seat))

    async def watch(self, table: str) -> None:
        """Follow a table without a seat."""
        await self._enter(requests.Watch(TableId(table)))

    async def match(self, game: str) -> None:
        """Take a seat at any public table that is waiting, or at a new one."""
        backoff, known = Backoff(self._session.patience), {self.table, *self.welcome.tables}
        while True:
            try:
                reply = await self._session.ask(requests.Match(game))
            except CutOff as cut:
                await backoff.wait(cut)
                await self._session.connected()
                for table in set(self.welcome.tables) - known:
                    return await self.join(table)
                continue
            if reply["type"] != "redirect":
                return None
            self._session.follow(reply)
            try:
                return await self.join(reply["table"])
            except Refused as refusal:
                if refusal.code != Code.SEAT_TAKEN:
                    raise
                await backoff.wait(refusal)

    async def start(self, *, bots: bool = False, patient: bool | None = None) -> None:
        """As host, begin with those who are there, or with `bots` in the free seats."""
        await self._ask(requests.Start(bots, patient), done=Code.ALREADY_STARTED)

    async def unseat(self, seat: Seat) -> None:
        """As host, free a seat before the game begins."""
        await self._ask(requests.Unseat(seat), done=Code.NO_SUCH_SEAT)

    async def answer(self, prompt: Prompt | int, answer: Answer | str) -> None:
        """Returns once the answer is acknowledged. It applies once, however the link drops."""
        prompt_id = prompt if isinstance(prompt, int) else prompt.id
        answer = Answer(answer) if isinstance(answer, str) else answer
        if answer.say:
            with suppress(Refused, CutOff):
                await self.say(answer.say)
        backoff = Backoff(self._session.patience)
        while True:
            try:
                await self._session.ask(requests.Answer(prompt_id, answer.option, answer.inputs))
                return
            except CutOff as cut:
                await self._session.connected()
                if self.view.answered == prompt_id != getattr(self.view.prompt, "id", None):
                    return
                await backoff.wait(cut, retry_ms=10)

    async def say(self, text: str) -> None:
        """A line that a drop cuts off raises `Disconnected`, rather than being said twice."""
        await self._session.ask(requests.Say(text))

    async def hint(self) -> Answer:
        """What the house bot would answer to the open prompt."""
        return structure(await self._ask(requests.Hint()), Answer)

    async def reclaim(self) -> None:
        """Take the seat back from a bot that stands in."""
        await self._ask(requests.Reclaim())

    async def leave(self) -> None:
        """Leave the table for good."""
        await self._ask(requests.Leave(), done=Code.NOT_AT_TABLE)

    async def concede(self) -> None:
        """Give up the game."""
        await self._ask(requests.Concede(), done=Code.NOT_AT_TABLE)

    async def rematch(self) -> TableId:
        """The next table for those at this one. Each must join it."""
        return TableId((await self._ask(requests.Rematch()))["table"])

    async def ping(self) -> None:
        """Wait for the server to answer."""
        await self._ask(requests.Ping())

    async def set_language(self, language: str) -> None:
        """Have the view's labels, and all later ones, in another language."""
        self._session.set_language(language)
        await self._session.connected()

    def drop(self) -> None:
        """Cut the connection as a failing network would. The client then comes back."""
        self._session.cut()

    async def play(self, bot: Bot, *, warn: Callable[[str], object] | None = None) -> Ended:
        """Answer every prompt with `bot` until the game ends.

        `warn` hears when it is too slow, or the game is on hold. By default it is `connect`'s.
        """
        table, warn = self.table, warn or self._session.warn
        async with open_helpers() as helpers:
            helpers.start_soon(self._answer_prompts, BotRunner(bot, warn))
            helpers.start_soon(self._keep_seat)
            helpers.start_soon(self._report_holds, warn)
            await self.until(lambda view: view.ended or self.table is None)
        if table and not self.view.ended and not self.left_because:
            # The seat was given up, but the caller still wants to know how the game ends.
            await self.watch(table)
            await self.next_prompt()
        if self.view.ended is None:
            raise Removed(self.left_because)
        return self.view.ended

    async def _answer_prompts(self, runner: BotRunner) -> None:
        refused = 0
        while True:
            await self.until(lambda view: view.prompt)
            if (prompt := self.view.prompt) is None:
                continue
            answer = await runner.ask(self.view, prompt)
            try:
                if answer is None:
                    return await self.concede()
                if self.view.prompt is None or self.view.prompt.id != prompt.id:
                    continue
                await self.answer(prompt, answer)
            except Refused as refusal:
                if self.held_because:
                    # The prompt will come again when the game goes on.
                    continue
                # The answer fits the form, so the rules refused its text. The bot may try another.
                if refusal.code == Code.ILLEGAL_ANSWER:
                    runner.refused(refusal)
                    if (refused := refused + 1) < _TRIES_AT_A_TEXT:
                        continue
                    # A model's last try was the default, which the deadline will give in any case.
                    if not runner.is_model or prompt.ms_left is None:
                        raise runner.illegal(prompt, refusal) from None
                elif refusal.code != Code.STALE_PROMPT:
                    raise
                await self.until(lambda view: not view.prompt or view.prompt.id != prompt.id)
            refused = 0

    async def _report_holds(self, warn: Callable[[str], object]) -> None:
        while True:
            await self._session.until(lambda: self.held_because)
            await self._wait_out_hold(warn)

    async def _wait_out_hold(self, warn: Callable[[str], object]) -> None:
        if notice := self.held_because:
            warn(printable(notice))
            await self._session.until(lambda: not self.held_because)

    async def _keep_seat(self) -> None:
        while True:
            await self.until(stood_in_for)
            with suppress(Refused):
                await self.reclaim()
            await self.until(lambda view: not stood_in_for(view))

    async def _ask(self, request: requests.Request, done: Code | None = None) -> Json:
        """Ask again if cut off. The refusal `done` then means that the first try had worked."""
        backoff, repeated = Backoff(self._session.patience), False
        while True:
            try:
                return await self._session.ask(request)
            except CutOff as cut:
                await self._session.connected()
                await backoff.wait(cut, retry_ms=10)
                repeated = True
            except Refused as refusal:
                if not repeated or refusal.code != done:
                    raise
                return {}

    async def _enter(self, request: requests.Join | requests.Watch) -> None:
        backoff, hops = Backoff(self._session.patience), 0
        while (reply := await self._ask(request))["type"] == "redirect":
            if (hops := hops + 1) > 1:
                await backoff.wait(Failure(f"{self._session.url} keeps redirecting."))
            self._session.follow(reply)


def stood_in_for(view: View) -> bool:
    """Whether a house bot is playing this viewer's seat."""
    players = view.public.get("table", {}).get("players", {})
    return bool(players.get(str(view.seat), {}).get("stand_in"))


@asynccontextmanager
async def connect(
    url: str | Sequence[str] = DEFAULT_URL,
    *,
    name: str = "bot",
    token: str | None = None,
    language: str | None = None,
    key: str | None = None,
    password: str | None = None,
    assertion: str | None = None,
    patience: float = 60,
    wait: bool = False,
    heartbeat: float = 15,
    on_frame: Callable[[Json], None] | None = None,
    warn: Callable[[str], object] = _log_warning,
) -> AsyncIterator[Client]:
    """Connect and say hello. With a `password`, `name` is the handle to sign in as.

    After a drop the client tries to come back for `patience` seconds; with `wait`, the first
    connection gets as long. Given the nodes of a cluster, it tries each in turn. `on_frame` is
    called with each frame, after the view has taken it. `warn` hears why a wait is long.
    """
    hello = requests.Hello(
        requests.PROTOCOL, name, token, language, key, password, assertion=assertion
    )
    urls = [socket_url(each) for each in ([url] if isinstance(url, str) else url)]
    session = Session(urls, hello, patience, heartbeat)
    session.warn = warn
    if on_frame:
        session.listeners.append(on_frame)
    async with open_helpers() as helpers:
        helpers.start_soon(session.run, wait)
        await session.connected()
        yield Client(session)
        await session.close()


def run_bot(
    bot: Bot,
    game: str | None = None,
    *,
    url: str = DEFAULT_URL,
    table: str | None = None,
    name: str = "bot",
    key: str | None = None,
    password: str | None = None,
) -> Ended:
    """Play one game, at `table` or else by quick match, and return how it ended."""

    async def play() -> Ended:
        async with connect(url, name=name, key=key, password=password) as client:
            if table is not None:
                await client.join(table)
            elif game is not None:
                await client.match(game)
            else:
                raise Failure("Name a game or a table to play at.")
            return await client.play(bot)

    return trio.run(play)
