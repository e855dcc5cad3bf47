"""Rulings on Battle, Wind and Fire. Nobody dodges a Slash unless the test says so."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, E, Who, battle

CHAINED = Who(marks="chained")


def hits(t):
    damage = [each for each in t.events("hp_changed") if each["cause"] == "damage"]
    return [(each["seat"], each["amount"], each.get("source")) for each in damage]


async def test_b1_all_slashes_share_a_limit_and_lend_a_duel_no_nature():
    people = Who(hand="fire_slash thunder_slash duel"), Who(hand="slash", marks="chained")
    async with battle(*people) as t:
        await t.do(A, "fire_slash", D)
        assert not t.options(A, "thunder_slash")
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "thunder_slash")
        assert (t.hp[B], t.bearing("chained")) == (3, [B])
        assert "nature" not in t.events("hp_changed")[-1]


@pytest.mark.parametrize(
    ("option", "armor", "hp"),
    [
        ("fire_slash", "vine_armor", 2),
        ("wusheng:slash:fire_slash", "vine_armor", 4),
        ("thunder_slash", "vine_armor", 3),
        ("thunder_slash", "renwang_shield", 4),
    ],
)
async def test_b2_armor_against_each_slash(option, armor, hp):
    async with battle(Who("guan_yu", "fire_slash-h4 thunder_slash-s5"), Who(gear=armor)) as t:
        await t.do(A, option, B)
        assert t.hp[B] == hp


async def test_b3_what_happens_to_one_link_does_not_change_the_next():
    vine = Who(gear="vine_armor", marks="chained")
    async with battle(Who(hand="fire_slash"), vine, vine, CHAINED) as t:
        await t.do(A, "fire_slash", B)
        assert (t.hp, t.bearing("chained")) == ([4, 2, 1, 2], [])


@pytest.mark.parametrize(
    ("target", "dealt", "left"),
    [(D, [(D, 1, A), (A, 1, A), (B, 1, A)], []), (C, [(C, 1, A)], [A, B, D])],
)
async def test_b4_damage_passes_in_action_order(target, dealt, left):
    attacker = Who(hand="thunder_slash", gear="red_hare", marks="chained")
    async with battle(attacker, CHAINED, Who(), CHAINED) as t:
        await t.do(A, "thunder_slash", target)
        assert (hits(t), t.bearing("chained")) == (dealt, left)


@pytest.mark.parametrize(("answer", "hp", "left"), [("yes", 4, [B, C]), ("no", 3, [])])
async def test_b5_ice_sword_acts_only_on_direct_damage(answer, hp, left):
    link = Who(gear="crossbow", marks="chained")
    async with battle(Who(hand="fire_slash", gear="ice_sword"), link, link) as t:
        await t.do(A, "fire_slash", B)
        await t.do(A, answer)
        assert (t.hp[B], t.hp[C], t.bearing("chained"), t.waiting) == (hp, hp, left, (A, "play"))


async def test_b6_iron_chain_is_nullified_for_one_target():
    async with battle(Who(hand="iron_chain"), CHAINED, Who(), Who(hand="nullification")) as t:
        await t.do(A, "iron_chain", B, C)
        await t.do(D, "nullification")
        assert t.bearing("chained") == [B, C]


async def test_b6_recasting_is_not_using_but_is_losing_a_card():
    async with battle(Who("huang_yueying", "iron_chain"), Who(hand="nullification")) as t:
        await t.do(A, "recast")
        assert (t.held(A), t.waiting, t.asked) == (1, (A, "play"), [])
    async with battle(Who("lu_xun", "iron_chain")) as t:
        await t.do(A, "recast")
        await t.do(A, "yes")
        assert t.held(A) == 2


async def test_b7_stone_axe_forces_the_bonus_through():
    async with battle(Who(hand="analeptic slash duel duel", gear="stone"), Who(hand="dodge")) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "yes")
        assert t.hp[B] == 2


async def test_b7_a_dodged_slash_spends_the_bonus():
    attacker = Who(hand="analeptic analeptic slash slash", gear="green_dragon")
    async with battle(attacker, Who(hand="dodge")) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(A, "slash")
        assert (t.hp[B], t.options(A, "analeptic")) == (3, [])


async def test_b8_an_analeptic_saves_only_its_holder_and_gives_no_bonus():
    people = Who("huang_gai", "analeptic analeptic slash", hp=1), Who(), Who(hand="analeptic")
    async with battle(*people) as t:
        await t.do(A, "analeptic")
        await t.do(A, "kurou")
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        assert t.hp[:2] == [1, 2]
    async with battle(Who("huang_gai", hp=1), Who(hand="analeptic peach")) as t:
        await t.do(A, "kurou")
        assert [option.as_ for option in t.options(B)] == ["peach", None]


async def test_b9_fire_attack_on_oneself_needs_another_card():
    async with battle(Who(hand="fire_attack"), Who(hand="slash")) as t:
        assert t.targets(A, "fire_attack") == [B]
    async with battle(Who(hand="fire_attack slash")) as t:
        await t.do(A, "fire_attack", A)
        await t.do(A, "burn")
        assert (t.hp[A], t.held(A)) == (3, 0)


async def test_b9_fire_attack_on_an_emptied_hand_does_nothing():
    async with battle(Who(hand="fire_attack nullification slash"), Who(hand="nullification")) as t:
        await t.do(A, "fire_attack", B)
        await t.table.answer(A, "pass")
        await t.do(B, "nullification")
        await t.do(A, "nullification")
        assert (t.events("revealed"), t.hp[B], t.waiting) == ([], 4, (A, "play"))


@pytest.mark.parametrize(("top", "held"), [("slash-s", 0), ("slash-c", 2)])
async def test_b10_supply_shortage_takes_the_whole_draw_phase(top, held):
    people = Who("zhang_liao", judgement="supply"), Who(hand="peach")
    async with battle(*people, top=top, phase="judgement") as t:
        if held:
            await t.do(A, "no")
        assert (t.held(A), t.waiting, t.judgement(A)) == (held, (A, "play"), "")
        assert "supply_shortage" in t.discards


async def test_b11_luanji_vine_armor_jianxiong_and_xueyi():
    people = (
        Who("yuan_shao", "slash-s7 duel-s", hp=3, role="lord"),
        *(Who("lu_bu", "nullification", "vine_armor"), Who("cao_cao"), Who("hua_tuo")),
    )
    async with battle(*people) as t:
        await t.do(A, "luanji")
        assert t.table.prompt(B).about["target"] == C
        await t.do(B, "pass")
        await t.do(C, "yes")
        assert (t.hp[B], t.hp[C], t.hand(C)) == (4, 3, "slash duel")
        assert B not in t.asked_for("respond")
        assert t.game.query("hand_limit", t.game.players[A]) == 7


async def test_b12_silver_lion_sets_what_passes_on():
    attacker = Who(hand="analeptic thunder_slash", gear="guding")
    async with battle(attacker, Who(gear="silver_lion", marks="chained"), CHAINED) as t:
        await t.do(A, "analeptic")
        await t.do(A, "thunder_slash", B)
        assert hits(t) == [(B, 1, A), (C, 1, A)]


async def test_b13_a_face_down_character_only_turns_face_up():
    people = Who("cao_ren", "dodge"), Who(hand="indulgence")
    async with battle(*people, seats=2) as t:
        await t.do(A, "end")
        await t.do(A, "yes")
        await t.do(B, "indulgence", A)
        await t.do(B, "slash", A)
        await t.do(A, "dodge")
        assert (t.seen(A)["face_down"], t.hp[A]) == (True, 4)
        await t.do(B, "end")
        assert (t.waiting, t.judgement(A), t.held(A)) == ((B, "play"), "indulgence", 3)
        assert "face_down" not in t.seen(A)
        await t.do(B, "end")
        assert t.events("judged")[-1]["reason"] == "indulgence"


async def test_b14_shensu_leaves_indulgence_unjudged():
    async with battle(Who("xiahou_yuan", gear="crossbow", judgement="indulg"), phase="start") as t:
        await t.do(A, "yes", C)
        await t.do(A, "yes", C)
        assert (t.hp[C], t.judgement(A), t.held(A), t.waiting) == (2, "indulgence", 0, (B, "play"))


async def test_b14_a_phase_that_is_already_skipped_gives_no_second_chance():
    async with battle(Who("xiahou_yuan", gear="crossbow", judgement="indulg"), phase="start") as t:
        await t.do(A, "no")
        assert t.waiting == (B, "play")


@pytest.mark.parametrize("held", range(6))
async def test_b15_liegong_by_the_size_of_the_hand(held):
    async with battle(Who("huang_zhong", "slash", "guding"), Who(hand="dodge " * held)) as t:
        await t.do(A, "slash", B)
        assert t.waiting == ((B, "respond") if held == 3 else (A, "liegong"))


async def test_b15_liegong_is_not_for_borrowed_sword():
    people = Who(hand="borrowed"), Who("huang_zhong", "slash", "guding"), Who(hand="dodge")
    async with battle(*people) as t:
        await t.do(A, "borrowed", victim=[C])
        await t.do(B, "slash")
        assert t.waiting == (C, "respond")


@pytest.mark.parametrize(("horse", "hp"), [("", 3), ("hualiu", 1)])
async def test_b16_kuanggu_measures_before_the_victim_dies(horse, hp):
    attacker = Who("wei_yan", "analeptic slash", "qinggang", hp=1)
    async with battle(attacker, Who(gear=horse, hp=1)) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        assert (t.seen(B)["dead"], t.hp[A]) == (True, hp)


async def test_b17_tianxiang_comes_before_her_armor():
    async with battle(Who(hand="fire_slash"), Who("xiao_qiao", "duel-s", "vine")) as t:
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes", C)
        assert (hits(t), t.held(C)) == ([(C, 1, A)], 1)


async def test_b17_lightning_never_strikes_xiao_qiao():
    people = Who("xiao_qiao", judgement="lightning"), Who("sima_yi", "thunder_slash-s5")
    async with battle(*people, phase="judgement") as t:
        await t.do(B, "yes")
        assert (t.hp[A], t.judgement(B)) == (3, "lightning")
        assert t.events("judged")[-1].items() >= {"suit": "heart", "hit": False}.items()


@pytest.mark.parametrize("top", ["slash-d13", "slash-d9"])
async def test_b18_buqu_needs_a_new_rank(top):
    victim = Who("zhou_tai", "peach peach", hp=1, scars="slash-c5 slash-c9")
    async with battle(Who(hand="analeptic slash"), victim, top=top) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        if top == "slash-d9":
            assert (t.table.prompt(B).about["left"], t.seen(B)["piles"]["scars"]["size"]) == (2, 2)
            assert top in t.table.view(None).public["discards"]
        else:
            assert (t.hp[B], t.game.query("hand_limit", t.game.players[B])) == (1, 3)


async def test_b19_fenji_through_dying():
    async with battle(Who(hand="snatch"), Who(hand="slash"), Who("zhou_tai", hp=1)) as t:
        await t.do(A, "snatch", B)
        await t.do(C, "yes")
        assert (t.hp[C], t.seen(C)["piles"]["scars"]["size"], t.held(B)) == (1, 1, 2)


async def test_b19_fenji_is_only_for_hand_cards():
    async with battle(Who(hand="snatch"), Who(gear="crossbow"), Who("zhou_tai")) as t:
        await t.do(A, "snatch", B)
        assert (t.hand(A), t.waiting) == ("crossbow", (A, "play"))


async def test_b20_each_retrial_has_one_chance():
    people = Who(hand="slash"), Who("zhang_jiao", "dodge duel-s snatch-s"), Who("sima_yi", "duel-c")
    async with battle(*people, top="peach-h") as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "yes", A)
        await t.do(B, "yes", cards="duel")
        await t.do(C, "yes")
        assert (t.hand(B), hits(t), t.waiting) == ("snatch peach", [], (A, "play"))


async def claim_a_dodge(t, card):
    await t.do(A, "slash", B)
    await t.do(B, "guhuo:dodge", cards=card)
    for seat, answer in ((D, "yes"), (C, "yes"), (A, "no")):
        await t.do(seat, answer)


async def test_b21_a_true_claim_curses_the_first_challenger():
    async with battle(Who(hand="slash"), Who("yu_ji", "dodge peach")) as t:
        await claim_a_dodge(t, "dodge")
        assert (t.hp[B], t.bearing("chanyuan"), t.waiting) == (3, [C], (A, "play"))


async def test_b21_a_false_claim_is_lost_and_a_real_card_may_follow():
    async with battle(Who(hand="slash"), Who("yu_ji", "dodge peach")) as t:
        await claim_a_dodge(t, "peach")
        assert (t.discards, t.bearing("chanyuan"), t.options(B, "guhuo")) == ("peach", [], [])
        await t.do(B, "dodge")
        assert t.hp[B] == 3


async def compare(t, skill, rival, mine, theirs):
    await t.do(A, skill, rival)
    await t.choose(A, mine)
    await t.choose(rival, theirs)


async def test_b22_a_tie_loses_quhu():
    async with battle(Who("xun_yu", "slash-s9"), Who(hand="slash-c9")) as t:
        await compare(t, "quhu", B, "slash", "slash")
        await t.do(A, "yes", A)
        assert (hits(t), t.held(A)) == ([(A, 1, B)], 3)


async def test_b22_the_tiger_gets_the_reward():
    async with battle(
        Who("xun_yu", "slash-s10"), Who(hand="slash-c9"), Who(hp=1, role="rebel")
    ) as t:
        await compare(t, "quhu", B, "slash", "slash")
        assert t.targets(A, "choose", "victim") == [A, C]
        await t.do(A, "choose", victim=[C])
        assert (t.held(A), t.held(B)) == (0, 3)


async def test_b23_niepan_comes_once_and_the_damage_still_passes():
    attacker = Who(hand="fire_slash peach duel duel duel", gear="crossbow")
    people = attacker, Who("pang_tong", "snatch", hp=1, marks="chained"), CHAINED
    async with battle(*people, top="snatch snatch snatch") as t:
        await t.do(A, "fire_slash", B)
        await t.do(A, "pass")
        await t.do(B, "yes")
        assert (t.hp[B], t.held(B), t.hp[C], t.seen(B)["spent"]) == (3, 3, 3, ["niepan"])
        for _ in range(3):
            await t.do(A, "duel", B)
        await t.do(A, "pass")
        assert t.seen(B)["dead"]


async def test_b24_qiangxi_measures_without_the_spent_weapon():
    async with battle(Who("dian_wei", "crossbow", "stone_axe")) as t:
        reached = {
            option.id.partition(":")[2].partition("-")[0]: str(C)
            in [i.id for i in option.inputs[-1].items]
            for option in t.options(A, "qiangxi")
        }
        assert reached == {"": True, "crossbow": True, "stone_axe": False}


async def test_b25_tianyi_adds_to_halberd():
    people = Who("taishi_ci", "slash-d13 slash-s7 slash-s8", "halberd"), Who(hand="duel")
    async with battle(*people, seats=5) as t:
        await compare(t, "tianyi", B, "slash-d13", "duel")
        assert t.options(A, "slash")[0].inputs[0].max == 2
        await t.do(A, "slash", B, C)
        await t.do(A, "slash", B, C, D, E)
        assert t.hp == [4, 2, 2, 3, 4]


async def test_b25_after_a_tie_slashes_may_be_played_but_not_used():
    people = Who("taishi_ci", "slash-s9 slash-s7 duel"), Who(hand="slash-c9 slash-c2")
    async with battle(*people) as t:
        await compare(t, "tianyi", B, "slash-s9", "slash-c9")
        assert not t.options(A, "slash")
        await t.do(A, "duel", B)
        await t.do(B, "slash")
        await t.do(A, "slash")
        assert t.hp[:2] == [4, 3]
