"""Forty-five rulings, each of which follows from the rules."""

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


# Judgement and the piles


async def test_s28_a_converted_indulgence_is_one_until_it_is_removed():
    da_qiao = Who("da_qiao", "dodge-d dodge-d indulgence snatch")
    async with match(da_qiao) as t:
        await t.do(A, "guose:indulgence:dodge", B)
        assert t.judgement(B) == "indulgence"
        assert t.targets(A, "indulgence") == t.targets(A, "guose") == [C, D]
        await t.do(A, "snatch", B)
        assert t.hand(A) == "dodge indulgence dodge"


@pytest.mark.parametrize(("seats", "holder"), [(4, C), (2, A)])
async def test_s29_a_nullified_lightning_moves_to_the_next_who_has_none(seats, holder):
    people = Who(hand="nullification", judgement="lightning"), Who(judgement="lightning")
    async with match(*people, phase="judgement", seats=seats) as t:
        await t.do(A, "nullification")
        assert (t.judgement(holder), t.events("judged"), t.waiting) == (
            "lightning",
            [],
            (A, "play"),
        )


@pytest.mark.parametrize("rescued", [True, False])
async def test_s30_a_retrial_comes_before_tiandu_and_yiji_after_the_rescue(rescued):
    people = Who("guo_jia", judgement="lightning"), Who("sima_yi", "qinggang peach")
    async with match(*people, top="dodge-h", phase="judgement") as t:
        await t.do(B, "yes", cards="qinggang")
        await t.do(A, "yes")
        assert (t.hand(A), t.hp[A]) == ("qinggang_sword", 0)
        await t.do(B, "peach" if rescued else "pass")
        for _ in range(3 * rescued):
            await t.do(A, "yes")
            await t.do(A, "keep")
        assert t.waiting == (A if rescued else B, "play")
        assert t.held(A) == (1 + 6 + 2) * rescued


async def test_s31_tiandu_may_take_the_dodge_that_eight_trigrams_turned_up():
    guo_jia = Who("guo_jia", gear="eight_trigrams")
    async with match(Who("lu_bu", "slash"), guo_jia, top="dodge-d7") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight_trigrams")
        await t.do(B, "yes")
        await t.do(B, "dodge-d7")
        assert (t.hp[B], t.waiting) == (3, (A, "play"))


async def test_s32_lightning_has_a_card_but_no_source():
    def struck(general, *others, **more):
        victim = Who(general, judgement="lightning", **more)
        return match(victim, *others, top="slash-s7", phase="judgement")

    async with struck("cao_cao") as t:
        await t.do(A, "yes")
        assert t.hand(A).startswith("lightning")
    async with struck("sima_yi", hp=4) as t:
        assert t.waiting == (A, "play")
    async with struck("xiahou_dun") as t:
        await t.do(A, "yes")
        assert (t.hp, t.waiting) == ([1, 4, 4, 4], (A, "play"))
    async with struck(None, Who(), Who("sima_yi", "qinggang"), hp=3, role="rebel") as t:
        await t.do(C, "yes")
        assert [t.held(seat) for seat in (B, C, D)] == [2, 0, 0]


async def test_s33_the_discard_pile_goes_underneath_and_too_few_cards_are_a_draw():
    async with match(Who("zhuge_liang"), top="peach duel", pile=0, phase="start", seats=6) as t:
        await t.do(A, "yes")
        seen = t.table.view(A).private["viewing"]
        assert (seen[:2], len(seen), t.discards) == (["peach-h3", "duel-s1"], 5, "")
    async with match(Who("zhuge_liang"), top="peach duel", pile=0, phase="start", seats=6) as t:
        del t.game.state.discards.cards[2:]
        await t.do(A, "yes")
        assert (t.table.ended.winners, t.table.ended.reason) == ((), "no_cards")


# Skills


async def test_s34_jianxiong_gains_the_damaging_cards_and_no_others():
    async with match(Who(hand="peach dodge", gear="serpent_spear"), Who("cao_cao")) as t:
        await t.do(A, "serpent_spear", B)
        await t.do(B, "yes")
        assert t.hand(B) == "peach dodge"
    async with match(Who("cao_cao", "duel"), Who(hand="slash")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "yes")
        assert t.hand(A) == "duel"


async def test_s35_a_slash_lent_to_liu_bei_is_his_and_keeps_its_colour():
    liu_bei = Who("liu_bei", "slash", role="lord")
    async with match(liu_bei, Who("sima_yi", gear="renwang"), Who("guan_yu", "peach dodge")) as t:
        await t.do(A, "jijiang", B)
        await t.do(C, "wusheng:slash:peach")
        assert t.hp[B] == 2
        await t.do(B, "yes", cards="?")
        assert (t.hand(B), t.hand(C)) == ("slash", "dodge")
        assert not t.options(A, "jijiang")


