"""Each Battle card, and how it meets the standard cards and skills."""

from collections import Counter

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, battle, expanded, standard

CHAINED = Who(marks="chained")


def test_the_expansions_add_52_cards_and_16_generals_as_data_in_both_languages():
    pool = expanded()
    added = [card for name, card in pool.deck.items() if name not in standard().deck]
    assert Counter(card.suit for card in added) == dict.fromkeys(
        ("spade", "heart", "club", "diamond"), 13
    )
    assert len({(card.suit, card.rank) for card in added}) == 52
    assert (len(pool.deck), len(pool.generals)) == (160, 41)
    entries = (*pool.kinds.values(), *pool.catalog.abilities.values())
    assert all(each.name.zh and each.text.zh for each in entries)


@pytest.mark.parametrize("nature", ["fire", "thunder"])
async def test_a_slash_with_a_nature_sets_off_weapons_and_skills(nature):
    async with battle(
        Who("lu_bu", f"{nature}_slash", "kylin"), Who(hand="dodge", gear="hual")
    ) as t:
        await t.do(A, nature, B)
        assert t.table.prompt(B).about["left"] == 2
        await t.do(B, "dodge")
        await t.do(A, "yes")
        assert (t.gear(B), t.events("hp_changed")[-1]["nature"]) == ("", nature)


async def test_a_fire_slash_answers_an_invasion_and_is_a_dodge_to_zhao_yun():
    people = Who(hand="barbarian arrow"), Who("zhao_yun", "fire_slash thunder_slash")
    async with battle(*people) as t:
        await t.do(A, "barbarian")
        await t.do(B, "fire_slash")
        await t.do(A, "arrow")
        await t.do(B, "longdan:dodge")
        assert t.hp[B] == 4


async def test_crossbow_and_kongcheng_know_a_fire_slash():
    async with battle(Who(hand="fire_slash fire_slash", gear="crossbow"), Who("zhuge_liang")) as t:
        await t.do(A, "fire_slash", D)
        assert t.targets(A, "fire_slash") == [D]


async def test_jijiang_keeps_the_nature_of_the_slash():
    people = Who("liu_bei", role="lord"), Who("ma_chao", "fire_slash"), Who(), Who(gear="vine")
    async with battle(*people) as t:
        await t.do(A, "jijiang", D)
        await t.do(B, "fire_slash")
        assert t.hp[D] == 2


async def test_the_analeptics_bonus_is_public_is_not_for_a_duel_and_ends_with_the_turn():
    async with battle(Who(hand="analeptic duel")) as t:
        await t.do(A, "analeptic")
        await t.do(A, "duel", B)
        assert (t.hp[B], t.bearing("emboldened")) == (3, [A])
        await t.do(A, "end")
        assert t.bearing("emboldened") == []


async def test_the_analeptics_bonus_is_for_each_target_but_is_not_added_again_along_a_chain():
    attacker = Who(hand="analeptic fire_slash", gear="halberd")
    async with battle(attacker, CHAINED, Who(), CHAINED) as t:
        await t.do(A, "analeptic")
        await t.do(A, "fire_slash", B, C)
        assert t.hp == [4, 2, 2, 2]


async def test_luoyi_is_not_added_again_along_a_chain():
    async with battle(Who("xu_chu", "fire_slash"), CHAINED, CHAINED, phase="draw") as t:
        await t.do(A, "yes")
        await t.do(A, "fire_slash", B)
        assert t.hp == [4, 2, 2, 4]


async def test_an_analeptic_is_no_peach_to_jiuyuan_or_jijiu():
    people = Who(hand="slash"), Who("hua_tuo", "analeptic-s", hp=1)
    async with battle(*people) as t:
        await t.do(A, "slash", B)
        assert [option.as_ for option in t.options(B)] == ["analeptic", None]


async def test_fire_attack_burns_for_a_card_of_the_suit_shown():
    people = Who(hand="fire_attack slash-s7 slash-c2"), Who(hand="duel-c peach", gear="vine")
    async with battle(*people) as t:
        await t.do(A, "fire_attack", B)
        await t.choose(B, "duel")
        await t.do(A, "burn")
        assert (t.hp[B], t.hand(B), t.table.view(A).private["hand"]) == (
            2,
            "duel peach",
            ["slash-s7"],
        )


@pytest.mark.parametrize(("general", "suit"), [(None, "♠"), ("xiao_qiao", "♥")])
async def test_fire_attack_asks_for_the_suit_by_name(general, suit):
    async with battle(Who(hand="fire_attack duel-c"), Who(general, "slash-s7")) as t:
        await t.do(A, "fire_attack", B)
        assert t.table.prompt(A).label.en == f"Fire Attack: discard a {suit} from your hand?"
        assert suit in t.game.asker.waiting[0].label.zh


async def test_nobody_learns_whether_one_who_discards_nothing_held_the_suit():
    frames = []
    for card in ("slash-c2", "slash-s7"):
        async with battle(Who(hand=f"fire_attack {card}"), Who(hand="duel-c")) as t:
            await t.do(A, "fire_attack", B)
            await t.do(A, "spare")
            frames.append([t.table.frames[viewer] for viewer in (B, None)])
    assert frames[0] == frames[1]


