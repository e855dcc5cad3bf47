"""Importing this does the slow part of starting a server, for `tests.support.forking`."""

import gc

import teahouse.commands.serve  # noqa: F401
import tests.support.forking  # noqa: F401
from teahouse.registry import load_games

load_games()
gc.freeze()
