import re

import pytest
from attrs import evolve

from actors.testing.check.random_games import Plan, setups
from actors.testing.check.report import Check
from protocol.codec.patch import diff
from protocol.errors import Refusal
from protocol.messages.prompts import Option
from protocol.text import Label
from teahouse.checks import CheckFailed, check_game
from teahouse.registry import load_game
from tests.actors.testing import broken_games as broken
from tests.actors.testing.broken_games import game


def faults(sample, **settings):
    with pytest.raises(CheckFailed) as caught:
        check_game(sample, **{"games": 6, "moves": 40, **settings})
    report = caught.value.report
    return {check: report.verdicts[check].detail for check in report.failed}


def test_patches_that_lose_a_change_fail_the_views(monkeypatch):
    def forgetful(old, new):
        return {key: value for key, value in diff(old, new).items() if value != old.get(key)}

    sample = game(broken.turns_one_to_true)
    assert not check_game(sample, games=2, moves=40).failed
    monkeypatch.setattr("actors.table.core.referee.diff", forgetful)

    found = faults(sample)

    assert list(found) == [Check.VIEWS]
    assert "do not add up" in found[Check.VIEWS]


def test_a_sound_game_passes_every_check_and_none_vacuously():
    report = check_game(broken.SOUND, games=8)

    assert {check: v.status for check, v in report.verdicts.items()} == dict.fromkeys(
        Check, "passed"
    )
    assert re.search(
        r"for 2, 3 seats: .* [1-9]\d* time-outs, [1-9]\d* stand-ins, [1-9]\d* lines of talk",
        report.verdicts[Check.RULES].detail,
    )


@pytest.mark.parametrize(
    ("sample", "check", "words"),
    [
        (game(broken.raises), Check.RULES, r"ZeroDivisionError.*broken_games.py, line \d+"),
        (game(broken.stalls), Check.RULES, "no prompt is open"),
        (game(broken.never_ends_with_three), Check.ENDS, "3 of 6 .* after 440 moves.* 3 seats"),
        (game(broken.borrows_a_reason), Check.ENDS, "'closed' is kept for"),
        (game(broken.announces_its_end), Check.SCHEMAS, "'ended' is the table's"),
        (broken.asking(Option("five", Label(5))), Check.PROMPTS, "5, which is not text"),
        (broken.asking(Option("go", Label("Again"))), Check.PROMPTS, "2 options are called 'go'"),
        (broken.asking(Option("hush", Label(""))), Check.PROMPTS, "no label"),
        (broken.picking("a", "a"), Check.PROMPTS, "2 items are called 'a'"),
        (broken.picking("a", 7), Check.PROMPTS, "needs a string"),
        (broken.picking("a", least=2), Check.PROMPTS, "asks for 2 of 1 items"),
        (game(broken.refuses), Check.ANSWERS, "'go' .* was refused: No."),
        (game(broken.shows_null), Check.VIEWS, r"public\.cells\.1 is null"),
        (game(broken.shows_wrong_type, public_view=broken.Score), Check.SCHEMAS, r"\$\.points"),
        (game(broken.laps, events=(broken.Went,)), Check.SCHEMAS, r"'went', at \$\.seat"),
        (game(broken.races, events=(broken.Went,)), Check.SCHEMAS, "'arrived' is not in"),
        (game(broken.races), Check.TASK_ORDER, "came out differently"),
        (game(broken.rolls_its_own), Check.TASK_ORDER, "came out differently"),
        (broken.WALKS_A_SET, Check.HASH_SEED, "(?s)PYTHONHASHSEED=.*letters"),
        (game(broken.counts_refusals), Check.RECOVERY, "came out differently|no longer allow"),
        (
            broken.checkpointing(lambda state: {"turn": state["turn"]}),
            Check.CHECKPOINTS,
            "(?s)came out differently.*gone.*resumed from the checkpoint in step",
        ),
        (
            broken.checkpointing(lambda state: state.update(gone=9) or state),
            Check.CHECKPOINTS,
            "function that gives the state change",
        ),
        (broken.checkpointing(lambda _: object()), Check.CHECKPOINTS, "cannot be written"),
        (broken.checkpointing(resumes=False), Check.CHECKPOINTS, "must first call `table.resume`"),
        (broken.checkpointing(detour=True), Check.CHECKPOINTS, "before they wait"),
        (game(broken.leaks_by_view), Check.SECRETS, "(?s)frames differ right after.*initial"),
        (game(broken.leaks_by_event), Check.SECRETS, "(?s)frames differ.*deeply"),
        (game(broken.leaks_by_chinese_label), Check.SECRETS, "(?s)snapshots differ.*摸到"),
        (game(broken.leaks_by_asking), Check.SECRETS, "frames differ"),
        (game(broken.leaks_by_error), Check.SECRETS, "(?s)error differs.*Not with"),
        (game(broken.leaks_by_refusing), Check.SECRETS, "error differs"),
    ],
    ids=lambda value: value.rules.__name__ if hasattr(value, "rules") else "",
)
def test_a_broken_game_fails_the_one_check_that_it_should(sample, check, words):
    found = faults(sample)

    assert list(found) == [check]
    assert re.search(words, found[check]), found[check]


