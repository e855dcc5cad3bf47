"""What each viewer sees."""

from actors.games.ghost.options import Options
from actors.games.ghost.state import COUNTS, State
from protocol.games.ghost.views import GhostPrivate, GhostPublic, Revealed
from protocol.ids import Seat


def revealed(state: State) -> Revealed:
    roles = {str(seat): role for seat, role in enumerate(state.roles)}
    return Revealed(state.civilian_word, state.idiot_word, roles)


def public_view(state: State, options: Options) -> GhostPublic:
    return GhostPublic(
        phase=state.phase,
        language=options.language,
        in_person=options.in_person,
        counts=COUNTS[len(state.roles)],
        round=state.round,
        quiet_rounds=state.quiet_rounds,
        out={str(seat): state.side(seat) for seat in state.out},
        order=state.order,
        lap=state.lap,
        speaker=state.speaker,
        pk=state.pk,
        tied=state.tied,
        revealed=revealed(state) if state.phase == "over" else None,
    )


def private_view(state: State, seat: Seat) -> GhostPrivate:
    if word := state.word(seat):
        return GhostPrivate(word=word)
    return GhostPrivate(ghosts=state.team("ghost"), word_length=state.word_length)
