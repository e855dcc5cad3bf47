import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.actors.server.club.members import PASSWORD, SITE_SECRET, assertion
from tests.support.process import ADMIN_TOKEN, teahouse
from tests.web.house import House
from tests.web.visitors import PHONE, button, create_table, route_of

COIN = Path(__file__).parent / "guests" / "coin.py"
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    with House(tmp_path_factory.mktemp("house"), "--game", COIN) as running:
        yield running


def go(page, route):
    page.evaluate("route => location.hash = `#/${route}`", route)


def claim(page, handle):
    go(page, "account")
    form = page.get_by_role("region", name="Become a member")
    form.get_by_label("Handle").fill(handle)
    form.get_by_label("Choose a password").fill(PASSWORD)
    button(form, "Become a member").click()
    return page


def member(visit, handle, **how):
    page = claim(visit(**how), handle)
    expect(page.get_by_role("heading", level=1)).to_have_text(handle)
    return page


def sign_in(within, handle, password=PASSWORD):
    within.get_by_label("Handle").fill(handle)
    within.get_by_label("Password", exact=True).fill(password)
    button(within, "Sign in").click()


def another_device(visit, handle, **how):
    page = visit("account", **how)
    sign_in(page.get_by_role("region", name="Sign in"), handle)
    expect(page.get_by_role("heading", level=1)).to_have_text(handle)
    return page


def sit_together(first, second, **settings):
    route = create_table(first, "coin", **{"seats": 2, **settings})
    go(second, route)
    button(second, "Take a seat").click()
    return route


def win(first):
    button(first, "I do").click()
    expect(first.locator(".result")).to_contain_text("You win!")


def say(page, text):
    page.locator("form.talk input").fill(text)
    button(page, "Send").click()


def operator(visit, section, **how):
    page = visit(f"operator/{section}", **how)
    page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    page.get_by_label("Your name").fill("Mei")
    button(page, "Sign in").click()
    return page


def manage(page, name, measure):
    button(page.locator(".item", has_text=name), "Manage").click()
    button(page.get_by_role("dialog"), measure).click()


def person(page, name):
    """Open the list of people, in a game or before one, and find someone in it."""
    if page.locator(".shell").count():
        button(page, "Menu").click()
    button(page, "People").click()
    return page.get_by_role("dialog").get_by_role("listitem").filter(has_text=name)


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.path().read_bytes()


def test_a_guest_claims_a_handle_and_finds_their_games_on_a_phone(visit):
    ann, bo = visit(), visit(name="Bo")
    sit_together(ann, bo, private=True)
    win(ann)
    claim(ann, "Alice")
    expect(ann.locator(".history li")).to_contain_text("CoinWonPrivate")

    claim(bo, "AIice")
    expect(bo.get_by_role("alert")).to_contain_text("is taken, or looks like one that is")
    phone = visit("account", size=PHONE)
    sign_in(phone.get_by_role("region", name="Sign in"), "alice", "not the password")
    expect(phone.get_by_role("alert")).to_have_text("The handle or the password is wrong.")
    sign_in(phone.get_by_role("region", name="Sign in"), "alice")
    phone.get_by_role("link", name="Replay").click()
    expect(phone.locator(".shell")).to_be_visible()

    go(bo, "player/Alice")
    expect(bo.get_by_text("No finished games yet.")).to_be_visible()
    twin = visit(create_table(ann, "coin", seats=3), name="Alice")
    button(twin, "Take a seat").click()
    expect(ann.locator(".seat[data-seat] .name")).to_have_text(["Alice", "Alice (guest)"])
    expect(twin.get_by_role("img", name="Member")).to_have_count(1)


