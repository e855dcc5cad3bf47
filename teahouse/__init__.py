"""Teahouse: an actor-based server for turn-based tabletop games.

These names are the public API, with those of `teahouse.cards` and `teahouse.pettingzoo`. Every
other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

import teahouse.startup  # noqa: F401
from actors.runtime.randomness import Dice
from actors.runtime.slow_work import slow_work
from actors.table.managers.vote import Tally
from actors.table.model.audience import EVERYONE, all_but
from actors.table.rules.game import Game
from actors.table.rules.hands import vary_hands
from actors.table.rules.interrupts import Interrupt
from actors.table.rules.moves import Answered, Conceded, TimeUp
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from actors.testing.scenario import Scenario, move
from clients.bots.random_bot import random_answer
from clients.llm.answers import answer_schema, read_answer
from clients.llm.seat_text import seat_as_text
from clients.sdk import BotError, Client, Disconnected, Refused, Removed, connect, run_bot
from protocol.codec.marks import About, Limit
from protocol.errors import Invalid, Refusal
from protocol.ids import Seat
from protocol.messages.events import Ended
from protocol.messages.prompts import Answer, Item, Number, Option, Pick, Prompt, Text
from protocol.pieces import Card, Grid, Piece, playing_cards
from protocol.text import Label
from protocol.view import View
from teahouse.scenarios import scenario

if TYPE_CHECKING:
    from teahouse.checks import CheckFailed, check_game
    from teahouse.training.env import Env

__all__ = [  # noqa: RUF022
    # For bots
    "Answer",
    "BotError",
    "Client",
    "Disconnected",
    "Ended",
    "Env",
    "Refused",
    "Removed",
    "View",
    "answer_schema",
    "connect",
    "random_answer",
    "read_answer",
    "run_bot",
    "seat_as_text",
    # For bots and games
    "Item",
    "Label",
    "Number",
    "Option",
    "Pick",
    "Prompt",
    "Seat",
    "Text",
    # For games
    "About",
    "Answered",
    "Card",
    "Conceded",
    "Dice",
    "EVERYONE",
    "Game",
    "GameOver",
    "Grid",
    "Interrupt",
    "Invalid",
    "Limit",
    "Outcome",
    "Piece",
    "Table",
    "Tally",
    "TimeUp",
    "all_but",
    "playing_cards",
    "slow_work",
    "vary_hands",
    # For a game's tests
    "CheckFailed",
    "Refusal",
    "Scenario",
    "check_game",
    "move",
    "scenario",
]


def __getattr__(name: str) -> object:
    # The checks are slow to import, and a bot has no use for them.
    if name in ("CheckFailed", "check_game"):
        return getattr(import_module("teahouse.checks"), name)
    if name == "Env":
        return import_module("teahouse.training.env").Env
    if name == "pettingzoo":
        return import_module("teahouse.pettingzoo")
    raise AttributeError(f"module 'teahouse' has no attribute {name!r}")
