"""Each skill of the Wind generals."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, battle

CHAINED = Who(marks="chained")


async def test_shensu_skips_the_draw_and_leaves_the_slash_of_the_play_phase():
    async with battle(Who("xiahou_yuan", "slash"), phase="start") as t:
        await t.do(A, "yes", C)
        assert [option.id for option in t.options(A)] == ["no"]
        await t.do(A, "no")
        await t.do(A, "slash", B)
        assert (t.hp, t.held(A)) == ([4, 3, 3, 4], 0)


async def test_jushou_draws_three_and_costs_a_turn():
    async with battle(Who("cao_ren"), seats=2) as t:
        for seat, option in ((A, "end"), (A, "yes"), (B, "end")):
            await t.do(seat, option)
        assert (t.held(A), t.waiting) == (3, (B, "play"))
        assert [each["face_down"] for each in t.events("turned_over")] == [True, False]


async def test_liegong_denies_even_eight_trigrams():
    async with battle(Who("huang_zhong", "slash"), Who(hand="dodge", gear="eight")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        assert (t.hp[B], t.waiting) == (3, (A, "play"))


async def test_kuanggu_heals_for_each_near_link_of_a_chain():
    async with battle(Who("wei_yan", "fire_slash", hp=1), CHAINED, CHAINED, CHAINED) as t:
        await t.do(A, "fire_slash", B)
        assert t.hp == [3, 3, 3, 3]


async def test_kuanggu_comes_before_the_victims_skills():
    async with battle(Who("wei_yan", "slash", hp=1), Who("xiahou_dun")) as t:
        await t.do(A, "slash", B)
        assert (t.hp[A], t.waiting) == (2, (B, "ganglie"))


async def test_tianxiang_keeps_the_bonus_once_and_the_card():
    people = Who(hand="analeptic slash", gear="guding"), Who("xiao_qiao", "peach"), Who("cao_cao")
    async with battle(*people) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        await t.do(B, "yes", C)
        await t.do(C, "yes")
        assert (t.hp, t.held(C)) == ([4, 3, 2, 4], 3)


async def test_passed_damage_that_tianxiang_moves_does_not_pass_again():
    people = Who(hand="fire_slash"), CHAINED, Who("xiao_qiao", "peach", marks="chained"), CHAINED
    async with battle(*people) as t:
        await t.do(A, "fire_slash", B)
        await t.do(C, "yes", D)
        assert (t.hp, t.bearing("chained")) == ([4, 3, 3, 3], [C])


async def test_xiao_qiao_is_asked_whatever_she_holds_and_nobody_can_tell():
    frames = []
    for card in ("duel-c", "duel-s"):
        async with battle(Who(hand="slash"), Who("xiao_qiao", card)) as t:
            await t.do(A, "slash", B)
            assert len(t.options(B)) == (2 if card == "duel-s" else 1)
            await t.do(B, "no")
            frames.append([t.table.frames[viewer] for viewer in (A, None)])
    assert frames[0] == frames[1]


async def test_hongyan_reddens_her_slash_and_the_card_she_shows():
    async with battle(Who("xiao_qiao", "slash-s"), Who(gear="renwang")) as t:
        await t.do(A, "slash", B)
        assert t.hp[B] == 3
    async with battle(Who(hand="fire_attack duel-s peach-h"), Who("xiao_qiao", "slash-s")) as t:
        await t.do(A, "fire_attack", B)
        assert [item.id for item in t.options(A, "burn")[0].inputs[0].items] == ["peach-h3"]


async def test_a_spade_that_leaves_xiao_qiao_is_a_spade_again():
    people = Who(hand="snatch"), Who("xiao_qiao", "slash-s"), Who(), Who(gear="renwang")
    async with battle(*people) as t:
        await t.do(A, "snatch", B)
        await t.do(A, "slash", D)
        assert t.hp[D] == 4


async def test_buqu_waits_for_his_place_and_his_pile_dies_with_him():
    people = Who(hand="slash peach"), Who("zhou_tai", hp=1, scars="slash-c7")
    async with battle(*people, top="slash-d7") as t:
        await t.do(A, "slash", B)
        assert (t.waiting, t.seen(B)["piles"]["scars"]["cards"]) == ((A, "rescue"), ["slash-c7"])
        await t.do(A, "pass")
        assert (t.seen(B)["dead"], t.discards) == (True, "slash slash slash")


async def test_fenji_follows_each_card_of_ice_sword_and_shows_him_none():
    people = Who(hand="slash", gear="ice"), Who(hand="duel duel"), Who("zhou_tai")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        await t.choose(A, "?")
        await t.do(C, "no")
        await t.do(C, "yes")
        assert (t.held(B), t.hp[C]) == (2, 3)
    async with battle(Who(hand="snatch"), Who(hand="duel"), Who("zhou_tai")) as t:
        await t.do(A, "snatch", B)
        assert t.waiting == (C, "fenji")
        assert "duel-" not in str([t.table.events(C, "cards_moved"), t.table.prompt(C)])


async def test_fenji_is_for_fanjian_but_not_for_a_gift():
    async with battle(Who("zhou_yu", "slash-s"), Who(), Who("zhou_tai")) as t:
        await t.do(A, "fanjian", B)
        await t.do(B, "spade")
        await t.do(C, "yes")
        assert t.held(A) == 2
    async with battle(Who("liu_bei", "slash"), Who(), Who("zhou_tai")) as t:
        await t.do(A, "rende", B)
        assert t.waiting == (A, "play")


@pytest.mark.parametrize("card", ["slash", "arrow"])
async def test_leiji_follows_a_dodge_that_is_used_or_played(card):
    people = Who(hand=card, marks="chained"), Who("zhang_jiao", gear="eight"), CHAINED
    async with battle(*people, top="peach duel-s") as t:
        await t.do(A, card, *[B] * (card == "slash"))
        await t.do(B, "eight_trigrams")
        await t.do(B, "yes", A)
        await t.do(B, "no")
        assert t.hp[:3] == [2, 3, 2 if card == "slash" else 1]


async def test_guidao_takes_black_equipment_but_not_the_armor_he_judges_for():
    people = Who(hand="slash"), Who("zhang_jiao", gear="eight_trigrams-s qinggang")
    async with battle(*people, top="peach") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight_trigrams")
        await t.do(B, "yes")
        assert (t.gear(B), t.hand(B), t.hp[B]) == ("eight_trigrams", "peach", 2)


@pytest.mark.parametrize(
    ("general", "role", "is_offered"),
    [("lu_bu", "lord", True), ("cao_cao", "lord", False), ("lu_bu", "rebel", False)],
)
async def test_huangtian_is_for_qun_characters_once_a_turn(general, role, is_offered):
    async with battle(Who(general, "dodge lightning slash"), Who("zhang_jiao", role=role)) as t:
        assert bool(t.options(A, "huangtian")) == is_offered
        if is_offered:
            await t.do(A, "huangtian", cards="lightning")
            assert (t.hand(B), t.options(A, "huangtian")) == ("lightning", [])
            assert t.events("revealed")[0]["cards"] == ["lightning-s1"]


async def answer_poll(t, challenger=None):
    for seat in list(t.table.asked):
        await t.do(seat, "yes" if seat == challenger else "no")


async def test_guhuo_names_each_basic_card_and_instant_trick_that_can_be_used():
    async with battle(Who("yu_ji", "crossbow dodge"), Who(hand="peach", gear="halberd")) as t:
        assert {option.as_ for option in t.options(A, "guhuo")} == {
            *("slash", "fire_slash", "thunder_slash", "analeptic", "dismantle", "snatch", "duel"),
            *("borrowed_sword", "something_from_nothing", "barbarian_invasion", "arrow_barrage"),
            *("peach_garden", "harvest", "fire_attack", "iron_chain"),
        }
        assert not t.options(A, "recast")
        await t.do(A, "guhuo:fire_slash", B, cards="dodge")
        assert t.seen(A)["piles"] == {"declared": {"size": 1}}
        await answer_poll(t)
        assert (t.hp[B], t.bearing("guhuo_spent"), t.options(A, "guhuo")) == (3, [A], [])


async def test_one_slash_is_not_true_as_another_and_a_false_one_is_not_counted():
    async with battle(Who("yu_ji", "fire_slash slash")) as t:
        await t.do(A, "guhuo:slash", B, cards="fire_slash")
        await answer_poll(t, challenger=C)
        assert (t.hp[B], t.events("card_used"), t.targets(A, "slash")) == (4, [], [B, D])


async def test_nobody_can_tell_a_true_claim_until_the_card_is_shown():
    frames = []
    for card in ("duel", "dodge"):
        async with battle(Who("yu_ji", "duel dodge")) as t:
            await t.do(A, "guhuo:duel", B, cards=card)
            await t.do(C, "yes" if card == "duel" else "no")
            frames.append([t.table.frames[viewer] for viewer in (B, None)])
    assert frames[0] == frames[1]


async def test_a_false_nullification_has_everyone_asked_again():
    people = Who(hand="duel"), Who("yu_ji", "peach"), Who(hand="nullification")
    async with battle(*people) as t:
        await t.do(A, "duel", D)
        await t.do(C, "nullification")
        await t.do(B, "guhuo")
        await answer_poll(t, challenger=A)
        assert t.waiting == (C, "nullify")


async def test_a_declared_nullification_that_is_not_first_is_neither_shown_nor_spent():
    people = Who(hand="duel"), Who(hand="nullification"), Who("yu_ji", "peach")
    async with battle(*people) as t:
        await t.do(A, "duel", D)
        await t.do(C, "guhuo")
        await t.do(B, "nullification")
        assert (t.events("declared"), t.hand(C), len(t.options(C, "guhuo"))) == ([], "peach", 1)


async def test_yu_ji_may_claim_a_peach_or_an_analeptic_to_save_himself():
    async with battle(Who(hand="slash"), Who("yu_ji", "duel", hp=1)) as t:
        await t.do(A, "slash", B)
        await t.do(B, "pass")
        assert [option.as_ for option in t.options(B)] == ["peach", "analeptic", None]
        await t.do(B, "guhuo:analeptic")
        await answer_poll(t)
        assert t.hp[B] == 1


async def test_chanyuan_switches_skills_off_at_1_hp_but_not_equipment():
    people = Who("yu_ji", "slash duel dodge"), Who("guo_jia", gear="hualiu", hp=2), Who("ma_chao")
    async with battle(*people) as t:
        await t.do(A, "guhuo:duel", B, cards="duel")
        await answer_poll(t, challenger=B)
        assert (t.hp[B], t.waiting, t.seen(B)["off"]) == (1, (A, "play"), ["tiandu", "yiji"])
        assert t.targets(A, "slash") == [D]


async def test_one_with_chanyuan_is_not_asked_and_has_his_skills_above_1_hp():
    people = Who("yu_ji", "duel dodge"), Who("guo_jia", marks="chanyuan")
    async with battle(*people) as t:
        await t.do(A, "guhuo:duel", B, cards="dodge")
        assert t.table.asked == [C, D]
        await answer_poll(t)
        assert t.waiting == (B, "yiji")
