"""The house bot for Sanguosha."""

from random import Random

import pytest

from actors.testing.scenario import scenario
from clients.bots.random_bot import random_bot
from clients.bots.sanguosha.bot import sanguosha_bot
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME, A, B, C, D, Who, battle, match


def advice(t, seat):
    """From a bot that has only just sat down."""
    return sanguosha_bot(Random(0))(t.table.view(seat), t.table.prompt(seat))


async def play_out(table, bots):
    while table.asked:
        seat = table.asked[0]
        await table.submit(seat, bots[seat](table.view(seat), table.prompt(seat)))
    return table.ended


def four(*people):
    """A lord, a loyalist, a rebel and a renegade, in that order."""
    roles = ("lord", "loyalist", "rebel", "renegade")
    return [Who(role=role, **who) for role, who in zip(roles, people, strict=True)]


async def test_it_beats_a_random_player():
    wins = 0
    for seed in range(12):
        async with scenario(GAME, seats=2, seed=seed) as table:
            ended = await play_out(table, [sanguosha_bot(Random(seed)), random_bot(Random(seed))])
            wins += ended.winners == (0,)
    assert wins >= 10


@pytest.mark.parametrize("seats", [3, 5, 8])
async def test_house_bots_finish_a_game_among_themselves(seats):
    async with scenario(GAME, seats=seats, seed=seats) as table:
        ended = await play_out(table, [sanguosha_bot(Random(seat)) for seat in table.seats])
        assert ended.winners


async def test_a_loyalist_turns_on_whoever_attacked_the_lord():
    loyalist = {"hand": "slash", "gear": "kylin_bow"}
    for attacker in (C, D):
        people = four({}, loyalist, *[{"hand": "duel" * (seat == attacker)} for seat in (C, D)])
        async with match(*people, active=attacker, top="dodge " * 8) as t:
            await t.do(attacker, "duel", A)
            while t.waiting != (B, "play"):
                await t.do(t.waiting[0], "end")
            assert advice(t, B).inputs["target"] == [str(attacker)]


async def test_the_lord_is_saved_by_all_but_the_rebel():
    holder = {"hand": "peach"}
    people = four({"hp": 1}, holder, {"hand": "duel peach"}, holder)
    async with match(*people, active=C) as t:
        await t.do(C, "duel", A)
        saves = {}
        for seat in (C, D, B):
            saves[seat] = advice(t, seat).option != "pass"
            await t.do(seat, "pass")
        assert saves == {C: False, D: True, B: True}


async def test_a_loyalist_holds_an_invasion_that_could_kill_the_lord():
    for hp, option in ((1, "end"), (4, "barbarian_invasion-s7")):
        people = four({"hp": hp}, {"hand": "barbarian"}, {"hp": 1}, {"hp": 1})
        async with match(*people, active=B) as t:
            assert advice(t, B).option == option


async def test_it_nullifies_for_the_lord_only_if_he_is_its_friend():
    holder = {"hand": "nullification"}
    people = four({"judgement": "indulgence"}, holder, holder, {})
    async with match(*people, phase="judgement") as t:
        assert [advice(t, seat).option for seat in (B, C)] == ["nullification-s11", "pass"]


async def test_guicai_turns_the_lightning_on_a_foe():
    people = four(
        {"judgement": "lightning"}, {}, {"general": "sima_yi", "hand": "dodge slash-s7"}, {}
    )
    async with match(*people, top="peach", phase="judgement") as t:
        assert advice(t, C).inputs == {"cards": ["slash-s7"]}


async def test_guanxing_puts_a_heart_on_top_for_indulgence():
    lord = {"general": "zhuge_liang", "judgement": "indulgence"}
    async with match(
        *four(lord, {}, {}, {}), top="duel-s harvest-h snatch-s duel-c", phase="start"
    ) as t:
        await t.do(A, "yes")
        assert advice(t, A).inputs["top"][:2] == ["harvest-h3", "snatch-s3"]


