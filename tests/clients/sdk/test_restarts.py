"""A server that comes back with rules that are slow to recover, or that cannot."""

import pytest
import trio

from clients.sdk import Refused, session
from tests.support.releases import EDITED, FIRST, SLOW, Host


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as running:
        yield running


async def test_an_answer_that_a_crash_cut_off_applies_once_when_the_prompt_is_late(host):
    frames = []
    async with host.player("one", on_frame=frames.append) as ann:
        prompt = await ann.next_prompt()
        async with trio.open_nursery() as nursery:
            await host.crash_during(lambda: ann.answer(prompt, "two"), SLOW, nursery)
        assert [each for each in frames if each["type"] == "joined"][-1]["prompt"] is None
        assert ann.view.public["moves"] == ["one", "two"]


async def test_an_answer_at_a_held_table_is_refused_at_once_and_the_prompt_comes_back(host):
    warnings, frames = [], []
    async with host.player("two", warn=warnings.append, on_frame=frames.append) as ann:
        prompt = await ann.next_prompt()

        async def answer():
            with pytest.raises(Refused, match="on hold, because"):
                await ann.answer(prompt, "one")

        async with trio.open_nursery() as nursery:
            await host.crash_during(answer, EDITED, nursery)
        assert [each["type"] for each in frames].count("error") == 1

        host.restart(FIRST)
        assert (await ann.next_prompt()).id == prompt.id
        assert ["Nothing is lost" in each for each in warnings] == [True]
        assert (ann.held_because, ann.view.public["moves"]) == (None, ["two"])


async def test_a_bot_says_once_that_its_game_is_held_and_plays_on_afterwards(host):
    warnings, asked = [], []

    async def bot(_, prompt):
        asked.append(prompt.id)
        return "two"

    async with host.player("two", warn=warnings.append) as ann:
        await ann.next_prompt()
        async with trio.open_nursery() as nursery:
            await host.crash_during(lambda: ann.play(bot), EDITED, nursery)
            await ann.until(lambda _: ann.held_because)
            await trio.sleep(0.1)
            host.restart(SLOW)
        assert ["on hold" in each for each in warnings] == [True]
        assert (ann.view.public["moves"], asked) == (["two"] * 4, [2, 2, 3, 4])


async def test_a_client_says_why_it_cannot_get_back_to_its_table(host, monkeypatch):
    monkeypatch.setattr(session, "_QUIET_RETRY_SECONDS", 0)
    warn, warnings = trio.open_memory_channel(10)
    async with host.player("two", warn=warn.send_nowait) as ann:
        host.restart(FIRST.replace('id="count"', 'id="other"'))
        assert "not served" in await warnings.receive()
        host.restart(FIRST)
        assert (await ann.play(lambda *_: "one")).reason == "counted"
