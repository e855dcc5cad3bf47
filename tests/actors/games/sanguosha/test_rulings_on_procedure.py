"""Rulings 28 to 45, on judgement, skills, dying and victory. Each follows from the rules."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, match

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
