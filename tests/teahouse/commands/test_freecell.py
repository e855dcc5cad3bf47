import pytest

from protocol.errors import Failure
from teahouse.commands.freecell import deal, solve, verify
from tests.protocol.games.freecell.samples import DEAD_END, DEALS


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "game.txt").write_text(text, encoding="utf-8")
        return path

    return save


def test_a_deal_is_solved_and_its_solution_verified(saved, capsys):
    deal(617)
    board = capsys.readouterr().out
    assert board.splitlines()[2].split() == [":", *DEALS[617][0]]

    solve(saved(board))
    game = capsys.readouterr().out
    assert game.startswith(board)

    verify(saved(game))
    assert capsys.readouterr().out == f"Won in {len(game.split('Moves:')[1].split())} moves.\n"


def test_solving_an_export_goes_on_from_its_last_move(saved, capsys):
    deal(1)
    solve(saved(capsys.readouterr().out + "Moves: 6a"))

    assert "Freecells: 3D - - -" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("moves", "message"), [("1a", "only 0 cards home"), ("1a 2a", "Move 2, '2a': Cell a is taken")]
)
def test_moves_that_do_not_win_fail_to_verify(saved, capsys, moves, message):
    deal(1)
    with pytest.raises(Failure, match=message):
        verify(saved(f"{capsys.readouterr().out}Moves: {moves}"))


def test_a_proof_a_give_up_and_a_bad_board_each_say_so(saved):
    with pytest.raises(Failure, match="cannot be won"):
        solve(saved(DEAD_END))
    with pytest.raises(Failure, match="Gave up"):
        solve(deal=11982, megabytes=1)
    with pytest.raises(Failure, match=r"game\.txt: Missing: KS"):
        solve(saved(DEAD_END.replace("KS", "")))


ENDGAME = "Founds: H-J C-J D-J S-J\nFC: - - - -\nKS QH\n\nKH QS\nKC QD\nKD\nQC\n\n\n"
BANNER = "-=-=-=-=-=-=-=-=-=-=-=-\n\n"
FOOT = (
    "\nThis game is solveable.\nTotal number of states checked is 3.\n"
    "This scan generated 4 states.\n"
)
STEPS = ["1h", "3h", "4h", "6h", "1h", "3h", "4h", "5h"]
POSITION = "Foundations: H-J C-J D-J S-J \nFreecells:   \n: KS QH\n\n====================\n\n"


@pytest.mark.parametrize("header", ["Moves:\n", ""])
@pytest.mark.parametrize(
    "printed",
    [
        " ".join(STEPS),
        "".join(f"{POSITION}Move: {step} \n\n" for step in STEPS),
        "".join(
            f"Move a card from stack {int(step[0]) - 1} to the foundations\n\n{'=' * 20}\n\n"
            for step in STEPS
        ),
    ],
    ids=["-m -snx", "-snx -p -sam", "-m"],
)
def test_what_fc_solve_prints_can_be_pasted(saved, capsys, header, printed):
    verify(saved(ENDGAME + header + BANNER + printed + FOOT))
    assert capsys.readouterr().out == "Won in 8 moves.\n"


def test_fc_solves_positions_without_moves_are_told_which_flags_to_use(saved):
    with pytest.raises(Failure, match="Run it with -m -snx"):
        verify(saved(ENDGAME + BANNER + POSITION + FOOT))
