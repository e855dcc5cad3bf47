import re

from playwright.sync_api import expect

from tests.web.visitors import PHONE, button, create_table, play_out

COVERING_TAGS = """() => [...document.querySelectorAll('.role')].filter((tag) => {
    const a = tag.getBoundingClientRect();
    return a.left < 0 || [...document.querySelectorAll('.seat > *')].some((other) => {
        const b = other.getBoundingClientRect();
        const across = a.right > b.left && b.right > a.left;
        const down = a.bottom > b.top && b.bottom > a.top;
        return across && down && other.parentNode !== tag.parentNode;
    });
}).map((tag) => tag.parentNode.textContent)"""


def test_a_finished_game_is_stepped_scrubbed_and_played_from_any_seat(visit):
    page = visit()
    create_table(page, "ghost", bots=8, seed=2, options={"pairs": [["teapot", "kettle"]]})
    play_out(page, lambda _: page.locator("[data-option=pass], [data-option=abstain]").click())
    outcome = page.locator(".result .headline p").inner_text()
    page.get_by_role("link", name="Replay").click()
    position, viewpoint = page.locator(".transport output"), page.get_by_label("Seen by")

    expect(viewpoint).to_have_value("0")
    expect(page.locator(".secret")).to_contain_text("Your word")
    expect(page.locator(".role")).to_have_count(0)
    page.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    page.get_by_label("Step back").click()
    expect(position).to_contain_text("1 /")

    viewpoint.select_option("all")
    expect(page.locator(".role.ghost")).to_have_count(3)
    viewpoint.select_option("")
    expect(page.locator(".cloth")).to_be_visible()
    expect(page.locator(".role, .secret")).to_have_count(0)

    slider = page.get_by_role("slider")
    slider.fill(str(int(slider.get_attribute("max")) - 2))
    expect(page.locator(".cloth .word-card")).to_have_count(0)
    button(page, "Play").click()
    expect(page.locator(".outcome")).to_have_text(outcome)
    expect(page.locator(".cloth .word-card")).to_have_count(2)


def test_a_replay_waits_for_the_end_and_then_moves_the_cards_both_ways(visit):
    page = visit()
    route = create_table(page, "freecell", options={"deal": 1})
    page.keyboard.type("1a")
    expect(page.locator(".moves")).to_have_text("1 move")
    stranger = visit(route.replace("table", "replay"), name="Bo", refused=True)
    expect(stranger.get_by_role("alert")).to_have_text("That game is not over yet.")

    page.get_by_label("Menu").click()
    button(page, "Concede").click()
    button(page, "Concede").click()
    expect(page.locator(".result")).to_be_visible()
    stranger.reload()
    six = stranger.locator("[data-card='6S']")
    stranger.get_by_label("To the end").click()
    expect(six).to_have_attribute("data-place", "c0")
    stranger.get_by_label("To the start").click()
    expect(six).to_have_attribute("data-place", "t0")


def test_a_step_has_a_link_and_a_secret_line_says_whose_it_is(visit):
    page = visit(size=PHONE)
    words = {"pairs": [["watermelon", "strawberry"]]}
    route = create_table(page, "ghost", seats=12, bots=11, seed=2, options=words)
    play_out(page, lambda _: page.locator("[data-option=pass], [data-option=abstain]").click())
    page.get_by_role("link", name="Replay").tap()
    page.get_by_label("Seen by").select_option("all")
    expect(page.locator(".role.ghost")).to_have_count(3)
    page.get_by_role("slider").fill("7")
    expect(page).to_have_url(re.compile(f"{route.removeprefix('table')}.seat=all&step=7$"))
    assert page.evaluate(COVERING_TAGS) == []
    page.get_by_label("Share this step").tap()
    link = page.get_by_role("textbox", name="A link to this step").input_value()

    friend = visit(link.partition("#/")[2], name="Bo")
    expect(friend.locator(".transport output")).to_contain_text("7 /")
    expect(friend.get_by_role("log")).to_contain_text("To Ann: Your word is")
