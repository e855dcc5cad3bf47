"""Finds the endpoint that the environment names, and the library that talks to it."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from clients.llm.models import PREFIX, Address, Model, ModelLimits
from protocol.errors import Failure


def _find_endpoint() -> Address:
    """There is no default, so that no game is sent to a service that the user has not named."""
    url, key = (os.environ.get(f"OPENAI_{name}", "").strip() for name in ("BASE_URL", "API_KEY"))
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and url.isprintable()):
        raise Failure(
            "Set OPENAI_BASE_URL to the model's endpoint, such as http://127.0.0.1:8080/v1 or "
            "https://api.openai.com/v1."
        )
    if not (key.isascii() and key.isprintable()):
        raise Failure("OPENAI_API_KEY goes in an HTTP header, so it must be one line of ASCII.")
    return Address(url, key)


@asynccontextmanager
async def open_model(name: str, limits: ModelLimits) -> AsyncIterator[Model]:
    """The model of that name at OPENAI_BASE_URL. Any number of seats may share it."""
    if not name.strip():
        raise Failure(f"Name the model as its endpoint does, as in {PREFIX}smollm2.")
    address = _find_endpoint()
    try:
        from clients.llm.endpoint import Endpoint
    except ImportError:
        raise Failure(
            "A language model needs the extra `llm`. In Teahouse's folder: pip install '.[llm]'"
        ) from None
    endpoint = Endpoint(address, name, limits)
    try:
        yield endpoint
    finally:
        await endpoint.aclose()
