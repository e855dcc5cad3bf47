"""Where cards, skills and the rules meet, beyond the rulings."""

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, match


def moves(t, viewer, reason):
    events = t.table.events(viewer, "cards_moved")
    return [each for each in events if each["reason"] == reason]


async def test_a_green_dragon_blade_chain_may_be_as_long_as_the_hands_allow():
    ann = Who(hand="slash " * 30, gear="green_dragon")
    black = "dismantle-s " * 3 + "snatch-s " * 3 + "barbarian " * 3 + "indulgence-s indulgence-c"
    zhen = Who("zhen_ji", "dodge " * 15 + black + " duel-s duel-c lightning-s")
    async with match(ann, zhen) as t:
        await t.do(A, "slash", B)
        for _ in range(29):
            await t.do(B, t.options(B)[0].id)
            assert "slash" not in t.discards, "each waits on the table for those that follow it"
            await t.do(A, "slash")
        assert (t.hp[B], t.discards.count("slash"), t.waiting) == (2, 30, (A, "play"))


async def test_tuxi_takes_from_its_targets_in_action_order():
    people = Who("zhang_liao"), Who(hand="dodge"), Who(hand="peach")
    async with match(*people, phase="draw") as t:
        await t.do(A, "yes", C, B)
        assert t.hand(A) == "dodge peach"


async def test_cards_that_pass_between_hands_are_seen_by_those_two_only():
    async with match(Who("liu_bei", "peach")) as t:
        await t.do(A, "rende", B)
        seen = ["cards" in moves(t, viewer, "rende")[0] for viewer in (A, B, C, None)]
        assert seen == [True, True, False, False]


async def test_zhuge_liang_cannot_be_the_victim_of_his_own_last_borrowed_sword():
    async with match(Who("zhuge_liang", "borrowed"), Who(gear="crossbow")) as t:
        assert t.targets(A, "borrowed", "victim") == [C]


async def test_a_weapon_spent_as_the_slash_gives_no_range_under_borrowed_sword():
    async with match(Who(hand="borrowed"), Who("guan_yu", gear="kylin")) as t:
        await t.do(A, "borrowed", victim=[D])
        assert t.hand(A) == "kylin_bow"


async def test_jijiang_answers_borrowed_sword_with_the_colour_of_a_serpent_spear_slash():
    lord = Who("liu_bei", gear="crossbow", role="lord")
    helper = Who("zhang_fei", "duel-s snatch-s", "serpent_spear")
    async with match(Who(hand="borrowed", gear="renwang"), lord, helper) as t:
        await t.do(A, "borrowed_sword-c12:1", victim=[A])
        await t.do(B, "jijiang")
        await t.do(C, "serpent_spear")
        assert (t.hp[A], t.gear(B), t.discards) == (4, "crossbow", "duel snatch borrowed_sword")


async def test_jijiang_feeds_green_dragon_blade_and_jianxiong_gains_the_lent_card():
    lord = Who("liu_bei", "slash", "green_dragon", role="lord")
    async with match(lord, Who("cao_cao", "dodge"), Who("zhao_yun", "dodge-d")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "jijiang")
        await t.do(C, "longdan")
        await t.do(B, "yes")
        assert (t.hp[B], t.hand(B), t.options(A, "jijiang")) == (3, "dodge", [])


async def test_hujia_is_called_anew_for_each_dodge_that_wushuang_needs():
    people = Who("lu_bu", "slash"), Who("cao_cao", role="lord"), Who("xu_chu", "dodge dodge")
    async with match(*people) as t:
        await t.do(A, "slash", B)
        for _ in range(2):
            await t.do(B, "hujia")
            await t.do(C, "dodge")
        assert (t.hp[B], t.discards) == (4, "dodge dodge slash")


async def test_a_halberd_slash_outlives_its_user_and_still_needs_two_dodges():
    people = Who("lu_bu", "slash", "halberd", hp=1), Who("xiahou_dun"), Who(hand="dodge")
    async with match(*people, top="duel-s") as t:
        await t.do(A, "slash", C, B)
        assert t.events("card_used")[0]["targets"] == [B, C]
        await t.do(B, "yes")
        await t.do(C, "dodge")
        assert t.hp == [0, 3, 3, 4]
        assert "source" not in t.events("hp_changed")[-1]
        assert t.waiting == (B, "play")


