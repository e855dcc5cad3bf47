"""For `teahouse check`: deals again all that one viewer may not know."""

from collections.abc import Callable
from string import ascii_lowercase

from actors.games.ghost.state import State
from actors.runtime.randomness import Dice
from protocol.ids import Seat


def vary_secrets(state: State, viewer: Seat | None, dice: Dice) -> Callable[[], bool]:
    ghosts = state.team("ghost")
    own_word = None if viewer is None else state.word(viewer)
    before = list(state.roles)

    # Civilians and idiots may trade places even once they are out, since only sides are told.
    _shuffle_roles(state, state.team("human"), dice)
    if viewer not in ghosts:
        _shuffle_roles(state, tuple(seat for seat in state.living if seat != viewer), dice)

    length = state.word_length if viewer in ghosts else 5 + dice.below(6)
    state.civilian_word, state.idiot_word = _made_up(length, dice), _made_up(11, dice)
    if viewer is not None and own_word:
        if state.roles[viewer] == "civilian":
            state.civilian_word = own_word
        else:
            state.idiot_word = own_word

    chosen_by_others = state.phase == "ghosts" and ghosts != state.team("ghost")

    def still_hidden() -> bool:
        if chosen_by_others and state.phase != "ghosts":
            return False
        changed_sides = any((before[s] == "ghost") != (state.side(s) == "ghost") for s in state.out)
        return not changed_sides and state.phase not in ("guess", "over")

    return still_hidden


def _shuffle_roles(state: State, seats: tuple[Seat, ...], dice: Dice) -> None:
    for seat, role in zip(seats, dice.shuffled(state.roles[s] for s in seats), strict=True):
        state.roles[seat] = role


def _made_up(length: int, dice: Dice) -> str:
    return "".join(dice.choice(ascii_lowercase) for _ in range(length))
