"""The table's side of its player actors."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

from actors.runtime.mailbox import Mailbox
from actors.runtime.randomness import Dice
from actors.runtime.supervision import Supervisor
from actors.table.clock import TableClock
from actors.table.delivery.viewers import Gallery
from actors.table.messages import BotMoved, Expired, Peer
from actors.table.model.seating import Seating
from actors.table.player import Advise, Player, PlayerMessage, Turn
from actors.table.rules.game import Game
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages.requests import Ref

_MAILBOX = 8


class Players:
    """A player may be waiting to tell the table something, so the table never waits for one.

    If its mailbox is full, it is `untold`, and the table soon tries again.
    """

    def __init__(self, gallery: Gallery, clock: TableClock) -> None:
        self._gallery = gallery
        self._clock = clock
        self._mailboxes: list[Mailbox[PlayerMessage]] = []
        self.untold: set[Seat] = set()

    @property
    def started(self) -> bool:
        return bool(self._mailboxes)

    def start(
        self,
        supervisor: Supervisor,
        game: Game[Any],
        seed: str,
        seats: int,
        tell_table: Callable[[Expired | BotMoved], Awaitable[None]],
    ) -> None:
        for seat in range(seats):
            player = Player(seat, game.bot, partial(_bot_seed, seed, seat), tell_table)
            self._mailboxes.append(supervisor.start(f"player {seat}", player.run, _MAILBOX))

    def tell(self, seats: Iterable[Seat], seating: Seating, pause: float | None) -> None:
        """Bring some players up to date. With no `pause`, bots are to wait."""
        gallery, picture = self._gallery, self._gallery.picture
        untold, self.untold = self.untold.union(seats), set()
        for seat in untold:
            asked, by_bot = picture.prompts.get(seat), seating[seat].played_by_bot
            if not by_bot:
                gallery.stop_feeding(seat)
            if asked is None:
                turn = _IDLE
            elif by_bot and pause is not None:
                frames = gallery.frames_for_bot(seat, self._clock.now())
                wait = pause / 2 if asked.prompt.optional else pause
                turn = Turn(asked.id, self._clock.when(picture.due(seat)), wait, frames)
            else:
                due = None if asked.on_timer else picture.due(seat)
                turn = Turn(asked.id, self._clock.when(due))
            if not self._mailboxes[seat].offer(turn):
                self.untold.add(seat)
            elif turn.frames:
                gallery.bot_has_read(seat)

    def advise(self, seat: Seat, peer: Peer, ref: Ref) -> None:
        snapshot = self._gallery.picture.snapshot(seat, "en", self._clock.now())
        # The bot's view is about to be replaced, so its feed would be out of step.
        self._gallery.stop_feeding(seat)
        if not self._mailboxes[seat].offer(Advise(peer, ref, snapshot)):
            busy = Refusal(
                Code.RATE_LIMITED,
                "hint: the bot is still thinking.",
                "hint：正在思考。",
                retry_ms=1000,
            )
            peer.refuse(busy, ref)


_IDLE = Turn(None)


def _bot_seed(seed: str, seat: Seat) -> int:
    return Dice(seed, f"bot {seat}").below(1 << 64)
