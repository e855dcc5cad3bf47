import pytest
import trio
from attrs import evolve

from actors.rating import Played, Ratings, rate_game
from tests.actors.server.club.members import DUEL, admin, duel, finish, id_of, look, member, sit
from tests.support.house import open_house


async def board(visitor, game="duel", **fields):
    return (await visitor.ask("leaderboard", game=game, **fields))["rankings"]


async def test_rated_games_move_ratings_and_repeats_count_for_less(open_club):
    async with open_club() as house:
        ann, bo = await member(house, "ann"), await member(house, "bo")
        await duel(ann, bo)
        assert await board(ann) == []

        expected, graph = Ratings({}, {}), []
        for weight in (1, 3 / 4, 3 / 5):
            await duel(ann, bo, rated=True)
            expected = rate_game(expected, [Played("ann", True), Played("bo", False)], weight)
            graph.append(expected.players["ann"].rating)

        assert [
            (each["rank"], each["name"], each["rating"], each["wins"]) for each in await board(bo)
        ] == [
            (1, "ann", graph[-1], 3),
            (2, "bo", expected.players["bo"].rating, 0),
        ]
        (ranking,) = (await bo.ask("profile", player="ann"))["rankings"]
        assert [rating for _, rating in ranking["graph"]] == graph
        assert (await bo.ask("profile"))["rankings"][0]["rank"] == 2
        latest = (await ann.ask("history"))["results"][0]["seats"][0]
        assert latest["change"] == pytest.approx(graph[2] - graph[1])


async def test_ratings_can_be_computed_again_from_the_results(open_club):
    async with open_club() as house:
        ann, bo, cy = [await member(house, name) for name in ("ann", "bo", "cy")]
        for people in ((ann, bo), (cy, ann, bo), (bo, ann), (bo, cy)):
            await duel(*people, rated=True)
        before = await board(ann), (await ann.ask("profile"))["rankings"]
        house.store.change("UPDATE ratings SET rating = 9000")

        await admin(house, "ratings/rebuild")

        assert (await board(ann), (await ann.ask("profile"))["rankings"]) == before


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("relay", {"seed": 0}),
        ("relay", {"hints": True}),
        ("relay", {"bots": 1}),
        ("ghost", {"options": {"pairs": [["tea", "coffee"]]}}),
        ("freecell", {"options": {"deal": 1}}),
    ],
)
async def test_a_table_that_its_creator_could_rig_cannot_be_rated(game, fields):
    async with open_house(game) as house:
        ann = await house.visit()
        await ann.create(game, **fields)
        assert await ann.refused("create", game=game, rated=True, **fields) == "bad_options"


async def test_a_rated_table_seats_members_of_one_kind_and_no_house_bot():
    async with open_house(DUEL) as house:
        ann, guest = await member(house, "ann"), await house.visit("guest")
        bots = [await member(house, name, bot=True) for name in ("r2", "c3")]
        table = await ann.create("duel", rated=True)
        await ann.ask("join", table=table)

        assert await guest.refused("join", table=table) == "members_only"
        assert await bots[0].refused("join", table=table) == "members_only"
        assert await ann.refused("start", bots=True) == "bad_options"
        await duel(*bots, rated=True)
        assert bots[0].table["players"]["0"] == {"name": "r2", "account": "bot"}
        assert [each["name"] for each in await board(guest, bots=True)] == ["r2", "c3"]
        assert await board(guest) == []


@pytest.mark.virtual_time
@pytest.mark.parametrize("how", ["leaves", "both leave", "drops"])
async def test_leaving_is_a_loss_however_the_bot_plays_on(how):
    winning = evolve(DUEL, bot=lambda _: lambda view, prompt: "yes")
    async with open_house(winning) as house:
        ann, bo = await member(house, "ann"), await member(house, "bo")
        await sit(ann, bo, game="duel", rated=True, turn_seconds=5)
        await (ann.drop() if how == "drops" else ann.ask("leave"))
        if how == "both leave":
            await bo.ask("leave")
        await trio.sleep(20)

        (result,) = (await look(house, "results"))["results"]
        assert [seat["won"] for seat in result["seats"]] == [False, True]
        assert [each["player"] for each in await board(bo)] == [id_of(bo), id_of(ann)]


async def test_a_game_that_the_operator_closes_is_not_rated():
    async with open_house(DUEL) as house:
        ann, bo = await member(house, "ann"), await member(house, "bo")
        await admin(house, f"tables/{await sit(ann, bo, rated=True)}/close")
        assert "rated" not in (await look(house, "results"))["results"][0]
        assert await board(ann) == []


@pytest.mark.virtual_time
async def test_a_timed_game_ranks_each_members_best_time():
    async with open_house(evolve(DUEL, timed_reason="done")) as house:
        ann, bo = await member(house, "ann"), await member(house, "bo")
        for people, seconds in (((ann, bo), 9), ((bo, ann), 7), ((ann, bo), 4), ((ann, bo), 8)):
            await sit(*people, rated=True)
            await trio.sleep(seconds)
            await finish(people[0])

        assert [(each["name"], each["ms"], each["wins"]) for each in await board(ann)] == [
            ("ann", 4000, 3),
            ("bo", 7000, 1),
        ]
