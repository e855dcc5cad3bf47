"""The skills of Wind and Fire, against each other and the standard cards and skills."""

import pytest

from tests.actors.games.sanguosha.kit import LIBRARY, STANDARD, A, B, C, D, Who, battle, match
from tests.actors.games.sanguosha.test_wind import answer_poll

CURSED = {"marks": "chanyuan", "hp": 1}


async def test_guhuo_is_once_in_each_turn_and_a_cursed_challenger_is_asked_no_more():
    async with battle(Who("yu_ji", "slash dodge duel"), Who(hand="slash")) as t:
        await t.do(A, "guhuo:slash", D, cards="slash")
        await answer_poll(t, challenger=C)
        await t.do(A, "end")
        await t.do(B, "slash", A)
        await t.do(A, "guhuo:dodge", cards="duel")
        assert t.table.asked == [B, D]


async def test_guhuo_gives_only_one_of_the_two_dodges_for_wushuang():
    async with battle(Who("lu_bu", "slash"), Who("yu_ji", "duel duel")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "guhuo", cards="duel")
        await answer_poll(t)
        assert t.hp[B] == 2


@pytest.mark.parametrize("trick", ["duel", "barbarian"])
async def test_guhuo_plays_any_of_the_three_slashes(trick):
    async with battle(Who(hand=trick), Who("yu_ji", "peach"), seats=2) as t:
        await t.do(A, trick, *[B] * (trick == "duel"))
        await t.do(B, "pass")
        assert [each.as_ for each in t.options(B, "g")] == ["slash", "fire_slash", "thunder_slash"]
        await t.do(B, "guhuo:fire_slash")
        await answer_poll(t)
        assert t.hp == [4 - (trick == "duel"), 3]


@pytest.mark.parametrize(("challenger", "hp", "weapon"), [(None, 2, ""), (D, 4, "crossbow")])
async def test_guhuo_answers_borrowed_sword_or_loses_the_weapon(challenger, hp, weapon):
    people = Who(hand="borrowed"), Who("yu_ji", "peach", "crossbow"), Who(gear="vine")
    async with battle(*people) as t:
        await t.do(A, "borrowed", B, victim=[C])
        await t.do(B, "pass")
        await t.do(B, "guhuo:fire_slash")
        assert t.events("declared")[0]["targets"] == [C]
        await answer_poll(t, challenger)
        assert (t.hp[C], t.hand(A)) == (hp, weapon)


async def test_guhuo_names_both_the_holder_and_the_victim_of_borrowed_sword():
    async with battle(Who("yu_ji", "peach"), Who(gear="crossbow")) as t:
        await t.do(A, "guhuo:borrowed", B, victim=[C])
        await answer_poll(t)
        assert (t.events("declared")[0]["targets"], t.hand(A)) == ([B, C], "crossbow")


async def test_a_declared_last_card_takes_a_halberds_targets_and_keeps_its_colour():
    async with battle(Who("yu_ji", "duel-s", "halberd"), Who(gear="renwang"), Who("cao_cao")) as t:
        await t.do(A, "guhuo:slash", B, C, D)
        await answer_poll(t)
        await t.do(C, "yes")
        assert (t.hp, t.hand(C)) == ([3, 4, 3, 3], "duel")


async def test_a_declared_analeptic_uses_up_the_turns_one():
    async with battle(Who("yu_ji", "dodge analeptic slash")) as t:
        await t.do(A, "guhuo:analeptic", cards="dodge")
        await answer_poll(t)
        assert t.options(A, "analeptic") == []
        await t.do(A, "slash", B)
        assert t.hp[B] == 2


async def test_after_a_false_peach_yu_ji_may_still_give_a_real_one():
    async with battle(Who(hand="slash"), Who(hp=1), Who("yu_ji", "duel peach")) as t:
        await t.do(A, "slash", B)
        assert [each.as_ for each in t.options(C, "guhuo")] == ["peach"]
        await t.do(C, "guhuo", cards="duel")
        await answer_poll(t, challenger=A)
        await t.do(C, "peach")
        assert t.hp[B] == 1


