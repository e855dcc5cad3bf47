"""Best-first search for a way to win.

Three things make an empty queue a proof that there is none. Every single-card move is tried, and
a supermove is only several of those. Positions are compared whole, never by a hash. And the only
moves that are forced are safe auto-play's, which cannot spoil a win.

This is the solver's hot loop, and each solve starts a new process, so it uses bare numbers and
imports nothing of weight. A card is four times its rank plus its suit, in the order CDHS.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Literal, NamedTuple, TypeAlias

Position: TypeAlias = tuple[tuple[bytes, ...], bytes, bytes]
"""The columns and the cells, both sorted, and the card that each foundation wants next."""

Step: TypeAlias = tuple[int, int]
"""A card, with all that lies on it, and the card or the kind of place that it goes to."""

Verdict: TypeAlias = Literal["solved", "unsolvable", "gave_up"]

TO_HOME, TO_CELL, TO_SPACE = 0, 1, 2

_RED = bytes(card % 4 in (1, 2) for card in range(64))
# A card builds on another when the `_NEEDS` of the one is the `_OFFERS` of the other.
_OFFERS = bytes(card // 4 * 2 + _RED[card] for card in range(64))
_NEEDS = bytes((card // 4 + 1) * 2 + 1 - _RED[card] for card in range(64))
_WON = bytes(range(56, 60))

# A move's places: 0 to 7 are the columns. From 8 come the cells as sources; as targets, these two.
_CELL, _HOME = 8, 9
_ASK_EVERY = 512


class Weights(NamedTuple):
    """What each feature adds to a position's cost. They were fitted on deals above 2,000."""

    move: int = 17  # each move so far
    card: int = 10  # each card that is not home
    on_lower: int = 15  # a card directly on a lower one, and not in a run
    over_lower: int = 11  # a card anywhere above a lower one
    over_own_suit: int = 8  # a card above a lower one of its suit
    out_of_run: int = 24  # a card that does not build on the one under it
    over_wanted: int = 7  # a card above one that a foundation wants next
    column: int = 20  # a column in use
    base: int = 2  # each rank by which a column's first card is short of a king
    cell: int = 22  # a cell in use
    crowding: int = 7  # the square of the cells in use


class Found(NamedTuple):
    verdict: Verdict
    steps: list[Step]
    positions: int


def position(columns: Iterable[bytes], cells: Iterable[int], wanted: Iterable[int]) -> Position:
    return tuple(sorted(columns)), bytes(sorted(cells)), bytes(wanted)


def search(
    start: Position,
    avoid: Iterable[Position],
    weights: Weights,
    most_positions: int,
    may_go_on: Callable[[], bool],
) -> Found:
    """Look for a win that passes through none of `avoid`. Safe moves home are left out of it.

    `may_go_on` is asked now and then.
    """
    here = _autoplayed(list(start[0]), start[1], start[2])
    seen = {here, *avoid}
    costs = _ColumnCosts(weights)
    # Each position that has been reached, its depth, and the entry of the queue that led to it.
    reached = [(here, 0, 0)]
    # An entry packs a cost, a position's number and a move, since numbers are the quickest to
    # compare. The move is made only if the entry's turn comes, which for most it never does.
    queue: list[int] = []
    depth = 0
    while here[2] != _WON:
        count = len(reached)
        if count >= most_positions or (count % _ASK_EVERY == 0 and not may_go_on()):
            return Found("gave_up", [], count)
        number = (count - 1) << 12
        for cost, move in _moves(here, depth * weights.move, costs, weights):
            heappush(queue, cost << 40 | number | move)
        while here in seen:
            if not queue:
                return Found("unsolvable", [], count)
            entry = heappop(queue)
            before, depth, _ = reached[entry >> 12 & 0xFFFFFFF]
            here = _after(before, entry)
        seen.add(here)
        depth += 1
        reached.append((here, depth, entry))
    steps = []
    _, depth, entry = reached[-1]
    while depth:
        before, depth, earlier = reached[entry >> 12 & 0xFFFFFFF]
        steps.append(_step(before, entry))
        entry = earlier
    return Found("solved", steps[::-1], len(reached))