def test_changing_the_password_or_signing_out_everywhere_ends_other_sessions(visit):
    cy = member(visit, "Cy")
    phone = another_device(visit, "Cy", size=PHONE)

    go(cy, "account")
    button(cy, "Change password").click()
    cy.get_by_label("Old password").fill(PASSWORD)
    cy.get_by_label("New password").fill("black tea")
    button(cy.get_by_role("dialog"), "Change password").click()

    expect(phone.locator(".toast")).to_have_text("You have been signed out.")
    cy.reload()
    expect(cy.locator(".who")).to_have_text("Cy")
    phone.get_by_label("Sign in or join").click()
    sign_in(phone.get_by_role("region", name="Sign in"), "Cy", "black tea")
    expect(phone.locator(".who")).to_have_text("Cy")
    button(cy, "Sign out everywhere").click()
    button(cy.get_by_role("dialog"), "Sign out everywhere").click()
    for page in (cy, phone):
        expect(page.get_by_label("Sign in or join")).to_be_visible()


def test_a_rated_game_reaches_the_leaderboard_and_the_graph(visit):
    di = member(visit, "Di")
    go(di, "leaderboard/coin")
    di.get_by_role("link", name="Open a rated table").click()
    expect(di.get_by_role("checkbox", name="Rated")).to_be_checked()
    button(di, "Open the table").click()
    expect(di.locator(".waiting")).to_contain_text("Rated")

    ed = visit(route_of(di), name="小艾", language="zh", size=PHONE)
    button(ed, "登录或注册").click()
    button(ed, "我是新人").click()
    ed.get_by_label("设置密码").fill(PASSWORD)
    button(ed, "注册").click()
    button(ed, "入座").click()
    win(di)

    expect(ed.locator(".new-rating")).to_contain_text("(−")
    rating = di.locator(".new-rating").inner_text().split()[0]
    ed.locator(".new-rating").click()
    expect(ed.locator(".rankings tbody th")).to_have_text(["Di", "小艾"])
    expect(ed.locator(".rankings tbody tr").first).to_contain_text(rating)
    ed.get_by_role("link", name="Di").click()
    expect(ed.locator(".ranking")).to_contain_text("第 1 名 · 1 局 1 胜")
    expect(ed.locator(".graph circle")).to_have_count(1)
    go(di, "leaderboard")
    expect(di.locator(".tabs [aria-current]").first).not_to_have_text("Catch the Ghost")
    expect(di.locator(".rankings")).to_be_visible()
    rows = downloaded(operator(visit, "results"), "Download as CSV")
    assert rows.startswith(b"\xef\xbb\xbfnumber,")
    assert ",小艾,0," in rows.decode()


