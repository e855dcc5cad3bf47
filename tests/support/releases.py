"""Releases of one small game's file, and a server that is restarted on one after another."""

import signal
from contextlib import asynccontextmanager

import trio

from clients.sdk import connect
from tests.support.command import teahouse
from tests.support.process import ADMIN_TOKEN, ServerProcess

TURNS = 4

_FILE = """
from dataclasses import dataclass

import trio

from teahouse import Game, Label, Option, Outcome, Prompt


@dataclass
class Count:
    moves: list[str]


async def count(table, numbers):
    state = {start}
    {first}
    table.show(public=lambda: {{"moves": state.moves}})
    options = tuple(Option(number, Label(number)) for number in numbers)
    while len(state.moves) < {turns}:
        {turn}
        prompt = Prompt("count", Label("How many?"), options, "one", seconds=600)
        answer = await table.ask(0, prompt)
        state.moves.append(answer.option)
    return Outcome([0], "counted")


def release(numbers, **fields):
    async def rules(table):
        return await count(table, numbers(table))

    return Game(id="count", name=Label("Count"), seats=range(1, 3), rules=rules, **fields)


OLD, NEW = ("one", "two"), ("one", "three")
GAME = {game}
"""


def release(game="release(lambda _: OLD)", *, first="", start="Count([])", turn="", turns=TURNS):
    """`first` is a statement that the rules begin with, and `turn` one that each turn does."""
    return _FILE.format(game=game, first=first, start=start, turn=turn, turns=turns)


FIRST = release()
# "two" is no longer a move, so a game in which it was played diverges.
EDITED = release("release(lambda _: NEW)")
BRANCHING = release("release(lambda table: NEW if table.version > 1 else OLD, version=2)")
WITH_OLDER = release("release(lambda _: NEW, version=2, older=(release(lambda _: OLD),))")
# It takes so long to recover that `joined` comes without the prompt.
SLOW = release(first="await trio.sleep(0.7)")


class Host(ServerProcess):
    """A server of the game `count`, with its operator's commands."""

    def __init__(self, folder, *flags, text=FIRST, store=None):
        self.file = folder / "count.py"
        self.file.write_text(text)
        self.sources = ["--game", self.file, *(["--store", store] if store else [])]
        super().__init__(folder, *self.sources, *flags)

    def restart(self, text):
        self.stop()
        self.file.write_text(text)
        self.start()

    async def crash_during(self, request, text, nursery):
        """Begin a request that the server never reads, kill it, and start it on another release."""
        self.process.send_signal(signal.SIGSTOP)
        nursery.start_soon(request)
        await trio.sleep(0.1)
        self.kill()
        self.restart(text)

    def preflight(self, text, *flags):
        self.file.write_text(text)
        return teahouse("preflight", "--data", self.data, *self.sources, *flags)

    def admin(self, *words):
        return teahouse("admin", *words, "--url", self.url, "--admin-token", ADMIN_TOKEN)

    @asynccontextmanager
    async def player(self, *moves, name="ann", seats=1, **fields):
        """A client at a table of its own, who has made these moves."""
        async with connect(self.url, name=name, **fields) as client:
            await client.join(await client.create("count", seats=seats))
            for move in moves:
                await client.answer(await client.next_prompt(), move)
            yield client

    async def leave_game(self, *moves, **fields):
        """The id of a table whose player has made these moves and gone."""
        async with self.player(*moves, **fields) as client:
            return client.table