async def test_guhuo_nullifies_a_delayed_trick():
    people = Who("yu_ji", "crossbow", judgement="supply"), Who()
    async with battle(*people, phase="judgement") as t:
        await t.do(A, "guhuo")
        await answer_poll(t)
        assert (t.held(A), t.judgement(A), t.options(A, "guhuo")) == (2, "", [])


@pytest.mark.parametrize("leaver", [A, B])
async def test_a_concession_during_a_challenge_loses_no_card(leaver):
    async with battle(Who("yu_ji", "duel peach")) as t:
        await t.do(A, "guhuo:slash", B, cards="duel")
        await t.table.concede(leaver)
        await answer_poll(t)
        assert ("duel" in t.discards, t.hp[B], t.waiting[1]) == (True, 4, "play")


async def test_chanyuan_switches_off_locked_skills_conversions_and_lord_skills():
    async with battle(Who(hand="slash"), Who("zhuge_liang", **CURSED)) as t:
        assert B in t.targets(A, "slash")
    async with battle(Who(hand="slash"), Who("wolong", **CURSED)) as t:
        await t.do(A, "slash", B)
        assert t.seen(B)["dead"]
    async with battle(Who("guan_yu", "peach", **CURSED)) as t:
        assert t.options(A, "wusheng") == []
        await t.do(A, "peach")
        assert "off" not in t.seen(A)
    async with battle(Who("lu_bu", "dodge"), Who("zhang_jiao", role="lord", **CURSED)) as t:
        assert t.options(A, "huangtian") == []


async def test_lightning_strikes_xiao_qiao_while_chanyuan_silences_hongyan():
    xiao_qiao = Who("xiao_qiao", judgement="lightning", **CURSED)
    async with battle(xiao_qiao, top="slash-s7", phase="judgement") as t:
        assert t.seen(A)["dead"]


async def test_buqu_and_niepan_work_at_0_hp_despite_chanyuan():
    async with battle(Who(hand="slash"), Who("zhou_tai", scars="peach duel", **CURSED)) as t:
        await t.do(A, "slash", B)
        assert (t.hp[B], t.game.query("hand_limit", t.game.players[B])) == (1, 1)
    async with battle(Who(hand="slash"), Who("pang_tong", **CURSED)) as t:
        await t.do(A, "slash", B)
        assert t.waiting == (B, "niepan")


async def test_what_was_granted_for_the_turn_outlasts_chanyuan():
    people = Who("yan_liang_wen_chou", "slash-s slash-c", marks="chanyuan", hp=2), Who(hand="slash")
    async with battle(*people, top="peach", phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "shuangxiong", B)
        await t.do(B, "slash")
        await t.do(A, "pass")
        assert (t.hp[A], len(t.options(A, "shuangxiong"))) == (1, 1)


async def test_hongyan_reddens_indulgence_trigrams_leiji_and_fanjian():
    xiao_qiao = Who("xiao_qiao", judgement="indulgence")
    async with battle(xiao_qiao, top="duel-s", phase="judgement") as t:
        assert t.waiting == (A, "play")
    async with battle(Who(hand="slash"), Who("xiao_qiao", gear="eight"), top="duel-s") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight")
        assert t.hp[B] == 3
    async with battle(Who("xiao_qiao", "slash"), Who("zhang_jiao", "dodge"), top="duel-s") as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "yes", A)
        assert t.hp[A] == 3
    async with battle(Who("zhou_yu", "duel-s"), Who("xiao_qiao")) as t:
        await t.do(A, "fanjian", B)
        await t.do(B, "heart")
        assert t.waiting == (A, "play")


async def test_a_spade_that_guidao_takes_from_her_judgement_is_a_spade_again():
    people = Who("xiao_qiao", judgement="supply"), Who("zhang_jiao", "duel-c")
    async with battle(*people, top="duel-s", phase="judgement") as t:
        await t.do(B, "yes")
        (taken,) = t.game.players[B].zones["hand"].cards
        assert (t.held(A), t.game.queries.suit(taken)) == (2, "spade")


