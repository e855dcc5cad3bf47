"""Each skill of the Fire generals."""

import pytest

from actors.testing.scenario import scenario
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME, A, B, C, D, Who, battle
from tests.actors.games.sanguosha.test_battle_rulings import compare, hits


async def test_the_lord_is_offered_everyone_who_has_a_lord_skill():
    async with scenario(GAME, seats=10, options={"packages": EVERYTHING}) as t:
        offered = [option.id for option in t.prompt(t.asked[0]).options]
        assert offered[:-2] == ["cao_cao", "liu_bei", "sun_quan", "zhang_jiao", "yuan_shao"]


async def test_qiangxi_is_once_whichever_cost_is_paid():
    async with battle(Who("dian_wei", "crossbow")) as t:
        await t.do(A, "qiangxi+", B)
        assert (t.hp[:2], t.hand(A), t.options(A, "qiangxi")) == ([4, 3], "", [])


async def test_qiangxi_has_no_source_if_he_dies_of_it():
    async with battle(Who("dian_wei", hp=1)) as t:
        await t.do(A, "qiangxi", B)
        assert hits(t) == [(B, 1, None)]


async def test_quhu_needs_someone_with_more_hp_and_a_card():
    people = Who("xun_yu", "slash"), Who(hand="duel"), Who(hand="duel", hp=3)
    async with battle(*people) as t:
        assert t.targets(A, "quhu") == [B]


async def test_neither_card_is_seen_until_both_are_picked():
    frames = []
    for card in ("slash", "peach"):
        async with battle(Who("xun_yu", "slash peach"), Who(hand="duel dodge")) as t:
            await t.do(A, "quhu", B)
            await t.choose(A, card)
            frames.append([t.table.frames[viewer] for viewer in (B, None)])
    assert frames[0] == frames[1]


async def test_comparing_sets_off_lianying_and_an_ace_is_lowest():
    async with battle(Who("taishi_ci", "duel-s1"), Who("lu_xun", "slash-c2")) as t:
        await compare(t, "tianyi", B, "duel", "slash")
        assert t.table.view(None).public["resolving"] == ["duel-s1", "slash-c2"]
        await t.do(B, "yes")
        assert (t.held(B), t.bearing("tianyi_lost"), t.discards) == (1, [A], "duel slash")


async def test_jieming_fills_a_hand_for_each_point_up_to_five():
    people = Who(hand="analeptic slash"), Who("xun_yu", "duel"), Who(), Who(), Who("cao_cao")
    async with battle(*people, seats=5) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        await t.do(B, "yes", B)
        await t.do(B, "yes", 4)
        assert (t.held(B), t.held(4)) == (3, 5)


async def test_lianhuan_uses_or_recasts_a_club():
    async with battle(Who("pang_tong", "slash-c duel-c duel-s"), top="peach") as t:
        await t.do(A, "lianhuan:iron_chain:slash", B, C)
        await t.do(A, "recast:lianhuan")
        assert (t.bearing("chained"), t.hand(A), t.options(A, "recast")) == (
            [B, C],
            "duel peach",
            [],
        )


async def test_niepan_clears_everything_and_declining_does_not_spend_it():
    victim = Who("pang_tong", "peach", "hualiu", "indulgence", hp=1, marks="chained")
    async with battle(Who(hand="duel duel"), victim) as t:
        t.game.players[B].numbers["face_down"] = 1
        await t.do(A, "duel", B)
        await t.do(B, "no")
        await t.do(B, "peach")
        await t.do(A, "duel", B)
        await t.do(B, "yes")
        assert t.seen(B).keys() == {"hand", "general", "hp", "max_hp", "spent"}


@pytest.mark.parametrize(
    ("weapon", "armor", "is_offered"),
    [("", "", True), ("", "silver", False), ("qinggang", "", False)],
)
async def test_bazhen_is_an_armor_for_an_empty_slot(weapon, armor, is_offered):
    async with battle(Who(hand="slash", gear=weapon), Who("wolong", gear=armor), top="peach") as t:
        await t.do(A, "slash", B)
        if is_offered:
            await t.do(B, "bazhen")
        assert (t.hp[B], t.waiting) == (3 if is_offered else 2, (A, "play"))


async def test_huoji_makes_a_red_card_fire_attack():
    async with battle(Who("wolong", "dodge-h dodge-d"), Who(hand="peach-d", marks="chained")) as t:
        await t.do(A, "huoji:fire_attack:dodge-h", B)
        await t.do(A, "burn")
        assert (t.hp[B], t.bearing("chained")) == (3, [])


async def test_kanpo_makes_a_black_card_a_nullification():
    async with battle(Who(hand="duel"), Who("wolong", "slash-c")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "kanpo")
        assert (t.hp[B], t.held(B)) == (3, 0)


async def test_tianyi_gives_a_follow_up_no_further_target_and_ends_with_the_turn():
    attacker = Who("taishi_ci", "slash-d13 slash-s7 slash-s8", "green_dragon")
    async with battle(attacker, Who(hand="duel dodge")) as t:
        await compare(t, "tianyi", B, "slash-d13", "duel")
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        assert t.options(A, "slash")[0].inputs == ()
        await t.do(A, "pass")
        await t.do(A, "end")
        assert t.bearing("tianyi_won") == []


async def test_luanji_needs_two_cards_of_one_suit():
    async with battle(Who("yuan_shao", "slash-s duel-s duel-c dodge-h peach-h")) as t:
        assert [option.id.rpartition(":")[2] for option in t.options(A, "luanji")] == [
            "spade",
            "heart",
        ]
        await t.do(A, "luanji:arrow_barrage:heart")
        assert (t.hp, t.held(A)) == ([4, 3, 3, 3], 3)


@pytest.mark.parametrize(("role", "excess"), [("lord", 1), ("rebel", 3)])
async def test_xueyi_raises_only_the_lords_hand_limit(role, excess):
    async with battle(Who("yuan_shao", "slash " * 4, hp=1, role=role), Who("pang_de")) as t:
        await t.do(A, "end")
        assert t.options(A)[0].inputs[0].min == excess


@pytest.mark.parametrize(("top", "duels"), [("peach", "slash-s7"), ("snatch-s", "dodge-h2")])
async def test_shuangxiong_makes_duels_of_the_other_colour(top, duels):
    async with battle(Who("yan_liang_wen_chou", "slash-s dodge-h"), top=top, phase="draw") as t:
        await t.do(A, "yes")
        assert (t.held(A), [o.cards for o in t.options(A, "shuangxiong")]) == (3, [(duels,)])
        await t.do(A, "shuangxiong", C)
        assert t.hp[C] == 3


async def test_mengjin_discards_a_card_of_one_who_dodges():
    async with battle(Who("pang_de", "slash"), Who(), Who(hand="dodge peach")) as t:
        assert t.targets(A, "slash") == [B, C, D]
        await t.do(A, "slash", C)
        await t.do(C, "dodge")
        await t.do(A, "yes")
        assert (t.held(C), t.hp[C]) == (0, 4)
