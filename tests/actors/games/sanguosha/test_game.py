"""Setting up, ending, and keeping secrets."""

from collections import Counter

import pytest

from actors.games.sanguosha import game as rules
from actors.testing.scenario import scenario
from protocol.errors import Refusal
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME, A, B, C, D, Who, match
from tests.actors.games.sanguosha.soak import random_game, resumed_game


async def take_defaults(table, until):
    while table.asked and not until():
        seat = table.asked[0]
        await table.submit(seat, table.prompt(seat).default_answer())


@pytest.mark.parametrize(
    ("seats", "loyalists", "rebels", "renegades"),
    [(2, 0, 1, 0), (3, 0, 1, 1), (5, 1, 2, 1), (8, 2, 4, 1), (10, 3, 4, 2)],
)
async def test_roles_follow_the_table_and_only_the_lords_is_shown(
    seats, loyalists, rebels, renegades
):
    async with scenario(GAME, seats=seats) as t:
        dealt = Counter(t.view(seat).private["role"] for seat in t.seats)
        assert dealt == Counter(lord=1, loyalist=loyalists, rebel=rebels, renegade=renegades)
        shown = [each["role"] for each in t.view(None).public["seats"].values() if "role" in each]
        assert shown == ["lord"]
        assert t.view(None).public["roles"] == dealt


@pytest.mark.parametrize(("seats", "share"), [(9, 3), (10, 2)])
async def test_the_lord_picks_first_and_the_others_in_secret(seats, share):
    async with scenario(GAME, seats=seats) as t:
        lord = t.view(None).public["lord"]
        offered = [option.id for option in t.prompt(lord).options]
        assert (t.asked, offered[:3], len(offered)) == (
            [lord],
            ["cao_cao", "liu_bei", "sun_quan"],
            5,
        )
        await t.answer(lord, "liu_bei")
        hands = [option.id for seat in t.asked for option in t.prompt(seat).options]
        assert len({*hands, "liu_bei"}) == share * (seats - 1) + 1
        seen = len(t.frames[None])
        await take_defaults(t, lambda: len(t.asked) == 1)
        assert len(t.frames[None]) == seen


@pytest.mark.parametrize(("seats", "hp"), [(4, 4), (5, 5)])
async def test_the_core_alone_is_a_game_between_plain_characters(seats, hp):
    async with scenario(GAME, seats=seats, options={"packages": []}) as t:
        public, (catalog,) = t.view(None).public, t.events(None, "catalog")
        lord = public["seats"].pop(str(public["lord"]))
        assert (lord["hp"], lord["hand"], public["active"]) == (hp, 6, public["lord"])
        others = {(each["general"], each["hp"], each["hand"]) for each in public["seats"].values()}
        assert others == {("soldier", 4, 4)}
        assert (set(catalog["kinds"]), len(catalog["cards"])) == ({"slash", "dodge", "peach"}, 53)


@pytest.mark.parametrize(
    ("packages", "cards"), [(["ex"], 57), (["generals"], 53), (["tricks", "equipment"], 104)]
)
async def test_the_deck_is_the_union_of_the_chosen_packages(packages, cards):
    reason, _ = await random_game(2, Counter(), cards=cards, options={"packages": packages})
    assert reason in ("lord", "rebels", "renegade")


@pytest.mark.parametrize(
    "options", [{"packages": ["trick"]}, {"sources": [{"id": "x", "text": "{}", "chosen": True}]}]
)
async def test_a_client_can_only_choose_among_the_servers_packages(options):
    with pytest.raises(Refusal, match=f"options.{next(iter(options))}"):
        async with scenario(GAME, options=options):
            pass


@pytest.mark.parametrize("seed", range(9))
async def test_a_random_game_ends_with_every_card_accounted_for(seed):
    reason, _ = await random_game(seed, Counter())
    assert reason in ("lord", "rebels", "renegade")


@pytest.mark.parametrize("seed", [0, 3, 26])
async def test_so_does_one_with_every_package(seed):
    reason, _ = await random_game(seed, Counter(), cards=160, options={"packages": EVERYTHING})
    assert reason in ("lord", "rebels", "renegade")


@pytest.mark.parametrize("seed", range(8))
async def test_a_game_resumed_at_every_turn_is_the_same(seed):
    assert (await resumed_game(seed, moves=120))["resumes"] >= 4


