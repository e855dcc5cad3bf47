"""A finished game's result."""

from attrs import evolve

from actors.table.model import inputs
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.model.steps import Step
from protocol.club import Result, ResultSeat
from protocol.ids import TableId
from protocol.messages.events import UNFINISHED_REASONS


def result_of(table: TableId, setup: Setup, seating: Seating, last: Step) -> Result:
    """The result of a game that began, from the step that ended it."""
    ended, request = last.ended, setup.request
    assert ended is not None
    scores, sides = ended.scores or {}, ended.sides or {}
    seats = []
    for seat, occupant in enumerate(filter(None, seating.occupants)):
        # Otherwise closing the page would let a house bot win rating points for a player.
        left = occupant.left or (request.rated and occupant.stand_in)
        won, player = seat in ended.winners and not left, occupant.player or occupant.former
        about = scores.get(seat), sides.get(seat), left or None
        seats.append(ResultSeat(player, occupant.name, won, *about))
    result = Result(table, request.game, ended.reason, tuple(seats), request.private)
    if not request.rated:
        return result
    if setup.timed_reason is None:
        return _rated(result, seating, last.input)
    if ended.reason == setup.timed_reason and seating.began is not None:
        return evolve(result, rated=seating.pool, ms=last.at - seating.began)
    return result


def _rated(result: Result, seating: Seating, last: inputs.Input) -> Result:
    """Leaving is a loss. So if no one who stayed has won, they win by having stayed."""
    seats, abandoned = result.seats, result.reason == "abandoned"
    gone = {seat for seat, each in enumerate(seats) if each.left}
    if result.reason in UNFINISHED_REASONS and not (abandoned and gone):
        return result
    if abandoned and isinstance(last, inputs.Leave) and len(seats) > 1:
        # The last to go had nobody left to play against.
        gone.remove(last.seat)
    if gone and not any(each.won for each in seats):
        seats = tuple(evolve(each, won=seat not in gone) for seat, each in enumerate(seats))
    return evolve(result, seats=seats, rated=seating.pool)
