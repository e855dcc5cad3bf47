"""Relay, with its house bot."""

from typing import Any

from attrs import evolve

from actors.games.relay.game import RELAY
from actors.table.rules.game import Game
from clients.bots.relay.bot import relay_bot
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    return evolve(RELAY, bot=relay_bot)
