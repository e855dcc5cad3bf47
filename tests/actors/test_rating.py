"""The rating, on simulated players whose strength is known."""

from random import Random
from statistics import correlation, fmean

import pytest

from actors.rating import NEWCOMER, Estimate, Played, Ratings, rate_field, rate_game

NOBODY = Ratings({}, {})
# Each side's name, seats and advantage.
DUEL = [(None, 1, 60), (None, 1, 0)]
FREE_FOR_ALL = [(None, 1, 0)] * 4
SIX_AGAINST_THREE = [("town", 6, 0), ("ghost", 3, 150)]
THREE_CAMPS = [("lord", 2, 50), ("rebel", 2, 100), ("renegade", 1, -200)]
SHAPES = pytest.mark.parametrize("shape", [DUEL, FREE_FOR_ALL, SIX_AGAINST_THREE, THREE_CAMPS])


def simulate(random, strengths, shape, names):
    names = iter(names)
    teams = [(side, [next(names) for _ in range(size)], edge) for side, size, edge in shape]
    odds = [10 ** ((fmean(strengths[n] for n in team) + edge) / 400) for _, team, edge in teams]
    [winner] = random.choices(teams, odds)
    return [Played(name, team is winner[1], side) for side, team, _ in teams for name in team]


def in_order(games):
    players, advantages = {}, {}
    for seats in games:
        after = rate_game(Ratings(players, advantages), seats)
        players |= after.players
        advantages |= after.advantages
    return Ratings(players, advantages)


def centred(random, count, spread):
    drawn = [random.gauss(0, spread) for _ in range(count)]
    return {f"p{n}": 1500 + each - fmean(drawn) for n, each in enumerate(drawn)}


def covered(ratings, strengths):
    return [each.low <= strengths[name] <= each.high for name, each in ratings.players.items()]


@SHAPES
def test_a_clubs_intervals_cover_the_truth_about_as_often_as_they_claim(shape):
    random, seats = Random(1), sum(size for _, size, _ in shape)
    strengths = centred(random, 150, 250)
    names = list(strengths)
    ratings = in_order(
        simulate(random, strengths, shape, random.sample(names, seats)) for _ in range(1200)
    )

    assert 0.9 <= fmean(covered(ratings, strengths)) <= 0.99
    found = [ratings.players[name].rating for name in names]
    assert correlation(found, list(strengths.values())) > 0.6


@pytest.mark.slow
@SHAPES
def test_an_arenas_intervals_cover_the_truth_about_as_often_as_they_claim(shape):
    random, seats, hits = Random(1), sum(size for _, size, _ in shape), []
    for _ in range(100):
        strengths = centred(random, min(3, seats), 150)
        ring = [*strengths, *["p0"] * (seats - len(strengths))]
        games = [simulate(random, strengths, shape, random.sample(ring, seats)) for _ in range(100)]
        hits += covered(rate_field(games), strengths)

    assert 0.9 <= fmean(hits) <= 0.99


def test_always_being_dealt_the_stronger_side_earns_nothing():
    random, names = Random(2), [f"p{n}" for n in range(6)]
    strengths = dict.fromkeys([*names, "lucky"], 1500)
    shape = [("ghost", 1, 300), ("town", 2, 0)]
    lineups = [random.sample(names, 3) for _ in range(600)]
    lineups[::3] = [["lucky", *lineup[1:]] for lineup in lineups[::3]]
    games = [simulate(random, strengths, shape, lineup) for lineup in lineups]

    for ratings in in_order(games), rate_field(games):
        assert ratings.players["lucky"].low < 1500 < ratings.players["lucky"].high
        edge = ratings.advantages["ghost 1/3"].rating - ratings.advantages["town 2/3"].rating
        assert edge == pytest.approx(300, abs=70)


def changes(seats, before=NOBODY, weight=1):
    after = rate_game(before, seats, weight).players
    return [after[s.player].rating - before.players.get(s.player, NEWCOMER).rating for s in seats]


def test_six_newcomers_are_no_favourites_against_three():
    def game(town_wins):
        return [Played(str(n), (n < 6) == town_wins, "ab"[n < 6]) for n in range(9)]

    assert changes(game(True)) == pytest.approx([-change for change in changes(game(False))])


@pytest.mark.parametrize("won", [True, False])
def test_a_draw_brings_ratings_together(won):
    before = Ratings({"ann": Estimate(1700, 80)}, {})
    ann, bob = changes([Played("ann", won), Played("bob", won)], before)
    assert ann < 0 < bob


def test_several_winners_share_the_win():
    a, b, c = changes([Played("a", True), Played("b", True), Played("c", False)])
    alone, _, _ = changes([Played("a", True), Played("b", False), Played("c", False)])
    assert c < 0 < a == b < alone


def test_one_who_loses_on_a_winning_side_goes_down_alone():
    seats = [Played("left", False, "x"), Played("stayed", True, "x"), Played("other", False, "y")]
    left, stayed, other = changes(seats)
    assert max(left, other) < 0 < stayed


def test_a_lone_player_plays_against_the_game():
    assert changes([Played("a", False)])[0] < 0 < changes([Played("a", True)])[0]


def test_a_lighter_game_moves_ratings_less():
    seats = [Played("a", True), Played("b", False)]
    none, half, whole = (changes(seats, weight=weight)[0] for weight in (0, 0.5, 1))
    assert 0 == none < half < whole


def test_a_game_reads_and_returns_only_its_own_players_and_sides():
    seats = [Played("a", True, "x"), Played("b", False, "y")]
    after = rate_game(Ratings({"c": Estimate(9, 9)}, {"z 1/2": Estimate(9, 9)}), seats)
    assert after == rate_game(NOBODY, seats)
    assert (list(after.players), list(after.advantages)) == (["a", "b"], ["x 1/2", "y 1/2"])


@pytest.mark.parametrize("games", [1, 10_000])
def test_a_bot_that_never_loses_has_a_finite_lead(games):
    ratings = rate_field([[Played("a", True), Played("b", False)]] * games).players
    assert 500 < ratings["b"].rating < 1500 < ratings["a"].rating < 2500
    assert (ratings["a"].low > ratings["b"].high) == (games > 1)
