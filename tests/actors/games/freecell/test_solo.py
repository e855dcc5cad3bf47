from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.games.freecell.game import FREECELL
from actors.games.freecell.options import check_board
from actors.testing.scenario import scenario
from protocol.errors import Code, Invalid, Refusal
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.history import History, play_in
from protocol.games.freecell.notation import write_board
from protocol.games.freecell.pasted import read_board, split_game
from protocol.games.freecell.solutions import read_moves
from tests.protocol.games.freecell.samples import (
    NEARLY_WON,
    SOLUTIONS,
    before_the_dead_end,
    laid_out,
    positions,
)


def solo(board=None, **options):
    return scenario(FREECELL, options={"board": board and write_board(board), **options})


def board_of(table):
    return play_in(table.view(0).public, {}).board.board()


def offered(table):
    return [option.id for option in table.prompt(0).options]


async def test_the_last_card_home_wins():
    async with solo(deal=617, autoplay=False) as table:
        await table.wait(83)
        for move in SOLUTIONS[617]:
            assert not table.ended
            await table.answer(0, move.id)

        assert (table.ended.winners, table.ended.reason) == ((0,), "solved")
        assert table.events(0)[-1]["label"] == "Ann won in 103 moves and 1:23."
        assert table.view(0).public["clock"] == {"ms": 83_000}


ILLEGAL = {
    "onto the same colour": "t1-t2-1",
    "onto a lower card": "t3-t1-1",
    "skipping a rank": "t0-t2-1",
    "a king onto an ace": "c0-t5-1",
    "into a full cell": "t1-c0-1",
    "a run into a cell": "t0-c1-2",
    "home out of turn": "t1-f-1",
    "out of a foundation": "f-t4-1",
    "out of an empty cell": "c1-t4-1",
    "out of an empty column": "t4-c1-1",
    "cards that are no run": "t0-t4-3",
    "onto itself": "t0-t0-1",
    "no cards": "t0-t4-0",
    "to a ninth column": "t0-t8-1",
    "to a fifth cell": "t0-c4-1",
    "undoing nothing": "undo",
    "resuming unpaused": "resume",
}


@pytest.mark.parametrize("kind", ILLEGAL)
async def test_an_illegal_move_is_refused_and_changes_nothing(kind):
    board = laid_out("3C 8H 7S", "9H", "TD", "TS", "", "AD", cells="KS", foundations=(1, 0, 0, 0))
    async with solo(board, autoplay=False) as table:
        frames = len(table.frames[0])
        with pytest.raises(Refusal) as raised:
            await table.answer(0, ILLEGAL[kind])

        assert raised.value.code == Code.ILLEGAL_ANSWER
        assert len(table.frames[0]) == frames
        await table.answer(0, "t1-t3-1")


RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


@pytest.mark.parametrize(
    ("free_cells", "empty_columns", "onto_card", "onto_empty"),
    [(0, 0, 1, 0), (4, 0, 5, 0), (0, 1, 2, 1), (2, 1, 6, 3), (1, 2, 8, 4), (0, 3, 8, 4)],
)
async def test_a_run_at_the_limit_moves_and_one_card_more_does_not(
    free_cells, empty_columns, onto_card, onto_empty
):
    def twin(card):
        return card.translate(str.maketrans("HS", "DC"))

    fits, one_over = twin(RUN[-onto_card - 1]), twin(RUN[-onto_card - 2])
    cells = " ".join(["KC", "KD", "KH", "KS"][free_cells:])
    board = laid_out(" ".join(RUN), fits, one_over, *[""] * empty_columns, cells=cells)
    async with solo(board, autoplay=False) as table:
        for too_long in (f"t0-t2-{onto_card + 1}", f"t0-t3-{onto_empty + 1}")[: 1 + empty_columns]:
            with pytest.raises(Refusal):
                await table.answer(0, too_long)
        if empty_columns:
            assert f"t0-t3-{onto_empty}" in offered(table)
        await table.answer(0, f"t0-t1-{onto_card}")

        assert board_of(table).columns[1] == (fits, *RUN[-onto_card:])


async def test_auto_play_takes_what_is_safe_and_leaves_the_rest():
    async with solo(laid_out("3H 2H AH 9C", "AS")) as table:
        assert table.events(0, "dealt")[0]["auto"][0]["cards"] == ["AS"]
        await table.answer(0, "t0-c0-1")

        (moved,) = table.events(0, "moved")
        assert [each["notation"] for each in moved["played"]] == ["1a", "1h", "1h"]
        assert moved["label"] == "1a: 9♣ to cell a. Auto-played: A♥ 2♥."
        assert board_of(table).columns[0] == ("3H",)
        assert "t0-f-1" in offered(table)
        assert table.view(0).public["play"]["moves"] == 1


async def test_auto_play_can_be_switched_off():
    async with solo(laid_out("AH 9C", "AS"), autoplay=False) as table:
        await table.answer(0, "t0-c0-1")

        assert board_of(table).home == 0


