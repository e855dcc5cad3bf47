"""Cards and grids: parts of a view that any client can draw, and that a player can tap."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import ClassVar

from attrs import Factory, field, frozen

from protocol.codec.marks import Draw
from protocol.ids import Seat
from protocol.messages.prompts import Item
from protocol.text import Label

_SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_LONGEST_SIDE = len(ascii_lowercase)


@frozen
class Card:
    """A card in a view. A list of them is drawn as a hand.

    With a `suit` (S, H, C or D) it is drawn as a playing card of that `rank`, and otherwise it
    shows its `label`. `red` makes that red.
    """

    drawn_as: ClassVar[Draw] = "card"
    id: str
    label: Label
    rank: str | None = None
    suit: str | None = None
    red: bool | None = None

    def item(self, group: str | None = None) -> Item:
        """The card as something to pick, by tapping it."""
        return Item(self.id, self.label, card=self.id, group=group)


def playing_cards(*, jokers: bool = False) -> list[Card]:
    """The 52 cards, from ace to king, with ids such as `AS` and `10H`.

    The jokers come last. Their ids and ranks are `joker` for the black and `JOKER` for the red.
    """
    deck = [
        Card(rank + suit, Label(sign + rank), rank, suit)
        for rank in _RANKS
        for suit, sign in _SUITS.items()
    ]
    black = Card("joker", Label("Joker", "小王"), "joker")
    red = Card("JOKER", Label("JOKER", "大王"), "JOKER", red=True)
    return [*deck, black, red] if jokers else deck


@frozen
class Piece:
    """What stands in a cell of a grid: a character or a short word, in a `seat`'s colour."""

    label: Label
    seat: Seat | None = None


@frozen
class Grid:
    """A board of up to 26 by 26 cells, in a view. `pieces` is keyed by cell.

    A cell is named by its column's letter and its row's number: `a1` is at the top left.
    """

    drawn_as: ClassVar[Draw] = "grid"
    columns: int = field()
    rows: int = field()
    pieces: Mapping[str, Piece] = Factory(dict)

    @columns.validator
    @rows.validator
    def _check_side(self, _: object, length: int) -> None:
        if not 1 <= length <= _LONGEST_SIDE:
            raise ValueError(f"a grid's sides must be 1 to {_LONGEST_SIDE} cells, not {length}")

    @staticmethod
    def cell(column: int, row: int) -> str:
        """The name of a cell, from its place counted from 0."""
        return f"{ascii_lowercase[column]}{row + 1}"

    @property
    def cells(self) -> list[str]:
        """Every cell's name, row by row."""
        return [self.cell(x, y) for y in range(self.rows) for x in range(self.columns)]

    def item(self, cell: str) -> Item:
        """A cell as something to pick, by tapping it."""
        return Item(cell, Label(cell), cell=cell)