async def test_guidao_plays_silver_lion_to_heal_and_shuangxiong_gains_it():
    people = Who("yan_liang_wen_chou"), Who("zhang_jiao", gear="silver", hp=1)
    async with battle(*people, top="peach", phase="draw") as t:
        await t.do(A, "yes")
        await t.do(B, "yes")
        assert (t.hp[B], t.hand(A), t.hand(B)) == (2, "silver_lion", "peach")
        assert t.bearing("shuangxiong_red") == [A]


@pytest.mark.parametrize("weapon", ["stone_axe", "green_dragon"])
async def test_no_weapon_is_offered_against_one_whom_his_own_leiji_killed(weapon):
    attacker = Who(hand="slash slash slash", gear=weapon, marks="chained")
    people = attacker, Who("zhang_jiao", "dodge", hp=1, marks="chained")
    async with battle(*people, top="duel-s") as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "yes", A)
        assert (t.seen(B)["dead"], t.waiting) == (True, (A, "play"))


async def test_leiji_meets_silver_lion_while_a_qinggang_slash_is_resolving():
    people = Who(hand="slash", gear="qinggang"), Who("zhang_jiao", "dodge", "silver")
    async with battle(*people, top="duel-s") as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "yes", B)
        await t.do(B, "no")
        assert t.hp[B] == 2


async def test_bazhen_judges_for_each_dodge_and_for_arrows():
    async with battle(Who("lu_bu", "slash arrow"), Who("wolong"), top="peach peach peach") as t:
        await t.do(A, "slash", B)
        await t.do(B, "bazhen")
        await t.do(B, "bazhen")
        await t.do(A, "arrow")
        await t.do(B, "bazhen")
        assert t.hp == [4, 3, 3, 3]


@pytest.mark.parametrize(
    ("attacker", "answers"),
    [
        (Who(hand="dismantle"), [(A, "dismantle", B)]),
        (Who("pang_de", "slash"), [(A, "slash", B), (B, "dodge"), (A, "yes")]),
        (Who("sima_yi", "duel"), [(A, "duel", B), (B, "slash"), (A, "yes")]),
    ],
)
async def test_fenji_follows_dismantle_mengjin_and_fankui(attacker, answers):
    held = {"pang_de": "dodge duel", "sima_yi": "slash duel"}.get(attacker.general, "duel")
    async with battle(attacker, Who(hand=held), Who("zhou_tai")) as t:
        for answer in answers:
            await t.do(*answer)
        assert t.waiting == (C, "fenji")


async def test_fenji_follows_each_victim_of_tuxi_and_gives_cards_even_if_he_dies():
    zhou_tai = Who("zhou_tai", hp=2, scars="duel-s")
    people = Who("zhang_liao"), Who(hand="dodge"), Who(hand="dodge"), zhou_tai
    async with battle(*people, top="slash slash duel-c", phase="draw", seats=5) as t:
        await t.do(A, "yes", B, C)
        await t.do(D, "yes")
        await t.do(D, "yes")
        assert (t.held(B), t.held(C), t.seen(D)["dead"]) == (2, 2, True)


async def test_fenji_ignores_cards_that_their_holder_gives_up():
    async with battle(Who("taishi_ci", "slash"), Who(hand="duel"), Who("zhou_tai")) as t:
        await t.do(A, "tianyi", B)
        await t.do(A, "choose")
        await t.do(B, "choose")
        assert t.waiting == (A, "play")
    people = Who(hand="slash", gear="double"), Who("da_qiao", "duel"), Who("zhou_tai")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        await t.do(B, "no")
        await t.do(A, "yes")
        await t.do(B, "discard")
        assert t.waiting == (A, "play")


