"""Playing Skirmish by tapping its cards."""

from playwright.sync_api import expect

PLAYABLE = ".sk-hand [data-offer=source]"
CONFIRM = ".action-bar .options .primary:not([type=button])"
UNPICKED = ":is([data-offer=target], button.seat, .action-bar .chip)[aria-pressed=false]"


def card(page, kind, zone=""):
    return page.locator(f".sk-game {zone} [data-kind={kind}]").first


def life(page, seat):
    return page.locator(f"[data-side='{seat}'] .sk-life")


def confirm(page):
    """Pick whatever comes first until the answer is whole, and send it."""
    for each in page.locator(UNPICKED).element_handles():
        if page.locator(CONFIRM).is_enabled():
            break
        each.click()
    page.locator(CONFIRM).click()


def play(page, kind):
    card(page, kind, ".sk-hand").click()
    expect(card(page, kind, ".sk-hand")).to_have_attribute("aria-pressed", "true")
    confirm(page)


def press(page, option):
    page.locator(f"[data-option={option}]").click()
