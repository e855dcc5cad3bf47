"""What a connection sends. Other actors may write to an outbox directly.

No method waits or raises, so a table never waits on a socket. Bytes go straight to the socket
while it has room, since a task switch costs more than the write. When it has none, a writer task
drains a bounded backlog. Every byte for the peer passes through here, so frames never interleave.
"""

from collections import deque
from collections.abc import Callable

import trio
from attrs import define

from actors.runtime.ws_frames import close_frame
from protocol.ids import TableId

_CHUNK_BYTES = 64 * 1024
_CLOSING_SECONDS = 2


@define(eq=False)
class Outbox:
    """Owns one client's unsent bytes. Cutting off cancels `nursery`, and so the connection."""

    _stream: trio.abc.SendStream
    _send_now: Callable[[bytes], int] | None
    _nursery: trio.Nursery
    _limit_bytes: int
    _stall_seconds: float
    closed: bool = False
    _backlog: deque[bytes] | None = None
    _backlog_bytes: int = 0
    _largest: int = 0
    _following: TableId | None = None

    def offer(self, data: bytes, table: TableId | None = None) -> None:
        """Send bytes, unless they come from a table that the client no longer follows."""
        if self.closed or (table is not None and table != self._following):
            return None
        if self._backlog is None:
            try:
                sent = self._send_now(data) if self._send_now else 0
            except BlockingIOError:
                sent = 0
            except OSError:
                return self.cut_off()
            if sent == len(data):
                return None
            data = data[sent:]
            self._backlog = deque()
            try:
                self._nursery.start_soon(self._drain, self._backlog, name="writer")
            except RuntimeError:
                # The nursery has closed, so the connection is about to close this outbox.
                return self.cut_off()
        self._backlog.append(data)
        self._backlog_bytes += len(data)
        self._largest = max(self._largest, len(data))
        # The largest frame does not count towards the limit. A long game's snapshot can exceed
        # the limit by itself, and its player would then be disconnected on every return.
        if self._backlog_bytes - self._largest > self._limit_bytes:
            self.cut_off()

    def follow(self, table: TableId | None) -> None:
        self._following = table

    def follows(self, table: TableId) -> bool:
        return self._following == table

    def close(self, code: int, reason: str) -> None:
        """Send a close frame, and give the peer a moment to answer."""
        if not self.closed:
            self.offer(close_frame(code, reason))
            self.finish(linger=True)

    def finish(self, *, linger: bool) -> None:
        """Send no more. `linger` lets the peer read what was sent before the socket is reset."""
        self.closed = True
        scope = self._nursery.cancel_scope
        if linger:
            scope.deadline = min(scope.deadline, trio.current_time() + _CLOSING_SECONDS)
        else:
            scope.cancel()

    def cut_off(self) -> None:
        self.finish(linger=False)

    async def _drain(self, backlog: deque[bytes]) -> None:
        try:
            while backlog:
                data = memoryview(backlog.popleft())
                for start in range(0, len(data), _CHUNK_BYTES):
                    with trio.fail_after(self._stall_seconds):
                        await self._stream.send_all(data[start : start + _CHUNK_BYTES])
                self._backlog_bytes -= len(data)
        except (trio.TooSlowError, trio.BrokenResourceError, trio.ClosedResourceError):
            # Half a frame may have gone, so nothing more can follow it.
            self.cut_off()
        self._backlog, self._largest = None, 0
