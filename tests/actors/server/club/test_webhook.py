import pytest
import trio

from actors.server.settings import Settings
from protocol.errors import Invalid
from tests.actors.server.club.members import duel, look
from tests.actors.server.club.receiver import SECRET, open_receiver
from tests.actors.server.cluster.people import eventually


@pytest.mark.slow
async def test_a_receiver_that_fails_and_hangs_still_gets_every_result(open_club):
    with open_receiver("hang", 500, "drop") as receiver:
        hook = {"webhook": receiver.url, "webhook_secret": SECRET}
        async with open_club(limits={"webhook_seconds": 1}, **hook) as house:
            ann, bo = await house.visit("ann"), await house.visit("bo")
            await duel(ann, bo)
            while not receiver.tries:  # noqa: ASYNC110
                await trio.sleep(0.05)
            for _ in range(20):
                await duel(ann, bo)
            await house.restart()

            while len(receiver.accepted) < 21:  # noqa: ASYNC110
                await trio.sleep(0.1)
            await eventually(lambda: look(house, "webhook"), lambda found: not found["waiting"])
            sent = sorted(receiver.accepted.values(), key=lambda result: result["number"])
            assert sent == (await look(house, "results"))["results"]
            assert min(receiver.tries.values()) == 4


@pytest.mark.parametrize(
    "settings",
    [{"webhook": "example.org"}, {"webhook_secret": "hunter2"}, {"webhook_secret": "A" * 33}],
)
def test_a_webhook_that_could_not_work_is_refused_at_the_start(settings):
    with pytest.raises(Invalid, match=next(iter(settings))):
        Settings(**settings)
