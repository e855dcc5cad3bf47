"""Each skill, by itself."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, match

SLASHER = Who(hand="slash")


async def test_jianxiong_gains_a_card_that_goes_on_resolving():
    async with match(Who(hand="barbarian_invasion"), Who("cao_cao")) as t:
        await t.do(A, "barbarian")
        await t.do(B, "yes")
        assert (t.hand(B), t.hp, t.discards) == ("barbarian_invasion", [4, 3, 3, 3], "")


async def test_hujia_asks_each_of_wei_and_may_be_tried_once():
    lord = Who("cao_cao", "dodge", role="lord")
    async with match(SLASHER, lord, Who("xu_chu", "peach"), Who("zhen_ji", "duel-s")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "hujia")
        await t.do(D, "qingguo")
        assert (t.asked_for("respond"), t.hp[B], t.discards) == ([C], 4, "duel slash")
    async with match(SLASHER, lord, Who("xu_chu", "peach")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "hujia")
        assert [option.as_ or option.id for option in t.options(B)] == ["dodge", "pass"]


async def test_a_lord_skill_is_only_the_lords():
    async with match(SLASHER, Who("cao_cao"), Who("xu_chu", "dodge")) as t:
        await t.do(A, "slash", B)
        assert t.hp[B] == 3


async def test_fankui_takes_one_card_however_much_the_damage():
    async with match(Who("xu_chu", "peach", "crossbow"), Who("sima_yi"), phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "slash", B)
        await t.do(B, "yes", cards="crossbow")
        assert (t.hp[B], t.hand(B), t.waiting) == (1, "crossbow", (A, "play"))


async def test_guicai_replaces_a_judgement_once():
    people = Who(judgement="indulgence"), Who("sima_yi", "peach-h dodge")
    async with match(*people, top="duel-s", phase="judgement") as t:
        await t.do(B, "yes", cards="peach")
        assert (t.waiting, t.discards) == ((A, "play"), "duel peach indulgence")


@pytest.mark.parametrize(("choice", "hp", "held"), [("discard", 4, 0), ("damage", 3, 2)])
async def test_ganglie_lets_the_source_choose(choice, hp, held):
    async with match(Who(hand="slash dodge dodge"), Who("xiahou_dun")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes")
        await t.do(A, choice)
        assert (t.hp[A], t.held(A)) == (hp, held)


async def test_ganglie_fails_on_a_heart():
    async with match(SLASHER, Who("xiahou_dun"), top="peach-h") as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes")
        assert t.hp[A] == 4


async def test_tuxi_takes_the_place_of_the_draw():
    async with match(Who("zhang_liao"), Who(hand="peach"), Who(hand="duel"), phase="draw") as t:
        assert t.targets(A, "yes") == [B, C]
        await t.do(A, "yes", B, C)
        assert t.hand(A) == "peach duel"


async def test_luoyi_costs_a_card_and_lasts_the_turn():
    async with match(Who("xu_chu"), phase="draw") as t:
        await t.do(A, "yes")
        assert (t.held(A), t.table.view(B).public["seats"]["0"]["marks"]) == (1, ["luoyi"])
        await t.do(A, "slash", B)
        await t.do(A, "end")
        assert (t.hp[B], t.table.view(B).public["seats"]["0"].get("marks")) == (2, None)


async def test_tiandu_gains_his_judgement():
    async with match(Who("guo_jia", judgement="indulgence"), top="peach-h", phase="start") as t:
        await t.do(A, "yes")
        assert (t.hand(A), t.waiting) == ("peach slash slash", (A, "play"))


async def test_yiji_shares_out_two_cards_in_private():
    async with match(SLASHER, Who("guo_jia"), top="peach duel") as t:
        await t.do(A, "slash", B)
        await t.do(B, "yes")
        await t.do(B, "give", C, cards="duel")
        await t.do(B, "give", D)
        assert (t.hand(C), t.hand(D)) == ("duel", "peach")
        assert not any(b"peach-h3" in frame for frame in t.table.frames[C][-3:])


async def test_qingguo_dodges_with_a_black_hand_card():
    async with match(SLASHER, Who("zhen_ji", "duel-s duel-d", "crossbow-c")) as t:
        await t.do(A, "slash", B)
        assert [option.cards for option in t.options(B, "qingguo")] == [("duel-s1",)]
        await t.do(B, "qingguo")
        assert t.hp[B] == 3


async def test_luoshen_gains_black_cards_until_a_red_one():
    async with match(Who("zhen_ji"), top="duel-s snatch-s peach", phase="start") as t:
        for option in ("yes", "again", "again"):
            await t.do(A, option)
        assert (t.hand(A), t.discards) == ("duel snatch slash slash", "peach")


async def test_rende_gives_cards_that_cannot_be_refused():
    async with match(Who("liu_bei", "peach duel", hp=3)) as t:
        await t.do(A, "rende", C, cards="peach duel")
        assert (t.hand(C), t.hp[A]) == ("peach duel", 4)


async def test_an_unanswered_jijiang_waits_for_another_card_or_skill():
    lord = Who("liu_bei", "crossbow slash", role="lord")
    async with match(lord, Who("zhang_fei", "peach")) as t:
        await t.do(A, "jijiang", D)
        assert t.options(A, "slash")
        assert not t.options(A, "jijiang")
        await t.do(A, "crossbow")
        assert t.options(A, "jijiang")


async def test_jijiang_declares_its_target_before_anyone_is_asked():
    async with match(Who("liu_bei", role="lord"), Who("zhang_fei", "slash")) as t:
        await t.do(A, "jijiang", D)
        assert t.table.prompt(B).about["target"] == D
        assert t.events("skill_used")[0]["targets"] == [D]


async def test_jijiang_answers_a_duel_and_never_gets_the_halberds_targets():
    lord = Who("liu_bei", gear="halberd", role="lord")
    async with match(Who(hand="duel"), lord, Who("zhang_fei", "slash")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "jijiang")
        await t.do(C, "slash")
        assert (t.hp[A], t.discards) == (3, "slash duel")
    async with match(lord, Who("zhang_fei", "slash")) as t:
        assert t.options(A, "jijiang")[0].inputs[0].max == 1


async def test_wusheng_slashes_with_a_red_card():
    async with match(Who("guan_yu", "dodge duel-s")) as t:
        assert len(t.options(A, "wusheng")) == 1
        await t.do(A, "wusheng", B)
        assert (t.hp[B], t.discards) == (3, "dodge")


async def test_paoxiao_lifts_the_limit():
    async with match(Who("zhang_fei", "slash slash")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "slash", B)
        assert t.hp[B] == 2


async def test_guanxing_orders_the_top_and_the_bottom():
    async with match(Who("zhuge_liang"), top="peach duel snatch dodge", phase="start") as t:
        await t.do(A, "yes")
        await t.choose(A, "dodge peach")
        await t.choose(A, "snatch duel")
        assert t.hand(A) == "dodge peach"
        assert [card.kind.id for card in t.game.state.draw_pile.cards[-2:]] == ["snatch", "duel"]


async def test_kongcheng_keeps_off_slashes_and_duels():
    async with match(Who(hand="slash duel indulgence"), Who("zhuge_liang")) as t:
        assert [B in t.targets(A, card) for card in ("slash", "duel", "indulgence")] == [0, 0, 1]


async def test_longdan_works_both_ways():
    async with match(Who("zhao_yun", "dodge"), Who("zhao_yun", "slash")) as t:
        await t.do(A, "longdan:slash", B)
        await t.do(B, "longdan:dodge")
        assert (t.hp[B], t.discards) == (4, "slash dodge")


async def test_mashu_adds_to_a_horse():
    async with match(Who("ma_chao", "slash", "red_hare"), seats=8) as t:
        assert t.targets(A, "slash") == [1, 2, 3, 5, 6, 7]


@pytest.mark.parametrize(
    ("judged", "waiting"), [("peach", (A, "play")), ("duel-s", (B, "respond"))]
)
async def test_tieji_forbids_any_dodge_on_red(judged, waiting):
    async with match(Who("ma_chao", "slash"), Who(hand="dodge", gear="eight"), top=judged) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        assert t.waiting == waiting


async def test_a_player_orders_their_own_simultaneous_triggers():
    async with match(Who("ma_chao", "slash", "double_swords"), Who("zhen_ji")) as t:
        await t.do(A, "slash", B)
        assert t.waiting == (A, "order")
        await t.do(A, "tieji")
        await t.do(A, "no")
        assert t.waiting == (A, "double_swords")


async def test_jizhi_draws_for_instant_tricks_only():
    async with match(Who("huang_yueying", "indulgence duel nullification")) as t:
        await t.do(A, "indulgence", B)
        await t.do(A, "duel", B)
        await t.do(A, "yes")
        await t.do(A, "nullification")
        await t.do(A, "yes")
        assert t.hand(A) == "slash slash"


async def test_qicai_lengthens_tricks_but_not_slashes():
    async with match(Who("huang_yueying", "snatch slash"), Who(), Who(hand="peach")) as t:
        assert (t.targets(A, "snatch"), t.targets(A, "slash")) == ([C], [B, D])


async def test_zhiheng_exchanges_cards_once_a_phase():
    async with match(Who("sun_quan", "dodge peach", "crossbow")) as t:
        await t.do(A, "zhiheng", cards="dodge crossbow")
        assert (t.hand(A), t.options(A, "zhiheng")) == ("peach slash slash", [])


async def test_jiuyuan_adds_nothing_unless_he_is_dying():
    async with match(Who("gan_ning", "peach_garden"), Who("sun_quan", hp=1, role="lord")) as t:
        await t.do(A, "peach_garden")
        assert t.hp[B] == 2


async def test_qixi_dismantles_with_a_black_card():
    async with match(Who("gan_ning", "dodge", "crossbow-c"), Who(gear="red_hare")) as t:
        await t.do(A, "qixi", B)
        assert t.discards == "red_hare crossbow"


async def test_keji_keeps_his_hand():
    async with match(Who("lu_meng", "dodge dodge dodge", hp=1)) as t:
        await t.do(A, "end")
        await t.do(A, "yes")
        assert (t.held(A), t.waiting) == (3, (B, "play"))


async def test_kurou_may_be_repeated():
    async with match(Who("huang_gai")) as t:
        await t.do(A, "kurou")
        await t.do(A, "kurou")
        assert (t.hp[A], t.held(A)) == (2, 4)


async def test_yingzi_draws_a_third():
    async with match(Who("zhou_yu"), phase="draw") as t:
        await t.do(A, "yes")
        assert t.held(A) == 3


async def test_fanjian_spares_one_who_guesses_right():
    async with match(Who("zhou_yu", "peach-h")) as t:
        await t.do(A, "fanjian", C)
        await t.do(C, "heart")
        assert (t.hp[C], t.hand(C), t.events("revealed")[0]["cards"]) == (4, "peach", ["peach-h3"])


async def test_guose_turns_an_equipped_diamond_into_indulgence():
    async with match(Who("da_qiao", "peach-h", "halberd")) as t:
        await t.do(A, "guose", B)
        assert t.table.view(C).public["seats"]["1"]["judgement"] == [
            {"card": "halberd-d12", "kind": "indulgence"}
        ]
        await t.do(A, "end")
        assert (t.waiting, t.discards) == ((C, "play"), "slash halberd")


async def test_liuli_can_make_another_target_face_the_slash_twice():
    async with match(Who(hand="slash", gear="halberd"), Who("da_qiao", "peach")) as t:
        await t.do(A, "slash", B, C)
        await t.do(B, "yes", C)
        assert t.hp == [4, 3, 2, 4]


async def test_qianxun_keeps_off_snatch_and_indulgence():
    async with match(Who(hand="snatch indulgence dismantle"), Who("lu_xun", "peach")) as t:
        assert [B in t.targets(A, c) for c in ("snatch", "indulgence", "dismantle")] == [0, 0, 1]


async def test_lianying_draws_before_his_last_card_resolves():
    async with match(Who("lu_xun", "slash")) as t:
        await t.do(A, "slash", B)
        assert (t.waiting, t.hp[B]) == ((A, "lianying"), 4)
        await t.do(A, "yes")
        assert t.held(A) == 1


async def test_jieyin_heals_her_and_a_wounded_man():
    people = Who("sun_shangxiang", "dodge dodge", hp=2), Who(hp=2), Who("zhen_ji", hp=1)
    async with match(*people) as t:
        assert t.targets(A, "jieyin") == [B]
        await t.do(A, "jieyin", B)
        assert t.hp[:2] == [3, 3]


async def test_xiaoji_draws_when_equipment_is_replaced():
    async with match(Who("sun_shangxiang", "halberd", "crossbow")) as t:
        await t.do(A, "halberd")
        assert t.gear(A) == "halberd"
        await t.do(A, "yes")
        assert t.held(A) == 2


async def test_jijiu_saves_another_with_a_red_card():
    async with match(SLASHER, Who(hp=1), Who("hua_tuo", "dodge duel-s")) as t:
        await t.do(A, "slash", B)
        assert len(t.options(C, "jijiu")) == 1
        await t.do(C, "jijiu")
        assert t.hp[B] == 1


async def test_qingnang_heals_anyone_once_a_phase():
    async with match(Who("hua_tuo", "dodge dodge", hp=2), Who(), Who(hp=1)) as t:
        assert t.targets(A, "qingnang") == [A, C]
        await t.do(A, "qingnang", C, cards="dodge")
        assert (t.hp[C], t.options(A, "qingnang")) == (2, [])


async def test_wushuang_needs_two_dodges():
    async with match(Who("lu_bu", "slash"), Who(hand="dodge dodge")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "dodge")
        assert (t.hp[B], t.waiting) == (4, (A, "play"))


async def test_lijian_needs_two_men():
    async with match(Who("diao_chan", "dodge"), Who("zhen_ji"), seats=3) as t:
        assert not t.options(A, "lijian")
    async with match(Who("diao_chan", gear="crossbow")) as t:
        await t.do(A, "lijian:3", B)
        assert (t.events("hp_changed")[0]["source"], t.hp[B], t.gear(A)) == (D, 3, "")


async def test_biyue_draws_after_the_discard():
    async with match(Who("diao_chan", "dodge", hp=1)) as t:
        await t.do(A, "end")
        await t.do(A, "yes")
        assert t.held(A) == 2
