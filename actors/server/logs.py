"""Structured logs, on standard error. Values are escaped, and tracebacks show no locals."""

import logging
import sys
from typing import Any

import structlog
from structlog.typing import EventDict

from actors.server.settings import LogFormat
from protocol.text import printable


def configure_logs(log_format: LogFormat) -> None:
    as_text = log_format == "text" or (log_format == "auto" and sys.stderr.isatty())
    console = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        exception_formatter=structlog.dev.plain_traceback,
        repr_native_str=True,
    )
    ending: list[Any] = (
        [_escape_traceback, console] if as_text else [structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            *ending,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )


def _escape_traceback(_: object, __: str, entry: EventDict) -> EventDict:
    """An exception's message may quote a player."""
    if "exception" in entry:
        entry["exception"] = "\n".join(
            f"  | {printable(line)}" for line in entry["exception"].split("\n")
        )
    return entry
