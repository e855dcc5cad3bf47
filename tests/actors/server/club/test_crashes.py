"""Real processes: revocations across them, and results and ratings while they are killed."""

import json
import re
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random
from subprocess import PIPE

import psutil
import pytest
import trio

from actors.club.ratings import weight
from actors.rating import Played, Ratings, rate_game
from clients.sdk import connect
from loadtest.benchmarks.database import open_database
from tests.actors.server.club.members import PASSWORD, closed, id_of
from tests.actors.server.club.receiver import SECRET, open_receiver
from tests.actors.server.cluster.people import LEASE, eventually, http, open_people
from tests.support.command import teahouse
from tests.support.postgres import NodeProcess, need_postgres
from tests.support.process import ADMIN_TOKEN, ServerProcess, clean_environment

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[4]
COIN = "--game", ROOT / "tests/web/guests/coin.py"


@pytest.fixture(params=["workers", "nodes"])
def service(request, tmp_path):
    """Starts two processes on one store. Gives the servers, a URL for each, and any database."""
    with ExitStack() as running:

        def start(*flags):
            if request.param == "workers":
                server = running.enter_context(ServerProcess(tmp_path, "--workers", 2, *flags))
                return [server], [f"{server.url}?worker={n}" for n in range(2)], None
            need_postgres(own=True)
            database = running.enter_context(open_database())
            nodes = [NodeProcess(tmp_path, database.url, *LEASE, *flags) for _ in range(2)]
            return [*map(running.enter_context, nodes)], [node.url for node in nodes], database

        yield start
    for log in tmp_path.rglob("server.log"):
        assert "Traceback" not in log.read_text()


async def test_a_new_password_and_a_ban_close_sockets_in_the_other_process(service):
    (server, *_), (here, there), _ = service()
    async with open_people() as people:
        ann = await people.visit(here)
        await ann.ask("claim", handle="ann", password=PASSWORD)
        afar = await people.visit(there, ann.token)

        token = (await ann.ask("change_password", old=PASSWORD, new="black tea"))["token"]

        assert await closed(afar) == 4002
        afar = await people.visit(there, token)
        await http(server, f"/admin/players/{id_of(ann)}/ban", method="POST", admin=True)
        assert [await closed(ann), await closed(afar)] == [4003, 4003]


@pytest.mark.timeout(600)
async def test_results_and_ratings_equal_the_replays_whatever_is_killed(service):
    with open_receiver("hang", 503) as receiver:
        hook = "--webhook", receiver.url, "--webhook-secret", SECRET, "--limit", "webhook_seconds=1"
        servers, urls, database = service(*COIN, *hook)
        tokens, played, stop = [await claimed(urls, f"p{n}") for n in range(4)], [], trio.Event()

        async def keep_playing(dice):
            # Each member is at several tables at once, so their ratings are raced for.
            while not stop.is_set():
                played.append(await play(urls, dice.sample(tokens, 2), dice.choice(["me", "you"])))

        async def after_some_games():
            target = len(played) + 6
            while len(played) < target:  # noqa: ASYNC110
                await trio.sleep(0.01)

        async with trio.open_nursery() as nursery:
            for seed in range(4):
                nursery.start_soon(keep_playing, Random(seed))
            await after_some_games()
            if database:
                await trio.to_thread.run_sync(lambda: (database.crash(), database.start()))
            else:
                await trio.to_thread.run_sync(crash_and_start, servers[0])
            await after_some_games()
            await trio.to_thread.run_sync(
                servers.pop().kill if database else partial(crash_and_start, servers[0])
            )
            await after_some_games()
            stop.set()

        server = servers[0]
        feed = (await http(server, "/admin/results?limit=500", admin=True))[1]["results"]
        assert sorted(result["table"] for result in feed) == sorted(played)
        assert [result["number"] for result in feed] == list(range(1, len(played) + 1))
        expected, met = Ratings({}, {}), Counter()
        for result in feed:
            replay = (await http(server, f"/replay/{result['table']}"))[1]
            winners = replay["ended"]["winners"]
            seats = [Played(name, seat in winners) for seat, name in enumerate(replay["names"])]
            assert [Played(seat["name"], seat["won"]) for seat in result["seats"]] == seats
            after = rate_game(expected, seats, weight(met[pair := frozenset(replay["names"])]))
            expected = Ratings(
                expected.players | after.players, expected.advantages | after.advantages
            )
            met[pair] += 1
        async with connect(server.url) as client:
            board = await eventually(
                partial(client.club.leaderboard, "coin"),
                lambda found: sum(each.games for each in found.rankings) >= 2 * len(played),
            )
        ratings = {name: estimate.rating for name, estimate in expected.players.items()}
        assert {each.name: each.rating for each in board.rankings} == ratings
        while len(receiver.accepted) < len(feed):  # noqa: ASYNC110
            await trio.sleep(0.1)
        assert sorted(receiver.accepted.values(), key=lambda result: result["number"]) == feed


