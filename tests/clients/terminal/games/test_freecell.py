import pytest
from rich.console import Console

from actors.games.freecell.game import FREECELL
from actors.testing.scenario import scenario
from clients.terminal.games.freecell import GAME_VIEW
from protocol.errors import Invalid
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.notation import write_moves
from protocol.messages.prompts import Answer
from tests.protocol.games.freecell.samples import SOLUTIONS


def drawn(table, viewer=0):
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(GAME_VIEW.draw(table.view(viewer), "en"))
    return [line.rstrip() for line in capture.get().splitlines()]


async def type_in(table, line):
    for answer in GAME_VIEW.read(line, table.view(0), table.prompt(0)):
        await table.submit(0, answer)


async def test_the_board_is_drawn_under_the_signs_that_name_its_places():
    async with scenario(FREECELL, options={"deal": 1}) as table:
        await type_in(table, "6a")
        await type_in(table, " 6B ")

        assert drawn(table)[:7] == [
            "  a    b    c    d    h    h    h    h    Deal 1 · Moves 2",
            " 3♦  [  ] [  ] [  ]  2♣  [ ♦] [ ♥]  A♠",
            "",
            "  1    2    3    4    5    6    7    8",
            " J♦   2♦   9♥   J♣   5♦   7♥   7♣   5♥",
            " K♦   K♣   9♠   5♠   A♦   Q♣   K♥   3♥",
            " 2♠   K♠   9♦   Q♦   J♠        A♥   3♣",
        ]
        assert GAME_VIEW.write(Answer("t7-c1-1"), table.view(0)) == "8b"
        assert GAME_VIEW.export(table.view(0)).endswith("Moves:\n6a 6b 6h 6h bh\n")


async def test_whoever_watches_a_race_sees_only_progress():
    async with scenario(FREECELL, seats=2, options={"deal": 2}) as table:
        await type_in(table, "2a")

        assert [line.lstrip("─ ") for line in drawn(table, None)] == ["Deal 2", "2 Ann", "1 Bo"]


@pytest.mark.parametrize("autoplay", [True, False])
async def test_a_whole_solution_can_be_pasted(autoplay):
    async with scenario(FREECELL, options={"deal": 2, "autoplay": autoplay}) as table:
        await type_in(table, " ".join(write_moves(numbered_deal(2), SOLUTIONS[2])))

        assert table.ended.winners == (0,)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("12", "6♠ cannot go on 9♣"),
        ("1a 2a", "Move 2, '2a': Cell a is taken"),
        ("u", "nothing to undo"),
        ("help", "'help' is not a move"),
    ],
)
async def test_a_line_that_cannot_be_played_says_why_and_plays_nothing(line, reason):
    async with scenario(FREECELL, options={"deal": 1}) as table:
        with pytest.raises(Invalid, match=reason):
            await type_in(table, line)

        assert table.events(0, "moved") == []


async def test_p_pauses_and_resumes_and_the_clock_follows():
    async with scenario(FREECELL, options={"deal": 1}) as table:
        await table.wait(3)
        await type_in(table, "p")
        await table.wait(60)
        assert drawn(table) == ["Deal 1 · Moves 0 · Paused"]
        with pytest.raises(Invalid, match="paused"):
            await type_in(table, "1a")

        await type_in(table, "p")
        assert GAME_VIEW.elapsed(table.view(0), table.now + 2000) == 5000
