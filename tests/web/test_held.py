"""A server that comes back with rules that are slow to recover, or that cannot."""

import signal
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from actors.journal.stores.sqlite import FILE_NAME
from tests.support.process import ADMIN_TOKEN
from tests.support.releases import EDITED, SLOW, Host
from tests.web.visitors import DESK, PHONE, button, create_table, next_turn

TABLES = {
    "ghost": {"seats": 5, "bots": 4},
    "sanguosha": {"seats": 4, "bots": 3},
    "skirmish": {"bots": 1},
    "freecell": {"seats": 1},
}


@pytest.fixture
def house(browser, tmp_path):
    with Host(tmp_path, "--bot-pace", 0) as running:
        yield running


def restart_with_tables_of_version(house, version):
    house.stop()
    with closing(sqlite3.connect(house.data / FILE_NAME)) as db, db:
        setup = "CAST(json_set(CAST(setup AS TEXT), '$.version', ?) AS BLOB)"
        db.execute(f"UPDATE setups SET setup = {setup}", [version])
    house.start()


@pytest.mark.parametrize("game", TABLES)
def test_every_game_says_that_it_is_held_and_goes_on_by_itself(visit, house, game):
    english = visit(refused=True, size=DESK)
    chinese = visit(refused=True, size=PHONE, language="zh")
    words = {english: ("On hold", "Nothing is lost"), chinese: ("已搁置", "进度没有丢失")}
    for page in words:
        create_table(page, game, seed=2, **TABLES[game])
    turns = [next_turn(page) for page in words]
    version = house.http("/admin/status", admin=True)[1]["tables"][0]["version"]

    restart_with_tables_of_version(house, 99)
    for page, (title, comfort) in words.items():
        expect(page.locator(".on-hold")).to_contain_text(comfort)
        assert page.title().startswith(title)
        expect(page.locator(".turn, .countdown, tea-clock, .side input")).to_have_count(0)

    restart_with_tables_of_version(house, version)
    assert [next_turn(page) for page in words] == turns
    expect(english.locator(".held")).to_have_count(0)


def test_an_answer_that_a_crash_cut_off_outlasts_a_hold_and_a_late_prompt(visit, house):
    page = visit(refused=True)
    create_table(page, "count", seats=1)
    first, _ = next_turn(page)
    button(page, "two").click()
    second, _ = next_turn(page, first)

    house.process.send_signal(signal.SIGSTOP)
    button(page, "one").click()
    house.kill()
    house.restart(EDITED)
    expect(page.locator(".on-hold")).to_contain_text("no longer allow a recorded move")
    house.restart(SLOW)

    assert int(next_turn(page, second)[0]) == int(second) + 1


def test_a_player_leaves_and_returns_and_the_operator_closes_the_held_table(visit, house):
    page = visit(refused=True)
    route = create_table(page, "count", seats=1)
    first, _ = next_turn(page)
    button(page, "two").click()
    next_turn(page, first)
    house.restart(EDITED)

    page.locator(".on-hold").get_by_role("link", name="Lobby").click()
    page.locator(f"a[href='#/{route}']").first.click()
    expect(page.locator(".on-hold")).to_be_visible()

    operator = visit("operator")
    operator.get_by_label("Admin token").fill(ADMIN_TOKEN)
    button(operator, "Sign in").click()
    row = operator.locator(".live-table")
    expect(row).to_contain_text("On hold, because the rules no longer allow a recorded move.")
    button(row, "Close").click()
    button(operator, "Close the table").click()
    expect(page.locator(".result")).to_contain_text("The operator has closed this table.")
    expect(row).not_to_contain_text("On hold")
