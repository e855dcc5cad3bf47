"""A seat shows all its state, however many seats there are and however much each has."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.legibility import illegible
from tests.web.sanguosha import NO_HURRY, answer, seat, skill, tap
from tests.web.visitors import PHONE, button, create_table

CROWD = Path(__file__).parent / "guests" / "crowd.yaml"
SHORT_PHONE = {"width": 390, "height": 664}
LAPTOP = {"width": 1280, "height": 720}

NOTHING_IS_COVERED = """() => {
    const boxes = (root, selector) => [...root.querySelectorAll(selector)]
        .map((each) => each.getBoundingClientRect());
    const shared = (a, b) => [
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    ];
    const apart = (all) => all.every((a, n) => all.slice(0, n).every(
        (b) => Math.min(...shared(a, b)) < 1));
    const inside = (a, b) => shared(a, b)[0] > a.width - 1 && shared(a, b)[1] > a.height - 1;
    return apart(boxes(document, '.sgs-arena .sgs-seat, .sgs-near > *:not(.sgs-hand, .sgs-skills)'))
        && [...document.querySelectorAll('.sgs-seat .picture')].every((picture) => {
            const parts = boxes(picture, '.sgs-mark, .sgs-role, .sgs-gear');
            return apart(parts) && parts.every((it) => inside(it, picture.getBoundingClientRect()));
        });
}"""
OWN_AREA_IS_IN_REACH = """() => {
    const [board, own] = ['.board', '.sgs-near'].map((each) => document.querySelector(each));
    board.scrollTop = board.scrollHeight;
    return own.getBoundingClientRect().bottom < board.getBoundingClientRect().bottom + 1;
}"""


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    with House(tmp_path_factory.mktemp("house"), "--package", CROWD) as running:
        yield running


@pytest.mark.parametrize("language", ["en", "zh"])
def test_ten_seats_show_whole_names_and_every_badge(visit, language):
    page = visit(size=PHONE, language=language)
    options = {"packages": ["tricks", "equipment", "maneuvering", "crowd"]}
    create_table(page, "sanguosha", seats=10, bots=9, seed=3, options=options, **NO_HURRY)
    page.locator("[data-general=porter]").tap()
    assert answer(page) == "play"
    tap(skill(page, "burden"))
    assert answer(page) == "play"
    expect(page.locator(".sgs-seat .sgs-mark")).to_have_count(50)

    for size in (PHONE, SHORT_PHONE, LAPTOP):
        page.set_viewport_size(size)
        page.wait_for_function(NOTHING_IS_COVERED)
        assert illegible(page.locator(".sgs-arena")) == []
        page.wait_for_function(OWN_AREA_IS_IN_REACH)


def test_the_longest_role_fits_the_narrowest_seat(visit):
    page = visit(size=PHONE)
    options = {"packages": ["crowd"]}
    create_table(page, "sanguosha", seats=10, bots=9, seed=3, options=options, **NO_HURRY)
    page.locator("[data-general=porter]").tap()
    assert answer(page) == "play"
    tap(seat(page, 5))
    button(page, "Renegade").tap()
    expect(seat(page, 5).locator(".guessed")).to_have_text("Renegade?")
    page.wait_for_function(NOTHING_IS_COVERED)


def test_a_hosts_package_is_offered_and_listed_by_its_own_name(visit):
    page = visit("game/sanguosha", size=PHONE)
    page.get_by_label("A crowded table").check()
    button(page, "Open the table").tap()
    expect(page.locator(".waiting")).to_contain_text("Standard generals, A crowded table")
