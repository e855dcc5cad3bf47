"""Each card, by itself."""

import pytest

from tests.actors.games.sanguosha.kit import A, B, C, D, Who, match, standard


async def test_slash_hurts_one_neighbour_once_a_phase():
    async with match(Who(hand="slash slash")) as t:
        assert t.targets(A, "slash") == [B, D]
        await t.do(A, "slash", B)
        assert (t.hp[B], t.options(A, "slash"), t.discards) == (3, [], "slash")


async def test_dodge_cancels_a_slash_and_is_no_use_otherwise():
    async with match(Who(hand="slash dodge"), Who(hand="dodge")) as t:
        assert not t.options(A, "dodge")
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        assert (t.hp[B], t.discards) == (4, "dodge slash")


async def test_peach_heals_only_the_wounded():
    async with match(Who(hand="peach peach", hp=3)) as t:
        await t.do(A, "peach")
        assert (t.hp[A], t.options(A, "peach")) == (4, [])


async def test_dismantle_discards_from_any_area_at_any_distance():
    cy = Who(hand="peach", gear="crossbow", judgement="lightning")
    async with match(Who(hand="dismantle"), Who(), cy) as t:
        assert t.targets(A, "dismantle") == [C]
        await t.do(A, "dismantle", C)
        assert [item.id for item in t.options(A)[0].inputs[0].items] == [
            "p2.hand#1",
            "crossbow-c1",
            "lightning-s1",
        ]
        await t.choose(A, "lightning")
        assert t.discards == "lightning dismantle"


async def test_dismantle_does_nothing_if_the_window_has_emptied_its_target():
    async with match(Who(hand="dismantle nullification"), Who(hand="nullification")) as t:
        await t.do(A, "dismantle", B)
        for seat, option in ((A, "pass"), (B, "null"), (A, "null")):
            await t.do(seat, option)
        assert t.waiting == (A, "play")


async def test_snatch_takes_a_card_that_only_those_two_see():
    async with match(Who(hand="snatch"), Who(hand="peach"), Who(hand="dodge")) as t:
        assert t.targets(A, "snatch") == [B]
        await t.do(A, "snatch", B)
        assert t.hand(A) == "peach"
        for viewer in (A, B, C, None):
            (taken,) = [e for e in t.table.events(viewer, "cards_moved") if e["reason"] == "take"]
            assert ("cards" in taken) == (viewer in (A, B))


async def test_duel_hurts_the_first_who_plays_no_slash():
    async with match(Who(hand="duel slash"), Who(), Who(hand="slash")) as t:
        await t.do(A, "duel", C)
        await t.do(C, "slash")
        await t.do(A, "slash")
        assert t.hp == [4, 4, 3, 4]


async def test_borrowed_sword_needs_a_weapon_and_a_victim_in_its_range():
    async with match(Who(hand="borrowed_sword"), Who(hand="slash", gear="crossbow")) as t:
        assert t.targets(A, "borrowed_sword") == [B]
        assert t.targets(A, "borrowed_sword", "victim") == [A, C]
        await t.do(A, "borrowed_sword", victim=[C])
        await t.do(B, "pass")
        assert (t.hand(A), t.gear(B)) == ("crossbow", "")


async def test_something_from_nothing_draws_two():
    async with match(Who(hand="something"), top="peach dodge") as t:
        await t.do(A, "something")
        assert t.hand(A) == "peach dodge"


async def test_of_simultaneous_nullifications_only_the_first_in_action_order_is_spent():
    holder = Who(hand="nullification")
    async with match(holder, Who(hand="something"), holder, active=B) as t:
        await t.do(B, "something")
        await t.do(A, "nullification")
        await t.do(C, "nullification")
        await t.do(A, "pass")
        assert (t.hand(A), t.hand(B), t.hand(C)) == ("nullification", "", "")


@pytest.mark.parametrize(
    ("trick", "answer"), [("barbarian_invasion", "slash"), ("arrow_barrage", "dodge")]
)
async def test_invasion_and_barrage_hurt_everyone_else_who_does_not_answer(trick, answer):
    async with match(Who(hand=trick), Who(), Who(hand=answer)) as t:
        await t.do(A, trick)
        await t.do(C, answer)
        assert t.hp == [4, 3, 4, 3]
        assert [event["kind"] for event in t.events("card_played")] == [answer]


async def test_peach_garden_heals_everyone():
    async with match(Who(hand="peach_garden", hp=3), Who(hp=1)) as t:
        await t.do(A, "peach_garden")
        assert t.hp == [4, 2, 4, 4]


async def test_harvest_leaves_the_last_no_choice():
    async with match(Who(hand="harvest"), seats=2, top="peach dodge") as t:
        await t.do(A, "harvest")
        await t.choose(A, "dodge")
        assert (t.hand(A), t.hand(B)) == ("dodge", "peach")


@pytest.mark.parametrize(("judged", "plays"), [("peach-h", B), ("dodge-d", C)])
async def test_indulgence_skips_the_play_phase_unless_the_judgement_is_a_heart(judged, plays):
    async with match(Who(hand="indulgence"), top=judged) as t:
        await t.do(A, "indulgence", B)
        await t.do(A, "end")
        assert (t.waiting, t.judgement(B), t.held(B)) == ((plays, "play"), "", 2)


@pytest.mark.parametrize(
    ("judged", "strikes"),
    [("duel-s1", False), ("ice_sword", True), ("slash-s9", True), ("slash-s10", False)],
)
async def test_lightning_strikes_on_a_spade_from_two_to_nine(judged, strikes):
    async with match(Who(judgement="lightning"), top=judged, phase="judgement") as t:
        assert (t.hp[A], t.judgement(B)) == ((1, "") if strikes else (4, "lightning"))