@pytest.mark.parametrize("route", ["leaderboard", "leaderboard?bots", "leaderboard/coin"])
def test_the_leaderboard_asks_for_no_game_twice(visit, route):
    page, sent = visit(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.reload()
    go(page, route)
    expect(page.get_by_role("heading", level=1)).to_have_text("Leaderboard")

    asked = [each["game"] for each in map(json.loads, sent) if each["type"] == "leaderboard"]
    assert asked
    assert len(asked) == len(set(asked))


def test_people_talk_around_a_game_and_watchers_are_not_heard_in_it(visit):
    ann, bo = visit(), visit(name="Bo")
    route = create_table(ann, "coin", seats=2)
    say(ann, HOSTILE)
    go(bo, route)
    expect(bo.get_by_role("log")).to_have_text(f"Ann {HOSTILE}")
    button(bo, "Take a seat").click()
    watcher = visit(f"{route}?watch", name="Wu")

    expect(watcher.locator(".shell")).to_be_visible()
    say(watcher, "she will cheat")
    expect(watcher.get_by_role("log")).to_contain_text("Wu she will cheat")
    win(ann)
    say(bo, "good game")

    for page in (ann, watcher):
        expect(page.get_by_role("log").locator(".entry").last).to_have_text("Bo good game")
    expect(ann.get_by_role("log")).not_to_contain_text("cheat")


def test_a_player_is_muted_reported_silenced_banned_and_let_back(visit):
    ann, troll = visit(), visit(name="Troll")
    sit_together(ann, troll)
    expect(troll.locator(".shell")).to_be_visible()
    say(troll, HOSTILE)
    expect(ann.get_by_role("log")).to_contain_text(HOSTILE)

    row = person(ann, "Troll")
    button(row, "Mute").click()
    expect(ann.locator(".log")).not_to_contain_text(HOSTILE)
    button(row, "Report").click()
    ann.get_by_label("What happened?").fill("rude")
    button(ann, "Send the report").click()

    page = operator(visit, "reports")
    expect(page.locator(".item blockquote")).to_have_text(HOSTILE)
    manage(page, "Troll", "Mute")
    button(page, "Mute Troll").click()
    expect(page.locator(".toast")).to_have_text("Done.")
    say(troll, "again")
    expect(troll.locator(".toast")).to_have_text("The operator has muted you.")
    manage(page, "Troll", "Ban")
    page.get_by_label("Days").fill("2")
    page.get_by_label("Reason").fill("insults")
    button(page, "Ban Troll").click()
    expect(troll.locator(".gate h2")).to_contain_text("UTC: insults")

    button(page, "Dealt with").click()
    expect(page.get_by_text("No reports.")).to_be_visible()
    page.get_by_role("link", name="Bans").click()
    button(page.locator(".item", has_text="insults"), "Lift").click()
    expect(page.locator(".item")).to_have_count(1)
    troll.reload()
    expect(troll.locator(".shell")).to_be_visible()
    page.get_by_role("link", name="Record").click()
    expect(page.locator(".item").first).to_contain_text("Mei · unban")
    go(ann, "account")
    button(ann, "Unmute").click()
    expect(ann.get_by_role("region", name="Muted")).to_have_count(0)


def test_a_member_downloads_their_data_and_erases_it(visit):
    zed, bo = member(visit, "Zedekiah"), visit(name="Bo")
    sit_together(zed, bo)
    expect(zed.locator(".shell")).to_be_visible()
    say(zed, "I live on Elm St")
    win(zed)

    go(zed, "account")
    assert json.loads(downloaded(zed, "Download"))["results"][0]["talk"] == ["I live on Elm St"]
    button(zed, "Erase my account").click()
    zed.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    button(zed, "Erase for good").click()

    expect(zed.get_by_role("region", name="Become a member")).to_be_visible()
    expect(bo.locator(".result")).to_contain_text("[erased] wins.")
    expect(bo.get_by_role("log")).not_to_contain_text("Elm")
    go(bo, "player")
    expect(bo.locator(".history li")).to_contain_text("[erased]")
    bo.get_by_role("link", name="Replay").click()
    expect(bo.locator(".board")).to_contain_text("[erased]")


@pytest.fixture
def site(tmp_path):
    """The address of a host's own site, which serves the files in `tmp_path`."""
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_members_come_by_invitation_or_in_a_frame_of_the_hosts_site(visit, site, tmp_path):
    flags = "--members-only", "--site-secret", SITE_SECRET, "--origin", site
    with House(tmp_path, *flags) as club:
        stranger = visit(at=club, refused=True)
        expect(stranger.locator(".gate h2")).to_contain_text("for members only")

        page = operator(visit, "members", at=club, refused=True)
        button(page, "Invite").click()
        page.get_by_role("dialog").get_by_label("Handle").fill("老 王")
        button(page, "Make the account").click()
        link = page.get_by_role("textbox", name="Link").input_value()
        wang = visit(link.partition("#/")[2], at=club, refused=True)
        wang.get_by_label("New password").fill(PASSWORD)
        button(wang, "Save and sign in").click()
        expect(wang.locator(".hero")).to_be_visible()
        expect(wang.locator(".who")).to_have_text("老 王")

        stranger.goto(link)
        stranger.get_by_label("New password").fill("a thief's password")
        button(stranger, "Save and sign in").click()
        expect(stranger.get_by_role("alert")).to_contain_text("wrong, used or too old")
        entry = f"{club.http_url}/#/enter/{assertion(name='Ann Lee')}/player"
        framing = f'<link rel="icon" href="data:,"><iframe src="{entry}" width=800 height=600>'
        (tmp_path / "index.html").write_text(f"{framing}</iframe>")
        page.goto(site)
        expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_have_text("Ann Lee")
        stranger.goto(entry)
        expect(stranger.get_by_role("alert")).to_contain_text("This link has been used")

        go(stranger, "")
        sign_in(stranger.locator(".gate"), "老 王")
        expect(stranger.locator(".hero")).to_be_visible()
        expect(stranger.locator(".gate")).to_have_count(0)


def ask(page, **request):
    script = "async request => (await import('/static/core/link.js')).link.ask(request)"
    return page.evaluate(script, request)


def test_someone_who_concedes_can_say_good_game_and_play_again(visit):
    ann, bo = visit(), visit(name="Bo")
    route = create_table(ann, "skirmish", seats=2)
    go(bo, route)
    button(bo, "Take a seat").click()
    button(bo, "Menu").click()
    button(bo, "Concede").click()
    button(bo.get_by_role("dialog", name="Concede"), "Concede").click()

    expect(button(bo, "Play again")).to_be_visible()
    expect(bo.locator("form.talk input")).to_have_attribute("placeholder", "Say something…")
    say(bo, "good game")
    expect(ann.get_by_role("log")).to_contain_text("Bo good game")
    button(bo, "Play again").click()
    button(ann, "Join the rematch").click()
    for page in (ann, bo):
        expect(page.locator(".shell")).to_be_visible()
        expect(page.locator(".result")).to_have_count(0)
    assert route_of(ann) == route_of(bo) != route


def test_a_reserved_seat_appears_in_the_lobby_of_someone_who_is_already_there(visit):
    organiser, rae = visit(), member(visit, "Rae", size=PHONE)
    go(rae, "")
    expect(rae.get_by_role("heading", name="Open tables")).to_be_visible()
    player = ask(rae, type="profile", player="Rae")["player"]
    ask(organiser, type="create", game="coin", reserved=[player, None])

    row = rae.get_by_role("listitem").filter(has_text="A seat is reserved for you")
    expect(row).to_be_visible(timeout=15_000)
    go(organiser, row.get_by_role("link").get_attribute("href").removeprefix("#/"))
    expect(organiser.locator(".waiting")).to_contain_text("1 seat free · 1 seat reserved")
    row.get_by_role("link", name="Join").click()
    expect(button(rae, "Leave")).to_be_visible()


def test_the_operators_long_lists_have_pages(visit, house):
    handles = [f"Paged {first}{second}" for first in "abcdefgh" for second in "abcdefg"]
    for handle in handles:
        body = json.dumps({"handle": handle}).encode()
        house.http("/admin/players", method="POST", body=body, admin=True)
    page = operator(visit, "record")
    rows = page.locator(".item bdi", has_text="Paged")

    expect(rows).to_have_text(handles[:-51:-1])
    button(page, "Next").click()
    expect(rows).to_have_text(handles[5::-1])
    button(page, "Previous").click()
    expect(rows).to_have_count(50)

    page.get_by_role("link", name="Members").click()
    page.get_by_role("searchbox").fill("Paged")
    expect(rows).to_have_text(handles[:50])
    button(page, "Next").click()
    expect(rows).to_have_text(handles[50:])
    expect(button(page, "Next")).to_be_disabled()
    page.get_by_role("searchbox").fill("Paged a")
    expect(rows).to_have_text(handles[:7])

    listed = teahouse("admin", "players", "Paged", "--url", house.url, "--admin-token", ADMIN_TOKEN)
    assert listed.stdout.count("Paged") == len(handles)
