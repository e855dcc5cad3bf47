"""`table.votes`: the rules' side of the vote manager."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import cached_property, partial
from math import inf
from typing import TypeAlias

from attrs import define

from actors.runtime.mailbox import Mailbox
from actors.table.managers.vote import Cast, Count, OpenVote, Tally, VoteMessage, run_vote_manager
from actors.table.rules.moves import Answered
from actors.table.rules.step_builder import StepBuilder
from protocol.ids import Seat
from protocol.messages.prompts import Item, Option, Pick, Prompt
from protocol.text import Label, listed

_Manager: TypeAlias = Callable[[Mailbox[VoteMessage]], Awaitable[None]]


@define(eq=False)
class Votes:
    """`hold` runs a whole vote. The other methods are its parts, for votes with more to them."""

    _builder: StepBuilder
    _start_actor: Callable[[str, _Manager], Mailbox[VoteMessage]]
    _names: tuple[str, ...]
    _seat_item: Callable[[Seat], Item]
    _ask_all: Callable[[Mapping[Seat, Prompt]], Awaitable[Mapping[Seat, Answered]]]
    is_open: bool = False
    """Whether a vote has been opened, and not yet counted."""

    async def hold(
        self,
        voters: Iterable[Seat],
        candidates: Iterable[Seat],
        label: Label,
        *,
        kind: str = "vote",
        seconds: float | None = 45,
        secret: bool = False,
        weights: Mapping[Seat, float] | None = None,
    ) -> Tally:
        """Ask all the voters at once. Nothing is shown until the rules emit it.

        A ballot counts 1, unless `weights` says otherwise for its voter.
        """
        voters, candidates = tuple(voters), tuple(candidates)
        await self.open(voters, candidates, weights)
        prompt = self.ballot(candidates, label, kind=kind, seconds=seconds, secret=secret)
        for answer in (await self._ask_all(dict.fromkeys(voters, prompt))).values():
            await self.cast(answer)
        return await self.count()

    async def tally(
        self, answers: Iterable[Answered], weights: Mapping[Seat, float] | None = None
    ) -> Tally:
        """Count answers to a `ballot` that the rules have gathered, as with `ask_secretly`."""
        answers = tuple(answers)
        await self.open([answer.seat for answer in answers], range(len(self._names)), weights)
        for answer in answers:
            await self.cast(answer)
        return await self.count()

    def describe(self, tally: Tally) -> Label:
        """Who voted for whom, as a line for the log."""

        def backers(choice: Seat | None) -> Label:
            return listed(self._names[seat] for seat, to in tally.ballots.items() if to == choice)

        counts = [(self._names[seat], total, backers(seat)) for seat, total in tally.totals.items()]
        en = [f"{total:g} for {name} ({who.en})" for name, total, who in counts]
        zh = [f"{name} {total:g} 票（{who.zh}）" for name, total, who in counts]
        if (who := backers(None)).en:
            en.append(f"{who.en} abstained")
            zh.append(f"{who.zh} 弃权")
        return Label(f"Votes: {'; '.join(en) or 'none'}.", f"投票结果：{'；'.join(zh) or '无'}。")

    def ballot(
        self,
        candidates: Iterable[Seat],
        label: Label,
        *,
        kind: str = "vote",
        seconds: float | None = 45,
        secret: bool = False,
    ) -> Prompt:
        """The prompt to vote for one of these seats, or to abstain."""
        pick = Pick("candidate", tuple(map(self._seat_item, candidates)))
        options = (
            Option("vote", Label("Vote", "投票"), (pick,)),
            Option("abstain", Label("Abstain", "弃权")),
        )
        return Prompt(kind, label, options, "abstain", seconds, secret)

    async def open(
        self,
        voters: Iterable[Seat],
        candidates: Iterable[Seat],
        weights: Mapping[Seat, float] | None = None,
    ) -> None:
        """Begin a vote, without asking anyone."""
        self._builder.spend()
        weights = dict(weights or {})
        for voter, weight in weights.items():
            # None is allowed, as the sheriff of a village that has none.
            if voter is not None and voter not in range(len(self._names)):
                raise ValueError(f"a vote's weights are keyed by seat, and {voter!r} is not one")
            if type(weight) not in (int, float) or not 0 <= weight < inf:
                raise ValueError(f"a vote's weight must be a number from 0, not {weight!r}")
        await self._manager.ask(partial(OpenVote, tuple(voters), tuple(candidates), weights))
        self.is_open = True

    async def cast(self, answer: Answered) -> tuple[Seat, ...]:
        """Take the answer to a `ballot`, and return who is still to vote."""
        candidate = int(answer.pick("candidate")) if answer.option == "vote" else None
        return await self._manager.ask(partial(Cast, answer.seat, candidate))

    async def count(self) -> Tally:
        """Close the vote. Missing ballots abstain."""
        self._builder.spend()
        self.is_open = False
        return await self._manager.ask(Count)

    @cached_property
    def _manager(self) -> Mailbox[VoteMessage]:
        return self._start_actor("vote manager", run_vote_manager)
