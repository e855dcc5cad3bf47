"""`table.talk`: the rules' side of the speak manager."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from actors.runtime.mailbox import Mailbox
from actors.table.managers.speak import (
    BeginLap,
    Channel,
    Chat,
    ClearRecord,
    EndTurn,
    Line,
    ReadRecord,
    Restore,
    Save,
    SavedTalk,
    SetChannels,
    SpeakMessage,
)
from actors.table.model.audience import EVERYONE, To, audience
from actors.table.model.steps import Mark
from actors.table.rules.moves import Answered
from actors.table.rules.step_builder import StepBuilder
from protocol.ids import Seat
from protocol.messages.events import RecordCleared, Said, Spoke
from protocol.messages.prompts import Option, Prompt, Text
from protocol.text import Label

_SPEAK_OR_PASS = (
    Option("speak", Label("Speak", "发言"), (Text("text"),)),
    Option("pass", Label("Pass", "过")),
)


class Talk:
    """Free talk, which starts closed, and laps of speaking in turn."""

    def __init__(
        self,
        manager: Mailbox[SpeakMessage],
        builder: StepBuilder,
        names: tuple[str, ...],
        ask: Callable[[Seat, Prompt], Awaitable[Answered]],
    ) -> None:
        self._names = names
        self._ask = ask
        self._manager = manager
        self._builder = builder
        self._channels: tuple[Channel, ...] = ()
        self.speaker: Seat | None = None
        """Whose turn it is in the lap, or None once the lap is over."""

    async def open(self, speakers: To, *, to: To, erasable: bool = False) -> None:
        """Let some seats `say` things. A seat in several channels speaks in the newest."""
        await self._set((Channel(audience(speakers), audience(to), erasable), *self._channels))

    async def close(self) -> None:
        """End all free talk."""
        await self._set(())

    def is_open_to(self, seat: Seat) -> bool:
        """Whether a seat may `say` things now."""
        return any(channel.speakers.includes(seat) for channel in self._channels)

    async def lap(
        self,
        order: Iterable[Seat],
        label: Label,
        *,
        to: To = EVERYONE,
        kind: str = "speak",
        seconds: float | None = 60,
    ) -> None:
        """Run a whole lap, in which each seat in turn speaks a line or passes."""
        prompt = Prompt(kind, label, _SPEAK_OR_PASS, "pass", seconds)
        await self.begin_lap(order, to=to)
        while self.speaker is not None:
            answer = await self._ask(self.speaker, prompt)
            await self.end_turn(answer.text("text") if answer.option == "speak" else None)

    async def begin_lap(self, order: Iterable[Seat], *, to: To = EVERYONE) -> None:
        """Begin a lap whose prompts the rules make themselves. It replaces any lap under way."""
        self._builder.spend()
        self.speaker = await self._manager.ask(partial(BeginLap, tuple(order), audience(to)))

    async def end_turn(self, text: str | None) -> None:
        """Pass on the speaker's line as `spoke`, if there was one, and move to the next."""
        if self.speaker is None:
            raise RuntimeError("no lap is under way")
        line, self.speaker = await self._manager.ask(partial(EndTurn, text))
        if line:
            self._builder.emit(Spoke(line.seat, line.text), line.listeners, self._label(line))

    async def end_lap(self) -> None:
        """Break off the lap, so that nobody else speaks in it."""
        await self.begin_lap(())

    async def record(self) -> tuple[Line, ...]:
        """The latest lines, both free and in turn."""
        self._builder.spend()
        return await self._manager.ask(ReadRecord)

    async def clear_record(self) -> None:
        """Erase all erasable talk and events, for everyone. Only the finished replay keeps them."""
        await self._manager.ask(ClearRecord)
        self._builder.emit(RecordCleared(), EVERYONE, mark="clears")

    async def say(self, seat: Seat, text: str) -> None:
        """Pass on a line of free talk, or refuse it. The table calls this for each `say`."""
        line = await self._manager.ask(partial(Chat, seat, text))
        mark: Mark = "erasable" if line.erasable else "talk"
        self._builder.emit(Said(seat, text), line.listeners, self._label(line), mark)

    async def save(self) -> SavedTalk:
        """The table calls this for a checkpoint."""
        return await self._manager.ask(Save)

    async def restore(self, saved: SavedTalk) -> None:
        """The table calls this when it resumes from a checkpoint."""
        self._channels, self.speaker = saved.channels, next(iter(saved.lap), None)
        await self._manager.ask(partial(Restore, saved))

    def _label(self, line: Line) -> Label:
        return Label(f"{self._names[line.seat]}: {line.text or '…'}")

    async def _set(self, channels: tuple[Channel, ...]) -> None:
        self._builder.spend()
        self._channels = tuple(dict.fromkeys(channels))
        await self._manager.ask(partial(SetChannels, self._channels))