async def test_green_dragon_blade_follows_a_slash_to_where_liuli_sent_it():
    ann = Who(hand="slash slash", gear="green_dragon")
    async with match(ann, Who("da_qiao", "peach"), Who(hand="dodge")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes", C)
        await t.do(C, "dodge")
        await t.do(A, "slash")
        assert t.hp == [4, 3, 3, 4]


async def test_a_converted_indulgence_resolves_as_one_and_is_discarded_as_itself():
    async with match(Who("da_qiao", "dodge-d"), top="duel-s") as t:
        await t.do(A, "guose", B)
        await t.do(A, "end")
        assert (t.discards, t.waiting) == ("duel dodge", (C, "play"))


async def test_luoshen_gains_the_black_card_that_guicai_put_in():
    async with match(Who("zhen_ji"), Who("sima_yi", "duel-s"), top="peach-h", phase="start") as t:
        await t.do(A, "yes")
        await t.do(B, "yes")
        assert (t.hand(A), t.discards, t.waiting) == ("duel", "peach", (A, "option"))


async def test_a_card_drawn_by_lianying_may_save_him_again_in_the_same_rescue():
    people = Who("xu_chu"), Who("lu_xun", "peach", hp=1)
    async with match(*people, top="slash peach", phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "slash", B)
        await t.do(B, "peach")
        await t.do(B, "yes")
        await t.do(B, "peach")
        await t.do(B, "no")
        assert t.hp[B] == 1


async def test_a_nullification_drawn_by_jizhi_may_answer_in_the_same_chain():
    people = Who(hand="duel nullification"), Who("huang_yueying", "nullification")
    async with match(*people, top="nullification") as t:
        await t.do(A, "duel", B)
        await t.do(A, "pass")
        await t.do(B, "nullification")
        await t.do(B, "yes")
        await t.do(A, "nullification")
        await t.do(B, "pass")
        await t.do(B, "nullification")
        await t.do(B, "no")
        assert (t.hp[B], t.waiting) == (3, (A, "play"))


async def test_luoyi_adds_nothing_to_a_slash_that_he_borrows():
    people = Who("xu_chu", "borrowed"), Who(hand="slash", gear="crossbow")
    async with match(*people, phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "borrowed", victim=[C])
        await t.do(B, "slash")
        assert t.hp[C] == 3


async def test_the_rebels_win_if_two_renegades_outlive_the_lord():
    people = Who(hand="barbarian"), Who(), Who(hp=1, role="rebel"), Who(hp=1, role="lord")
    async with match(*people) as t:
        await t.do(A, "barbarian")
        assert (t.table.ended.winners, t.table.ended.reason) == ((C,), "rebels")


async def test_lightning_that_kills_ends_the_turn_before_an_older_indulgence_is_judged():
    ann = Who(judgement="indulgence lightning", hp=3)
    async with match(ann, top="snatch-s3", phase="judgement") as t:
        assert (t.discards, t.waiting) == ("snatch indulgence lightning", (B, "play"))


async def test_a_reshuffle_for_a_lent_dodge_leaves_out_the_slash_that_it_answers():
    people = Who(hand="slash"), Who("cao_cao", role="lord"), Who("xu_chu", gear="eight")
    async with match(*people, pile=0) as t:
        await t.do(A, "slash", B)
        await t.do(B, "hujia")
        await t.do(C, "eight")
        assert len(t.game.state.draw_pile.cards) == 105


async def test_qinggang_sword_mutes_armor_for_its_own_slash_only():
    people = Who(hand="slash arrow", gear="qinggang"), Who(gear="eight")
    async with match(*people, top="peach") as t:
        await t.do(A, "slash", B)
        await t.do(A, "arrow")
        await t.do(B, "eight")
        assert t.hp == [4, 3, 3, 3]


async def test_a_lord_who_kills_a_loyalist_loses_the_halberd_but_not_its_other_targets():
    people = Who(hand="slash", gear="halberd", role="lord"), Who(hp=1, role="loyalist")
    async with match(*people) as t:
        await t.do(A, "slash", B, C)
        assert (t.gear(A), t.hp) == ("", [4, 0, 3, 4])


async def test_a_rebel_who_kills_a_rebel_draws_three():
    async with match(Who(hand="slash", role="rebel"), Who(hp=1, role="rebel")) as t:
        await t.do(A, "slash", B)
        assert t.held(A) == 3


async def test_a_slash_that_jijiang_borrows_is_not_the_lenders_for_tieji_or_his_weapon():
    people = Who("liu_bei", role="lord"), Who(gear="renwang"), Who("ma_chao", "slash-s", "qinggang")
    async with match(*people) as t:
        await t.do(A, "jijiang", B)
        await t.do(C, "slash")
        assert (t.hp[B], t.waiting, t.discards) == (4, (A, "play"), "slash")
