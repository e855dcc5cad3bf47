"""Refusals: a stable code for programs, and a reason for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

from protocol.text import Label, quoted


class Code(StrEnum):
    BAD_MESSAGE = auto()
    BAD_PROTOCOL = auto()
    BAD_TOKEN = auto()
    BAD_KEY = auto()
    BAD_SIGN_IN = auto()
    BANNED = auto()
    MEMBERS_ONLY = auto()
    HANDLE_TAKEN = auto()
    NO_SUCH_PLAYER = auto()
    BAD_OPTIONS = auto()
    UNKNOWN_GAME = auto()
    NO_SUCH_TABLE = auto()
    NO_SUCH_SEAT = auto()
    SEAT_TAKEN = auto()
    UNSEATED = auto()
    KICKED = auto()
    NOT_AT_TABLE = auto()
    NOT_SEATED = auto()
    NOT_CREATOR = auto()
    TOO_FEW_PLAYERS = auto()
    ALREADY_STARTED = auto()
    NOT_FINISHED = auto()
    STALE_PROMPT = auto()
    ILLEGAL_ANSWER = auto()
    MAY_NOT_SPEAK = auto()
    NO_HINT = auto()
    RATE_LIMITED = auto()
    LIMIT_REACHED = auto()
    UNAVAILABLE = auto()


class Refusal(Exception):
    """The request was the sender's fault, or cannot be served now. Nothing has changed."""

    def __init__(self, code: Code, en: str, zh: str = "", *, retry_ms: int | None = None) -> None:
        super().__init__(en)
        self.code = code
        self.label = Label(en, zh)
        self.retry_ms = retry_ms


def no_such_table(table: str) -> Refusal:
    name = quoted(table)
    return Refusal(Code.NO_SUCH_TABLE, f"table: there is no {name}.", f"table：没有牌桌 {name}。")


def unavailable(en: str, zh: str) -> Refusal:
    return Refusal(Code.UNAVAILABLE, en, zh, retry_ms=1000)


def removed(reason: str) -> Refusal:
    """For someone who tries to enter a table again, after being `unseated` or `kicked`."""
    if reason == Code.KICKED:
        en, zh = "The operator has removed you from this table.", "管理员已将你移出本桌。"
    else:
        en, zh = "The host has removed you from this table.", "房主已请你离开本桌。"
    return Refusal(Code(reason), en, zh)


def not_at_table() -> Refusal:
    return Refusal(Code.NOT_AT_TABLE, "Join or watch a table first.", "请先加入或旁观一张牌桌。")


def may_not_speak() -> Refusal:
    """It has one text for every cause, since the cause may be a secret."""
    return Refusal(Code.MAY_NOT_SPEAK, "say: you may not talk now.", "say：现在不能发言。")


class Invalid(ValueError):
    """A value does not have the shape that its type asks for."""

    def __init__(self, en: str, zh: str = "", path: str = "") -> None:
        self.cause = Label(en, zh or en)
        self.path = path
        self.label = Label(f"{path}: {en}", f"{path}：{self.cause.zh}") if path else self.cause
        super().__init__(self.label.en)


class Failure(Exception):
    """A command cannot go on. The message is one line that names the cause."""


class CloseCode:
    """WebSocket close codes that tell a client what to do next."""

    BAD_FRAME = 1002
    BAD_TEXT = 1007
    POLICY = 1008
    TOO_BIG = 1009
    FAULT = 1011
    TRY_AGAIN = 1012
    SUPERSEDED = 4001
    SIGNED_OUT = 4002
    BANNED = 4003


def ungroup(
    error: BaseException, ignoring: type[BaseException] | tuple[()] = ()
) -> list[BaseException]:
    """The exceptions inside nested groups, in order. If all are to be ignored, the first."""
    if not isinstance(error, BaseExceptionGroup):
        return [error]
    inside = [each for member in error.exceptions for each in ungroup(member, ignoring)]
    return [each for each in inside if not isinstance(each, ignoring)] or inside[:1]


@contextmanager
def ungrouped(ignoring: type[BaseException], *, first_of_several: bool = False) -> Iterator[None]:
    """Raises a group's only exception as itself. Several stay a group, unless the first will do."""
    try:
        yield
    except BaseExceptionGroup as group:
        error, *others = ungroup(group, ignoring)
        if others and not first_of_several:
            raise
        context = error.__context__
        try:
            raise error
        finally:
            # Raising it here would put the group in place of what really led to it.
            error.__context__ = context
