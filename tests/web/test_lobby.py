from playwright.sync_api import expect

from tests.web.house import House
from tests.web.visitors import PHONE, button, create_table, route_of


def test_a_stranger_on_plain_http_is_seated_one_tap_after_opening_the_invitation(visit, house):
    host = visit("game/freecell")
    host.get_by_role("group", name="Seats").get_by_label("More").click()
    host.get_by_label("Private").check()
    button(host, "Open the table").click()
    link = host.get_by_label("Invitation link").input_value()
    assert link == f"{house.http_url}/#/{route_of(host)}"
    expect(host.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    friend = visit(route_of(host), name=None, size=PHONE, lan=True)
    assert friend.evaluate("isSecureContext") is False
    lent = friend.get_by_label("Your name", exact=True).input_value()
    button(friend, "Take a seat").tap()

    expect(friend.locator(".action-bar")).to_contain_text("Your turn")
    expect(host.locator(".racers")).to_contain_text(lent)


def test_how_to_play_opens_at_the_rules_on_a_phone(visit):
    page = visit(size=PHONE)
    page.locator("[data-game=ghost]").get_by_role("link", name="How to play").tap()
    expect(page.get_by_role("heading", name="How to play")).to_be_in_viewport()


def test_guests_choose_names_and_seats_and_the_host_frees_one_and_fills_up(visit):
    host = visit()
    route = create_table(host, "ghost", seats=5, private=True)
    guest = visit(route, name=None)
    guest.get_by_label("Your name", exact=True).fill("Bo")
    guest.get_by_label("Sit in seat 4").click()
    expect(host.locator("[data-seat='3']")).to_contain_text("Bo")
    guest.get_by_label("Sit in seat 2").click()
    expect(host.locator("[data-seat='1']")).to_contain_text("Bo")
    expect(button(guest, "Fill with bots and start")).to_have_count(0)

    host.get_by_label("Free Bo's seat").click()
    expect(guest.get_by_role("alert")).to_have_text("The host has freed your seat.")
    button(host, "Fill with bots and start").click()
    expect(host.locator(".ghost-game .seat")).to_have_count(5)


def test_a_game_is_found_again_in_the_lobby_and_others_can_watch_it(visit):
    ann = visit()
    create_table(ann, "freecell", options={"deal": 617})
    ann.get_by_label("Lobby").click()
    ann.get_by_role("link", name="Return").click()
    expect(ann.locator(".action-bar")).to_contain_text("Your turn")

    bo = visit(name="Bo")
    bo.locator(".tables li", has_text="FreeCell").get_by_role("link", name="Watch").click()
    expect(bo.locator(".facts-line")).to_contain_text("Deal 617")
    expect(bo.locator(".action-bar")).to_contain_text("Watching")


def test_quick_match_brings_two_people_to_one_table(visit):
    pages = [visit("game/ghost", name=name) for name in ("Ann", "Bo")]
    for page in pages:
        button(page, "Quick match").click()
        expect(page.locator(".seat.mine")).to_be_visible()
    assert route_of(pages[0]) == route_of(pages[1])
    button(pages[1], "Leave").click()
    expect(pages[1].locator(".game-list")).to_be_visible()
    expect(pages[0].locator(".cloth")).to_contain_text("8 seats free")


def test_a_rematch_seats_both_players_at_one_new_table(visit):
    ann = visit()
    old = create_table(ann, "relay", seats=2, options={"turns": 1})
    bo = visit(old, name="Bo")
    button(bo, "Take a seat").click()
    ann.locator(".prompt input").fill("Again?")
    button(ann, "Speak").click()
    expect(ann.locator(".result")).to_be_visible()
    ann.reload()
    button(ann, "Play again").click()
    button(bo, "Join the rematch").click()
    expect(bo.locator(".action-bar")).to_contain_text("It is Ann's turn.")
    assert route_of(ann) == route_of(bo) != old


def test_changing_language_mid_game_rewords_the_page_the_prompt_and_the_log(visit):
    page = visit()
    create_table(page, "relay", seats=1)
    page.get_by_label("Menu").click()
    button(page, "中文").click()
    expect(page.locator(".action-bar")).to_contain_text("轮到你了轮到你发言")
    expect(page.get_by_role("log")).to_contain_text("游戏开始。")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_wrong_addresses_say_so(visit):
    page = visit("table/nosuchtable")
    expect(page.get_by_role("alert")).to_contain_text("There is no such table.")
    page.evaluate("location.hash = '#/nowhere'")
    expect(page.get_by_role("alert")).to_have_text("There is no such page.")


def test_a_server_with_a_key_asks_for_it_once(visit, tmp_path):
    with House(tmp_path, "--key", "oolong") as private:
        page = visit(at=private)
        page.get_by_label("Key").fill("sencha")
        button(page, "Come in").click()
        expect(page.get_by_role("alert")).to_have_text("That is not the key.")
        page.get_by_label("Key").fill("oolong")
        button(page, "Come in").click()
        expect(page.locator(".game-list")).to_be_visible()
        page.reload()
        expect(page.locator(".game-list")).to_be_visible()
        page.close()
