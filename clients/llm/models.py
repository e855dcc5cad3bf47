"""Which model to ask, where, and within what bounds."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol
from urllib.parse import urlsplit

from attrs import field, frozen

from clients.llm.seat_text import CONTEXT_CHARS
from protocol.ids import Json
from protocol.model_seat import Fault, Usage

PREFIX = "llm:"


@frozen
class ModelLimits:
    context_chars: int = CONTEXT_CHARS
    reply_tokens: int = 2048


@frozen
class Address:
    url: str = field(repr=False)
    key: str = field(repr=False)

    @property
    def place(self) -> str:
        """For messages. The rest of a URL may hold a password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


@frozen
class Question:
    """`messages` is given a limit in characters, which falls if the model takes less."""

    messages: Callable[[int], Sequence[Json]]
    schema: Json
    seed: int


@frozen
class Reply:
    """`fault` is set if the endpoint itself says what is wrong with it."""

    text: str
    fault: Fault | None = None


class Model(Protocol):
    def ask(self, question: Question, usage: Usage, deadline: float) -> Awaitable[Reply | Fault]:
        """A reply, or why there was none by the deadline. Raises `Failure` if none ever will be."""
