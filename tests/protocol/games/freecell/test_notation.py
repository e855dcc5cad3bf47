import pytest
from hypothesis import given, settings

from protocol.errors import Invalid
from protocol.games.freecell.board import Move
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.notation import read_move, write_move, write_moves
from protocol.games.freecell.solutions import left_to_the_player, read_moves
from tests.protocol.games.freecell.samples import SOLUTIONS, laid_out, positions

BOARD = laid_out("2C 9S 8H 7S 6H", "TD", "", "9C", "AD", cells="5C 3D")


@pytest.mark.parametrize(
    ("word", "move"),
    [
        ("1c", "t0-c2-1"),
        ("a1", "c0-t0-1"),
        ("5h", "t4-f-1"),
        ("12", "t0-t1-4"),
        ("14", "t0-t3-3"),
        ("13", "t0-t2-1"),
        ("13v3", "t0-t2-3"),
    ],
)
def test_a_move_is_its_source_and_its_destination(word, move):
    assert read_move(BOARD, word) == read_move(BOARD, word.upper()) == Move.from_id(move)
    assert write_move(BOARD, Move.from_id(move)) == word


def test_a_count_is_hexadecimal():
    board = laid_out("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S", "", "", "")

    assert write_move(board, Move("t0", "t1", 11)) == "12vb"
    assert read_move(board, "12vb").size == 11


@settings(max_examples=40, derandomize=True, deadline=None)
@given(positions())
def test_every_legal_move_reads_back(board):
    for move in board.legal_moves():
        assert read_move(board, write_move(board, move)) == move


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("19", "'19' is not a move"),
        ("h1", "never leave a foundation"),
        ("31", "no card in 3"),
        ("11", "somewhere else"),
        ("1a", "Cell a is taken"),
        ("1h", "6♥ is not the next of its suit"),
        ("b2", "3♦ cannot go on 10♦"),
        ("13v4", "4 cards, and there is room to move only 3"),
        ("13v5", "top 5 cards are not a run"),
        ("1cv2", "Only one card"),
    ],
)
def test_an_illegal_move_is_told_which_rule_it_breaks(word, reason):
    with pytest.raises(Invalid, match=reason):
        read_move(BOARD, word)


def as_a_person_writes(deal):
    """The solution, without the moves that auto-play makes."""
    board, words = numbered_deal(deal).autoplayed(), []
    for move in left_to_the_player(numbered_deal(deal), SOLUTIONS[deal]):
        assert move in board.legal_moves()
        words.append(write_move(board, move))
        board = board.after(move).autoplayed()
    assert board.won
    return words


@pytest.mark.parametrize("deal", SOLUTIONS)
def test_a_solution_wins_with_or_without_its_auto_played_moves(deal):
    board = numbered_deal(deal)
    whole, short = write_moves(board, SOLUTIONS[deal]), as_a_person_writes(deal)

    assert list(read_moves(board, whole).moves) == SOLUTIONS[deal]
    assert len(short) < len(whole)
    assert read_moves(board, short).board.won


def test_an_uncounted_move_onto_an_empty_column_is_the_longest_run_if_what_follows_needs_that():
    board = laid_out("AC 8H 7S 6H", "", cells="KD")

    assert read_moves(board, ["12"]).moves == (Move("t0", "t1", 1),)
    assert read_moves(board, ["12", "1h"]).moves == (Move("t0", "t1", 3), Move("t0", "f"))


def test_a_fault_names_its_move():
    reading = read_moves(numbered_deal(1), ["1a", "2b", "3b", "4c"])

    assert str(reading.fault) == "Move 3, '3b': Cell b is taken."
    assert len(reading.moves) == 2
