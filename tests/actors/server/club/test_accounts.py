import time

import pytest
import trio

from tests.actors.server.club.members import (
    PASSWORD,
    SITE_SECRET,
    admin,
    assertion,
    closed,
    duel,
    id_of,
    look,
    member,
    refusal,
    sit,
)
from tests.support.house import open_house


async def test_a_guests_hello_writes_nothing_and_gives_a_lasting_id(house):
    await member(house, "bo")
    before = house.store.read("SELECT total_changes()")

    ann = await house.visit("ann")
    again = await house.visit("Annie", token=ann.token)

    assert id_of(again) == id_of(ann) not in ann.token
    assert house.store.read("SELECT total_changes()") == before


async def test_a_guest_claims_a_handle_and_has_their_games_on_another_device(open_club):
    async with open_club() as house:
        ann, bo = await house.visit("someone"), await house.visit("bo")
        played = await duel(ann, bo)
        unfinished = await sit(ann, bo)

        await ann.ask("claim", handle=" Ann ", password=PASSWORD)
        await house.restart()
        phone = await house.visit("ANN", password=PASSWORD)

        welcome = phone.frames[0]
        assert (welcome["player"], welcome["name"]) == (id_of(ann), "Ann")
        assert (welcome["account"], welcome["tables"]) == ("member", [unfinished])
        assert [each["table"] for each in (await phone.ask("history"))["results"]] == [played]
        assert (await phone.ask("join", table=unfinished))["seat"] == 0
        assert id_of(await house.visit(token=ann.token)) == id_of(ann)
        assert await phone.refused("claim", handle="other", password=PASSWORD) == "bad_message"
        assert house.store.read("SELECT password FROM players")[0][0].startswith("$argon2id$")


@pytest.mark.parametrize("twin", ["alice", "ALICE", "AIice", "Аlice", "ａｌｉｃｅ"])
async def test_a_handles_look_alike_is_neither_claimed_nor_worn_by_a_guest(house, twin):
    alice = await member(house, "Alice")
    guest = await house.visit(twin)

    assert await guest.refused("claim", handle=twin, password=PASSWORD) == "handle_taken"
    await sit(alice, guest, game="relay")
    assert guest.table["players"] == {
        "0": {"name": "Alice", "account": "member"},
        "1": {"name": f"{twin} (guest)"},
    }
    assert guest.table["ids"] == {"0": id_of(alice), "1": id_of(guest)}


async def test_a_bad_handle_or_a_short_password_is_refused(house):
    ann = await house.visit()
    for handle in ("", "\u3164", "ann (guest)", "[erased]", "a\x00", "--", "x" * 33, "a\u200b"):
        assert await ann.refused("claim", handle=handle, password=PASSWORD) == "bad_message"
    assert await ann.refused("claim", handle="ann", password="short") == "bad_message"
    assert (await ann.ask("claim", handle="张三", password=PASSWORD, bot=True))["account"] == "bot"
    await member(house, "章三")


@pytest.mark.virtual_time
async def test_signing_in_is_limited_and_does_not_say_which_part_was_wrong():
    async with open_house() as house:
        await member(house, "ann")
        thief, replies = await house.connect("198.51.100.1"), {}
        for name in ("ann", "nobody"):
            tries = [await thief.hello(name, password="a guess!") for _ in range(11)]
            replies[name] = [(each["code"], each["message"]) for each in tries]

        assert replies["ann"] == replies["nobody"]
        assert [code for code, _ in replies["ann"]] == ["bad_sign_in"] * 10 + ["rate_limited"]
        assert await refusal(house, "ANN", "198.51.100.1", password=PASSWORD) == "rate_limited"
        await house.visit("ann", "198.51.100.2", password=PASSWORD)
        await trio.sleep(125)
        await house.visit("ann", "198.51.100.1", password=PASSWORD)


async def test_changing_the_password_ends_every_old_session_and_its_sockets(open_club):
    async with open_club() as house:
        ann = await member(house, "ann")
        phone, thief = await house.visit(password=PASSWORD), await house.visit(token=ann.token)
        link = await admin(house, "players/ann/reset")

        assert await ann.refused("change_password", old="wrong", new="black tea") == "bad_sign_in"
        token = (await ann.ask("change_password", old=PASSWORD, new="black tea"))["token"]

        assert [await closed(phone), await closed(thief)] == [4002, 4002]
        assert (await ann.ask("profile"))["name"] == "ann"
        for old in (ann.token, phone.token):
            assert await refusal(house, token=old) == "bad_token"
        assert await refusal(house, password=PASSWORD) == "bad_sign_in"
        assert await refusal(house, password=PASSWORD, reset=link["reset"]) == "bad_sign_in"
        assert id_of(await house.visit(token=token)) == id_of(ann)


