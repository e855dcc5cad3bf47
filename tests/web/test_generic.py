from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.visitors import PHONE, Visitors, button, create_table, next_turn

GUESTS = Path(__file__).parent / "guests"
HOSTILE = "<img src=x onerror=a()>"


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    games = [f"--game={file}" for file in sorted(GUESTS.glob("*.py"))]
    with House(tmp_path_factory.mktemp("house"), *games) as running:
        yield running


def test_an_unknown_game_is_set_up_from_its_schema_and_played_to_its_end(visit):
    page = visit("game/blend")
    page.get_by_role("group", name="Bots among them").get_by_label("More").click()
    page.get_by_label("Leaves in a blend").fill("3")
    button(page, "Well").click()
    page.get_by_label("Iced").check()
    button(page, "Lemon").click()
    page.get_by_label("Motto").fill("Steep long")
    page.get_by_label("Prices").fill('{"pot": 4}')
    button(page, "Open the table").click()

    board = page.locator(".board")
    expect(board).to_contain_text("spice 0")
    expect(board).not_to_contain_text("spice 1")
    for chosen in ("Leaves3", "Waterwell", "IcedYes", "Extraslemon", "MottoSteep long", "Pot4"):
        expect(board).to_contain_text(chosen)

    page.locator(".prompt input").fill("Dawn")
    for leaf in ("White", "Green", "Black"):
        expect(button(page, "Blend")).to_be_disabled()
        button(page, leaf).click()
    button(page, "Blend").click()
    expect(board).to_contain_text("Dawn: white, green, black")

    page.locator("button.seat[data-seat='0']").click()
    button(page, "Vote").click()
    expect(page.locator(".result")).to_contain_text("You win!")


def test_names_talk_and_views_are_only_ever_text(visit):
    host = visit(name=HOSTILE)
    route = create_table(host, "blend", options={"motto": HOSTILE})
    guest = visit(name="Bo", size=PHONE)
    expect(guest.locator(".tables")).to_contain_text(HOSTILE)
    guest.get_by_role("link", name="Join", exact=True).click()
    button(guest, "Take a seat").click()
    expect(host.locator(".shell")).to_be_visible()
    host.get_by_label("Say something…").fill(HOSTILE)
    host.keyboard.press("Enter")

    guest.locator(".ticker").click()
    expect(guest.get_by_role("log")).to_contain_text(f"{HOSTILE} {HOSTILE}")
    expect(guest.locator(".common")).to_contain_text(HOSTILE)
    assert guest.url.endswith(route)
    assert [page.locator(".shell img").count() for page in (host, guest)] == [0, 0]


def test_a_text_that_is_too_long_cannot_be_sent(visit):
    page = visit()
    create_table(page, "blend", bots=1, options={"leaves": 1})
    button(page, "Green").click()
    page.locator(".prompt input").fill("🍵" * 13)
    expect(button(page, "Blend")).to_be_disabled()
    page.locator(".prompt input").fill("🍵" * 12)
    button(page, "Blend").click()
    expect(page.locator(".board")).to_contain_text("🍵" * 12 + ": green")


def test_a_stand_in_gives_the_seat_back(visit):
    page = visit()
    other = visit(create_table(page, "nap"), name="Bo")
    button(other, "Take a seat").click()
    expect(page.locator(".action-bar")).to_contain_text("A bot is playing for you.")
    expect(other.locator("[data-seat='0']")).to_contain_text("Bot stands in")
    button(page, "I'm back").click()
    expect(other.get_by_role("log")).to_contain_text("Ann is back.")


def test_a_game_brings_its_own_module_and_outlives_its_failure(browser, house):
    with Visitors(browser, house) as visitors:
        page = visitors.open()
        page.locator("[data-game=gong]").get_by_role("button", name="Play").click()
        gong = page.locator(".gong")
        expect(gong).to_have_css("width", "123px")
        gong.click()
        expect(gong).to_have_text("1")
        gong.click()

        expect(page.locator(".generic")).to_contain_text("Strokes2")
        button(page, "Strike").click()
        assert next_turn(page, "3") is None
        assert "the gong has cracked" in visitors.errors.pop()
