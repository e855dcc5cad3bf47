"""What is timed and counted, on a virtual clock."""

import pytest
import trio

from clients.sdk import Refused
from loadtest.benchmarks.soak import find_leaks
from loadtest.generator.player import Player
from loadtest.generator.stats import FanoutTimer, Stats, TableSlot
from loadtest.plan import Plan
from loadtest.report.figures import Stage, generator_use
from loadtest.report.totals import Latencies, Window
from loadtest.run.capacity import next_size, what_limited
from loadtest.tally import Tally
from protocol.view import View

PROMPT = {
    **{"id": 1, "kind": "move", "label": "?", "default": "go", "ms_left": 10_000},
    "options": [{"id": "go", "label": "Go"}],
}


class SlowClient:
    """One prompt, whose answer takes `seconds` and is then acknowledged, or is too late."""

    def __init__(self, player, seconds, stale):
        self.view, self._player, self._seconds, self._stale = View(0), player, seconds, stale

    def receive(self, **fields):
        self.view.take(frame := {"type": "update", **fields})
        self._player.hear(frame)

    async def next_prompt(self):
        return self.view.prompt

    async def until(self, ready):
        assert ready(self.view)

    async def answer(self, prompt, answer):
        await trio.sleep(self._seconds)
        self.receive(prompt=None, **({} if self._stale else {"answered": prompt.id}))
        if self._stale:
            raise Refused({"code": "stale_prompt", "message": "Too late."})


async def one_turn(stats, seconds, stall=0, stale=False):
    player = Player(Plan(game="any", think_ms=0), stats, TableSlot(stats, 0), FanoutTimer(stats))
    player.client = SlowClient(player, seconds, stale)
    player.client.receive(prompt=PROMPT)
    await trio.sleep(stall)
    await player.play(lambda view, prompt: "go", lambda player: None)
    return stats.take()


async def test_a_stall_before_sending_counts_as_latency(autojump_clock):
    assert (await one_turn(Stats(), seconds=1, stall=3)).acks == [4]


async def test_an_answer_due_in_the_window_is_measured_however_late_its_reply(autojump_clock):
    stats = Stats()
    stats.enter("measure")

    async def close_window():
        await trio.sleep(1)
        assert stats.gauges.awaited == 1
        stats.enter("ramp")

    async with trio.open_nursery() as nursery:
        nursery.start_soon(close_window)
        assert (await one_turn(stats, seconds=5)).measured_acks == [5]

    assert (await one_turn(stats, seconds=5)).measured_acks == []


@pytest.mark.parametrize(("seconds", "counted"), [(2, "overtaken"), (10, "timeouts")])
async def test_a_prompt_that_closes_early_is_not_a_time_out(autojump_clock, seconds, counted):
    tally = await one_turn(Stats(), seconds, stale=True)

    assert (tally.counts, tally.errors) == ({counted: 1}, {})


async def test_a_step_is_timed_to_its_last_seat_whoever_gets_it_first(autojump_clock):
    stats = Stats()
    stats.enter("measure")
    fanout = FanoutTimer(stats)
    fanout.seats = 3

    for step, due, now in [(1, None, 2), (1, 1, 3), (2, 3, 4), (1, None, 7), (2, None, 8)]:
        fanout.arrived(step, due, now)

    assert stats.take().measured_last_seats == [6]


def test_the_ramp_up_waits_for_a_head_start_and_counts_it_once():
    stats = Stats()
    slot = TableSlot(stats, head_start=2)

    slot.advance(1)
    assert (slot.hurried, stats.gauges.opened) == (True, 0)
    slot.advance(1)
    slot.advance(1)
    assert (slot.hurried, stats.gauges.opened) == (False, 1)


@pytest.mark.parametrize(("answers", "hurried"), [(0, False), (10, False), (18, True)])
def test_a_head_start_wraps_round_a_short_game(answers, hurried):
    slot = TableSlot(Stats(), head_start=80)

    slot.advance(answers)
    slot.game_over()

    assert slot.hurried == hurried


def test_percentiles_are_in_milliseconds():
    latencies = Latencies()
    latencies.add(ms / 1000 for ms in range(1, 1001))
    found = latencies.summary()

    assert [found.p50, found.p99, found.max] == pytest.approx([500, 990, 1000], rel=0.002)


@pytest.mark.parametrize(
    ("cpu", "lag", "latency", "blamed"),
    [
        (0.5, 0.002, 0.003, False),
        (0.95, 0.002, 0.5, True),
        (0.5, 0.2, 0.3, True),
        (0.5, 0.05, 2, False),
    ],
)
def test_the_generator_says_when_it_was_the_bottleneck(cpu, lag, latency, blamed):
    window = Window()
    window.add(Tally(lags=[lag], cpu_seconds=[0.1, cpu]), None, seconds=1)
    window.acks.add([latency])

    assert generator_use(window).bottleneck == blamed


@pytest.mark.parametrize(
    ("lag", "latency", "faults", "limit"),
    [
        (0.002, 0.05, 0, None),
        (0.002, 0.05, 1, "errors"),
        (0.002, 0.2, 1, "server"),
        (0.08, 0.2, 0, "generator"),
        (0.35, 1, 0, "server"),
    ],
)
def test_a_size_that_is_not_held_is_blamed_on_the_right_side(lag, latency, faults, limit):
    window = Window()
    window.add(Tally(lags=[lag], cpu_seconds=[0.5]), None, seconds=1)
    window.acks.add([latency])

    assert what_limited(window, 100, faults, awaited=0) == limit


@pytest.mark.parametrize("capacity", [10, 90, 300, 1000, 2500, 9000])
@pytest.mark.parametrize("cpu_at_capacity", [30, 90, None])
def test_the_search_closes_in_on_the_capacity_in_a_few_steps(capacity, cpu_at_capacity):
    stages, tables = [], 100
    while tables:
        cpu = cpu_at_capacity and min(100, cpu_at_capacity * tables / capacity)
        stages.append(Stage(tables, 1, 1, cpu, 1, 1, "server" if tables > capacity else None))
        tables = next_size(stages, most=5000)

    found = max(stage.tables for stage in stages if not stage.limited_by)
    assert 0.8 <= found / min(capacity, 5000) <= 1
    assert len(stages) <= 9


def test_the_soak_names_what_was_not_let_go():
    names = ("teahouse_tasks", "teahouse_tables", "teahouse_connections", "process_open_fds")
    before = dict.fromkeys(names, 9)

    assert list(find_leaks(before, before, [60, 70, 71, 71])) == []
    assert list(find_leaks(before, before | {"process_open_fds": 13}, [60, 60])) == []
    assert list(find_leaks(before, before | {"process_open_fds": 14}, [60, 60])) == [
        "process_open_fds went from 9 to 14"
    ]
    assert list(find_leaks(before, before | {"teahouse_tasks": 10}, [60, 70, 80, 91])) == [
        "teahouse_tasks went from 9 to 10",
        "memory grew by 30% in the second half",
    ]