@pytest.mark.filterwarnings("ignore:coroutine 'Table.checkpoint' was never awaited")
def test_a_checkpoint_that_is_not_awaited_is_named():
    async def rules(table):
        table.checkpoint({})
        return await broken.laps(table)

    assert re.search(r"needs `await` \(.*test_check.py", faults(game(rules))[Check.CHECKPOINTS])


def test_a_field_that_does_not_fit_its_annotation_is_named():
    async def rules(table):
        await table.checkpoint(table.resume(broken.Progress) or {"hand": {"card": ""}, "turn": "a"})
        return await broken.laps(table)

    assert "@ state.turn" in faults(game(rules))[Check.CHECKPOINTS]


@pytest.mark.parametrize("rules", [broken.spins, broken.sleeps])
def test_rules_that_hang_are_stopped(rules):
    assert "still running after 0.3 s" in faults(game(rules), step_seconds=0.3)[Check.RULES]


@pytest.mark.parametrize("seed", range(4))
def test_a_prompt_that_should_be_secret_is_found_in_a_single_game(seed):
    found = faults(game(broken.leaks_by_standing_in), games=1, seed=seed)

    assert "stand_in" in found[Check.SECRETS] or "stood_in" in found[Check.SECRETS]


@pytest.mark.parametrize(
    ("rules", "status", "detail"),
    [
        (broken.ends_late, "passed", "1 ended when played on."),
        (broken.ends_only_by_conceding, "untested", "1 ended only by conceding after 40 moves."),
    ],
)
def test_a_long_game_is_played_on_and_conceding_proves_nothing(rules, status, detail):
    verdict = check_game(game(rules), games=1, moves=40).verdicts[Check.ENDS]

    assert (verdict.status, verdict.detail) == (status, detail)


def test_a_game_that_accepted_no_answer_has_not_passed_that_check():
    async def rules(table):
        return await broken.laps(table, broken.SAY, vet=lambda _: Label("No."))

    verdicts = check_game(game(rules), games=1).verdicts

    assert verdicts[Check.ANSWERS].status == "untested"


def test_events_that_nobody_will_read_are_listed():
    verdicts = check_game(game(broken.laps), games=1).verdicts

    assert verdicts[Check.SCHEMAS].detail.endswith("only bots will read: went.")


def test_a_phase_whose_length_gives_a_secret_away_is_named_however_late_it_comes():
    def night(fixed):
        async def rules(table):
            hand = broken.deal(table)
            for _ in range(160):
                await table.ask(1, broken.GO)
            prompts = {0: evolve(broken.GO, secret=True)} if hand.card == "dodge" else {}
            await (table.ask_secretly(prompts, 10) if fixed else table.ask_all(prompts))
            return await broken.laps(table)

        return game(rules)

    found = faults(night(fixed=False), games=1, moves=1000)[Check.SECRETS]
    verdict = check_game(night(fixed=True), games=1).verdicts[Check.SECRETS]

    assert re.search(r"length depends on a secret: .*seat 0 \(go\) was.*ask_secretly", found)
    assert re.search(r"reached step \d{3} on average.* 4 ran to the end", verdict.detail)


def test_a_fault_is_found_again_with_the_same_seed():
    assert faults(game(broken.leaks_by_event)) == faults(game(broken.leaks_by_event))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (broken.hides_without_varying, "never calls `table.secrets`, though its seats see"),
        (broken.varies_nothing, "0 variations in 8 attempts"),
    ],
)
def test_secrets_that_were_never_compared_do_not_pass(rules, words):
    verdict = check_game(game(rules), games=2).verdicts[Check.SECRETS]

    assert verdict.status == "untested"
    assert words in verdict.detail


def test_a_game_that_no_other_process_can_find_says_so():
    verdict = check_game(game(broken.sound), games=1).verdicts[Check.HASH_SEED]

    assert verdict.status == "untested"


def test_every_seat_count_meets_every_set_of_options():
    plan = Plan(options=[{"turns": 1}, {"turns": 2}])

    kinds = {(setup.seats, setup.options["turns"]) for setup in setups(load_game("relay"), plan)}

    assert kinds == {(seats, turns) for seats in range(1, 33) for turns in (1, 2)}


def test_options_that_the_game_refuses_are_not_passed_over():
    with pytest.raises(Refusal, match=r"options\.turn: there is no such name"):
        check_game("relay", options=[{"turns": 2}, {"turn": 2}])
