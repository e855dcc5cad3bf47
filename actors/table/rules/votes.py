"""`table.votes`: the rules' side of the vote manager."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import TypeAlias

from attrs import define

from actors.runtime.mailbox import Mailbox
from actors.table.managers.vote import Cast, Count, OpenVote, Tally, VoteMessage, run_vote_manager
from actors.table.rules.moves import Answered
from actors.table.rules.step_builder import StepBuilder
from protocol.ids import Seat
from protocol.messages.prompts import Item, Option, Pick, Prompt
from protocol.text import Label

_Manager: TypeAlias = Callable[[Mailbox[VoteMessage]], Awaitable[None]]


@define(eq=False)
class Votes:
    """`hold` runs a whole vote. The other methods are its parts, for votes with more to them."""

    _builder: StepBuilder
    _start_actor: Callable[[str, _Manager], Mailbox[VoteMessage]]
    _seat_item: Callable[[Seat], Item]
    _ask_all: Callable[[Mapping[Seat, Prompt]], Awaitable[Mapping[Seat, Answered]]]
    is_open: bool = False

    async def hold(
        self,
        voters: Iterable[Seat],
        candidates: Iterable[Seat],
        label: Label,
        *,
        kind: str = "vote",
        seconds: float | None = 45,
        secret: bool = False,
    ) -> Tally:
        """Ask all the voters at once. Nothing is shown until the rules emit it."""
        voters, candidates = tuple(voters), tuple(candidates)
        await self.open(voters, candidates)
        prompt = self.ballot(candidates, label, kind=kind, seconds=seconds, secret=secret)
        for answer in (await self._ask_all(dict.fromkeys(voters, prompt))).values():
            await self.cast(answer)
        return await self.count()

    def ballot(
        self,
        candidates: Iterable[Seat],
        label: Label,
        *,
        kind: str = "vote",
        seconds: float | None = 45,
        secret: bool = False,
    ) -> Prompt:
        pick = Pick("candidate", tuple(map(self._seat_item, candidates)))
        options = (
            Option("vote", Label("Vote", "投票"), (pick,)),
            Option("abstain", Label("Abstain", "弃权")),
        )
        return Prompt(kind, label, options, "abstain", seconds, secret)

    async def open(self, voters: Iterable[Seat], candidates: Iterable[Seat]) -> None:
        self._builder.spend()
        await self._manager.ask(partial(OpenVote, tuple(voters), tuple(candidates)))
        self.is_open = True

    async def cast(self, answer: Answered) -> tuple[Seat, ...]:
        """Take the answer to a `ballot`, and return who is still to vote."""
        candidate = int(answer.pick("candidate")) if answer.option == "vote" else None
        return await self._manager.ask(partial(Cast, answer.seat, candidate))

    async def count(self) -> Tally:
        self._builder.spend()
        self.is_open = False
        return await self._manager.ask(Count)

    @cached_property
    def _manager(self) -> Mailbox[VoteMessage]:
        return self._start_actor("vote manager", run_vote_manager)
