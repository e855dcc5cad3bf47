"""Real Chromium, at a real server.

Playwright's sync API keeps an asyncio loop running in this thread, so it lives only while tests of
this package follow one another, and is gone before any Trio test runs.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.house import House
from tests.web.visitors import LAN_HOST, PATIENCE_MS, Visitors

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = (
    *(f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server"),
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    # The address bar's pop-ups are pages too, and cost more to load than ours do. This replaces
    # Playwright's own list, so it repeats the features that would use the network.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch",
)


@pytest.fixture(scope="package")
def browser():
    chosen = os.environ.get("TEAHOUSE_BROWSER")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)
    if path is None:
        advice = (
            "No browser found: install Chromium (`apt install chromium`), "
            "or set TEAHOUSE_BROWSER to the path of Chromium or Chrome."
        )
        (pytest.fail if os.environ.get("TEAHOUSE_REQUIRE_BROWSER") == "1" else pytest.skip)(advice)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    """One server for a module's tests, whose bots do not pause."""
    with House(tmp_path_factory.mktemp("house")) as running:
        yield running


@pytest.fixture
def visit(browser, house):
    """Opens a page as a new person. The test fails if any page logs an error."""
    with Visitors(browser, house) as visitors:
        yield visitors.open
