"""`scenario`, which `teahouse` exports. It adds finding the game to the kit in actors/testing."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from actors.table.rules.game import Game
from actors.testing import scenario as kit
from protocol.text import Language


def scenario(
    game: Game[Any] | str | Path,
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | str = 0,
    turn_seconds: float | None = None,
    deadlines: Mapping[str, float | None] | None = None,
    language: Language = "en",
    stack: Iterable[Sequence[object]] = (),
    packages: Iterable[str | Path] = (),
    cards: Iterable[str | Path] = (),
) -> AbstractAsyncContextManager[kit.Scenario]:
    """A game that has just begun, with Ann, Bo, Cy, Di and so on in its seats.

    `game` is a `Game`, an id or a file. An id may come with files of `packages` or `cards`.
    Each list in `stack` comes first, in order, in the first shuffle that has all of it. A list of
    one also settles a `choice`. A thing is named by itself, its `id` or its `str`.
    """
    # The registry is slow to import, and a bot has no use for it.
    from teahouse.under_test import content_of, game_under_test

    loaded, implied = game_under_test(game, content_of(cards, packages))
    return kit.scenario(
        loaded,
        seats=seats,
        options={**implied, **(options or {})},
        seed=seed,
        turn_seconds=turn_seconds,
        deadlines=deadlines,
        language=language,
        stack=stack,
    )
