"""A game whose options choose its bug. It shows after the first move, or in the house bot."""

import ctypes
import os
import sys
import time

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


async def rules(table):
    table.show(lambda: {"bot": table.options.bot})
    await table.ask(0, GO)
    BUGS[table.options.rules]()
    return Outcome([0], "done")


def bot(view, prompt):
    BUGS[view.public["bot"]]()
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
