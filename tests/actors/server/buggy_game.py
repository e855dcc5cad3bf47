"""A game whose options choose its bug: after the first move, in the house bot, or in its task."""

import ctypes
import os
import sys
import time

import trio
from attrs import frozen

from teahouse import Game, Label, Option, Outcome, Prompt

GO = Prompt("go", Label("Go"), (Option("go", Label("Go")),), "go")


def looping():
    while True:
        pass


def swallowing():
    while True:
        try:
            time.sleep(60)
        except BaseException:
            continue


BUGS = {
    "none": lambda: None,
    "slow": lambda: time.sleep(0.4),
    "looping": looping,
    "sleeping": lambda: time.sleep(600),
    "swallowing": swallowing,
    "exiting": sys.exit,
    "dying": lambda: os._exit(7),
    "crashing": lambda: ctypes.string_at(0),
    "keeping the GIL": lambda: sum(range(10**15)),
}


@frozen
class Options:
    rules: str = "none"
    bot: str = "none"
    child: str = "none"


async def rules(table):
    table.show(lambda: {"bot": table.options.bot, "child": table.options.child})
    await table.ask(0, GO)
    BUGS[table.options.rules]()
    return Outcome([0], "done")


async def child(bug):
    BUGS[bug]()


async def bot(view, prompt):
    BUGS[view.public["bot"]]()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(child, view.public["child"])
    return "go"


def run(body):
    BUGS[body.decode()]()
    return {"pid": os.getpid()}


GAME = Game(
    id="buggy",
    name=Label("Buggy"),
    seats=range(1, 2),
    rules=rules,
    options=Options,
    bot=lambda _: bot,
    bot_seconds=0.1,
    tools={"run": run},
)
