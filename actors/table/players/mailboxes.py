"""The table's side of its player actors."""

from collections.abc import Awaitable, Callable
from functools import partial

from attrs import Factory, define

from actors.runtime.mailbox import Mailbox
from actors.runtime.randomness import Dice
from actors.runtime.supervision import Supervisor
from actors.table.messages import BotMoved, Expired
from actors.table.model.steps import OpenPrompt
from actors.table.players.actor import Conditions, GetPrompt, PlayerActor, PlayerMessage
from actors.table.players.house_bot import HouseBot
from protocol.ids import Seat
from protocol.view import BotMaker

_MAILBOX = 8


@define(eq=False)
class PlayerMailboxes:
    """Owns the address of each seat's player. There are players only while the game runs."""

    _supervisor: Supervisor
    _make_bot: BotMaker | None
    _seed: str
    _tell_table: Callable[[Expired | BotMoved], Awaitable[None]]
    _mailboxes: list[Mailbox[PlayerMessage]] = Factory(list)
    _unsent: dict[Seat, Conditions] = Factory(dict)

    @property
    def seats(self) -> range:
        return range(len(self._mailboxes))

    def start(self, seats: int) -> None:
        for seat in range(seats):
            bot = HouseBot(self._make_bot, partial(_bot_seed, self._seed, seat))
            player = PlayerActor(seat, bot, self._tell_table)
            self._mailboxes.append(self._supervisor.start(f"player {seat}", player.run, _MAILBOX))

    def forget(self) -> None:
        """Call this once the supervisor has ended them."""
        self._mailboxes.clear()

    async def send(self, seat: Seat, message: PlayerMessage) -> None:
        if self._mailboxes:
            if seat in self._unsent:
                await self._mailboxes[seat].send(self._unsent.pop(seat))
            await self._mailboxes[seat].send(message)

    def send_later(self, seat: Seat, conditions: Conditions) -> None:
        """Send them ahead of the seat's next message, unless newer ones replace them first."""
        self._unsent[seat] = conditions

    async def prompt(self, seat: Seat | None) -> OpenPrompt | None:
        if seat is None or not self._mailboxes:
            return None
        return await self._mailboxes[seat].ask(GetPrompt)


def _bot_seed(seed: str, seat: Seat) -> int:
    return Dice(seed, f"bot {seat}").below(1 << 64)
