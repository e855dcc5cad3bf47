"""Run it as `python -m loadtest.benchmarks.neighbours`. Each row has a server of its own."""

import multiprocessing
import shutil
from collections.abc import Awaitable
from pathlib import Path
from random import uniform
from statistics import quantiles
from tempfile import TemporaryDirectory

import trio
from attrs import Factory, define

from clients.sdk.tasks import open_helpers
from loadtest.benchmarks.command import run_command
from loadtest.benchmarks.neighbours.guest import visit
from loadtest.benchmarks.neighbours.troubles import TROUBLES, Scene, make_trouble
from loadtest.run.coordinator import stop_on_signal
from loadtest.run.server import open_own_server
from protocol.errors import Failure

_QUIET_TABLES = 50
_THINK_SECONDS = 0.4
_HEAD_START_SECONDS = 4
_LONG_GAME = 20_000
_WAITS = ("hint", "create", "list")
# These only let the trouble build up in seconds, and not in minutes.
_RAISED = ("tables_per_minute=10000", "identities_per_minute=10000", "uploads_per_minute=10000")


@define
class Row:
    """What was measured beside one trouble, in seconds."""

    moves: list[float] = Factory(list)
    waits: dict[str, list[float]] = Factory(lambda: {name: [] for name in _WAITS})
    trouble_done: int = 0

    @property
    def p99(self) -> float:
        return quantiles(self.moves, n=100)[-1]

    def misses(self, alone: "Row") -> list[str]:
        slow = [name for name in _WAITS if max(self.waits[name]) >= max(alone.waits[name]) + 1]
        slow += ["p99"] * (self.p99 > max(3 * alone.p99, 0.025))
        return slow + ["no trouble was made"] * (not self.trouble_done)


async def neighbours(*only: str, seconds: float = 20) -> None:
    """Measure 50 quiet tables and a stranger, alone and beside each kind of trouble.

    Parameters
    ----------
    only
        The troubles to try. By default, all.
    seconds
        How long each is measured.
    """
    if unknown := set(only) - TROUBLES.keys():
        raise Failure(f"There is no trouble {min(unknown)}. Give {', '.join(TROUBLES)}.")
    names, missed = only or tuple(TROUBLES), []
    with TemporaryDirectory(prefix="teahouse-neighbours-") as scratch:
        saved = Path(scratch, "saved")
        games = await _save_long_games(saved, _LONG_GAME if "long_games" in names else 2)
        print("| Beside | p99, ms | Longest `hint`, ms | `create` | `list` | Its requests |")
        print("|---|---|---|---|---|---|")
        alone = Row()
        for name in (None, *names):
            data = shutil.copytree(saved, Path(scratch, name or "alone"))
            row = await _measure(name, data, games, seconds)
            waits = " | ".join(f"{1000 * max(row.waits[each]):.0f}" for each in _WAITS)
            title = TROUBLES[name].__doc__ if name else "Nothing"
            print(f"| {title} | {1000 * row.p99:.1f} | {waits} | {row.trouble_done} |", flush=True)
            if name is None:
                alone = row
            elif misses := row.misses(alone):
                missed.append(f"{name} ({', '.join(misses)})")
    if missed:
        raise Failure(f"over the target beside {', '.join(missed)}")
    print("Passed: each p99 is within 25 ms or three times its own, and each wait within a second.")


async def _measure(trouble: str | None, data: Path, games: tuple[str, ...], seconds: float) -> Row:
    row, flags = Row(), [word for limit in _RAISED for word in ("--limit", limit)]
    async with (
        stop_on_signal(),
        open_own_server("--proxy", "127.0.0.1", *flags, data=data) as server,
        open_helpers() as helpers,
    ):
        for number in range(_QUIET_TABLES):
            await helpers.start(_play_quietly, server.url, number, row)
        # The first of each request imports and compiles things.
        await _be_a_stranger(server.url, Row())
        # The trouble has a process of its own, so that making it delays no measurement.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        maker = context.Process(
            target=make_trouble, args=(trouble, Scene(server.url, games), theirs)
        )
        with ours:
            with theirs:
                maker.start()
            try:
                await trio.sleep(_HEAD_START_SECONDS)
                row.moves.clear()
                end = trio.current_time() + seconds
                while trio.current_time() < end:
                    await _be_a_stranger(server.url, row)
                    await trio.sleep(0.5)
                helpers.cancel_scope.cancel()
                ours.send(None)
                row.trouble_done = ours.recv()
            except (EOFError, ConnectionError):
                raise Failure(f"The trouble {trouble} could not be made.") from None
            finally:
                maker.kill()
                maker.join()
    return row


async def _play_quietly(
    url: str, number: int, row: Row, task_status: trio.TaskStatus[None]
) -> None:
    address = f"198.51.100.{number}"
    async with visit(url, address, "ann") as ann, visit(url, address, "bo") as bo:
        await bo.ask("join", table=await ann.sit("relay", seats=2, options={"turns": 100_000}))
        task_status.started()
        while True:
            for player in (ann, bo):
                await trio.sleep(uniform(0, 2 * _THINK_SECONDS))
                await player.prompt()
                await _time(player.speak(), row.moves)


async def _be_a_stranger(url: str, row: Row) -> None:
    async with visit(url, f"192.0.2.{len(row.waits['list']) % 250}") as guest:
        await _time(guest.ask("list"), row.waits["list"])
        create = guest.ask("create", game="ghost", options={"language": "en"})
        await _time(create, row.waits["create"])
        await guest.sit("freecell", options={"deal": 2})
        await _time(guest.ask("hint"), row.waits["hint"])


async def _time(request: Awaitable[object], times: list[float]) -> None:
    began = trio.current_time()
    await request
    times.append(trio.current_time() - began)


async def _save_long_games(data: Path, moves: int) -> tuple[str, ...]:
    """One that is a move short of its end, and one that has reached it."""
    tables, unlimited = [], ("--limit", "messages_per_second=1000000")
    async with open_own_server(*unlimited, data=data) as server:
        for turns in (moves + 1, moves):
            async with visit(server.url, None) as guest:
                tables.append(await guest.sit("relay", seats=1, options={"turns": turns}))
                for first in range(1, moves + 1, 100):
                    for prompt in range(first, min(first + 100, moves + 1)):
                        line = {"text": "hello"}
                        await guest.send("answer", prompt=prompt, option="speak", inputs=line)
                    await guest.ask("reclaim")
    return tuple(tables)


if __name__ == "__main__":
    run_command(neighbours)
