"""An operator upgrades badly, rolls back and upgrades well, with real servers."""

import orjson
import pytest

from clients.sdk import Refused
from tests.support.command import teahouse
from tests.support.postgres import NodeProcess
from tests.support.process import ADMIN_TOKEN
from tests.support.releases import BRANCHING, EDITED, FIRST, WITH_OLDER, Host


@pytest.fixture(params=["sqlite", pytest.param("workers", marks=pytest.mark.slow), "postgres"])
def host(request, tmp_path):
    store = request.getfixturevalue("database") if request.param == "postgres" else None
    with Host(
        tmp_path, "--workers", 2 if request.param == "workers" else 1, store=store
    ) as running:
        yield running


def named(result):
    return {each["table"]: each["verdict"] for each in orjson.loads(result.stdout)["tables"]}


async def restart(host, text, *clients):
    """Returns once each client has a view from the new server."""
    before = [client.view.public for client in clients]
    host.restart(text)
    for client, public in zip(clients, before, strict=True):
        await client.until(lambda view, public=public: view.public is not public)


async def offered(client):
    return [option.id for option in (await client.next_prompt()).options]


async def test_an_edit_holds_games_and_going_back_loses_none(host):
    async with host.player("two", "one") as ann, host.player("two") as bo, host.player("one") as cy:
        assert host.preflight(FIRST).returncode == 0
        checked = host.preflight(EDITED, "--json", "-")
        assert (checked.returncode, named(checked)) == (1, {ann.table: "held", bo.table: "held"})
        # The live server is none the worse for that.
        await bo.answer(await bo.next_prompt(), "two")

        await restart(host, EDITED, ann, bo, cy)
        for client in (ann, bo):
            await client.until(lambda view: view.public["table"].get("held"))
            assert "no longer allow a recorded move" in client.held_because
            assert (client.view.prompt, client.view.ended) == (None, None)
        assert ann.view.public["moves"] == ["two", "one"]
        with pytest.raises(Refused, match="on hold"):
            await ann.concede()
        assert await offered(cy) == ["one", "three"]

        listing = host.admin("tables").stdout
        assert f"{bo.table} is held, because the rules no longer allow" in listing
        assert f"{cy.table} is held" not in listing
        assert host.admin("close", bo.table).returncode == 0
        await bo.until(lambda view: view.ended)
        assert (bo.view.ended.reason, bo.held_because) == ("closed", None)
        assert named(host.preflight(EDITED, "--json", "-")) == {ann.table: "held"}

        assert host.preflight(FIRST).returncode == 0
        await restart(host, FIRST, ann, cy)
        for client in (ann, cy):
            assert (await client.play(lambda *_: "two")).reason == "counted"

        for client, moves in ((ann, "two one two two"), (bo, "two two"), (cy, "one two two two")):
            steps = host.http(f"/replay/{client.table}?seat=0")[1]["steps"]
            assert [step["answer"]["option"] for step in steps if "answer" in step] == moves.split()
            assert "held" not in str([step.get("events") for step in steps])


@pytest.mark.parametrize("upgrade", [BRANCHING, WITH_OLDER], ids=["branching", "older"])
async def test_a_new_version_leaves_old_tables_their_rules(host, upgrade):
    async with host.player("two") as ann:
        assert host.preflight(upgrade).returncode == 0
        await restart(host, upgrade, ann)
        assert await offered(ann) == ["one", "two"]
        async with host.player("three") as bo:
            assert (await offered(bo), bo.view.public["table"]["version"]) == (["one", "three"], 2)

            # Going back now would hold the table that began under the new version.
            assert named(host.preflight(FIRST, "--json", "-")) == {bo.table: "held"}
            await ann.play(lambda *_: "two")
            await bo.play(lambda *_: "three")
            assert (ann.view.public["moves"], bo.view.public["moves"]) == (
                ["two"] * 4,
                ["three"] * 4,
            )
            assert [host.http(f"/replay/{c.table}")[1]["version"] for c in (ann, bo)] == [1, 2]


async def test_a_game_whose_file_is_gone_can_be_closed_with_nobody_at_it(host):
    table = await host.leave_game("two")
    host.restart(FIRST.replace('id="count"', 'id="other"'))
    assert host.admin("close", table).returncode == 0
    assert host.http(f"/replay/{table}")[1]["ended"]["reason"] == "closed"


async def test_a_held_table_is_closed_through_any_node(database, tmp_path):
    with Host(tmp_path, store=database) as host:
        async with host.player("two") as ann:
            await restart(host, EDITED, ann)
            await ann.until(lambda view: view.public["table"].get("held"))
            with NodeProcess(tmp_path, database) as other:
                flags = "--url", other.url, "--admin-token", ADMIN_TOKEN
                closed = teahouse("admin", "close", ann.table, *flags)
            assert (closed.stdout, closed.stderr) == ("Closed.\n", "")
            await ann.until(lambda view: view.ended)
