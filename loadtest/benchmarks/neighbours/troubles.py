"""What one client can do within the limits. Each goes on until it is cancelled."""

import os
from collections.abc import Awaitable, Callable
from itertools import count
from multiprocessing.connection import Connection

import orjson
import trio
from attrs import define

from loadtest.benchmarks.neighbours.guest import request, visit
from protocol.ids import Json

ADDRESS = "203.0.113.1"
_CONNECTIONS = 90
_TABLES = 45
_ENDLESS = {"turns": 100_000}
_LONGEST_PREFIX = f"/{'a' * 100}" * 8
_PACKAGES = ("maneuvering", "wind", "fire", "generals", "tricks", "equipment", "ex")
_BOMB = {"repeat": 9999, "do": {"repeat": 9999, "do": {"change": "mana", "by": 0}}}


@define
class Scene:
    """Where the trouble is made, and how much of it has been."""

    url: str
    long_games: tuple[str, ...]
    """A suspended one, and a finished one."""
    done: int = 0
    """Requests that the server has taken on, which shows that the trouble was real."""


async def solvers(scene: Scene) -> None:
    """Ten races of eight bots on deals that cannot be won"""
    async with visit(scene.url, ADDRESS) as guest:
        for deal in (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948, 11982, 11982):
            await guest.ask("create", game="freecell", seats=8, bots=8, options={"deal": deal})
            scene.done += 1
        await guest.sit("freecell", options={"deal": 11982})
        await guest.attempt("hint")


async def uploads(scene: Scene) -> None:
    """Imports of 500 misspelt cards, ten at a time"""
    cards = [_card(number) | {"keywords": f"flyng{number}"} for number in range(500)]

    async def upload(_: int) -> None:
        while True:
            body = orjson.dumps({"cards": cards})
            status = await request(scene.url, ADDRESS, "/games/skirmish/import", body)
            scene.done += status == 200
            await trio.sleep(0.25)

    await _many(10, upload)


async def card_sets(scene: Scene) -> None:
    """Table after table of Skirmish, each with 300 new cards in ten decks"""
    async with visit(scene.url, ADDRESS) as guest:
        for batch in count():
            cards = [_card(300 * batch + each) for each in range(300)]
            decks = [
                {"name": f"Pond {deck}", "cards": [card["name"] for card in cards[deck::10]]}
                for deck in range(10)
            ]
            options = {"cards": {"cards": cards, "decks": decks}}
            reply = await guest.attempt("create", game="skirmish", bots=2, options=options)
            scene.done += reply["type"] == "created"
            await trio.sleep(0.1)


async def packages(scene: Scene) -> None:
    """Table after table of Sanguosha, each with another choice of packages"""
    async with visit(scene.url, ADDRESS) as guest:
        for number in count(1):
            chosen = [name for bit, name in enumerate(_PACKAGES) if number >> bit & 1]
            create = {"game": "sanguosha", "bots": 1, "seats": 2, "options": {"packages": chosen}}
            if (made := await guest.attempt("create", **create))["type"] == "created":
                await guest.ask("join", table=made["table"])
                await guest.attempt("concede")
                scene.done += 1
            await trio.sleep(0.1)


async def card_loops(scene: Scene) -> None:
    """45 tables at a time with a card that loops for ever"""
    cards = {"cards": {"name": "Bomb", "type": "relic", "play": {"do": _BOMB}}}
    options = {"cards": cards, "trial": ["bomb"], "trace": True}

    async def play(_: int) -> None:
        async with visit(scene.url, ADDRESS) as guest:
            while True:
                made = await guest.attempt(
                    "create", game="skirmish", bots=1, bot_seconds=0, options=options
                )
                if made["type"] == "error":
                    await trio.sleep(0.5)
                    continue
                await guest.ask("join", table=made["table"])
                prompt = await guest.prompt()
                await guest.ask("answer", prompt=prompt["id"], option=prompt["options"][0]["id"])
                scene.done += 1
                await guest.attempt("leave")

    await _many(_TABLES, play)


