from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.encoding import decode_text
from protocol.errors import Invalid
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.notation import write_board, write_game
from protocol.games.freecell.pasted import read_board
from tests.protocol.games.freecell.samples import DEALS, NEARLY_WON, SOLUTIONS, positions

COLUMNS = "".join(" ".join(column) + "\n" for column in DEALS[1])
ROWS = "".join(" ".join(row).strip() + "\n" for row in zip_longest(*DEALS[1], fillvalue=""))
FULL = write_board(numbered_deal(1))


def with_suits(text, *signs):
    return text.translate(dict(zip(map(ord, "CDHS"), signs, strict=True)))


FORMS = {
    "fc-solve's": FULL,
    "no headers or colons": COLUMNS,
    "short headers": f"Founds: H-0\nFC:\n{COLUMNS}",
    "headers last": f"{COLUMNS}Free cells: - -\nFoundation:",
    "screen rows": ROWS,
    "lower case": FULL.lower(),
    "10 and 1": COLUMNS.replace("T", "10").replace("A", "1"),
    "black symbols": with_suits(ROWS, *"♣♦♥♠"),
    "white symbols": with_suits(COLUMNS, *"♧♢♡♤"),
    "emoji": with_suits(COLUMNS, *(f"{sign}\ufe0f" for sign in "♣♦♥♠")),
    "suit first": "\n".join(" ".join(card[::-1] for card in column) for column in DEALS[1]),
    "Windows": "\ufeff" + FULL.replace("\n", "\r\n"),
    "blank lines and a title": "Game #1\n\n" + ROWS.replace("\n", "  \n\n"),
    "spreadsheet": ROWS.replace(" ", "\t"),
    "commas and quotes": '"' + COLUMNS.strip().replace(" ", '","').replace("\n", '"\n"') + '"',
    "from a chat": f"```\n{FULL.replace(' ', chr(0xA0)).replace('-', '–')}```",
    "full width": FULL.translate({code: code + 0xFEE0 for code in range(33, 127)}),
    "an export": write_game(numbered_deal(1), SOLUTIONS[1]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_board_reads_the_same_however_it_was_pasted(form):
    assert read_board(FORMS[form]) == numbered_deal(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert read_board(decode_text(FORMS["black symbols"].encode(encoding))) == numbered_deal(1)


def test_a_game_under_way_keeps_its_cells_foundations_and_empty_columns():
    text = "Founds: H-K C-10 ♦-Q\nFC: QC - KD\n:\nKC JC\n:\n:\n:\n:\n:\n: "
    board = read_board(text + " ".join(rank + "S" for rank in "A23456789TJQK"))

    assert board.foundations == (10, 12, 13, 0)
    assert board.cells == ("QC", None, "KD", None)
    assert board.columns[:3] == ((), ("KC", "JC"), ())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(positions())
def test_a_written_board_reads_back(board):
    assert read_board(write_board(board)) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS.replace(" 6S", ""), "Missing: 6S."),
        (ROWS.replace(" 9H", ""), "Missing: 9H."),
        (COLUMNS.replace("6S", "6S 9C"), "Doubled: 9C."),
        (COLUMNS.replace("6S", "6H"), "Doubled: 6H. Missing: 6S."),
        (FULL.replace("H-0", "H-2"), "Doubled: AH 2H."),
        (FULL.replace("- - - -", "KS"), "Doubled: KS."),
        (COLUMNS.replace("KC", "KX"), "Line 2: 'KX' is not a card."),
        (COLUMNS.replace("KC", "\x1b]0K"), r"Line 2: '\x1b' is not a card."),
        (FULL.replace("H-0", "H-14"), "Line 1: 'H-14' is not a foundation."),
        (FULL.replace("C-0", "H-0"), "Line 1: 'H-0' gives a suit's foundation a second time."),
        (FULL.replace("- - - -", "- - - - KS"), "Line 2: there are four cells"),
        (NEARLY_WON.removesuffix(":\n"), "There must be eight columns, not 7."),
        (FULL + ":\n", "There must be eight columns, not 9."),
        ("hello", "There are no cards here."),
        (FULL * 20, "A board is at most 4000 characters long."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_board_is_told_what_is_wrong(text, message):
    with pytest.raises(Invalid) as raised:
        read_board(text)

    assert str(raised.value).startswith(message)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, len(FULL)), st.integers(0, 4), st.text(max_size=4))
def test_a_damaged_board_is_refused_or_still_has_each_card_once(at, cut, noise):
    with suppress(Invalid):
        board = read_board(FULL[:at] + noise + FULL[at + cut :])
        cards = [card for pile in (*board.columns, board.cells) for card in pile if card]
        assert len(cards) == len(set(cards)) == 52 - board.home


def test_the_board_in_the_manual_is_one():
    manual = (Path(__file__).parents[4] / "docs" / "freecell.md").read_text(encoding="utf-8")

    assert read_board(manual.split("```text")[1].split("```")[0]).home == 30


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("end", ["", "\n\n\n"])
def test_a_blank_line_is_an_empty_column_as_fc_solve_reads_it(newline, end):
    text = "Founds: H-J C-J D-J S-J\nFC: - - - -\nKS QH\n\nKH QS\nKC QD\nKD\nQC" + end
    columns = read_board(text.replace("\n", newline)).columns

    assert [len(column) for column in columns] == [2, 0, 2, 2, 1, 1, 0, 0]
