import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.visitors import PHONE, button, create_table

SOLUTIONS = Path(__file__).parents[1] / "protocol/games/freecell/solutions.json"
NEARLY_WON = "Foundations: H-J C-K D-K S-J\n: QH KS\n: KH QS\n" + ":\n" * 6


def deal(page, number=1, **settings):
    return create_table(page, "freecell", options={"deal": number, "autoplay": False}, **settings)


def card(page, name):
    return page.locator(f"[data-card='{name}']")


def expect_in(page, name, place):
    expect(card(page, name)).to_have_attribute("data-place", place)


def expect_moves(page, count):
    page.wait_for_function(
        "n => parseInt(document.querySelector('.moves').innerText) === n", arg=count
    )


def drag(page, source, target, count=1):
    start, end = page.evaluate(
        """([source, target, count]) => {
            const boxes = query => [...document.querySelectorAll(query)]
                .map(each => each.getBoundingClientRect()).sort((a, b) => a.y - b.y);
            const card = boxes(`.card[data-place=${source}]`).at(-count);
            const [pile] = boxes(`.pile[data-place^=${target}]`);
            return [card, pile].map(box => [box.x + box.width / 2, box.y + 8]);
        }""",
        [source, target, count],
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def test_a_deal_is_won_by_dragging_cards_and_runs(visit):
    solution = json.loads(SOLUTIONS.read_text())["617"]
    assert any(move["count"] > 1 for move in solution)
    page = visit(size={"width": 700, "height": 700})
    deal(page, 617)
    for made, move in enumerate(solution, 1):
        drag(page, move["from"], move["to"], move["count"])
        expect_moves(page, made)
    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator(".card[data-place^=f]")).to_have_count(52)


def test_a_card_dropped_where_it_may_not_go_goes_back(visit):
    page = visit()
    deal(page)
    home = card(page, "6S").bounding_box()
    drag(page, "t0", "t1")
    assert card(page, "6S").bounding_box() == home
    drag(page, "t0", "c3")
    expect_moves(page, 1)
    expect_in(page, "6S", "c3")


def test_a_finger_taps_and_drags(visit):
    page = visit(size=PHONE, motion=True)
    deal(page)
    card(page, "3D").tap()
    expect_in(page, "3D", "c0")
    expect_moves(page, 1)

    card(page, "2C").hover()
    boxes = (card(page, "2C").bounding_box(), card(page, "3D").bounding_box())
    start, cell = ({"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes)
    end = {"x": cell["x"] + 2 * boxes[0]["width"], "y": cell["y"]}
    screen = page.context.new_cdp_session(page)
    for phase, points in (("Start", [start]), ("Move", [end]), ("End", [])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})
    expect_in(page, "2C", "c2")


def test_keys_move_and_undo_and_the_export_has_what_still_stands(visit):
    page = visit()
    deal(page)
    page.keyboard.type("6a")
    expect_moves(page, 1)
    for pile in ("Column 6", "Cell b"):
        page.get_by_label(pile).press("Enter")
    expect_moves(page, 2)
    expect_in(page, "2C", "c1")
    page.keyboard.press("u")
    expect_in(page, "2C", "t5")

    page.get_by_label("Menu").click()
    button(page, "Export this game").click()
    exported = page.locator("dialog textarea").input_value()
    assert "JD KD 2S 4C 3S 6D 6S" in exported
    assert exported.endswith("\nMoves:\n6a")


def test_moves_made_before_the_last_is_acknowledged_wait_their_turn(visit):
    page = visit()
    deal(page)
    expect_moves(page, 0)
    page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            const held = [];
            WebSocket.prototype.send = function (text) { held.push(() => send.call(this, text)); };
            window.release = () => {
                WebSocket.prototype.send = send;
                for (const sending of held) sending();
            };
        }"""
    )
    page.keyboard.type("6a")
    expect_in(page, "3D", "c0")
    drag(page, "t5", "c3")
    card(page, "6S").click()
    page.keyboard.type("6h")
    expect_moves(page, 0)

    page.evaluate("release()")
    expect_moves(page, 4)
    for name, place in (("2C", "c3"), ("6S", "c1"), ("AC", "fC")):
        expect_in(page, name, place)


def test_a_pause_covers_the_board_and_the_log(visit):
    page = visit()
    deal(page)
    page.keyboard.type("6a")
    expect(page.get_by_role("log")).to_contain_text("6a")
    page.get_by_label("Pause").click()
    expect(page.locator(".card")).to_have_count(0)
    expect(page.get_by_role("log")).not_to_contain_text("6a")
    button(page, "Resume").click()
    expect_in(page, "3D", "c0")


def test_a_pasted_board_is_checked_and_then_won_on_a_hint(visit):
    page = visit("game/freecell")
    page.get_by_label("Pasted board").fill(NEARLY_WON.replace("KS", "KH"))
    button(page, "Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("Pasted board: ")
    page.get_by_label("Pasted board").fill(NEARLY_WON)
    button(page, "Open the table").click()
    button(page, "Hint").click()
    page.locator(".card.hinted").first.click()
    expect(page.locator(".result")).to_contain_text("You win!")


def test_racers_see_each_others_progress_but_not_each_others_cards(visit):
    ann = visit()
    route = deal(ann, seats=2)
    bo = visit(route, name="Bo", size=PHONE)
    button(bo, "Take a seat").click()
    expect_moves(ann, 0)
    for made, keys in enumerate(("6a", "6b", "6h"), 1):
        ann.keyboard.type(keys)
        expect_moves(ann, made)
    expect(bo.locator("progress").first).to_have_attribute("value", "1")
    expect_in(bo, "AC", "t5")

    bo.get_by_label("Menu").click()
    button(bo, "Concede").click()
    button(bo, "Concede").click()
    expect(ann.locator(".result")).to_contain_text("You win!")


@pytest.mark.parametrize("row", [1, 2], ids=["middle", "lowest"])
def test_a_tap_on_any_card_of_a_hinted_run_makes_the_hinted_move(visit, row):
    page = visit(size=PHONE)
    deal(page, 1)
    for made, move in enumerate(json.loads(SOLUTIONS.read_text())["1"], 1):
        source, target, count = move["from"], move["to"], move["count"]
        if count == 3:
            break
        drag(page, source, target, count)
        expect_moves(page, made)
    # The solver's own hint may be a single card, so the run is hinted in its place.
    page.evaluate(
        """async option => {
            const { LiveTable } = await import('/static/table/live.js');
            LiveTable.prototype.askHint = async function () { this.hint = { option }; };
        }""",
        f"{source}-{target}-{count}",
    )
    button(page, "Hint").tap()
    expect(page.locator(".card.hinted")).to_have_count(count)
    run = sorted(page.locator(".card.hinted").all(), key=lambda each: each.bounding_box()["y"])
    names = [each.get_attribute("data-card") for each in run]
    card(page, names[row]).tap(position={"x": 20, "y": 10})
    for name in names:
        expect_in(page, name, target)
