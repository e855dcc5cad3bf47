"""The timing controller: an actor that decides which effects and timings come next.

It never runs an effect, waits for a player or touches the game. Only ids and frozen facts cross
its channel, and it speaks only when asked, so it and the rules strictly alternate. Whatever needs
no answer travels as `notices` with the next request.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias, assert_never

from attrs import Factory, define

from actors.runtime.mailbox import Mailbox, Reply
from protocol.ids import Seat

Fact: TypeAlias = frozenset[str | int]
Restrictions: TypeAlias = tuple[tuple[str, Fact], ...]


def fits(restrictions: Restrictions, facts: Mapping[str, Fact]) -> bool:
    return all(facts[key] & wanted for key, wanted in restrictions)


class Listen(NamedTuple):
    """An effect has come into force. Ids rise with time, and an effect with no seat is a rule."""

    effect: int
    code: str
    restrictions: Restrictions
    priority: int
    seat: Seat | None


class Unlisten(NamedTuple):
    effect: int
    code: str


class Raise(NamedTuple):
    """A timing without `facts` is never matched: it is a placeholder, or no listener fits it."""

    frame: int
    timing: int
    code: str
    facts: Mapping[str, Fact] | None


class Enqueue(NamedTuple):
    """Queue the matches whose conditions held, by the ids that the rules gave their runs."""

    frame: int
    group: tuple[int, ...]


class Drop(NamedTuple):
    """The frame caused nothing, so the rules have closed it without asking."""

    frame: int


Notice: TypeAlias = Listen | Unlisten | Raise | Enqueue | Drop
Match: TypeAlias = tuple[int, int]
"""The ids of an effect and of the timing that it matches."""


class Check(NamedTuple):
    """Check and stack the frame's queued timings. The matches come back in their order."""

    notices: tuple[Notice, ...]
    frame: int
    active: Seat
    reply: Reply[tuple[Match, ...]]


class RunGroup(NamedTuple):
    group: tuple[int, ...]


class Complete(NamedTuple):
    """No effect is left, so these timings complete in this order, and the frame closes."""

    timings: tuple[int, ...]


class Next(NamedTuple):
    notices: tuple[Notice, ...]
    frame: int
    reply: Reply[RunGroup | Complete]


@define
class _Frame:
    queue: deque[Raise] = Factory(deque)
    groups: deque[tuple[int, ...]] = Factory(deque)
    stack: list[int] = Factory(list)


class _Controller:
    """Owns the map from codes to effects, and each frame's two queues and stack."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, dict[int, Listen]] = defaultdict(dict)
        self._frames: defaultdict[int, _Frame] = defaultdict(_Frame)

    def hear(self, notice: Notice) -> None:
        match notice:
            case Raise():
                self._frames[notice.frame].queue.append(notice)
            case Drop():
                del self._frames[notice.frame]
            case Enqueue():
                self._frames[notice.frame].groups.append(notice.group)
            case Listen():
                self._listeners[notice.code][notice.effect] = notice
            case Unlisten():
                del self._listeners[notice.code][notice.effect]
            case _:
                assert_never(notice)

    def check(self, frame: int, active: Seat) -> tuple[Match, ...]:
        def order(found: tuple[Raise, Listen]) -> tuple[int, int, int, int]:
            listener = found[1]
            if listener.seat is None:
                return -listener.priority, -1, 0, listener.effect
            return -listener.priority, listener.seat < active, listener.seat, listener.effect

        matches = sorted(self._stack_queued(self._frames[frame]), key=order)
        return tuple((listener.effect, raised.timing) for raised, listener in matches)

    def next(self, frame_id: int) -> RunGroup | Complete:
        frame = self._frames[frame_id]
        if frame.groups:
            return RunGroup(frame.groups.popleft())
        del self._frames[frame_id]
        return Complete(tuple(reversed([*frame.stack, *(each.timing for each in frame.queue)])))

    def _stack_queued(self, frame: _Frame) -> Iterator[tuple[Raise, Listen]]:
        while frame.queue:
            raised = frame.queue.popleft()
            frame.stack.append(raised.timing)
            if (facts := raised.facts) is not None:
                for listener in self._listeners[raised.code].values():
                    if fits(listener.restrictions, facts):
                        yield raised, listener


async def run_timing_controller(inbox: Mailbox[Check | Next]) -> None:
    controller = _Controller()
    while True:
        request = await inbox.receive()
        for notice in request.notices:
            controller.hear(notice)
        if isinstance(request, Check):
            request.reply.set(controller.check(request.frame, request.active))
        else:
            request.reply.set(controller.next(request.frame))