async def test_nobody_is_given_a_second_lightning():
    async with match(Who(hand="lightning lightning")) as t:
        await t.do(A, "lightning")
        assert (t.judgement(A), t.options(A, "lightning")) == ("lightning", [])


async def test_delayed_tricks_resolve_newest_first():
    async with match(Who(judgement="lightning indulgence"), top="peach peach", phase="start") as t:
        reasons = [event["reason"] for event in t.events("judged") if event["final"]]
        assert reasons == ["indulgence", "lightning"]


async def test_new_equipment_replaces_the_old_in_its_slot():
    async with match(Who(hand="halberd", gear="crossbow red_hare")) as t:
        await t.do(A, "halberd")
        assert (t.gear(A), t.discards) == ("red_hare halberd", "crossbow")


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [
        *[("crossbow", 1), ("qinggang_sword", 2), ("double_swords", 2), ("ice_sword", 2)],
        *[("green_dragon_blade", 3), ("serpent_spear", 3), ("stone_axe", 3), ("halberd", 4)],
        ("kylin_bow", 5),
    ],
)
async def test_each_weapon_has_its_range(weapon, reach):
    async with match(Who(hand="slash", gear=weapon), seats=10) as t:
        assert t.targets(A, "slash") == [s for s in range(1, 10) if min(s, 10 - s) <= reach]


@pytest.mark.parametrize("horse", ["red_hare", "ferghana", "violet_stallion"])
async def test_an_offensive_horse_brings_others_nearer(horse):
    async with match(Who(gear=horse)) as t:
        assert t.table.view(A).public["reach"]["distances"] == {"1": 1, "2": 1, "3": 1}


@pytest.mark.parametrize("horse", ["shadow_runner", "hex_mark", "yellow_hoof"])
async def test_a_defensive_horse_keeps_others_further(horse):
    async with match(Who(hand="slash"), Who(gear=horse)) as t:
        assert t.targets(A, "slash") == [D]


async def test_crossbow_lifts_the_limit():
    async with match(Who(hand="slash slash slash", gear="crossbow")) as t:
        for _ in range(3):
            await t.do(A, "slash", B)
        assert t.hp[B] == 1


async def test_qinggang_sword_goes_through_renwang_shield():
    async with match(Who(hand="slash-s", gear="qinggang"), Who(gear="renwang")) as t:
        await t.do(A, "slash", B)
        assert t.hp[B] == 3


async def test_double_swords_draw_from_one_of_the_other_gender_with_no_hand():
    async with match(Who(hand="slash", gear="double_swords"), Who("zhen_ji")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        assert (t.held(A), t.hp[B]) == (1, 2)


async def test_ice_sword_trades_the_damage_for_two_cards():
    async with match(Who(hand="slash", gear="ice_sword"), Who(gear="crossbow red_hare")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes")
        await t.choose(A, "red_hare")
        assert (t.hp[B], t.gear(B)) == (4, "")


async def test_green_dragon_blade_follows_up_again_and_again():
    ann = Who(hand="slash slash slash", gear="green_dragon")
    async with match(ann, Who(hand="dodge dodge")) as t:
        await t.do(A, "slash", B)
        for _ in range(2):
            await t.do(B, "dodge")
            await t.do(A, "slash")
        assert t.hp[B] == 3


async def test_serpent_spear_also_answers_a_duel():
    async with match(Who(hand="duel"), Who(hand="peach dodge", gear="serpent_spear")) as t:
        await t.do(A, "duel", B)
        await t.do(B, "serpent_spear")
        assert (t.hp[A], t.hand(B)) == (3, "")


async def test_stone_axe_is_not_offered_without_two_other_cards():
    async with match(Who(hand="slash peach", gear="stone_axe"), Who(hand="dodge")) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        assert t.waiting == (A, "play")


async def test_halberd_needs_the_last_hand_card_and_works_under_borrowed_sword():
    async with match(Who(hand="slash peach", gear="halberd")) as t:
        assert t.options(A, "slash")[0].inputs[0].max == 1
    async with match(Who(hand="borrowed_sword"), Who(hand="slash", gear="halberd")) as t:
        await t.do(A, "borrowed_sword", victim=[C])
        await t.do(B, "slash", also=[A, D])
        assert t.hp == [3, 4, 3, 3]


async def test_kylin_bow_shoots_the_horse_of_its_holders_choice():
    async with match(Who(hand="slash", gear="kylin_bow"), Who(gear="red_hare hex_mark")) as t:
        await t.do(A, "slash", B)
        await t.do(A, "yes", cards="hex_mark")
        assert (t.gear(B), t.hp[B]) == ("red_hare", 3)


async def test_eight_trigrams_also_answers_arrow_barrage():
    async with match(Who(hand="arrow_barrage"), Who(gear="eight_trigrams"), top="peach") as t:
        await t.do(A, "arrow_barrage")
        await t.do(B, "eight_trigrams")
        assert t.hp == [4, 4, 3, 3]


async def test_renwang_shield_stops_only_black_slashes():
    async with match(Who(hand="slash-c slash-d", gear="crossbow"), Who(gear="renwang")) as t:
        await t.do(A, "slash-c", B)
        assert t.hp[B] == 4
        await t.do(A, "slash-d", B)
        assert t.hp[B] == 3


def test_the_deck_is_two_packs_of_fifty_two_and_four_ex_cards():
    faces = [(card.suit, card.rank) for card in standard().deck.values()]
    extra = {("diamond", 12), ("heart", 12), ("spade", 2), ("club", 2)}
    assert len(faces) == 108
    assert all(faces.count(face) == 2 + (face in extra) for face in faces)
