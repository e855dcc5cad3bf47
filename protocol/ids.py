"""The names of things."""

from typing import Any, NewType, TypeAlias

Seat: TypeAlias = int
"""A place at a table, counted from 0. A plain number, since rules do arithmetic on it."""

TableId = NewType("TableId", str)

PlayerId = NewType("PlayerId", str)
"""A player's lasting public id: the hash of their first token, which it does not reveal."""

Json: TypeAlias = dict[str, Any]
