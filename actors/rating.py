"""The rating of the arena and the server: pure functions of results, on Elo's scale.

A side's strength is the mean of its players' ratings, plus an advantage that is learned for that
side at that size of table. Its chance to win is in proportion to 10 ** (strength / 400). Where a
game has no sides, each seat is one. Sides that win together share the win, a draw is shared by
all, and a side that is alone at the table plays against the game.

What is known is a normal distribution, which each result narrows and moves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import dist, exp, hypot, log, pi, sqrt

from attrs import frozen

CONFIDENCE = 0.95
Z = 1.959964  # That much of a normal distribution is within this many deviations of its mean.
_POINTS = 400 / log(10)  # Rating points for each unit of log odds.
# People's strength changes, so each game adds this much doubt, and no rating ever sets hard.
_DRIFT = 4.0
# A server's players are much alike beside a random bot and a good one.
_BOTS_DEVIATION = 500.0
_MOST_ROUNDS = 30


@frozen
class Estimate:
    """All that is stored for a player, or for a side's advantage."""

    rating: float
    deviation: float

    @property
    def low(self) -> float:
        return self.rating - Z * self.deviation

    @property
    def high(self) -> float:
        return self.rating + Z * self.deviation


NEWCOMER = Estimate(1500.0, 250.0)
_NEW_SIDE = Estimate(0.0, 150.0)


@frozen
class Played:
    """One seat of a finished game. A player may have several."""

    player: str
    won: bool
    side: str | None = None


@frozen
class Ratings:
    """Estimates by player, and by the names that `advantage_keys` gives."""

    players: Mapping[str, Estimate]
    advantages: Mapping[str, Estimate]


def advantage_keys(seats: Sequence[Played]) -> list[str]:
    """For each seat, the advantage that it has, such as "ghost 3/9" or "seat 0/2"."""
    sizes = Counter(seat.side for seat in seats)
    return [
        f"{'seat' if seat.side is None else seat.side} "
        f"{number if seat.side is None else sizes[seat.side]}/{len(seats)}"
        for number, seat in enumerate(seats)
    ]


def rate_game(before: Ratings, seats: Sequence[Played], weight: float = 1) -> Ratings:
    """The new estimates of this game's players and advantages, which are all that it reads.

    One that `before` lacks is new. A game of `weight` 0.5 is half as much evidence.
    """
    players = {seat.player: before.players.get(seat.player, NEWCOMER) for seat in seats}
    drift = _DRIFT * sqrt(weight)
    belief = _Belief(
        {name: Estimate(old.rating, hypot(old.deviation, drift)) for name, old in players.items()},
        {key: before.advantages.get(key, _NEW_SIDE) for key in advantage_keys(seats)},
    )
    belief.learn(seats, weight)
    return belief.ratings(centred=False)


def rate_field(games: Iterable[Sequence[Played]]) -> Ratings:
    """The ratings of a few players of fixed strength, whose mean is put at a newcomer's rating.

    A few who meet again and again have errors that depend on each other. This keeps those links,
    which `rate_game` must drop to store each player apart.
    """
    counts = Counter[Sequence[Played]](map(tuple, games))
    unknown = Estimate(NEWCOMER.rating, _BOTS_DEVIATION)
    belief = _Belief(
        {seat.player: unknown for seats in counts for seat in seats},
        {key: _NEW_SIDE for seats in counts for key in advantage_keys(seats)},
    )
    belief.fit(counts)
    return belief.ratings(centred=True)


# A weighted sum of a belief's unknowns, by their places in it.
_Sum = Mapping[int, float]


@frozen
class _Team:
    strength: _Sum
    won: bool
    offset: float = 0


