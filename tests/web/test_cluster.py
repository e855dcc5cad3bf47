"""A page from one node, at a table on another."""

from playwright.sync_api import expect

from tests.support.postgres import NodeProcess, empty_database, postgres_server
from tests.web.visitors import Visitors, button, create_table, next_turn


def test_a_page_follows_its_table_to_another_node(browser, tmp_path):
    with (
        postgres_server() as postgres,
        empty_database(postgres) as store,
        NodeProcess(tmp_path, store, "--bot-pace", 0) as first,
        NodeProcess(tmp_path, store, "--bot-pace", 0) as second,
        Visitors(browser, second) as visitors,
    ):
        page, sockets = visitors.open(), []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        second.http("/admin/drain", method="POST", admin=True)

        create_table(page, "relay", seats=2, bots=1, options={"turns": 2})
        next_turn(page)
        page.locator(".action-bar").get_by_role("textbox").fill("from afar")
        button(page, "Speak").click()

        expect(page.locator(".action-bar.result")).to_be_visible()
        assert sockets[-1] == first.url
