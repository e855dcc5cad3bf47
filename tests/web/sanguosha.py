"""Playing Sanguosha by tapping its board."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.visitors import create_table, next_turn

POLYMATH = Path(__file__).parent / "guests" / "polymath.yaml"
NO_HURRY = {
    "turn_seconds": 3600,
    "deadlines": dict.fromkeys(["nullify", "respond", "rescue", "poll"]),
}
CONFIRM = ".action-bar .confirm"
UNPICKED = ":is(.sgs-game, .sgs-muster) [aria-pressed=false]:not(.sgs-skill)"
CORNER = {"x": 14, "y": 18}
"""Cards overlap in a full hand, but this much of each shows."""


def seat(page, number):
    return page.locator(f".sgs-seat[data-seat='{number}']")


def card(page, kind, zone=".sgs-hand"):
    return page.locator(f"{zone} [data-kind={kind}]").first


def skill(page, name):
    return page.locator(f"[data-skill={name}]")


def tap(*things):
    for thing in things:
        thing.click(position=CORNER)


def lit_seats(page):
    lit = page.locator(".sgs-seat[aria-pressed=false]")
    return sorted(lit.evaluate_all("seats => seats.map(seat => Number(seat.dataset.seat))"))


def answer(page, selector=CONFIRM):
    """Press a button of the action bar. Returns the kind of the next prompt."""
    prompt = page.locator(".action-bar").get_attribute("data-prompt")
    page.locator(selector).click()
    turn = next_turn(page, prompt)
    return turn and turn[1]


def press(page, option):
    return answer(page, f".action-bar [data-option={option}]")


def use_whatever_is_lit(page, _kind=None):
    """Make some answer on the board, or else take the action bar's first button."""
    if not page.locator(f"{UNPICKED}, {CONFIRM}:enabled").count():
        # After `pass_all` the page passes by itself, on a timer that would race the next click.
        page.locator(".action-bar [data-option]:not([data-option=pass_all])").first.click()
        return
    while page.locator(CONFIRM).is_disabled():
        seats = page.locator(".sgs-seat[aria-pressed=false]")
        tap((seats if seats.count() else page.locator(UNPICKED)).first)
    page.locator(CONFIRM).click()


def switch_off_passing(page):
    """So that no timer races the test."""
    page.evaluate("localStorage.setItem('teahouse.sanguosha.autopass', 'false')")


def sit_as_polymath(page):
    """Be the lord among three bots. The first prompt is whether to use Guanxing."""
    switch_off_passing(page)
    options = {"packages": ["tricks", "equipment", "polymath"]}
    create_table(page, "sanguosha", seats=4, bots=3, seed=1, options=options, **NO_HURRY)
    page.locator("[data-general=polymath]").click()
    assert answer(page) == "trigger"


def stage(page):
    """Reach the Play phase with one of each card, while each bot has a weapon and a Slash."""
    sit_as_polymath(page)
    press(page, "no")
    tap(skill(page, "stage"))
    answer(page)
    expect(page.locator(".sgs-hand .sgs-card")).to_have_count(7)