class _ColumnCosts(dict[bytes, tuple[int, int]]):
    """Each column's cost and the length of its run. The same few come up again and again."""

    def __init__(self, weights: Weights) -> None:
        super().__init__({b"": (0, 0)})
        self._weights = weights

    def __missing__(self, column: bytes) -> tuple[int, int]:
        weights, top, under = self._weights, column[-1], column[:-1]
        cost, run = self[under]
        cost += weights.card
        if not under:
            cost += weights.column + weights.base * (13 - top // 4)
        else:
            if _NEEDS[top] != _OFFERS[under[-1]]:
                cost, run = cost + weights.out_of_run, 0
                cost += weights.on_lower * (under[-1] // 4 < top // 4)
            if min(under) // 4 < top // 4:
                cost += weights.over_lower
                cost += weights.over_own_suit * any(c in under for c in range(top - 4, 3, -4))
        self[column] = shape = cost, run + 1
        return shape


def _moves(
    here: Position, cost: int, costs: _ColumnCosts, weights: Weights
) -> Iterator[tuple[int, int]]:
    """Each distinct move, with an estimate of the cost of the position after it."""
    columns, cells, wanted = here
    held = len(cells)
    in_cell = weights.card + weights.cell
    cost += held * in_cell + held * held * weights.crowding
    # What it costs to put one more card on each column, and which columns offer what.
    burdens = [0] * 8
    offers: dict[int, list[int]] = {}
    spaces = 0
    for index, column in enumerate(columns):
        if not column:
            spaces += 1
            continue
        cost += costs[column][0]
        offers.setdefault(_OFFERS[column[-1]], []).append(index)
        for card in wanted:
            if card in column:
                burdens[index] += weights.over_wanted
                cost += weights.over_wanted * (len(column) - 1 - column.index(card))
    limit = (5 - held) << spaces

    for source in range(spaces, 8):
        column = columns[source]
        own, run = costs[column]
        longest = run if run < limit else limit
        for size in range(1, longest + 1):
            targets = offers.get(_NEEDS[column[-size]])
            to_space = spaces and size < len(column) and size in (1, min(run, limit >> 1))
            if size > 1 and not targets and not to_space:
                continue
            cards, move = column[-size:], source << 8 | size
            lifted = cost - own + costs[column[:-size]][0] - burdens[source] * size
            for target in targets or ():
                onto = columns[target]
                added = costs[onto + cards][0] - costs[onto][0] + burdens[target] * size
                yield lifted + added, move | target << 4
            if to_space:
                yield lifted + costs[cards][0], move
            if size == 1:
                if cards in wanted:
                    yield lifted, move | _HOME << 4
                if held < 4:
                    yield lifted + in_cell + (2 * held + 1) * weights.crowding, move | _CELL << 4

    lifted = cost - in_cell - (2 * held - 1) * weights.crowding
    for index, card in enumerate(cells):
        cards, move = cells[index : index + 1], (_CELL + index) << 8 | 1
        if card in wanted:
            yield lifted, move | _HOME << 4
        for target in offers.get(_NEEDS[card], ()):
            onto = columns[target]
            added = costs[onto + cards][0] - costs[onto][0] + burdens[target]
            yield lifted + added, move | target << 4
        if spaces:
            yield lifted + costs[cards][0], move


def _after(before: Position, move: int) -> Position:
    source, target, size = move >> 8 & 15, move >> 4 & 15, move & 15
    columns, cells, wanted = list(before[0]), before[1], before[2]
    if source < _CELL:
        cards, columns[source] = columns[source][-size:], columns[source][:-size]
        uncovered = columns[source] and columns[source][-1] in wanted
    else:
        cards = cells[source - _CELL : source - _CELL + 1]
        cells, uncovered = cells.replace(cards, b""), False
    if target == _HOME:
        return _autoplayed(columns, cells, wanted.replace(cards, bytes((cards[0] + 4,))))
    if target == _CELL:
        cells = bytes(sorted(cells + cards))
    else:
        columns[target] += cards
    if uncovered:
        return _autoplayed(columns, cells, wanted)
    columns.sort()
    return tuple(columns), cells, wanted


def _autoplayed(columns: list[bytes], cells: bytes, wanted: bytes) -> Position:
    now = bytearray(wanted)
    moved = True
    while moved:
        moved = False
        for suit, card in enumerate(now):
            opposite = min(now[0], now[3]) if _RED[card] else min(now[1], now[2])
            if card >= 12 and card // 4 > opposite // 4:
                continue
            if card in cells:
                cells = cells.replace(bytes((card,)), b"")
            else:
                for index, column in enumerate(columns):
                    if column and column[-1] == card:
                        columns[index] = column[:-1]
                        break
                else:
                    continue
            now[suit], moved = card + 4, True
    columns.sort()
    return tuple(columns), cells, bytes(now)


def _step(before: Position, move: int) -> Step:
    source, target, size = move >> 8 & 15, move >> 4 & 15, move & 15
    columns, cells, _ = before
    card = columns[source][-size] if source < _CELL else cells[source - _CELL]
    if target >= _CELL:
        return card, TO_CELL if target == _CELL else TO_HOME
    return card, columns[target][-1] if columns[target] else TO_SPACE
