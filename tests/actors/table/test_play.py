import pytest
import trio
from attrs import evolve
from structlog.testing import capture_logs
from trio.testing import wait_all_tasks_blocked

from actors.table.model.audience import EVERYONE
from actors.table.rules.outcome import GameOver, Outcome
from protocol.messages.events import Ended
from protocol.messages.prompts import Answer, Item, Option, Pick, Prompt
from protocol.text import Label
from tests.support.games import game_of, yes_or_no
from tests.support.house import open_house, task_names

pytestmark = pytest.mark.virtual_time


async def test_a_running_table_has_its_tasks_and_none_outlives_it(house):
    await wait_all_tasks_blocked()
    before = task_names()
    table, ann = await house.seat(1, "ghost", seats=5, bots=4)

    await ann.until(lambda: ann.events("record_cleared"))
    name = f"table {table}"
    roles = ["rules", "speak manager", "vote manager", *(f"player {seat}" for seat in range(5))]
    assert {"journal", "lobby", "connection", name, *(f"{name}/{r}" for r in roles)} <= set(
        task_names()
    )

    await ann.until(lambda: ann.view.ended)
    await wait_all_tasks_blocked()
    assert [each for each in task_names() if each.startswith(name)] == [name, f"{name}/over"]
    await ann.drop()
    await trio.sleep(2)
    assert task_names() == before


async def test_one_step_is_one_frame_for_each_viewer(house):
    _, ann, bo = await house.seat(2)
    before = len(ann.frames), len(bo.frames)

    await ann.send("answer", prompt=1, option="speak", inputs={"text": "It is round"})
    await wait_all_tasks_blocked()

    common = {
        "type": "update",
        "events": [{"type": "spoke", "seat": 0, "text": "It is round", "label": "p0: It is round"}],
        "patch": {"public": {"speaker": 1}},
        "timer": {"ms_left": 60_000, "ms_total": 60_000, "kind": "speak"},
    }
    assert ann.frames[before[0] :] == [{**common, "answered": 1, "prompt": None}]
    assert bo.frames[before[1] :] == [{**common, "prompt": bo.frames[-1]["prompt"]}]
    assert bo.view.prompt.id == 1


async def test_an_answer_applies_once(house):
    _, ann = await house.seat(1)
    first = {"prompt": 1, "option": "speak", "inputs": {"text": "one"}}

    assert (await ann.ask("answer", **first))["answered"] == 1
    assert (await ann.ask("answer", **first))["answered"] == 1
    changed = await ann.ask("answer", **{**first, "inputs": {"text": "other"}})
    assert (changed["code"], changed["prompt"]) == ("stale_prompt", 1)
    await ann.speak("two")

    assert await ann.refused("answer", **first) == "stale_prompt"
    assert [event["text"] for event in ann.events("spoke")] == ["one", "two"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"option": "sing"}, "option: 'sing' is not one of this prompt's options."),
        ({"option": "speak"}, "inputs.text: expected 1 to 200 characters, not 0."),
        ({"option": "speak", "inputs": {"text": ["a"]}}, "inputs.text: expected a string."),
    ],
)
async def test_after_an_illegal_answer_the_prompt_stays_open(house, answer, message):
    _, ann = await house.seat(1)

    reply = await ann.ask("answer", prompt=1, **answer)

    assert (reply["code"], reply["message"], reply["prompt"]) == ("illegal_answer", message, 1)
    assert (await ann.speak())["answered"] == 1


@pytest.mark.parametrize(
    ("settings", "window", "ms_left"),
    [
        ({}, False, 20_000),
        ({"turn_seconds": 3}, False, 3000),
        ({"turn_seconds": 3}, True, 20_000),
        ({"turn_seconds": 3, "deadlines": {"choose": 5}}, True, 5000),
        ({"turn_seconds": 3, "deadlines": {"choose": None}}, False, None),
    ],
)
async def test_a_tables_settings_decide_its_deadlines(settings, window, ms_left):
    async def rules(table):
        answer = await table.ask(0, yes_or_no(seconds=20, optional=window))
        return Outcome([], f"{answer.option} at {table.now}")

    async with open_house(game_of(rules)) as house:
        _, ann = await house.seat(1, "toy", **settings)
        assert ann.view.prompt.ms_left == ms_left
        await trio.sleep(100)

        assert (ann.view.ended and ann.view.ended.reason) == (ms_left and f"no at {ms_left}")


