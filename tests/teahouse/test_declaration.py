from datetime import date
from pathlib import Path
from typing import ClassVar

import pytest
from attrs import evolve, frozen

from protocol.errors import Failure
from teahouse.registry import game_ids, load_game
from teahouse.registry.declaration import well_declared
from tests.actors.testing.broken_games import SOUND


@frozen
class NeedsRounds:
    rounds: int


@frozen
class Dated:
    day: date


@frozen
class Untagged:
    seat: int


@frozen
class OwnEnding:
    type: ClassVar[str] = "ended"


@pytest.mark.parametrize("game", game_ids())
def test_the_shipped_games_meet_what_others_are_held_to(game):
    assert well_declared(load_game(game), game).id == game


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"id": "My Game"}, "`id` must be"),
        ({"name": "Tea"}, "`name` must be a Label, not str"),
        ({"default_seats": 9}, "`default_seats` must be 2 to 3"),
        ({"version": "2"}, "`version` must be a whole number from 1"),
        ({"version": 2, "older": SOUND}, "`older` must be a tuple"),
        ({"older": (SOUND,)}, "each of `older` needs a different `version`, below 1"),
        ({"version": 2, "older": (evolve(SOUND, id="other"),)}, "must have the id"),
        ({"web_module": Path("missing.js")}, "`web_module` must be the Path"),
        ({"options": dict}, "`options` must be an attrs class"),
        ({"options": NeedsRounds}, "the option `rounds` needs a default"),
        ({"public_view": Dated}, r"Dated\.day: date has no JSON form"),
        ({"events": (Untagged,)}, "the event Untagged needs"),
        ({"events": (OwnEnding,)}, "already an event called 'ended'"),
        ({"bot": lambda view, prompt: "go"}, "`bot` must take a random.Random"),
    ],
)
def test_a_mistake_is_named_when_the_game_is_loaded(change, complaint):
    with pytest.raises(Failure, match=rf"^mine\.py: .*{complaint}"):
        well_declared(evolve(SOUND, **change), "mine.py")


def test_something_else_is_not_a_game():
    with pytest.raises(Failure, match=r"must give a teahouse\.Game, not function"):
        well_declared(SOUND.rules, "mine.py")
