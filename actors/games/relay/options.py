"""A table's options."""

from typing import Annotated

from attrs import frozen

from protocol.codec.marks import About, Limit
from protocol.text import Label


@frozen
class Options:
    turns: Annotated[int, Limit(1, 100_000), About(Label("Lines in all", "总句数"))] = 18
