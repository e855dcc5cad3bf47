"""Win rates, with intervals that allow for seats of one game winning and losing together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import sqrt

from attrs import frozen

from actors.rating import Z
from actors.testing.arena.results import Result, SeatResult


@frozen
class Rate:
    """`wins` out of `played` seats."""

    wins: int
    played: int
    rate: float
    low: float
    high: float


def rate(games: Sequence[tuple[int, int]]) -> Rate:
    """From each game's wins and seats: Wilson's interval, on the effective number of seats.

    Five team-mates who win together are one piece of evidence, not five. The effective number is
    the count of independent seats that would give the variance that was seen between games.
    """
    wins, played = (sum(column) for column in zip(*games, strict=True))
    p = wins / played
    variance = sum((won - p * seats) ** 2 for won, seats in games) / played**2
    if p in (0, 1) or len(games) == 1:
        n = float(len(games))
    else:
        n = min(played, p * (1 - p) / variance) if variance else played
    centre = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    low, high = max(0, centre - reach), min(1, centre + reach)
    return Rate(wins, played, p, round(low, 4), round(high, 4))


def rates_by(
    results: Iterable[Result], keys: Callable[[int, SeatResult], Iterable[str]]
) -> dict[str, Rate]:
    """A rate for each key that `keys` gives for a seat and how it fared."""
    games: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for result in results:
        outcomes: defaultdict[str, list[bool]] = defaultdict(list)
        for seat, played in enumerate(result.seats):
            for key in keys(seat, played):
                outcomes[key].append(played.won)
        for key, won in outcomes.items():
            games[key].append((sum(won), len(won)))
    return {key: rate(each) for key, each in games.items()}


def head_to_head(results: Iterable[Result], bots: Sequence[str]) -> dict[str, dict[str, Rate]]:
    """Of the pairs of two bots' seats in which just one won, how often it was the first bot's.

    Equal bots come to a half, however many seats each has.
    """
    games: defaultdict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for result in results:
        won = Counter(seat.bot for seat in result.seats if seat.won)
        lost = Counter(seat.bot for seat in result.seats if not seat.won)
        for one, other in product(bots, repeat=2):
            ahead, behind = won[one] * lost[other], lost[one] * won[other]
            if one != other and ahead + behind:
                games[one, other].append((ahead, ahead + behind))
    return {a: {b: rate(games[a, b]) for b in bots if (a, b) in games} for a in bots}
