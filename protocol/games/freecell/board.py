"""A position, and the moves that lead out of it."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from attrs import frozen

from protocol.games.freecell.cards import RANK, SUIT, Card, builds_on, is_red

COLUMNS = tuple(f"t{index}" for index in range(8))
CELLS = tuple(f"c{index}" for index in range(4))
FOUNDATION = "f"


class Move(NamedTuple):
    """So many cards, from one place to another."""

    source: str
    target: str
    size: int = 1

    @property
    def id(self) -> str:
        return f"{self.source}-{self.target}-{self.size}"

    @classmethod
    def from_id(cls, option: str) -> Self:
        source, target, size = option.split("-")
        return cls(source, target, int(size))


@frozen
class Board:
    """A column's top card is its last. A foundation is the rank on it, in the order of `SUITS`."""

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...] = (None,) * 4
    foundations: tuple[int, ...] = (0,) * 4

    @property
    def home(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.home == 52

    def pile(self, place: str) -> tuple[Card, ...]:
        """What lies in a column or a cell."""
        if place in COLUMNS:
            return self.columns[int(place[1])]
        card = self.cells[int(place[1])]
        return (card,) if card else ()

    def run(self, place: str) -> tuple[Card, ...]:
        """The cards at the top of a pile that descend in alternating colours."""
        pile = self.pile(place)
        start = len(pile) - 1
        while start > 0 and builds_on(pile[start], pile[start - 1]):
            start -= 1
        return pile[start:]

    def moved_by(self, move: Move) -> tuple[Card, ...]:
        return self.pile(move.source)[-move.size :]

    def run_limit(self, *, onto_empty: bool) -> int:
        """How many cards can move at once, by way of the empty cells and the other columns."""
        spare_columns = self.columns.count(()) - onto_empty
        return (self.cells.count(None) + 1) << max(spare_columns, 0)

    def fits_foundation(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] + 1 == RANK[card]

    def legal_moves(self) -> Iterator[Move]:
        onto_card, onto_empty = self.run_limit(onto_empty=False), self.run_limit(onto_empty=True)
        free_cells = [cell for cell, card in zip(CELLS, self.cells, strict=True) if not card]
        for source in (*COLUMNS, *CELLS):
            if not (run := self.run(source)):
                continue
            if self.fits_foundation(run[-1]):
                yield Move(source, FOUNDATION)
            longest, lowest = min(len(run), onto_card), RANK[run[-1]]
            for target, column in zip(COLUMNS, self.columns, strict=True):
                if column:
                    size = RANK[column[-1]] - lowest
                    if 0 < size <= longest and builds_on(run[-size], column[-1]):
                        yield Move(source, target, size)
                else:
                    for size in range(1, min(len(run), onto_empty) + 1):
                        yield Move(source, target, size)
            for cell in free_cells:
                yield Move(source, cell)

    def after(self, move: Move) -> "Board":
        """The position that a legal move leads to."""
        source, target, size = move
        cards = self.moved_by(move)
        columns, cells, foundations = list(self.columns), list(self.cells), list(self.foundations)
        if source in COLUMNS:
            columns[int(source[1])] = columns[int(source[1])][:-size]
        else:
            cells[int(source[1])] = None
        if target == FOUNDATION:
            foundations[SUIT[cards[0]]] += 1
        elif target in COLUMNS:
            columns[int(target[1])] += cards
        else:
            cells[int(target[1])] = cards[0]
        return Board(tuple(columns), tuple(cells), tuple(foundations))

    def safe_move(self) -> Move | None:
        """A move home of a card that no other could still need to lie on."""
        clubs, diamonds, hearts, spades = self.foundations
        tops = (*(column[-1] if column else None for column in self.columns), *self.cells)
        for source, card in zip((*COLUMNS, *CELLS), tops, strict=True):
            if card and self.fits_foundation(card):
                opposite = min(clubs, spades) if is_red(card) else min(diamonds, hearts)
                if RANK[card] <= max(2, opposite + 1):
                    return Move(source, FOUNDATION)
        return None

    def autoplayed(self) -> "Board":
        board = self
        while move := board.safe_move():
            board = board.after(move)
        return board
