"""Win rates, with intervals that allow for seats of one game winning and losing together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from statistics import NormalDist

from attrs import frozen

from actors.testing.arena.play import Result, SeatResult

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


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
    centre = (p + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    reach = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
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
