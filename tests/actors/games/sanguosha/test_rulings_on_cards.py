"""Rulings 1 to 27, on the Slash, equipment and tricks. Each follows from the rules."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, match

# Slash and equipment


async def test_s1_a_crossbow_used_as_a_slash_no_longer_lifts_the_limit():
    async with match(Who("guan_yu", "slash peach-h", "crossbow-d1")) as t:
        await t.do(A, "slash", B)
        assert not t.options(A, "wusheng:slash:crossbow")
        assert t.options(A, "wusheng:slash:peach")


async def test_s2_a_horse_used_as_a_slash_no_longer_shortens_the_way():
    async with match(Who("guan_yu", "peach-h", "red_hare")) as t:
        assert t.targets(A, "wusheng:slash:peach") == [B, C, D]
        assert t.targets(A, "wusheng:slash:red_hare") == [B, D]


async def test_s3_slashes_under_a_crossbow_still_count():
    async with match(Who(hand="slash slash halberd", gear="crossbow")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "halberd")
        assert not t.options(A, "slash")
    async with match(Who(hand="slash slash crossbow")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "crossbow")
        assert t.options(A, "slash")


@pytest.mark.parametrize(
    ("cards", "hp"), [("duel-s duel-c", 4), ("duel-s peach-h", 3), ("peach-h duel-d", 3)]
)
async def test_s4_two_cards_have_a_colour_only_if_they_share_it(cards, hp):
    async with match(Who(hand=cards, gear="serpent_spear"), Who(gear="renwang")) as t:
        await t.do(A, "serpent_spear", B, cards=cards)
        assert t.hp[B] == hp


async def test_s5_qinggang_ignores_only_its_targets_armor():
    cao_cao = Who("cao_cao", gear="eight_trigrams", role="lord")
    helper = Who("zhang_liao", gear="eight_trigrams")
    async with match(Who(hand="slash", gear="qinggang"), cao_cao, helper, top="peach") as t:
        await t.do(A, "slash", B)
        assert [option.id for option in t.options(B)] == ["hujia", "pass"]
        await t.do(B, "hujia")
        await t.do(C, "eight_trigrams")
        assert (t.hp[B], t.waiting) == (4, (A, "play"))


async def test_s6_eight_trigrams_may_judge_for_each_of_two_dodges():
    people = Who("lu_bu", "slash"), Who(hand="dodge", gear="eight_trigrams")
    async with match(*people, top="peach peach") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight_trigrams")
        await t.do(B, "eight_trigrams")
        assert (t.hp[B], t.waiting) == (4, (A, "play"))
    async with match(*people, top="duel-s duel-c") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight_trigrams")
        await t.do(B, "dodge")
        await t.do(B, "eight_trigrams")
        assert (t.hp[B], t.hand(B)) == (3, "")


async def test_s7_stone_axe_may_be_paid_with_horses_but_never_with_itself():
    attacker = Who("sun_shangxiang", "slash", "stone_axe red_hare hex_mark")
    async with match(attacker, Who(hand="dodge")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "yes")
        await t.do(A, "yes")
        assert t.hp[B] == 4
        await t.do(A, "yes")
        assert (t.held(A), t.gear(A), t.hp[B]) == (4, "stone_axe", 3)


async def test_s8_ice_sword_discards_one_card_after_the_other():
    async with match(Who(hand="slash", gear="ice_sword"), Who("lu_xun", "peach")) as t:
        await t.do(A, "slash", B)
        for seat in (A, B, B):
            await t.do(seat, "yes")
        assert (t.held(B), t.hp[B], t.discards) == (1, 3, "peach slash slash")


async def test_s9_ice_sword_prevents_all_of_the_damage():
    xu_chu = Who("xu_chu", gear="ice_sword")
    async with match(xu_chu, Who("guo_jia", "peach peach peach"), phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        await t.choose(A, "?")
        await t.choose(A, "?")
        assert (t.hp[B], t.held(B), t.waiting) == (3, 1, (A, "play"))
    async with match(xu_chu, Who("guo_jia"), phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "slash", B)
        assert (t.hp[B], t.waiting) == (1, (B, "yiji"))


async def test_s10_kylin_bow_acts_before_hp_is_lost_but_after_the_dodge():
    victim = Who("sun_shangxiang", gear="red_hare", hp=1)
    async with match(Who(hand="slash", gear="kylin_bow"), victim, top="peach dodge") as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        assert t.hp[B] == 1
        await t.do(B, "yes")
        assert t.waiting == (B, "rescue")
        await t.do(B, "peach")
        assert (t.hp[B], t.hand(B)) == (1, "dodge")


async def test_s11_kongcheng_stops_a_second_slash_but_not_the_axe():
    zhuge_liang = Who("zhuge_liang", "dodge")
    async with match(Who(hand="slash slash", gear="green_dragon"), zhuge_liang) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        assert t.waiting == (A, "play")
    async with match(Who(hand="slash peach peach", gear="stone_axe"), zhuge_liang) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "yes")
        assert t.hp[B] == 2


async def test_s12_targets_resolve_in_action_order_and_are_not_checked_again():
    async with match(Who(hand="slash", gear="halberd"), Who("sima_yi")) as t:
        await t.do(A, "slash", D, B, C)
        await t.do(B, "yes")
        assert t.hand(B) == "halberd"
        assert [event["seat"] for event in t.events("hp_changed")] == [B, C, D]


@pytest.mark.parametrize("weapon", ["green_dragon", "stone_axe"])
async def test_s13_a_slash_with_no_effect_is_not_dodged_but_is_spent(weapon):
    attacker = Who(hand="slash-s slash-h peach", gear=weapon)
    async with match(attacker, Who(hand="dodge", gear="renwang")) as t:
        await t.do(A, "slash-s", B)
        assert (t.hp[B], t.waiting, t.options(A, "slash")) == (4, (A, "play"), [])


async def test_s14_liuli_measures_range_without_the_discarded_card():
    people = Who(hand="slash"), Who("da_qiao", "peach", "stone_axe"), Who(), Who("zhuge_liang")
    async with match(*people, seats=6) as t:
        await t.do(A, "slash", B)
        assert t.targets(B, "yes:peach") == [C, 4, 5]
        assert t.targets(B, "yes:stone_axe") == [C]


async def test_s15_the_new_target_is_the_one_that_counts():
    people = Who("lu_bu", "slash", "double_swords"), Who("da_qiao", "peach"), Who(hand="dodge")
    async with match(*people) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes", C)
        await t.do(C, "dodge")
        (hit,) = t.events("hp_changed")
        assert (hit["seat"], hit["source"]) == (C, A)


async def test_s16_kongcheng_does_not_help_one_who_is_already_the_target():
    async with match(Who("zhen_ji", "slash", "double_swords"), Who("zhuge_liang", "peach")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        await t.do(B, "discard")
        assert t.hp[B] == 2


# Tricks


async def test_s17_an_odd_chain_cancels_a_trick_for_one_target_only():
    bo = Who(hand="nullification nullification slash")
    cy, di = Who(hand="nullification peach"), Who(hand="nullification")
    async with match(Who("huang_yueying", "barbarian_invasion"), bo, cy, di) as t:
        await t.do(A, "barbarian")
        await t.do(A, "no")
        for _ in range(3):
            for seat in t.table.asked:
                await t.do(seat, "nullification")
        assert [event["seat"] for event in t.events("card_used")] == [A, B, B, C]
        assert t.table.prompt(D).about["cancelled"]
        await t.do(D, "pass")
        assert [event["target"] for event in t.events("nullified")] == [B]
        assert t.table.prompt(D).about["target"] == C
    async with match(Who(hand="barbarian_invasion"), Who(), cy, di) as t:
        await t.do(A, "barbarian")
        for seat, option in ((C, "pass"), (D, "pass"), (C, "null"), (D, "null"), (D, "null")):
            await t.do(seat, option)
        assert (t.asked_for("respond"), t.hp[C]) == ([C], 3)


async def test_s18_harvest_shows_its_cards_before_any_window():
    people = Who(hand="harvest"), Who(), Who(hand="nullification")
    async with match(*people, top="peach dodge duel snatch") as t:
        await t.do(A, "harvest")
        assert len(t.table.view(None).public["shown"]) == 4
        await t.do(C, "pass")
        await t.choose(A, "peach")
        await t.do(C, "nullification")
        await t.choose(C, "duel")
        await t.choose(D, "dodge")
        assert [t.hand(seat) for seat in (A, B, C, D)] == ["peach", "", "duel", "dodge"]
        assert t.discards == "nullification snatch harvest"


async def test_s19_peach_garden_opens_a_window_only_for_the_wounded():
    people = Who("huang_yueying", "peach_garden"), Who(hand="nullification"), Who(hp=2)
    async with match(*people) as t:
        await t.do(A, "peach_garden")
        await t.do(A, "yes")
        assert t.table.prompt(B).about["target"] == C
        await t.do(B, "nullification")
        assert (t.held(A), t.hp[C], t.waiting) == (1, 2, (A, "play"))


async def test_s20_borrowed_sword_takes_the_weapon_if_the_victim_is_no_longer_legal():
    ann, bo = Who(hand="borrowed_sword nullification"), Who(hand="slash", gear="crossbow")
    async with match(ann, bo, Who("zhuge_liang", "nullification")) as t:
        await t.do(A, "borrowed_sword", victim=[C])
        await t.do(A, "pass")
        await t.do(C, "nullification")
        await t.do(A, "nullification")
        assert (t.hand(A), t.hand(B)) == ("crossbow", "slash")


async def test_s21_the_one_who_slashes_under_borrowed_sword_is_the_source():
    lord = Who(hand="slash dodge", gear="crossbow", role="lord")
    async with match(Who(hand="borrowed_sword slash"), lord, Who(hp=1, role="loyalist")) as t:
        await t.do(A, "borrowed_sword", victim=[C])
        await t.do(B, "slash")
        assert (t.hand(B), t.gear(B), t.hand(A)) == ("", "", "slash")
        assert t.options(A, "slash")


@pytest.mark.parametrize(
    ("general", "targets"), [(None, []), ("ma_chao", [B, C]), ("huang_yueying", [B, C])]
)
async def test_s22_snatch_goes_by_distance_and_not_by_range(general, targets):
    ann = Who(general, "snatch", "kylin_bow")
    async with match(ann, Who(gear="hex_mark"), Who(hand="peach"), Who("lu_xun", "peach")) as t:
        assert t.targets(A, "snatch") == targets


async def test_s23_whoever_duels_lu_bu_needs_two_slashes():
    async with match(Who(hand="duel slash"), Who("lu_bu", "slash")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "slash")
        assert (t.hp[A], t.hand(A), t.events("hp_changed")[0]["source"]) == (3, "", B)


async def test_s24_lijians_duel_has_no_window_and_no_card():
    diao_chan = Who("diao_chan", "peach nullification")
    async with match(diao_chan, Who(), Who("cao_cao")) as t:
        await t.do(A, "lijian:1", C, cards="peach")
        assert (t.hp[C], t.waiting) == (3, (A, "play"))
    async with match(diao_chan, Who(), Who("cao_cao", hp=1, role="rebel")) as t:
        await t.do(A, "lijian:1", C, cards="peach")
        assert (t.held(A), t.held(B)) == (1, 3)


async def test_s25_kongcheng_may_be_made_the_user_of_a_duel_but_not_its_target():
    async with match(Who("diao_chan", "peach"), Who("zhuge_liang"), Who(hand="slash")) as t:
        assert t.targets(A, "lijian") == [C, D]
        await t.do(A, "lijian:1", C)
        await t.do(C, "slash")
        assert t.hp[B] == 2


async def test_s26_luoyi_adds_only_to_what_he_deals_with_a_slash_or_duel():
    xu_chu = Who("xu_chu", "duel duel barbarian_invasion")
    async with match(xu_chu, Who(), Who(hand="slash"), top="peach", phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "duel", B)
        await t.do(A, "duel", C)
        await t.do(C, "slash")
        assert t.hp == [3, 2, 4, 4]
        await t.do(A, "barbarian")
        assert t.hp == [3, 1, 3, 3]


async def test_s27_a_slash_played_in_his_play_phase_costs_keji():
    async with match(Who("lu_meng", "duel slash slash dodge", hp=1), Who(hand="slash")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "slash")
        assert t.options(A, "slash")
        await t.do(A, "end")
        assert t.waiting == (A, "discard")
    async with match(Who("lu_meng", judgement="indulgence", hp=1), phase="judgement") as t:
        assert t.waiting == (A, "keji")
