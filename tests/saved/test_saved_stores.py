"""What users stored with a release opens, whole, in every later one."""

import lzma
from pathlib import Path
from random import Random

import orjson
import pytest

from actors.journal.stores.sqlite import SqliteStore
from protocol.view import View, consult
from tests.saved.save import TABLES
from tests.support.house import open_house

HERE = Path(__file__).parent
RELEASES = ["0.1"]

# How each game ends when it is played out: nobody concedes, and the table does not stop it.
ENDINGS = {
    "ghost": {"ghosts_caught", "word_guessed", "humans_outnumbered", "draw"},
    "sanguosha": {"lord", "rebels", "renegade", "no_cards", "too_many_rounds"},
    "skirmish": {"victory", "draw"},
    "freecell": {"solved"},
    "relay": {"finished"},
}


def holds(now, then):
    """A later version may add to a view."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("release", RELEASES)
async def test_a_saved_store_opens_whole_and_its_games_play_on(tmp_path, release, game):
    (tmp_path / "teahouse.sqlite").write_bytes(
        lzma.decompress((HERE / f"{release}.sqlite.xz").read_bytes())
    )
    everything = orjson.loads(lzma.decompress((HERE / f"{release}.seen.json.xz").read_bytes()))
    finished, unfinished = (seen for seen in everything if seen["game"] == game)

    # The clock is real, because a virtual one would race ahead while FreeCell's solver runs.
    store, limits = SqliteStore.open(tmp_path), {"message_burst": 100_000}
    async with open_house(game, store=store, limits=limits) as house:
        replayed = View()
        for step in (await house.http(f"/replay/{finished['table']}?seat=0"))[1]["steps"]:
            replayed.take(step)
        assert replayed.events == finished["events"]
        assert {"public": replayed.public, "private": replayed.private} == finished["view"]

        ann = await house.visit(token=unfinished["token"])
        assert ann.frames[0]["tables"] == [unfinished["table"]]
        joined = await ann.ask("join", table=unfinished["table"])
        assert joined["events"] == unfinished["events"]
        assert holds(joined["view"], unfinished["view"])
        # On a busy machine the view comes before the rules are back, and the prompt follows.
        await ann.until(lambda: ann.view.prompt)
        assert (ann.view.prompt.id, joined["answered"]) == (
            unfinished["prompt"],
            unfinished["answered"],
        )

        bot = house.games[game].bot(Random(1))
        assert (await answer(ann, bot))["answered"] == unfinished["prompt"]
        await play_to_the_end(ann, bot)
        assert ann.view.ended.reason in ENDINGS[game]
        assert ann.events("stood_in") == []


async def answer(visitor, bot):
    prompt = visitor.view.prompt
    chosen = await consult(bot, visitor.view, prompt)
    return await visitor.ask("answer", prompt=prompt.id, option=chosen.option, inputs=chosen.inputs)


async def play_to_the_end(visitor, bot):
    while not visitor.view.ended:
        await visitor.until(lambda: visitor.view.prompt or visitor.view.ended)
        if visitor.view.prompt:
            reply = await answer(visitor, bot)
            # Another player's answer may have closed the prompt first.
            assert "answered" in reply or reply["code"] == "stale_prompt", reply
