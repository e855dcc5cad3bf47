"""Many games, with the bots rotated through the seats, and the standings that come of them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from actors.rating import CONFIDENCE, Played, rate_field
from actors.table.core.creation import set_up
from actors.table.rules.game import Game
from actors.testing.arena.rates import Rate, head_to_head, rates_by
from actors.testing.arena.results import Result, Thinking
from protocol.errors import Failure, Refusal
from protocol.messages.requests import Create
from protocol.model_seat import BAD_REPLIES, Usage


@frozen
class Rating:
    rating: float
    low: float
    high: float


@frozen
class Standings:
    """The arena's JSON. `traits` is keyed by group and value, and `traits_by_bot` by bot first."""

    game: str
    games: int
    seats: int
    seed: str
    options: Mapping[str, Any]
    confidence: float
    win_rate: dict[str, float]
    bots: dict[str, Rate]
    by_seat: dict[str, Rate]
    traits: dict[str, dict[str, Rate]]
    traits_by_bot: dict[str, dict[str, dict[str, Rate]]]
    reasons: dict[str, int]
    mean_moves: float
    thinking: dict[str, Thinking]
    planned: int
    ratings: dict[str, Rating]
    head_to_head: dict[str, dict[str, Rate]]
    illegal: dict[str, int]
    usage: dict[str, Usage]


def count_seats(game: Game[Any], request: Create, entrants: int) -> int:
    """Unless the request says: a seat each if the game allows it, or else its usual number."""
    if request.seats is None and entrants > 1:
        try:
            return set_up(game, Create(game.id, entrants, options=request.options)).seats
        except Refusal:
            pass
    seats = set_up(game, request).seats
    if entrants > seats:
        raise Failure(f"There are {entrants} bots for {seats} seats.")
    return seats


def lineups(entrants: Sequence[str], seats: int, seed: str) -> Iterator[list[str]]:
    """In each run of `seats` games, everyone has every seat once. Then neighbours change."""
    random = Random(seed)
    ring = [*entrants, *[entrants[-1]] * (seats - len(entrants))]
    while True:
        for turn in range(seats):
            yield ring[turn:] + ring[:turn]
        random.shuffle(ring)


def standings(
    request: Create, names: Sequence[str], results: Sequence[Result], planned: int
) -> Standings:
    by_bot = rates_by(results, lambda _, each: [each.bot])
    bots = {name: by_bot[name] for name in names}
    thinking = {name: Thinking() for name in bots}
    usage = {name: Usage() for name in bots}
    for result in results:
        for each in result.seats:
            thinking[each.bot].add(each.thinking)
            usage[each.bot].add(each.usage)
    return Standings(
        game=request.game,
        games=len(results),
        seats=len(results[0].seats),
        seed=str(request.seed),
        options=request.options,
        confidence=CONFIDENCE,
        win_rate={name: each.rate for name, each in bots.items()},
        bots=bots,
        by_seat=rates_by(results, lambda seat, _: [str(seat)]),
        traits=_by_trait(results, None),
        traits_by_bot={name: _by_trait(results, name) for name in bots},
        reasons=dict(Counter(result.reason for result in results).most_common()),
        mean_moves=sum(result.moves for result in results) / len(results),
        thinking=thinking,
        planned=planned,
        ratings=ratings(results),
        head_to_head=head_to_head(results, list(bots)),
        illegal={
            name: sum(count for fault, count in each.faults.items() if fault in BAD_REPLIES)
            for name, each in usage.items()
        },
        usage=usage,
    )


def ratings(results: Sequence[Result]) -> dict[str, Rating]:
    """The best first."""
    games = ([Played(s.bot, s.won, s.side) for s in result.seats] for result in results)
    ranked = sorted(rate_field(games).players.items(), key=lambda item: (-item[1].rating, item[0]))
    return {name: Rating(*(round(x, 1) for x in (e.rating, e.low, e.high))) for name, e in ranked}


def _by_trait(results: Sequence[Result], bot: str | None) -> dict[str, dict[str, Rate]]:
    def best_first(group: str) -> dict[str, Rate]:
        rates = rates_by(
            results,
            lambda _, each: each.traits.get(group, ()) if bot in (None, each.bot) else (),
        )
        return dict(sorted(rates.items(), key=lambda item: (-item[1].rate, item[0])))

    seats = (each for result in results for each in result.seats)
    groups = dict.fromkeys(group for each in seats for group in each.traits)
    return {group: best_first(group) for group in groups}
