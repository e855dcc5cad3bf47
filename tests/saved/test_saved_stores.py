"""What users stored with a release opens, whole, in every later one."""

import lzma
from pathlib import Path
from random import Random

import orjson
import pytest

from actors.journal.stores.sqlite import SqliteStore
from protocol.view import View, consult
from tests.saved.club import PASSWORD
from tests.support.house import ADMIN, open_house

HERE = Path(__file__).parent
RELEASES = ["0.1", "0.2"]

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
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def saved(release, kind):
    return lzma.decompress((HERE / f"{release}.{kind}.xz").read_bytes())


def open_store(release, folder):
    (folder / "teahouse.sqlite").write_bytes(saved(release, "sqlite"))
    return SqliteStore.open(folder)


def saved_tables():
    for release in RELEASES:
        everything = orjson.loads(saved(release, "seen.json"))
        for kind in dict.fromkeys(seen["game"] for seen in everything):
            both = [seen for seen in everything if seen["game"] == kind]
            yield pytest.param(release, kind.split()[0], *both, id=f"{release} {kind}")


@pytest.mark.parametrize(("release", "game", "finished", "unfinished"), list(saved_tables()))
async def test_a_saved_store_opens_whole_and_its_games_play_on(
    tmp_path, release, game, finished, unfinished
):
    # The clock is real, because a virtual one would race ahead while FreeCell's solver runs.
    store, limits = open_store(release, tmp_path), {"message_burst": 100_000}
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


@pytest.mark.parametrize("release", RELEASES[1:])
async def test_a_saved_club_keeps_its_members_results_and_sanctions(tmp_path, release):
    club = orjson.loads(saved(release, "club.json"))
    async with open_house(store=open_store(release, tmp_path)) as house:
        for page, then in club["pages"].items():
            assert holds((await house.http(f"/admin/{page}", headers=ADMIN))[1], then), page

        by_token = await house.visit("someone", token=club["token"])
        by_password = await house.visit("Bo", password=PASSWORD)
        for bo in (by_token, by_password):
            assert [muted["name"] for muted in bo.frames[0]["mutes"]] == ["Cy 茶"]
        refused = await (await house.connect()).hello("Di", password=PASSWORD)
        assert refused["code"] == "banned"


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