async def test_s36_rende_heals_only_as_the_total_first_reaches_two():
    async with match(Who("liu_bei", "slash slash slash slash", hp=2)) as t:
        for cards, to, hp in (("slash", B, 2), ("slash", C, 3), ("slash slash", B, 3)):
            await t.do(A, "rende", to, cards=cards)
            assert t.hp[A] == hp
    async with match(Who("liu_bei", "slash slash duel dodge"), Who()) as t:
        await t.do(A, "rende", B, cards="slash slash")
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "rende", B)
        assert t.hp[A] == 3


async def test_s37_fanjians_card_comes_before_its_damage():
    async with match(Who("zhou_yu", "peach-h"), Who(hp=1)) as t:
        await t.do(A, "fanjian", B)
        await t.do(B, "spade")
        await t.do(B, "peach")
        assert (t.hp[B], t.waiting) == (1, (A, "play"))


@pytest.mark.parametrize("rescued", [True, False])
async def test_s38_kurou_is_dying_before_he_draws(rescued):
    async with match(Who("huang_gai", hp=1, role="rebel"), Who(), Who(hand="peach")) as t:
        await t.do(A, "kurou")
        assert t.held(A) == 0
        await t.do(C, "peach" if rescued else "pass")
        assert (t.held(A), t.waiting) == ((2, (A, "play")) if rescued else (0, (B, "play")))
        assert all("killer" not in event for event in t.events("died"))


async def test_s39_lianying_draws_in_time_for_the_next_request():
    async with match(Who("lu_bu", "duel"), Who("lu_xun", "slash")) as t:
        await t.do(A, "duel", B)
        for _ in range(2):
            await t.do(B, "slash")
            await t.do(B, "yes")
        assert t.hp[:2] == [3, 3]


# Dying, death and victory


async def test_s40_rescue_goes_once_round_from_the_active_player():
    ann, bo = Who(hand="peach", role="lord"), Who("xu_chu", "peach duel")
    people = ann, bo, Who(hand="peach peach"), Who(hand="peach", hp=1)
    async with match(*people, active=B, phase="draw") as t:
        await t.do(B, "yes")
        await t.do(B, "duel", D)
        for seat, option in ((B, "pass"), (C, "peach"), (C, "pass"), (D, "pass"), (A, "pass")):
            assert t.waiting == (seat, "rescue")
            await t.do(seat, option)
        assert (t.events("died")[0]["seat"], t.hand(C), t.waiting) == (D, "peach", (B, "play"))


@pytest.mark.parametrize(
    ("role", "rescuer", "hp"), [("lord", C, 2), ("lord", B, 1), ("lord", D, 1), (None, C, 1)]
)
async def test_s41_jiuyuan_needs_the_lord_and_another_of_wu(role, rescuer, hp):
    hands = ["peach" if seat == rescuer else "" for seat in range(4)]
    sun_quan = Who("sun_quan", hands[B], hp=1, role=role)
    people = Who(hand="slash"), sun_quan, Who("gan_ning", hands[C]), Who("hua_tuo", hands[D])
    async with match(*people) as t:
        await t.do(A, "slash", B)
        await t.do(rescuer, "peach")
        assert t.hp[B] == hp


async def test_s42_jijiu_works_only_outside_his_turn():
    async with match(Who("hua_tuo", "slash", "red_hare", hp=1), Who("xiahou_dun")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes")
        assert t.events("died")[0]["seat"] == A
    async with match(Who(hand="slash"), Who("hua_tuo", gear="red_hare", hp=1)) as t:
        await t.do(A, "slash", B)
        await t.do(B, "jijiu:peach:red_hare")
        assert t.hp[B] == 1


async def test_s43_a_card_goes_on_without_a_source_once_its_user_is_dead():
    ann = Who(hand="barbarian_invasion", hp=1, role="rebel")
    people = ann, Who("xiahou_dun"), Who("sima_yi"), Who(hp=1, role="rebel")
    async with match(*people, seats=5) as t:
        await t.do(A, "barbarian")
        await t.do(B, "yes")
        assert [(event["seat"], event.get("killer")) for event in t.events("died")] == [
            (A, B),
            (D, None),
        ]
        assert (t.hp[C], t.held(B), t.waiting) == (2, 3 + 2, (B, "play"))


async def test_s44_the_lords_penalty_is_one_discard():
    lord = Who("sun_shangxiang", "slash peach", "crossbow red_hare", "lightning", role="lord")
    async with match(lord, Who(hp=1, role="loyalist")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "pass")
        await t.do(A, "yes")
        await t.do(A, "yes")
        assert (t.hand(A), t.gear(A), t.judgement(A)) == ("slash " * 3 + "slash", "", "lightning")


@pytest.mark.parametrize(
    ("second", "third", "winners"), [("lord", "loyalist", (D,)), ("loyalist", "lord", (A,))]
)
async def test_s45_the_game_ends_at_the_death_that_decides_it(second, third, winners):
    ann = Who(hand="slash arrow_barrage")
    people = ann, Who(hp=1, role=second), Who(hp=1, role=third), Who(hp=1, role="rebel")
    async with match(*people) as t:
        await t.do(A, "slash", D)
        await t.do(A, "arrow_barrage")
        assert t.table.ended.winners == winners
        assert t.hp[C] == (1 if second == "lord" else 0)
