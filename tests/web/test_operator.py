from playwright.sync_api import expect

from tests.support.process import ADMIN_TOKEN
from tests.web.visitors import button, create_table

HOSTILE = "<b>Bo</b>"


def test_the_operator_signs_in_kicks_a_player_and_closes_the_table(visit):
    ann = visit()
    route = create_table(ann, "relay", seats=2)
    bo = visit(route, name=HOSTILE)
    button(bo, "Take a seat").click()

    page = visit("operator", refused=True)
    page.get_by_label("Admin token").fill("茶 is not it")
    button(page, "Sign in").click()
    expect(page.get_by_role("alert")).to_have_text("That is not the admin token.")
    page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    button(page, "Sign in").click()
    row = page.locator(f"[data-table={route.removeprefix('table/')!r}]")
    expect(row).to_contain_text(f"Ann{HOSTILE}")
    expect(page.locator(".figures")).to_contain_text("Connections2")
    assert ADMIN_TOKEN not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    row.get_by_label(f"Kick {HOSTILE}").click()
    button(page.get_by_role("dialog"), f"Kick {HOSTILE}").click()
    expect(bo.get_by_role("alert")).to_contain_text("The operator has removed you")

    button(row, "Close").click()
    button(page, "Close the table").click()
    expect(ann.locator(".result")).to_contain_text("The operator has closed this table.")
    expect(row).to_contain_text("finished")
    expect(row.get_by_label("Kick Ann")).to_have_count(0)
