import re

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.sanguosha import (
    CONFIRM,
    NO_HURRY,
    POLYMATH,
    answer,
    card,
    lit_seats,
    press,
    seat,
    sit_as_polymath,
    skill,
    stage,
    switch_off_passing,
    tap,
    use_whatever_is_lit,
)
from tests.web.visitors import PHONE, button, create_table, next_turn, play_out


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    with House(tmp_path_factory.mktemp("house"), "--package", POLYMATH) as running:
        yield running


def log(page):
    return page.get_by_role("log")


def cards_in(page, zone):
    faces = page.locator(f"{zone} [data-card]")
    return faces.evaluate_all("faces => faces.map(face => face.dataset.card)")


def test_a_game_is_played_to_its_end_on_the_board_then_watched_and_replayed(visit):
    page = visit(name="<b>(Ann*</b>", size=PHONE)
    switch_off_passing(page)
    route = create_table(page, "sanguosha", seats=2, bots=1, seed=1, **NO_HURRY)
    watcher = visit(route, name="Bo", language="zh", size=PHONE)
    expect(watcher.locator(".sgs-role:not(.living *)")).to_have_text(["主公"])

    play_out(page, lambda kind: use_whatever_is_lit(page))

    expect(seat(page, 0).locator(".person")).to_contain_text("<b>(Ann*</b>")
    expect(watcher.locator(".sgs-seat .sgs-role")).to_have_count(2)
    expect(watcher.locator(".sgs-stamp.won").first).to_have_text("胜利")
    expect(watcher.locator(".sgs-hand [data-card]")).to_have_count(0)

    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("link", name="Replay").click()
    page.get_by_label("Seen by").select_option("all")
    expect(page.locator(".sgs-seat .sgs-role")).to_have_count(2)
    while not page.locator(".sgs-trail .sgs-card").count():
        page.get_by_label("Step forward").click()
    expect(page.locator(".sgs-peek")).to_have_count(1)
    page.get_by_label("To the end").click()
    expect(page.locator(".sgs-stamp.won").first).to_be_visible()


def test_a_card_lights_its_targets_and_a_player_may_change_his_mind(visit):
    page = visit()
    stage(page)
    assert lit_seats(page) == []

    tap(card(page, "slash"))
    assert lit_seats(page) == [1, 3]
    expect(seat(page, 2)).to_contain_text("2 away")
    expect(page.locator(CONFIRM)).to_be_disabled()
    tap(seat(page, 1), card(page, "duel"))
    expect(seat(page, 1)).to_have_attribute("aria-pressed", "true")
    assert lit_seats(page) == [2, 3]
    page.keyboard.press("Escape")
    expect(page.locator(".sgs-game [aria-pressed=true]")).to_have_count(0)

    for thing in (card(page, "dodge"), seat(page, 1), seat(page, 3)):
        thing.press("Enter")
    expect(page.locator(".headline")).to_contain_text("Slash (Longdan) →")
    answer(page)

    expect(seat(page, 3).get_by_label("3 of 4 HP")).to_be_visible()
    expect(seat(page, 1).get_by_label("4 of 4 HP")).to_be_visible()
    tap(card(page, "slash"))
    expect(page.get_by_role("dialog")).to_contain_text("Once per Play phase")


def test_a_weapon_turns_two_cards_into_a_slash(visit):
    page = visit(size=PHONE, motion=True)
    stage(page)
    tap(card(page, "serpent_spear"))
    answer(page)

    tap(skill(page, "serpent_spear"), card(page, "duel"))
    assert lit_seats(page) == []
    tap(card(page, "harvest"), seat(page, 2))
    answer(page)

    expect(seat(page, 2).get_by_label("3 of 4 HP")).to_be_visible()
    expect(page.locator(".sgs-trail .guise")).to_have_text(["→ Slash", "→ Slash"])


def test_two_seats_are_named_in_order_for_lijian_and_a_borrowed_sword(visit):
    page = visit()
    stage(page)
    names = {n: seat(page, n).locator(".head bdi").inner_text() for n in (1, 2, 3)}

    tap(card(page, "borrowed_sword"), seat(page, 2))
    expect(page.locator(".headline")).to_contain_text("Whom he must Slash")
    tap(seat(page, 1))
    expect(page.locator(".headline")).to_contain_text(f"→ {names[2]} → {names[1]}")
    assert answer(page) == "nullify"
    expect(log(page)).to_contain_text(f"on {names[2]}, naming {names[1]}")
    assert press(page, "pass_all") == "play"

    tap(skill(page, "lijian"), card(page, "dodge"), seat(page, 3), seat(page, 1))
    answer(page)
    expect(log(page)).to_contain_text(f"{names[3]} uses Duel (by Lijian) on {names[1]}")


