"""What version 2 of the rules changed, what version 1 keeps, and what prompts and the log say."""

import pytest
from attrs import evolve

from actors.testing.scenario import scenario
from tests.actors.games.sanguosha.kit import GAME, LIBRARY, STANDARD, A, B, C, Who, battle, match
from tests.actors.games.sanguosha.test_game import take_defaults


@pytest.mark.parametrize("has_begun", [False, True])
async def test_one_of_two_who_concedes_dies_and_loses(has_begun):
    async with scenario(GAME, seats=2) as t:
        await take_defaults(t, lambda: not has_begun or t.view(None).public["round"])
        await t.concede(0)
        assert t.ended.winners == (1,)
        assert "killer" not in t.events(None, "died")[0]
        assert all("role" in each for each in t.view(None).public["seats"].values())


async def test_a_rebel_who_concedes_rewards_nobody_and_the_card_goes_on():
    people = Who(hand="barbarian"), Who(hand="slash", role="rebel"), Who(hand="slash")
    async with match(*people) as t:
        await t.do(A, "barbarian")
        await t.table.concede(B)
        await t.pass_for_the_helpless()
        assert (t.seen(B)["dead"], t.held(A), t.waiting) == (True, 0, (C, "respond"))


async def test_one_who_concedes_while_asked_invokes_nothing():
    async with battle(Who(hand="duel"), Who("pang_tong", hp=1)) as t:
        await t.do(A, "duel", B)
        await t.table.concede(B)
        assert (t.events("skill_used"), t.waiting) == ([], (A, "play"))


async def test_a_card_declared_by_one_who_then_concedes_does_nothing():
    async with battle(Who("yu_ji", "dodge")) as t:
        await t.do(A, "guhuo:slash", B)
        await t.table.concede(A)
        await take_defaults(t.table, lambda: t.events("turn_began")[1:])
        assert (t.hp[B], t.discards) == (4, "dodge")


async def test_in_version_1_a_concession_leaves_the_character_alive():
    async with scenario(evolve(GAME, version=1), seats=2) as t:
        await t.concede(0)
        assert (t.ended, t.events(None, "died")) == (None, [])


@pytest.mark.parametrize(("version", "drawn"), [(1, "slash slash"), (2, "peach duel")])
async def test_guanxing_that_runs_out_keeps_the_order(version, drawn):
    layout = {"top": "peach duel dodge snatch", "pool": LIBRARY.pool(STANDARD, (), version)}
    async with match(Who("zhuge_liang"), phase="start", version=version, **layout) as t:
        await t.table.wait(3 * 20 + 1)
        assert t.hand(A) == drawn


async def test_guanxing_can_still_put_them_all_at_the_bottom():
    async with match(Who("zhuge_liang"), top="peach duel dodge snatch", phase="start") as t:
        for option in ("yes", "choose", "bury"):
            await t.do(A, option)
        await t.choose(A, "snatch dodge duel peach")
        assert (t.hand(A), t.game.state.draw_pile.cards[-1].kind.id) == ("slash slash", "peach")


def last_line(t, kind):
    return t.events(kind)[-1]["label"]


async def test_a_duel_is_asked_about_as_its_users_own():
    async with battle(Who("ma_chao", "duel slash"), Who("sima_yi", "slash")) as t:
        await t.do(A, "duel", B)
        assert t.table.prompt(B).label.en == "Duel from Ma Chao (Ann): answer with Slash?"
        await t.do(B, "slash")
        assert t.table.prompt(A).label.en == "Your Duel against Sima Yi (Bo): answer with Slash?"


async def test_prompts_and_the_log_say_who_does_what_to_whom():
    people = Who("ma_chao", "fire_slash"), Who("sima_yi", "dodge")
    ann, bo = "Ma Chao (Ann)", "Sima Yi (Bo)"
    async with battle(*people) as t:
        await t.do(A, "fire_slash", B)
        assert t.table.prompt(A).label.en == f"{ann} uses Fire Slash on {bo}. Use Tieji?"
        await t.do(A, "yes")
        assert t.table.prompt(B).label.en == f"{ann} judges for Tieji: Slash ♠7. Use Guicai?"
        await t.do(B, "no")
        assert last_line(t, "judged") == "Slash ♠7: Tieji has no effect."
        assert t.table.prompt(B).label.en == f"Fire Slash from {ann}: answer with Dodge?"
        await t.do(B, "pass")
        assert last_line(t, "hp_changed") == f"{bo} takes 1 fire damage from {ann}, and has 2 HP."


@pytest.mark.parametrize(("version", "asked"), [(1, "stone_axe"), (2, "play")])
async def test_only_version_1_offers_stone_axe_against_the_dead(version, asked):
    people = Who(hand="slash dodge dodge", gear="stone_axe"), Who("zhang_jiao", "dodge", hp=1)
    pool = LIBRARY.pool((*STANDARD, "wind"), (), version)
    async with match(*people, top="duel-s", pool=pool, version=version) as t:
        await t.do(A, "slash", B)
        await t.do(B, "dodge")
        await t.do(B, "yes", B)
        assert (t.seen(B)["dead"], t.waiting) == (True, (A, asked))


async def test_the_log_says_where_a_card_is_put():
    async with battle(Who(hand="slash"), Who("zhou_tai", hp=1), top="duel-s") as t:
        await t.do(A, "slash", B)
        lines = [each.get("label") for each in t.events("cards_moved")]
        assert "Moved to Zhou Tai (Bo)'s scars: Duel ♠A." in lines
    async with battle(Who(hand="harvest"), Who(hand="duel"), top="duel duel peach peach") as t:
        await t.do(A, "harvest")
        await t.table.concede(B)
        await t.table.concede(C)
        await take_defaults(t.table, lambda: not t.table.view(None).public["shown"])
        lines = [each.get("label") for each in t.events("cards_moved")]
        assert "Moved to the discard pile: Peach ♥3, Peach ♥4." in lines


async def test_the_log_of_a_true_claim_and_of_a_chain():
    ann, bo = "Yu Ji (Ann)", "Soldier (Bo)"
    async with battle(Who("yu_ji", "iron_chain-s11"), Who(marks="chained"), seats=2) as t:
        start = len(t.events())
        await t.do(A, "guhuo:iron_chain", A, B)
        await t.do(B, "no")
        assert [each["label"] for each in t.events()[start:] if "label" in each] == [
            f"{ann} claims that a face-down card is Iron Chain, naming {ann}, {bo}.",
            f"{ann} puts a card face down.",
            f"{ann} shows Iron Chain ♠J.",
            f"{ann} uses Iron Chain ♠J (by Guhuo) on {ann}, {bo}.",
            f"{ann} is chained.",
            f"{bo} is unchained.",
        ]
        assert t.events("revealed")[0]["seat"] == A


def test_the_rules_name_no_gesture_or_command_since_models_read_them_too():
    text = GAME.how_to_play.en + GAME.how_to_play.read("zh")
    assert [word for word in ("Tap ", "Confirm", "/cards", "长按") if word in text] == []