async def test_a_game_that_outlasts_its_rounds_is_drawn_and_shows_the_roles(monkeypatch):
    monkeypatch.setattr(rules, "MAX_ROUNDS", 3)
    async with scenario(GAME, seats=3, options={"packages": []}) as t:
        await take_defaults(t, lambda: False)
        assert (t.ended.winners, t.ended.reason) == ((), "too_many_rounds")
        assert len(t.events(None, "turn_began")) == 9
        assert all("role" in each for each in t.view(None).public["seats"].values())


async def test_the_dead_share_the_lords_win():
    people = Who(hand="barbarian", role="lord"), Who(hp=1, role="loyalist"), Who(hp=1, role="rebel")
    async with match(*people, seats=3) as t:
        await t.do(A, "barbarian")
        assert (t.table.ended.winners, t.table.ended.reason) == ((A, B), "lord")


async def test_the_dead_no_longer_count_towards_distance():
    async with match(Who(hand="duel slash"), Who(hp=1), seats=5) as t:
        await t.do(A, "duel", B)
        assert t.targets(A, "slash") == [C, 4]


async def test_the_discard_phase_goes_down_to_current_hp_at_once():
    async with match(Who(hand="slash dodge duel snatch", hp=2)) as t:
        await t.do(A, "end")
        await t.choose(A, "slash duel")
        assert (t.hand(A), t.waiting) == ("dodge snatch", (B, "play"))


async def test_a_reshuffle_leaves_out_the_cards_in_use():
    async with match(Who(hand="something"), pile=0) as t:
        await t.do(A, "something")
        assert (t.discards, len(t.game.state.draw_pile.cards)) == ("something_from_nothing", 105)


@pytest.mark.parametrize(("card", "answer"), [("slash", "dodge"), ("duel", "nullification")])
async def test_others_cannot_tell_one_who_passed_from_one_who_had_nothing(card, answer):
    frames = []
    for hand in (answer, "crossbow"):
        async with match(Who(hand=f"{card} harvest"), Who(hand=hand), Who(hand="snatch")) as t:
            await t.table.answer(A, t.options(A, card)[0].id, target=[B])
            await take_defaults(t.table, lambda t=t: t.hp[B] < 4)
            frames.append([t.table.frames[viewer] for viewer in (A, C, D, None)])
    assert frames[0] == frames[1]


async def test_a_window_asks_everyone_at_once_and_shows_nobodys_pass():
    people = Who(hand="barbarian peach"), Who(hand="nullification"), Who(hand="peach")
    async with match(*people) as t:
        table = t.table
        await table.answer(A, t.options(A, "barbarian")[0].id)
        assert table.asked == [A, B, C]
        assert table.prompt(C).ms_left == 6_000
        seen = len(table.frames[B])
        await table.answer(A, "pass")
        await table.answer(C, "pass")
        assert len(table.frames[B]) == seen
        assert "seat" not in table.view(None).public["waiting"]


async def test_one_who_passes_for_the_rest_of_a_trick_can_only_pass_until_the_next():
    async with match(Who(hand="barbarian something"), Who(hand="nullification")) as t:
        await t.do(A, "barbarian")
        await t.table.answer(B, "pass_all")
        await t.table.answer(B, "pass")
        assert t.table.prompt(B).about["target"] == C
        assert [option.id for option in t.options(B)] == ["pass"]
        await t.pass_for_the_helpless()
        await t.do(A, "something")
        assert t.options(B, "nullification")


async def test_others_cannot_tell_who_has_passed_for_the_rest_of_a_trick():
    frames = []
    for first_answer in ("pass", "pass_all"):
        async with match(Who(hand="barbarian"), Who(hand="nullification")) as t:
            await t.do(A, "barbarian")
            await t.table.answer(B, first_answer)
            await t.table.wait(15 + 6 + 6)
            assert t.waiting == (A, "play")
            frames.append([t.table.frames[viewer] for viewer in (A, C, D, None)])
    assert frames[0] == frames[1]


async def test_there_is_table_talk():
    async with scenario(GAME, seats=2) as t:
        await t.say(1, "Spare me")
        assert t.events(None, "said")[0]["text"] == "Spare me"
