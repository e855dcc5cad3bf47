"""Moves that a seat may make at any time, and that break off whatever the rules were doing.

They travel as options, so every client can already make them. A seat that is being asked finds
them in its prompt. Any other seat gets a secret prompt of its own, with no deadline.
"""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import TypeAlias

from attrs import evolve

from actors.table.rules.moves import Answered
from actors.table.rules.step_builder import StepBuilder
from actors.table.rules.talk import Talk
from actors.table.rules.votes import Votes
from protocol.ids import Seat
from protocol.messages.prompts import Option, Prompt
from protocol.text import Label

Offers: TypeAlias = Mapping[Seat, Option | Iterable[Option]]

_NOT_NOW = Option("not_now", Label("Not now", "暂不"))
_STANDING = Prompt(
    "interrupt",
    Label("You may break in at any time.", "你可以随时打断。"),
    (_NOT_NOW,),
    _NOT_NOW.id,
    seconds=None,
    secret=True,
    optional=True,
)


class Interrupt:
    """What `table.interruptible` gives its block."""

    def __init__(self, offers: Offers | Callable[[], Offers]) -> None:
        self.answer: Answered | None = None
        """The move that broke the block off, or None if the block ran to its end."""
        self._offers = offers
        self._offered: dict[Seat, list[Option]] = {}

    def _renew(self) -> None:
        offers = self._offers() if callable(self._offers) else self._offers
        if not isinstance(offers, Mapping):
            raise TypeError(f"`interruptible` takes {{seat: option}}, not {type(offers).__name__}")
        self._offered = {
            seat: [evolve(o, interrupt=True) for o in ([it] if isinstance(it, Option) else it)]
            for seat, it in offers.items()
        }


class Interrupted(BaseException):
    """Unwinds the rules as far as the block. As with a cancellation, nothing else may stop it."""

    def __init__(self, block: Interrupt) -> None:
        self.block = block


class Interrupts:
    """Owns the blocks that the rules are inside, and keeps their options in the open prompts."""

    def __init__(self, builder: StepBuilder) -> None:
        self.blocks: list[Interrupt] = []
        self._builder = builder

    @asynccontextmanager
    async def block(
        self, offers: Offers | Callable[[], Offers], talk: Talk, votes: Votes
    ) -> AsyncIterator[Interrupt]:
        builder, block = self._builder, Interrupt(offers)
        asked_before, timer_before = set(builder.open), builder.timer
        in_lap, in_vote = talk.speaker is not None, votes.is_open
        self.blocks.append(block)
        try:
            yield block
        except Interrupted as interrupted:
            if interrupted.block is not block:
                raise
            for seat in builder.open.keys() - asked_before:
                del builder.open[seat]
            if builder.timer is not timer_before:
                builder.timer = None
            if not in_lap:
                await talk.end_lap()
            if votes.is_open and not in_vote:
                await votes.count()
        finally:
            self.blocks.remove(block)
        self.renew()

    def added_to(self, seat: Seat, prompt: Prompt) -> Prompt:
        """The prompt with just those interrupts that the seat has now."""
        own = [option for option in prompt.options if not option.interrupt]
        offered = [option for block in self.blocks for option in block._offered.get(seat, ())]
        options = (*own, *offered)
        return prompt if options == prompt.options else evolve(prompt, options=options)

    def renew(self) -> bool:
        """Bring the prompts up to date with the offers. Returns whether any is the rules' own."""
        builder = self._builder
        for block in self.blocks:
            block._renew()
        offered_to = {seat for block in self.blocks for seat in block._offered}
        for seat in sorted(offered_to | builder.open.keys()):
            asked = builder.open.get(seat)
            prompt = self.added_to(seat, asked.prompt if asked else _STANDING)
            if prompt == _STANDING:
                builder.open.pop(seat, None)
            else:
                ms, on_timer = (asked.ms, asked.on_timer) if asked else (None, False)
                builder.ask(seat, prompt, ms, on_timer)
        return not all(asked.prompt.is_standing for asked in builder.open.values())

    def takes(self, answer: Answered) -> bool:
        """Whether an answer only puts an offer aside. One that breaks in raises `Interrupted`."""
        for block in reversed(self.blocks):
            if any(option.id == answer.option for option in block._offered.get(answer.seat, ())):
                block.answer = answer
                del self._builder.open[answer.seat]
                raise Interrupted(block)
        if puts_aside := self._builder.open[answer.seat].prompt.is_standing:
            del self._builder.open[answer.seat]
        return puts_aside