class _Belief:
    """Owns the means and the covariance of some ratings and advantages, in log odds."""

    def __init__(self, players: Mapping[str, Estimate], advantages: Mapping[str, Estimate]) -> None:
        self._players = {name: at for at, name in enumerate(players)}
        self._advantages = {key: at for at, key in enumerate(advantages, len(players))}
        known = [*players.values(), *advantages.values()]
        self._means = [each.rating / _POINTS for each in known]
        self._covariance = [[0.0] * len(known) for _ in known]
        for at, each in enumerate(known):
            self._covariance[at][at] = (each.deviation / _POINTS) ** 2

    def learn(self, seats: Sequence[Played], weight: float) -> None:
        teams = self._teams(seats)
        chances = self._chances(teams, 1)
        # As in Glicko, a lead that is in doubt predicts less, and its result teaches less.
        doubt = sum(
            chance * self._variance(lead)
            for chance, lead in zip(chances, _leads(teams, chances), strict=True)
        )
        self._move(self._observe(teams, weight, trust=1 / sqrt(1 + pi * doubt / 2)))

    def fit(self, games: Mapping[Sequence[Played], int]) -> None:
        """Learn all of them at once, by Newton's method, which starts afresh at better means."""
        means, covariance = self._means, self._covariance
        counted = [(self._teams(seats), count) for seats, count in games.items()]
        for _ in range(_MOST_ROUNDS):
            before, self._covariance = self._means, [row.copy() for row in covariance]
            pull = {at: (mean - before[at]) / covariance[at][at] for at, mean in enumerate(means)}
            for teams, count in counted:
                for at, part in self._observe(teams, count, trust=1).items():
                    pull[at] += part
            self._move(pull)
            if dist(before, self._means) < 1e-4:
                break

    def ratings(self, *, centred: bool) -> Ratings:
        def estimate(of: _Sum, plus: float = 0) -> Estimate:
            # Rounded, so that the numbers are the same after any store has kept them.
            deviation = sqrt(max(0, self._variance(of))) * _POINTS
            return Estimate(round(self._mean(of) * _POINTS + plus, 4), round(deviation, 4))

        def player(at: int) -> Estimate:
            if not centred:
                return estimate({at: 1})
            share = 1 / len(self._players)
            above_mean = {other: (other == at) - share for other in self._players.values()}
            return estimate(above_mean, NEWCOMER.rating)

        return Ratings(
            {name: player(at) for name, at in self._players.items()},
            {key: estimate({at: 1}) for key, at in self._advantages.items()},
        )

    def _teams(self, seats: Sequence[Played]) -> list[_Team]:
        sides: defaultdict[str, list[Played]] = defaultdict(list)
        for key, seat in zip(advantage_keys(seats), seats, strict=True):
            sides[key].append(seat)
        teams = []
        for key, side in sides.items():
            # If only some of a side won, each of its seats has a part of the side's chance.
            parts = [side] if len({seat.won for seat in side}) == 1 else [[seat] for seat in side]
            for part in parts:
                counts = Counter(self._players[seat.player] for seat in part)
                strength = {at: count / len(part) for at, count in counts.items()}
                strength[self._advantages[key]] = 1
                teams.append(_Team(strength, part[0].won, -log(len(parts))))
        if len(teams) == 1:
            teams.append(_Team({}, not teams[0].won, NEWCOMER.rating / _POINTS))
        return teams

    def _chances(self, teams: Sequence[_Team], trust: float) -> list[float]:
        strengths = [trust * (self._mean(team.strength) + team.offset) for team in teams]
        best = max(strengths)
        odds = [exp(strength - best) for strength in strengths]
        total = sum(odds)
        return [each / total for each in odds]

    def _observe(self, teams: Sequence[_Team], weight: float, *, trust: float) -> _Sum:
        """Narrow the covariance by a result, and return how it pulls on the means."""
        chances = self._chances(teams, trust)
        leads = _leads(teams, chances)
        for chance, lead in zip(chances, leads, strict=True):
            self._narrow(lead, weight * trust**2 * chance)
        winners = [lead for team, lead in zip(teams, leads, strict=True) if team.won] or leads
        share = weight * trust / len(winners)
        return {at: share * sum(lead[at] for lead in winners) for at in leads[0]}

    def _move(self, pull: _Sum) -> None:
        steps = self._covariances(pull)
        self._means = [mean + step for mean, step in zip(self._means, steps, strict=True)]

    def _narrow(self, measured: _Sum, information: float) -> None:
        links = self._covariances(measured)
        gain = information / (1 + information * self._variance(measured))
        for row, link in zip(self._covariance, links, strict=True):
            row[:] = [old - gain * link * other for old, other in zip(row, links, strict=True)]

    def _mean(self, of: _Sum) -> float:
        return sum(self._means[at] * part for at, part in of.items())

    def _covariances(self, of: _Sum) -> list[float]:
        return [sum(row[at] * part for at, part in of.items()) for row in self._covariance]

    def _variance(self, of: _Sum) -> float:
        links = self._covariances(of)
        return sum(links[at] * part for at, part in of.items())


def _leads(teams: Sequence[_Team], chances: Sequence[float]) -> list[_Sum]:
    """Each team's strength, less that of the winner whom the chances expect."""
    expected: defaultdict[int, float] = defaultdict(float)
    for team, chance in zip(teams, chances, strict=True):
        for at, part in team.strength.items():
            expected[at] += chance * part
    return [
        {at: team.strength.get(at, 0) - part for at, part in expected.items()} for team in teams
    ]