async def test_iron_chain_chains_and_unchains():
    async with battle(Who(hand="iron_chain"), CHAINED) as t:
        await t.do(A, "iron_chain", A, B)
        assert t.bearing("chained") == [A]


async def test_lightning_passes_along_a_chain_even_from_the_dead():
    people = Who(judgement="lightning", hp=1, marks="chained"), Who(), CHAINED
    async with battle(*people, phase="judgement") as t:
        assert (t.seen(A)["dead"], t.hp[C], t.bearing("chained")) == (True, 1, [])


async def test_a_victims_skills_come_before_the_damage_passes():
    people = Who(hand="fire_slash"), Who("cao_cao", marks="chained"), CHAINED
    async with battle(*people) as t:
        await t.do(A, "fire_slash", B)
        assert (t.waiting, t.hp[C]) == ((B, "jianxiong"), 4)
        await t.do(B, "yes")
        assert t.hp[C] == 3


@pytest.mark.parametrize(("general", "reached"), [(None, [B, D]), ("huang_yueying", [B, C, D])])
async def test_supply_shortage_reaches_distance_1(general, reached):
    async with battle(Who(general, "supply")) as t:
        assert t.targets(A, "supply") == reached


@pytest.mark.parametrize(("hand", "hp"), [("", 2), ("duel", 3)])
async def test_guding_blade_punishes_an_empty_hand(hand, hp):
    async with battle(Who(hand="slash", gear="guding"), Who(hand=hand)) as t:
        await t.do(A, "slash", B)
        assert t.hp[B] == hp


@pytest.mark.parametrize(
    ("armor", "answer", "hp"), [("vine", "yes", 2), ("vine", "no", 4), ("renwang", "yes", 4)]
)
async def test_vermilion_fan_sets_a_slash_alight_and_keeps_its_colour(armor, answer, hp):
    async with battle(Who(hand="slash-s", gear="vermilion"), Who(gear=armor)) as t:
        await t.do(A, "slash", B)
        await t.do(A, answer)
        assert t.hp[B] == hp


async def test_vermilion_fan_works_on_a_cardless_slash_but_not_on_a_thunder_slash():
    people = Who("xiahou_yuan", "thunder_slash", "vermilion"), Who(gear="vine")
    async with battle(*people, phase="start") as t:
        for answer in (("yes", B), ("yes",), ("no",), ("thunder_slash", B)):
            await t.do(A, *answer)
        assert (t.hp[B], t.waiting) == (1, (A, "play"))


async def test_vine_armor_stops_an_invasion_but_not_a_duel():
    async with battle(Who(hand="barbarian duel"), Who(gear="vine")) as t:
        await t.do(A, "barbarian")
        assert t.hp == [4, 4, 3, 3]
        await t.do(A, "duel", B)
        assert t.hp[B] == 3


@pytest.mark.parametrize("card", ["slash", "fire_slash"])
async def test_qinggang_sword_ignores_vine_armor_both_ways(card):
    async with battle(Who(hand=card, gear="qinggang"), Who(gear="vine")) as t:
        await t.do(A, card, B)
        assert t.hp[B] == 3


async def test_qinggang_sword_does_not_reach_damage_that_comes_back_along_a_chain():
    victim = Who("xiao_qiao", "peach", "vine", marks="chained")
    async with battle(Who(hand="fire_slash", gear="qinggang"), victim, CHAINED) as t:
        await t.do(A, "fire_slash", B)
        await t.do(B, "yes", C)
        assert t.hp[B : C + 1] == [1, 3]


async def test_qinggang_sword_ignores_silver_lion_but_not_its_healing():
    people = Who("pang_de", "analeptic slash", "qinggang"), Who(hand="dodge", gear="silver", hp=3)
    for answer, hp in (("pass", 1), ("dodge", 4)):
        async with battle(*people) as t:
            await t.do(A, "analeptic")
            await t.do(A, "slash", B)
            await t.do(B, answer)
            if answer == "dodge":
                await t.do(A, "yes")
            assert t.hp[B] == hp


async def test_silver_lion_heals_when_it_is_replaced_or_taken():
    async with battle(Who(hand="vine", gear="silver", hp=2)) as t:
        await t.do(A, "vine")
        assert t.hp[A] == 3
    async with battle(Who(hand="snatch", hp=2), Who(gear="silver", hp=2)) as t:
        await t.do(A, "snatch", B)
        assert t.hp[:2] == [2, 3]


async def test_silver_lion_blunts_lightning_and_does_not_heal_the_dead():
    async with battle(Who(gear="silver", judgement="lightning", hp=1), phase="judgement") as t:
        assert [(each["cause"], each["amount"]) for each in t.events("hp_changed")] == [
            ("damage", 1)
        ]
        assert t.seen(A)["dead"]


async def test_hualiu_keeps_a_neighbour_out_of_range():
    async with battle(Who(hand="slash"), Who(gear="hualiu")) as t:
        assert t.targets(A, "slash") == [D]
