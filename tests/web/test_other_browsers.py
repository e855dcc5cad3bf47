"""A few moves of each game in WebKit, which iPhones run, and in Firefox, as a newcomer gets it."""

import os
import shutil
from functools import partial

import pytest

from tests.web.house import House
from tests.web.other_browsers import PROGRAMS, eventually, open_browser
from tests.web.visitors import PHONE

MOVES = 4
ENTER = "\ue007"
OPTION = ".action-bar [data-option]:enabled"
TAPS = {
    "ghost": [".prompt .primary:enabled", ".seat[aria-pressed=false]", OPTION],
    "sanguosha": [
        ".action-bar .confirm:enabled",
        ".sgs-seat[aria-pressed=false]",
        ".board [aria-pressed=false]:not(.sgs-skill)",
        OPTION,
    ],
    "skirmish": [
        "button.primary:enabled",
        ".board [data-offer=target][aria-pressed=false]",
        ".board [aria-pressed=false]",
        OPTION,
    ],
    "freecell": [".board [data-card]"],
}
"""What a player taps in each game: the first of these that is there, and the lowest if many."""

NOTE_ERRORS = """() => {
    window.errors = [];
    console.error = (...parts) => errors.push(parts.join(' '));
    addEventListener('error', ({ message }) => errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
    addEventListener('securitypolicyviolation', (event) => errors.push(event.violatedDirective));
}"""
FIND = """(selectors) => {
    const top = (element) => element.getBoundingClientRect().top;
    const all = (each) => [...document.querySelectorAll(each)].sort((a, b) => top(b) - top(a));
    for (const element of selectors.flatMap(all)) {
        element.scrollIntoView({ block: 'nearest' });
        const { x, y, width, height } = element.getBoundingClientRect();
        const spot = [x + Math.min(14, width / 2), y + Math.min(14, height / 2)];
        if (element.contains(document.elementFromPoint(...spot))) return spot;
    }
}"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with House(tmp_path_factory.mktemp("house")) as running:
        yield running


@pytest.fixture(scope="module", params=PROGRAMS)
def other(request, tmp_path_factory):
    if missing := [name for name in PROGRAMS[request.param] if not shutil.which(name)]:
        advice = f"No {missing[0]}: `apt install webkit2gtk-driver xvfb xauth firefox-esr`."
        (pytest.fail if os.environ.get("TEAHOUSE_REQUIRE_BROWSER") == "1" else pytest.skip)(advice)
    with open_browser(request.param, tmp_path_factory.mktemp(request.param), PHONE) as browser:
        yield browser


@pytest.fixture
def lobby(other, house, tmp_path):
    other.open("about:blank")
    other.open(house.http_url)
    other.evaluate(NOTE_ERRORS)
    yield other
    other.screenshot(tmp_path / "end.png")
    assert other.evaluate("() => errors") == []


def tap(browser, *selectors):
    browser.tap(*eventually(lambda: browser.evaluate(FIND, selectors), selectors))


def text_of(browser, selector):
    return browser.evaluate("(each) => document.querySelector(each)?.textContent", selector)


def prompt_of(browser):
    return int(
        browser.evaluate("() => document.querySelector('[data-prompt]')?.dataset.prompt") or 0
    )


@pytest.mark.parametrize("game", TAPS)
def test_a_few_moves_are_played_by_tapping(lobby, game):
    tap(lobby, f"[data-game={game}] button.primary")
    # Until the table is there, the next tap would start another game.
    eventually(lambda: text_of(lobby, ".board") is not None, "the table")

    def answered(prompt):
        if lobby.evaluate(FIND, [".prompt input"]):
            tap(lobby, ".prompt input")
            lobby.type(f"hmm{ENTER}")
        elif spot := lobby.evaluate(FIND, TAPS[game]):
            lobby.tap(*spot)
        return prompt_of(lobby) > prompt or text_of(lobby, ".result")

    for prompt in range(1, MOVES + 1):
        eventually(partial(answered, prompt), f"an answer to prompt {prompt}")
    assert lobby.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    assert lobby.evaluate("() => document.querySelector('.board > *').clientHeight") > 200


def test_the_editor_opens(lobby):
    tap(lobby, "a[href='#/editor']")
    eventually(lambda: text_of(lobby, ".ed-preview[data-checked=true]"), "the editor")
