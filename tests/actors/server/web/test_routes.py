import pytest
from attrs import evolve
from trio.testing import wait_all_tasks_blocked

from protocol.errors import Invalid
from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time

FAR = "203.0.113.5"


async def test_a_games_tool_gets_the_body_and_may_refuse_it():
    def shout(body):
        if not body:
            raise Invalid("Nothing to shout.", "没有内容。")
        return {"text": body.decode().upper()}

    async with open_house() as house:
        await house.restart(evolve(house.games["relay"], tools={"shout": shout}))

        assert (await house.http("/games/relay/shout", "POST", body=b"tea"))[:2] == (
            200,
            {"text": "TEA"},
        )
        assert (await house.http("/games/relay/shout?language=zh", "POST"))[1][
            "message"
        ] == "没有内容。"
        assert (await house.http("/games/relay/shout", "POST", body=b"x" * 200_000))[0] == 413


async def test_a_tool_that_fails_gets_a_reply_that_gives_nothing_away():
    async with open_house() as house:
        await house.restart(evolve(house.games["relay"], tools={"read": bytes.decode}))

        status, body, _ = await house.http("/games/relay/read", "POST", body=b"\xff")

        assert (status, body["message"]) == (500, "The server failed on that request.")


async def test_metrics_are_for_direct_loopback_or_the_admin_token(house):
    await house.seat(2)

    status, text, _ = await house.http("/metrics")

    assert status == 200
    for line in (b"teahouse_tables 1.0", b"teahouse_connections 2.0", b"teahouse_steps_total 3.0"):
        assert line in text
    for name in (b"loop_lag_seconds", b"commit_seconds", b'mailbox_depth{actor="table"}'):
        assert b"teahouse_" + name in text
    assert (await house.http("/metrics", peer=FAR))[0] == 401
    assert (await house.http("/metrics", headers={"x-forwarded-for": "127.0.0.1"}))[0] == 401
    assert (await house.http("/metrics", headers=ADMIN, peer=FAR))[0] == 200


@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer guess"}])
async def test_admin_routes_need_the_token_even_on_loopback(house, headers):
    table, ann = await house.seat(1)

    assert (await house.http("/admin/status", headers=headers))[0] == 401
    assert (await house.http(f"/admin/tables/{table}/close", "POST", headers))[0] == 401
    assert ann.view.ended is None


async def test_the_operator_can_list_kick_and_close(house):
    table, ann, bo = await house.seat(2, private=True)

    (listed,) = (await house.http("/admin/status", headers=ADMIN))[1]["tables"]
    assert (listed["table"], listed["players"][1]) == (
        table,
        {"seat": 1, "name": "p1", "bot": False, "connected": True},
    )

    await house.http(f"/admin/tables/{table}/kick?seat=1", "POST", ADMIN)
    await wait_all_tasks_blocked()
    assert bo.frames[-1] == {"type": "left", "reason": "kicked"}
    assert await bo.refused("join", table=table) == "kicked"
    assert (await house.http(f"/admin/tables/{table}/kick?seat=1", "POST", ADMIN))[0] == 400

    await house.http(f"/admin/tables/{table}/close", "POST", ADMIN)
    await wait_all_tasks_blocked()
    assert ann.view.ended.reason == "closed"


async def test_a_draining_server_opens_no_table_and_finishes_its_games(house):
    _, ann = await house.seat(1)

    await house.http("/admin/drain", "POST", ADMIN)

    assert await ann.refused("create", game="relay") == "unavailable"
    assert (await house.http("/healthz"))[:2] == (503, {"status": "draining", "tables": 1})
    assert (await ann.speak())["answered"] == 1