async def long_logs(scene: Scene) -> None:
    """A game whose cards fill its log, with a hint and a new `join` after every move"""
    noise = {"repeat": 300, "do": {"change": "life", "by": 1}}
    card = {"name": "Gong", "type": "relic", "effects": {"activate": "main", "do": noise}}
    options = {"cards": {"cards": card}, "trial": ["gong"], "trace": True}
    async with visit(scene.url, ADDRESS) as guest:
        table = await guest.sit("skirmish", bots=1, bot_seconds=0, hints=True, options=options)
        while True:
            prompt = await guest.prompt()
            gongs = [each["id"] for each in prompt["options"] if "Gong" in each["label"]]
            await guest.ask("answer", prompt=prompt["id"], option=(*gongs, prompt["default"])[0])
            scene.done += len(gongs) > 0
            await guest.attempt("hint")
            await guest.attempt("join", table=table)


async def fast_play(scene: Scene) -> None:
    """45 tables of relay that answer at once"""

    async def play(_: int) -> None:
        async with visit(scene.url, ADDRESS) as guest:
            await guest.sit("relay", seats=1, options=_ENDLESS)
            while True:
                await guest.speak("茶" * 200)
                scene.done += 1

    await _many(_TABLES, play)


async def bots(scene: Scene) -> None:
    """45 tables of bots alone, at relay with 32 seats and at Sanguosha"""
    async with visit(scene.url, ADDRESS) as guest:
        for number in range(_TABLES):
            game, seats, options = ("relay", 32, _ENDLESS) if number % 2 else ("sanguosha", 8, {})
            await guest.ask(
                "create", game=game, seats=seats, bots=seats, bot_seconds=0, options=options
            )
            scene.done += 1


async def long_games(scene: Scene) -> None:
    """A game of 20,000 moves watched again and again, and ten replays of another"""
    suspended, finished = scene.long_games

    async def look(number: int) -> None:
        while number:
            status = await request(scene.url, ADDRESS, f"/replay/{finished}?seat=all")
            scene.done += status == 200
        async with visit(scene.url, ADDRESS) as guest:
            while True:
                scene.done += 1
                await guest.ask("watch", table=suspended)
                await guest.ask("leave")
                await trio.sleep(1.1)

    await _many(11, look)


async def lists(scene: Scene) -> None:
    """90 connections that list 400 tables without a pause"""

    async def fill(_: int) -> None:
        async with visit(scene.url, None) as host:
            for _ in range(35):
                await host.ask("create", game="relay")

    async def flood(_: int) -> None:
        async with visit(scene.url, ADDRESS) as guest:
            while True:
                reply = await guest.attempt("list")
                scene.done += reply["type"] == "tables"

    await _many(10, fill)
    await _many(_CONNECTIONS, flood)


async def pages(scene: Scene) -> None:
    """90 sockets at a time that fetch pages and the largest QR codes"""

    async def fetch(number: int) -> None:
        while True:
            path = "/" if number % 2 else f"/qr/{number:064}.svg?prefix={_LONGEST_PREFIX}"
            status = await request(scene.url, ADDRESS, path)
            scene.done += status == 200

    await _many(_CONNECTIONS, fetch)


TROUBLES = {
    each.__name__: each
    for each in (
        *(solvers, uploads, card_sets, packages, card_loops, long_logs),
        *(fast_play, bots, long_games, lists, pages),
    )
}


def make_trouble(trouble: str | None, scene: Scene, pipe: Connection) -> None:
    """Runs in a process of its own. When it is sent anything, it answers with `done`."""

    async def until_told() -> None:
        async with trio.open_nursery() as nursery:
            if trouble:
                nursery.start_soon(TROUBLES[trouble], scene)
            await trio.lowlevel.wait_readable(pipe)
            pipe.send(scene.done)
            await trio.sleep_forever()

    # A real troublemaker would have a machine of their own.
    os.nice(5)
    trio.run(until_told)


def _card(number: int) -> Json:
    play = {"do": [{"change": "life", "by": 1}, {"change": "mana", "by": 1}]}
    return {"name": f"Newt {number}", "type": "creature", "power": 1, "toughness": 1, "play": play}


async def _many(times: int, task: Callable[[int], Awaitable[None]]) -> None:
    async with trio.open_nursery() as nursery:
        for number in range(times):
            nursery.start_soon(task, number)
