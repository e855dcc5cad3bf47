"""The vote manager: voters, candidates, ballots and the count."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias, assert_never

from attrs import frozen

from actors.runtime.mailbox import Mailbox, Reply
from protocol.ids import Seat


@frozen
class Tally:
    """`ballots` has every voter, in order; None is an abstention. `leaders` share the most votes,
    and there are none if everyone abstained.
    """

    ballots: Mapping[Seat, Seat | None]
    leaders: tuple[Seat, ...]

    @property
    def winner(self) -> Seat | None:
        return self.leaders[0] if len(self.leaders) == 1 else None


@frozen
class OpenVote:
    voters: tuple[Seat, ...]
    candidates: tuple[Seat, ...]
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
    ballots: dict[Seat, Seat | None] = {}
    while True:
        match await inbox.receive():
            case OpenVote(voters, candidates, opened):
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
                votes = Counter(seat for seat in ballots.values() if seat is not None)
                most = max(votes.values(), default=None)
                leaders = tuple(seat for seat in candidates if votes[seat] == most)
                counted.set(Tally({voter: ballots.get(voter) for voter in voters}, leaders))
                voters, candidates, ballots = (), (), {}
            case unknown:
                assert_never(unknown)
