"""What the page tells someone who was away, or comes late."""

from playwright.sync_api import expect

from tests.web.visitors import PHONE, button, create_table, route_of


def seat_guest(visit, route, name="Bo", **how):
    page = visit(route, name=name, **how)
    button(page, "Take a seat").click()
    expect(page.locator(".seat.mine")).to_be_visible()
    return page


def test_someone_removed_while_offline_is_told_and_stays_out(visit):
    ann = visit()
    bo = seat_guest(visit, create_table(ann, "relay", seats=3))
    address = bo.url
    bo.goto("about:blank")
    ann.get_by_label("Free Bo's seat").click()
    expect(ann.locator(".cloth")).to_contain_text("2 seats free")

    bo.goto(address)
    expect(bo.get_by_role("alert")).to_have_text("The host has removed you from this table.")
    bo.reload()
    expect(bo.get_by_role("alert")).to_have_text("The host has removed you from this table.")


def test_a_new_name_and_an_absent_host_show_and_the_guest_may_start(visit):
    ann = visit("game/ghost")
    ann.get_by_label("Your name", exact=True).fill("Annie")
    button(ann, "Open the table").click()
    expect(ann.locator(".seat.mine")).to_contain_text("Annie")
    bo = seat_guest(visit, route_of(ann))
    bo.get_by_title("Change your name").click()
    bo.get_by_label("Your name", exact=True).fill("Bob")
    button(bo, "Save").click()
    expect(ann.locator("[data-seat='1']")).to_contain_text("Bob")

    ann.close()
    expect(bo.locator("[data-seat='0']")).to_contain_text("Away")
    button(bo, "Fill with bots and start").click()
    expect(bo.locator(".ghost-game")).to_be_visible()


def test_a_rematch_awaits_the_others_and_a_latecomer_is_told(visit):
    ann = visit()
    bo = seat_guest(visit, create_table(ann, "relay", seats=2, options={"turns": 1}))
    ann.locator(".prompt input").fill("Again?")
    button(ann, "Speak").click()
    button(bo, "Play again").click()
    expect(bo.locator(".awaited")).to_have_text("Waiting for Ann, from the last game.")

    button(bo, "Fill with bots and start").click()
    expect(bo.get_by_role("dialog")).to_contain_text("Ann will only be able to watch.")
    button(bo.get_by_role("dialog"), "Fill with bots and start").click()
    expect(bo.locator(".shell")).to_be_visible()
    button(ann, "Join the rematch").click()
    expect(ann.get_by_role("note")).to_contain_text("The game began without you")


def test_settings_show_before_you_sit_and_a_late_invitation_says_so(visit):
    ann = visit(name="Wordsmith")
    options = {"in_person": True, "pairs": [["tea", "coffee"]]}
    route = create_table(ann, "ghost", seats=5, options=options)
    bo = visit(name="Bo", size=PHONE, language="zh")
    bo.locator(".tables li", has_text="Wordsmith").get_by_role("link", name="加入").tap()
    expect(bo.locator(".welcome li")).to_have_text(
        ["词语是英文", "面对面玩，口头发言", "词语由房主提供，房主知道这些词"]
    )

    button(ann, "Fill with bots and start").click()
    expect(bo.get_by_role("note")).to_contain_text("游戏已经开始")
    expect(visit(route, name="Cy").get_by_role("note")).to_contain_text("began without you")


def test_the_form_words_its_faults_for_a_person(visit):
    page = visit("game/freecell")
    page.evaluate("localStorage.setItem('teahouse.name', JSON.stringify('\\u3164'))")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("That name cannot be used.")

    page = visit("game/ghost", refused=True)
    too_much = {"name": "pairs.csv", "mimeType": "text/csv", "buffer": b"tea,coffee\n" * 13_000}
    page.locator("input[type=file]").set_input_files(too_much)
    expect(page.locator(".fault")).to_contain_text("too large")
    sentence = page.evaluate(
        """async () => {
            const { createTable } = await import('/static/kit.js');
            const both = { game: 'freecell', options: { deal: 1, board: 'AS' } };
            return createTable(both).catch(refusal => refusal.sentence);
        }"""
    )
    assert sentence == "Give a deal or a board, not both."