async def test_a_board_that_plays_itself_out_is_won_at_once():
    async with solo(read_board(NEARLY_WON.replace("QC KC", "KC QC"))) as table:
        assert table.ended.winners == (0,)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(positions(), st.booleans(), st.lists(st.integers(-300, 999), min_size=5, max_size=30))
async def test_undo_restores_the_exact_position(board, autoplay, picks):
    async with solo(board, autoplay=autoplay) as table:
        before = []

        def snapshot():
            return deepcopy(table.view(0).public), offered(table)

        for pick in picks:
            if table.ended:
                return
            moves = [option for option in offered(table) if "-" in option]
            if moves and pick >= 0:
                before.append(snapshot())
                await table.answer(0, moves[pick % len(moves)])
            elif before:
                await table.answer(0, "undo")
                assert snapshot() == before.pop()
        while before and not table.ended:
            await table.answer(0, "undo")
            assert snapshot() == before.pop()


async def test_restart_goes_back_to_the_deal_with_no_moves_and_no_time():
    async with solo(deal=1) as table:
        await table.answer(0, "t0-c0-1")
        await table.answer(0, "t1-c1-1")
        await table.wait(30)
        await table.answer(0, "restart")

        assert board_of(table) == numbered_deal(1)
        assert table.view(0).public["play"]["moves"] == 0
        assert table.view(0).public["clock"] == {"ms": 0, "since": 30_000}
        assert "undo" not in offered(table)


async def test_a_pause_stops_the_clock_hides_the_board_and_forbids_moves():
    async with solo(deal=1) as table:
        await table.wait(10)
        await table.answer(0, "pause")
        await table.wait(500)

        public = table.view(0).public
        assert (public["clock"], public["play"]) == ({"ms": 10_000}, {"moves": 0})
        assert offered(table) == ["resume"]

        await table.answer(0, "resume")
        assert table.view(0).public["clock"] == {"ms": 10_000, "since": 510_000}
        assert board_of(table) == numbered_deal(1)


async def test_it_says_when_no_move_is_left():
    async with solo(before_the_dead_end()) as table:
        await table.answer(0, "t4-c3-1")

        assert table.view(0).public["play"]["stuck"]
        assert table.events(0)[-1]["label"] == "No move is left. Undo, or restart."
        assert offered(table) == ["pause", "undo", "restart"]

        await table.answer(0, "undo")
        assert "stuck" not in table.view(0).public["play"]


async def test_no_setting_gives_a_solo_game_a_deadline():
    async with scenario(FREECELL, turn_seconds=1, deadlines={"move": 1}) as table:
        await table.wait(7 * 24 * 3600)

        assert (table.prompt(0).id, table.prompt(0).ms_left) == (1, None)
        assert table.next_deadline() is None


async def test_conceding_ends_it_with_no_winner():
    async with solo(deal=1) as table:
        await table.concede(0)

        assert (table.ended.winners, table.ended.reason) == ((), "conceded")


async def test_a_random_deal_follows_the_seed_and_shows_its_number():
    numbers = []
    for seed in (1, 1, 2):
        async with scenario(FREECELL, seed=seed, options={"autoplay": False}) as table:
            numbers.append(table.view(0).public["deal"])
            assert board_of(table) == numbered_deal(numbers[-1])

    assert numbers[0] == numbers[1] != numbers[2]


async def test_an_update_does_not_grow_with_the_game():
    async with solo(deal=1) as table:
        await table.answer(0, "t0-c0-1")
        early = len(table.frames[0][-1])
        for _ in range(100):
            await table.answer(0, "c0-c1-1")
            await table.answer(0, "c1-c0-1")

        assert len(table.frames[0][-1]) < early + 20


async def test_an_export_has_the_moves_that_stand_and_leads_to_the_same_position():
    async with solo(deal=2) as table:
        for option in ("t7-c0-1", "restart", "t1-c0-1", "t2-c1-1", "undo", "t0-c3-1"):
            await table.answer(0, option)
        text, moves = split_game(History.of(table.view(0).events).export())
        words = moves.split()

        assert words == ["1h", "2a", "2h", "1d", "1h"]
        assert read_board(text) == numbered_deal(2)
        assert read_moves(read_board(text), words).board == board_of(table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": NEARLY_WON.replace("KD", "KH")}, "options.board: Doubled: KH. Missing: KD."),
        ({"board": NEARLY_WON, "deal": 1}, "options: give a deal or a board, not both."),
        ({"board": "Founds: C-K D-K H-K S-K" + "\n:" * 8}, "options.board: Every card is home"),
        ({"deal": 0}, "options.deal: must be at least 1."),
    ],
)
async def test_bad_options_are_refused_by_name(options, message):
    with pytest.RaisesGroup(pytest.RaisesExc(Refusal, match=message), allow_unwrapped=True):
        async with scenario(FREECELL, options=options):
            pass


def test_a_page_can_check_a_board_before_there_is_a_table():
    assert check_board(NEARLY_WON.lower().encode()).board.columns["t0"] == ("QC", "KC")
    with pytest.raises(Invalid, match="Missing: KS"):
        check_board(NEARLY_WON.replace("KS", "").encode())