async def test_buqus_pile_cannot_be_taken_and_is_left_out_of_a_reshuffle():
    people = Who(hand="dismantle something"), Who("zhou_tai", scars="duel-s")
    async with battle(*people, pile=0) as t:
        assert t.options(A, "dismantle") == []
        await t.do(A, "something")
        assert t.seen(B)["piles"]["scars"]["cards"] == ["duel-s1"]


async def test_shensus_slash_uses_his_weapon_unless_it_is_the_cost():
    async with battle(Who("xiahou_yuan", gear="guding"), phase="start") as t:
        await t.do(A, "yes", B)
        await t.do(A, "yes", C)
        assert (t.hp, t.held(A), t.waiting) == ([4, 2, 3, 4], 0, (B, "play"))


async def test_shensu_is_not_offered_with_no_legal_target():
    people = Who("xiahou_yuan", "crossbow"), Who("zhuge_liang")
    async with battle(*people, phase="start", seats=2) as t:
        assert t.waiting == (A, "play")


async def test_liegong_is_judged_against_the_one_whom_liuli_names():
    people = Who("huang_zhong", "slash"), Who("da_qiao", "duel duel duel"), Who(hand="dodge")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes:duel", C)
        await t.do(A, "yes")
        assert t.hp[C] == 3


async def test_liegong_may_follow_double_swords_that_bring_the_hand_within_range():
    people = Who("huang_zhong", "slash", "double"), Who("zhen_ji", "dodge dodge dodge")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        await t.do(A, "double_swords")
        await t.do(A, "yes")
        await t.do(B, "discard", cards="dodge")
        assert t.waiting == (A, "liegong")


async def test_lightning_passes_to_a_face_down_general_and_waits():
    people = Who("cao_ren"), Who(judgement="lightning")
    async with battle(*people, top="dodge dodge dodge dodge", seats=2) as t:
        for seat, option in ((A, "end"), (A, "yes"), (B, "end")):
            await t.do(seat, option)
        assert (t.judgement(A), t.waiting, len(t.events("judged"))) == ("lightning", (B, "play"), 2)


async def test_one_who_lost_tianyi_has_no_slash_by_any_means_but_may_borrow_a_sword():
    loser = Who("taishi_ci", "duel slash borrowed", "serpent")
    async with battle(loser, Who(hand="duel slash", gear="crossbow")) as t:
        await t.do(A, "tianyi", B)
        await t.choose(A, "duel")
        await t.choose(B, "duel")
        assert t.options(A, "slash") == t.options(A, "serpent") == []
        await t.do(A, "borrowed", B, victim=[C])
        await t.do(B, "slash")
        assert t.hp[C] == 3


async def test_tianyi_spreads_one_analeptic_over_the_first_slash_only():
    winner = Who("taishi_ci", "dodge-h13 analeptic fire_slash slash slash")
    async with battle(winner, Who(hand="duel")) as t:
        await t.do(A, "tianyi", B)
        await t.choose(A, "dodge")
        await t.do(B, "choose")
        await t.do(A, "analeptic")
        await t.do(A, "fire_slash", B, C)
        await t.do(A, "slash", C, D)
        assert (t.hp, t.options(A, "slash")) == ([4, 2, 1, 3], [])


async def test_the_tiger_of_quhu_is_the_source_for_kuanggu_and_ganglie():
    people = Who("xun_yu", "dodge-h13", hp=1), Who("wei_yan", "duel", hp=2), Who("xiahou_dun")
    async with battle(*people) as t:
        await t.do(A, "quhu", B)
        await t.do(A, "choose")
        await t.do(B, "choose")
        await t.do(A, "choose", victim=[C])
        assert t.hp[B] == 3
        await t.do(C, "yes")
        assert t.hp == [1, 2, 3, 4]


async def test_niepan_with_silver_lion_ends_at_3_hp():
    people = Who(hand="slash"), Who("pang_tong", gear="silver", hp=1, role="lord")
    async with battle(*people, seats=5) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes")
        assert (t.hp[B], t.held(B)) == (3, 3)


