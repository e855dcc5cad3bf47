import pytest
import trio
from structlog.testing import capture_logs

from actors.runtime.mailbox import ActorGone, Mailbox
from actors.runtime.supervision import supervise


async def test_all_who_ask_an_actor_that_dies_fail_at_once(autojump_clock):
    async def doomed(inbox):
        await inbox.receive()
        await trio.sleep(1)
        raise RuntimeError("bug")

    async def ask(mailbox):
        with pytest.raises(ActorGone):
            await mailbox.ask(lambda reply: reply)
        assert trio.current_time() == 1

    with capture_logs() as logs:
        async with supervise("table") as supervisor, trio.open_nursery() as askers:
            mailbox = supervisor.start("doomed", doomed)
            # One is being served, one is in the mailbox, and one is waiting for room.
            for _ in range(3):
                askers.start_soon(ask, mailbox)
    await ask(mailbox)

    assert [(entry["event"], entry["actor"]) for entry in logs] == [
        ("actor failed", "table/doomed")
    ]


def test_an_offer_to_a_full_mailbox_gives_up():
    mailbox = Mailbox(2)
    assert [mailbox.offer(number) for number in (1, 2, 3)] == [True, True, False]
    assert [mailbox.poll() for _ in range(3)] == [1, 2, None]


async def test_a_fault_comes_out_bare_even_as_its_tasks_are_cancelled():
    async def fail_as_cancelled():
        with trio.CancelScope() as scope:
            async with supervise("table") as supervisor:
                supervisor.start("idle", lambda inbox: inbox.receive())
                scope.cancel()
                raise KeyError("fenced")

    with pytest.raises(KeyError):
        await fail_as_cancelled()
