"""Checks what clients send to a game, away from the tables: a new table's options, and uploads.

It draws QR codes too, since a client chooses how large they are.
"""

import io
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import segno
import structlog
import trio
from attrs import frozen

from actors.journal.actor import RunBlocking
from actors.runtime.fairness import FairQueue
from actors.runtime.forks import ForkDied
from actors.runtime.limits import Limits
from actors.table.core.creation import set_up
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from protocol.codec.json import dumps
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import PlayerId
from protocol.messages.requests import Create
from protocol.text import Label

log = structlog.get_logger()

_SMALL_BYTES = 2048
_AT_ONCE = 2


@frozen
class SetUp:
    game: str
    request: Create
    creator: PlayerId | None


@frozen
class UseTool:
    game: str
    tool: str
    body: bytes


@frozen
class DrawCode:
    link: str


@frozen
class _Refused:
    """A refusal as a value, since the exception cannot be pickled."""

    code: Code
    label: Label


@frozen
class _Failed:
    trace: str


Job: TypeAlias = SetUp | UseTool | DrawCode


def check(games: Mapping[str, Game[Any]], job: Job) -> Setup | bytes | _Refused | _Failed:
    """This runs in a fork, or where there are none in a thread."""
    try:
        match job:
            case SetUp(game, request, creator):
                return set_up(games[game], request, creator)
            case UseTool(game, tool, body):
                return dumps(games[game].tools[tool](body))
            case DrawCode(link):
                return _qr_code(link)
    except Refusal as refusal:
        return _Refused(refusal.code, refusal.label)
    except Invalid as fault:
        return _Refused(Code.BAD_OPTIONS, fault.label)
    except (Exception, SystemExit):
        return _Failed(traceback.format_exc())


def _qr_code(link: str) -> bytes:
    drawn = io.BytesIO()
    # A fixed mask saves segno from trying all eight.
    code = segno.make(link, micro=False, mask=2)
    code.save(drawn, kind="svg", scale=6, border=2, light="white")
    return drawn.getvalue()


class Checker:
    """Owns two queues, so that a small job never waits for a large one."""

    def __init__(self, call: Callable[[Job], object], run: RunBlocking, limits: Limits) -> None:
        self._call, self._run = call, run
        self._small, self._large = (
            FairQueue(_AT_ONCE, limits.checking_seconds_per_minute) for _ in range(2)
        )

    async def set_up(self, request: Create, creator: PlayerId | None) -> Setup:
        job = SetUp(request.game, request, creator)
        setup: Setup = await self._check(job, len(dumps(request.options)))
        return setup

    async def use_tool(self, game: str, tool: str, body: bytes) -> bytes:
        """The tool's answer, as JSON."""
        answer: bytes = await self._check(UseTool(game, tool, body), len(body))
        return answer

    async def draw_code(self, link: str) -> bytes:
        """A QR code, as SVG."""
        drawn: bytes = await self._check(DrawCode(link), len(link))
        return drawn

    async def _check(self, job: Job, size: int) -> Any:
        game = None if isinstance(job, DrawCode) else job.game
        async with (self._small if size <= _SMALL_BYTES else self._large).turn():
            # A client that hangs up cannot stop the job, so it must keep its turn and pay for it.
            with trio.CancelScope(shield=True):
                try:
                    result = await self._run(partial(self._call, job))
                except ForkDied:
                    log.error("a check took too long, or crashed", game=game)
                    en, zh = "That took too long to check.", "检查耗时过长。"
                    raise Refusal(Code.LIMIT_REACHED, en, zh) from None
        match result:
            case _Refused(code, label):
                raise Refusal(code, label.en, label.zh)
            case _Failed(trace):
                raise RuntimeError(
                    f"{game or 'segno'} failed to check what a client sent:\n{trace}"
                )
        return result