async def test_signing_out_ends_one_session_or_all_of_them(open_club):
    async with open_club() as house:
        ann = await member(house, "ann")
        phone, laptop = [await house.visit(password=PASSWORD) for _ in range(2)]

        assert (await ann.ask("sign_out"))["type"] == "done"
        assert await closed(ann) == 4002
        assert await refusal(house, token=ann.token) == "bad_token"
        assert (await phone.ask("sign_out", everywhere=True))["type"] == "done"

        assert [await closed(phone), await closed(laptop)] == [4002, 4002]
        assert await refusal(house, token=laptop.token) == "bad_token"


async def test_a_reset_link_works_once_for_its_own_member_and_for_three_days(open_club):
    async with open_club() as house:
        ann, _ = await member(house, "ann"), await member(house, "bo")
        link, late = await admin(house, "players/ann/reset"), await admin(house, "players/bo/reset")
        new = {"password": "black tea", "reset": link["reset"]}
        assert link["link"] == f"http://tea.test/#/reset/{link['reset']}/ann"

        assert await refusal(house, "bo", **new) == "bad_sign_in"
        assert await refusal(house, "ann", password="short", reset=link["reset"]) == "bad_message"
        assert id_of(await house.visit("ann", **new)) == id_of(ann)

        assert await closed(ann) == 4002
        assert await refusal(house, "ann", **new) == "bad_sign_in"
        await house.visit("ann", password="black tea")
        house.store.change("UPDATE resets SET expires = expires - ?", 3 * 86400)
        assert (
            await refusal(house, "bo", password="black tea", reset=late["reset"]) == "bad_sign_in"
        )
        await house.visit("bo", password=PASSWORD)


async def test_the_hosts_site_vouches_for_a_member_once(open_club):
    async with open_club(site_secret=SITE_SECRET) as house:
        await member(house, "ann")
        first = assertion()

        ann = await house.visit(None, assertion=first)
        await house.restart()

        assert (ann.frames[0]["name"], ann.frames[0]["has_password"]) == ("Ann 2", False)
        assert await refusal(house, assertion=first) == "bad_sign_in"
        assert await refusal(house, "Ann 2", password="") == "bad_sign_in"
        renamed = await house.visit(None, assertion=assertion(name="Ann <Lee>"))
        assert (id_of(renamed), renamed.frames[0]["name"]) == (id_of(ann), "Ann Lee")
        assert id_of(await house.visit(token=ann.token)) == id_of(ann)
        await duel(renamed, await house.visit("bo"))
        seats = (await look(house, "results"))["results"][0]["seats"]
        assert [seat.get("subject") for seat in seats] == ["u17", None]
        assert "u17" not in str(await renamed.ask("history"))


async def test_a_bad_assertion_lets_nobody_in():
    bad = [
        assertion(secret="another secret, which is just as long as ours"),
        assertion(secret=None, algorithm="none"),
        assertion(secret=SITE_SECRET, algorithm="HS384"),
        assertion(exp=time.time() - 1),
        assertion(exp=10**400),
        assertion(aud="another"),
        *(assertion(**{claim: None}) for claim in ("sub", "name", "aud", "exp", "jti")),
        *(assertion(name=["ann"]), assertion(sub=""), assertion(sub="\ud800"), "", "a.b.c", "茶"),
    ]
    async with open_house(site_secret=SITE_SECRET) as house:
        assert [await refusal(house, assertion=each) for each in bad] == ["bad_sign_in"] * len(bad)
        assert (await look(house, "players"))["players"] == []
    async with open_house() as house:
        assert await refusal(house, assertion=assertion()) == "bad_sign_in"


async def test_a_server_for_members_only_lets_in_those_whom_the_operator_invites(open_club):
    async with open_club(members_only=True) as house:
        assert await refusal(house) == "members_only"
        invited = await admin(house, "players", handle="ann")
        await admin(house, "players", 409, handle="ANN")

        ann = await house.visit("ann", reset=invited["reset"], password=PASSWORD)

        assert id_of(ann) == invited["player"]
        assert [each["handle"] for each in (await look(house, "players?search=A"))["players"]] == [
            "ann"
        ]


async def test_only_the_listed_origins_may_frame_the_page():
    for origins, allowed in (((), "'none'"), (("https://club.test",), "https://club.test")):
        async with open_house(origins=origins) as house:
            policy = (await house.http("/"))[2]["content-security-policy"]
        assert policy.endswith(f"frame-ancestors {allowed}")