def test_cards_are_picked_from_another_player_and_from_a_harvest(visit):
    page = visit(size=PHONE)
    stage(page)
    tap(card(page, "dismantle"), seat(page, 2))
    answer(page)
    assert press(page, "pass_all") == "choose"
    expect(page.locator(".sgs-tray .sgs-card")).to_have_count(2)
    tap(page.get_by_label("Hand (1)"))
    answer(page)
    expect(seat(page, 2).get_by_label("0 cards in hand")).to_be_visible()
    expect(seat(page, 2).locator(".sgs-gear")).to_have_count(1)

    tap(card(page, "harvest"))
    answer(page)
    assert press(page, "pass_all") == "choose"
    *_, wanted = laid_out = cards_in(page, ".sgs-tray")
    tap(page.locator(f".sgs-tray [data-card={wanted}]"))
    page.evaluate("() => { Math.random = () => 0; }")
    page.locator(CONFIRM).click()

    # He has passed for the whole of this Harvest, so his page passes in its other three windows.
    expect(page.locator(".action-bar")).to_have_attribute("data-kind", "play", timeout=15_000)
    assert len(laid_out) == 4
    assert wanted in cards_in(page, ".sgs-hand")


def test_guanxing_puts_the_cards_that_are_tapped_on_top(visit):
    page = visit()
    sit_as_polymath(page)
    press(page, "yes")
    _, second, _, fourth = cards_in(page, ".sgs-tray")

    tap(*(page.locator(f".sgs-tray [data-card={each}]") for each in (fourth, second)))
    expect(page.locator(".sgs-tray .sgs-tick")).to_have_text(["2", "1"])
    answer(page)
    assert answer(page) == "play"

    assert cards_in(page, ".sgs-hand")[-2:] == [fourth, second]


def test_yiji_gives_one_card_away_and_keeps_the_other(visit):
    page = visit(language="zh", size=PHONE)
    stage(page)
    tap(card(page, "duel"), seat(page, 1))
    answer(page)
    assert press(page, "pass_all") == "respond"
    expect(page.locator(CONFIRM)).to_be_enabled()
    tap(card(page, "slash"))
    expect(page.locator(CONFIRM), "a tap out of habit keeps the raised card").to_be_enabled()
    press(page, "pass")
    press(page, "yes")
    given, kept = cards_in(page, ".sgs-tray")

    tap(page.locator(f".sgs-tray [data-card={given}]"), seat(page, 2))
    answer(page)
    press(page, "keep")

    expect(seat(page, 2).get_by_label("手牌 2 张")).to_be_visible()
    assert {given, kept} & set(cards_in(page, ".sgs-hand")) == {kept}


def test_with_automatic_passing_a_player_passes_after_a_while_but_only_with_no_answer(visit):
    page = visit()
    stage(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    tap(card(page, "duel"), seat(page, 1))
    assert answer(page) == "nullify"
    page.clock.run_for(2500)
    expect(page.locator("[data-option=pass_all]")).to_be_enabled()

    page.get_by_label("Menu").click()
    page.get_by_label("Pass for me").check()
    page.clock.run_for(450)
    expect(page.locator("[data-option=pass_all]")).to_be_enabled()
    page.clock.run_for(1550)
    expect(page.locator(".action-bar")).to_have_attribute("data-kind", "respond")

    page.clock.run_for(2500)
    expect(page.locator(CONFIRM)).to_be_enabled()


def test_texts_talk_a_hint_and_a_guess_at_a_role_that_outlasts_a_reload(visit):
    page = visit()
    stage(page)
    tap(seat(page, 2))
    expect(page.get_by_role("dialog")).to_contain_text("You are 1 nearer to others.")
    button(page, "Rebel").click()
    page.reload()
    expect(seat(page, 2).locator(".guessed")).to_have_text("Rebel?")

    card(page, "duel").click(button="right")
    expect(page.get_by_role("dialog", name="Duel")).to_contain_text("Trick")
    page.keyboard.press("Escape")
    page.get_by_label("Say something").fill("<i>Who is loyal?</i>")
    page.keyboard.press("Enter")
    expect(log(page)).to_contain_text("<i>Who is loyal?</i>")

    button(page, "Hint").click()
    expect(page.locator(CONFIRM)).to_be_enabled()


def test_a_table_with_no_packages_is_a_game_between_plain_soldiers(visit):
    page = visit("game/sanguosha")
    expect(page.get_by_label("Polymath")).not_to_be_checked()
    for package in ("Tricks", "Equipment", "EX cards", "Standard generals"):
        page.get_by_role("checkbox", name=re.compile(f"^{package}")).uncheck()
    button(page, "Open the table").click()
    page.get_by_role("button", name=re.compile("bots")).click()
    next_turn(page)

    expect(seat(page, 0).locator(".head")).to_have_text("Ann")
    kinds = {name.partition("-")[0] for name in cards_in(page, ".sgs-hand")}
    assert kinds
    assert kinds <= {"slash", "dodge", "peach"}
    page.get_by_label("Menu").click()
    expect(page.get_by_label("Pass for me")).to_be_checked()
