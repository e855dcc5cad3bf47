"""The vote manager: voters, candidates, ballots and the count."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias, assert_never

from attrs import Factory, frozen

from actors.runtime.mailbox import Mailbox, Reply
from protocol.ids import Seat


@frozen
class Tally:
    """The result of a vote."""

    ballots: Mapping[Seat, Seat | None]
    """Every voter's choice, in order. None is an abstention."""

    leaders: tuple[Seat, ...]
    """Those who share the most votes. There are none if everyone abstained."""

    totals: Mapping[Seat, float] = Factory(dict)
    """The weight of the votes for each candidate who got any, with the most first."""

    @property
    def winner(self) -> Seat | None:
        """The leader, if there is only one."""
        return self.leaders[0] if len(self.leaders) == 1 else None


@frozen
class OpenVote:
    voters: tuple[Seat, ...]
    candidates: tuple[Seat, ...]
    weights: Mapping[Seat, float]
    reply: Reply[None]


@frozen
class Cast:
    """Answered with the voters who are still to vote."""

    voter: Seat
    candidate: Seat | None
    reply: Reply[tuple[Seat, ...]]


@frozen
class Count:
    """Closes the vote. Missing ballots abstain."""

    reply: Reply[Tally]


VoteMessage: TypeAlias = OpenVote | Cast | Count


async def run_vote_manager(inbox: Mailbox[VoteMessage]) -> None:
    voters: tuple[Seat, ...] = ()
    candidates: tuple[Seat, ...] = ()
    weights: Mapping[Seat, float] = {}
    ballots: dict[Seat, Seat | None] = {}
    while True:
        match await inbox.receive():
            case OpenVote(voters, candidates, weights, opened):
                ballots = {}
                opened.set(None)
            case Cast(voter, candidate, reply):
                if voter not in voters or voter in ballots:
                    reply.fail(ValueError(f"seat {voter} has no ballot to cast"))
                elif candidate is not None and candidate not in candidates:
                    reply.fail(ValueError(f"seat {candidate} is not a candidate"))
                else:
                    ballots[voter] = candidate
                    reply.set(tuple(seat for seat in voters if seat not in ballots))
            case Count(counted):
                cast = {voter: ballots.get(voter) for voter in voters}
                counted.set(_tally(cast, candidates, weights))
                voters, candidates, ballots = (), (), {}
            case unknown:
                assert_never(unknown)


def _tally(
    ballots: Mapping[Seat, Seat | None], candidates: tuple[Seat, ...], weights: Mapping[Seat, float]
) -> Tally:
    votes: dict[Seat, Fraction | int] = dict.fromkeys(candidates, 0)
    for voter, candidate in ballots.items():
        if candidate is not None:
            # Weights are summed as they were written, so that 0.1 and 0.2 tie with 0.3.
            votes[candidate] += Fraction(str(weights[voter])) if voter in weights else 1
    ranked = sorted((seat for seat in votes if votes[seat]), key=lambda seat: -votes[seat])
    leaders = tuple(seat for seat in ranked if votes[seat] == votes[ranked[0]])
    return Tally(ballots, leaders, {seat: float(votes[seat]) for seat in ranked})
