"""Two tables that differ only in a hidden card must send the same to all who may not know it."""

import pytest
from attrs import evolve

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, battle

SLASHER = Who(hand="slash")

# Each has the two cards, who may know, the people with `?` for the card, the layout, the answers.
CASES = {
    "guidao": (
        ("duel-s", "duel-d"),
        [B],
        [Who(judgement="indulgence"), Who("zhang_jiao", "?")],
        {"phase": "judgement"},
        [(B, "no")],
    ),
    "shensu": (
        ("crossbow", "dodge"),
        [A],
        [Who("xiahou_yuan", "?")],
        {"phase": "draw"},
        [(A, "no")],
    ),
    "kanpo": (
        ("duel-s", "duel-d"),
        [B],
        [Who(hand="something"), Who("wolong", "?")],
        {},
        [(A, "something"), (B, "pass")],
    ),
    "analeptic": (
        ("analeptic", "duel"),
        [B],
        [SLASHER, Who(hand="?", hp=1), Who(hand="peach")],
        {},
        [(A, "slash", B), (B, "pass"), (B, "pass"), (C, "peach")],
    ),
    "huangtian": (
        ("dodge", "duel"),
        [A],
        [Who("lu_bu", "?"), Who("zhang_jiao", role="lord")],
        {},
        [(A, "end")],
    ),
    "luanji": (("duel-s", "duel-c"), [A], [Who("yuan_shao", "? slash-s")], {}, [(A, "end")]),
    "lianhuan": (("duel-c", "duel-s"), [A], [Who("pang_tong", "?")], {}, [(A, "end")]),
    "qiangxi": (("crossbow", "dodge"), [A], [Who("dian_wei", "?")], {}, [(A, "qiangxi", B)]),
    "hongyan": (
        ("duel-s", "peach"),
        [A, B],
        [Who("liu_bei", "?"), Who("xiao_qiao")],
        {},
        [(A, "rende", B)],
    ),
    "fenji": (
        ("duel", "crossbow"),
        [A, B],
        [Who(hand="snatch"), Who(hand="?"), Who("zhou_tai")],
        {},
        [(A, "snatch", B), (B, "pass"), (C, "yes")],
    ),
    "mengjin": (
        ("duel", "crossbow"),
        [B],
        [Who("pang_de", "slash"), Who(hand="dodge ?")],
        {},
        [(A, "slash", B), (B, "dodge")],
    ),
    "a declared dodge": (
        ("dodge", "duel"),
        [B],
        [SLASHER, Who("yu_ji", "?")],
        {},
        [(A, "slash", B), (B, "guhuo"), (A, "yes"), (D, "no")],
    ),
    "a declared nullification": (
        ("nullification", "duel"),
        [B],
        [Who(hand="something"), Who("yu_ji", "?")],
        {},
        [(A, "something"), (B, "guhuo"), (C, "yes")],
    ),
    "a declared last card": (
        ("slash-s", "peach"),
        [A],
        [Who("yu_ji", "?", "halberd"), Who(gear="renwang")],
        {},
        [(A, "guhuo:slash", B, C)],
    ),
}


async def play_out(card, people, layout, answers):
    """The kit answers for nobody here, so the same answers fit only if the same seats are asked."""
    people = [evolve(who, hand=who.hand.replace("?", card)) for who in people]
    async with battle(*people, **layout, passes=False) as t:
        if people[A].judgement:
            await t.do(B, "pass")
        for answer in answers:
            await t.do(*answer)
        return dict(t.table.frames)


@pytest.mark.parametrize("name", CASES)
async def test_a_hidden_card_changes_nothing_for_the_others(name):
    cards, knowing, *rest = CASES[name]
    one, other = [await play_out(card, *rest) for card in cards]
    assert [viewer for viewer in one if one[viewer] != other[viewer]] == knowing


@pytest.mark.parametrize(("gear", "is_asked"), [("qinggang", True), ("red_hare", False)])
async def test_with_no_hand_guidao_is_asked_only_for_black_equipment(gear, is_asked):
    people = Who(judgement="supply"), Who("zhang_jiao", gear=gear)
    async with battle(*people, phase="judgement") as t:
        assert t.waiting == ((B, "guidao") if is_asked else (A, "play"))


async def test_a_later_challenger_is_never_known():
    frames = []
    for answer in ("yes", "no"):
        async with battle(Who("yu_ji", "duel")) as t:
            for each in ((A, "guhuo:duel", B), (D, answer), (C, "yes"), (B, "no")):
                await t.do(*each)
            frames.append([t.table.frames[viewer] for viewer in (A, B, C, None)])
    assert frames[0] == frames[1]


async def test_a_card_shown_for_fire_attack_cannot_be_singled_out_afterwards():
    async with battle(Who(hand="fire_attack snatch"), Who(hand="duel dodge")) as t:
        await t.do(A, "fire_attack", B)
        await t.choose(B, "duel")
        await t.do(A, "spare")
        await t.do(A, "snatch", B)
        assert "duel" not in str([t.table.prompt(A), t.table.view(A).public])