@pytest.mark.parametrize("seats", [2, 4])
async def test_house_bots_finish_a_game_with_the_expansions(seats):
    options = {"packages": [name for name in EVERYTHING if name != "generals"]}
    async with scenario(GAME, seats=seats, seed=seats, options=options) as table:
        ended = await play_out(table, [sanguosha_bot(Random(seat)) for seat in table.seats])
        assert ended.winners


def duo(own, foe):
    return Who(role="lord", **own), Who(role="rebel", **foe)


@pytest.mark.parametrize(
    ("own", "foe", "option"),
    [
        ({"hand": "slash analeptic"}, {}, "analeptic"),
        ({"hand": "analeptic"}, {}, "end"),
        ({"hand": "slash analeptic"}, {"gear": "silver"}, "slash"),
        ({"hand": "slash"}, {"gear": "vine"}, "end"),
        ({"hand": "thunder_slash fire_slash"}, {"gear": "vine"}, "fire_slash"),
        ({"hand": "fire_slash", "marks": "chained", "hp": 1}, {"marks": "chained"}, "end"),
        ({"hand": "iron_chain"}, {}, "recast"),
        ({"hand": "iron_chain", "marks": "chained"}, {}, "iron_chain"),
        ({"hand": "fire_attack dodge-h dodge-d"}, {"hand": "duel"}, "fire_attack"),
        ({"hand": "fire_attack"}, {"hand": "duel"}, "end"),
        ({"hand": "supply"}, {}, "supply"),
        ({"hand": "vine", "gear": "silver", "hp": 2}, {}, "vine"),
        ({"general": "dian_wei", "hp": 2}, {}, "end"),
        ({"general": "dian_wei", "hp": 2}, {"hp": 1}, "qiangxi"),
        ({"general": "taishi_ci", "hand": "slash-s7 dodge-h13"}, {"hand": "duel"}, "tianyi"),
        ({"general": "taishi_ci", "hand": "slash-s7 dodge-h2"}, {"hand": "duel"}, "slash"),
        ({"general": "xun_yu", "hand": "dodge-h13"}, {"hand": "duel"}, "end"),
        ({"general": "yuan_shao", "hand": "lightning-s1 slash-s7"}, {}, "luanji"),
        ({"general": "yu_ji", "hand": "something dodge"}, {}, "guhuo:something"),
    ],
)
async def test_what_it_does_first_with_the_expansions(own, foe, option):
    async with battle(*duo(own, foe), seats=2) as t:
        assert advice(t, A).option.startswith(option)


async def test_it_gives_a_dodge_to_zhang_jiao_only_as_his_friend():
    giver = {"general": "lu_bu", "hand": "dodge"}
    for seat, option in ((B, "huangtian"), (C, "end")):
        async with battle(*four({"general": "zhang_jiao"}, giver, giver, {}), active=seat) as t:
            assert advice(t, seat).option == option


async def test_zhang_jiao_strikes_his_attacker_and_makes_sure_of_it():
    people = duo({"hand": "slash"}, {"general": "zhang_jiao", "hand": "dodge duel-c duel-s"})
    async with battle(*people, seats=2, top="peach") as t:
        await t.do(A, "slash")
        for _ in range(3):
            await t.table.submit(B, advice(t, B))
        assert t.hp == [2, 3]


async def test_xiao_qiao_moves_damage_to_a_foe():
    async with battle(
        *duo({"hand": "duel"}, {"general": "xiao_qiao", "hand": "snatch-s"}), seats=2
    ) as t:
        await t.do(A, "duel")
        await t.table.submit(B, advice(t, B))
        assert t.hp == [3, 3]


async def test_it_challenges_a_foes_unlikely_claim_and_never_a_friends():
    people = four({"general": "yu_ji", "hand": "dodge"}, {}, {}, {})
    async with battle(*people) as t:
        await t.do(A, "guhuo:something")
        assert [advice(t, seat).option for seat in (B, C)] == ["no", "yes"]
