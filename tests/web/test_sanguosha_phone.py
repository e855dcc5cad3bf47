"""Sanguosha for a newcomer with a small screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.legibility import illegible
from tests.web.sanguosha import (
    CONFIRM,
    NO_HURRY,
    POLYMATH,
    answer,
    card,
    press,
    seat,
    skill,
    stage,
    switch_off_passing,
    tap,
    use_whatever_is_lit,
)
from tests.web.visitors import PHONE, button, create_table, next_turn

RECAST = Path(__file__).parent / "guests" / "recast.yaml"
DIVINER = RECAST.with_name("diviner.yaml")
SHORT_PHONE = {"width": 390, "height": 720}
LAPTOP = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    packages = ("--package", POLYMATH, "--package", RECAST, "--package", DIVINER)
    with House(tmp_path_factory.mktemp("house"), *packages) as running:
        yield running


def hold(page, thing):
    """As on an iPhone, which makes no `contextmenu` of it."""
    thing.dispatch_event("pointerdown", {"pointerType": "touch"})
    expect(page.get_by_role("dialog")).to_be_visible()
    thing.dispatch_event("pointerup", {"pointerType": "touch"})


def close(page):
    page.get_by_role("dialog").get_by_label("Close").tap()


def test_every_card_can_be_read_by_touch_before_it_is_chosen(visit):
    page = visit(size=PHONE)
    stage(page)
    hold(page, card(page, "dismantle"))
    expect(page.get_by_role("dialog")).to_contain_text("Discard one card")
    close(page)
    expect(page.locator(".sgs-hand .sgs-tick")).to_have_count(0)

    tap(card(page, "harvest"))
    kind = answer(page)
    while kind == "nullify":
        expect(page.locator(".headline strong")).to_have_text("Respond?")
        kind = press(page, "pass")
    expect(page.locator(".sgs-tray .living")).to_be_visible()
    laid = page.locator(".sgs-tray .sgs-card").first
    text = laid.get_attribute("title").partition("\n")[2]
    page.locator(".sgs-tray .read").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text(text)
    close(page)
    expect(page.locator(CONFIRM)).to_be_disabled()
    laid.tap()
    expect(page.locator(".sgs-tray .sgs-tip")).to_contain_text(text)

    kind = answer(page)
    while kind == "nullify":
        kind = press(page, "pass")
    page.get_by_role("button", name="Discards").tap()
    card(page, "harvest", ".sgs-spread").tap()
    expect(page.locator(".sgs-read")).to_contain_text("Harvest")


def test_the_chosen_general_is_named_and_a_judgement_says_whose_effect_it_decided(visit):
    page = visit(size=PHONE)
    options = {"packages": ["diviner"]}
    create_table(page, "sanguosha", seats=4, bots=3, seed=1, options=options, **NO_HURRY)
    page.locator("[data-general=diviner]").tap()
    expect(page.locator(".headline")).to_contain_text("Play Diviner?")
    answer(page)

    tap(skill(page, "omen"))
    answer(page)
    judged = page.locator(".sgs-play").last
    expect(judged.locator(".verdict")).to_have_text("Judgement")
    expect(judged).to_contain_text("Omen fails")
    expect(judged.get_by_label("Slash, clubs 10")).to_be_visible()


@pytest.mark.parametrize(
    ("seats", "size", "language"),
    [(5, SHORT_PHONE, "en"), (8, SHORT_PHONE, "en"), (8, SHORT_PHONE, "zh"), (10, LAPTOP, "en")],
)
def test_the_table_is_legible_and_whole(visit, seats, size, language):
    page = visit(size=size, language=language)
    switch_off_passing(page)
    create_table(page, "sanguosha", seats=seats, bots=seats - 1, seed=3)
    prompt = None
    for _ in range(8):
        prompt, _ = next_turn(page, prompt)
        assert illegible(page.locator(".board")) == []
        use_whatever_is_lit(page)
    expect(seat(page, 1).locator(".person")).to_be_visible()
    expect(seat(page, 1).locator(".person")).to_have_text("Jasmine")


def test_a_beginner_gets_tips_and_no_slots_and_a_card_with_two_uses_offers_both(visit):
    page = visit(size=PHONE)
    page.evaluate("localStorage.removeItem('teahouse.tips')")
    switch_off_passing(page)
    create_table(page, "sanguosha", seats=2, bots=1, seed=1, options={"packages": ["recast"]})
    prompt = None
    while (turn := next_turn(page, prompt))[1] != "play":
        prompt = turn[0]
        use_whatever_is_lit(page)
    expect(page.get_by_role("note")).to_contain_text("Tap a lit card")
    expect(page.locator(".sgs-equipment")).to_have_count(0)

    tap(card(page, "iron"))
    expect(page.locator(".headline p")).to_contain_text("Jasmine")
    button(page, "Cancel").tap()
    page.locator(".sgs-skill[aria-pressed=false]").tap()
    tap(page.locator(".sgs-hand [data-kind=iron]").last)
    answer(page)
    expect(page.locator(".log")).to_contain_text("discards Iron J")
