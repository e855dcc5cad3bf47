import pytest
from trio.testing import wait_all_tasks_blocked

from tests.actors.server.club.members import (
    DUEL,
    PASSWORD,
    admin,
    chat,
    closed,
    finish,
    id_of,
    look,
    member,
    refusal,
    sit,
)
from tests.support.house import ADMIN, open_house

HOME = "198.51.100.7"


async def test_people_talk_before_and_after_a_game_and_watchers_only_among_themselves():
    async with open_house(DUEL) as house:
        ann, bo = await house.visit("ann"), await house.visit("bo")
        table = await sit(ann, seats=2)
        watchers = [await house.watch(table), await house.watch(table)]
        await ann.ask("say", text="anyone?")
        await bo.ask("join", table=table)
        peeking = await house.visit(token=bo.token)
        await peeking.ask("watch", table=table)

        await watchers[0].ask("say", text="she will say yes")
        assert await peeking.refused("say", text="will she?") == "may_not_speak"
        await finish(ann)
        await bo.ask("say", text="good game")
        late = await house.watch(table)
        await wait_all_tasks_blocked()

        assert chat(ann) == chat(bo) == chat(peeking) == ["anyone?", "good game"]
        assert chat(watchers[1]) == chat(late) == ["anyone?", "she will say yes", "good game"]
        assert "she will" not in str(await house.http(f"/replay/{table}?seat=all"))
        assert ann.view.events[-1]["type"] == "ended"


async def test_someone_who_left_is_heard_again_once_the_game_is_over_unless_kicked():
    async with open_house(DUEL) as house:
        ann, bo, cy = [await house.visit(name) for name in ("ann", "bo", "cy")]
        table = await sit(ann, bo, cy)
        await bo.ask("leave")
        # A kick leaves in place a connection that only watches.
        cy = await house.visit(token=cy.token)
        for watcher in (bo, cy):
            await watcher.ask("watch", table=table)
        await house.http(f"/admin/tables/{table}/kick?seat=2", "POST", ADMIN)
        for watcher in (bo, cy):
            await watcher.ask("say", text="say no")

        await finish(ann)
        await bo.ask("say", text="good game")
        await cy.ask("say", text="cheat")
        await wait_all_tasks_blocked()

        assert chat(ann) == ["good game"]
        assert chat(bo)[-2:] == ["good game", "cheat"]
        assert (await cy.ask("rematch"))["type"] == "error"
        assert (await bo.ask("rematch"))["type"] == "created"


@pytest.mark.virtual_time
async def test_chat_has_limits_that_new_guests_do_not_escape():
    async with open_house(DUEL, limits={"talk_burst": 2}) as house:
        table = await sit(ann := await house.visit(), seats=2)
        assert await ann.refused("say", text="x" * 201) == "bad_message"
        replies = [await ann.ask("say", text="hi") for _ in range(3)]
        replies += [await (await house.watch(table)).ask("say", text="hi") for _ in range(7)]
    assert [at for at, reply in enumerate(replies) if reply.get("code") == "rate_limited"] == [2, 9]


async def test_a_mute_hides_someones_chat_on_every_device_until_it_is_lifted(open_club):
    async with open_club() as house:
        ann, bo = await member(house, "ann"), await house.visit("bo")
        table = await sit(ann, bo, seats=3)
        await bo.ask("say", text="one")

        await ann.ask("mute", player=id_of(bo))
        await ann.ask("ping")
        await bo.ask("say", text="two")
        phone = await house.visit(password=PASSWORD)
        await phone.ask("watch", table=table)
        await ann.ask("mute", player=id_of(bo), muted=False)
        await ann.ask("ping")
        await bo.ask("say", text="three")
        await phone.until(lambda: chat(phone))

        assert phone.frames[0]["mutes"] == [{"player": id_of(bo), "name": "bo"}]
        assert (chat(ann), chat(phone)) == (["one", "three"], ["three"])


