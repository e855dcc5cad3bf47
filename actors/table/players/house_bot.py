"""A game's house bot in one seat. It reads frames, as a remote client would."""

from collections.abc import Callable
from functools import cached_property
from random import Random

import orjson
import structlog
import trio

from actors.runtime.guard import Runaway, leave_behind, rest, watched_bot
from actors.runtime.slow_work import slow_work
from protocol.codec.json import structure, unstructure
from protocol.errors import Refusal
from protocol.messages.prompts import Answer
from protocol.view import Bot, BotMaker, View, consult

log = structlog.get_logger()

THINKING_SECONDS = 120
_WORTH_LOGGING_SECONDS = 5
_BYTES_AT_ONCE = 200_000
_REST_SECONDS = 0.005


class HouseBot:
    """Owns the bot and its view. Only one call of `think` may be under way at a time."""

    def __init__(self, make_bot: BotMaker | None, seed: Callable[[], int]) -> None:
        self.unread: tuple[bytes, ...] = ()
        """The frames that it will read before it next thinks."""
        self._make_bot = make_bot
        self._seed = seed

    async def think(
        self, deadline: float, end_table: Callable[[Runaway], None]
    ) -> Answer | Refusal | Runaway | None:
        """None means that it failed or ran out of time, and a refusal means that it gives up.

        A `Runaway` has been given to `end_table` already.
        """
        name, began = trio.lowlevel.current_task().name, trio.current_time()
        scope = trio.move_on_at(min(deadline, began + THINKING_SECONDS))
        runaway: Runaway | None = None

        def fail(error: Runaway) -> None:
            nonlocal runaway
            runaway = error
            log.error("a house bot has ended its table", actor=name, exc_info=error)
            end_table(error)
            scope.cancel()

        with scope:
            try:
                answer = await watched_bot(self._consult(), fail)
                return runaway or answer
            except Refusal as refusal:
                return refusal
            except Runaway as error:
                fail(error)
            except trio.Cancelled:
                late = scope.cancel_called and not runaway
                if late and scope.deadline - began >= _WORTH_LOGGING_SECONDS:
                    log.warning("a house bot never answered", actor=name, exc_info=True)
                raise
            except Exception:
                log.exception("a house bot failed", actor=name)
        return runaway

    async def _consult(self) -> Answer | None:
        while self._read_some():
            with slow_work():
                await rest(_REST_SECONDS)
        if self.view.prompt is None:
            return None
        answer = await consult(self._bot, self.view, self.view.prompt)
        # The table trusts the shape of an answer, so it is parsed like one from a client.
        return structure(unstructure(answer), Answer)

    def _read_some(self) -> bool:
        """Returns whether any frames are left."""
        unread, self.unread, size = self.unread, (), 0
        for place, frame in enumerate(unread, 1):
            self.view.take(orjson.loads(frame))
            if (size := size + len(frame)) > _BYTES_AT_ONCE:
                self.unread = unread[place:]
                break
        return bool(self.unread)

    # Most seats never need a bot, so these two are made on first use.

    @cached_property
    def view(self) -> View:
        return View()

    @cached_property
    def _bot(self) -> Bot:
        if self._make_bot is None:
            return lambda _, prompt: prompt.default_answer()
        bot = self._make_bot(Random(self._seed()))
        leave_behind(bot)
        return bot