async def test_mengjin_and_stone_axe_go_in_the_order_he_chooses():
    people = Who("pang_de", "slash duel duel", "stone_axe"), Who(hand="dodge", gear="silver", hp=2)
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "mengjin")
        await t.do(A, "yes")
        await t.do(A, "yes")
        assert (t.hp[B], t.gear(B)) == (2, "")


async def test_mengjin_waits_for_each_follow_up_that_he_puts_first():
    people = Who("pang_de", "slash slash slash", "green"), Who(hand="dodge dodge", gear="silver")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        for _ in range(2):
            await t.do(B, "dodge")
            await t.do(A, "green")
            await t.do(A, "slash")
        assert (t.hp[B], t.waiting) == (3, (A, "mengjin"))


async def test_fenji_does_not_cost_lu_xun_his_lianying():
    async with battle(Who("zhou_tai", "dismantle"), Who("lu_xun", "dodge")) as t:
        await t.do(A, "dismantle", B)
        await t.do(B, "yes")
        await t.do(A, "yes")
        assert (t.hp[A], t.held(B)) == (3, 3)


async def test_guhuo_names_no_battle_card_in_a_deck_without_them():
    async with match(Who("yu_ji", "dodge"), pool=LIBRARY.pool((*STANDARD, "wind"), ())) as t:
        named = {option.as_ for option in t.options(A, "guhuo")}
        assert named & {"slash", "fire_slash", "analeptic", "iron_chain"} == {"slash"}


async def test_the_first_challenger_is_counted_from_the_seat_whose_turn_it_is():
    async with battle(Who(), Who("yu_ji", "dodge"), Who(), Who(hand="duel"), Who(), active=D) as t:
        await t.do(D, "duel", B)
        await t.do(B, "pass")
        await t.do(B, "guhuo:slash")
        for seat in (A, C, D, 4):
            await t.do(seat, "no" if seat == D else "yes")
        assert [each["seat"] for each in t.events("chose")] == [4]


async def test_a_challenger_has_chanyuan_before_the_true_card_reaches_her():
    async with battle(Who("yu_ji", "slash"), Who("da_qiao", "duel", hp=1)) as t:
        await t.do(A, "guhuo:slash", B)
        await answer_poll(t, challenger=B)
        assert t.seen(B)["dead"]


async def test_damage_that_leaves_1_hp_is_not_answered_under_chanyuan():
    async with battle(Who(hand="slash"), Who("xun_yu", marks="chanyuan", hp=2)) as t:
        await t.do(A, "slash", B)
        assert t.waiting == (A, "play")


async def test_kuanggu_measures_after_kylin_bow_has_taken_the_horse():
    async with battle(Who("wei_yan", "slash", "kylin", hp=2), Who(gear="hualiu")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        assert t.hp == [3, 3, 4, 4]


async def test_guidao_may_spend_the_trigrams_on_the_leiji_that_they_set_off():
    people = Who(hand="slash"), Who("zhang_jiao", gear="eight_trigrams-s")
    async with battle(*people, top="peach peach") as t:
        await t.do(A, "slash", B)
        await t.do(B, "eight")
        await t.do(B, "yes", A)
        await t.do(B, "yes")
        assert (t.hp, t.gear(B)) == ([2, 3, 4, 4], "")


async def test_a_reshuffle_for_lianying_leaves_out_the_cards_being_compared():
    async with battle(Who("taishi_ci", "dodge"), Who("lu_xun", "duel"), pile=0) as t:
        for answer in ((A, "tianyi", B), (A, "choose"), (B, "choose"), (B, "yes")):
            await t.do(*answer)
        assert (t.held(B), t.discards) == (1, "dodge duel")


async def test_niepan_after_lightning_discards_the_trick_that_was_still_to_be_judged():
    pang_tong = Who("pang_tong", judgement="indulgence lightning")
    async with battle(pang_tong, top="slash-s7", phase="judgement") as t:
        await t.do(A, "yes")
        assert (t.hp[A], t.held(A), t.judgement(B), t.waiting) == (3, 5, "", (A, "play"))
