"""The names that newcomers are given fit wherever they are shown."""

from playwright.sync_api import expect

from tests.web.legibility import illegible
from tests.web.visitors import PHONE, create_table

WIDEST = "Merry Panda"


def whole(name):
    expect(name).to_have_text(WIDEST)
    return illegible(name) == [] and name.evaluate("it => it.scrollHeight <= it.clientHeight + 2")


def test_a_default_name_is_whole_in_the_top_bar_and_at_a_full_table(visit):
    page = visit(name=WIDEST, size=PHONE)
    assert whole(page.locator(".who .clip"))
    create_table(page, "ghost", seats=12, bots=11)
    assert whole(page.locator(".round-table .seat.mine .name"))
