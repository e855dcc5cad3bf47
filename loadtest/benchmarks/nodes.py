"""A node of a cluster, in a process of its own, on loopback."""

import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile

import trio
from attrs import frozen

from clients.bots.random_bot import random_bot
from loadtest.benchmarks.database import Database, free_port
from protocol.errors import Failure
from protocol.view import BotMaker


@frozen
class Node:
    url: str
    process: trio.Process


@asynccontextmanager
async def open_node(database: Database) -> AsyncIterator[Node]:
    port = free_port()
    url = f"ws://127.0.0.1:{port}/ws"
    with TemporaryFile("w+") as log:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-m", "teahouse", "serve", f"--port={port}", f"--advertise={url}"],
            stdout=subprocess.PIPE,
            stderr=log,
            env={**os.environ, "TEAHOUSE_STORE": database.url},
        )
        assert process.stdout is not None
        try:
            if started := await process.stdout.receive_some():
                yield Node(url, process)
            log.seek(0)
            if "Traceback" in (logged := log.read()) or not started:
                raise Failure(f"{url} has failed:\n{logged}")
        finally:
            process.kill()
            with trio.CancelScope(shield=True):
                await process.wait()
                await process.stdout.aclose()


def load_random_bot() -> BotMaker:
    return random_bot
