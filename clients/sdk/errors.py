"""What can go wrong for a client. Each message is one line that names the cause."""

from protocol.errors import Failure
from protocol.ids import Json


class Refused(Failure):
    """The server answered with an `error`, and nothing has changed."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]
        self.prompt: int | None = error.get("prompt")
        self.retry_ms: int | None = error.get("retry_ms")


class Disconnected(Failure):
    """The server cannot be reached. `code` is the WebSocket close code, if it sent one."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class Removed(Failure):
    """The client is no longer at the table at which it was playing."""

    def __init__(self, reason: str | None) -> None:
        super().__init__(f"No longer at a table: {reason}." if reason else "Not at a table.")
        self.reason = reason


class BotError(Failure):
    """A bot raised an exception or gave an illegal answer."""
