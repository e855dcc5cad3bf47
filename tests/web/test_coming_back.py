import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.visitors import button, create_table, next_turn, play_out


class Line:
    """Stands between a page and the server. `cut` decides which frames break the socket."""

    def __init__(self, page):
        self.cut = lambda frame: False
        self.dead = []
        self.sockets = []
        page.route_web_socket("**/ws*", self._open)
        page.reload()

    def _open(self, page_side):
        self.sockets.append(page_side)
        server_side = page_side.connect_to_server()

        def passing_to(side):
            def forward(text):
                if self.cut(json.loads(text)):
                    self.cut = lambda frame: False
                    self.dead.append(page_side)
                    page_side.close(code=1012)
                if page_side not in self.dead:
                    side.send(text)

            return forward

        page_side.on_message(passing_to(server_side))
        server_side.on_message(passing_to(page_side))


def speak(page, text):
    page.locator(".prompt input").fill(text)
    page.keyboard.press("Enter")


def spoken(page):
    return page.locator(".log .speech p")


def test_a_reload_and_a_killed_server_both_put_a_player_back_in_his_seat(visit, house):
    page = visit(refused=True)
    create_table(page, "ghost", bots=8, seed=2)
    first, _ = next_turn(page)
    speak(page, "Before the reload")
    second, _ = next_turn(page, first)
    clues = page.locator(".clue-list").inner_text()

    page.reload()
    assert next_turn(page)[0] == second
    assert page.locator(".clue-list").inner_text() == clues

    page.locator(".prompt input").fill("Typed in the dark")
    house.kill()
    expect(page.locator(".connection")).to_contain_text("Offline")
    page.keyboard.press("Enter")
    house.start()
    expect(page.locator(".connection")).to_have_count(0)
    expect(page.locator(".clues").first.get_by_text("Typed in the dark")).to_have_count(1)

    play_out(page, lambda _: page.locator("[data-option=pass], [data-option=abstain]").click())
    expect(page.locator(".cloth .word-card")).to_have_count(2)


@pytest.mark.parametrize(
    "lost",
    [lambda frame: frame["type"] == "answer", lambda frame: frame["type"] == "update"],
    ids=["the answer", "its acknowledgement"],
)
def test_an_answer_applies_once_whichever_half_is_lost(visit, lost):
    page = visit()
    line = Line(page)
    create_table(page, "relay", seats=1, options={"turns": 2})
    line.cut = lost
    speak(page, "one")
    next_turn(page, "1")
    speak(page, "two")
    expect(spoken(page)).to_have_text(["Ann one", "Ann two"])
    assert len(line.dead) == 1


def test_a_phone_that_wakes_with_a_dead_socket_finds_out(visit):
    page = visit()
    page.clock.install()
    line = Line(page)
    create_table(page, "relay", seats=1)
    line.dead.append(line.sockets[-1])
    speak(page, "Anyone there?")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.fast_forward(3000)
    expect(page.locator(".connection")).to_be_visible()
    expect(spoken(page)).to_have_text(["Ann Anyone there?"])


class Redirects:
    """Answers a page's `join` at each address in `onward` with a redirect to the one it names."""

    def __init__(self, page, onward):
        self.onward = onward
        self.sockets = []
        # The page tells a bounce by how soon it comes, so here every redirect comes at once.
        page.add_init_script("performance.now = () => 0")
        page.route_web_socket("**/ws*", self._open)
        page.reload()

    def _open(self, socket):
        self.sockets.append(socket)
        server = socket.connect_to_server()

        def turn_away(text):
            request = json.loads(text)
            if request["type"] == "join" and (url := self.onward.get(socket.url)):
                socket.send(json.dumps({**request, "type": "redirect", "url": url}))
            else:
                server.send(text)

        socket.on_message(turn_away)

    def visited(self):
        return [socket.url for socket in self.sockets]


def test_a_redirect_is_followed_and_a_drop_starts_again_from_home(visit, house):
    page = visit()
    create_table(page, "relay", seats=1)
    home, owner = house.url, f"{house.url}?owner"
    redirects = Redirects(page, {home: owner})
    next_turn(page)
    redirects.sockets[-1].close(code=1012)
    speak(page, "Found you")
    expect(spoken(page)).to_have_text(["Ann Found you"])
    assert redirects.visited() == [home, owner, home, owner]


def test_two_servers_that_name_each_other_make_the_page_wait_and_start_from_home(visit, house):
    page = visit()
    create_table(page, "relay", seats=1)
    home, first, second = house.url, f"{house.url}?first", f"{house.url}?second"
    redirects = Redirects(page, {home: first, first: second, second: first})
    expect(page.locator(".connection")).to_contain_text("Offline")
    del redirects.onward[first]
    speak(page, "Settled")
    expect(spoken(page)).to_have_text(["Ann Settled"])
    assert redirects.visited()[:4] == [home, first, home, first]
    assert second not in redirects.visited()


def test_a_second_window_takes_the_seat_and_the_first_waits_to_be_asked(visit):
    first = visit()
    create_table(first, "relay", seats=1)
    second = first.context.new_page()
    second.goto(first.url)
    expect(first.locator(".connection")).to_contain_text("another window")
    speak(second, "Mine now")
    expect(spoken(second)).to_have_count(1)
    expect(spoken(first)).to_have_count(0)
    button(first, "Play here").click()
    expect(spoken(first)).to_have_text(["Ann Mine now"])
    expect(second.locator(".connection")).to_contain_text("another window")


def test_a_page_asked_for_while_offline_opens_when_the_server_is_back(visit, house):
    page = visit(refused=True)
    link = page.locator("[data-game=ghost]").get_by_role("link", name="New table")
    expect(link).to_be_visible()
    house.kill()
    expect(page.locator(".connection")).to_be_visible()
    link.click()
    house.start()
    expect(page.get_by_text("Choose a file")).to_be_visible()


def test_a_server_with_new_data_treats_an_old_token_as_a_newcomer(visit, house):
    page = visit(refused=True)
    create_table(page, "relay", seats=1)
    house.kill()
    shutil.rmtree(house.data)
    house.start()
    page.get_by_role("link", name="Back to the lobby").click()
    page.locator("[data-game=freecell] .primary").click()
    expect(page.locator(".card")).to_have_count(52)
