"""Carries out what was waiting for a commit: it tells the viewers and the player actors."""

from collections.abc import Container, Iterable
from typing import assert_never

import trio
from attrs import define

from actors.runtime.shares import pace_if_attended
from actors.runtime.ws_frames import text_frame
from actors.table.clock import TableClock
from actors.table.delivery import pending
from actors.table.delivery.view_state import PAGE_EVENTS
from actors.table.delivery.viewers import Viewers
from actors.table.messages import Enter
from actors.table.model import inputs
from actors.table.model.seating import Seating
from actors.table.players.actor import Conditions, GiveHint, Prompted
from actors.table.players.mailboxes import PlayerMailboxes
from protocol.codec.json import dumps
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages.requests import Ref
from protocol.text import Language

_BETWEEN_PAGES_SECONDS = 0.005


@define(eq=False)
class Dispatcher:
    """Owns no state. Give it only what the commit queue has let go."""

    _viewers: Viewers
    _players: PlayerMailboxes
    _clock: TableClock
    _most_watchers: int

    async def dispatch(self, committed: Iterable[pending.Pending]) -> None:
        viewers = self._viewers
        for item in committed:
            match item:
                case pending.ShowStep():
                    await self._show(item)
                case pending.ShowResumed(asked, asked_at, timer, timer_since):
                    prompts = viewers.shown.resume(asked, asked_at, timer, timer_since)
                    viewers.show_resumed(prompts, self._clock.now())
                    for prompted, prompt in prompts.items():
                        await self._players.send(prompted, Prompted(prompt))
                case pending.Send(peer, reply):
                    peer.send(reply)
                case pending.ShowChat(peer, lines, ref):
                    viewers.show_chat(peer, lines, ref)
                case pending.Acknowledge(peer, ref, answered):
                    fields = {"type": "update", "answered": answered, "ref": ref}
                    frame = dumps({key: each for key, each in fields.items() if each is not None})
                    peer.outbox.offer(text_frame(frame))
                case pending.Admit(entry, seat):
                    await self._enter(entry, seat)
                case pending.ReleaseSeat(peer):
                    viewers.release_seat(peer)
                case pending.RemoveViewer(peer):
                    viewers.seats.pop(peer, None)
                case pending.Dismiss(player, notice):
                    viewers.dismiss(player, notice)
                case pending.RequestHint(seat, peer, ref):
                    frames = await self._bot_frames(seat)
                    # The snapshot replaces whatever the bot has yet to read.
                    viewers.take_feed(seat)
                    await self._players.send(seat, GiveHint(peer, ref, frames))
                case pending.Resolve(reply, Exception() as error):
                    reply.fail(error)
                case pending.Resolve(reply, result):
                    reply.set(result)
                case _:
                    assert_never(item)

    async def send_conditions(
        self, seating: Seating, bot_pause: float | None, asked: Container[Seat]
    ) -> None:
        """Tell each player who has its seat, and how time runs. With no pause, bots wait."""
        viewers = self._viewers
        for seat in self._players.seats:
            pause = bot_pause if seating[seat].played_by_bot else None
            frames: tuple[bytes, ...] = ()
            if pause is None:
                viewers.feeds.pop(seat, None)
            elif seat not in viewers.feeds:
                frames, viewers.feeds[seat] = await self._bot_frames(seat), []
            origin, timer_due = self._clock.origin, viewers.shown.timer_due
            conditions = Conditions(seating[seat], pause, origin, timer_due, frames)
            if frames or seat in asked:
                await self._players.send(seat, conditions)
            else:
                # A player with no prompt has no use for them yet, so it is not woken.
                self._players.send_later(seat, conditions)

    async def _show(self, item: pending.ShowStep) -> None:
        viewers, step = self._viewers, item.step
        # Closing up empty seats moves people, and only a snapshot can tell them their new seats.
        moved = viewers.remove_moved(item.seating) if type(step.input) is inputs.Start else ()
        for seat, prompt in viewers.show(step, self._clock.now(), item.asker, item.ref).items():
            frames = viewers.take_feed(seat) if prompt else ()
            await self._players.send(seat, Prompted(prompt, frames))
        for peer in moved:
            ref = item.ref if peer is item.asker else None
            seat = item.seating.people[peer.player]
            snapshot = await self._snapshot(seat, peer.language, ref)
            if peer.outbox.follows(viewers.shown.table):
                viewers.admit(peer, seat, snapshot)

    async def _enter(self, entry: Enter, seat: Seat | None) -> None:
        viewers, peer, limit = self._viewers, entry.peer, self._most_watchers
        watching_already = viewers.seats.get(peer, 0) is None
        if seat is None and not watching_already and viewers.watchers >= limit:
            en = f"watch: this table has its {limit} watchers."
            entry.reply.fail(Refusal(Code.LIMIT_REACHED, en, f"watch：旁观者已满 {limit} 人。"))
        else:
            snapshot = await self._snapshot(seat, peer.language, entry.ref)
            viewers.admit(peer, seat, snapshot)
            entry.reply.set(len(snapshot))

    async def _snapshot(self, seat: Seat | None, language: Language, ref: Ref) -> bytes:
        return await self._joined(seat, language, ref, await self._log_pages(seat, language))

    async def _bot_frames(self, seat: Seat) -> tuple[bytes, ...]:
        """A snapshot with a long log comes as several frames, so that a bot can rest between."""
        pages = await self._log_pages(seat, "en")
        later = (b'{"type":"update","events":[%b]}' % page for page in pages[1:])
        return await self._joined(seat, "en", None, pages[:1]), *later

    async def _joined(
        self, seat: Seat | None, language: Language, ref: Ref, pages: list[bytes]
    ) -> bytes:
        prompt = await self._players.prompt(seat)
        return self._viewers.shown.snapshot(seat, prompt, language, self._clock.now(), ref, pages)

    async def _log_pages(self, seat: Seat | None, language: Language) -> list[bytes]:
        shown, pages = self._viewers.shown, []
        for page in shown.log_pages(seat, language):
            pages.append(page)
            if len(pages) * PAGE_EVENTS < shown.length:
                await trio.sleep(_BETWEEN_PAGES_SECONDS)
                await pace_if_attended()
        return pages
