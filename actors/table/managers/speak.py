"""The speak manager: who may speak, who hears, whose turn is next, and the record."""

from collections import deque
from typing import TypeAlias, assert_never

from attrs import frozen

from actors.runtime.mailbox import Mailbox, Reply
from actors.table.model.audience import Audience
from protocol.errors import may_not_speak
from protocol.ids import Seat

RECORD_LINES = 200


@frozen
class Channel:
    """Free talk among some seats."""

    speakers: Audience
    listeners: Audience
    erasable: bool = False


@frozen
class Line:
    seat: Seat
    text: str
    listeners: Audience
    erasable: bool = False


@frozen
class SetChannels:
    channels: tuple[Channel, ...]
    reply: Reply[None]


@frozen
class Chat:
    seat: Seat
    text: str
    reply: Reply[Line]


@frozen
class BeginLap:
    """Answered with the first speaker."""

    order: tuple[Seat, ...]
    listeners: Audience
    reply: Reply[Seat | None]


@frozen
class EndTurn:
    """Answered with the line, if there was a text, and the next speaker."""

    text: str | None
    reply: Reply[tuple[Line | None, Seat | None]]


@frozen
class ReadRecord:
    reply: Reply[tuple[Line, ...]]


@frozen
class ClearRecord:
    reply: Reply[None]


@frozen
class SavedTalk:
    """All of the manager's state, for a checkpoint."""

    channels: tuple[Channel, ...]
    lap: tuple[Seat, ...]
    lap_listeners: Audience
    record: tuple[Line, ...]


@frozen
class Save:
    reply: Reply[SavedTalk]


@frozen
class Restore:
    saved: SavedTalk
    reply: Reply[None]


SpeakMessage: TypeAlias = (
    SetChannels | Chat | BeginLap | EndTurn | ReadRecord | ClearRecord | Save | Restore
)


async def run_speak_manager(inbox: Mailbox[SpeakMessage]) -> None:
    channels: tuple[Channel, ...] = ()
    lap: deque[Seat] = deque()
    lap_listeners = Audience(0)
    record: deque[Line] = deque(maxlen=RECORD_LINES)
    while True:
        match await inbox.receive():
            case EndTurn(text, turn_reply):
                speaker = lap.popleft()
                spoken = None if text is None else Line(speaker, text, lap_listeners)
                if spoken:
                    record.append(spoken)
                turn_reply.set((spoken, lap[0] if lap else None))
            case BeginLap(order, lap_listeners, lap_reply):
                lap = deque(order)
                lap_reply.set(lap[0] if lap else None)
            case Chat(seat, text, chat_reply):
                channel = next((c for c in channels if c.speakers.includes(seat)), None)
                if channel is None:
                    chat_reply.fail(may_not_speak())
                    continue
                record.append(Line(seat, text, channel.listeners, channel.erasable))
                chat_reply.set(record[-1])
            case SetChannels(channels, done):
                done.set(None)
            case ReadRecord(record_reply):
                record_reply.set(tuple(record))
            case ClearRecord(done):
                record = deque((line for line in record if not line.erasable), RECORD_LINES)
                done.set(None)
            case Save(saved_reply):
                saved_reply.set(SavedTalk(channels, tuple(lap), lap_listeners, tuple(record)))
            case Restore(SavedTalk(channels, speakers, lap_listeners, lines), done):
                lap, record = deque(speakers), deque(lines, RECORD_LINES)
                done.set(None)
            case unknown:
                assert_never(unknown)
