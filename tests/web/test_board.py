"""The generic board, on a phone: hands, grids, numbers, clocks and interrupts."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.visitors import PHONE, button, create_table, next_turn, play_out

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
GAMES = (
    EXAMPLES / "dou_dizhu.py",
    EXAMPLES / "werewolf.py",
    Path(__file__).parent / "guests/wager.py",
)


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    with House(tmp_path_factory.mktemp("house"), *(f"--game={file}" for file in GAMES)) as running:
        yield running


def test_dou_dizhu_is_played_by_tapping_cards_that_make_a_set(visit):
    page = visit(size=PHONE, language="zh")
    create_table(page, "dou_dizhu", bots=2, seed="3")
    expect(page.locator(".seat .bank")).to_have_count(3)
    button(page, "3").click()
    button(page, "叫分").click()
    expect(page.locator("[data-seat='0']")).to_contain_text("地主剩余 20")

    # All twenty are in sight, the form repeats none, and the kitty's copies cannot be tapped.
    cards = page.locator("button.playing-card")
    expect(cards).to_have_count(20)
    expect(cards.last).to_be_in_viewport(ratio=1)
    assert page.locator(".prompt .chip").count() == 0
    for card, is_set in ("9H", True), ("3D", False), ("9C", False), ("3D", True):
        page.locator(f".own [data-card='{card}']").tap(position={"x": 12, "y": 30})
        expect(button(page, "出牌")).to_be_enabled(enabled=is_set)
    lead, _ = next_turn(page)
    button(page, "出牌").click()
    expect(page.get_by_role("log", include_hidden=True)).to_contain_text("Ann：♥9 ♣9")
    next_turn(page, lead)

    def move(_):
        if button(page, "帮我选").count():
            button(page, "帮我选").click()
        page.locator(".prompt [data-option]").first.click()

    play_out(page, move)
    scores = [int(text) for text in page.locator(".result .scores b").all_inner_texts()]
    assert (len(scores), sum(scores), scores[0] > 0) == (3, 0, True)
    expect(page.locator(".result")).to_contain_text("地主：Ann。农民：")
    page.locator("a[href*=replay]").click()
    page.get_by_role("slider").press("End")
    expect(page.locator(".seat .score")).to_have_count(3)


def test_a_wolf_talks_by_night_and_self_destructs_out_of_turn(visit):
    page = visit(size=PHONE)
    route = create_table(page, "werewolf", bots=7, seed="8", deadlines={"night": 6})
    other = visit(route, name="Bo")
    button(other, "Take a seat").click()
    page.locator(".own").get_by_label("Tell the pack…").fill("Not me")
    page.keyboard.press("Enter")
    expect(page.locator(".feed")).to_contain_text("Not me")
    expect(page.locator(".seat-fact", has_text="Werewolf")).to_have_count(3)

    # Bo answers nothing after the election, so the day waits for him.
    for each in page, other:
        expect(each.locator(".action-bar")).to_have_attribute("data-kind", "run")
        button(each, "Pass").click()
    for each in page, other:
        button(each, "Abstain").click()
    expect(button(page, "Self-destruct")).to_be_visible()
    if page.locator("[data-kind=speak]").count():
        button(page, "Pass").click()
    expect(page.locator(".action-bar")).to_contain_text("It is Bo's turn.")
    assert page.title() == "Werewolf · Teahouse"
    button(page, "Self-destruct").click()
    page.get_by_role("dialog").get_by_role("button", name="Self-destruct").click()

    expect(other.get_by_role("log")).to_contain_text("A wolf self-destructs: Ann.")
    expect(other.locator("[data-seat='0']")).to_contain_class("out")


def test_a_bet_is_a_number_and_a_cell_is_tapped(visit):
    page = visit(size=PHONE)
    create_table(page, "wager")
    chips = page.get_by_role("spinbutton")
    chips.fill("1234")
    expect(button(page, "Bet")).to_be_disabled()
    button(page, "More").click()
    expect(chips).to_have_value("1235")
    button(page, "Bet").click()

    expect(page.locator("button.cell")).to_have_count(2)
    assert page.locator(".prompt [data-option]").all_inner_texts() == ["Keep it"]
    edges = page.locator("[data-edge]").evaluate_all("all => all.map(it => it.dataset.edge)")
    assert edges[:4] == ["a1", "b", "c", "2"]
    page.locator("[data-cell=c2]").tap()

    expect(page.locator("[data-cell=c2]")).to_have_text("1235")
    expect(page.locator(".board")).not_to_contain_text("for bots")