async def test_a_secret_step_sends_others_nothing():
    async def rules(table):
        count = [0]
        table.show(dict, lambda seat: {"count": count[0]} if seat == 0 else {})
        await table.talk.open([0], to=[0])
        for count[0] in range(3):
            await table.ask(0, yes_or_no(secret=True))
            table.emit({"type": "whisper"}, to=0)
        await table.ask(1, yes_or_no())

    async with open_house(game_of(rules)) as house:
        table, ann, bo = await house.seat(2, "toy")
        watcher = await house.watch(table)
        heard = len(bo.frames), len(watcher.frames)

        await ann.ask("say", text="psst")
        await ann.ask("answer", prompt=1, option="yes")
        await trio.sleep(61)

        assert len(ann.events("whisper")) == 2
        assert (len(bo.frames), len(watcher.frames)) == heard


async def test_old_talk_is_cut_short_for_each_audience_apart():
    async def rules(table):
        await table.talk.open([0], to=[0])
        await table.talk.open([1], to=EVERYONE)
        await table.ask(0, yes_or_no(seconds=None))

    async with open_house(
        game_of(rules), limits={"talk_burst": 999, "message_burst": 999}
    ) as house:
        table, ann, bo = await house.seat(2, "toy")
        await bo.ask("say", text="for all")
        for number in range(250):
            await ann.ask("say", text=str(number))

        assert [e["text"] for e in (await house.watch(table)).events("said")] == ["for all"]
        mine = [event["text"] for event in (await house.come_back(ann, table)).events("said")]
        assert mine == ["for all", *map(str, range(50, 250))]


async def test_a_hint_is_the_house_bots_answer_where_hints_are_allowed(house):
    _, alone = await house.seat(1, seats=2, bots=1)
    _, ann, _ = await house.seat(2)
    _, cy, di = await house.seat(2, hints=True)

    hint = await alone.ask("hint")

    assert (hint["prompt"], hint["option"]) == (1, "speak")
    assert (await alone.ask("answer", prompt=1, option="speak", inputs=hint["inputs"]))[
        "answered"
    ] == 1
    assert await ann.refused("hint") == await di.refused("hint") == "no_hint"
    assert (await cy.ask("hint"))["type"] == "hint"


async def test_conceding_follows_the_games_own_rule():
    async def rules(table):
        def concede(seat):
            raise GameOver(Outcome([1 - seat], "conceded"))

        table.on_concede(concede)
        await table.ask(0, yes_or_no())

    async with open_house(game_of(rules)) as house:
        _, ann, bo = await house.seat(2, "toy")

        assert (await bo.ask("concede"))["type"] == "left"
        await wait_all_tasks_blocked()

        assert (ann.view.ended.winners, ann.view.prompt) == ((0,), None)


async def raises(table):
    await table.ask(0, yes_or_no())
    table.emit({"type": "half_done"}, to=EVERYONE)
    raise KeyError("the secret word")


async def emits_for_ever(table):
    await table.ask(0, yes_or_no())
    while True:
        table.emit({"type": "half_done"}, to=EVERYONE)


async def rolls_for_ever(table):
    await table.ask(0, yes_or_no())
    while table.random.below(6) < 6:
        pass


async def says_too_much(table):
    await table.ask(0, yes_or_no())
    table.emit({"type": "half_done", "text": "x" * 200_000}, to=EVERYONE)


async def asks_what_cannot_be_sent(table):
    await table.ask(0, yes_or_no())
    await table.ask(0, yes_or_no(about={"cards": {"a", "set"}}))


async def waits_for_nobody(table):
    await table.ask(0, yes_or_no())
    await table.next_input()


async def shows_its_state(table):
    await table.ask(0, yes_or_no())
    table.show(lambda: {"deck": {1, 2}})
    await table.ask(0, yes_or_no())


async def ends_with_a_bare_string(table):
    await table.ask(0, yes_or_no())
    return Outcome([0], "done", "You win.")


async def ends_with_a_label_for_a_reason(table):
    await table.ask(0, yes_or_no())
    return Outcome([0], Label("You win."))


async def breaks_its_manager(table):
    await table.ask(0, yes_or_no())
    await table.talk.begin_lap([])
    table.talk.speaker = 0
    await table.talk.end_turn("nobody's turn")


