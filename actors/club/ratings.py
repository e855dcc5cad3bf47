"""Ratings and best times. They follow from the numbered results alone, taken in order."""

from typing import Any

from attrs import evolve

from actors.club import results
from actors.club.rows import DAY, insert, mark, replacing, set_mark
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import placeholders
from actors.rating import NEWCOMER, Estimate, Played, Ratings, advantage_keys, rate_game
from protocol.club import Account, Ranking, Result
from protocol.ids import PlayerId

_AT_ONCE = 10
_GRAPH_POINTS = 200
_REPEAT_DAYS = 30
# After this many games among the same people, the next counts for half.
_HALVING_REPEATS = 3
_MOST_REPEATS = 100

_UNRATED = "FROM results WHERE company IS NOT NULL AND number > ? ORDER BY number"
_RANKED = "FROM ratings JOIN players ON id = player WHERE handle IS NOT NULL"
_COLUMNS = "player, handle, game, games, wins, rating, deviation, ms"
_NEW_RATING = replacing("player, game", "merit, rating, deviation, ms, games, wins")
_NEW_POINT = replacing("player, game, number", "value, change")


def weight(repeats: int) -> float:
    """How much a game counts, after so many others among the same people in the last month."""
    return _HALVING_REPEATS / (_HALVING_REPEATS + min(repeats, _MOST_REPEATS))


def are_behind(execute: Execute) -> bool:
    return bool(execute(f"SELECT 1 {_UNRATED} LIMIT 1", _rated_through(execute)))


def rate_some(execute: Execute) -> None:
    query = f"SELECT number, ended, company, result {_UNRATED} LIMIT ?"
    rows = execute(query, _rated_through(execute), _AT_ONCE)
    for number, ended, company, data in rows:
        if result := results.read(data):
            result = evolve(result, number=number, ended=ended)
            if result.ms is None:
                _rate(execute, result, weight(_repeats(execute, result, company)))
            else:
                _time(execute, result, result.ms)
    if rows:
        set_mark(execute, "rated", rows[-1][0])


def start_again(execute: Execute) -> None:
    """Forget every rating, so that `rate_some` works through all the results again."""
    execute("DELETE FROM ratings")
    execute("DELETE FROM advantages")
    set_mark(execute, "rated", 0)


def leaderboard(execute: Execute, game: str, pool: Account, skip: int, limit: int) -> list[Ranking]:
    query = f"""SELECT {_COLUMNS} {_RANKED} AND game = ? AND pool = ?
        ORDER BY merit DESC, player LIMIT ? OFFSET ?"""
    rows = execute(query, game, pool, limit, skip)
    return [_ranking(rank, *row) for rank, row in enumerate(rows, skip + 1)]


def rankings(execute: Execute, player: PlayerId) -> list[Ranking]:
    """A member's place in each game, with its graph."""
    found = []
    query = f"SELECT game, pool, merit, {_COLUMNS} {_RANKED} AND player = ? ORDER BY games DESC, 1"
    for game, pool, merit, *row in execute(query, player):
        query = f"""SELECT count(*) {_RANKED} AND game = ? AND pool = ?
            AND merit >= ? AND (merit > ? OR player < ?)"""
        ((ahead,),) = execute(query, game, pool, merit, merit, player)
        query = """SELECT ended, value FROM rating_points WHERE player = ? AND game = ?
            ORDER BY number DESC LIMIT ?"""
        points = reversed(execute(query, player, game, _GRAPH_POINTS))
        graph = tuple((round(ended), value) for ended, value in points)
        found.append(evolve(_ranking(ahead + 1, *row), graph=graph))
    return found


def _rated_through(execute: Execute) -> int:
    return int(mark(execute, "rated") or 0)


def _repeats(execute: Execute, result: Result, company: str) -> int:
    query = """SELECT count(*) FROM (
        SELECT 1 FROM results WHERE company = ? AND ended > ? AND number < ? LIMIT ?) AS found"""
    since = (result.ended or 0) - _REPEAT_DAYS * DAY
    return int(execute(query, company, since, result.number, _MOST_REPEATS)[0][0])


def _standings(execute: Execute, result: Result) -> dict[str, Any]:
    players = [seat.player for seat in result.seats]
    query = f"""SELECT player, rating, deviation, ms, games, wins FROM ratings
        WHERE game = ? AND player IN {placeholders(players)}"""
    return {player: row for player, *row in execute(query, result.game, *players)}


def _rate(execute: Execute, result: Result, weight: float) -> None:
    game, pool, old = result.game, result.rated, _standings(execute, result)
    seats = [Played(str(seat.player), seat.won, seat.side) for seat in result.seats]
    keys = advantage_keys(seats)
    query = f"""SELECT name, rating, deviation FROM advantages
        WHERE game = ? AND pool = ? AND name IN {placeholders(keys)}"""
    before = Ratings(
        {player: Estimate(*row[:2]) for player, row in old.items() if row[0] is not None},
        {name: Estimate(*row) for name, *row in execute(query, game, pool, *keys)},
    )
    after, rows, points = rate_game(before, seats, weight), [], []
    for seat in seats:
        player, new = seat.player, after.players[seat.player]
        games, wins = old.get(player, (0, 0))[-2:]
        counts = games + 1, wins + seat.won
        # Ranking by the low end keeps a newcomer's lucky game from topping the board.
        rows.append((player, game, pool, new.low, new.rating, new.deviation, None, *counts))
        change = round(new.rating - before.players.get(player, NEWCOMER).rating, 4)
        points.append((player, game, result.number, result.ended, new.rating, change))
    insert(execute, "ratings", rows, _NEW_RATING)
    insert(execute, "rating_points", points, _NEW_POINT)
    sides = [(game, pool, name, e.rating, e.deviation) for name, e in after.advantages.items()]
    insert(execute, "advantages", sides, replacing("game, pool, name", "rating, deviation"))


def _time(execute: Execute, result: Result, ms: int) -> None:
    old = _standings(execute, result)
    for player in (str(seat.player) for seat in result.seats if seat.won):
        *_, best, games, wins = old.get(player, (None, 0, 0))
        best = ms if best is None else min(best, ms)
        row = player, result.game, result.rated, -best, None, None, best, games + 1, wins + 1
        insert(execute, "ratings", [row], _NEW_RATING)
        point = player, result.game, result.number, result.ended, ms, None
        insert(execute, "rating_points", [point], _NEW_POINT)


def _ranking(rank: int, *row: Any) -> Ranking:
    player, handle, game, games, wins, rating, deviation, ms = row
    ranking = Ranking(player, handle, game, rank, games, wins, ms=ms)
    if rating is None:
        return ranking
    estimate = Estimate(rating, deviation)
    return evolve(ranking, rating=rating, low=round(estimate.low, 4), high=round(estimate.high, 4))
