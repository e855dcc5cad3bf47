"""Clocks, secret phases, interrupts, weights and laps."""

from random import Random

import pytest

from actors.table.core.creation import set_up
from actors.table.rules.table import RulesFailed
from actors.testing.table import offline_table
from clients.bots.random_bot import random_answer
from protocol.messages.requests import Create
from teahouse import EVERYONE, Label, Option, Outcome, Pick, Prompt, check_game, move, scenario
from tests.support.games import game_of, yes_or_no

BOOM = Option("boom", Label("Boom"))


def clocks(table, viewer=None):
    return table.view(viewer).public["table"].get("clocks")


async def chess(table):
    turn = table.resume(int)
    if turn is None:
        table.clocks.start(30, increment=2)
    for each in range(turn or 0, 8):
        await table.checkpoint(each)
        answer = await table.ask(each % 2, yes_or_no())
        table.announce("moved", Label("Moved."), flag=answer.timed_out, left=table.clocks.left(0))
    return Outcome([0], "done")


CHESS = game_of(chess, seats=range(2, 3))


async def test_a_bank_runs_only_on_its_own_turn_and_gains_the_increment():
    async with scenario(CHESS) as table:
        assert clocks(table) == {"0": {"ms": 30_000, "since": 0}, "1": {"ms": 30_000}}
        await table.wait(12)
        await table.answer(0, "yes")
        await table.wait(5)

        assert clocks(table, 0) == {"0": {"ms": 20_000}, "1": {"ms": 30_000, "since": 12_000}}
        await table.answer(1, "yes")
        assert table.prompt(0).ms_left == 20_000


async def test_an_empty_bank_gives_the_default_and_then_only_the_increment():
    async with scenario(CHESS) as table:
        await table.wait(30)
        await table.answer(1, "yes")

        assert table.events(None, "moved")[0]["flag"] is True
        assert table.prompt(0).ms_left == 2000


@pytest.mark.parametrize(
    ("settings", "has_banks"), [({"response_seconds": 5}, True), ({"patient": True}, False)]
)
async def test_a_response_window_is_no_bank_and_a_patient_table_has_none(settings, has_banks):
    game = game_of(chess)
    async with offline_table(game, set_up(game, Create("toy", 2, bots=1, **settings))) as table:
        await table.seat_everyone()

        assert [each["ms"] for each in (clocks(table) or {}).values()] == [30_000] * 2 * has_banks


async def test_clocks_outlast_a_change_of_seating():
    async with scenario(CHESS) as table:
        await table.concede(1)

        assert clocks(table)["0"] == {"ms": 30_000, "since": 0}


@pytest.mark.parametrize(
    ("settings", "ms", "bank"),
    [
        ({"deadlines": {"bank": 300}}, 300_000, 300_000),
        ({"deadlines": {"bank": None}}, 60_000, None),
        ({"turn_seconds": 10}, 10_000, 30_000),
    ],
)
async def test_a_table_may_resize_the_banks_or_cap_a_move(settings, ms, bank):
    async with scenario(CHESS, **settings) as table:
        assert table.prompt(0).ms_left == ms
        assert (clocks(table) and clocks(table)["0"]["ms"]) == bank


def test_clocks_come_back_from_checkpoints_and_recovery():
    verdicts = check_game(game_of(chess, seats=range(2, 3)), games=2).verdicts

    assert verdicts["checkpoints"].status == verdicts["recovery"].status == "passed"


def night_for(seats):
    async def rules(table):
        answers = await table.ask_secretly(dict.fromkeys(seats, yes_or_no()), 20)
        table.announce("dawn", Label("Dawn."), at=table.now)
        table.announce("told", Label("Told."), to=seats, said=[a.option for a in answers.values()])
        return Outcome([], "done")

    return game_of(rules)


async def test_a_secret_phase_looks_the_same_whoever_is_asked_and_however_they_answer():
    seen = []
    for seats, answering in ([], []), ([1], [1]), ([1, 2], [2]):
        async with scenario(night_for(seats), seats=3) as table:
            table.absent |= {1, 2}
            for seat in answering:
                await table.answer(seat, "yes")
            await table.wait(19.9)
            assert not table.ended
            await table.wait(0.1)
            seen.append((table.frames[0], table.frames[None]))

    assert seen[0] == seen[1] == seen[2]
    assert table.events(1, "told")[0]["said"] == ["no", "yes"]


async def test_a_table_with_no_deadlines_still_has_a_night_that_ends():
    async with scenario(night_for([]), deadlines={"night": None}) as table:
        await table.wait(20)

        assert table.ended


def day_for(offers):
    async def rules(table):
        table.show(lambda: {"speaker": table.talk.speaker})
        async with table.interruptible(offers) as blast:
            await table.talk.lap(table.seats, Label("Speak"))
            await table.votes.hold(table.seats, table.seats, Label("Vote"))
        by = blast.answer and blast.answer.seat
        table.announce("dusk", Label("Dusk."), by=by, voting=table.votes.is_open)
        await table.ask(0, yes_or_no(seconds=5))
        return Outcome([], "done")

    return game_of(rules, seats=range(3, 4))