@pytest.mark.parametrize(
    "rules",
    [
        raises,
        emits_for_ever,
        rolls_for_ever,
        says_too_much,
        asks_what_cannot_be_sent,
        waits_for_nobody,
        shows_its_state,
        ends_with_a_bare_string,
        ends_with_a_label_for_a_reason,
        breaks_its_manager,
    ],
)
async def test_a_faulty_game_ends_its_own_table_only(rules):
    async with open_house(
        game_of(rules), limits={"step_calls": 500, "step_bytes": 100_000}
    ) as house:
        _, neighbour = await house.seat(1)
        table, ann = await house.seat(1, "toy")

        with capture_logs() as logs:
            await ann.ask("answer", prompt=1, option="yes")

        assert [event["type"] for event in ann.view.events] == ["started", "ended"]
        assert (ann.view.ended.reason, ann.view.prompt) == ("error", None)
        assert "secret" not in "".join(ann.raw)
        assert any(entry["event"] == "a game failed" and entry["exc_info"] for entry in logs)
        assert (await neighbour.speak())["answered"] == 1
        assert (await house.http(f"/replay/{table}"))[1]["ended"]["reason"] == "error"


@pytest.mark.parametrize("bot", [lambda view, prompt: 1 / 0, lambda view, prompt: "sing"])
async def test_a_faulty_house_bot_gives_the_default_and_play_goes_on(bot):
    async with open_house() as house:
        await house.restart(evolve(house.games["relay"], bot=lambda _: bot))
        _, ann = await house.seat(1, seats=2, bots=1)

        await ann.speak()
        await trio.sleep(1)

        assert [event["text"] for event in ann.events("spoke")] == ["hi", ""]


async def test_a_house_bot_knows_exactly_what_a_client_in_its_seat_would(house):
    seen = []

    def spy(view, prompt):
        seen.append((prompt.id, dict(view.private), [dict(event) for event in view.events]))
        return prompt.default_answer()

    await house.restart(evolve(house.games["ghost"], bot=lambda _: spy))
    table, *people = await house.seat(4, "ghost", seats=5, bots=1, seed=3)
    await people[0].until(lambda: seen)
    _, private, events = seen[0]
    await house.http(
        f"/admin/tables/{table}/close", "POST", {"authorization": "Bearer open sesame"}
    )

    steps = (await house.http(f"/replay/{table}?seat=4"))[1]["steps"]
    replayed = [event for step in steps for event in step.get("events", ())]
    assert events == replayed[: len(events)]
    assert private == next(
        step["patch"]["private"] for step in steps if "private" in step.get("patch", ())
    )


@pytest.mark.parametrize(
    ("item", "answer"),
    [
        ("1", Answer("take", {"card": 1})),
        ("1", Answer("take", {"card": ["1"]}, say=1)),
        (1, Answer("take", {"card": [1]})),
    ],
)
async def test_a_prompt_or_a_bots_answer_of_the_wrong_shape_stops_no_table(item, answer):
    async def rules(table):
        take = Option("take", Label("Take"), (Pick("card", (Item(item, Label("ace")),)),))
        await table.ask(1, Prompt("draw", Label("Which?"), (take,), "take"))
        return Outcome([0], "done")

    async with open_house(game_of(rules, bot=lambda _: lambda view, prompt: answer)) as house:
        _, ann = await house.seat(1, "toy", seats=2, bots=1)
        await trio.sleep(61)

        assert ann.view.ended == Ended((0,), "done")


async def test_heavy_steps_take_turns_and_light_ones_do_not_wait():
    async def noisy(table):
        await table.ask(0, yes_or_no())
        for number in range(500):
            table.emit({"type": "noise", "number": number}, to=EVERYONE)
        return Outcome([0], "done")

    async with open_house(game_of(noisy)) as house:
        heavy = [(await house.seat(1, "toy", seats=2, bots=1))[1] for _ in range(3)]
        _, light = await house.seat(1)
        began, ends = trio.current_time(), []
        for player in heavy:
            await player.send("answer", prompt=1, option="yes")
            await wait_all_tasks_blocked()

        await light.speak()
        assert trio.current_time() == began
        for player in heavy:
            await player.until(lambda player=player: player.view.ended)
            ends.append(trio.current_time())

        assert len(set(ends)) == 3
        assert [len(player.events("noise")) for player in heavy] == [500] * 3
