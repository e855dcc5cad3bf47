"""What the arena and the client know of a seat that a language model plays."""

from abc import ABC, abstractmethod
from typing import Literal, TypeAlias

from attrs import Factory, define

from protocol.messages.prompts import Answer, Prompt
from protocol.view import View

Fault: TypeAlias = Literal[
    "illegal", "unreadable", "empty", "cut_off", "refused", "slow", "rate_limited", "unavailable"
]
BAD_REPLIES: frozenset[Fault] = frozenset({"illegal", "unreadable", "empty", "cut_off", "refused"})
"""The faults that are a bot's own, and not the clock's or the endpoint's."""


@define
class Usage:
    """What a seat has cost. It `skipped` prompts with one answer, and failed at its `defaults`."""

    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    skipped: int = 0
    defaults: int = 0
    faults: dict[Fault, int] = Factory(dict)

    def count(self, fault: Fault, times: int = 1) -> None:
        self.faults[fault] = self.faults.get(fault, 0) + times

    def add(self, other: "Usage") -> None:
        self.requests += other.requests
        self.prompt_tokens += other.prompt_tokens
        self.completion_tokens += other.completion_tokens
        self.skipped += other.skipped
        self.defaults += other.defaults
        for fault, times in other.faults.items():
            self.count(fault, times)


class ModelSeat(ABC):
    """A bot that counts its own faults, and answers in time whatever its model does."""

    usage: Usage

    @abstractmethod
    async def __call__(self, view: View, prompt: Prompt) -> Answer:
        """An answer that fits. Raises `Failure` if the model is out of reach for good."""

    @abstractmethod
    def refused(self, reason: str) -> None:
        """The rules refused its last answer. It will be given the same prompt again."""
