"""What is kept of a game."""

from attrs import Factory, define, frozen

from protocol.model_seat import Usage

CUT_OFF = "cut_off"


@define
class Thinking:
    """`late` counts the answers that took longer than a live table would have waited."""

    answers: int = 0
    seconds: float = 0
    longest: float = 0
    late: int = 0

    def add(self, other: "Thinking") -> None:
        self.answers += other.answers
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)
        self.late += other.late


@define
class SeatResult:
    """How one seat fared."""

    bot: str
    won: bool = False
    side: str | None = None
    score: float | None = None
    traits: dict[str, list[str]] = Factory(dict)
    thinking: Thinking = Factory(Thinking)
    usage: Usage = Factory(Usage)


@frozen
class Result:
    reason: str
    moves: int
    seats: tuple[SeatResult, ...]