@pytest.mark.parametrize("passes", [0, 2, 3])
async def test_an_interrupt_breaks_off_a_lap_or_a_vote_whether_or_not_its_seat_is_asked(passes):
    async with scenario(day_for({2: BOOM})) as table:
        for seat in range(passes):
            await table.answer(seat, "pass")
        await table.answer(2, "boom")

        assert [(e["by"], e["voting"]) for e in table.events(None, "dusk")] == [(2, False)]
        assert "speaker" not in table.view(None).public
        assert table.asked == [0]
        assert table.view(None).timer["ms_total"] == 5000


async def test_nobody_else_can_tell_who_may_interrupt_and_the_offer_ends_with_the_block():
    seen = []
    for offers in {}, {1: BOOM, 2: [BOOM]}:
        async with scenario(day_for(offers)) as table:
            if offers:
                assert table.prompt(1).kind == "interrupt"
                await table.answer(2, "not_now")
                assert table.asked == [0, 1]
            for option in "pass", "abstain":
                for seat in table.seats:
                    await table.answer(seat, option)
            assert table.asked == [0]
            seen.append((table.frames[0], table.frames[None]))

    assert seen[0] == seen[1]


async def test_an_offer_that_was_put_aside_comes_back_and_one_that_stands_keeps_its_id():
    async with scenario(day_for(lambda: {0: BOOM, 2: BOOM})) as table:
        standing = table.prompt(2).id
        await table.answer(0, "pass")
        await table.answer(0, "not_now")
        assert table.prompt(2).id == standing

        await table.play(move(1, "pass"), then=[0, 2])
        assert [(o.id, o.interrupt) for o in table.prompt(2).options] == [
            ("speak", None),
            ("pass", None),
            ("boom", True),
        ]


async def test_an_outer_interrupt_passes_through_an_inner_block():
    async def rules(table):
        async with table.interruptible({1: BOOM}) as outer:
            async with table.interruptible({1: Option("hush", Label("Hush"))}):
                await table.ask(0, yes_or_no())
            return Outcome([], "inner")
        return Outcome([outer.answer.seat], "outer")

    for option, reason in ("boom", "outer"), ("hush", "inner"):
        async with scenario(game_of(rules), seats=2) as table:
            await table.answer(1, option)
            assert table.ended.reason == reason


async def test_waiting_only_for_an_interrupt_is_the_authors_fault():
    async def rules(table):
        async with table.interruptible({0: BOOM}):
            await table.next_input()

    with pytest.raises(RulesFailed, match="no prompt is open"):
        async with scenario(game_of(rules)):
            pass


async def test_the_random_bot_seldom_interrupts():
    async with scenario(day_for({2: BOOM})) as table:
        prompt, random = table.prompt(2), Random(0)

    assert 0 < sum(random_answer(prompt, random).option == "boom" for _ in range(2000)) < 40


@pytest.mark.parametrize(
    ("weights", "leaders", "line"),
    [
        ({}, [0], "Votes: 2 for Ann (Ann and Bo); 1 for Bo (Cy); Di abstained."),
        ({2: 2.5}, [1], "Votes: 2.5 for Bo (Cy); 2 for Ann (Ann and Bo); Di abstained."),
        ({0: 0.1, 1: 0.2, 2: 0.3}, [0, 1], "Votes: 0.3 for Ann (Ann and Bo); 0.3 for Bo (Cy); Di"),
    ],
)
async def test_ballots_count_by_their_weights(weights, leaders, line):
    async def rules(table):
        tally = await table.votes.hold(table.seats, [0, 1], Label("Who?"), weights=weights)
        return Outcome(tally.leaders, "voted", table.votes.describe(tally))

    async with scenario(game_of(rules), seats=4) as table:
        votes = [move(seat, "vote", candidate=[to]) for seat, to in enumerate([0, 0, 1])]
        await table.play(*votes, move(3, "abstain"))

        assert list(table.ended.winners) == leaders
        assert table.events(None, "ended")[0]["label"].startswith(line)


async def test_talk_has_labels():
    async def rules(table):
        await table.talk.open(table.seats, to=EVERYONE)
        await table.talk.lap(table.seats, Label("Speak"))

    async with scenario(game_of(rules), seats=2, language="zh") as table:
        await table.answer(0, "speak", text="你好")
        await table.say(1, "hm")

        assert [e["label"] for e in table.events(None, "spoke", "said")] == ["Ann: 你好", "Bo: hm"]


def test_an_option_with_no_sets_is_left_out_and_the_default_is_the_last():
    play = Option("play", Label("Play"), [Pick("cards", [], sets=[])])
    prompt = Prompt("turn", Label("Well?"), [BOOM, Option("pass", Label("Pass")), play])

    assert ([option.id for option in prompt.options], prompt.default) == (["boom", "pass"], "pass")
