"""Games at once, and models in the arena."""

import threading
from pathlib import Path

import pytest

from protocol.errors import Failure
from teahouse.commands.arena import command
from tests.support.arena import script
from tests.support.endpoint import KEY, by_schema, completion, move


def async_script(name, *lines):
    return script(name, *lines, before="import os, random, trio\nasync ")


def test_scripts_that_wait_draw_the_same_numbers_together_as_alone(arena):
    pause = "await trio.sleep(os.urandom(1)[0] / 100_000)"
    bots = "auction.py", async_script("bot.py", pause, "return random.choice('123')"), "random"

    assert arena(*bots, games=30, parallel=8) == arena(*bots, games=30)


@pytest.mark.slow
def test_a_script_that_hangs_is_stopped_while_other_games_wait(arena):
    lines = "await trio.sleep(0.01)", "while view.seat: abs(1)", "return '1'"

    with pytest.raises(Failure, match=r"bot\.py, line 4: Overran.*seat 1"):
        arena("auction.py", async_script("bot.py", *lines), "random", parallel=2, think_seconds=1)


def test_a_models_games_wait_together_and_come_to_the_same_result(arena, endpoint):
    def together(request):
        all_asking.wait()
        return by_schema(request)

    alone = arena("auction.py", "llm:tiny", "random", games=8)
    all_asking, endpoint.usual = threading.Barrier(4, timeout=60), together

    assert arena("auction.py", "llm:tiny", "random", games=8, parallel=4) == alone
    assert alone["usage"]["llm:tiny"]["prompt_tokens"] == 800


def test_a_models_faults_are_counted_and_its_key_is_in_no_file(arena, endpoint, capsys):
    endpoint.replies = [move("9"), completion(KEY), completion(""), move("3", say=KEY)]
    files = {"record": Path("games.jsonl"), "html": Path("out.html")}

    results = arena("auction.py", "llm:tiny", "random", games=2, **files)

    assert results["illegal"] == {"llm:tiny": 3, "random": 0}
    assert results["usage"]["llm:tiny"]["faults"] == {"illegal": 1, "unreadable": 1, "empty": 1}
    assert "1 empty, 1 illegal, 1 unreadable" in (output := capsys.readouterr().out)
    assert KEY not in output + "".join(file.read_text("utf-8") for file in Path().glob("*.*"))


def test_a_model_reads_the_language_of_the_options(arena, endpoint):
    arena("ghost", "llm:tiny", "house", games=1, seats=5, options='{"language": "zh"}')

    assert "多数玩家是好人" in endpoint.told()
    assert "第一个发言。" in endpoint.told()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ghost", "sanguosha", "skirmish", "freecell"])
def test_a_model_that_keeps_to_the_schema_plays_every_game_without_a_fault(arena, endpoint, game):
    results = arena(game, "llm:tiny", games=1, moves=150)

    assert results["usage"]["llm:tiny"]["requests"] > 10
    assert results["usage"]["llm:tiny"]["faults"] == {}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ghost", "sanguosha", "skirmish"])
def test_processes_play_the_same_games_as_one(arena, game):
    assert arena(game, "house", "random", games=6, parallel=2) == arena(
        game, "house", "random", games=6
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "complaint"),
    [("1 / 0", r"bot\.py, line 3: ZeroDivisionError"), ("os._exit(1)", r"game \d died")],
)
def test_a_fault_in_another_process_is_reported(arena, line, complaint):
    with pytest.raises(Failure, match=complaint):
        arena("auction.py", script("bot.py", line, before="import os\n"), parallel=2)


@pytest.mark.parametrize(("parallel", "here", "elsewhere"), [(1, ["m"], []), (2, [], ["m"])])
def test_only_a_process_that_plays_loads_the_embeddings(monkeypatch, parallel, here, elsewhere):
    loaded, passed_on = [], []
    monkeypatch.setattr("teahouse.registry.ghost._meanings", lambda name, _: loaded.append(name))
    monkeypatch.setattr(
        "teahouse.commands.arena.play_in_workers",
        lambda plan, *_: passed_on.append(plan.content.embeddings),
    )

    command("ghost", games=2, seats=5, parallel=parallel, embeddings="m")

    assert (loaded, passed_on) == (here, elsewhere)


@pytest.mark.slow
def test_after_a_whole_run_each_process_tidies_up(arena):
    note = "atexit.register(pathlib.Path(f'{os.getpid()}.done').touch)"
    bot = script("bot.py", note, "return '1'", before="import atexit, os, pathlib\n")

    arena("auction.py", bot, "random", games=2, parallel=2)

    assert len(list(Path().glob("*.done"))) == 2
