import pytest

from actors.games.freecell import checkpoints, state
from actors.games.freecell.game import FREECELL
from protocol.games.freecell.board import Move
from protocol.games.freecell.deals import numbered_deal
from protocol.messages.prompts import Answer
from tests.actors.games.resuming import play_resuming


def wandering(prompt, random):
    """Moves a little more often than it undoes, and seldom restarts."""
    ids = [option.id for option in prompt.options]
    weights = [{"undo": len(ids) / 2, "restart": 0.1}.get(each, 1) for each in ids]
    return Answer(random.choices(ids, weights)[0])


@pytest.mark.parametrize(("seats", "autoplay"), [(1, True), (1, False), (4, True)])
async def test_a_game_resumed_after_every_move_is_the_same(monkeypatch, seats, autoplay):
    monkeypatch.setattr(checkpoints, "BOARD_EVERY", 4)
    options, concede = {"autoplay": autoplay}, 0.02 * (seats > 1)
    tally = await play_resuming(FREECELL, 1, seats, options, 80, concede, wandering)
    assert tally["resumes"] > 40


def test_a_long_line_saves_few_boards_and_an_undo_makes_few_moves_again(monkeypatch):
    play = state.Play({0: numbered_deal(1)})
    for move in ["t0-c0-1", *["c0-c1-1", "c1-c2-1", "c2-c0-1"] * 1000]:
        play.move(Move.from_id(move), autoplay=False)
    saved = checkpoints.save(state.State([play], None))
    assert len(saved.plays[0].boards) == 13
    (resumed,) = checkpoints.restore(saved).plays

    made, take_turn = [], state.take_turn
    monkeypatch.setattr(state, "take_turn", lambda *given: made.append(given) or take_turn(*given))
    resumed.undo(autoplay=False)
    assert len(made) < checkpoints.BOARD_EVERY
    while resumed.moves:
        assert resumed.board == play.boards[resumed.moves]
        resumed.undo(autoplay=False)
    assert len(made) < play.moves
