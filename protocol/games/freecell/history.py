"""What a client can work out from its view: the game in front of it, and how that came about."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Self

from attrs import frozen

from protocol.codec.json import structure
from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import write_game
from protocol.games.freecell.views import Dealt, Moved, PlayView, Restarted, Undone
from protocol.ids import Json


def play_in(public: Json, private: Json) -> PlayView | None:
    """There is none before the start, or for someone who watches a race."""
    play = private.get("play") or public.get("play")
    return structure(play, PlayView) if play else None


@frozen
class History:
    """A deal, and the moves from it that still stand, the auto-played ones too."""

    dealt: Board
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, events: Iterable[Json]) -> Self | None:
        """From one player's events. Before the deal there is none."""
        dealt = None
        turns: list[list[Json]] = []
        for event in events:
            match event["type"]:
                case Dealt.type:
                    dealt, turns = structure(event, Dealt).board.board(), [event["auto"]]
                case Moved.type:
                    turns.append(event["played"])
                case Undone.type:
                    turns.pop()
                case Restarted.type:
                    del turns[1:]
        if dealt is None:
            return None
        return cls(dealt, tuple(Move.from_id(each["move"]) for turn in turns for each in turn))

    def line(self) -> list[Board]:
        """Every position, from the deal to the present one."""
        return list(accumulate(self.moves, Board.after, initial=self.dealt))

    def export(self) -> str:
        return write_game(self.dealt, self.moves)
