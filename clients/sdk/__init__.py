"""The client library: connect, sit down, and answer prompts."""

from clients.sdk.client import Client, connect, run_bot
from clients.sdk.errors import BotError, Disconnected, Refused, Removed
from clients.sdk.urls import DEFAULT_URL

__all__ = [
    "DEFAULT_URL",
    "BotError",
    "Client",
    "Disconnected",
    "Refused",
    "Removed",
    "connect",
    "run_bot",
]
