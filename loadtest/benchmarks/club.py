"""Whether a history, a profile and the leaderboard stay quick as a club's games pile up.

Run it as `python -m loadtest.benchmarks.club`. Made-up results are put straight into the store,
and a real server numbers and rates them. One member is in a tenth of the games. Each request is
timed over a socket, with a hundredth of the games and then with all of them.
"""

import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import trio

from clients.sdk import Client, connect
from loadtest.benchmarks.command import run_command
from loadtest.benchmarks.database import open_database
from loadtest.run.server import open_own_server
from protocol.club import Result, ResultSeat
from protocol.codec.json import dumps
from protocol.ids import PlayerId, TableId

_GAME = "skirmish"
_ROWS_AT_ONCE = 1000
_TIMINGS = 50
_RATED_SHARE = 0.25
_FLAGS = "--limit", "messages_per_second=100000"


async def club(*, games: int = 100_000, members: int = 2000, postgres: bool = False) -> None:
    """Print the median milliseconds for each request, at both sizes, and their ratio."""
    people = [PlayerId(f"{number:032x}") for number in range(members)]
    with ExitStack() as owned:
        data = Path(owned.enter_context(TemporaryDirectory(prefix="teahouse-club-")))
        url = owned.enter_context(open_database()).url if postgres else None
        async with (
            open_own_server(*_FLAGS, data=data, store=url) as server,
            connect(server.url) as client,
        ):
            store = owned.enter_context(closing(_connect(data, url)))
            rows = [(player, f"member {n}", "member", 0.0) for n, player in enumerate(people)]
            _insert(store, "players (id, handle, account, since)", rows)
            timings, done = [], 0
            for size in (games // 100, games):
                began = time.monotonic()
                results = [_made_up(number, people) for number in range(done, size)]
                rows_of_results = [(r.table, time.time(), dumps(r)) for r in results]
                _insert(store, "results (table_id, ended, result)", rows_of_results)
                await _until_rated(store, client, size)
                print(f"{size - done:,} results were counted in {time.monotonic() - began:.1f} s.")
                timings.append(await _time_requests(client, people[0], size))
                done = size
    print(f"{'ms':28}{games // 100:>10,}{games:>10,}     ratio")
    for name, few in timings[0].items():
        print(f"{name:28}{few:10.2f}{timings[1][name]:10.2f}{timings[1][name] / few:10.1f}")


def _connect(data: Path, url: str | None) -> Any:
    if url is None:
        return sqlite3.connect(data / "teahouse.sqlite", timeout=60)
    import psycopg

    return psycopg.connect(url, options="-c search_path=teahouse")


def _insert(store: Any, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    mark = "?" if isinstance(store, sqlite3.Connection) else "%s"
    query = f"INSERT INTO {table} VALUES ({','.join([mark] * len(rows[0]))})"
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        store.cursor().executemany(query, rows[start : start + _ROWS_AT_ONCE])
        store.commit()


def _made_up(number: int, people: Sequence[PlayerId]) -> Result:
    dice = Random(number)
    first, second = dice.sample(people[1:], 2)
    first, won = people[0] if number % 10 == 0 else first, dice.random() < 0.5
    seats = ResultSeat(first, "first", won), ResultSeat(second, "second", not won)
    rated = number == 0 or dice.random() < _RATED_SHARE
    return Result(TableId(f"t{number}"), _GAME, "victory", seats, rated="member" if rated else None)


async def _until_rated(store: Any, client: Client, size: int) -> None:
    query = """SELECT (SELECT max(number) FROM results WHERE number IS NOT NULL),
        (SELECT max(number) FROM results WHERE company IS NOT NULL)
        - (SELECT value FROM marks WHERE name = 'rated')"""
    while True:
        # A look-up wakes the tally, which has no other way to hear of these results.
        await client.club.leaderboard(_GAME)
        (progress,) = store.execute(query).fetchall()
        store.commit()
        if progress == (size, 0):
            return
        await trio.sleep(0.2)


async def _time_requests(client: Client, regular: PlayerId, size: int) -> dict[str, float]:
    club = client.club
    requests: dict[str, Callable[[], Awaitable[object]]] = {
        "history": lambda: club.history(regular),
        "history, half way back": lambda: club.history(regular, before=size // 2),
        "history of a game not played": lambda: club.history(regular, game="ghost"),
        "profile": lambda: club.profile(regular),
        "leaderboard": lambda: club.leaderboard(_GAME),
    }
    medians = {}
    for name, request in requests.items():
        seconds = []
        for _ in range(_TIMINGS):
            began = time.perf_counter()
            await request()
            seconds.append(time.perf_counter() - began)
        medians[name] = 1000 * median(seconds)
    return medians


if __name__ == "__main__":
    run_command(club)
