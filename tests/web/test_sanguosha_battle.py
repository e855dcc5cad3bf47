"""The expansions, and a stranger's marks and piles, by touch on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.legibility import illegible
from tests.web.sanguosha import (
    CONFIRM,
    NO_HURRY,
    answer,
    card,
    lit_seats,
    press,
    seat,
    skill,
    switch_off_passing,
    tap,
)
from tests.web.visitors import DESK, PHONE, button, create_table

MAGPIE = Path(__file__).parent / "guests" / "magpie.yaml"
PROPHET = MAGPIE.with_name("prophet.yaml")


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    packages = ("--package", MAGPIE, "--package", PROPHET)
    with House(tmp_path_factory.mktemp("house"), *packages) as running:
        yield running


def stage(page, *more):
    switch_off_passing(page)
    options = {"packages": [*more, "maneuvering", "magpie"]}
    create_table(page, "sanguosha", seats=4, bots=3, seed=1, options=options, **NO_HURRY)
    page.locator("[data-general=magpie]").click()
    assert answer(page) == "play"
    tap(skill(page, "stage"))
    answer(page)


def confirm_and_pass(page):
    kind = answer(page)
    while kind == "nullify":
        kind = press(page, "pass")
    return kind


def test_a_strangers_marks_and_piles_are_shown_and_explained(visit):
    page = visit(size=PHONE, motion=True)
    stage(page)
    expect(page.locator(".sgs-popup [data-nature]").first).to_have_text("frost")
    expect(seat(page, 1).get_by_label("Face down")).to_be_visible()
    expect(seat(page, 1).get_by_label("Feather×3")).to_have_text("Feather×3")
    expect(seat(page, 1).get_by_text("Feather")).to_be_visible()
    expect(page.locator(".sgs-skill.idle")).to_have_text("Stage")
    assert illegible(page.locator(".board")) == []

    dialog = page.get_by_role("dialog")
    for thing, texts in (
        (seat(page, 1), ["It tickles.", "1 card, face down."]),
        (seat(page, 0), ["Spent", "nest", "Peach"]),
        (page.get_by_role("button", name="hoard"), ["Vine Armor"]),
    ):
        thing.tap()
        for text in texts:
            expect(dialog).to_contain_text(text)
        dialog.get_by_label("Close").tap()


def test_in_chinese_a_mark_shows_its_sign_on_a_phone_and_its_name_on_a_desk(visit):
    page = visit(size=PHONE, language="zh")
    stage(page)
    mark = seat(page, 1).locator("[data-mark=feather]")
    expect(mark.locator(".sgs-emblem")).to_be_visible()
    expect(mark.locator("bdi")).to_be_hidden()
    page.set_viewport_size(DESK)
    expect(mark.locator(".sgs-emblem")).to_be_hidden()
    expect(mark.locator("bdi")).to_be_visible()


def test_equipment_with_no_room_is_shortened_to_a_word_that_tells_it_apart(visit):
    page = visit(size=PHONE)
    stage(page, "equipment")
    tap(card(page, "guding_blade"))
    answer(page)
    expect(page.locator(".sgs-equipment [data-card] .clip")).to_have_text("Guding")
    assert illegible(page.locator(".sgs-equipment")) == []


def test_cards_are_recast_compared_and_declared(visit):
    page = visit(size=PHONE)
    stage(page)
    log = page.locator(".log")
    expect(button(page, "Recast")).to_be_disabled()
    tap(card(page, "iron_chain"))
    expect(page.locator(CONFIRM)).to_be_disabled()
    answer(page, ".action-bar .recast")
    expect(page.locator(".sgs-trail")).to_contain_text("recast")

    tap(card(page, "iron_chain"), seat(page, 0), seat(page, 2))
    confirm_and_pass(page)
    expect(page.locator(".sgs-seat:has(.sgs-chain)")).to_have_count(2)

    tap(skill(page, "qiangxi"), seat(page, 1))
    expect(page.locator(".headline")).to_contain_text("lose 1 HP")
    tap(card(page, "guding_blade"))
    answer(page)
    expect(seat(page, 0).get_by_label("4 of 4 HP")).to_be_visible()
    expect(seat(page, 1).get_by_label("2 of 4 HP")).to_be_visible()

    tap(skill(page, "tianyi"), seat(page, 3))
    assert answer(page) == "choose"
    expect(page.locator(".headline")).to_contain_text("compare cards")
    tap(card(page, "fire_attack"))
    answer(page)
    expect(page.locator(".sgs-trail .verdict")).to_have_text("Wins")

    tap(skill(page, "guhuo"))
    assert lit_seats(page) == []
    tap(card(page, "fire_attack", ".sgs-tray"), card(page, "analeptic"), seat(page, 2))
    expect(page.locator(".headline")).to_contain_text("Fire Attack (Guhuo) →")
    answer(page)
    expect(seat(page, 0).get_by_label("Guhuo spent")).to_be_visible()
    expect(log).to_contain_text("Analeptic")


def test_a_claim_is_put_to_another_player_who_may_challenge_it(visit):
    page = visit()
    switch_off_passing(page)
    options = {"packages": ["maneuvering", "magpie"]}
    route = create_table(page, "sanguosha", seats=2, seed=1, options=options, **NO_HURRY)
    rival = visit(route, name="Bo", size=PHONE)
    button(rival, "Take a seat").tap()
    page.locator("[data-general=magpie]").click()
    page.locator(CONFIRM).click()
    rival.locator("[data-general]").first.tap()
    rival.locator(CONFIRM).tap()
    tap(skill(page, "stage"))
    answer(page)
    tap(skill(page, "guhuo"), card(page, "slash", ".sgs-tray"), card(page, "analeptic"))
    page.locator(CONFIRM).click()

    expect(rival.locator(".headline")).to_contain_text("face-down card is Slash")
    expect(rival.locator(".sgs-trail .claimed")).to_contain_text("Slash")
    expect(rival.locator(".board [data-kind=analeptic]")).to_have_count(0)
    expect(page.locator(".headline")).to_contain_text("Waiting for answers")
    expect(rival.locator(".action-bar .primary")).to_have_count(0)
    button(rival, "Challenge").tap()
    expect(page.locator(".sgs-popup", has_text="Challenge")).to_be_attached()
    expect(rival.locator(".sgs-trail")).to_contain_text("False")
    expect(page.locator(".sgs-trail")).to_contain_text(re.compile(r"challenged by \w+ Guest"))
    expect(seat(rival, 0).locator("s")).to_have_text("Stage")

    button(rival, "Menu").tap()
    button(rival, "Concede").tap()
    button(rival.get_by_role("dialog", name="Concede"), "Concede").tap()
    expect(seat(page, 1).locator(".sgs-absent")).to_have_text("Conceded")


def prophet_and_disciple(visit, language):
    """The lord is in his Play phase with one trick. The other has a Dodge and two black cards."""
    lord = visit()
    switch_off_passing(lord)
    options = {"packages": ["tricks", "prophet"]}
    route = create_table(lord, "sanguosha", seats=2, seed=1, options=options, **NO_HURRY)
    disciple = visit(route, name="Bo", size=PHONE, language=language)
    disciple.get_by_role("button", name=re.compile("Take a seat|入座")).tap()
    lord.locator("[data-general=prophet]").click()
    assert answer(lord) == "play"
    tap(skill(lord, "arrange"))
    assert answer(lord) == "play"
    return lord, disciple


def test_kanpo_is_one_tap_on_a_black_card_and_the_table_is_told_what_it_waits_for(visit):
    lord, disciple = prophet_and_disciple(visit, "en")
    tap(card(lord, "something_from_nothing"))
    lord.locator(CONFIRM).click()
    expect(lord.locator(".headline")).to_contain_text("Nothing on Prophet: will anyone nullify?")
    expect(disciple.locator(".sgs-hand .guise")).to_have_text(["→ Nullification"] * 2)

    card(disciple, "duel").tap()
    expect(skill(disciple, "kanpo")).to_have_attribute("aria-pressed", "true")
    assert answer(disciple) == "nullify"
    expect(lord.locator(".headline")).to_contain_text("is nullified. Will anyone nullify that?")
    button(disciple, "Pass").tap()
    expect(lord.locator(".sgs-trail .verdict")).to_have_text("Nullified")


@pytest.mark.parametrize(
    ("language", "title"), [("en", "Prophet's Huangtian"), ("zh", "天师的黄天")]
)
def test_huangtian_says_whose_it_is_and_gives_him_the_card(visit, language, title):
    lord, disciple = prophet_and_disciple(visit, language)
    lord.locator("[data-option=end]").click()

    skill(disciple, "huangtian").tap()
    expect(disciple.locator(".sgs-tip b")).to_have_text(title)
    card(disciple, "dodge").tap()
    expect(disciple.locator(".headline")).to_contain_text(title)
    assert answer(disciple) == "play"

    expect(card(lord, "dodge")).to_be_visible()
    expect(skill(disciple, "huangtian")).to_have_count(0)


def test_one_tap_chooses_battle_or_standard(visit):
    page = visit("game/sanguosha", size=PHONE)
    ticked = page.locator("fieldset:has-text('Battle cards') input[type=checkbox]:checked")
    page.get_by_text("Battle", exact=True).tap()
    expect(ticked).to_have_count(7)
    expect(page.get_by_label("Magpie")).not_to_be_checked()
    page.get_by_text("Standard", exact=True).tap()
    expect(ticked).to_have_count(4)


def test_play_with_bots_takes_the_seats_and_the_edition_from_the_form(visit):
    page = visit("game/sanguosha", size=PHONE)
    page.get_by_text("Battle", exact=True).tap()
    page.get_by_role("group", name="Seats").get_by_label("Fewer").tap()
    button(page, "Play with bots").tap()
    page.locator("[data-general]").first.tap()
    page.locator(CONFIRM).tap()
    expect(page.locator(".sgs-seat")).to_have_count(4)
    # Standard has 108 cards in all.
    assert int(page.locator(".deck b").inner_text()) > 108
