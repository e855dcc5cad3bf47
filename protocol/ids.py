"""The names of things."""

from typing import Any, NewType, TypeAlias

Seat: TypeAlias = int
"""A place at a table, counted from 0. A plain number, since rules do arithmetic on it."""

TableId = NewType("TableId", str)

PlayerId = NewType("PlayerId", str)
"""The hash of a player's token. It never leaves the server."""

Json: TypeAlias = dict[str, Any]
