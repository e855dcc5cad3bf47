"""What holds at the table of any game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.house import House
from tests.web.visitors import PHONE, button, create_table, next_turn

GUESTS = Path(__file__).parent / "guests"


@pytest.fixture(scope="module")
def house(browser, tmp_path_factory):
    games = [f"--game={GUESTS / name}.py" for name in ("blend", "drum")]
    with House(tmp_path_factory.mktemp("house"), *games) as running:
        yield running


def tap_on_sight(page, option, prompt):
    """Tap from inside the page, so that a busy machine cannot make the tap late."""
    page.evaluate(
        """([option, prompt]) => new MutationObserver((_, observer) => {
            const bar = document.querySelector(`.action-bar[data-prompt='${prompt}']`);
            if (!bar) return;
            observer.disconnect();
            const target = bar.querySelector(`[data-option=${option}]`);
            const { x, y, width, height } = target.getBoundingClientRect();
            const middle = { clientX: x + width / 2, clientY: y + height / 2 };
            const at = { ...middle, bubbles: true, detail: 1 };
            target.dispatchEvent(new PointerEvent("pointerdown", at));
            target.dispatchEvent(new PointerEvent("click", at));
        }).observe(document.body, { subtree: true, childList: true, attributes: true })""",
        [option, prompt],
    )


def test_a_tap_meant_for_one_prompt_never_answers_another(visit):
    page = visit(size=PHONE, first_time=True)
    tap_on_sight(page, "right", "1")
    create_table(page, "drum")
    page.wait_for_timeout(600)
    assert next_turn(page) == ("1", "beat")

    tap_on_sight(page, "left", "2")
    button(page, "Left").tap()
    assert next_turn(page, "1") == ("2", "beat")
    page.wait_for_timeout(600)
    expect(page.locator(".facts")).to_have_text("Beatsleft")

    # A quick tap somewhere else is fast play.
    tap_on_sight(page, "right", "3")
    button(page, "Left").tap()
    expect(page.locator(".facts")).to_have_text("Beatsleft left right")


def test_a_tip_covers_nothing_and_is_shown_until_it_is_dismissed(visit):
    page = visit(size=PHONE, first_time=True, language="zh")
    create_table(page, "blend", bots=1)
    tip = page.get_by_role("note")
    expect(tip).to_contain_text("按顺序选茶叶。")
    box = tip.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".board").bounding_box()["y"]

    button(page, "知道了").tap()
    page.reload()
    next_turn(page)
    expect(tip).to_have_count(0)


def test_a_form_is_the_same_after_a_reconnect_and_after_a_reload(visit):
    page = visit()
    create_table(page, "blend", bots=1)
    button(page, "Green").click()
    page.locator(".prompt input").fill("Daw")
    page.get_by_label("Say something…").fill("One mom")

    def reconnect():
        page.evaluate(
            """async () => {
                const { link } = await import('/static/core/link.js');
                link.connect();
                await new Promise(done => link.on('frame', f => f.type === 'joined' && done()));
            }"""
        )

    for interrupt in (reconnect, page.reload):
        interrupt()
        expect(page.locator(".prompt .options button")).to_have_text(["Blend", "Skip"])
        expect(page.locator(".chip[aria-pressed=true]")).to_contain_text("Green")
        expect(page.locator(".prompt input")).to_have_value("Daw")
        expect(page.get_by_label("Say something…")).to_have_value("One mom")


def test_a_game_against_bots_has_no_clock_and_a_stand_ins_win_is_not_yours(visit):
    page = visit()
    page.locator("[data-game=drum]").get_by_role("button", name="Play").click()
    next_turn(page)
    expect(page.get_by_role("timer")).to_have_count(0)

    create_table(page, "drum", turn_seconds=0.05, seats=1)
    expect(page.locator(".result strong")).to_have_text("A bot won for you")


def test_the_countdown_ignores_the_devices_clock(visit):
    page = visit()
    create_table(page, "drum", turn_seconds=3600)
    expect(page.get_by_role("timer")).to_have_text("60m")
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 86_400_000; }")
    page.wait_for_timeout(450)
    expect(page.get_by_role("timer")).to_have_text("60m")


def test_a_translated_page_keeps_its_translation_until_the_text_changes(visit):
    page = visit()
    create_table(page, "drum")
    button(page, "Left").click()
    facts = page.locator(".facts")
    expect(facts).to_have_text("Beatsleft")
    # This is what Chromium's translator does to each piece of text.
    facts.evaluate(
        """facts => {
            const walker = document.createTreeWalker(facts, NodeFilter.SHOW_TEXT);
            const texts = [];
            while (walker.nextNode()) texts.push(walker.currentNode);
            for (const text of texts) {
                const font = document.createElement('font');
                font.textContent = text.data.toUpperCase();
                text.replaceWith(font);
            }
        }"""
    )
    button(page, "Right").click()
    expect(facts).to_have_text("BEATSleft right")


def test_a_turn_in_a_background_tab_rings_until_that_is_switched_off(visit):
    page = visit()
    create_table(page, "drum")
    page.evaluate(
        """() => {
            window.signs = [];
            navigator.vibrate = () => signs.push('vibration');
            OscillatorNode.prototype.start = () => signs.push('note');
            OscillatorNode.prototype.stop = () => {};
            Object.defineProperty(AudioContext.prototype, 'state', { value: 'running' });
            Object.defineProperty(document, 'hidden', { value: true });
        }"""
    )
    button(page, "Left").click()
    next_turn(page, "1")
    assert page.evaluate("signs.splice(0)") == ["vibration", "note", "note"]

    page.get_by_label("Menu").click()
    page.get_by_label("Sound and vibration").uncheck()
    page.keyboard.press("Escape")
    button(page, "Left").click()
    next_turn(page, "2")
    assert page.evaluate("signs") == []