def crash_and_start(server):
    workers = server.process.children()
    server.kill()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    server.start()


async def claimed(urls, handle, **how):
    async with connect(urls) as client:
        await client.club.claim(handle, PASSWORD, **how)
        return client.token


async def play(urls, tokens, call):
    patient = partial(connect, urls, wait=True, patience=200)
    async with patient(token=tokens[0]) as first, patient(token=tokens[1]) as second:
        table = await first.create("coin", seats=2, rated=True, deadlines={"call": None})
        await first.join(table)
        await second.join(table)
        await first.play(lambda view, prompt: call)
        await second.next_prompt()
        return table


async def test_the_example_runs_a_round_robin_among_bots_that_sign_in(tmp_path):
    handles = "r2", "c3", "bb8"

    async def turn_up(handle, table):
        async with connect(server.url, name=handle, password=PASSWORD) as client:
            await client.join(table)
            await client.play(lambda view, prompt: "me")

    with ServerProcess(tmp_path, *COIN) as server:
        for handle in handles:
            await claimed(server.url, handle, bot=True)
        words = [
            sys.executable,
            ROOT / "docs/examples/round_robin.py",
            server.http_url,
            ADMIN_TOKEN,
        ]
        run = partial(
            trio.run_process, [*words, "coin", *handles], stdout=PIPE, env=clean_environment()
        )
        async with trio.open_nursery() as nursery:
            process, printed = await nursery.start(run), ""
            async with process.stdout:
                async for data in process.stdout:
                    printed += data.decode()
                    for *pair, table in re.findall(r"(\w+) v (\w+): \S+/(\w+)\n", printed):
                        for handle in reversed(pair):
                            nursery.start_soon(turn_up, handle, table)
                    printed = re.sub(r".* v .*\n", "", printed)

        assert printed.splitlines() == ["2  r2", "1  c3", "0  bb8"]
        async with connect(server.url) as client:
            assert (await client.club.leaderboard("coin", bots=True)).rankings[0].name == "r2"


async def test_the_admin_commands_look_after_a_club(tmp_path):
    def admin(*words):
        done = teahouse(
            "admin",
            *words,
            "--url",
            server.url,
            "--by",
            "mei",
            TEAHOUSE_ADMIN_TOKEN=ADMIN_TOKEN,
            COLUMNS="200",
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    with ServerProcess(tmp_path, *COIN) as server:
        tokens = [await claimed(server.url, handle) for handle in ("ann", "老王")]
        table = await play([server.url], tokens, "me")
        async with (
            connect(server.url, token=tokens[0]) as ann,
            connect(server.url, token=tokens[1]) as wang,
        ):
            await wang.join(await wang.create("coin"))
            await ann.watch(wang.table)
            await wang.say("[bold]fool\x1b[2J")
            await ann.club.report(wang.welcome.player, "rude")

        assert "  > [bold]fool\\x1b[2J\n" in admin("reports")
        admin("close-report", 1)
        assert admin("reports") == "Open reports: 0\n"
        admin("mute", "老王", "--days", 1)
        admin("ban", "老王", "--reason", "[red]insults")
        admin("ban-address", "2001:db8::1", "--days", 1)
        assert re.search(r"老王 +ban +for good +\[red\]insults", admin("sanctions"))
        bot = "bot", "relay", "--url", server.url, "--name", "老王"
        assert "insults" in teahouse(*bot, TEAHOUSE_PASSWORD=PASSWORD).stderr
        for words in (("unban", "老王"), ("unmute", "老王"), ("unban-address", "2001:db8::2")):
            admin(*words)
        assert len(admin("sanctions").splitlines()) == 1
        assert admin("invite", "cy").startswith(f"{server.http_url}/#/reset/")
        assert "/#/reset/" in admin("reset", "ann")
        admin("sign-out", "ann")
        admin("rerate")
        assert json.loads(admin("export", "ann"))["results"][0]["table"] == table
        assert json.loads(admin("results"))["table"] == table
        admin("erase", "老王", "--yes")
        assert ",[erased],0," in admin("results", "--csv", "-")
        assert re.findall(r"\w{32} +(\w+)", admin("players")) == ["ann", "cy"]
        assert len(re.findall(" mei ", admin("log"))) == 12
