import pytest

from tests.support.house import ADMIN, open_house

pytestmark = pytest.mark.virtual_time

FAR = "203.0.113.5"


async def test_an_address_gets_only_so_many_identities_tables_and_reloads():
    limits = {"identities_per_minute": 1, "tables_per_address": 2, "reloads_per_minute": 1}
    async with open_house(limits=limits) as house:
        saved = [(await house.seat(1))[0] for _ in range(3)]
        await house.restart()
        ann = await house.visit(peer=FAR)

        assert (await (await house.connect(FAR)).hello())["code"] == "rate_limited"
        await house.visit(peer=FAR, token=ann.token)
        first, _ = await ann.create(), await ann.create()
        assert await ann.refused("create", game="relay") == "limit_reached"
        await house.http(f"/admin/tables/{first}/close", "POST", ADMIN)
        await ann.create()
        assert (await ann.ask("watch", table=saved[0]))["type"] == "joined"
        assert await ann.refused("watch", table=saved[1]) == "rate_limited"
        await house.watch(saved[1])
        await house.watch(saved[2])


async def test_options_that_need_checking_count_as_an_upload_even_if_they_are_bad():
    async with open_house("ghost", limits={"uploads_per_minute": 1}) as house:
        ann = await house.visit(peer=FAR)

        codes = [await ann.refused("create", game="ghost", options={"pairs": 1}) for _ in range(2)]

        assert codes == ["bad_options", "rate_limited"]
