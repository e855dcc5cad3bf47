"""What users stored with a release opens, whole, in every later one."""

import lzma
from pathlib import Path
from random import Random

import orjson
import pytest

from actors.journal.stores.sqlite import SqliteStore
from clients.bots.random_bot import random_answer
from protocol.view import View
from tests.saved.save import TABLES
from tests.support.house import open_house

pytestmark = pytest.mark.virtual_time

HERE = Path(__file__).parent
RELEASES = ["0.1"]


def holds(now, then):
    """A later version may add to a view."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("release", RELEASES)
async def test_a_saved_store_opens_with_its_games_whole(tmp_path, release, game):
    (tmp_path / "teahouse.sqlite").write_bytes(
        lzma.decompress((HERE / f"{release}.sqlite.xz").read_bytes())
    )
    everything = orjson.loads(lzma.decompress((HERE / f"{release}.seen.json.xz").read_bytes()))
    finished, unfinished = (seen for seen in everything if seen["game"] == game)

    async with open_house(game, store=SqliteStore.open(tmp_path)) as house:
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
        assert (joined["prompt"]["id"], joined["answered"]) == (
            unfinished["prompt"],
            unfinished["answered"],
        )

        prompt = ann.view.prompt
        answer = random_answer(prompt, Random(1))
        reply = await ann.ask(
            "answer", prompt=prompt.id, option=answer.option, inputs=answer.inputs
        )
        assert reply["answered"] == prompt.id
        assert ann.view.ended is None or ann.view.ended.reason != "error"
