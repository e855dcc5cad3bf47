"""People with browsers, and the things that they all do."""

import json
import re

from playwright.sync_api import expect

PATIENCE_MS = 30_000
PHONE = {"width": 390, "height": 780}
DESK = {"width": 1440, "height": 900}
LAN_HOST = "teahouse.test"
"""The browser takes this name for loopback, but unlike `localhost` it is no secure context."""
PRACTISED = {"settle_ms": 0, "tips": False}
"""The stored settings of a visitor who taps faster than any person, and needs no tips."""

# What Chromium itself logs when a server is down or says no. The page cannot prevent these.
_NETWORK = re.compile(r"WebSocket connection to .* failed|Failed to load resource")


class Visitors:
    def __init__(self, browser, house):
        self._browser = browser
        self._house = house
        self._contexts = []
        self.errors = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        assert self.errors == []

    def open(
        self,
        route="",
        *,
        name="Ann",
        language="en",
        size=DESK,
        motion=False,
        at=None,
        lan=False,
        refused=False,
        first_time=False,
    ):
        """`refused` is for a test in which a request is meant to fail.

        `first_time` is the page as people get it: with tips, and deaf to taps on a new prompt.
        """
        url = (at or self._house).http_url.replace("127.0.0.1", LAN_HOST if lan else "127.0.0.1")
        settings = {"name": name} | ({} if first_time else PRACTISED)
        stored = [{"name": f"teahouse.{k}", "value": json.dumps(v)} for k, v in settings.items()]
        context = self._browser.new_context(
            viewport=size,
            locale=language,
            has_touch=size is PHONE,
            reduced_motion="no-preference" if motion else "reduce",
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )
        context.set_default_timeout(PATIENCE_MS)
        self._contexts.append(context)

        def logged(message):
            if message.type == "error" and not (refused and _NETWORK.match(message.text)):
                self.errors.append(f"{message.text} ({message.location['url']})")

        context.on("console", logged)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack))
        page = context.new_page()
        page.goto(f"{url}/#/{route}")
        return page


def create_table(page, game, **settings):
    """Sit down at a new table without going through the form. Returns its route."""
    page.evaluate(
        "async settings => (await import('/static/kit.js')).createTable(settings)",
        {"game": game, **settings},
    )
    expect(page.locator(".shell, .waiting")).to_be_visible()
    return route_of(page)


def route_of(page):
    return page.url.partition("#/")[2]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def next_turn(page, after=None):
    """Wait for a prompt other than `after`. Returns its id and kind, or None at the end."""
    found = page.wait_for_function(
        """after => {
            if (document.querySelector('.action-bar.result')) return [];
            const actionBar = document.querySelector('.action-bar[data-prompt]')?.dataset;
            return actionBar && actionBar.prompt !== after && [actionBar.prompt, actionBar.kind];
        }""",
        arg=after,
    )
    return tuple(found.json_value()) or None


def play_out(page, move):
    """Call `move(kind)` at each of this page's prompts, until the game ends."""
    prompt = None
    while turn := next_turn(page, prompt):
        prompt, kind = turn
        move(kind)