async def test_a_report_brings_the_operator_the_lines_that_the_reporter_could_read(open_club):
    async with open_club() as house:
        ann, bo = await house.visit("ann"), await house.visit("bo")
        table = await sit(ann, bo)
        await bo.ask("say", text="you fool")
        await bo.ask("leave")
        await bo.ask("watch", table=table)
        await bo.ask("say", text="only for watchers")

        for _ in range(2):
            assert (await ann.ask("report", player=id_of(bo), reason="rude"))["type"] == "done"

        (report,) = (await look(house, "reports"))["reports"]
        assert report["player"] == {"player": id_of(bo), "name": "bo"}
        assert (report["table"], report["reason"], report["lines"]) == (table, "rude", ["you fool"])
        assert await ann.refused("report", player="0" * 32) == "no_such_player"
        await admin(house, f"reports/{report['number']}/close", by="mei")
        assert (await look(house, "reports"))["reports"] == []
        assert (await look(house, "reports?closed=true"))["reports"] == [report]


async def test_the_operators_mute_stops_talk_but_not_play(open_club):
    async with open_club() as house:
        ann, bo = await house.visit("ann"), await house.visit("bo")
        await sit(ann, bo)

        await admin(house, f"players/{id_of(ann)}/mute", days=1)

        assert await ann.refused("say", text="hi") == "may_not_speak"
        await finish(ann)
        assert await ann.refused("say", text="hi") == "may_not_speak"
        await admin(house, f"players/{id_of(ann)}/unmute")
        assert (await ann.ask("say", text="hi"))["chat"][0]["text"] == "hi"


async def test_a_ban_closes_sockets_and_lasts_until_it_ends_or_is_lifted(open_club):
    async with open_club() as house:
        ann, guest = await member(house, "ann", HOME), await house.visit("bo")

        await admin(house, f"players/{id_of(ann)}/ban", reason="spam", by="mei")
        await admin(house, f"players/{id_of(guest)}/ban?days=2")

        assert [await closed(ann), await closed(guest)] == [4003, 4003]
        await house.restart()
        told = await (await house.connect()).hello(token=ann.token)
        assert (told["code"], told["message"]) == (
            "banned",
            "You are banned from this server: spam",
        )
        assert await refusal(house, password=PASSWORD) == "banned"
        assert await refusal(house, token=guest.token) == "banned"
        await house.visit("housemate", HOME)
        house.store.change("UPDATE sanctions SET until = until - ?", 2 * 86400)
        await house.visit(token=guest.token)
        assert [each["handle"] for each in (await look(house, "sanctions"))["sanctions"]] == ["ann"]
        await admin(house, "players/ann/unban", by="li")
        await house.visit(token=ann.token)
        done = [
            (a["by"], a["action"], a["handle"]) for a in (await look(house, "actions"))["actions"]
        ]
        assert done == [("li", "unban", "ann"), ("operator", "ban", None), ("mei", "ban", "ann")]


@pytest.mark.parametrize("path", ["addresses/" + HOME, "players/troll"])
async def test_a_ban_by_address_is_explicit_must_end_and_spares_members(open_club, path):
    async with open_club() as house:
        housemate, guest = await member(house, "ann", HOME), await house.visit("bo", HOME)
        await member(house, "troll", HOME)
        await admin(house, f"{path}/ban", 400, addresses=True)

        await admin(house, f"{path}/ban", days=1, addresses=True)

        assert await closed(guest) == 4003
        assert await refusal(house, "new name", HOME) == "banned"
        assert (await housemate.ask("ping"))["type"] == "pong"
        await house.visit("ann", HOME, password=PASSWORD)
        await house.visit("neighbour", "198.51.100.8")
        assert HOME not in str([await look(house, "sanctions"), await look(house, "actions")])
        await admin(house, f"{path}/unban")
        await house.visit("bo", HOME)


async def test_the_operator_is_told_what_is_wrong_with_a_request(house):
    ann = await member(house, "ann")
    assert "Did you mean 'days'" in (await admin(house, "players/ann/ban", 400, day=1))["message"]
    await admin(house, "players/ann/ban", 400, days=-1)
    await admin(house, "players/nobody/ban", 404)
    await admin(house, "addresses/tea/ban", 400, days=1)
    await admin(house, "reports/7/close", 404)
    assert (await house.http("/admin/players/ann/ban", "POST"))[0] == 401
    assert (await ann.ask("ping"))["type"] == "pong"
    assert (await look(house, "actions"))["actions"] == []
