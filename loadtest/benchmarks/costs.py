"""What a move costs the server, as ratios from one run.

Run it as `python -m loadtest.benchmarks.costs`, on a machine that is doing nothing else.
"""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen
from tempfile import NamedTemporaryFile, TemporaryDirectory

import orjson
import trio
from cyclopts import App

from clients.sdk import connect
from loadtest.run.server import TEAHOUSE, open_own_server
from protocol.ids import Json
from protocol.messages.prompts import Answer

app = App(name="costs", help=__doc__)

# Each plays a few hundred answers a second, so that their commits are batched alike.
_GAMES = {
    "relay": ("--tables", 100, "--think-ms", 250, "--options", '{"turns": 100}'),
    "skirmish": ("--tables", 50, "--think-ms", 125),
    "sanguosha": ("--tables", 20, "--think-ms", 400),
}

# Each is about ten thousand moves of the random bot.
_ARENA_GAMES = {"sanguosha": 30, "skirmish": 120}
_WARM_UP_GAMES = 2


@app.command
async def games(*, seconds: float = 10) -> None:
    """The server's CPU for an answer in each card game, beside a line of relay."""
    costs = {}
    for game, flags in _GAMES.items():
        report = await _load_test("--game", game, "--seconds", seconds, *flags)
        costs[game] = report["server"]["cpu_ms_per_action"]
        ratio, rate = costs[game] / costs["relay"], report["actions_per_s"]
        print(f"{game:10} {costs[game]:6.2f} ms  {ratio:4.1f} x relay  at {rate:.0f} a second")


@app.command
async def scale(*, seconds: float = 30) -> None:
    """The server's CPU for a line of relay at 100 and at 1,000 tables, at the same total rate."""
    costs = []
    for tables in (100, 1000):
        report = await _load_test("--server-cores", 1, *_steady_relay(tables, 2 * tables, seconds))
        costs.append(report["server"]["cpu_ms_per_action"])
        ratio, rate = costs[-1] / costs[0], report["actions_per_s"]
        print(f"{tables:5} tables {costs[-1]:6.2f} ms  {ratio:4.2f} x  at {rate:.0f} a second")


@app.command
async def length(*, turns: int = 9000) -> None:
    """The server's CPU for a line, by fifths of one long game of relay."""
    async with open_own_server() as server, AsyncExitStack() as stack:
        seats = [
            await stack.enter_async_context(connect(server.url, name="seat")) for _ in range(9)
        ]
        table = await seats[0].create("relay", options={"turns": turns + 1})
        for client in seats:
            await client.join(table)
        costs = []
        await server.usage()
        for turn in range(1, turns + 1):
            client = seats[(turn - 1) % len(seats)]
            prompt = await client.next_prompt()
            assert prompt is not None
            await client.answer(prompt, Answer("speak", {"text": "the same line again"}))
            if turn % (turns // 5) == 0 and (usage := await server.usage()):
                costs.append(usage.cpu_seconds)
    print("Each fifth, beside the first:", *(f"{cost / costs[0]:.2f}" for cost in costs))


@app.command
def arena(*, against: Path, bot: str = "random", rounds: int = 3) -> None:
    """The CPU for a move in the arena, beside that of another `teahouse` command.

    The two run at once on one core. A short run is subtracted, which leaves out starting up.
    Each figure is the median of the rounds.
    """
    if not shutil.which(against):
        sys.exit(f"--against: {against} is not a command.")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    commands = TEAHOUSE, (str(against),)
    for game in _ARENA_GAMES:
        pairs = [_ms_for_a_move(commands, game, bot) for _ in range(max(1, rounds))]
        ratios = [ours / theirs for ours, theirs in pairs]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(
            f"{game:10} {ours:5.2f} ms against {theirs:5.2f} ms  {median(ratios):4.2f} x",
            f"({min(ratios):.2f} to {max(ratios):.2f})",
        )


def _ms_for_a_move(commands: Sequence[Sequence[str]], game: str, bot: str) -> list[float]:
    short = _play_at_once(commands, game, bot, _WARM_UP_GAMES)
    long = _play_at_once(commands, game, bot, _WARM_UP_GAMES + _ARENA_GAMES[game])
    return [
        1000 * (seconds - start_up) / (moves - first_moves)
        for (seconds, moves), (start_up, first_moves) in zip(long, short, strict=True)
    ]


def _play_at_once(
    commands: Sequence[Sequence[str]], game: str, bot: str, games: int
) -> list[tuple[float, float]]:
    """For each command, its CPU seconds and the moves that it played."""
    with TemporaryDirectory(prefix="teahouse-costs-") as folder:
        flags = ("arena", game, bot, "--games", str(games), "--json")
        reports = {Path(folder, f"{n}.json"): command for n, command in enumerate(commands)}
        running = [Popen([*each, *flags, path], stdout=DEVNULL) for path, each in reports.items()]
        seconds = [_cpu_seconds(process) for process in running]
        if any(process.returncode for process in running):
            sys.exit("An arena failed.")
        moves = [games * orjson.loads(path.read_bytes())["mean_moves"] for path in reports]
    return list(zip(seconds, moves, strict=True))


def _cpu_seconds(process: Popen[bytes]) -> float:
    """Wait for it to end."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime


def _steady_relay(tables: int, think_ms: int, seconds: float) -> tuple[object, ...]:
    """Flags for games that outlast the window. Shorter ones would all end at the same moment."""
    turns = round(1000 * (seconds + tables / 20 + 10) / think_ms) + 5
    return (
        *("--game", "relay", "--options", f'{{"turns": {turns}}}', "--head-start", 0),
        *("--tables", tables, "--think-ms", think_ms, "--seconds", seconds),
    )


async def _load_test(*flags: object) -> Json:
    with NamedTemporaryFile(prefix="teahouse-costs-") as report:
        command = [*TEAHOUSE, "loadtest", "--json", report.name, *map(str, flags)]
        done = await trio.run_process(command, stdout=DEVNULL, capture_stderr=True, check=False)
        if done.returncode:
            sys.exit(done.stderr.decode().strip().splitlines()[-1])
        found: Json = orjson.loads(report.read())
        return found


if __name__ == "__main__":
    app(backend="trio")
