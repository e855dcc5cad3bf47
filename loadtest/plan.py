"""What a load test is asked to do."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, frozen

from clients.bots.random_bot import random_bot
from protocol.view import BotMaker


def load_random_bot() -> BotMaker:
    return random_bot


@frozen(kw_only=True)
class Plan:
    """Everything that defines a run. Each generator process gets a copy."""

    game: str
    load_bot: Callable[[], BotMaker] = load_random_bot
    """Each generator process calls this once, so it must be picklable."""

    tables: int = 100
    seats: int | None = None
    options: Mapping[str, Any] = Factory(dict)
    watchers: int = 0
    think_ms: float = 2000
    seconds: float = 30
    ramp_seconds: float | None = None
    head_start: int = 0
    finish_seconds: float = 1800
    processes: int | None = None
    max_p99_ms: float | None = None

    urls: tuple[str, ...] = ()
    key: str | None = None
    admin_token: str | None = None
    server_flags: tuple[str, ...] = ()
    """For the server that is started when there are no `urls`."""
    server_cores: int | None = None
    data: Path | None = None

    chaos: bool = False
    """Drops and retries are expected, and so are not errors."""
    drop_rate: float = 0
    kills: int = 0
    verify: bool = False

    @property
    def patience(self) -> float:
        """How long a client waits for a server that has gone."""
        return 120 if self.chaos else 20

    @property
    def plain_links(self) -> bool:
        """Whether links need neither TLS nor a heartbeat, so that `ClientSockets` will do."""
        return not self.chaos and all(url.startswith("ws://") for url in self.urls)

    @property
    def heartbeat(self) -> float:
        """Shorter under chaos, so that a client leaves a frozen node before its prompt expires."""
        return 5 if self.chaos else 15
