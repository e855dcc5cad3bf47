"""Natures, chains, the Analeptic and the new armors, against the standard cards and skills."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, battle

CHAINED = Who(marks="chained")


async def test_liuli_hands_on_the_nature_and_the_analeptics_bonus():
    people = Who(hand="analeptic fire_slash"), Who("da_qiao", "duel"), Who(gear="vine")
    async with battle(*people) as t:
        await t.do(A, "analeptic")
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes", C)
        assert t.hp == [4, 3, 1, 4]


async def test_a_borrowed_sword_burns_with_the_fan_but_has_no_bonus_from_the_borrower():
    people = Who(hand="analeptic borrowed"), Who(hand="slash", gear="vermilion"), Who(gear="vine")
    async with battle(*people) as t:
        await t.do(A, "analeptic")
        await t.do(A, "borrowed", B, victim=[C])
        await t.do(B, "slash")
        await t.do(B, "yes")
        assert (t.hp[C], t.bearing("emboldened")) == (2, [A])


async def test_a_lent_slash_takes_the_lords_analeptic_and_fan():
    lord = Who("liu_bei", "analeptic", "vermilion", role="lord")
    async with battle(lord, Who("zhao_yun", "dodge"), Who(gear="vine")) as t:
        await t.do(A, "analeptic")
        await t.do(A, "jijiang", C)
        await t.do(B, "longdan")
        await t.do(A, "yes")
        assert t.hp[C] == 1


async def test_recasting_does_not_renew_an_unanswered_jijiang():
    async with battle(Who("liu_bei", "iron_chain", role="lord"), Who("zhao_yun")) as t:
        await t.do(A, "jijiang", B)
        await t.do(A, "recast")
        assert t.options(A, "jijiang") == []


async def test_two_fire_slashes_on_a_spear_are_an_ordinary_slash():
    async with battle(Who(hand="fire_slash fire_slash", gear="serpent"), Who(gear="vine")) as t:
        await t.do(A, "serpent", B, cards="fire fire")
        assert t.hp[B] == 4


async def test_a_fire_slash_that_is_played_costs_keji():
    people = Who("lu_meng", "duel fire_slash dodge dodge", hp=1), Who(hand="thunder_slash")
    async with battle(*people) as t:
        await t.do(A, "duel", B)
        await t.do(B, "thunder_slash")
        await t.do(A, "fire_slash")
        await t.do(A, "end")
        assert t.waiting == (A, "discard")


async def test_a_halberds_second_target_takes_the_chain_and_then_the_slash():
    people = Who(hand="fire_slash", gear="halberd"), CHAINED, CHAINED, CHAINED
    async with battle(*people) as t:
        await t.do(A, "fire_slash", B, C)
        assert t.hp == [4, 3, 2, 3]


async def test_kylin_bow_and_guding_blade_do_nothing_along_a_chain():
    for weapon, hp in (("kylin", [4, 3, 3, 4]), ("guding", [4, 3, 3, 4])):
        far = Who(gear="hualiu", marks="chained")
        people = Who(hand="fire_slash", gear=weapon), Who(hand="duel", marks="chained"), far
        async with battle(*people) as t:
            await t.do(A, "fire_slash", B)
            assert (t.hp, t.waiting) == (hp, (A, "play"))


async def test_silver_lion_caps_a_bonus_that_comes_after_it_was_looked_at():
    async with battle(Who(hand="slash", gear="guding"), Who(gear="silver")) as t:
        await t.do(A, "slash", B)
        assert t.hp[B] == 3


async def test_silver_lion_on_a_later_link_spares_only_its_wearer():
    lion = Who(gear="silver", marks="chained")
    async with battle(Who(hand="analeptic fire_slash"), CHAINED, lion, CHAINED) as t:
        await t.do(A, "analeptic")
        await t.do(A, "fire_slash", B)
        assert t.hp == [4, 2, 3, 2]


async def test_silver_lion_heals_when_it_is_spent_as_another_card_or_a_cost():
    async with battle(Who("gan_ning", gear="silver", hp=1), Who(gear="hualiu")) as t:
        await t.do(A, "qixi", B)
        assert t.hp[A] == 2
    async with battle(Who("sun_quan", gear="silver", hp=1)) as t:
        await t.do(A, "zhiheng")
        assert t.hp[A] == 2


async def test_silver_lion_heals_a_lord_who_kills_a_loyalist():
    lord = Who(hand="slash", gear="silver", hp=1, role="lord")
    async with battle(lord, Who(hp=1, role="loyalist")) as t:
        await t.do(A, "slash", B)
        assert (t.hp[A], t.gear(A)) == (2, "")


async def test_damage_passes_on_with_its_nature_after_cao_cao_takes_the_card():
    people = Who(hand="fire_slash"), Who("cao_cao", marks="chained")
    async with battle(*people, Who(gear="vine", marks="chained")) as t:
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes")
        assert (t.hp[:3], t.hand(B)) == ([4, 3, 2], "fire_slash")


async def test_a_chain_goes_on_without_a_source_once_ganglie_has_killed_him():
    people = Who(hand="fire_slash", hp=1), Who("xiahou_dun", marks="chained")
    async with battle(*people, Who(hp=1, role="rebel", marks="chained"), Who(), seats=5) as t:
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes")
        assert [(each["seat"], each.get("killer")) for each in t.events("died")] == [
            (A, B),
            (C, None),
        ]


async def test_a_kill_along_a_chain_is_rewarded():
    people = Who(hand="thunder_slash"), CHAINED, Who(hp=1, role="rebel", marks="chained")
    async with battle(*people) as t:
        await t.do(A, "thunder_slash", B)
        assert t.held(A) == 3


async def test_a_fire_attack_on_oneself_starts_a_chain_and_feeds_kuanggu():
    people = Who("wei_yan", "fire_attack duel", marks="chained", hp=2), CHAINED, CHAINED
    async with battle(*people) as t:
        await t.do(A, "fire_attack", A)
        await t.do(A, "burn")
        assert t.hp == [3, 3, 3, 4]


async def test_kuanggu_measures_before_a_death_brings_the_next_link_nearer():
    people = Who("wei_yan", "fire_slash", hp=1), Who(hp=1, marks="chained"), CHAINED
    async with battle(*people, seats=6) as t:
        await t.do(A, "fire_slash", B)
        assert t.hp[:3] == [3, 0, 3]


async def test_a_chain_that_tianxiang_starts_comes_back_to_her_before_he_draws():
    people = Who(hand="fire_slash"), Who("xiao_qiao", "peach peach", marks="chained"), CHAINED
    async with battle(*people) as t:
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes", C, cards="peach")
        assert (t.waiting, t.held(C)) == ((B, "tianxiang"), 0)
        await t.do(B, "yes", C)
        assert (t.hp, t.held(C), t.bearing("chained")) == ([4, 3, 2, 4], 4, [B])


@pytest.mark.parametrize(("armor", "hp"), [("vine", 1), ("silver", 3), ("renwang", 2)])
async def test_moved_damage_meets_the_new_victims_armor_despite_qinggang(armor, hp):
    people = Who(hand="analeptic fire_slash", gear="qinggang"), Who("xiao_qiao", "peach")
    async with battle(*people, Who(gear=armor)) as t:
        await t.do(A, "analeptic")
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes", C)
        assert t.hp[C] == hp


async def test_tianxiang_moves_the_amount_from_before_her_silver_lion():
    async with battle(Who(hand="analeptic slash"), Who("xiao_qiao", "peach", "silver")) as t:
        await t.do(A, "analeptic")
        await t.do(A, "slash", B)
        await t.do(B, "yes", A)
        assert (t.hp[:2], t.held(A)) == ([2, 3], 2)


async def test_luoyi_counts_once_for_moved_damage_and_the_dead_draw_nothing():
    people = Who("xu_chu"), Who("xiao_qiao", "peach"), Who(hp=2)
    async with battle(*people, phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "slash", B)
        await t.do(B, "yes", C)
        assert (t.hp[C], t.held(C)) == (0, 0)


async def test_ice_sword_comes_before_tianxiang_and_not_again_after_it():
    people = Who(hand="slash", gear="ice"), Who("xiao_qiao", "peach"), Who(hand="duel")
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        assert t.waiting == (A, "ice_sword")
        await t.do(A, "no")
        await t.do(B, "yes", C)
        assert (t.hp[C], t.waiting) == (3, (A, "play"))


async def test_passed_lightning_can_be_moved_to_cao_cao_who_takes_it():
    holder = Who(judgement="lightning", marks="chained")
    people = holder, Who("xiao_qiao", "peach", marks="chained"), Who("cao_cao")
    async with battle(*people, top="slash-s7", phase="judgement") as t:
        await t.do(B, "yes", C)
        await t.do(C, "yes")
        assert (t.hp, t.hand(C).split()[0]) == ([1, 3, 1, 4], "lightning")
        assert [t.judgement(seat) for seat in (A, B, C, D)] == [""] * 4


async def test_losing_hp_and_normal_damage_leave_a_chain_alone():
    async with battle(Who("dian_wei", marks="chained"), CHAINED) as t:
        await t.do(A, "qiangxi", B)
        assert (t.hp, t.bearing("chained")) == ([3, 3, 4, 4], [A, B])


async def test_jizhi_draws_for_iron_chain_and_fire_attack_but_not_for_supply_shortage():
    async with battle(Who("huang_yueying", "iron_chain supply fire_attack"), Who(hand="duel")) as t:
        await t.do(A, "supply", C)
        for card in ("iron_chain", "fire_attack"):
            await t.do(A, card, B)
            assert t.waiting == (A, "jizhi")
            await t.do(A, "no")
